"""Why many trees: one changed row gives another tree, but a vote of such trees settles down."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import ClassVar

import numpy as np

from ...ensembles.settings import EnsembleSettings
from ...evaluation.models import Learner
from ...steps import blocks as b
from ...tables.table import Floats, Table
from ...trees.grow import grow
from ...trees.predict import Forecast
from ...trees.settings import Settings
from ...trees.tree import Tree
from ...wording import Voice
from ..plane import box
from ..scene import Scene
from .idea import MOVE, Idea, Told
from .pictures import boxes, made_up, panel, percent, rows_alone, tree_picture, with_rings

SEED, ROWS, SIDE = 13, 50, 10
CHANGED = 42  # the row whose class is changed
COUNTS = (1, 3, 5, 9, 15, 25, 49)
CELLS = 60  # along each side of the picture of a vote
SHADES = 6


@cache
def _table(*, changed: bool = False) -> Table:
    """Rows above the diagonal are A."""
    stream = random.Random(SEED)
    points = [
        (round(SIDE * stream.random(), 1), round(SIDE * stream.random(), 1)) for _ in range(ROWS)
    ]
    return made_up((x, y, (y > x) != (changed and i == CHANGED)) for i, (x, y) in enumerate(points))


@cache
def _tree(*, changed: bool = False) -> Tree:
    return grow(_table(changed=changed), Settings())


@cache
def _bagged() -> list[Tree]:
    learner = Learner(Settings(), EnsembleSettings(method="bagging", rounds=COUNTS[-1]), SEED)
    return [tree for tree, _ in learner.fit(_table()).trees]


@cache
def _edges() -> tuple[Floats, Floats]:
    """Of the cells that the whole picture is divided into."""
    plot = rows_alone(Scene(_tree(), Voice()))
    assert plot.x_range and plot.y_range
    return np.linspace(*plot.x_range, CELLS + 1), np.linspace(*plot.y_range, CELLS + 1)


def _middles() -> Floats:
    return np.array(np.meshgrid(*((e[1:] + e[:-1]) / 2 for e in _edges()), indexing="ij"))


@cache
def _says_a(tree: Tree) -> Floats:
    """For each cell, 1 or 0."""
    said = Forecast(tree, _middles().reshape(2, -1)).predictions() == tree.table.positive
    return np.asarray(said.reshape(CELLS, CELLS), dtype=float)


def _share_for_a(n: int) -> Floats:
    return np.asarray(np.mean([_says_a(tree) for tree in _bagged()[:n]], axis=0))


def _right(share_for_a: Floats) -> float:
    """The part of the picture in which the majority agrees with the rule."""
    x, y = _middles()
    return float(np.mean((share_for_a > 0.5) == (y > x)))


def _runs(cells: Floats, edges: Floats) -> Iterator[tuple[float, tuple[float, float]]]:
    for value, run in groupby(range(len(cells)), cells.item):
        places = list(run)
        yield value, (edges.item(places[0]), edges.item(places[-1] + 1))


def _shaded(share_for_a: Floats) -> Iterator[b.Region]:
    """The clearer the vote, the stronger the colour. A line runs where the majority turns."""
    x, y = _edges()
    lead = 2 * share_for_a - 1
    for i, column in enumerate(np.sign(lead) * np.ceil(abs(lead) * SHADES) / SHADES):
        for shade, span in _runs(column, y):
            yield b.Region(
                box((x.item(i), x.item(i + 1)), span), int(shade < 0), strength=1.5 * abs(shade)
            )
    is_a = lead > 0
    for at, differ in zip(x[1:].tolist(), is_a[1:] != is_a[:-1], strict=False):
        yield from (b.Region(((at, lo), (at, hi))) for turns, (lo, hi) in _runs(differ, y) if turns)
    for at, differ in zip(y[1:].tolist(), is_a.T[1:] != is_a.T[:-1], strict=False):
        yield from (b.Region(((lo, at), (hi, at))) for turns, (lo, hi) in _runs(differ, x) if turns)


def _with_rule(plot: b.Plot) -> b.Plot:
    return replace(
        plot, series=(*plot.series, b.Series("line", (0, SIDE), (0, SIDE), faint=True, dashed=True))
    )


def _one(tree: Tree, say: Voice) -> b.Plot:
    return _with_rule(boxes(Scene(tree, say)))


def _vote(n: int, say: Voice) -> b.Panel:
    plot = replace(rows_alone(Scene(_tree(), say)), regions=tuple(_shaded(_share_for_a(n))))
    return panel(_with_rule(plot), say("idea.many-trees-of", n=n), say("idea.many-trees-shades"))


def _told(say: Voice, left: b.Panel, *right: b.Block, **numbers: object) -> Told:
    numbers |= {"rows": ROWS, "alone": percent(_right(_says_a(_tree())))}
    return Told(left, right, Scene(_tree(), say).legend, numbers)


def _apart(one: Tree, other: Tree) -> str:
    return percent(float(np.mean(_says_a(one) != _says_a(other))))


class WhyManyTrees(Idea):
    key = "many-trees"
    order = ("one", "changed", "resampled", "three", "vote", "settled")
    values = tuple(map(str, COUNTS))
    moving: ClassVar = {"vote": "9", "settled": str(COUNTS[-1])}
    cover = "settled"
    onward = "ensemble?data=watermelon-3.0-alpha&method=bagging&rounds=11&max-depth=1&at=start"
    terms = ("never-drawn", "out-of-bag", "mean-of-trees", "share-of-votes", "weighted-vote")

    def one(self, say: Voice, _: str) -> Told:
        picture = panel(_one(_tree(), say), say("evaluate.one-tree"), say("idea.many-trees-rule"))
        return _told(say, picture, tree_picture(_tree(), say))

    def changed(self, say: Voice, _: str) -> Told:
        trees = (_tree(), _tree(changed=True))
        before, after = (
            with_rings(_one(t, say), t.root.sample.only(slice(CHANGED, CHANGED + 1)), 1.6)
            for t in trees
        )
        return _told(say, panel(before, say("idea.many-trees-before")), after, apart=_apart(*trees))

    def resampled(self, say: Voice, _: str) -> Told:
        first, third = _bagged()[0], _bagged()[2]
        title = say("ensemble.tree", m=1)
        picture = panel(_one(first, say), title, say("idea.many-trees-sizes"))
        return _told(say, picture, _one(third, say), apart=_apart(first, third))

    def three(self, say: Voice, _: str) -> Told:
        scores = {
            say("ensemble.tree", m=m): _says_a(tree) for m, tree in enumerate(_bagged()[:3], 1)
        }
        scores[say("idea.many-trees-of", n=3)] = _share_for_a(3)
        bars = tuple(
            b.Bar(name, 1 - _right(share), percent(1 - _right(share)))
            for name, share in scores.items()
        )
        return _told(say, _vote(3, say), b.Ranking((b.Scores(say("idea.many-trees-wrong"), bars),)))

    def _with_curve(self, say: Voice, n: int) -> Told:
        wrong = [100 * (1 - _right(_share_for_a(count))) for count in COUNTS]
        alone = 100 * (1 - _right(_says_a(_tree())))
        series = (
            b.Series(
                "line",
                (0, COUNTS[-1]),
                (alone, alone),
                say("idea.many-trees-alone"),
                faint=True,
                dashed=True,
            ),
            b.Series(
                "line",
                COUNTS,
                wrong,
                say("idea.many-trees-majority"),
                go=[MOVE + v for v in self.values],
            ),
            b.Series("ring", [n], [wrong[COUNTS.index(n)]]),
        )
        titles = (say("ensemble.trees"), say("idea.many-trees-wrong") + " (%)")
        curve = b.Plot(*titles, series, y_range=(0, 1.15 * max(*wrong, alone)))
        return _told(say, _vote(n, say), curve, n=n, score=percent(_right(_share_for_a(n))))

    def vote(self, say: Voice, n: str) -> Told:
        return self._with_curve(say, int(n))

    def settled(self, say: Voice, n: str) -> Told:
        return self._with_curve(say, int(n))
