"""XGBoost's tree (Chen and Guestrin, 2016): the same grower, fitted to each row's g and h."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..tables.table import Floats
from .counting import Stack
from .criteria import TINY, Criterion, total
from .derived import Derived
from .rules import Rules, Stop
from .sample import Sample
from .splits import AttributeTest, Candidate, Split
from .splits.test import Counted
from .targets import Target

NOISE = 1e-12


@dataclass(frozen=True, eq=False)
class GradientTable(Derived):
    lambda_: float = 1.0
    gamma: float = 0.0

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
        return float(0.0 - tally[1] / self.table.divisor(tally))

    def errors(self, predictions: Floats, truth: Floats) -> Floats:
        return (predictions + truth) ** 2


@dataclass(frozen=True, kw_only=True)
class Objective(Criterion):
    """Its count table has three lines: the left side, the right, and the rows with no value."""

    table: GradientTable

    @classmethod
    def of(cls, table: GradientTable) -> "Objective":
        def least_loss(tally: Floats) -> Floats:
            """−½ G² / (H + λ)"""
            return np.asarray(0.0 - tally[1] ** 2 / table.divisor(tally) / 2)

        return cls("objective", Gradients, least_loss, table=table)

    def tolerance(self, tally: Floats) -> Floats | float:
        """G² is at most Σw × Σwg², and its rounding errors are in proportion to that."""
        return self.target.tolerance(lambda: tally[0] * tally[3] / self.table.divisor(tally))

    def gains(self, table: Floats, counts: Floats) -> Floats:
        """With the missing rows on the left, and with them on the right."""
        left, right, missing = table
        sides = [(left + missing, right), (left, right + missing)]
        after = np.array([self.impurity(one) + self.impurity(other) for one, other in sides])
        return np.asarray(self.impurity(counts) - after - self.table.gamma)

    def gain(self, table: Floats, counts: Floats) -> Floats:
        """½ [G_L²/(H_L + λ) + G_R²/(H_R + λ) − G²/(H + λ)] − γ"""
        return np.asarray(self.gains(table, counts).max(axis=0))


class XGBoostRules(Rules):
    criterion: Objective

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
