"""Nothing shapes a tree unseen, and nothing that was set is lost unsaid."""

import pytest
from helpers import MORE, TABLE_4_2, csv_of, random_columns
from visiting import Learner

BOOKS_ROWS = "Use the rows of table 4.2"


def with_books_rows():
    return Learner("prune").menu("validation").click(BOOKS_ROWS).click("Use on every page")


def test_prune_opens_on_the_books_lesson_and_changes_no_other_page():
    learner = Learner("prune")
    assert "3/7 = 42.9%" in learner.headline
    assert learner.go("grow").press().headline == "17 rows, with entropy 0.998"
    assert learner.chips == []
    assert "Unpruned tree" in learner.go("predict").text(".ss-remark")


def test_on_another_table_prune_states_its_draw():
    assert "4 rows held out (seed 1)" in Learner("prune?data=play-tennis").chips


@pytest.mark.parametrize("page", ["grow", "prune", "predict", "compare", "practice", "data"])
def test_every_page_shows_the_settings_and_one_click_clears_each(page):
    learner = with_books_rows().set(max_depth="3").go(page)
    shown = ["In a tie, prefer: umbilicus", "Maximum depth: 3", "7 rows held out", "Post-pruning"]
    assert learner.chips == shown
    assert "max-depth" not in learner.click("Maximum depth: 3").link


def test_the_books_preference_leaves_with_its_rows():
    link = with_books_rows().click("7 rows held out").link
    assert not {"prefer", "validation"} & set(link)


def test_a_preference_applies_to_both_sides_of_a_comparison():
    assert "The cause is a tie" not in with_books_rows().go("compare").text(".ss-lead")


def test_the_books_rows_bring_the_books_tree_whatever_was_set():
    learner = Learner("prune?no-id=1&algorithm=cart").menu("validation").click(BOOKS_ROWS)
    assert "11 leaves" in learner.headline


def test_ticking_the_books_rows_says_why_the_tree_differs():
    learner = with_books_rows().click("Train on every row")
    for id_ in TABLE_4_2:
        learner.use(learner[f".ss-tick[data-with='{id_}']"][0])
    assert "28.6%" in learner.headline and "tie at the root" in learner.text(".ss-remark")
    assert "42.9%" in learner.click("Use “In a tie").headline


def test_validation_rows_outlast_the_id_switch():
    columns = {"id": [f"S{i:02}" for i in range(1, 18)], **random_columns(1, rows=17)}
    learner = Learner("data").upload("s.csv", csv_of(columns)).set(validation="S03,S09")
    assert learner.set(no_id="1").link["validation"] == "3,9"
    assert learner.set(no_id=None).link["validation"] == "S03,S09"


def test_one_more_id_joins_a_long_draw():
    learner = Learner("data").upload("t.csv", csv_of(random_columns(2, rows=1000))).go("prune")
    ids = learner.menu("validation").box("Or type their ids").get("value").split(",")
    other = next(str(i) for i in range(1, 1001) if str(i) not in ids)
    learner.type("Or type their ids", ",".join([*ids, other]))
    assert (
        "Validation: 301 rows" in learner.reload().text(".ss-bar") and len(learner.address) < 6000
    )


def test_ids_are_read_as_typed_and_a_bad_one_costs_nothing():
    learner = Learner("prune").menu("validation").type("Or type their ids", "1、2、3，3")
    assert "99" in learner.type("Or type their ids", "1,2,99").text(".ss-error")
    assert learner.click("Use on every page").link["validation"] == "1,2,3"


def test_predict_says_which_tree_it_uses():
    learner = with_books_rows().go("predict")
    assert "Pruned tree (Post-pruning)" in learner.text(".ss-remark")
    assert "Pruned tree (Post-pruning)" in learner.click("Table").text(".ss-remark")


def test_a_choice_by_hand_follows_its_node_into_the_other_book():
    # Under a = q no row has b = u, which 周志华 gives the first branch and 李航 none.
    rows = "a,b,c,d,y p,u,s,s,Y q,v,s,s,Y q,v,t,t,N q,w,s,s,N p,v,t,t,Y".replace(" ", "\n")
    learner = Learner("data").upload("t.csv", rows.encode()).set(choices="r/a,r.2/b,r.2.2/d")
    assert learner.set(book="li").link["choices"] == "r/a,r.2/b,r.2.1/d"
    assert "C4.5" not in learner.text(".ss-notices")


