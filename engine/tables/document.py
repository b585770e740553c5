"""A table together with where it came from and how it was read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..spelling.numbers import plain
from ..wording import InputError, Message
from .distinct import Coded, Numerals
from .doubts import looks_transposed
from .formats import read_cells
from .frame import find_frame, tidy, unique_names
from .limits import MOST_MEGABYTES, check_shape
from .reading import Cells, Declared, Frame, Reading
from .roles import TypedTable, assign_roles
from .table import Table

# A file's bytes, or cells that were typed in and so need no taking apart.
Source = bytes | Frame


@dataclass(frozen=True, eq=False)
class Document:
    name: str
    source: Source
    reading: Reading
    frame: Frame
    typed: TypedTable
    layout: Cells | None = None  # how a file was taken apart, without its rows

    @property
    def table(self) -> Table:
        return self.typed.table

    @property
    def notices(self) -> tuple[Message, ...]:
        return self.frame.notices + self.typed.notices


def read(name: str, source: Source, reading: Reading) -> Document:
    if isinstance(source, Frame):
        frame, layout = read_frame(source, reading), None
    else:
        cells = read_cells(source, reading)
        frame, layout = find_frame(cells, reading), replace(cells, rows=[], lines=[])
        del cells  # a large file's rows take more memory than all that is made from them
        pa.default_memory_pool().release_unused()
    if reading.transpose or not looks_transposed(frame):
        typed = assign_roles(frame, reading)
        typed = replace(typed, table=replace(typed.table, named_positive=reading.positive))
        return Document(name, source, reading, frame, typed, layout)
    # Read as it stands, such a table has many faults, and they all have this one cause.
    doubt = Message("table.transposed", remedy={"transpose": "1"})
    try:
        typed = replace(assign_roles(frame, reading), notices=(doubt,), coded=())
    except InputError as error:
        raise InputError("table.because", why=doubt, what=error.message, **doubt.values) from None
    return Document(name, source, reading, replace(frame, notices=()), typed, layout)


def read_frame(source: Source, reading: Reading) -> Frame:
    if not isinstance(source, Frame):
        return find_frame(read_cells(source, reading), reading)
    if source.is_transposed == reading.transpose:
        return source
    lines = source.rows()
    frame = typed_frame([line[0] for line in lines], [line[1:] for line in lines])
    return replace(frame, is_transposed=reading.transpose, decimal=source.decimal)


def file_bytes(path: Path) -> bytes:
    """No more is read than it takes to know that the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise InputError("table.unreadable", path=path, why=error.strerror) from None


def typed_frame(
    header: Sequence[str], columns: Sequence[Sequence[object]], declared: Declared | None = None
) -> Frame:
    """A frame from columns of values. Its lines are numbered as under a header on line 1."""
    check_shape(len(columns[0]) if columns else 0, len(columns))
    cells = [[tidy(plain(value)) for value in column] for column in columns]
    return _under_header(header, cells, declared or {})


def _under_header(
    header: Sequence[str], cells: Sequence[Sequence[str]], declared: Declared
) -> Frame:
    rows = len(cells[0]) if cells else 0
    if not rows:
        raise InputError("table.no-rows")
    notices: list[Message] = []
    names = unique_names([tidy(name) for name in header], notices)
    return Frame(names, tuple(cells), range(2, rows + 2), 1, declared, tuple(notices))


def without_blank_rows(frame: Frame) -> Frame:
    """A grid that is being typed into has some. The others keep the numbers of their lines."""
    kept = [i for i, row in enumerate(zip(*frame.columns, strict=True)) if any(row)]
    if not kept:
        raise InputError("table.no-rows")
    columns = tuple([column[i] for i in kept] for column in frame.columns)
    return replace(frame, columns=columns, lines=[frame.lines[i] for i in kept])


def frame_of(data: pd.DataFrame, decimal: Callable[[str], str | None]) -> Frame:
    """A named index is a column like any other, and a `category` column stays categorical.

    `decimal` gives the mark that each column's text will be read with.
    """
    if data.index.name is not None and data.index.name not in data.columns:
        data = data.reset_index()
    series = [column for _, column in data.items()]
    declared = {
        tidy(str(column.name)): ()
        for column in series
        if isinstance(column.dtype, pd.CategoricalDtype)
    }
    check_shape(*data.shape)
    columns = [_cells_of(column, decimal(str(column.name))) for column in series]
    return replace(_under_header(list(map(str, data.columns)), columns, declared), decimal=".")


def _cells_of(column: pd.Series[Any], decimal: str | None) -> Coded:
    if column.dtype == object and pd.api.types.infer_dtype(column) != "string":
        # To pandas, 1 and True are one value, and a list is none that it can tell apart.
        texts = [plain(value, decimal) for value in column.array]
        column = pd.Series(texts, column.index, dtype=object).mask(column.isna())
    codes, values = pd.factorize(column)
    if values.dtype == np.float64 or pd.api.types.is_integer_dtype(values.dtype):
        numbers = values.to_numpy(dtype=float) + 0.0  # −0 is 0
        if (abs(numbers) < 2**53).all():  # so none is infinite, or has lost a digit
            return Coded(Numerals(numbers, decimal), codes)
    labels = [tidy(plain(value, decimal)) for value in values.array]
    return Coded(labels, codes).relabelled(labels)
