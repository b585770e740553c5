"""Each attribute's best split of a node, and on demand all of its other splits."""

from __future__ import annotations

import math
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..tables.table import Bools, Floats, Ints
from .counting import BATCH_CELLS, Stack, stacks
from .criteria import Criterion, split_information, total
from .sample import Sample
from .splits import AttributeTest, Candidate
from .splits.test import Counted
from .targets import Target

MADE_TOGETHER = 64


class Scoring:
    """How one table's attributes are scored. J48 and XGBoost override some of it."""

    def __init__(self, target: Target, criterion: Criterion, tests: list[AttributeTest]) -> None:
        self.target, self.criterion, self.tests = target, criterion, tests
        self.competing = [test for test in tests if test.competes]

    def tolerance(self, tally: Floats) -> Floats | float:
        return self.criterion.tolerance(tally)

    def counted(self, tests: Sequence[AttributeTest], stack: Stack) -> Counted:
        return tests[0].count(tests, stack, self.criterion)

    def admissible(self, scan: Scan) -> Bools:
        return scan.counted.possible

    def best_cuts(self, scan: Scan) -> Ints:
        """Each attribute's cut with the highest gain; of equal ones, the first."""
        best = scan.gains.max(axis=1, keepdims=True)
        return np.asarray((scan.gains >= best - scan.tolerance).argmax(axis=1))

    def split_information(self, tables: Floats, node_weights: Floats) -> Floats:
        return split_information(self.criterion.branch_weights(tables))

    def penalties(self, scan: Scan) -> Floats:
        return np.zeros(len(scan.gains))

    def best_candidates(self, samples: Sequence[Sample]) -> list[BestCuts]:
        """For each sample, the best cut of every attribute, in column order."""
        kinds: dict[tuple[type, int], list[AttributeTest]] = {}
        for test in self.competing:
            kinds.setdefault((type(test), test.size), []).append(test)
        found: dict[Sample, BestCuts] = {}
        for stack in stacks(samples, self.target, max(size for _, size in kinds)):
            scanned: dict[int, tuple[Evidence, int]] = {}
            gains = np.empty((len(self.competing), len(stack)))
            for (_, size), alike in kinds.items():
                cells = max(stack.tallies.size, size * stack.totals.size)
                for start in range(0, len(alike), batch := max(1, BATCH_CELLS // cells)):
                    tests = alike[start : start + batch]
                    best = Scan(stack, tests, self).best()
                    attributes = [test.attribute for test in tests]
                    scanned |= {a: (best, i * len(stack)) for i, a in enumerate(attributes)}
                    gains[attributes] = best.gains.reshape(len(tests), -1)
            for s, (sample, own) in enumerate(zip(stack.samples, gains.T.tolist(), strict=True)):
                found[sample] = BestCuts(scanned, s, own)
        return [found[sample] for sample in samples]

    def cuts(self, sample: Sample, attribute: int) -> Cuts:
        return Cuts(Scan(Stack([sample], self.target), [self.tests[attribute]], self))


class Scan:
    """Every cut of some attributes of one kind, scored at the nodes of a stack.

    `gains[line, t]` is −∞ where cut t is not allowed.
    """

    def __init__(self, stack: Stack, tests: Sequence[AttributeTest], scoring: Scoring) -> None:
        self.stack, self.tests, self.scoring = stack, tests, scoring
        weight, totals = scoring.target.weight, np.tile(stack.totals, len(tests))
        self.weights: Floats = weight(totals)
        self.tolerance: Floats = np.reshape(scoring.tolerance(totals), (-1, 1))
        self.counted = scoring.counted(tests, stack)
        known = total(self.counted.tables[..., :1])  # the same rows, whatever the cut
        self.rho: Floats = np.minimum(weight(known)[:, 0] / self.weights, 1.0)
        gains = self.rho[:, None] * scoring.criterion.gain(self.counted.tables, known)
        self.gains: Floats = np.where(scoring.admissible(self), gains, -np.inf)

    def best(self) -> Evidence:
        return self.evidence(np.arange(len(self.gains)), self.scoring.best_cuts(self))

    def evidence(self, lines: Ints, cuts: Ints) -> Evidence:
        """For cut `cuts[i]` of line `lines[i]`, for each i."""
        tables = self.counted.tables[:, :, lines, cuts].astype(float)
        return Evidence(
            list(map(self.tests.__getitem__, (lines // len(self.stack)).tolist())),
            self.counted.where(lines, cuts),
            tables.transpose(2, 0, 1),
            self.rho[lines],
            self.gains[lines, cuts],
            self.scoring.split_information(tables, self.weights[lines]),
            self.scoring.penalties(self)[lines],
        )


@dataclass(eq=False)
class Evidence:
    """The fields of many candidates side by side. Each is made when someone first looks at it."""

    tests: Sequence[AttributeTest]
    wheres: Sequence[Any]
    counts: Floats
    rho: Floats
    gains: Floats
    split_information: Floats
    penalties: Floats
    _made: dict[int, Candidate] = field(default_factory=dict)

    def candidate(self, i: int) -> Candidate:
        if i not in self._made:
            gain = self.gains.item(i)
            self._made[i] = Candidate(
                self.tests[i],
                self.wheres[i],
                self.counts[i],
                self.rho.item(i),
                None if gain == -math.inf else gain,
                self.split_information.item(i),
                self.penalties.item(i),
            )
        return self._made[i]


@dataclass(eq=False, slots=True)
class BestCuts(Sequence[Candidate]):
    """A node's candidates: the best cut of each attribute that is not used up, in column order.

    `scanned[a]` is the evidence on attribute a at the nodes of a stack, and where that begins.
    """

    scanned: dict[int, tuple[Evidence, int]]
    place: int  # the node's, in its stack
    gains: list[float]
    used_up: Collection[int] = ()

    def _of(self, attribute: int) -> Candidate:
        evidence, first = self.scanned[attribute]
        return evidence.candidate(first + self.place)

    def __len__(self) -> int:
        return len(self.gains) - len(self.used_up)

    def __iter__(self) -> Iterator[Candidate]:
        return (self._of(a) for a in range(len(self.gains)) if a not in self.used_up)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def leading(self, tolerance: Floats | float) -> list[Candidate]:
        """Those with the highest gain."""
        gains = self.gains.copy()
        for attribute in self.used_up:
            gains[attribute] = -math.inf
        least = max(max(gains) - float(tolerance), -sys.float_info.max)
        return [self._of(a) for a, gain in enumerate(gains) if gain >= least]


class Cuts(Sequence[Candidate]):
    """All cuts of one attribute at a node: rising thresholds, or values in table order.

    A node keeps only the best of them. The rest are scored again when someone asks.
    """

    def __init__(self, scan: Scan) -> None:
        self._scan, self.test = scan, scan.tests[0]
        self._made: dict[int, Candidate] = {}
        self._allowed = np.flatnonzero(np.isfinite(scan.gains[0]))
        self.gains: Floats = scan.gains[0, self._allowed]
        self.best = int(np.searchsorted(self._allowed, scan.scoring.best_cuts(scan)[0]))
        least = scan.gains.max() - scan.tolerance.item()
        self.tied: list[int] = np.flatnonzero(self.gains >= least).tolist()

    def __len__(self) -> int:
        return len(self._allowed)

    def __getitem__(self, index: Any) -> Any:
        """Neighbours are made along with it, since NumPy takes no longer over a few than one."""
        if not 0 <= index < len(self):
            raise IndexError(index)
        if index not in self._made:
            self.some(range(index, min(index + MADE_TOGETHER, len(self))))
        return self._made[index]

    def some(self, indices: Iterable[int]) -> list[Candidate]:
        indices = list(indices)
        if new := [index for index in indices if index not in self._made]:
            cuts = self._allowed[new]
            evidence = self._scan.evidence(np.zeros_like(cuts), cuts)
            self._made |= {index: evidence.candidate(i) for i, index in enumerate(new)}
        return [self._made[index] for index in indices]

    def find(self, name: str | None) -> int | None:
        """The position of the cut of this name, if there is one. With no name, of the best."""
        if not len(self):
            return None
        return self.best if name is None else self.test.find(self, name)
