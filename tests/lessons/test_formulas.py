"""What is printed is checked as a student would check it: by reading the printed text."""

import math
import random
import re

import pytest
from helpers import TABLE_4_2, builtin, random_columns, table_of, tree_of

from engine.lessons.growing.lesson import Growing
from engine.lessons.predicting.row import Predicting
from engine.lessons.pruning import pruning_lesson
from engine.lessons.scene import Scene
from engine.maths.formula import Equation, Given, Result, minus
from engine.maths.marks import Fenced, Over, Root, Script, Stressed
from engine.maths.numbers import Rounding
from engine.render import maths
from engine.steps.blocks import Formulas, Ledger
from engine.trees.grow import grow
from engine.trees.new_rows import query
from engine.trees.pruning import prune
from engine.trees.settings import Settings
from engine.wording import LANGUAGES, Voice

ALGORITHMS = ["id3", "c4.5", "gini", "cart", "regression", "j48"]


class NotNumbers(Exception):
    pass


def python(mark):
    """Printed marks as Python source. Symbols and ⋯ cannot be checked."""
    match mark:
        case (left, (Script("log", "2"), of)):
            return f"{python(left)} * log2({python(of)})"
        case tuple():
            return " ".join(map(python, mark))
        case Over(top, bottom):
            return f"(({python(top)}) / ({python(bottom)}))"
        case Fenced(inner) | Stressed(inner):
            return f"({python(inner)})"
        case Root(inner):
            return f"({python(inner)}) ** 0.5"
        case Script(base, "", sup) if sup:
            return f"({python(base)}) ** ({python(sup)})"
        case (Script("log", "2"), of):
            return f"log2({python(of)})"
        case str() if re.fullmatch(r"[-−+×/\d.e%]+", mark) and mark != "e":
            return mark.replace("−", "-").replace("×", "*").replace("%", "/100")
    raise NotNumbers


def formulas(step):
    for block in (block for panel in (*step.left, *step.right) for block in panel.blocks):
        if isinstance(block, Formulas):
            yield from block.formulas
        elif isinstance(block, Ledger):
            yield from (formula for line in block.lines for formula in line.formulas)


def count_checked(lesson, digits=3, language="zh"):
    checked, steps = 0, lesson.steps(Voice(language, digits=digits))
    for formula in (f for step in steps for f in formulas(step)):
        if len(formula.sides) - formula.symbolic < 2:
            continue
        (_, numbers), (sign, result) = formula.sides[-2:]
        try:
            worked, told = (eval(python(m), {"log2": math.log2}) for m in (numbers, result))
        except NotNumbers:
            continue
        except ZeroDivisionError:
            assert sign == "≈"
            continue
        places = len(maths.text(result).partition(".")[2]) if "%" not in maths.text(result) else 0
        slack = 0.5000001 * 10 ** -max(digits, places)
        assert abs(worked - told) <= slack if sign == "=" else abs(worked - told) > slack * 0.99, (
            maths.text(maths.in_line(formula))
        )
        assert abs(worked - told) <= 200 * slack * max(1, abs(told))
        checked += 1
    return checked


def random_tree(seed, algorithm):
    regression = algorithm == "regression"
    columns = random_columns(seed, missing=0.15 * (seed % 2), numeric_target=regression, rows=11)
    return tree_of(columns, algorithm=algorithm)


def mixed_tree(seed, algorithm="id3", **settings):
    """On a category, two numbers and, in every other table, weights and missing values."""
    stream, is_plain = random.Random(seed), seed % 2 == 0
    pools = {"a": [*"pqrs"], "u": [0.1, 0.4, 0.5, 2], "v": [-1.5, 0, 1, 3]}
    columns = {
        name: [*pool, *stream.choices(pool if is_plain else [*pool, None], k=6)]
        for name, pool in pools.items()
    }
    columns["y"] = stream.choices([-1, 2, 4.5, 7] if algorithm == "regression" else "XYZ", k=10)
    columns["n"] = [1] * 10 if is_plain else stream.choices([0.5, 1, 2, 12], k=10)
    return grow(table_of(columns, weight="n"), Settings(algorithm=algorithm, **settings))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_printed_formula_evaluates_to_its_printed_value(algorithm):
    lessons = [Growing(random_tree(seed, algorithm)) for seed in range(6)]
    assert sum(count_checked(lesson, 3 + i % 3) for i, lesson in enumerate(lessons)) > 100


