"""Dealing the rows into folds, and making a table of the rows outside one."""

from __future__ import annotations

import random
from dataclasses import replace

import numpy as np

from ..tables.table import MISSING, Column, Floats, Ints, Table
from ..trees.sample import Sample

USUAL_FOLDS = 5
FEWEST_ROWS_FOR_FOLDS = 20  # with fewer, each row is a fold: leave-one-out


def copies(table: Table) -> Ints:
    """How many rows each stands for. A count of 3 is three rows; a weight of 0.5 is one."""
    weights = Sample.of(table).weights
    return np.ones(len(table), np.intp) if (weights % 1).any() else weights.astype(np.intp)


def usual_folds(table: Table) -> int:
    n = int(copies(table).sum())
    return n if n < FEWEST_ROWS_FOR_FOLDS else USUAL_FOLDS


class Deal:
    """The rows are shuffled, sorted by class, and dealt like cards. So each fold has its share of
    each class, and sizes differ by at most one. Leave-one-out takes them in the table's order.

    A seed gives the same folds for good: `random.random` has one stream in every Python.
    """

    def __init__(self, table: Table, k: int, seed: int, *, by_class: bool) -> None:
        self.every = Sample.of(table)
        self.k = k
        self._copies = copies(table)
        self.leaves_one_out = k == self._copies.sum()
        stream = random.Random(f"folds/{seed}")
        draws = np.array([stream.random() for _ in table.ids])
        order = np.lexsort((draws, table.target.codes) if by_class else (draws,))
        order = np.arange(len(table)) if self.leaves_one_out else order
        self._first = np.empty_like(order)  # the place in the pack of each row's first copy
        self._first[order] = self._copies[order].cumsum() - self._copies[order]

    def _dealt(self, fold: int) -> Ints:
        """How many of each row's copies this fold gets."""
        before = (self._first - fold - 1) // self.k
        return np.asarray((self._first + self._copies - fold - 1) // self.k - before)

    def _sample(self, taken: Ints) -> Sample:
        weights: Floats = self.every.weights / self._copies * taken
        return replace(self.every, weights=weights).only(taken > 0)

    def tested(self, fold: int) -> Sample:
        """Folds are counted from 0."""
        return self._sample(self._dealt(fold))

    def training(self, fold: int) -> Sample:
        return self._sample(self._copies - self._dealt(fold))


def table_of(sample: Sample) -> Table:
    """These rows as if they were all that the file had.

    Values and classes are listed afresh, since their order breaks ties: a tree must not learn
    from a test row even which class comes first.
    """
    table, rows = sample.table, sample.rows
    target = _column_of(table.target, rows, least=2)
    places = dict(zip(table.classes, table.class_places, strict=True))
    is_named = table.named_positive is not None and target.code(table.named_positive) is not None
    return replace(
        table,
        ids=[table.ids[row] for row in rows.tolist()],
        attributes=tuple(_column_of(column, rows) for column in table.attributes),
        target=target,
        named_positive=table.named_positive if is_named else None,
        inherited_places=tuple(places[name] for name in target.labels),
        outcomes=None if table.outcomes is None else table.outcomes[rows],
        weights=None if table.weights is None else sample.weights,
    )


def _column_of(column: Column, rows: Ints, least: int = 0) -> Column:
    """It keeps at `least` so many values, if it had them."""
    codes = column.codes[rows]
    if column.is_numeric:
        return replace(column, codes=codes)
    first = np.full(len(column.labels) + 1, len(rows))  # its last entry serves MISSING, −1
    np.minimum.at(first, codes, np.arange(len(rows)))
    present = int((first[:-1] < len(rows)).sum())
    kept = first[:-1].argsort(kind="stable")[: max(present, least)].tolist()
    recode = np.full(len(first), MISSING)
    recode[kept] = np.arange(len(kept))

    def listed(each: Column) -> Column:
        return replace(each, codes=recode[codes], labels=[each.labels[code] for code in kept])

    translated = column.translated and listed(column.translated)
    return replace(listed(column), translated=translated)
