"""Before any tree: how entropy and Gini move as the counts of two classes change."""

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

MEASURES = ("entropy", "gini")
TWO_ROWS = Table(("1", "2"), None, (), Column("", np.arange(2), ("yes", "no")))
MOST_ROWS = 40
FIRST = (3, 7)


def counts_in(name: str) -> tuple[int, int] | None:
    """A step's name is its two counts, as in `3-7`."""
    found = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", name)
    if found and 0 < int(found[1]) + int(found[2]) <= MOST_ROWS:
        return int(found[1]), int(found[2])
    return None


class WarmUp(ListedLesson):
    """Each step moves one row from the second class to the first."""

    def __init__(self, rows: int) -> None:
        super().__init__([f"{k}-{rows - k}" for k in range(rows + 1)])

    def step(self, name: str, say: Voice) -> Slide:
        counts, number = counts_in(name) or FIRST, Rounding(say.digits)
        classes, notation = (say("warmup.yes"), say("warmup.no")), Notation(say.book)
        rows = Rows(Sample(TWO_ROWS, np.arange(2), np.array(counts, dtype=float)))
        equations = [CRITERION_TELLINGS[m].impurity(rows, "D", notation) for m in MEASURES]
        values = [number(equation.value) for equation in equations]
        p, at = np.linspace(0, 1, 201), counts[0] / sum(counts)
        series = [
            Series("line", p.tolist(), y.tolist(), say(f"term.{m}"), faint=i > 0, dashed=i == 1)
            for i, m in enumerate(MEASURES)
            for y in [CRITERIA[m].impurity(np.array([p, 1 - p]))]
        ]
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
            say("warmup.values", entropy=values[0], gini=values[1], **told),
            (Panel("", (plot,)),),
            (Panel("", blocks),),
            ("", tuple(map(Chip, classes, (0, 1)))),
            layout="even",
            question=say("warmup.values?", **told),
        )
