"""The test of a node in a given tree: whatever branches were written, in the order written."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from ...spelling.lists import write_list
from ...spelling.numbers import plain
from ...tables.table import Bools, Floats, Ints
from ..counting import Stack
from ..criteria import Criterion
from .test import NO_BRANCH, AttributeTest, Counted

COMPARISONS = {"<=": operator.le, "<": operator.lt, ">": operator.gt, ">=": operator.ge}
NEGATIONS = ("!=", "not-in")


class Condition(NamedTuple):
    """`values` are numbers, or the codes of categories. Only `in` and `not-in` have several.

    Between categories that have an order, `holding` lists those for which the sign is true.
    """

    sign: str
    values: tuple[float, ...]
    holding: tuple[float, ...] | None = None

    def holds(self, values: Floats) -> Bools:
        if self.holding is not None:
            return np.isin(values, self.holding)
        if self.sign in COMPARISONS:
            return np.asarray(COMPARISONS[self.sign](values, self.values[0]))
        if len(self.values) == 1:
            return np.asarray((values == self.values[0]) != (self.sign in NEGATIONS))
        return np.isin(values, self.values, invert=self.sign in NEGATIONS)


Conditions = tuple[Condition, ...]


def is_binary(cut: Conditions) -> bool:
    """Whether it asks one question, as `≤ 3` and `> 3` do."""
    return len({c.values for c in cut}) == 1 and any(c.sign != "=" for c in cut)


class Written(AttributeTest):
    """The cut is a condition for each branch. A row takes the first that holds."""

    competes = False

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        raise TypeError("a written test has no other cuts to search")

    def branches(self, cut: Conditions, *values: Floats) -> Ints:
        taken = np.full(len(values[0]), NO_BRANCH)
        for branch in reversed(range(len(cut))):
            taken[cut[branch].holds(values[0])] = branch
        return taken

    def linear(self, cut: Conditions) -> tuple[dict[int, float], float] | None:
        if not (self.column.is_numeric and len(cut) == 2 and is_binary(cut)):
            return None
        side = {"<": 1.0, ">": -1.0}.get(cut[0].sign[0])
        return None if side is None else ({self.attribute: side}, side * cut[0].values[0])

    def _value(self, condition: Condition) -> Any:
        labels = self.column.labels
        values = [v if self.column.is_numeric else labels[int(v)] for v in condition.values]
        return values if condition.sign in ("in", "not-in") else values[0]

    def _text(self, condition: Condition) -> str:
        value = self._value(condition)
        return f"{{{write_list(map(plain, value))}}}" if isinstance(value, list) else plain(value)

    def cut_json(self, cut: Conditions) -> Any:
        return self._value(cut[0]) if is_binary(cut) else None

    def branch_json(self, cut: Conditions, branch: int) -> str:
        if is_binary(cut):
            return cut[branch].sign
        return self.printed(cut, branch).removeprefix(f"{self.name} ").removeprefix("= ")

    def printed(self, cut: Conditions, branch: int) -> str:
        return f"{self.name} {cut[branch].sign} {self._text(cut[branch])}"
