"""Before any tree: how entropy, Gini and the error rate move with two classes’ counts."""

import re

import numpy as np

from ..maths.formula import Equation, minus
from ..maths.marks import Words
from ..maths.numbers import Rounding
from ..steps import blocks as b
from ..steps.blocks import Chip, Panel, Series, Slide
from ..steps.lesson import ListedLesson
from ..tables.table import Column, Table
from ..trees.criteria import CRITERIA
from ..trees.sample import Sample
from ..wording import Voice
from .telling.criteria import CRITERION_TELLINGS
from .telling.notation import Notation
from .telling.rows import Rows
from .telling.working import Equations

MEASURES = ("entropy", "gini", "error")
TWO_ROWS = Table(("1", "2"), None, (), Column("", np.arange(2), ("yes", "no")))
CHORD_STYLE, ERROR_STYLE = 2, 3  # colours that neither class has
MOST_ROWS = 40
FIRST = (3, 7)
BLIND = ((7, 3), (3, 0), (4, 3))  # a node, and its two sides


def counts_in(name: str) -> tuple[int, int] | None:
    """A step's name is its two counts, as in `3-7`."""
    found = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", name)
    if found and 0 < int(found[1]) + int(found[2]) <= MOST_ROWS:
        return int(found[1]), int(found[2])
    return None


def _rows(counts: tuple[int, int]) -> Rows:
    return Rows(Sample(TWO_ROWS, np.arange(2), np.array(counts, dtype=float)))


def _plot(say: Voice, *more: Series) -> b.Plot:
    p, curves = np.linspace(0, 1, 201), []
    for i, name in enumerate(MEASURES):
        y, term = CRITERIA[name].impurity(np.array([p, 1 - p])).tolist(), say(f"term.{name}")
        style = ERROR_STYLE if name == "error" else None
        curves.append(Series("line", p.tolist(), y, term, style, faint=i > 0, dashed=i == 1))
    x_title = say("warmup.share", name=say("warmup.yes"))
    return b.Plot(x_title, "", (*curves, *more), x_range=(-0.04, 1.04), y_range=(0, 1.1))


def blind_split(say: Voice) -> Slide:
    """Both sides keep their majority, so the error is on one straight piece of its curve."""
    number, notation = Rounding(say.digits), Notation(say.book)
    classes = (say("warmup.yes"), say("warmup.no"))
    whole, parts = _rows(BLIND[0]), list(map(_rows, BLIND[1:]))
    worked = [
        Equations(CRITERION_TELLINGS[m], notation, whole, parts, whole, whole[:0], test="a")
        for m in MEASURES
    ]
    x, series, gains = [good / (good + bad) for good, bad in BLIND], [], []
    for name, equations in zip(MEASURES, worked, strict=True):
        ends = [line.value for line in equations.branches.values()]
        fall = [equations.before.value, equations.remaining.value]
        series.append(Series("line", x[1:], ends, style=CHORD_STYLE))
        series.append(Series("points", x[:1] * 2, fall))
        difference = minus(equations.before.result(), equations.weighed)
        gains.append(Equation(Words(say("warmup.fall")), difference, name))
    lines = tuple(
        b.LedgerLine(
            say(f"warmup.{name}"),
            b.Chips((Chip("", 0),) * good + (Chip("", 1),) * bad),
            (str(good), str(bad)),
        )
        for name, (good, bad) in zip(("before", "left", "right"), BLIND, strict=True)
    )
    keys = tuple(map(Chip, classes, (0, 1)))
    working = b.Formulas(tuple(gain.written(number, boxed=True) for gain in gains))
    values = dict(zip(MEASURES, (number(gain.value) for gain in gains), strict=True))
    return Slide(
        "split",
        say("app.page-warmup"),
        say("warmup.gains", **values),
        (Panel("", (_plot(say, *series),)),),
        (Panel("", (b.Ledger(None, keys, lines), b.Note(say("warmup.blind")), working)),),
        ("", keys),
        layout="even",
        question=say("warmup.gains?"),
    )


class WarmUp(ListedLesson):
    """Each step moves one row from the second class to the first."""

    def __init__(self, rows: int) -> None:
        super().__init__([f"{k}-{rows - k}" for k in range(rows + 1)])

    def step(self, name: str, say: Voice) -> Slide:
        counts, number = counts_in(name) or FIRST, Rounding(say.digits)
        classes, notation = (say("warmup.yes"), say("warmup.no")), Notation(say.book)
        rows = _rows(counts)
        equations = [CRITERION_TELLINGS[m].impurity(rows, "D", notation) for m in MEASURES]
        values = [number(equation.value) for equation in equations]
        x, y = [counts[0] / sum(counts)] * len(values), [e.value for e in equations]
        plot = _plot(say, Series("mark", x, y, texts=values))
        lines = tuple(
            b.LedgerLine(label, b.Chips((Chip("", k),) * n), (str(n),))
            for k, (label, n) in enumerate(zip(classes, counts, strict=True))
        )
        kind = "pure" if 0 in counts else "even" if counts[0] == counts[1] else "mixed"
        blocks = (
            b.Ledger(None, (Chip("", None),), lines),
            b.Note(say(f"warmup.{kind}")),
            b.Formulas(tuple(e.written(number, boxed=True) for e in equations)),
        )
        told = {"a": counts[0], "b": counts[1]}
        return Slide(
            name,
            say("app.page-warmup"),
            say("warmup.values", entropy=values[0], gini=values[1], error=values[2], **told),
            (Panel("", (plot,)),),
            (Panel("", blocks),),
            ("", tuple(map(Chip, classes, (0, 1)))),
            layout="even",
            question=say("warmup.values?", **told),
        )
