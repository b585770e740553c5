"""The kinds of test on an attribute: what each may cut at, and where it sends a row."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, Self

import numpy as np

from ..tables.columns import typed_number
from ..tables.numbers import number
from ..tables.table import MISSING, Bools, Floats, Ints, Table
from .counting import Stack
from .criteria import gain_ratio
from .sample import Sample

UNKNOWN = -1  # the branch of a row whose value is missing
NO_BRANCH = -2  # the branch of a value that the test does not list


class Counted(NamedTuple):
    """Test t of a line has the table `tables[:, :, line, t]`, if it is `possible[line, t]`.

    `where` takes some lines and a test of each, and says where those tests cut.
    """

    tables: Floats
    possible: Bools
    where: Callable[[Ints, Ints], list[Any]]


class Candidate(NamedTuple):
    """One way to split a node, with its evidence. `gain` is None if it cannot split."""

    test: AttributeTest
    where: Any  # which of the attribute's cuts it is, in a form that only `test` reads
    counts: Floats  # branch by class, over the rows whose value is known
    rho: float  # those rows' share of the node's weight
    gain: float | None  # ρ × the fall in impurity
    split_information: float
    penalty: float  # what J48 takes off the gain of a numeric attribute

    @property
    def attribute(self) -> int:
        return self.test.attribute

    @property
    def cut(self) -> Any:
        return None if self.gain is None else self.test.cut(self.where)

    @property
    def is_complete(self) -> bool:
        """Whether every row has a value."""
        return self.rho > 1 - 1e-12

    @property
    def net_gain(self) -> float:
        return (self.gain or 0.0) - self.penalty

    @property
    def gain_ratio(self) -> float | None:
        return None if self.gain is None else gain_ratio(self.net_gain, self.split_information)


class AttributeTest(ABC):
    """How one attribute is tested. A subclass is a kind of test."""

    signs: tuple[str, ...] = ()  # the JSON's name for each branch of a binary test
    uses_up = False  # whether the attribute has nothing left to tell below the split

    def __init__(self, table: Table, attribute: int) -> None:
        self.attribute, self.column = attribute, table.attributes[attribute]
        self.attributes: tuple[int, ...] = (attribute,)  # the columns that it reads
        self.name, self.names = self.column.name, self.column.names
        # Tests of one kind and size are counted together.
        self.size = 0 if self.column.is_numeric else max(1, len(self.column.labels))

    @classmethod
    @abstractmethod
    def count(cls, tests: Sequence[Self], stack: Stack) -> Counted:
        """The count table of every cut of these attributes, at each node of the stack."""

    def cut(self, where: Any) -> Any:
        return where

    def branching(self, cut: Any, present: Bools) -> tuple[Any, Ints]:
        """A split's cut, and which lines of the count table get a branch."""
        return cut, np.arange(len(present))

    def values(self, values_of: Callable[[int], Floats]) -> Floats:
        """What it compares, given each attribute's values; NaN where that is unknown."""
        return values_of(self.attribute)

    @abstractmethod
    def branches(self, cut: Any, values: Floats) -> Ints | Bools:
        """The branch that each known value takes."""

    def cut_json(self, cut: Any) -> Any:
        return cut

    def json(self, cut: Any) -> dict[str, Any]:
        return {"attribute": self.name, "cut": None if cut is None else self.cut_json(cut)}

    def branch_json(self, cut: Any, branch: int) -> str:
        return self.signs[branch]

    def cut_name(self, cut: Any) -> str:
        """As a link or a flag spells it."""
        return str(self.cut_json(cut))

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        """Which of the attribute's cuts at a node someone means, if any."""
        return None


class PerValue(AttributeTest):
    """A branch for each value. A split's cut lists the values that have one."""

    uses_up = True

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack) -> Counted:
        table = stack.by_value(stack.codes([test.attribute for test in tests]), tests[0].size)
        present = (stack.target.weight(table.swapaxes(0, 1)) > 0).sum(axis=0)
        return Counted(table[..., None], present[:, None] >= 2, lambda at, _: [None] * len(at))

    def branching(self, cut: Any, present: Bools) -> tuple[Any, Ints]:
        return present.nonzero()[0], present.nonzero()[0]

    def branches(self, cut: Ints, values: Floats) -> Ints:
        at = cut.searchsorted(values)
        return np.where(cut.take(at, mode="clip") == values, at, NO_BRANCH)

    def cut_json(self, cut: Any) -> None:
        return None

    def branch_json(self, cut: Ints, branch: int) -> str:
        return self.column.labels[int(cut[branch])]


class OneValue(AttributeTest):
    """One value against the rest. The cut is that value's code."""

    signs = ("=", "!=")

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack) -> Counted:
        size, weight = tests[0].size, stack.target.weight
        own = stack.by_value(stack.codes([t.attribute for t in tests]), size).transpose(1, 2, 0)
        rest = own @ (1 - np.eye(size))
        possible = (weight(own) > 0) & (weight(rest) > 0)
        return Counted(np.array([own, rest]), possible, lambda _, values: values.tolist())

    def branches(self, cut: int, values: Floats) -> Bools:
        return np.asarray(values != cut)

    def cut_json(self, cut: int) -> str:
        return self.column.labels[cut]

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        code = self.column.code(name)
        return next((i for i, candidate in enumerate(cuts) if candidate.cut == code), None)


class Threshold(AttributeTest):
    """≤ t against > t, for a t between each two neighbouring values."""

    signs = ("<=", ">")
    slack = 0.0  # a value this little above the threshold still goes left

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack) -> Counted:
        tables, codes = stack.by_gap(stack.codes([test.attribute for test in tests]))

        def where(lines: Ints, gaps: Ints) -> list[tuple[int, int]]:
            return list(zip(*codes[lines, [gaps, gaps + 1]].tolist(), strict=True))

        return Counted(tables, (codes[:, :-1] != MISSING) & (codes[:, :-1] < codes[:, 1:]), where)

    def neighbours(self, where: tuple[int, int]) -> tuple[float, float]:
        """The values on either side of a threshold."""
        return self.column.by_code.item(where[0]), self.column.by_code.item(where[1])

    def cut(self, where: tuple[int, int]) -> float:
        return midpoint(*self.neighbours(where))

    def branches(self, cut: float, values: Floats) -> Bools:
        return values > cut + self.slack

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


# The ways to test a categorical attribute.
SPLITS: dict[str, type[AttributeTest]] = {"multiway": PerValue, "one-value": OneValue}


@dataclass(eq=False, slots=True)
class Split:
    """A test that was made. `shares` is the books' r̃ᵥ: each branch's part of the known weight."""

    test: AttributeTest
    cut: Any
    shares: Floats

    @property
    def attribute(self) -> int:
        return self.test.attribute

    def branches(self, values_of: Callable[[int], Floats]) -> Ints:
        """The branch that each row takes, given each attribute's values."""
        values = self.test.values(values_of)
        return np.where(np.isnan(values), UNKNOWN, self.test.branches(self.cut, values))

    def branches_of(self, sample: Sample) -> Ints:
        return self.branches(sample.values)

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
