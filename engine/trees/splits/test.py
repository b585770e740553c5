"""What every kind of test has: the cuts that it may make, and where each sends a row."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from ...tables.table import Bools, Floats, Ints, Table
from ..counting import Stack
from ..criteria import Criterion, gain_ratio
from ..sample import Sample

UNKNOWN = -1  # the branch of a row whose value is missing
NO_BRANCH = -2  # the branch of a value that the test does not list


class Counted(NamedTuple):
    """Test t of a line has the table `tables[:, :, line, t]`, if it is `possible[line, t]`.

    `where` takes some lines and a test of each, and says where those tests cut.
    """

    tables: Floats
    possible: Bools
    where: Callable[[Ints, Ints], Sequence[Any]]

    @classmethod
    def of(cls, each: Sequence[Floats], where: Callable[[Ints, Ints], list[Any]]) -> Counted:
        """From each line's own `[side, test, k]`, where lines have different numbers of tests."""
        lengths = np.array([tables.shape[1] for tables in each])
        padded = np.zeros((2, each[0].shape[2], len(each), max(1, lengths.max())))
        for line, tables in enumerate(each):
            padded[:, :, line, : lengths[line]] = tables.transpose(0, 2, 1)
        return cls(padded, np.arange(padded.shape[-1]) < lengths[:, None], where)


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
    competes = True  # or is there only to be chosen by hand
    uses_up = False  # whether the attribute has nothing left to tell below the split
    filled: Callable[[Sample, int], Floats] | None = None  # where missing values are filled in

    def __init__(self, table: Table, attribute: int) -> None:
        self.attribute, self.column = attribute, table.attributes[attribute]
        self.attributes: tuple[int, ...] = (attribute,)  # the columns that it reads
        self.name, self.names = self.column.name, self.column.names
        # Tests of one kind and size are counted together.
        self.size = 0 if self.column.is_numeric else max(1, len(self.column.labels))

    @classmethod
    @abstractmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        """The count table of every cut of these attributes, at each node of the stack."""

    def values(self, sample: Sample, attribute: int | None = None) -> Floats:
        """Of a node's rows, as the test sees them."""
        return (self.filled or Sample.values)(
            sample, self.attribute if attribute is None else attribute
        )

    def cut(self, where: Any) -> Any:
        return where

    def branching(self, cut: Any, present: Bools) -> tuple[Any, Ints]:
        """A split's cut, and which lines of the count table get a branch."""
        return cut, np.arange(len(present))

    @abstractmethod
    def branches(self, cut: Any, *values: Floats) -> Ints | Bools:
        """The branch that each row takes, given its known values of the test's `attributes`."""

    def linear(self, cut: Any) -> tuple[dict[int, float], float] | None:
        """Its left branch as Σ coefficient × attribute ≤ number, if it is a cut in a plane."""
        return None

    def cut_json(self, cut: Any) -> Any:
        return cut

    def cut_fields(self, cut: Any) -> dict[str, Any]:
        return {"cut": None if cut is None else self.cut_json(cut)}

    def json(self, cut: Any) -> dict[str, Any]:
        return {"attribute": self.name, **self.cut_fields(cut)}

    def branch_json(self, cut: Any, branch: int) -> str:
        return self.signs[branch]

    def printed(self, cut: Any, branch: int) -> str | None:
        """A branch as it was written, if someone wrote it."""
        return None

    def cut_name(self, cut: Any) -> str:
        """As a link or a flag spells it."""
        return str(self.cut_json(cut))

    def words(self, cut: Any) -> tuple[str, ...]:
        """As a choice by hand spells it."""
        return (self.name,) if cut is None else (self.name, self.cut_name(cut))

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        """Which of the attribute's cuts at a node someone means, if any."""
        return None


@dataclass(eq=False, slots=True)
class Split:
    """A test that was made. `shares` is the books' r̃ᵥ: each branch's part of the known weight."""

    test: AttributeTest
    cut: Any
    shares: Floats
    stand_in: float | None = None  # what a new row's missing value is taken to be

    @property
    def attribute(self) -> int:
        return self.test.attribute

    def branches(self, values_of: Callable[[int], Floats]) -> Ints:
        """The branch that each row takes, given each attribute's values."""
        values = [values_of(a) for a in self.test.attributes]
        if self.stand_in is not None:
            values = [np.where(np.isnan(values[0]), self.stand_in, values[0])]
        is_missing = np.isnan(sum(values[1:], values[0]))
        return np.where(is_missing, UNKNOWN, self.test.branches(self.cut, *values))

    def branches_of(self, sample: Sample) -> Ints:
        return self.branches(lambda attribute: self.test.values(sample, attribute))

    def divide(self, sample: Sample) -> list[Sample]:
        """A row whose value is missing enters every branch that has rows, with weight × r̃ᵥ."""
        taken = self.branches_of(sample)
        unknown = taken == UNKNOWN
        if not np.count_nonzero(unknown):
            return [sample.only((taken == b).nonzero()[0]) for b in range(len(self.shares))]
        parts = []
        for branch, share in enumerate(self.shares.tolist()):
            enters = (taken == branch) | unknown if share > 0 else taken == branch
            parts.append(sample.only(enters))
            parts[-1].weights[unknown[enters]] *= share
        return parts
