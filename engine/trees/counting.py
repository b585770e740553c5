"""The count table of every possible test, for several attributes at once.

`codes[a, i]` is row i's value of attribute a, and `tallies[k, i]` what row i adds to class k.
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
    """Test t of attribute a has the table `tables[:, :, a, t]`, if it is `possible[a, t]`.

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
    return Tests(table[..., None], values_present[:, None] >= 2, codes[:, :1])


def one_value(codes: Codes, tallies: Floats, n_values: int, criterion: Criterion) -> Tests:
    """One test for each value: its rows against all the others."""
    own = _by_value(codes, tallies, n_values).transpose(1, 2, 0)
    rest = own @ (1 - np.eye(n_values))
    possible = (criterion.weight(own) > 0) & (criterion.weight(rest) > 0)
    values = np.broadcast_to(np.arange(n_values, dtype=np.int32), possible.shape)
    return Tests(np.array([own, rest]), possible, values)


def thresholds(codes: Codes, tallies: Floats) -> Tests:
    """Sort the rows. Running totals from either end then give both sides of every gap."""
    order = codes.argsort(axis=1)
    codes = np.sort(codes, axis=1)
    known = codes != MISSING
    tallies = tallies.take(order, axis=1) * known
    tables = np.empty((2, *tallies[..., 1:].shape))
    tallies[..., :-1].cumsum(axis=-1, out=tables[0])
    tallies[..., :0:-1].cumsum(axis=-1, out=tables[1, ..., ::-1])
    return Tests(tables, known[:, :-1] & (codes[:, :-1] != codes[:, 1:]), codes)


def _by_value(codes: Codes, tallies: Floats, n_values: int) -> Floats:
    """`[v, k, a]` is the weight of class k among the rows whose attribute a has value v."""
    n_attributes, slots = len(codes), n_values + 1  # the first slot collects MISSING
    slot = (codes + 1 + slots * np.arange(n_attributes)[:, None]).T.ravel()
    sums = [np.bincount(slot, t.repeat(n_attributes), slots * n_attributes) for t in tallies]
    return np.array(sums, dtype=float).reshape(-1, n_attributes, slots)[..., 1:].transpose(2, 0, 1)
