"""Workbooks (xlsx, xls, ods) as cells."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from zipfile import ZipFile

from lxml import etree
from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ...spelling.numbers import plain
from ...wording import InputError, Message
from ..reading import Cells, Reading
from ..table import find_column
from .grids import check_size, collected, span

XLSX_VALUE = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")
ODS, ODS_CONTENT = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}", "content.xml"
EXCEL_DIGITS = 15

Range = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, as row and column from 0


def read(data: bytes, archive: ZipFile | None, reading: Reading) -> Cells:
    if archive:
        _check_far_cells(archive, reading)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    wanted, names = reading.sheet, workbook.sheet_names
    sheets = {name: workbook.get_sheet_by_name(name) for name in names}
    filled = [name for name in names if sheets[name].height]
    if not filled:
        raise InputError("table.empty")
    hidden = {s.name for s in workbook.sheets_metadata if s.visible != SheetVisibleEnum.Visible}

    def fitness(name: str) -> tuple[int, bool]:
        """A cover sheet with a title or a few notes has one column, and is no table."""
        return min(sheets[name].height, sheets[name].width, 2), name not in hidden

    name = (
        max(filled, key=fitness) if wanted is None else names[find_column(names, wanted, "sheet")]
    )
    sheet = sheets[name]
    check_size(sheet.height, sheet.width, reading)
    rows = [[_shown(value, reading.decimal) for value in row] for row in sheet.to_python()]
    merged = sheet.merged_cell_ranges
    _unmerge(rows, list(_merged_in_ods(archive, name)) if merged is None else merged, sheet)
    cells = collected(enumerate(rows, (sheet.start or (0, 0))[0] + 1), "workbook", reading)
    others = [other for other in filled if other != name and other not in hidden and not wanted]
    notices = (Message("table.other-sheets", sheet=name, others=others),) if others else ()
    return replace(cells, sheet=name, sheets=tuple(filled), notices=notices)


def _shown(value: object, decimal: str | None) -> str:
    """Past the digits that a spreadsheet shows and compares, a formula's result is noise.

    >>> 1.3 - 1, _shown(1.3 - 1, None)
    (0.30000000000000004, '0.3')
    """
    if isinstance(value, float) and abs(value) < 10**EXCEL_DIGITS:
        return f"{value + 0:.{EXCEL_DIGITS}g}".replace(".", decimal or ".")
    return plain(value, decimal)


def _unmerge(rows: list[list[str]], ranges: Sequence[Range], sheet: CalamineSheet) -> None:
    """Each place that a cell covers gets its text. A cell alone in its row is a title or a note."""
    top, left = sheet.start or (0, 0)
    for (first_row, first_column), (last_row, last_column) in sorted(ranges):
        i, j = first_row - top, first_column - left
        if 0 <= i < len(rows) and 0 <= j < len(rows[i]) and sum(map(bool, rows[i])) > 1:
            for row in rows[i : last_row - top + 1]:
                covered = slice(j, last_column - left + 1)
                row[covered] = [rows[i][j]] * len(row[covered])


def _merged_in_ods(archive: ZipFile | None, sheet: str) -> Iterator[Range]:
    """The library tells of merged cells in Excel's formats only."""
    content = archive.read(ODS_CONTENT) if archive and ODS_CONTENT in archive.namelist() else b""
    if b"-spanned=" not in content:
        return
    table, i = None, 0
    for _, row in etree.iterparse(
        io.BytesIO(content), tag=f"{ODS}table-row", resolve_entities=False
    ):
        name = next((each.get(f"{ODS}name") for each in row.iterancestors(f"{ODS}table")), None)
        table, i, j = name, i if name == table else 0, 0
        for cell in row if name == sheet else ():
            down, across = (span(cell.get(f"{ODS}number-{k}-spanned")) for k in ("rows", "columns"))
            if down * across > 1:
                yield (i, j), (i + down - 1, j + across - 1)
            j += span(cell.get(f"{ODS}number-columns-repeated"))
        i += span(row.get(f"{ODS}number-rows-repeated"))
        row.clear()


def _check_far_cells(archive: ZipFile, reading: Reading) -> None:
    """A sheet is loaded as one full rectangle, so one far-off cell could exhaust the memory."""
    for name in archive.namelist():
        if "worksheets/" in name:
            last_row, letters = 0, set()
            for cell in XLSX_VALUE.finditer(archive.read(name)):
                letters.add(cell[1])
                last_row = max(last_row, int(cell[2]))
            check_size(last_row, max(map(_column_number, letters), default=0), reading)


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"A"), _column_number(b"AB")
    (1, 28)
    """
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
