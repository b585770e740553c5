"""Given the class counts of two or three splits: their scores, and the better split."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import ClassVar, Self

from ...steps.blocks import Grid, GridRow, TreeView
from ..order import Order
from ..subject import Asked, Item
from .drawing import NO, SIZES, YES, Lots
from .kind import ShortKind

MARGIN = 0.02  # between any two scores, and above none at all
POINTS_FOR_THREE = 6


class Counts(ShortKind):
    name = "counts"
    takes = ("algorithm", "log-base")
    allowed: ClassVar[Mapping[str, tuple[str, ...]]] = {"algorithm": ("id3", "c4.5", "gini")}
    rows = range(12, 61)

    @classmethod
    def rows_for(cls, points: Fraction) -> int:
        return 16

    @classmethod
    def draws(cls, order: Order, lots: Lots) -> Iterator[Self]:
        """No branch is pure or even, so that every variant has as many logarithms to take."""
        n = order.request.rows
        sizes = SIZES[: 3 if (order.points or 0) >= POINTS_FOR_THREE else 2]
        while True:
            yes = n // 2 + lots.one_of((-2, -1, 1, 2))
            columns = [_column(lots, size, (yes, n - yes)) for size in sizes]
            labels = [YES] * yes + [NO] * (n - yes)
            rows = list(zip(zip(*columns, strict=True), labels, strict=True))
            ids = [str(i + 1) for i in range(n)]
            yield cls(lots.variant(rows, {"max-depth": "1"}, ids), order.say)

    def faults(self) -> int:
        root, rules = self.tree.root, self.tree.rules
        measures = [[c.gain or 0 for c in root.splittable], list(map(rules.score, root.splittable))]
        gaps = (high - low for scores in measures for low, high in pairwise([0, *sorted(scores)]))
        mean = root.choice and root.choice.mean_gain
        near_mean = mean and any(abs(gain - mean) < MARGIN / 2 for gain in measures[0])
        return (min(gaps) < MARGIN) + bool(near_mean)

    def asked(self, features: frozenset[str]) -> list[Asked]:
        """The node's own impurity is only a step on the way."""
        return super().asked(features)[1:]

    def in_practice(self, turn: int) -> list[Asked]:
        impurity, *scores, _ = super().asked(frozenset())
        return [impurity, scores[turn % len(scores)]]

    def item(self, asked: Asked) -> Item:
        return replace(super().item(asked), where="")

    def tasks(self, features: frozenset[str]) -> list[str]:
        say, scene = self.say, self.scene
        terms = [scene.term(scene.measure(self.tree.root, ratio=False).key)]
        terms += [scene.term("gain-ratio")] * self.tree.rules.by_ratio
        parts = [say("paper.task-counts", terms=say("paper.and").join(terms))]
        if self.tree.root.choice and self.tree.root.choice.mean_gain is not None:
            parts.append(say("worksheet.task-mean-gain"))
        parts += [say("worksheet.base", base=self.settings.log_base)] * (
            self.tree.rules.criterion.name == "entropy"
        )
        return [say("worksheet.space").join([*parts, say("worksheet.decimals")])]

    def given(self) -> list[Grid | TreeView]:
        scene, root = self.scene, self.tree.root
        lines = [GridRow((self.say("grow.all"), *scene.target.counts(scene.rows(root))), lit=True)]
        for candidate in root.splittable:
            worked = scene.working(scene.rows(root), candidate)
            for v, part in enumerate(worked.parts):
                label = scene.test(candidate.attribute).condition(worked.split.cut, v)
                lines.append(GridRow((label, *scene.target.counts(part)), apart=not v))
        heads = (self.tree.table.target.name, *self.tree.table.classes)
        return [Grid(heads, tuple(lines), compact=True)]


def _column(lots: Lots, size: int, totals: tuple[int, int]) -> list[int]:
    """An attribute's values, for the rows of one class and then of the other."""
    while True:
        parts = [_parted(lots, total, size) for total in totals]
        if all(yes != no for yes, no in zip(*parts, strict=True)):
            return [value for part in parts for value, n in enumerate(part) for _ in range(n)]


def _parted(lots: Lots, total: int, n: int) -> list[int]:
    cuts = sorted(lots.shuffled(range(1, total))[: n - 1])
    return [high - low for low, high in pairwise([0, *cuts, total])]
