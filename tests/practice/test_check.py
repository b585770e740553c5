import json
import math
import random
from itertools import islice

import pytest
from helpers import builtin, random_columns, tree_of

from engine.commands.main import main
from engine.practice.answers import read_answer
from engine.practice.check import check
from engine.practice.exercise import Exercise, questions_of
from engine.practice.feedback import first_wrong, hints, verdict
from engine.practice.quantities.of_test import Score
from engine.practice.quantities.slips import miscounts
from engine.practice.questions import question_about
from engine.practice.rounded_working import drift_of, rounded_values
from engine.wording import InputError, Voice

QUANTITIES = [
    "entropy",
    "rho",
    "conditional-entropy",
    "gain",
    "split-information",
    "gain-ratio",
    "gini",
    "gini-gain",
]


@pytest.fixture
def checked(capsys):
    def run(line):
        table, attribute, quantity, answer, *more = line.split()
        named = [] if attribute == "-" else ["--attribute", attribute]
        flags = ["--quantity", quantity, "--answer", answer, "--format", "json", *more]
        assert main(["check", table, *named, *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"watermelon-2.0 色泽 gain {x}"
            for x in ("0.108", "0.109", ".1081", "10.8%", "０．１０８")
        ),
        *(f"watermelon-3.0 含糖率 gain {x}" for x in ("0.3492", "0.3493", "0.349")),
        *(f"watermelon-3.0 密度 threshold {x}" for x in ("0.381", "0.382", "0.3815")),
        "watermelon-3.0 密度 gain 0.093 --cut 0.42",
        "watermelon-2.0 - entropy 0.998",
        "watermelon-2.0 色泽 split-information 1.580",
        "watermelon-2.0 - attribute 触感 --node r.1",
        "watermelon-2.0-alpha 色泽 rho 14/17",
        "watermelon-2.0-alpha - weight 7/15 --row 8 --node r.1",
        "loan 年龄 gain 0.251 --node r.1",
        "loan 年龄 conditional-entropy 0.888",
        "loan 年龄 gini 0.427",
        "loan 年龄 gini 0.44 --algorithm cart",
        "loan 有自己的房子 gini 0.27",
        "loan - gini 12/25",
        "tan-exercise-3 a1 error 2/9",
        "buys-computer income gini 0.443 --split subset --cut low,medium",
        "buys-computer income gini 0.458 --split subset --cut medium",
        "watermelon-3.0-alpha 密度×含糖率 gain 0.262"
        " --choices r/-0.8*密度-0.044*含糖率/-0.313,r.1/-0.365*密度+0.366*含糖率/-0.158",
        "han-employees department gain 0.049",
        "bike-rentals Season sample-variance 1379331 --criterion sample-variance --split multiway",
        "hours-played Outlook gain 1.66 --criterion sd --split multiway",
        "hours-played - cv 23.4%",
        "lihang-table-8.2 x squared-error 1.93",
        "watermelon-2.0 - priority 4.123 --node r.1 --order best",
        "tan-pruning - before 11/30 --prune penalty",
        "health-plan - after 0.447 --prune bound",
        "restaurant - before 6.667 --prune chi2",
    ],
)
def test_a_right_answer_is_accepted(checked, line):
    assert checked(line)["correct"] is True


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("watermelon-2.0 色泽 gain 0.075", "natural-log"),
        ("watermelon-2.0 色泽 gain 0.033", "log10"),
        ("watermelon-2.0 色泽 gain 0.117", "unweighted-mean"),
        ("watermelon-2.0 色泽 gain 0.889", "conditional-entropy"),
        ("watermelon-2.0 色泽 gain -0.108", "lost-sign"),
        ("watermelon-2.0 色泽 gain 0.108 --node r.1", "parent-rows"),
        ("watermelon-2.0 - entropy 0.977", "miscount"),
        ("watermelon-2.0 - attribute 触感", "wrong-end"),
        ("watermelon-2.0-alpha 色泽 gain 0.306", "no-rho"),
        ("watermelon-2.0-alpha 色泽 gain 0.262", "whole-table-entropy"),
        ("watermelon-2.0-alpha 色泽 rho 3/17", "missing-share"),
        ("watermelon-2.0-alpha - weight 15/17 --row 8 --node r.1", "rho-for-share"),
        ("watermelon-2.0-alpha - weight 7/17 --row 8 --node r.1", "share-of-all-rows"),
        ("watermelon-2.0-alpha - entropy 0.764 --node r.1", "rows-not-weights"),
        ("watermelon-3.0 密度 threshold 0.360", "data-value"),
        ("watermelon-3.0 密度 threshold 0.42", "not-best"),
        ("loan 年龄 gain-ratio 0.085", "ratio-over-class-entropy"),
        ("loan 年龄 gini 0.440", "gini-one-against-rest"),
        ("loan 年龄 gini 0.427 --algorithm cart", "gini-by-value"),
        ("golf - attribute temperature --algorithm c4.5", "no-mean-gain-rule"),
        ("tan-exercise-3 - error 5/9", "largest-share"),
        ("tan-exercise-3 a1 error 2", "error-count"),
        ("lihang-table-8.2 - squared-error 1.911", "mean-for-sum"),
        ("hours-played - sample-variance 86.88", "over-n"),
        ("hours-played - sd 9.673", "over-n-less-one"),
        ("hours-played - sd 86.88", "no-root"),
        ("buys-computer age gini 0.343 --split subset", "by-value"),
        ("vegetation Elevation gini 0.524 --split subset", "one-value-only"),
        ("buys-computer age gini 0.357 --ordinal age=youth<middle_aged<senior", "order-ignored"),
        ("han-employees - entropy 0.994", "rows-not-weights"),
        ("watermelon-2.0 - priority 0.458 --node r.1 --order best", "gain-alone"),
        ("tan-pruning - before 9 --prune penalty", "no-penalty"),
        ("tan-pruning - before 9.5 --prune penalty", "one-penalty"),
        ("tan-pruning - before 11 --prune pep", "no-standard-error"),
        ("tan-pruning - before 11.51 --prune pep", "no-correction"),
        ("health-plan - after 5/14 --prune bound", "training-error"),
        ("health-plan - after 0.511 --prune bound", "two-sided"),
        ("health-plan - before 0.552 --prune bound", "unweighted-mean"),
        ("restaurant - before 3.333 --prune chi2", "one-class-only"),
        ("restaurant - after 11.07 --prune chi2", "wrong-degrees"),
        ("tan-pruning - before 3.376 --prune chi2", "over-observed"),
    ],
)
def test_each_slip_is_named(checked, line, slip):
    found = checked(line)
    assert found["correct"] is False and slip in found["slips"]


