"""A frame as a file that a spreadsheet opens with the same cells, and runs none of them."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence

import xlsxwriter

from ..spelling.numbers import PLAIN, is_number, plain
from .reading import Frame

FORMAT_VERSION = 1
EXCEL_DIGITS = 15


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
