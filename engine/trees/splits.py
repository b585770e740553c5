"""A test on one attribute, and where it sends each row."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

import numpy as np

from ..tables.table import Bools, Floats, Ints
from .sample import Sample

UNKNOWN = -1  # the branch of a row whose value is missing
NO_BRANCH = -2  # the branch of a value that the test does not list


class Shape(StrEnum):
    PER_VALUE = "per-value"  # one branch for each value
    ONE_VALUE = "one-value"  # = v against ≠ v
    THRESHOLD = "threshold"  # ≤ t against > t


def midpoint(lower: float, upper: float) -> float:
    """The decimal midpoint that a student writes, with lower ≤ midpoint < upper.

    >>> (0.1 + 0.7) / 2, midpoint(0.1, 0.7)
    (0.39999999999999997, 0.4)
    """
    middle = float((Decimal(repr(lower)) + Decimal(repr(upper))) / 2)
    return middle if middle < upper else lower  # neighbouring floats have nothing between them


@dataclass(frozen=True, eq=False, slots=True)
class Split:
    """`cut` is the threshold, or the code of the one value. `values` has a code for each branch
    of a per-value test. `shares` is the books' r̃ᵥ: each branch's part of the known weight.
    A value within `slack` above a threshold still goes left; only J48 has any.
    """

    attribute: int
    shape: Shape
    cut: float | None
    values: tuple[int, ...]
    shares: Floats
    slack: float = 0.0

    def branches(self, values: Floats) -> Ints:
        """The branch that each value takes."""
        taken: Ints | Bools
        if self.shape is Shape.THRESHOLD and self.cut is not None:
            taken = values > self.cut + self.slack
        elif self.shape is Shape.ONE_VALUE:
            taken = values != self.cut
        else:
            listed = np.array(self.values)
            at = listed.searchsorted(values)
            taken = np.where(listed.take(at, mode="clip") == values, at, NO_BRANCH)
        return np.where(np.isnan(values), UNKNOWN, taken)

    def branches_of(self, sample: Sample) -> Ints:
        return self.branches(sample.table.attributes[self.attribute].values(sample.rows))

    def divide(self, sample: Sample) -> list[Sample]:
        """A row whose value is missing enters every branch that has rows, with weight × r̃ᵥ."""
        taken = self.branches_of(sample)
        unknown = taken == UNKNOWN
        if not unknown.any():
            return [sample.only((taken == b).nonzero()[0]) for b in range(len(self.shares))]
        parts = []
        for branch, share in enumerate(self.shares.tolist()):
            enters = (taken == branch) | unknown if share > 0 else taken == branch
            parts.append(sample.only(enters))
            parts[-1].weights[unknown[enters]] *= share
        return parts