@pytest.mark.parametrize("answer", ["0.1", "0"])
def test_too_few_digits_ask_for_more(checked, answer):
    found = checked(f"watermelon-2.0 色泽 gain {answer}")
    assert (found["correct"], found["expected"]) == (None, pytest.approx(0.108125, abs=1e-6))


@pytest.mark.parametrize(
    "text", ["", "1/0", "__import__('os')", "2**9999", "nan", "1e9999", "0.1.2"]
)
def test_an_answer_is_never_run(text):
    with pytest.raises(InputError, match="not a number"):
        read_answer(text)


def random_questions(seeds):
    for seed in range(seeds):
        stream = random.Random(seed)
        algorithm = stream.choice(["id3", "c4.5", "gini", "cart"])
        tree = tree_of(random_columns(seed, missing=0.15 * (seed % 2)), algorithm=algorithm)
        for node in [node for node in tree.nodes.values() if node.split][:2]:
            test = stream.choice([c for c in node.candidates if c.gain is not None])
            for quantity in stream.sample(QUANTITIES, 2):
                yield question_about(tree, node, quantity, test.attribute), test


def test_a_right_answer_at_three_or_more_places_is_accepted():
    for question, test in random_questions(60):
        value = question.answers[0].value
        if question.quantity == "gain" and question.tree.settings.algorithm in ("id3", "c4.5"):
            assert value == pytest.approx(test.gain, abs=1e-9)
        for places in (3, 4, 6):
            cut_off = math.floor(value * 10**places + 1e-7) / 10**places
            assert all(check(question, f"{x:.{places}f}").correct for x in (value, cut_off))


def test_a_slip_that_moves_the_value_is_among_those_named():
    named = set()
    for question, _ in random_questions(8):
        for slip in {slip.code: slip for slip in question.slips()}.values():
            moved = min(abs(slip.line.value - line.value) for line in question.answers)
            if moved > 0.005:
                found = check(question, f"{slip.line.value:.4f}")
                assert slip.code in found.codes
                assert verdict(question, found)[1]
                named.add(slip.code)
    assert len(named) > 12


def test_no_miscount_is_passed_over_for_being_far_from_its_own_answer():
    tried = 0
    for question, _ in random_questions(3):
        for slip in list(miscounts(question))[::9] if isinstance(question, Score) else ():
            values = rounded_values(slip.line.expression, significant=False, thorough=False)
            for value in islice(values, 1):
                near = miscounts(question, question.read(f"{value:.3f}"))
                assert slip.details in [each.details for each in near]
                tried += 1
    assert tried > 15


def test_no_way_of_rounding_goes_past_the_drift():
    for question, _ in random_questions(3):
        line = question.answers[0]
        for significant in (False, True):
            drift = drift_of(line.expression, significant=significant, thorough=True)
            assert all(
                abs(x - line.value) <= drift
                for x in rounded_values(line.expression, significant=significant)
            )


def test_the_first_wrong_cell_is_marked():
    tree = builtin("watermelon-2.0")
    question = question_about(tree, tree.root, "gain", 0)
    cells = question.blanks()
    right = ["3", "3", "4", "2", "1", "4", "0.998", "1", "0.918", "0.722", "0.889", "0.109"]
    assert first_wrong(question, cells, right) is None
    assert first_wrong(question, cells, [*right[:3], "3", *right[4:8], "0.9", "", "", ""]) == 3
    assert first_wrong(question, cells, [""] * 8 + ["0.811", "", "", "x"]) == 8


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        *(
            (table, {"algorithm": algorithm})
            for table in ("watermelon-2.0-alpha", "golf")
            for algorithm in ("id3", "c4.5", "gini", "cart")
        ),
        ("tan-exercise-6", {"criterion": "error", "order": "best"}),
        ("vegetation", {"split": "subset", "ordinal": ("Slope=flat<moderate<steep",)}),
        ("watermelon-3.0-alpha", {"lines": True}),
        ("lihang-table-5.2", {}),
        ("bike-rentals", {"criterion": "sample-variance"}),
        ("hours-played", {"criterion": "sd", "split": "multiway", "min_cv": 0.1}),
    ],
)
def test_an_exercise_can_be_answered_to_its_end(table, settings):
    exercise = Exercise(questions_of(builtin(table, max_depth=2, **settings), Voice("en")))
    exercise = exercise.after("7.777")
    while question := exercise.question:
        assert len(hints(question, 3)) == 3 and question.text
        names = {"class": question.tree.table.classes[0], "attribute": "1"}
        expected, position = (
            check(question, names.get(question.quantity, "9")).expected,
            exercise.position,
        )
        exercise = exercise.after(expected if isinstance(expected, str) else f"{expected:.4f}")
        assert exercise.position == position + 1
    assert (exercise.unaided, len(exercise.mistakes)) == (len(exercise.questions) - 1, 1)
