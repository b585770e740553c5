"""The test of a number."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Self

from ...spelling.numbers import number
from ...tables.columns import typed_number
from ...tables.table import MISSING, Bools, Floats, Ints
from ..counting import Codes, Stack
from ..criteria import Criterion
from .test import AttributeTest, Candidate, Counted


class Pairs(Sequence[tuple[int, int]]):
    """The codes on either side of some gaps. Few are ever looked at."""

    def __init__(self, lower: Codes, upper: Codes) -> None:
        self.lower, self.upper = lower, upper

    def __len__(self) -> int:
        return len(self.lower)

    def __getitem__(self, index: Any) -> Any:
        return self.lower.item(index), self.upper.item(index)


class Threshold(AttributeTest):
    """≤ t against > t, for a t between each two neighbouring values."""

    signs = ("<=", ">")
    slack = 0.0  # a value this little above the threshold still goes left

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        tables, codes = stack.by_gap(stack.codes([test.attribute for test in tests]))

        def where(lines: Ints, gaps: Ints) -> Pairs:
            return Pairs(codes[lines, gaps], codes[lines, gaps + 1])

        return Counted(tables, (codes[:, :-1] != MISSING) & (codes[:, :-1] < codes[:, 1:]), where)

    def neighbours(self, where: tuple[int, int]) -> tuple[float, float]:
        """The values on either side of a threshold."""
        return self.column.by_code.item(where[0]), self.column.by_code.item(where[1])

    def cut(self, where: tuple[int, int]) -> float:
        return midpoint(*self.neighbours(where))

    def branches(self, cut: float, *values: Floats) -> Bools:
        return values[0] > cut + self.slack

    def linear(self, cut: float) -> tuple[dict[int, float], float]:
        return {self.attribute: 1.0}, cut

    def nearest(self, cuts: Sequence[Candidate], value: float) -> int:
        """The last cut whose left side ends at or below the value, or else the first."""
        after = bisect_right(cuts, value + self.slack, key=lambda c: self.neighbours(c.where)[0])
        return max(0, after - 1)

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        """A threshold as it is printed, or a number that divides the rows as one of them does."""
        printed = self.nearest(cuts, number(name))
        if cuts[printed].cut == number(name):
            return printed
        value = typed_number(self.column, name)
        lower, upper = self.neighbours(cuts[at := self.nearest(cuts, value)].where)
        return at if lower <= value + self.slack < upper else None


def midpoint(lower: float, upper: float) -> float:
    """The decimal midpoint that a student writes, with lower ≤ midpoint < upper.

    >>> (0.1 + 0.7) / 2, midpoint(0.1, 0.7)
    (0.39999999999999997, 0.4)
    """
    middle = float((Decimal(repr(lower)) + Decimal(repr(upper))) / 2)
    return middle if middle < upper else lower  # neighbouring floats have nothing between them
