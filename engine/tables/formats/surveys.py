"""What the workbook library does not tell: how large a sheet will be, and how it shows numbers.

The library loads a sheet as one full rectangle, with a copy of its text in every cell. A far-off
cell, a repeat count or one long text used many times could so exhaust the memory, from a file of a
few hundred bytes. Each sheet is therefore surveyed first.
"""

from __future__ import annotations

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from string import ascii_letters, digits
from zipfile import ZipFile

import xlrd
from lxml import etree

from ...wording import InputError
from ..limits import MOST_CELLS, MOST_COLUMNS, MOST_UNPACKED_MEGABYTES, SPARE_LINES
from ..reading import Reading
from .grids import check_size
from .styles import BUILT_IN, Style, style_of_code, style_of_text

ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
ODS_FILLED = ("value", "formula")  # how the name of such an attribute ends
ODS_CONTENT = "content.xml"
XLSB_ROW, XLSB_CELLS = 0, range(2, 12)  # the types of record; each begins with its row or column
XLSB_RECORD = re.compile(rb"([\x80-\xff]?[\0-\x7f])([\x80-\xff]{0,3}[\0-\x7f])")  # type and size

Range = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, as row and column from 0


class Sheet:
    """`styled[column, style]` lists the rows whose number is shown so. Both count from 0."""

    def __init__(self) -> None:
        self.height = 0
        self.width = 0
        self.styled: dict[tuple[int, Style], list[int]] = defaultdict(list)
        self.merged: list[Range] = []


class Survey:
    """A workbook's sheets by name. It is refused as soon as they pass a limit."""

    def __init__(self, data: bytes, archive: ZipFile | None, reading: Reading) -> None:
        self.sheets: dict[str, Sheet] = defaultdict(Sheet)
        self._reading = reading
        self._cells = 0
        self._characters = 0
        if archive is None:
            self._xls(data)
        elif ODS_CONTENT in archive.namelist():
            self._ods(archive)
        else:
            self._xlsx(archive)
            self._xlsb(archive)

    def _fill(self, sheet: Sheet, height: int, width: int, characters: int = 0) -> None:
        self._cells -= sheet.height * sheet.width
        sheet.height = max(sheet.height, height)
        sheet.width = max(sheet.width, width)
        self._cells += sheet.height * sheet.width
        self._characters += characters
        check_size(sheet.height, sheet.width, self._reading)
        if self._cells > MOST_CELLS + SPARE_LINES * MOST_COLUMNS:
            raise InputError("table.too-many-cells", most=f"{MOST_CELLS:,}")
        if self._characters > MOST_UNPACKED_MEGABYTES * 2**20:
            raise InputError("table.unpacks-too-large", most=MOST_UNPACKED_MEGABYTES)

    def _xlsx(self, archive: ZipFile) -> None:
        codes = BUILT_IN | {
            each.get("numFmtId"): each.get("formatCode", "")
            for each in _elements(archive, "styles.xml", "numFmt")
            if each.getparent().tag.endswith("numFmts")
        }
        lists = _elements(archive, "styles.xml", "cellXfs")
        kinds = (kind for each in lists for kind in each.findall("{*}xf"))
        styles = {
            str(n): style_of_code(codes.get(kind.get("numFmtId"), ""))
            for n, kind in enumerate(kinds)
        }
        texts = _elements(archive, "sharedStrings.xml", "si")
        lengths = [len("".join(text.itertext())) for text in texts]
        for name, part in _sheet_parts(archive).items():
            sheet = self.sheets[name]
            i = 0
            for row in _elements(archive, part, "row"):
                i = _whole(row.get("r")) or i + 1
                j = width = characters = 0
                for cell in row:
                    place = cell.get("r")
                    j = _column_number(place.rstrip(digits)) if place else j + 1
                    if len(cell):
                        i = _whole(place.lstrip(ascii_letters)) if place else i
                        width = max(width, j)
                        if i > sheet.height:
                            self._fill(sheet, i, j)
                        if cell.get("t") == "s":
                            n = _whole(cell[-1].text)
                            characters += lengths[n] if n < len(lengths) else 0
                        elif style := styles.get(cell.get("s")):
                            sheet.styled[j - 1, style].append(i - 1)
                self._fill(sheet, 0, width, characters)

    def _xlsb(self, archive: ZipFile) -> None:
        for part in archive.namelist():
            if "worksheets/" in part and part.endswith(".bin"):
                content = archive.read(part)
                at = row = 0
                while record := XLSB_RECORD.match(content, at):
                    kind, size = map(_seven_bits_a_byte, record.groups())
                    place = int.from_bytes(content[record.end() : record.end() + 4], "little")
                    if kind == XLSB_ROW:
                        row = place
                    elif kind in XLSB_CELLS:
                        self._fill(self.sheets[part], row + 1, place + 1)
                    at = record.end() + size

    def _xls(self, data: bytes) -> None:
        for name, i, row in _xls_rows(data):
            sheet = self.sheets[name]
            texts = (value for _, value, _ in row if isinstance(value, str))
            self._fill(sheet, i + 1, row[-1][0] + 1, sum(map(len, texts)))
            for j, _, code in row:
                if style := style_of_code(code):
                    sheet.styled[j, style].append(i)

    def _ods(self, archive: ZipFile) -> None:
        """Here the merged cells are noted too: the library tells only of Excel's."""
        heights: dict[str, int] = defaultdict(int)
        for row in _elements(archive, ODS_CONTENT, "table-row"):
            name = next((t.get(f"{ODS}name", "") for t in row.iterancestors(f"{ODS}table")), "")
            sheet = self.sheets[name]
            top = heights[name]
            heights[name] += _repeats(row, "rows-repeated")
            rows = range(top, heights[name])
            columns = range(0)
            for cell in row:
                columns = range(columns.stop, columns.stop + _repeats(cell, "columns-repeated"))
                if not len(cell) and not any(key.endswith(ODS_FILLED) for key in cell.attrib):
                    continue
                text = "".join(cell.itertext())
                held = len(text) + len(cell.get(f"{OFFICE}string-value", ""))
                self._fill(sheet, rows.stop, columns.stop, held * len(rows) * len(columns))
                if style := style_of_text(text, cell.get(f"{OFFICE}value")):
                    for j in columns:
                        sheet.styled[j, style] += rows
                down = _repeats(cell, "rows-spanned")
                across = _repeats(cell, "columns-spanned")
                if down * across > 1:
                    last = (top + down - 1, columns.start + across - 1)
                    sheet.merged.append(((top, columns.start), last))


