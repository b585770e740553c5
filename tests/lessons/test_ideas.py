"""The ideas make claims in words. These hold the numbers to them."""

import random

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier
from visiting import Learner

from engine.lessons.ideas import IDEAS, greedy, many_trees, overfitting
from engine.render import handout
from engine.render.paper.text import to_text
from engine.tables.builtin import builtins
from engine.wording import Voice

EN = Voice("en")


def told(key, name, value=None):
    return "".join(to_text([IDEAS[key](value).step(name, EN)]))


def test_the_steps_keep_their_names():
    assert {key: " ".join(idea().names) for key, idea in IDEAS.items()} == {
        "tree": "row question leaf points cut boxes",
        "entropy": "two eight uneven average mix blind bend",
        "overfitting": "rows shallow deeper full test curve pruned",
        "greedy": "rows first-cut give-up second-cut sizes",
        "many-trees": "one changed resampled three vote settled",
    }


@pytest.mark.parametrize("key", IDEAS)
def test_moving_changes_the_picture_and_the_end_leads_to_the_book(key):
    idea = IDEAS[key]
    for name in idea.moving:
        ends = (idea(value).step(name, Voice()) for value in (idea.values[0], idea.values[-1]))
        first, last = (handout.file("html", "", [step], Voice()) for step in ends)
        assert first != last
    learner = Learner("textbook?lecture=1").use(
        Learner("textbook?lecture=1")[f"a[href*='idea={key}']"][0]
    )
    learner.press(len(idea.order) - 1).click("Open the example")
    assert learner.link["data"] in idea.onward and learner.link["lecture"] == "1"
    assert learner[".ss-stage"] and not learner[".ss-notice"]


@pytest.mark.parametrize("format_", handout.DOCUMENTS)
def test_rings_and_labels_go_into_every_format(format_):
    steps = [IDEAS["tree"]().step("boxes", EN), IDEAS["entropy"]().step("two", EN)]
    written = handout.file(format_, "Ideas", steps, EN)
    assert written.startswith(b"PK") if format_ in handout.OFFICE else "5 boxes" in written


def test_a_press_on_the_chart_moves_the_value_and_outlasts_a_reload():
    learner = Learner("textbook?idea=overfitting&at=curve").send("go", "move/2").reload()
    assert learner.headline.startswith("Depth 2:")


def test_a_melon_reaches_its_leaf():
    assert "After 1 question, a leaf: ripe = no" in told("tree", "leaf", "9")
    assert "After 3 questions, a leaf: ripe = yes" in told("tree", "leaf", "1")


def test_entropy_counts_questions_and_sees_what_errors_miss():
    assert "3 questions" in told("entropy", "eight") and "1.750 questions" in told(
        "entropy", "average"
    )
    assert "= 0.000" in told("entropy", "blind") and "progress: 0.192" in told("entropy", "bend")


def test_the_noisy_table_is_its_seeds():
    """No two rows are so close that their points would overlap."""
    stream, rows = random.Random(474), []
    while len(rows) < 160:
        x, y = round(10 * stream.random(), 1), round(4 + 5 * stream.random(), 1)
        is_noise = stream.random() < 0.12
        if all(((x - a) / 10) ** 2 + ((y - b) / 5) ** 2 > 0.045**2 for a, b, _ in rows):
            passes = (x > overfitting.RULE[0] and y > overfitting.RULE[1]) != is_noise
            rows.append((x, y, "是" if passes else "否"))
    lines = builtins()["noisy"].data.decode().split()[1:]
    assert lines == [f"{i},{x},{y},{k}" for i, (x, y, k) in enumerate(rows, 1)]


def test_the_test_score_turns_down_and_pruning_mends_it():
    (training, test), curve = overfitting._rows(), overfitting._curve()
    x, new = (np.array([rows.values(0), rows.values(1)]).T for rows in (training, test))
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=2).fit(x, training.classes)
    assert max(curve, key=lambda point: point.test) == curve[1]
    assert curve[1].training == pytest.approx(theirs.score(x, training.classes))
    assert curve[1].test == pytest.approx(theirs.score(new, test.classes), abs=0.02)
    assert curve[-1].training == 1 and curve[-1].test < curve[1].test - 0.1
    assert [p.training for p in curve] == sorted(p.training for p in curve)
    assert overfitting.accuracy(overfitting._pruned(), test) >= curve[1].test - 0.02


def test_no_first_cut_gains_and_greed_is_not_best():
    tree = greedy._tree()
    assert max(tree.cuts(tree.root, a).gains.max() for a in (0, 1)) < 1e-12
    assert tree.root.split.cut == 1.5 and len(tree.leaves) == 6
    assert (greedy._tree("3.5").depth, len(greedy._tree("3.5").leaves)) == (2, 4)


def test_a_vote_beats_each_of_its_trees():
    right, says = many_trees._right, many_trees._says_a
    assert np.mean(says(many_trees._tree()) != says(many_trees._tree(changed=True))) > 0.15
    assert right(many_trees._share_for_a(3)) > max(right(says(t)) for t in many_trees._bagged()[:3])
    assert right(many_trees._share_for_a(49)) > right(says(many_trees._tree())) + 0.04


def test_the_glossary_leads_to_an_idea():
    learner = Learner("?at=r").menu("term-entropy").click("See the idea")
    assert (learner.link["idea"], learner.link["at"]) == ("entropy", "two")


@pytest.mark.parametrize(
    ("link", "terms"),
    [
        ("algorithm=c4.5", {"gain ratio", "threshold", "known share", "F1"}),
        ("data=loan&algorithm=cart", {"Gini index", "cost per leaf"}),
        ("data=lihang-table-5.2", {"squared error", "R²"}),
    ],
)
def test_each_line_of_the_formula_sheet_opens_a_step_with_its_result(link, terms):
    sheet = f"textbook?idea=formulas&{link}"
    lines = Learner(sheet)[".ss-sheet tr"]
    assert terms <= {line[0].text_content() for line in lines}
    for line in lines:
        result = line.cssselect(".ss-math")[0].get("aria-label").split()[-1]
        opened = Learner(sheet).send("go", line.get("data-go"))
        assert result in " ".join(
            [opened.text("main"), *(m.get("aria-label") for m in opened[".ss-math"])]
        )
        assert not opened[".ss-notice"]
