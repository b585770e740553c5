"""Each attribute's best split of a node, and on demand all of its other splits."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import starmap
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..tables.table import Floats, Ints
from . import counting
from .counting import Codes, Tests
from .criteria import gain_ratio, total
from .sample import Sample
from .splits import Shape, midpoint
from .stack import BATCH_CELLS, Stack, stacks

if TYPE_CHECKING:
    from .rules import Rules


class Candidate(NamedTuple):
    """One test of one attribute, with its evidence. `gain` is None if it cannot split."""

    attribute: int
    shape: Shape
    counts: Floats  # branch by class, over the rows whose value is known
    rho: float  # those rows' share of the node's weight
    gain: float | None  # ρ × the fall in impurity
    split_information: float
    lower: float  # the numbers on either side of a threshold; or twice the one value's code
    upper: float
    penalty: float = 0.0  # what J48 takes off the gain of a numeric attribute
    lowered: float | None = None  # the threshold that J48 uses in place of the midpoint

    @property
    def net_gain(self) -> float:
        return (self.gain or 0.0) - self.penalty

    @property
    def gain_ratio(self) -> float | None:
        return None if self.gain is None else gain_ratio(self.net_gain, self.split_information)

    @property
    def cut(self) -> float | None:
        if self.gain is None or self.shape is Shape.PER_VALUE:
            return None
        if self.lowered is not None:
            return self.lowered
        return midpoint(self.lower, self.upper) if self.shape is Shape.THRESHOLD else self.lower


class Scan:
    """Every test of some attributes of one shape, scored at the nodes of a stack.

    Each array has a line for each attribute at each node: all nodes for the first attribute, then
    all for the second. `gains[line, t]` is −∞ where test t is not allowed.
    """

    def __init__(self, stack: Stack, attributes: Sequence[int], rules: Rules) -> None:
        self.rules, self.shape = rules, rules.shapes[attributes[0]]
        self.attributes: Ints = np.repeat(attributes, len(stack))
        self.weights: Floats = np.tile(stack.weights, len(attributes))
        self.tolerance: Floats = np.tile(stack.tolerances, len(attributes))[:, None]
        self.tests = self._count(stack.codes(attributes), stack.tallies)
        tables = self.tests.tables
        known = total(tables[..., :1])  # the same rows, whatever the test
        self.rho: Floats = np.minimum(rules.criterion.weight(known)[:, 0] / self.weights, 1.0)
        gains = self.rho[:, None] * rules.criterion.gain(tables, known)
        self.gains: Floats = np.where(rules.admissible(self), gains, -np.inf)

    def _count(self, codes: Codes, tallies: Floats) -> Tests:
        if self.shape is Shape.THRESHOLD:
            return counting.thresholds(codes, tallies)
        columns = self.rules.table.attributes
        n_values = max(1, *(len(columns[a].labels) for a in np.unique(self.attributes)))
        count = counting.per_value if self.shape is Shape.PER_VALUE else counting.one_value
        return count(codes, tallies, n_values, self.rules.criterion)

    def best(self) -> list[Candidate]:
        return self.candidates(np.arange(len(self.attributes)), self.rules.best_tests(self))

    def candidates(self, lines: Ints, tests: Ints) -> list[Candidate]:
        """Test `tests[i]` of line `lines[i]`, for each i."""
        tables = self.tests.tables[:, :, lines, tests].astype(float)
        information = self.rules.split_information(tables, self.weights[lines])
        attributes, gains = self.attributes[lines], self.gains[lines, tests]
        evidence = zip(
            attributes.tolist(),
            [self.shape] * len(lines),
            self._own_branches(tables, attributes),
            self.rho[lines].tolist(),
            [None if gain == -math.inf else gain for gain in gains.tolist()],
            information.tolist(),
            *self._sides(lines, tests).tolist(),
            strict=True,
        )
        return self.rules.adjusted(list(starmap(Candidate, evidence)), self, lines)

    def _own_branches(self, tables: Floats, attributes: Ints) -> list[Floats]:
        """Attributes that were counted together were all given the most values of any."""
        each, columns = tables.transpose(2, 0, 1), self.rules.table.attributes
        if self.shape is not Shape.PER_VALUE:
            return list(each)
        return [each[i, : len(columns[a].labels)] for i, a in enumerate(attributes.tolist())]

    def _sides(self, lines: Ints, tests: Ints) -> Floats | Codes:
        """Each candidate's `lower`, and each one's `upper`."""
        if self.shape is not Shape.THRESHOLD:
            return self.tests.codes[lines, [tests, tests]]
        codes, attributes = self.tests.codes[lines, [tests, tests + 1]], self.attributes[lines]
        numbers = np.empty(codes.shape)
        for a in set(attributes.tolist()):
            own = attributes == a
            numbers[:, own] = self.rules.table.attributes[a].by_code[codes[:, own]]
        return numbers


def best_candidates(samples: Sequence[Sample], rules: Rules) -> list[list[Candidate]]:
    """For each sample, the best test of every attribute, in column order."""
    found: dict[Sample, list[Candidate]] = {sample: [] for sample in samples}
    for stack in stacks(samples, rules):
        for attributes in _batches(stack, rules):
            best = Scan(stack, attributes, rules).best()
            for i, sample in enumerate(stack.samples):
                found[sample] += best[i :: len(stack)]
    return [sorted(found[sample], key=attrgetter("attribute")) for sample in samples]


def _batches(stack: Stack, rules: Rules) -> Iterator[list[int]]:
    size = max(1, BATCH_CELLS // stack.cells)
    for shape in Shape:
        alike = [a for a, own in enumerate(rules.shapes) if own is shape]
        for start in range(0, len(alike), size):
            yield alike[start : start + size]


class Cuts:
    """All binary tests of one attribute at a node: rising thresholds, or values in table order.

    A node keeps only the best of them. The rest are scored again when someone asks.
    """

    def __init__(self, sample: Sample, attribute: int, rules: Rules) -> None:
        self._scan = Scan(Stack([sample], rules), [attribute], rules)
        self._tests = np.flatnonzero(np.isfinite(self._scan.gains[0]))
        self.gains: Floats = self._scan.gains[0, self._tests]
        self.best = int(np.searchsorted(self._tests, rules.best_tests(self._scan)[0]))
        self.tied: Ints = np.flatnonzero(
            self.gains >= self.gains.max(initial=0.0) - self._scan.tolerance.item()
        )

    def __len__(self) -> int:
        return len(self._tests)

    def __getitem__(self, index: int) -> Candidate:
        return self.some([index])[0]

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self.some(range(len(self))))

    def some(self, indices: Sequence[int]) -> list[Candidate]:
        tests = self._tests[list(indices)]
        return self._scan.candidates(np.zeros_like(tests), tests)

    def nearest(self, cut: float) -> int:
        """The test that divides the rows as this threshold would, or the test of this value."""
        column = self._scan.rules.table.attributes[self._scan.attributes[0]]
        codes = self._scan.tests.codes[0, self._tests]
        lower = codes if column.numbers is None else column.numbers[codes]
        return max(0, int(np.searchsorted(lower, cut + self._scan.rules.slack, side="right")) - 1)
