"""Workbooks (xlsx, xls, ods) as cells."""

from __future__ import annotations

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook

from ..wording import InputError, Message
from .limits import MOST_UNPACKED_MEGABYTES, SPARE_LINES, check_shape
from .numbers import plain
from .reading import Cells, Reading
from .table import find_column

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
XLSX_VALUE = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")


def is_workbook(data: bytes) -> bool:
    """By its first bytes, since a workbook is often saved under the name .csv."""
    return data.startswith((ZIP, OLE))


def read_workbook(data: bytes, reading: Reading) -> Cells:
    try:
        if data.startswith(ZIP):
            _check_unpacked(data)
        return _cells(CalamineWorkbook.from_filelike(io.BytesIO(data)), reading)
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError):
        raise InputError("table.bad-workbook") from None


def _check_unpacked(data: bytes) -> None:
    """A sheet is loaded as one full rectangle, so one far-off cell could exhaust the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise InputError("table.unpacks-too-large", most=MOST_UNPACKED_MEGABYTES)
        for name in archive.namelist():
            if "worksheets/" in name:
                last_row, letters = 0, set()
                for cell in XLSX_VALUE.finditer(archive.read(name)):
                    letters.add(cell[1])
                    last_row = max(last_row, int(cell[2]))
                check_shape(last_row - SPARE_LINES, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"A"), _column_number(b"AB")
    (1, 28)
    """
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _cells(workbook: CalamineWorkbook, reading: Reading) -> Cells:
    wanted, names = reading.sheet, workbook.sheet_names
    sheets = {name: workbook.get_sheet_by_name(name) for name in names}
    filled = [name for name in names if sheets[name].height]
    if not filled:
        raise InputError("table.empty")
    if wanted is None:
        # A cover sheet with a title or a few notes has one column, and is no table.
        name = max(filled, key=lambda name: min(sheets[name].height, sheets[name].width, 2))
    else:
        name = names[find_column(names, wanted, "sheet")]
    sheet = sheets[name]
    check_shape(sheet.height - SPARE_LINES, sheet.width)
    top = sheet.start[0] if sheet.start else 0
    rows = ([plain(value, reading.decimal) for value in row] for row in sheet.to_python())
    numbered = [(number, row) for number, row in enumerate(rows, top + 1) if "".join(row).strip()]
    others = [other for other in filled if other != name] if wanted is None else []
    return Cells(
        [row for _, row in numbered],
        [number for number, _ in numbered],
        "workbook",
        sheet=name,
        sheets=tuple(filled),
        blank_lines=sorted({*range(top + 1, top + sheet.height)} - {n for n, _ in numbered}),
        notices=(Message("table.other-sheets", sheet=name, others=others),) if others else (),
    )
