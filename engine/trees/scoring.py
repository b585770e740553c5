"""Each attribute's best split of a node, and on demand all of its other splits."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import starmap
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

    def best_candidates(self, samples: Sequence[Sample]) -> list[tuple[Candidate, ...]]:
        """For each sample, the best cut of every attribute, in column order."""
        kinds: dict[tuple[type, int], list[AttributeTest]] = {}
        for test in self.competing:
            kinds.setdefault((type(test), test.size), []).append(test)
        found: dict[Sample, tuple[Candidate, ...]] = {}
        for stack in stacks(samples, self.target, max(size for _, size in kinds)):
            by_attribute: list[list[Candidate]] = [[]] * len(self.competing)
            for (_, size), alike in kinds.items():
                cells = max(stack.tallies.size, size * stack.totals.size)
                for start in range(0, len(alike), batch := max(1, BATCH_CELLS // cells)):
                    tests, n = alike[start : start + batch], len(stack)
                    best = Scan(stack, tests, self).best()
                    for i, test in enumerate(tests):
                        by_attribute[test.attribute] = best[i * n : i * n + n]
            found.update(zip(stack.samples, zip(*by_attribute, strict=True), strict=True))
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

    def best(self) -> list[Candidate]:
        return self.candidates(np.arange(len(self.gains)), self.scoring.best_cuts(self))

    def candidates(self, lines: Ints, cuts: Ints) -> list[Candidate]:
        """Cut `cuts[i]` of line `lines[i]`, for each i."""
        tables = self.counted.tables[:, :, lines, cuts].astype(float)
        evidence = zip(
            map(self.tests.__getitem__, (lines // len(self.stack)).tolist()),
            self.counted.where(lines, cuts),
            tables.transpose(2, 0, 1),
            self.rho[lines].tolist(),
            [None if gain == -math.inf else gain for gain in self.gains[lines, cuts].tolist()],
            self.scoring.split_information(tables, self.weights[lines]).tolist(),
            self.scoring.penalties(self)[lines].tolist(),
            strict=True,
        )
        return list(starmap(Candidate, evidence))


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
            near = range(index, min(index + MADE_TOGETHER, len(self)))
            self._made.update(zip(near, self.some(near), strict=True))
        return self._made[index]

    def some(self, indices: Iterable[int]) -> list[Candidate]:
        cuts = self._allowed[list(indices)]
        return self._scan.candidates(np.zeros_like(cuts), cuts)

    def find(self, name: str | None) -> int | None:
        """The position of the cut of this name, if there is one. With no name, of the best."""
        if not len(self):
            return None
        return self.best if name is None else self.test.find(self, name)
