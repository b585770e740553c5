"""Rows of text in one block of memory. As Python's objects they would take ten times as much."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from .distinct import BLANK, Coded

Row = list[str]


class Rows(Sequence[Row]):
    """
    >>> rows = Rows.of([["a", "b"], ["c"], ["a", "d"]])
    >>> rows[1], rows.lengths.tolist(), list(rows.column(1))
    (['c'], [2, 1, 2], ['b', '', 'd'])
    """

    def __init__(self, lists: pa.ListArray) -> None:
        self._lists = lists
        self.lengths: NDArray[np.intp] = np.diff(lists.offsets.to_numpy())

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Rows:
        return rows if isinstance(rows, Rows) else cls(pa.array(rows, pa.list_(pa.string())))

    def __len__(self) -> int:
        return len(self._lists)

    def __getitem__(self, index: Any) -> Any:
        return Rows(self._lists[index]) if isinstance(index, slice) else self._lists[index].as_py()

    def __iter__(self) -> Iterator[Row]:
        yield from self._lists.to_pylist()

    def column(self, j: int) -> Coded:
        """It is blank in a row that stops short of it."""
        places = pa.array(self._lists.offsets.to_numpy()[:-1] + j, mask=self.lengths <= j)
        found = self._lists.values.take(places).dictionary_encode()
        labels = found.dictionary.to_numpy(zero_copy_only=False).tolist()
        return Coded(labels, found.indices.fill_null(BLANK).to_numpy().astype(np.intp))

    def only(self, which: NDArray[np.bool_]) -> Rows:
        return self if which.all() else Rows(self._lists.filter(which))
