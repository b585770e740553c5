"""Before any tree: how entropy, Gini and the error rate move with two classes’ counts."""

import re
from collections.abc import Mapping

import numpy as np

from ..maths.numbers import Rounding
from ..steps import blocks as b
from ..steps.blocks import Chip, Panel, Series, Slide
from ..steps.lesson import ListedLesson
from ..tables.table import Column, Table
from ..trees.algorithms import criterion_of
from ..trees.sample import Sample
from ..trees.settings import Settings
from ..wording import Voice
from .scene import Scene
from .telling.criteria import CRITERION_TELLINGS
from .telling.notation import Notation
from .telling.rows import Rows
from .telling.working import Equations

MEASURES = ("entropy", "gini", "error")
TWO_ROWS = Table(("1", "2"), None, (), Column("", np.arange(2), ("yes", "no")))
CHORD_STYLE, ERROR_STYLE = 2, 3  # colours that neither class has
MOST_ROWS = 40
FIRST = (3, 7)


def counts_in(name: str) -> tuple[int, int] | None:
    """A step's name is its two counts, as in `3-7`."""
    found = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", name)
    if found and 0 < int(found[1]) + int(found[2]) <= MOST_ROWS:
        return int(found[1]), int(found[2])
    return None


def _rows(counts: tuple[int, int]) -> Rows:
    return Rows(Sample(TWO_ROWS, np.arange(2), np.array(counts, dtype=float)))


def _plot(say: Voice, first_class: str, *more: Series, log_base: str = "2") -> b.Plot:
    p, curves = np.linspace(0, 1, 201), []
    for i, name in enumerate(MEASURES):
        y, term = (
            criterion_of(Settings(criterion=name, log_base=log_base))
            .impurity(np.array([p, 1 - p]))
            .tolist(),
            say(f"term.{name}"),
        )
        style = ERROR_STYLE if name == "error" else None
        curves.append(Series("line", p.tolist(), y, term, style, faint=i > 0, dashed=i == 1))
    x_title = say("warmup.share", name=first_class)
    return b.Plot(x_title, "", (*curves, *more), x_range=(-0.04, 1.04), y_range=(0, 1.1))


def chords(scene: Scene, worked: Mapping[str, Equations]) -> b.Plot:
    """A split of two classes on each measure's curve: its branches joined, and how far it falls."""
    series = []
    for equations in worked.values():
        whole, *parts = (equations.rows, *filter(None, equations.parts))
        node, *x = (float(rows.counts[0] / rows.weight) for rows in (whole, *parts))
        ends = sorted(zip(x, (line.value for line in equations.branches.values()), strict=True))
        fall = [equations.before.value, equations.remaining.value]
        series.append(Series("line", [x for x, _ in ends], [y for _, y in ends], style=CHORD_STYLE))
        series.append(Series("points", [node, node], fall))
    return _plot(
        scene.say, scene.target.classes[0].text, *series, log_base=scene.tree.settings.log_base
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
        plot = _plot(say, classes[0], Series("mark", x, y, texts=values))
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
