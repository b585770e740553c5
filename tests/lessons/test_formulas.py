"""What is printed is checked as a student would check it: by reading the printed text."""

import math
import re

import pytest
from helpers import TABLE_4_2, builtin, random_columns, tree_of

from engine.lessons.growing.lesson import Growing
from engine.lessons.predicting.row import Predicting
from engine.lessons.pruning import pruning_lesson
from engine.lessons.scene import Scene
from engine.maths.formula import Equation, Given, Result, minus
from engine.maths.marks import Fenced, Over, Root, Script, Stressed
from engine.maths.numbers import Rounding
from engine.render import maths
from engine.steps.blocks import Formulas, Ledger
from engine.trees.new_rows import query
from engine.trees.pruning import prune
from engine.wording import Voice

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


def count_checked(lesson, digits=3):
    checked = 0
    for formula in (f for step in lesson.steps(Voice(digits=digits)) for f in formulas(step)):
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


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_working_reaches_the_growers_score(algorithm):
    for tree in (random_tree(seed, algorithm) for seed in range(12)):
        scene = Scene(tree, Voice())
        for node in tree.nodes.values():
            for candidate in (c for c in node.candidates if c.gain is not None):
                working = scene.working(scene.rows(node), candidate)
                assert working.gain.value == pytest.approx(candidate.gain, abs=1e-9)
                assert working.gain_ratio.value == pytest.approx(candidate.gain_ratio, abs=1e-9)


def test_operands_that_do_not_give_the_result_get_an_approximate_sign():
    gain = Equation("g", minus(Result("a", Given(0.940286)), Result("b", Given(0.693536))))
    assert maths.text(maths.in_line(gain.written(Rounding(3)))) == "g = 0.940 − 0.694 ≈ 0.247"
    assert maths.text(maths.in_line(gain.written(Rounding(5)))) == "g = 0.94029 − 0.69354 = 0.24675"
