"""Each attribute's best split of a node, and on demand all of its other splits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..tables.table import Floats, Ints
from . import counting
from .counting import Tests
from .criteria import gain_ratio, total
from .sample import Sample
from .splits import Shape, midpoint

if TYPE_CHECKING:
    from .rules import Rules

BATCH_CELLS = 50_000  # attributes are scored together while their tables fit the CPU's cache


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
    """Every test of some attributes of one shape, scored on one sample."""

    def __init__(self, sample: Sample, attributes: Sequence[int], rules: Rules) -> None:
        self.sample, self.attributes, self.rules = sample, attributes, rules
        self.shape = rules.shapes[attributes[0]]
        tallies = rules.tallies(sample)
        self.tests = self._count(tallies)
        known = rules.criterion.weight(total(self.tests.tables[..., 0]))
        self.rho: Floats = np.minimum(known / sample.weight, 1.0)
        gains = self.rho[:, None] * rules.criterion.gain(self.tests.tables)
        self.gains: Floats = np.where(rules.admissible(self), gains, -np.inf)
        self.tolerance = rules.tolerance(tallies.sum(axis=1))

    def _count(self, tallies: Floats) -> Tests:
        table = self.sample.table
        codes = table.codes[np.array(self.attributes)[:, None], self.sample.rows]
        if self.shape is Shape.THRESHOLD:
            return counting.thresholds(codes, tallies)
        n_values = max(1, *(len(table.attributes[a].labels) for a in self.attributes))
        count = counting.per_value if self.shape is Shape.PER_VALUE else counting.one_value
        return count(codes, tallies, n_values, self.rules.criterion)

    def best(self) -> list[Candidate]:
        return self.candidates(np.arange(len(self.attributes)), self.rules.best_tests(self))

    def candidates(self, which: Ints, tests: Ints) -> list[Candidate]:
        """Test `tests[i]` of the attribute at position `which[i]`, for each i."""
        tables = self.tests.tables[:, :, which, tests]
        information = self.rules.split_information(tables, self.sample.weight)
        lower = self.tests.codes[which, tests]
        upper = self.tests.codes[which, tests + 1] if self.shape is Shape.THRESHOLD else lower
        evidence = (which, self.rho[which], self.gains[which, tests], information, lower, upper)
        found = []
        for counts, (i, rho, gain, iv, low, high) in zip(
            tables.transpose(2, 0, 1),
            zip(*(part.tolist() for part in evidence), strict=True),
            strict=True,
        ):
            attribute = self.attributes[i]
            column = self.sample.table.attributes[attribute]
            if self.shape is Shape.PER_VALUE:
                counts = counts[: len(column.labels)]
            if gain == -np.inf:
                gain = None
            elif column.numbers is not None:
                low, high = column.numbers.item(low), column.numbers.item(high)
            found.append(Candidate(attribute, self.shape, counts, rho, gain, iv, low, high))
        return self.rules.adjusted(found, self)


def best_candidates(sample: Sample, attributes: Sequence[int], rules: Rules) -> list[Candidate]:
    """The best test of each attribute, in column order."""
    scans = (Scan(sample, batch, rules) for batch in _batches(sample, attributes, rules))
    return sorted((c for scan in scans for c in scan.best()), key=lambda c: c.attribute)


def _batches(sample: Sample, attributes: Sequence[int], rules: Rules) -> Iterator[list[int]]:
    size = max(1, BATCH_CELLS // (len(sample) * rules.n_tallies))
    for shape in Shape:
        alike = [a for a in attributes if rules.shapes[a] is shape]
        for start in range(0, len(alike), size):
            yield alike[start : start + size]


class Cuts:
    """All binary tests of one attribute at a node: rising thresholds, or values in table order.

    A node keeps only the best of them. The rest are scored again when someone asks.
    """

    def __init__(self, sample: Sample, attribute: int, rules: Rules) -> None:
        self._scan = Scan(sample, [attribute], rules)
        self._tests = np.flatnonzero(np.isfinite(self._scan.gains[0]))
        self.gains: Floats = self._scan.gains[0, self._tests]
        self.best = int(np.searchsorted(self._tests, rules.best_tests(self._scan)[0]))
        self.tied: Ints = np.flatnonzero(
            self.gains >= self.gains.max(initial=0.0) - self._scan.tolerance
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
        column = self._scan.sample.table.attributes[self._scan.attributes[0]]
        codes = self._scan.tests.codes[0, self._tests]
        lower = codes if column.numbers is None else column.numbers[codes]
        return max(0, int(np.searchsorted(lower, cut + self._scan.rules.slack, side="right")) - 1)
