"""A column as its distinct cells, and a code for each row. Reading decides on the distinct ones."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..spelling.numbers import plain

BLANK = -1


@dataclass(frozen=True, eq=False)
class Numerals(Sequence[str]):
    """Cells that came as numbers. Each is written only when someone looks at it."""

    numbers: NDArray[np.float64]
    decimal: str | None

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(Numerals(self.numbers[index], self.decimal))
        return plain(self.numbers.item(index), self.decimal)

    def __iter__(self) -> Iterator[str]:
        return (plain(number, self.decimal) for number in self.numbers.tolist())


@dataclass(frozen=True, eq=False)
class Coded(Sequence[str]):
    """Row i holds `labels[codes[i]]`, or is BLANK. The labels are in order of first appearance."""

    labels: Sequence[str]
    codes: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        code = self.codes.item(index)
        return "" if code == BLANK else self.labels[code]

    def __iter__(self) -> Iterator[str]:
        return map([*self.labels, ""].__getitem__, self.codes.tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Coded | list) and list(self) == list(other)

    def is_among(self, texts: Collection[str]) -> NDArray[np.bool_]:
        return np.array([label in texts for label in (*self.labels, "")])[self.codes]

    def relabelled(self, labels: Sequence[str]) -> Coded:
        """With a new text for each label. Those that now agree become one."""
        new = coded(labels)
        return Coded(new.labels, np.append(new.codes, BLANK)[self.codes])

    def rows(self, which: NDArray[np.intp]) -> Coded:
        codes = self.codes[which]
        used = pd.unique(codes[codes != BLANK])
        return Coded(self.labels, codes).with_only(used)

    def with_only(self, kept: NDArray[np.intp]) -> Coded:
        """These labels, in this order. A row with any other becomes blank."""
        recode = np.full(len(self.labels) + 1, BLANK)  # its last entry serves BLANK
        recode[kept] = np.arange(len(kept))
        return Coded(picked(self.labels, kept), recode[self.codes])


def coded(cells: Sequence[str]) -> Coded:
    """
    >>> column = coded(["b", "a", "b"])
    >>> column.labels, column.codes.tolist(), list(column.rows(np.array([1, 2])))
    (['b', 'a'], [0, 1, 0], ['a', 'b'])
    """
    if isinstance(cells, Coded):
        return cells
    codes, labels = pd.factorize(np.array(cells, dtype=object))
    return Coded(labels.tolist(), codes)


def picked(labels: Sequence[str], which: NDArray[np.intp]) -> Sequence[str]:
    if isinstance(labels, Numerals):
        return Numerals(labels.numbers[which], labels.decimal)
    return list(map(labels.__getitem__, which.tolist()))
