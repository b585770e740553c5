"""Filling a missing value in at each node, in place of ρ (Mitchell, chapter 3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from ..tables.table import MISSING, Floats, Ints
from .counting import Codes, Stack
from .criteria import Criterion
from .sample import Sample
from .splits import Threshold
from .splits.test import Counted
from .targets import heaviest

FILLS = ("mode", "class-mode")


def typical(sample: Sample, attribute: int) -> float:
    """The commonest known value, and of equal ones the first; of a number, the mean."""
    values = sample.values(attribute)
    if not (known := ~np.isnan(values)).any():
        return np.nan
    if sample.table.attributes[attribute].is_numeric:
        return float(f"{np.average(values[known], weights=sample.weights[known]):.12g}")
    counts = np.bincount(values[known].astype(np.intp), sample.weights[known])
    return heaviest(counts.astype(float))[0]


def filled(sample: Sample, attribute: int, *, by_class: bool) -> Floats:
    """A class that has no known value here takes that of all the rows."""
    values = sample.values(attribute)
    if not (missing := np.isnan(values)).any():
        return values
    for k in np.unique(sample.classes[missing]) if by_class else ():
        is_own = sample.classes == k
        values[missing & is_own] = typical(sample.only(is_own), attribute)
    return np.where(np.isnan(values), typical(sample, attribute), values)


class FilledStack(Stack):
    """A mean is no value of the table. So a number's code is here its rank in `numbers[line]`."""

    def __init__(self, stack: Stack, *, by_class: bool) -> None:
        vars(self).update(vars(stack))
        self.by_class = by_class
        self.numbers: list[Floats] = []

    def codes(self, attributes: Sequence[int]) -> Codes:
        codes = np.full((len(attributes), *self.rows.shape), MISSING, np.int32)
        for i, attribute in enumerate(attributes):
            for s, sample in enumerate(self.samples):
                values = filled(sample, attribute, by_class=self.by_class)
                numbers, ranks = np.unique(values, return_inverse=True)
                self.numbers.append(numbers)
                own = ranks if sample.table.attributes[attribute].is_numeric else values
                codes[i, s, : len(sample)] = np.where(np.isnan(values), MISSING, own)
        return codes


class FilledThreshold(Threshold):
    """A cut is `where` its two neighbouring numbers are, and not their codes."""

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        assert isinstance(stack, FilledStack)
        counted = super().count(tests, stack, criterion)

        def where(lines: Ints, gaps: Ints) -> list[tuple[float, ...]]:
            pairs = zip(lines.tolist(), counted.where(lines, gaps), strict=True)
            return [tuple(stack.numbers[line][list(ranks)].tolist()) for line, ranks in pairs]

        return counted._replace(where=where)

    def neighbours(self, where: Any) -> tuple[float, float]:
        return where[0], where[1]
