"""The count table of every possible test, for several attributes and nodes at once.

`codes[a, s, i]` is the value of attribute a in row i of sample s, and `tallies[k, s, i]` what that
row adds to class k. A result has one line for each attribute and sample.
Rows whose value is missing are not counted: each table describes the books' D̃.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..tables.table import MISSING, Bools, Floats
from .criteria import Criterion

Codes = NDArray[np.int32]


class Tests(NamedTuple):
    """Test t of line a has the table `tables[:, :, a, t]`, if it is `possible[a, t]`.

    A threshold lies between the values `codes[a, t]` and `codes[a, t + 1]`; a test of one value
    against the rest is on `codes[a, t]`.
    """

    tables: Floats
    possible: Bools
    codes: Codes


def per_value(codes: Codes, tallies: Floats, n_values: int, criterion: Criterion) -> Tests:
    """One test for each attribute, with a branch for each value."""
    table = _by_value(codes, tallies, n_values)
    values_present = (criterion.branch_weights(table) > 0).sum(axis=0)
    return Tests(
        table[..., None],
        values_present[:, None] >= 2,
        codes.reshape(len(values_present), -1)[:, :1],
    )


def one_value(codes: Codes, tallies: Floats, n_values: int, criterion: Criterion) -> Tests:
    """One test for each value: its rows against all the others."""
    own = _by_value(codes, tallies, n_values).transpose(1, 2, 0)
    rest = own @ (1 - np.eye(n_values))
    possible = (criterion.weight(own) > 0) & (criterion.weight(rest) > 0)
    values = np.broadcast_to(np.arange(n_values, dtype=np.int32), possible.shape)
    return Tests(np.array([own, rest]), possible, values)


def thresholds(codes: Codes, tallies: Floats) -> Tests:
    """Sort the rows. A running total then gives the left side of every gap."""
    n_rows = codes.shape[-1]
    # With each row's place in its low bits, one quick sort gives the order as well.
    places = np.arange(tallies[0].size).reshape(-1, n_rows)
    keys = np.sort((codes.astype(np.int64) << 32 | places).reshape(-1, n_rows))
    codes = np.full((len(keys), n_rows + 1), MISSING, np.int32)  # the last row has no neighbour
    codes[:, :-1] = keys >> 32
    tallies = tallies.reshape(len(tallies), -1).take(keys & 0xFFFFFFFF, axis=1)
    known = codes[:, :-1] != MISSING
    if not known.all():
        tallies *= known
    # In memory the class comes first, which is how a criterion reads it.
    tables = np.empty((len(tallies), 2, *keys.shape), tallies.dtype).swapaxes(0, 1)
    tallies.cumsum(axis=-1, out=tables[0])
    np.subtract(tables[0, ..., -1:], tables[0], out=tables[1])
    return Tests(tables, known & (codes[:, :-1] < codes[:, 1:]), codes)


def _by_value(codes: Codes, tallies: Floats, n_values: int) -> Floats:
    """`[v, k, line]` is the weight of class k among the line's rows that have value v."""
    n_lines, slots = codes[..., 0].size, n_values + 1  # a line's first slot collects MISSING
    slot = (codes.reshape(n_lines, -1) + (1 + slots * np.arange(n_lines))[:, None]).ravel()
    sums = [
        np.bincount(slot, np.broadcast_to(t, codes.shape).ravel(), slots * n_lines)
        for t in tallies.astype(float, copy=False)
    ]
    return np.array(sums, dtype=float).reshape(-1, n_lines, slots)[..., 1:].transpose(2, 0, 1)
