"""Tests of a category: a branch for each value, one against the rest, or a cut in their order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from ...tables.table import Bools, Column, Floats, Ints, Table
from ...wording import InputError
from ..counting import Stack
from ..criteria import Criterion
from .test import NO_BRANCH, AttributeTest, Candidate, Counted


class PerValue(AttributeTest):
    """A branch for each value. A split's cut lists the values that have one."""

    uses_up = True

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        table = stack.by_value(stack.codes([test.attribute for test in tests]), tests[0].size)
        present = (stack.target.weight(table.swapaxes(0, 1)) > 0).sum(axis=0)
        return Counted(table[..., None], present[:, None] >= 2, lambda at, _: [None] * len(at))

    def branching(self, cut: Any, present: Bools) -> tuple[Any, Ints]:
        return present.nonzero()[0], present.nonzero()[0]

    def branches(self, cut: Ints, *values: Floats) -> Ints:
        at = cut.searchsorted(values[0])
        return np.where(cut.take(at, mode="clip") == values[0], at, NO_BRANCH)

    def cut_json(self, cut: Any) -> None:
        return None

    def branch_json(self, cut: Ints, branch: int) -> str:
        return self.column.labels[int(cut[branch])]


class OneValue(AttributeTest):
    """One value against the rest. The cut is that value's code."""

    signs = ("=", "!=")

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        size, weight = tests[0].size, stack.target.weight
        own = stack.by_value(stack.codes([t.attribute for t in tests]), size).transpose(1, 2, 0)
        rest = own @ (1 - np.eye(size))
        possible = (weight(own) > 0) & (weight(rest) > 0)
        return Counted(np.array([own, rest]), possible, lambda _, values: values.tolist())

    def branches(self, cut: int, *values: Floats) -> Ints | Bools:
        return np.asarray(values[0] != cut)

    def cut_json(self, cut: int) -> str:
        return self.column.labels[cut]

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        code = self.column.code(name)
        return next((i for i, candidate in enumerate(cuts) if candidate.cut == code), None)


def declared_order(table: Table, text: str) -> tuple[int, str]:
    """`Size=S<M<L` as its attribute and its order."""
    name, sign, order = text.replace("＝", "=").partition("=")
    if not sign:
        raise InputError("setting.bad-ordinal", value=text)
    return table.attribute(name.strip()), order


def levels_in(column: Column, order: str) -> list[str]:
    """`order` is such as `S<M<L`. A value may itself hold that sign, as `<=30` does."""
    labels = {*column.labels, *(column.translated or column).labels}
    word = "|".join([*map(re.escape, sorted(labels, key=len, reverse=True)), "[^<＜]+?"])
    return list(filter(str.strip, re.findall(rf"\s*({word})\s*(?:[<＜]|$)", order)))


class Ordinal(OneValue):
    """Values in an order, cut between neighbours. The cut is the code of the highest left one."""

    signs = ("<=", ">")

    def __init__(self, table: Table, attribute: int, order: str) -> None:
        super().__init__(table, attribute)
        column = self.column
        if column.is_numeric:
            raise InputError("setting.ordinal-number", name=self.name)
        named = map(column.code, levels_in(column, order))
        self.order = np.array([code for code in named if code is not None], dtype=np.intp)
        times = np.bincount(self.order, minlength=len(column.labels))
        for key, faulty in (("omits", times == 0), ("repeats", times > 1)):
            if faulty.any():
                values = [column.labels[code] for code in np.flatnonzero(faulty).tolist()]
                raise InputError(f"setting.ordinal-{key}", name=self.name, values=values)
        self.order = self.order if column.labels else np.zeros(1, np.intp)  # every cell is missing
        self.rank = np.argsort(self.order)

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        table = stack.by_value(stack.codes([t.attribute for t in tests]), tests[0].size)
        orders = np.repeat([test.order for test in tests], len(stack), axis=0)
        own = np.take_along_axis(table.transpose(1, 2, 0), orders[None], axis=2)
        above = np.tri(own.shape[-1], k=-1)
        left, right, weight = own @ (1 - above), own @ above, stack.target.weight
        possible = (weight(own) > 0) & (weight(right) > 0)
        tables = np.array([left, right])
        return Counted(tables, possible, lambda lines, at: orders[lines, at].tolist())

    def branches(self, cut: int, *values: Floats) -> Ints:
        codes = np.nan_to_num(values[0]).astype(np.intp)
        return np.where(codes < 0, NO_BRANCH, self.rank[codes.clip(0)] > self.rank[cut])
