"""Before any tree: how entropy and Gini move as the counts of two classes change."""

from __future__ import annotations

import re
from fractions import Fraction

import numpy as np

from ..trees.criteria import ENTROPY, GINI, entropy, gini
from ..wording import Voice
from .blocks import Band, Chip, Chips, Ledger, Line, Note, Panel, Plot, Series, Step
from .formula import Equation
from .lesson import ListedLesson
from .notation import Notation
from .numbers import fixed
from .working import entropy_of, gini_of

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

    def step(self, name: str, say: Voice) -> Step:
        counts = counts_in(name) or FIRST
        amounts, classes = list(map(Fraction, counts)), (say("warmup.yes"), say("warmup.no"))
        equations = (
            Equation(Notation(say.book, ENTROPY).impurity("D"), entropy_of(amounts), "entropy"),
            Equation(Notation(say.book, GINI).impurity("D"), gini_of(amounts), "gini"),
        )
        values = [fixed(equation.value, say.digits) for equation in equations]
        p, at = np.linspace(0, 1, 201), counts[0] / sum(counts)
        both = np.array([p, 1 - p])
        curves = (
            Series("line", p.tolist(), entropy(both).tolist(), say("term.entropy")),
            Series(
                "line", p.tolist(), gini(both).tolist(), say("term.gini"), faint=True, dashed=True
            ),
            Series("mark", [at, at], [e.value for e in equations], texts=values),
        )
        x_title = say("warmup.share", name=classes[0])
        plot = Plot(x_title, "", curves, x_range=(-0.04, 1.04), y_range=(0, 1.1), height=520)
        lines = tuple(
            Line(label, Chips((Chip("", k),) * n), (str(n),))
            for k, (label, n) in enumerate(zip(classes, counts, strict=True))
        )
        kind = "pure" if 0 in counts else "even" if counts[0] == counts[1] else "mixed"
        blocks = (
            Ledger(None, (Chip("", None),), lines),
            Note(say(f"warmup.{kind}")),
            Band(tuple(e.written(say.digits, boxed=True) for e in equations)),
        )
        told = {"a": counts[0], "b": counts[1]}
        return Step(
            name,
            say("app.page-warmup"),
            say("warmup.values", entropy=values[0], gini=values[1], **told),
            (Panel("", (plot,)),),
            (Panel("", blocks),),
            ("", tuple(map(Chip, classes, (0, 1)))),
            layout="even",
            question=say("warmup.values?", **told),
        )
