"""Tallying rows by an attribute's values, for many attributes and nodes in one pass of NumPy.

This is for speed alone. Most nodes of a large tree hold a handful of rows, and scoring them one
by one would spend nearly all the time in starting NumPy calls. A result has one line for each
attribute at each node: all nodes for the first attribute, then all for the second. Rows whose
value is missing are not counted, so each table describes the books' D̃.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ..tables.table import MISSING, Floats
from .sample import Sample
from .targets import Target

Codes = NDArray[np.int32]

BATCH_CELLS = 80_000  # what is scored in one pass stays within the processor's cache
FEW_ROWS = 24


class Stack:
    """The rows of some nodes side by side. `tallies[k, s, i]` is what row i adds to sample s.

    Shorter samples are padded with rows that weigh nothing and have every value missing.
    """

    def __init__(self, samples: Sequence[Sample], target: Target) -> None:
        self.samples, self.target = samples, target
        lengths = np.array([len(sample.rows) for sample in samples])
        real = np.arange(lengths.max()) < lengths[:, None]
        self._padding = None if real.all() else ~real
        position = np.where(real, real.cumsum().reshape(real.shape) - 1, 0)
        self.rows = np.concatenate([sample.rows for sample in samples])[position]
        self.tallies: Floats = target.row_tallies(samples).take(position, axis=1) * real
        self.totals: Floats = self.tallies.sum(axis=2).astype(float)

    def __len__(self) -> int:
        return len(self.samples)

    def codes(self, attributes: Sequence[int]) -> Codes:
        """`[a, s, i]` is the code of the a-th of these attributes in row i of sample s."""
        every = self.samples[0].table.codes
        codes = np.array([every[a].take(self.rows) for a in attributes])
        if self._padding is not None:
            np.copyto(codes, MISSING, where=self._padding)
        return codes

    def by_value(self, codes: Codes, n_values: int) -> Floats:
        """`[v, k, line]` tallies the line's rows that have value v."""
        n_lines, slots = codes[..., 0].size, n_values + 1  # a line's first slot collects MISSING
        slot = (codes.reshape(n_lines, -1) + (1 + slots * np.arange(n_lines))[:, None]).ravel()
        tallies = self.tallies.astype(float, copy=False)[:, None]
        sums = [
            np.bincount(slot, t.repeat(len(codes), 0).ravel(), slots * n_lines) for t in tallies
        ]
        return np.array(sums, dtype=float).reshape(-1, n_lines, slots)[..., 1:].transpose(2, 0, 1)

    def by_gap(self, codes: Codes) -> tuple[Floats, Codes]:
        """Sort the rows. A running total then gives the left side of the gap after each row.

        `[side, k, line, i]` tallies each side of gap i, which follows the i-th sorted code.
        The codes end in one more MISSING, since the last row has no neighbour.
        """
        n_rows, width = codes.shape[-1], len(self.tallies)
        # A key is a code with its row's place in the low bits, so one plain sort gives both.
        bits = self.rows.size.bit_length()
        fits = int(codes.max()) << bits < 2**31
        keys: NDArray[np.signedinteger] = codes.astype(np.int32 if fits else np.int64)
        keys <<= bits
        keys |= np.arange(self.rows.size, dtype=keys.dtype).reshape(self.rows.shape)
        keys = keys.reshape(-1, n_rows)
        keys.sort()
        codes = np.full((len(keys), n_rows + 1), MISSING, np.int32)
        codes[:, :-1] = keys >> bits
        tallies = self.tallies.reshape(width, -1).take(keys & (2**bits - 1), axis=1)
        if (codes[:, 0] == MISSING).any():
            tallies *= codes[:, :-1] != MISSING
        # In memory the class comes first, which is how a criterion reads it.
        tables = np.empty((width, 2, *tallies.shape[1:]), tallies.dtype).swapaxes(0, 1)
        tallies.cumsum(axis=-1, out=tables[0])
        np.subtract(tables[0, ..., -1:], tables[0], out=tables[1])
        return tables, codes


def stacks(samples: Sequence[Sample], target: Target, most_tests: int) -> Iterator[Stack]:
    """Samples of much the same length go together, so that little is padding."""
    for _, group in groupby(sorted(samples, key=len), key=_size_class):
        alike = list(group)
        size = max(1, BATCH_CELLS // (max(len(alike[-1]), most_tests) * target.width))
        for start in range(0, len(alike), size):
            yield Stack(alike[start : start + size], target)


def _size_class(sample: Sample) -> int:
    """Each is about √2 times the last, but wider for a few rows, where padding costs little."""
    return ((len(sample) + FEW_ROWS) ** 2).bit_length()
