"""The typed table that a tree grows on."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..wording import InputError
from .numbers import exact
from .reading import Reading

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

MISSING = -1
TYPESET = str.maketrans("‘’“”–—", "''\"\"--")


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `labels[codes[i]]`, or nothing where its code is MISSING.

    Categories are in order of first appearance. Numbers are in rising order, so that sorting
    rows by code sorts them by value, and `numbers` holds what each label stands for.
    `spelling` has its decimal mark and its marks for missing, for reading further values.
    """

    name: str
    codes: Ints
    labels: Sequence[str]
    numbers: Floats | None = None
    spelling: Reading = field(default_factory=Reading)

    @property
    def is_numeric(self) -> bool:
        return self.numbers is not None

    def label(self, row: int) -> str | None:
        code = self.codes[row]
        return None if code == MISSING else self.labels[code]

    def code(self, text: str) -> int | None:
        """The category that someone means: as the table has it, or the only one spelled alike."""
        fitting = self._codes.get(text) or self._codes.get(self._likeness(text), [])
        return fitting[0] if len(fitting) == 1 else None

    def _likeness(self, text: str) -> tuple[object]:
        value = exact(text, self.spelling.decimal or ".")  # 1.0 is the category 1
        return (loosely(text) if value is None else value,)

    @cached_property
    def _codes(self) -> dict[object, list[int]]:
        codes: dict[object, list[int]] = {label: [code] for code, label in enumerate(self.labels)}
        for code, label in enumerate(self.labels):
            codes.setdefault(self._likeness(label), []).append(code)
        return codes

    def values(self, rows: Ints) -> Floats:
        """What a test compares: a number, or a category's code; NaN where it is missing."""
        return self.by_code[self.codes[rows]]

    @cached_property
    def by_code(self) -> Floats:
        """The last entry serves MISSING, which is −1."""
        return np.append(
            np.arange(len(self.labels)) if self.numbers is None else self.numbers, np.nan
        )


@dataclass(frozen=True, eq=False)
class Table:
    """`target` holds classes; `outcomes` holds the same column as numbers, if all of it is.

    `unclassed[a]` holds attribute a's numbers in the rows that were left out for want of a class.
    J48 still counts those rows, and may take a threshold from them.
    """

    ids: Sequence[str]
    id_name: str | None
    attributes: tuple[Column, ...]
    target: Column
    outcomes: Floats | None = None
    unclassed: tuple[Floats, ...] = ()

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def classes(self) -> Sequence[str]:
        return self.target.labels

    @property
    def missing_cells(self) -> int:
        return sum(int((column.codes == MISSING).sum()) for column in self.attributes)

    @cached_property
    def codes(self) -> NDArray[np.int32]:
        """The codes of all attributes, one line of the array for each."""
        return np.array([column.codes for column in self.attributes], dtype=np.int32)

    def attribute(self, name: str) -> int:
        return find_column([column.name for column in self.attributes], name, "attribute")

    def rows(self, ids: Iterable[str]) -> Ints:
        """The positions of the rows with these ids, in table order."""
        wanted = dict.fromkeys(ids)
        if unknown := [id_ for id_ in wanted if id_ not in self._row_of]:
            raise InputError("table.unknown-row", ids=unknown, known=list(self.ids[:9]))
        return np.array(sorted(self._row_of[id_] for id_ in wanted), dtype=np.intp)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {id_: row for row, id_ in enumerate(self.ids)}


def loosely(label: str) -> str:
    """The same for labels that differ in case, width, kind of quote or a closing full stop."""
    folded = unicodedata.normalize("NFKC", label).casefold().translate(TYPESET)
    return folded.rstrip(".。") or folded


def find_column(names: Sequence[str], wanted: str, kind: str = "column") -> int:
    """A column is given by its name, or else by its position from 1.

    >>> find_column(["a", "b"], "b"), find_column(["a", "b"], "1")
    (1, 0)
    """
    positions = [str(i + 1) for i in range(len(names))]
    for spellings in (names, positions):
        if wanted.strip() in spellings:
            return spellings.index(wanted.strip())
    raise InputError(f"table.unknown-{kind}", name=wanted, names=list(names))
