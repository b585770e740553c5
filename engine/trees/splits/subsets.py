"""CART's own test of a category: every way to part its values in two."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import Self

import numpy as np

from ...spelling.lists import read_list, write_list
from ...tables.table import Bools, Floats, Table
from ...wording import InputError
from ..counting import Stack
from ..criteria import Criterion
from .test import AttributeTest, Candidate, Counted

MOST_VALUES_TRIED = 12  # they can be parted in 2,047 ways

Sides = tuple[tuple[int, ...], tuple[int, ...]]


class Subset(AttributeTest):
    """The cut is the codes of the left values, which include the first one present."""

    signs = ("in", "not-in")

    def __init__(self, table: Table, attribute: int) -> None:
        super().__init__(table, attribute)
        self.size = max(self.size, 2 ** (min(self.size, MOST_VALUES_TRIED) - 1))

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        n_values = max(1, *(len(test.column.labels) for test in tests))
        by_value = stack.by_value(stack.codes([test.attribute for test in tests]), n_values)
        found = []
        for line, table in enumerate(by_value.transpose(2, 0, 1)):
            present = np.flatnonzero(criterion.branch_weights(table) > 0)
            lefts = tests[line // len(stack)].partings(table[present], criterion)
            found.append((present, lefts, np.array([lefts, ~lefts]) @ table[present]))

        def sides(line: int, cut: int) -> Sides:
            codes, lefts, _ = found[line]
            left = lefts[cut] if len(lefts) else codes >= 0
            return tuple(codes[left].tolist()), tuple(codes[~left].tolist())

        return Counted.of([tables for *_, tables in found], lambda *at: list(map(sides, *at)))

    def cut(self, where: Sides) -> tuple[int, ...]:
        return where[0]

    def partings(self, table: Floats, criterion: Criterion) -> Bools:
        """`[t, v]`: whether parting t puts the v-th value present on the left."""
        if len(table) <= MOST_VALUES_TRIED:
            return _every_parting(len(table))
        key = criterion.target.ranking(table.T) if criterion.can_sort_values else None
        if key is None:
            told = {"name": self.name, "n": len(table), "most": MOST_VALUES_TRIED}
            raise InputError("setting.many-subsets", remedy={"split": "one-value"}, **told)
        # The best parting then keeps the values in this order (Breiman and others, 1984).
        lefts = np.argsort(np.argsort(key, kind="stable")) < np.arange(1, len(table))[:, None]
        lefts ^= ~lefts[:, :1]
        return lefts[np.lexsort([*~lefts.T[::-1], lefts.sum(axis=1)])]

    def branches(self, cut: tuple[int, ...], *values: Floats) -> Bools:
        return ~np.isin(values[0], cut)

    def cut_json(self, cut: tuple[int, ...]) -> list[str]:
        return [self.column.labels[code] for code in cut]

    def cut_name(self, cut: tuple[int, ...]) -> str:
        return write_list(self.cut_json(cut))

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        """By the values on either side."""
        is_a_value = self.column.code(name) is not None
        words = [name] if is_a_value else read_list(name.strip("{}").replace("、", ","))
        named = set(map(self.column.code, words))
        return next((i for i, c in enumerate(cuts) if named in map(set, c.where)), None)


@cache
def _every_parting(n: int) -> Bools:
    """Those with the fewest left values first, and of those the earliest.

    >>> _every_parting(3).astype(int).tolist()
    [[1, 0, 0], [1, 1, 0], [1, 0, 1]]
    """
    lefts = [(0, *others) for k in range(n - 1) for others in combinations(range(1, n), k)]
    table = [[v in left for v in range(n)] for left in lefts]
    return np.array(table, dtype=bool).reshape(len(lefts), n)
