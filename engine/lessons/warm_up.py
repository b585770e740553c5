"""Before any tree: how entropy, Gini and the error rate move with two classes’ counts."""

import re

import numpy as np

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


def _curves(say: Voice) -> list[Series]:
    p = np.linspace(0, 1, 201)
    return [
        Series("line", p.tolist(), y.tolist(), say(f"term.{m}"), faint=i > 0, dashed=i == 1)
        for i, m in enumerate(MEASURES)
        for y in [CRITERIA[m].impurity(np.array([p, 1 - p]))]
    ]


def blind_split(say: Voice) -> Slide:
    """Both sides keep their majority, so the error is on one straight piece of its curve."""
    number, notation, classes = (
        Rounding(say.digits),
        Notation(say.book),
        (say("warmup.yes"), say("warmup.no")),
    )
    whole, parts = _rows(BLIND[0]), list(map(_rows, BLIND[1:]))
    nothing = whole[:0]
    worked = [
        Equations(CRITERION_TELLINGS[m], notation, whole, parts, whole, nothing, test="a")
        for m in MEASURES
    ]
    gains = [equations.gain for equations in worked]
    x, series = [good / (good + bad) for good, bad in BLIND], _curves(say)
    for equations in worked:
        ends = [line.value for line in equations.branches.values()]
        series.append(Series("line", x[1:], ends, style=2))
        series.append(
            Series("points", x[:1] * 2, [equations.before.value, equations.remaining.value])
        )
    plot = b.Plot(
        say("warmup.share", name=classes[0]),
        "",
        tuple(series),
        x_range=(-0.04, 1.04),
        y_range=(0, 1.1),
    )
    lines = tuple(
        b.Line(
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
        (Panel("", (plot,)),),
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
        series, at = _curves(say), counts[0] / sum(counts)
        series.append(
            Series("mark", [at] * len(values), [e.value for e in equations], texts=values)
        )
        x_title = say("warmup.share", name=classes[0])
        plot = b.Plot(x_title, "", tuple(series), x_range=(-0.04, 1.04), y_range=(0, 1.1))
        lines = tuple(
            b.Line(label, b.Chips((Chip("", k),) * n), (str(n),))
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
