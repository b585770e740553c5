"""A frame as a file that a spreadsheet opens with the same cells, and runs none of them."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Callable, Iterator, Sequence
from functools import reduce

import xlsxwriter

from ..spelling.numbers import PLAIN, is_number, plain
from ..wording import InputError
from .columns import typed_values
from .document import Document, read
from .marks import AS_TYPED, WORDS, marked, unmarked
from .reading import Frame, Reading
from .table import MISSING

FORMAT_VERSION = 1
EXCEL_DIGITS = 15


def with_roles(document: Document, shown: Frame | None = None) -> Frame:
    """Its frame, or the same as `shown` in another language, such that it is read as it is now.

    Only a column that would be read otherwise gets a mark after its name.
    """
    frame = shown or document.frame
    wanted = _meanings(document)
    words: list[list[str]] = [[] for _ in wanted]
    while True:
        names = (reduce(marked, own, name) for name, own in zip(frame.names, words, strict=True))
        columns = (
            _as_read(document, j, cells) if document.reading.missing or AS_TYPED in own else cells
            for j, (cells, own) in enumerate(zip(frame.columns, words, strict=True))
        )
        export = Frame(tuple(names), tuple(columns), frame.lines)
        try:
            found = _meanings(read("", unmarked(export), Reading()))
        except InputError:
            found = [("", 0)] * len(wanted)
        lacking = [
            (own, word)
            for own, meant, got in zip(words, wanted, found, strict=True)
            if meant != got and (word := AS_TYPED if meant[0] == got[0] else meant[0]) not in own
        ]
        if not lacking:
            return export
        for own, word in lacking:
            own.append(word)


def _meanings(document: Document) -> list[tuple[str, int]]:
    """Each column's role, and how many of its categories occur."""
    table = document.table
    columns = {c.name: c for c in (*table.attributes, table.target) if not c.is_numeric}
    return [
        (WORDS[role], len(set(columns[name].codes.tolist()) - {MISSING}) if name in columns else 0)
        for name, role in zip(document.frame.names, document.typed.roles, strict=True)
    ]


def _as_read(document: Document, j: int, shown: Sequence[str]) -> Sequence[str]:
    """Column j with blanks for the marks that meant missing, and one spelling of each value."""
    name, cells = document.frame.names[j], document.frame.columns[j]
    table = document.table
    column = next((c for c in (*table.attributes, table.target) if c.name == name), None)
    if column is None:
        return shown
    distinct = list(dict.fromkeys(cells))
    values = typed_values(column, distinct, range(len(distinct)), []).tolist()
    changed = {
        cell: "" if math.isnan(value) else column.labels[int(value)]
        for cell, value in zip(distinct, values, strict=True)
        if math.isnan(value) or (not column.is_numeric and value >= 0)
    }
    pairs = zip(cells, shown, strict=True)
    return [text if changed.get(cell, cell) == cell else changed[cell] for cell, text in pairs]


def saved(save: Callable[[Frame], bytes], frame: Frame, of: Document | None) -> bytes:
    return save(with_roles(of, frame) if of else frame)


def to_csv(frame: Frame) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel assumes the local code page."""
    text = io.StringIO()
    for row in _rows(frame):
        cells = tuple(map(_inert, row))
        # Outside quotes, the tab of an inert cell could pass for the separator.
        quoted = csv.writer(text, quoting=csv.QUOTE_ALL) if cells != row else csv.writer(text)
        quoted.writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(frame: Frame) -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        workbook.set_custom_property("SplitSteps format", FORMAT_VERSION)
        sheet = workbook.add_worksheet()
        for i, row in enumerate(_rows(frame)):
            for j, cell in enumerate(row):
                if i and _survives_as_number(cell):
                    sheet.write_number(i, j, float(cell))
                elif cell:
                    sheet.write_string(i, j, cell)
    return data.getvalue()


def _rows(frame: Frame) -> Iterator[Sequence[str]]:
    yield frame.names
    yield from zip(*frame.columns, strict=True)


def _inert(cell: str) -> str:
    """A leading tab keeps a would-be formula as text. Reading trims it, like any padding.

    >>> [_inert(cell) for cell in ("=1+1", "-3.5", "+", "-")]
    ['\\t=1+1', '-3.5', '+', '-']
    """
    is_formula = cell.startswith(("=", "+", "-", "@")) and cell.strip("+-") and not is_number(cell)
    return "\t" + cell if is_formula else cell


def _survives_as_number(cell: str) -> bool:
    """007 and 0.460 would come back as 7 and 0.46, so they are written as text."""
    return bool(PLAIN.fullmatch(cell)) and len(cell) <= EXCEL_DIGITS and plain(float(cell)) == cell
