"""The rows of several nodes in one array, so that a single pass of NumPy scores them all.

This is for speed alone. Most nodes of a large tree hold a handful of rows, and scoring them one
by one would spend nearly all the time in starting NumPy calls.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from ..tables.table import MISSING
from .counting import Codes
from .sample import Sample

if TYPE_CHECKING:
    from .rules import Rules

BATCH_CELLS = 80_000  # what is scored in one pass stays within the processor's cache


class Stack:
    """Shorter samples are padded with rows that weigh nothing and have every value missing."""

    def __init__(self, samples: Sequence[Sample], rules: Rules) -> None:
        self.samples, self._table = samples, rules.table
        lengths = np.array([len(sample) for sample in samples])
        real = np.arange(lengths.max()) < lengths[:, None]
        self._padding = None if real.all() else ~real
        self._rows, weights = np.zeros(real.shape, dtype=np.intp), np.zeros(real.shape)
        self._rows[real] = np.concatenate([sample.rows for sample in samples])
        weights[real] = np.concatenate([sample.weights for sample in samples])
        if rules.settings.is_regression:
            self.tallies = np.zeros((rules.n_tallies, *real.shape))
            self.tallies[:, real] = np.hstack([sample.outcome_tallies() for sample in samples])
        else:
            classes = np.arange(rules.n_tallies)[:, None, None]
            self.tallies = (rules.table.target.codes[self._rows] == classes) * weights
            if (weights == real).all():
                self.tallies = self.tallies.astype(np.intp)  # counts, which are quicker
        self.weights = weights.sum(axis=1)
        self.tolerances = np.array([rules.tolerance(t) for t in self.tallies.sum(axis=2).T])
        self.cells = _cells(int(lengths.max()), rules) * len(samples)

    def __len__(self) -> int:
        return len(self.samples)

    def codes(self, attributes: Sequence[int]) -> Codes:
        codes = np.array([self._table.codes[a].take(self._rows) for a in attributes])
        if self._padding is not None:
            codes[:, self._padding] = MISSING
        return codes


def _cells(rows: int, rules: Rules) -> int:
    """The size of one attribute's count tables at a node."""
    return max(rows, rules.most_values) * rules.n_tallies


def stacks(samples: Sequence[Sample], rules: Rules) -> Iterator[Stack]:
    """Samples of much the same length go together, so that little is padding."""
    for _, group in groupby(sorted(samples, key=len), key=lambda s: (len(s) ** 2).bit_length()):
        alike = list(group)
        size = max(1, BATCH_CELLS // _cells(len(alike[-1]), rules))
        for start in range(0, len(alike), size):
            yield Stack(alike[start : start + size], rules)
