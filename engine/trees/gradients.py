"""XGBoost's tree (Chen and Guestrin, 2016): the same grower, fitted to each row's g and h."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Floats
from .counting import Stack
from .criteria import TINY, Criterion, total
from .derived import Derived
from .pruning.method import Decision
from .rules import Rules, Stop
from .sample import Sample
from .settings import Settings
from .splits import AttributeTest, Candidate, Split
from .splits.test import Counted
from .targets import Target
from .tree import Tree

NOISE = 1e-12


@dataclass(frozen=True, eq=False)
class GradientTable(Derived):
    """The paper halves a gain and takes γ off it. The library does neither, and prunes by γ."""

    lambda_: float = 1.0
    gamma: float = 0.0
    least_cover: float = 0.0  # the least H of a branch
    as_library: bool = False

    def divisor(self, tally: Floats) -> Floats:
        """H + λ"""
        return np.asarray(np.maximum(tally[2] + self.lambda_, TINY**0.25))


class Gradients(Target):
    """A tally holds Σw, G = Σwg, H = Σwh and Σwg². A prediction is a leaf's weight."""

    width = 4

    def __init__(self, table: GradientTable) -> None:
        super().__init__(table)
        self.table, self.truth, self.h = table, table.derived["g"], table.derived["h"]

    def row_tallies(self, samples: Sequence[Sample]) -> Floats:
        rows = np.concatenate([sample.rows for sample in samples])
        weights, g = np.concatenate([sample.weights for sample in samples]), self.truth[rows]
        return np.array([weights, weights * g, weights * self.h[rows], weights * g * g])

    def is_pure(self, sample: Sample, tally: Floats) -> bool:
        return super().is_pure(sample, tally) and bool(np.ptp(self.h[sample.rows]) == 0)

    @staticmethod
    def ranking(tallies: Floats) -> None:
        return None

    @staticmethod
    def tolerance(impurity: Callable[[], Floats]) -> Floats | float:
        return NOISE * impurity()

    def prediction(self, sample: Sample, tally: Floats) -> float:
        """w = −G / (H + λ)"""
        is_noise = abs(tally[1]) <= tally[0] * self.table.noise(self.truth[sample.rows])
        return 0.0 if is_noise else float(-tally[1] / self.table.divisor(tally))

    def errors(self, predictions: Floats, truth: Floats) -> Floats:
        return (predictions + truth) ** 2


@dataclass(frozen=True, kw_only=True)
class Objective(Criterion):
    """Its count table has three lines: the left side, the right, and the rows with no value."""

    table: GradientTable

    @classmethod
    def of(cls, table: GradientTable) -> "Objective":
        def least_loss(tally: Floats) -> Floats:
            """−½ G² / (H + λ), or the library's −G² / (H + λ)"""
            similarity = tally[1] ** 2 / table.divisor(tally)
            return np.asarray(0.0 - similarity / (1 if table.as_library else 2))

        return cls(
            "similarity" if table.as_library else "objective", Gradients, least_loss, table=table
        )

    def tolerance(self, tally: Floats) -> Floats | float:
        """G² is at most Σw × Σwg², and its rounding errors are in proportion to that."""
        return self.target.tolerance(lambda: tally[0] * tally[3] / self.table.divisor(tally))

    def gains(self, table: Floats, counts: Floats) -> Floats:
        """With the missing rows on the left, and with them on the right."""
        left, right, missing = table
        sides = [(left + missing, right), (left, right + missing)]
        after = np.array([self.impurity(one) + self.impurity(other) for one, other in sides])
        gains = self.impurity(counts) - after - self.table.gamma * (not self.table.as_library)
        covers = np.array([np.minimum(one[2], other[2]) for one, other in sides])
        return np.where(covers >= self.table.least_cover * (1 - NOISE) - NOISE, gains, -np.inf)

    def gain(self, table: Floats, counts: Floats) -> Floats:
        """½ [G_L²/(H_L + λ) + G_R²/(H_R + λ) − G²/(H + λ)] − γ"""
        return np.asarray(self.gains(table, counts).max(axis=0))


class XGBoostRules(Rules):
    criterion: Objective

    def __init__(
        self, training: Sample, settings: Settings, criterion: Objective, test: type[AttributeTest]
    ) -> None:
        super().__init__(training, settings, criterion, test, by_ratio=False)
        if criterion.table.least_cover:
            self.without_winner = "min-child-weight"
            self.why_no_test = "ensemble.too-little-cover"

    def counted(self, tests: Sequence[AttributeTest], stack: Stack) -> Counted:
        known = super().counted(tests, stack)
        missing = np.tile(stack.totals, len(tests))[..., None] - total(known.tables)
        missing *= missing[0] > NOISE * stack.totals[0].max()
        return known._replace(tables=np.concatenate([known.tables, missing[None]]))

    def stop_after_scoring(self, winner: Candidate, tally: Floats) -> str | None:
        if self.score(winner) <= self.tolerance(tally):
            return Stop.NO_GAIN
        return super().stop_after_scoring(winner, tally)

    def split(self, candidate: Candidate) -> Split:
        """The rows with no value all take the side that gains more; of equal ones, the left."""
        tally = total(candidate.counts)
        left, right = self.criterion.gains(candidate.counts, tally)
        side = int(right > left + self.tolerance(tally))
        return Split(candidate.test, candidate.cut, np.eye(2)[side])

    def split_json(self, split: Split) -> dict[str, object]:
        side = split.test.branch_json(split.cut, int(split.shares.argmax()))
        return super().split_json(split) | {"missing": side}


def pruned_by_gamma(tree: Tree, gamma: float) -> Iterator[Decision]:
    """Upward, a test whose children are leaves goes if its gain is below γ."""
    pruned: set[int] = set()
    for node in sorted(tree.forks, key=lambda node: -node.depth):
        assert node.choice is not None
        gain = node.choice.winner.gain or 0.0
        is_last = all(child.split is None or child.id in pruned for child in tree.children(node))
        if is_last and gain < gamma - tree.rules.tolerance(node.tally):
            pruned.add(node.id)
        yield Decision(node.id, gain, gamma, node.id in pruned)
