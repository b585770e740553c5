"""Rows that stand for many: a column of weights, or a column of counts for each class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..wording import InputError
from .columns import TextColumn
from .table import Column, Floats, Table

LARGEST_WEIGHT = 1e12


def weights_in(column: TextColumn, cells: Sequence[str]) -> Floats:
    weights = column.values
    for row in np.flatnonzero(~((weights >= 0) & (weights <= LARGEST_WEIGHT)))[:1].tolist():
        key = "table.bad-weight" if cells[row] else "table.blank-weight"
        raise InputError(key, name=column.name, line=column.lines[row], cell=cells[row])
    return weights


def by_class(table: Table, names: Sequence[str], counts: Floats) -> Table:
    """A row for each class that a line counts. `counts[i, k]` is line i's count of class k."""
    rows, classes = np.nonzero(counts)
    return Table(
        [f"{table.ids[row]}:{names[k]}" for row, k in np.argwhere(counts).tolist()],
        table.id_name,
        tuple(replace(column, codes=column.codes[rows]) for column in table.attributes),
        Column("/".join(names), classes, names),
        weights=counts[rows, classes],
    )
