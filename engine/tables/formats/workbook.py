"""Workbooks (xlsx, xls, ods) as cells."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import replace
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ...wording import InputError, Message
from ..reading import Cells, Reading
from ..table import find_column
from .grids import collected
from .styles import shown
from .surveys import Range, Sheet, Survey


def read(data: bytes, archive: ZipFile | None, reading: Reading) -> Cells:
    survey = Survey(data, archive, reading)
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
    rows = _as_shown(sheet, survey.sheets[name], reading.decimal)
    _unmerge(rows, sheet.merged_cell_ranges or survey.sheets[name].merged, sheet)
    cells = collected(enumerate(rows, (sheet.start or (0, 0))[0] + 1), "workbook", reading)
    others = [other for other in filled if other != name and other not in hidden and not wanted]
    notices = (Message("table.other-sheets", sheet=name, others=others),) if others else ()
    return replace(cells, sheet=name, sheets=tuple(filled), notices=notices)


def _as_shown(sheet: CalamineSheet, surveyed: Sheet, decimal: str | None) -> list[list[str]]:
    values = sheet.to_python()
    rows = [[shown(value, decimal) for value in row] for row in values]
    top, left = sheet.start or (0, 0)
    for (column, style), styled in surveyed.styled.items():
        j = column - left
        for i in (row - top for row in styled):
            if 0 <= i < len(rows) and 0 <= j < len(rows[i]):
                rows[i][j] = shown(values[i][j], decimal, style)
    return rows


def _unmerge(rows: list[list[str]], ranges: Sequence[Range], sheet: CalamineSheet) -> None:
    """Each place that a cell covers gets its text. A cell alone in its row is a title or a note."""
    top, left = sheet.start or (0, 0)
    for (first_row, first_column), (last_row, last_column) in sorted(ranges):
        i, j = first_row - top, first_column - left
        if 0 <= i < len(rows) and 0 <= j < len(rows[i]) and sum(map(bool, rows[i])) > 1:
            for row in rows[i : last_row - top + 1]:
                covered = slice(j, last_column - left + 1)
                row[covered] = [rows[i][j]] * len(row[covered])