@pytest.mark.parametrize("method", ["pre", "post", "loss", "ccp", "error"])
def test_so_does_each_formula_of_pruning(method):
    tree = builtin("watermelon-2.0-alpha", validation=TABLE_4_2, prune=method, alpha=1.5)
    assert count_checked(pruning_lesson(prune(tree))) > 1


def test_so_does_the_sum_of_a_prediction():
    tree = builtin("watermelon-2.0-alpha")
    lesson = Predicting(tree, query(tree.table, {"根蒂": "蜷缩", "敲声": "沉闷", "色泽": "乌黑"}))
    assert count_checked(lesson) == 5
    sums = [equation.value for equation in lesson.sums(Scene(tree, Voice()))]
    assert sums == pytest.approx(lesson.forecast.totals[0].tolist())


def assert_working_reaches_the_scores(tree):
    scene = Scene(tree, Voice())
    for node in tree.nodes.values():
        for candidate in node.splittable:
            working = scene.working(scene.rows(node), candidate)
            assert working.gain.value == pytest.approx(candidate.gain, abs=1e-9)
            assert working.gain_ratio.value == pytest.approx(candidate.gain_ratio, abs=1e-9)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_working_reaches_the_growers_score(algorithm):
    for seed in range(12):
        assert_working_reaches_the_scores(random_tree(seed, algorithm))


@pytest.mark.parametrize(
    "settings",
    [
        {"criterion": "error", "split": "subset", "max_leaves": 4},
        {"algorithm": "c4.5", "ordinal": ("a=q<p<s<r",), "order": "breadth"},
        {"algorithm": "cart", "lines": True},
        {"algorithm": "regression", "lines": True, "split": "multiway", "max_depth": 2},
        {"algorithm": "regression", "criterion": "sample-variance", "order": "best"},
        {"algorithm": "regression", "criterion": "sd", "split": "subset", "min_cv": 0.4},
    ],
    ids=lambda settings: "-".join(map(str, settings.values())),
)
@pytest.mark.parametrize("seed", range(2))
def test_the_other_books_methods_are_told_with_true_formulas(settings, seed):
    tree, language = mixed_tree(seed, **settings), LANGUAGES[seed]
    assert_working_reaches_the_scores(tree)
    assert count_checked(Growing(tree), language=language) > 10
    row = Predicting(tree, query(tree.table, {"u": "0.45", "v": "2"}))
    *_, last = row.steps(Voice(language))
    outcome = Scene(tree, Voice(language)).target.outcome(row.forecast.predictions().item())
    assert outcome.text in last.headline


@pytest.mark.parametrize("method", ["penalty", "pep", "bound", "chi2"])
@pytest.mark.parametrize("seed", range(2))
def test_pruning_by_hand_shows_the_numbers_that_decided(method, seed):
    pruning, language = prune(mixed_tree(seed, prune=method)), LANGUAGES[seed]
    lesson = pruning_lesson(pruning)
    assert count_checked(lesson, language=language) >= len(pruning.decisions) > 0
    for decision in pruning.decisions:
        sides = lesson.sides(pruning.full.nodes[decision.node], Voice(language))
        assert [side.value for side in sides] == pytest.approx([decision.before, decision.after])


def test_operands_that_do_not_give_the_result_get_an_approximate_sign():
    gain = Equation("g", minus(Result("a", Given(0.940286)), Result("b", Given(0.693536))))
    assert maths.text(maths.in_line(gain.written(Rounding(3)))) == "g = 0.940 − 0.694 ≈ 0.247"
    assert maths.text(maths.in_line(gain.written(Rounding(5)))) == "g = 0.94029 − 0.69354 = 0.24675"