def test_taking_the_greedy_attribute_is_no_choice_and_undo_stays_at_the_node():
    learner = Learner("?at=r.1/choice").menu("what-if").click("color")
    assert learner.link["choices"] == "r.1/色泽" and "The greedy tree" in learner.text(".ss-stage")
    assert learner.press(5).click("Undo").link["at"] == "r.1/choice"
    assert "choices" not in learner.menu("what-if").click("color").click("stem").link


def test_changing_the_left_side_leaves_the_right():
    learner = Learner("compare").menu("left").click("Gini")
    assert "On the right: C4.5" in learner.text(".ss-bar")
    assert learner.type("Maximum depth", "1").text(".ss-bar").count("Maximum depth: 1") == 2


def test_the_released_parameter_for_the_right_side_still_holds_all_its_settings():
    learner = Learner("compare?max-depth=1&other=algorithm%3Dj48%26book%3Dli")
    assert "On the right: J48 · Li" in learner.text(".ss-bar")
    assert "Depth 2" in learner.text(".ss-right")


def test_alpha_is_typed_or_slid_from_subtree_to_subtree():
    learner = Learner("prune?data=iris&prune=ccp&at=choose")
    stops = (
        learner["input[type=range]"][0].get("data-stops").strip("[]").replace('"', "").split(", ")
    )
    names = [learner.type("α", stop).headline.split(" is ")[1][:2] for stop in stops]
    assert names == [f"T{k}" for k in "₀₁₂₃₄₅₆₇₈"[: len(names)]] and len(names) > 4


def test_slivers_are_mended_with_one_click():
    learner = Learner("data").upload("m.csv", (MORE / "missing-blowup.csv").read_bytes())
    assert "381 leaves" in learner.headline
    assert learner.click("Use “Minimum node weight").link["min-weight"] == "2"


def test_so_is_a_tree_that_is_refused(monkeypatch):
    monkeypatch.setattr("engine.trees.grow.MOST_NODES", 200)
    learner = Learner("data").upload("m.csv", (MORE / "missing-blowup.csv").read_bytes())
    assert learner.link["data"] == "watermelon-2.0"
    assert learner.click("Use “Minimum node weight").headline.startswith("m.csv: 60 rows")
    assert "refused" not in learner.link


@pytest.mark.parametrize(
    ("address", "secret"),
    [
        ("prune?data=restaurant&prune=chi2&at=r", "5.991"),
        ("prune?data=health-plan&prune=bound&at=r", "0.506"),
        ("prune?data=loan&prune=ccp&algorithm=cart&at=round-1", "0.240"),
        ("?data=watermelon-2.0&order=best&at=r/split", "0.458"),
        ("ensemble?data=lihang-table-8.2&method=xgboost&at=round-1/leaves", "6.188"),
    ],
)
def test_asking_first_keeps_the_answer_off_the_screen(address, secret):
    learner = Learner(f"{address}&ask=1")
    assert secret not in learner.text(".ss-body") and not learner[".ss-slot-plotly"]
    assert secret in learner.press().text(".ss-body")


def test_an_order_is_shown_in_the_pages_language_and_linked_in_the_tables():
    learner = Learner("?data=tan-customers", "zh").menu("settings")
    learner.choose("让一个属性的取值有大小顺序", "衬衣尺码")
    assert learner.link["ordinal"] == "Shirt Size=Small<Medium<Large<Extra Large"
    assert "衬衣尺码=小<中<大<加大" in learner.chips[0]
    assert "加大" in learner.set(ordinal="衬衣尺码=小<中<大").text(".ss-error")


def test_a_table_is_predicted_in_the_pages_language():
    learner = Learner("predict?view=whole-table").upload("new.csv", b"texture,color\nblurry,dark")
    assert "stem" in learner.text(".ss-error")
    learner.upload("new.csv", b"texture,color,root,surface\nblurry,dark,curly,hard")
    assert "P(yes)" in learner.text(".ss-preview") and "否" not in learner.text(".ss-body")


def test_an_exercise_ends_with_the_pruning_that_is_done_by_hand():
    learner = Learner("practice?view=exercise&data=health-plan&prune=bound&log=" + "?|" * 20)
    assert "0.506" not in learner.text(".ss-body")
    for answer in ("0.506", "0.447"):
        learner.type("Your answer", answer)
    assert "2 of 7" in learner.headline
