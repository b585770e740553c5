"""Counts and a tree of one's own, as a learner meets them."""

import pytest
from visiting import Learner

from engine.trees.given import builtin_trees
from ui.state.state import PAGES
from ui.state.work import SHARED

MINE = "Wind = Weak: Yes\nWind = Strong\n  Humidity = High: No\n  Humidity = Normal: Yes"


def typing(text, table="play-tennis"):
    return Learner(f"compare?data={table}&view=my-tree&lang=en").type("Your tree", text)


def test_counts_are_one_press_and_one_field_from_the_first_screen():
    learner = Learner("?lang=en").click("Only have counts?").type("Counts", "9:5 6:2 3:3")
    assert "0.048" in learner.headline
    assert "0.048" in Learner(learner.address).headline
    assert "cannot be read" in learner.type("Counts", "6:2 3").text(".ss-error")
    learner.click("Check an answer").type("Your answer", "0.0334")
    assert "ln" in learner.text(".ss-feedback")


def test_counts_pasted_as_a_table_lead_to_their_working():
    learner = Learner("data?lang=en").menu("paste").send("paste", ["[9+,5-] [6+,2-] [3+,3-]"])
    assert (
        learner.address.startswith("practice?data=watermelon-2.0") and "0.048" in learner.headline
    )


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_warm_up_opens_on_a_split_that_the_error_cannot_see(language):
    headline = Learner(f"warmup?view=split&lang={language}").headline
    assert "0.192" in headline and "0.077" in headline and headline.endswith("0.000")


def test_a_tree_is_checked_as_it_is_typed_and_a_fault_keeps_its_text():
    learner = typing(MINE.replace("Humidity = N", "Humidity N"))
    assert "4 ▸" in learner.text(".ss-error") and "Humidity Normal" in learner.reload().text(
        "textarea"
    )
    learner.type("Your tree", MINE)
    assert all(words in learner.headline for words in ("the root", "0.048", "Outlook", "0.247"))
    assert "0.811" in learner.click("Check it node by node").send("go", "r").text(".ss-body")
    assert learner.send("go", "r/test/Outlook").address.startswith("?data=play-tennis&tree=")


@pytest.mark.parametrize("table", ["play-tennis", "loan"])
def test_a_tree_travels_only_after_the_hash_of_a_shared_link(table):
    learner = typing(MINE, table).click("Predict with it")
    assert "My tree" in learner.chips
    assert learner.visit.cache.memos(learner.visit.state.setup) is not SHARED
    query, _, own = learner.shared.partition("#")
    assert own.startswith("tree-text=1.") and query == learner.address
    assert Learner(learner.shared).headline == learner.headline == learner.reload().headline
    stranger = Learner(learner.address)
    assert "does not have" in stranger.text(".ss-notices") and not stranger.chips
    assert "cut short" in Learner(learner.shared[:-9]).text(".ss-notices")
    assert "tree" not in learner.click("My tree").link


def test_a_link_of_this_format_keeps_opening():
    link = "predict?data=none&tree=13b395bddd95c9ae&lang=en&v=2"
    link += "#tree-text=1.eNoLz8xLUbBVCE9NzLZSiEwt5gqHCASXFOXnpVsp-OUDALuECtA"
    assert "Wind" in Learner(link).headline


def test_a_tree_of_another_table_is_offered_that_table():
    learner = typing(MINE, "loan").click("Use the table")
    assert learner.link["data"] == "play-tennis" and "the root" in learner.headline


def test_an_exams_tree_is_pruned_with_no_table():
    learner = typing(builtin_trees()["cart-exam"]).click("Prune it").choose("Cost R(t)", "error")
    assert "0.0167" in learner.press().headline
    assert rb"\frac{7}{60}" in learner.export("markdown")


@pytest.mark.parametrize("link", ["data=none&tree=cart-exam", "data=bug-trap&tree=numeric-once"])
def test_every_view_of_every_page_takes_a_given_tree(link):
    learner = Learner(f"?{link}&lang=en")
    for page in PAGES:
        for view in [b.get("data-with") for b in learner.go(page)[".ss-bar [data-act=set]"]]:
            if '"view"' in view and page != "textbook":
                learner.send("set", view)
        assert learner.press().link["tree"] in link


def test_the_tree_that_is_tested_is_the_given_one():
    learner = typing(MINE).click("Predict with it").click("Test")
    assert learner.link["by"] == "all-rows"
    assert "0.714" in learner.export("markdown").decode()  # 10 of 14, where ours gets all


@pytest.mark.parametrize("data", [b"", bytes(range(256))], ids=["empty", "binary"])
def test_a_file_with_no_tree_leaves_the_typed_one(data):
    learner = typing(MINE).upload("tree.txt", data)
    assert "No tree was found" in learner.text(".ss-error") and MINE in learner.text("textarea")
