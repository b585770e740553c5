"""Follow-through: one slip costs one point."""

import json
import math

import pytest
from helpers import INPUTS, builtin

from engine.homework.short_set import ShortSet
from engine.practice.exercise import CARRY, HINT, Exercise, questions_of
from engine.practice.following import Given, carried_from
from engine.practice.questions import question_named
from engine.wording import Voice

CASES = INPUTS / "marking"
# The entropy, the threshold, four gains and the winner; then three at a node below.
RIGHT = [0.918, 4.5, 0.377, 0.044, 0.344, 0.323, "time", 0.811, 0.811, "weekly hours"]
CARRIED = {1: 0.998, 3: 0.457, 4: 0.124, 5: 0.424, 6: 0.403}  # each is 0.080 too high


@pytest.fixture
def marked(run, tmp_path):
    def student(changes, flags="--follow-through --format json", record=CASES, right=RIGHT):
        given = dict(enumerate(right, 1)) | changes
        heads = ",".join(f"q{n}" for n in given)
        text = f"student,variant,{heads}\nAl,1,{','.join(map(str, given.values()))}"
        (tmp_path / "class.csv").write_text(text)
        out = run(f"mark {flags}", record, tmp_path / "class.csv")[1]
        return json.loads(out)["students"][0] if "json" in flags else out

    return student


def following(student):
    return [n for n, answer in enumerate(student["answers"], 1) if answer.get("follows")]


def test_one_wrong_entropy_carried_into_four_gains_costs_one_point(marked):
    assert marked(CARRIED, "--format json")["score"] == 5
    student = marked(CARRIED)
    assert (student["score"], following(student)) == (9, [3, 4, 5, 6])
    assert student["answers"][2]["correct"] is False
    page = marked(CARRIED, "--follow-through --format html")
    assert page.count("Right, given your answer to question 1.") == 4


@pytest.mark.parametrize(
    ("changes", "followed"),
    [
        (CARRIED | {4: 0.134}, [3, 5, 6]),  # a second slip
        (CARRIED | {1: 0.918}, []),  # the same gains, from a right entropy
        (CARRIED | {1: ""}, []),
        (CARRIED | {3: 0.5, 4: 0.1}, [5, 6]),  # too few digits to tell
        ({1: 0.998, 9: 0.891}, []),  # another node's entropy
        ({4: 0.944, 7: "format"}, [7]),
        ({4: 0.944, 7: "assessment"}, []),
        ({3: 0, 4: 0, 5: 0, 6: 0, 7: "format"}, []),
        # Up to 8.5 hours, 3 of 10 enrol; above it, 1 of 2.
        ({2: 8.5, 5: round(0.918296 - 10 / 12 * 0.881291 - 2 / 12, 3)}, [5]),
    ],
)
def test_what_follows(marked, changes, followed):
    assert following(marked(changes)) == followed


def test_adaboosts_error_is_carried_into_alpha(marked, tmp_path):
    released = json.loads((CASES / "released-worksheets.json").read_bytes())["adaboost"]
    (tmp_path / "worksheet.json").write_text(json.dumps(released["record"]))
    changes = {1: 0.4, 2: round(math.log(0.6 / 0.4) / 2, 3)}
    assert following(marked(changes, record=tmp_path, right=released["keys"][0])) == [2]
    assert following(marked({1: 0, 2: 5}, record=tmp_path, right=released["keys"][0])) == []


def test_a_ratio_follows_the_students_own_gain_and_not_the_entropy_behind_it():
    """有自己的房子 has a gain of 0.420 and a split information of 0.971."""
    tree = builtin("loan", algorithm="c4.5")
    entropy = question_named(tree, Voice(), "entropy")
    gain, ratio = (
        question_named(tree, Voice(), q, "r", "有自己的房子") for q in ("gain", "gain-ratio")
    )
    slip = {entropy: Given("1.051", False)}
    assert carried_from(ratio, "0.515", slip | {gain: Given("0.500", False)})
    assert not carried_from(ratio, "0.515", slip | {gain: Given("0.420", True)})


def after(exercise, *entries):
    for entry in entries:
        exercise = exercise.after(entry)
    return exercise


def test_practice_says_so_at_once():
    """The loan table's entropy is 0.971, and the gain of 年龄 0.083."""
    start = Exercise(questions_of(builtin("loan"), Voice("en")))
    carried = after(start, "0.871", CARRY, "-0.017")
    assert (carried.position, carried.last.follows, len(carried.mistakes)) == (2, (1,), 1)
    mended = after(start, "0.871", "0.971", "-0.017")  # it is told, and asked for the right one
    assert (mended.position, mended.last.follows, len(mended.mistakes)) == (1, (1,), 1)
    assert len(after(start, "0.871", CARRY, "0.555").mistakes) == 2


def right_entry(question):
    names = list(question.choices)
    return (
        str(names.index(question.judged(names[0]).expected))
        if names
        else f"{question.expected:.3f}"
    )


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_short_set_has_each_kind_and_another_after_a_slip(language):
    short, kinds = ShortSet.of(7, Voice(language)), []
    assert len(short.exercise.questions) < 10
    while question := short.exercise.question:
        kinds.append(short.subject)
        if short.exercise.position == 2:
            short = after(short, "7.777", HINT, HINT)
        short = short.after(right_entry(question))
    kinds = list(dict.fromkeys(kinds))
    assert [kind.name for kind in kinds] == ["classify", "counts", "counts", "evaluate", "prune"]
    assert kinds[1].variant.frame.columns != kinds[2].variant.frame.columns
    assert short.exercise.unaided == len(short.exercise.questions) - 1
