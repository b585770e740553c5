"""No action loses work for good, even across a reload."""

import json

import pytest
from helpers import INPUTS, ROOT
from visiting import Learner

TENNIS = (INPUTS / "text-id.csv").read_bytes()
TWO_CHOICES = "?data=watermelon-2.0&choices=r/脐部,r.1/根蒂&at=r/choice"


def test_undo_brings_back_the_choices_that_a_what_if_discarded():
    learner = Learner(TWO_CHOICES).menu("what-if").click("color")
    assert learner.link["choices"] == "r/色泽"
    assert learner.press(2).reload().click("Undo").link["choices"] == "r/脐部,r.1/根蒂"


def test_choices_that_were_cleared_or_taken_back_together_can_be_had_again():
    for clear in (".ss-setting", ".ss-remark button"):
        learner = Learner(TWO_CHOICES)
        assert "choices" not in learner.use(learner[clear][0]).link
        assert learner.reload().click("Undo").link["choices"] == "r/脐部,r.1/根蒂"
        assert not learner[".ss-notice"]


def test_start_again_is_undone():
    learner = Learner("practice?data=loan&view=exercise")
    learner.type("Your answer", "0.971").type("Your answer", "0.083").click("Start again")
    assert "Question 1 of" in learner.reload().text(".ss-remark")
    assert "Question 3 of" in learner.click("Undo").reload().text(".ss-remark")


def test_edits_are_undone_one_by_one_after_a_reload():
    learner = Learner("data?view=edit").upload("t.csv", TENNIS)
    learner.type("Outlook, row 1", "Fog").type("Outlook, row 1", "Hail")
    cells = [learner.reload().click("Undo").box("Outlook, row 1").get("value") for _ in range(2)]
    assert cells == ["Fog", "Sunny"] and len(learner.tables) == 1


def test_back_keeps_an_edit_and_lists_its_table_once():
    learner = Learner("data?view=edit").upload("t.csv", TENNIS).go("grow").go("data")
    learner.type("Name of column 2", "Sky").back()
    assert "Sky" in learner.text(".ss-data thead") and len(learner.tables) == 1


def test_a_link_to_a_built_in_table_opens_the_books_after_it_was_edited():
    learner = Learner("data?data=loan&view=edit").type("age, row 1", "a")
    later = Learner("?data=loan", tables=learner.tables, files=learner.files)
    assert later.link["data"] == "loan" and "(edited)" in later.go("data").text(".ss-recent")


def test_two_edits_of_a_built_in_table_have_two_names():
    learner = Learner("data?data=loan&view=edit").type("age, row 1", "a").send("choose", "loan")
    learner.set(view="edit").type("age, row 1", "b")
    assert len({table["name"] for table in learner.tables}) == 2


def test_no_draft_is_lost_to_another_and_a_discarded_one_returns():
    learner = Learner("data")
    for word in ("first", "second"):
        learner.click("Start an empty table").type("attribute 1, row 1", word)
    learner.upload("t.csv", TENNIS).set(view="edit").type("Name of column 2", "Sky").reload()
    assert learner.text(".ss-notice span").count("is not finished") == 2
    learner.click("Discard").reload().click("Undo")
    cells = set()
    for position in (0, 1):
        resumes = [b for b in learner.set(view="table")["button"] if b.text == "Go on with it"]
        cells.add(learner.use(resumes[position]).box("attribute 1, row 1").get("value"))
    assert cells == {"first", "second"}


def test_the_columns_keep_their_roles_under_another_header():
    learner = Learner("data?view=reading").upload("t.csv", b"y,a,b\nY,p,u\nN,q,u\nY,p,v\nN,q,w")
    learner.choose("y", "★ target").choose("b", "left out").use(
        learner["[data-name=header]"][0], "0"
    )
    roles = [option.get("value") for option in learner[".ss-roles option[selected]"]]
    assert roles == ["target", "categorical", "dropped"] and "5 rows" in learner.headline


# browser-1.json is what the first release kept, and these are what it then showed.
@pytest.mark.parametrize(
    ("table", "page", "view", "shown"),
    [
        ("tennis.csv", "grow", None, "Temperature makes 3 branches: gain 0.029"),
        ("tennis.csv", "ensemble", None, "α = 0.8959"),
        ("tennis.csv", "prune", None, "Humidity: 100.0% → 50.0%"),
        ("tennis.csv", "predict", None, "2 rows predicted"),
        ("tennis.csv", "practice", "check", "✓ Right"),
        ("tennis.csv", "practice", "exercise", "Question 2 of 21"),
        ("Loan", "practice", "exercise", "Question 2 of 14"),
        ("Watermelon 3.0", "practice", "rounds", "✓ Right"),
        ("Loan", "data", None, "“My table” is not finished"),
    ],
)
def test_what_the_first_release_kept_opens_whole(table, page, view, shown):
    kept = json.loads((ROOT / "tests" / "app" / "browser-1.json").read_text(encoding="utf-8"))
    kept["places"]["practice "]["view"] = view or "check"
    learner = Learner("data", **kept).click(table).go(page)
    assert shown in learner.text(".ss-headline, .ss-result, .ss-remark, .ss-notice")