def _elements(archive: ZipFile, file: str, tag: str) -> Iterator[etree._Element]:
    """Of the part with this name, in any folder and any case. Each is emptied after its turn."""
    for part in archive.namelist():
        if PurePosixPath(part).name.lower() == file.lower() and _is_own(part):
            with archive.open(part) as content:
                for _, each in etree.iterparse(content, tag="{*}" + tag, resolve_entities=False):
                    yield each
                    each.clear()


def _is_own(part: str) -> bool:
    """An embedded object, such as a chart, has parts of the same names."""
    return not part.startswith("Object")


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    files = {
        link.get("Id"): PurePosixPath(link.get("Target", "")).name
        for link in _elements(archive, "workbook.xml.rels", "Relationship")
        if "chartsheet" not in link.get("Type", "")
    }
    return {
        sheet.get("name", ""): files[link]
        for sheet in _elements(archive, "workbook.xml", "sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and link in files
    }


def _xls_rows(data: bytes) -> Iterator[tuple[str, int, list[tuple[int, object, str]]]]:
    """Each filled row: its sheet, its place, and each cell's place, value, format."""
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
        codes = {key: each.format_str or "" for key, each in book.format_map.items()}
        for name in book.sheet_names():
            sheet = book.sheet_by_name(name)
            for i in range(sheet.nrows):
                row = [
                    (j, value, codes.get(book.xf_list[sheet.cell_xf_index(i, j)].format_key, ""))
                    for j, value in enumerate(sheet.row_values(i))
                    if value != ""
                ]
                if row:
                    yield name, i, row
            book.unload_sheet(name)
    except Exception:  # a damaged file fails in many ways
        raise InputError("table.bad-workbook") from None


def _repeats(element: etree._Element, what: str) -> int:
    return max(1, _whole(element.get(f"{ODS}number-{what}")))


def _whole(text: str | None) -> int:
    """0 if it is no whole number. Past 18 digits, it is over every limit anyway."""
    text = (text or "").strip().removeprefix("+")
    return int(text.lstrip("0")[:18] or 0) if text.isdecimal() else 0


def _seven_bits_a_byte(number: bytes) -> int:
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(number))


@lru_cache(1024)
def _column_number(letters: str) -> int:
    """
    >>> _column_number("A"), _column_number("AB")
    (1, 28)
    """
    places = enumerate(reversed(letters.upper()[:9]))
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in places)
