"""Finding the table among the cells: past titles and blanks, with or without a header."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from ..wording import InputError, Message
from .distinct import Coded
from .header import (
    SAMPLED_ROWS,
    evidence,
    is_more_names,
    reach,
    start_of,
    under_headings,
    width_of,
)
from .limits import MOST_COLUMNS, SPARE_LINES, check_shape
from .marks import unmarked
from .reading import Cells, Frame, Reading, Role
from .rows import Row, Rows

MOST_RAGGED_SHARE = 0.25
MOST_HEADING_ROWS = 3
INVISIBLE = re.compile("[\ufeff\u200b\u2060\u200e\u200f]")
PLAIN_TEXT = re.compile("[!-~]*")
TYPED_NUMBERS = ("workbook", "arff")  # formats whose numbers are written out here, with a point
ELLIPSES = ("...", "..", "…", "……", "⋯", "⋮")


def find_frame(cells: Cells, reading: Reading) -> Frame:
    if not cells.rows:
        raise InputError("table.empty")
    notices = list(cells.notices)
    start = 0 if cells.declared and reading.first_line is None else start_of(cells, reading)
    if start and reading.first_line is None:
        notices.append(Message("table.title-skipped", lines=cells.lines[:start]))
    cells = replace(cells, rows=cells.rows[start:], lines=cells.lines[start:])
    if reading.transpose:
        cells = _transposed(cells, notices)
    width = width_of(cells.rows)
    check_shape(
        len(cells.rows) - SPARE_LINES, min(width, max(map(reach, cells.rows[:SAMPLED_ROWS])))
    )

    header, height = _header(cells, width, reading, notices)
    rows, lines = _even_rows(cells.rows[height:], cells.lines[height:], header, notices)
    if width > MOST_COLUMNS:  # a spreadsheet may save thousands of empty ones
        width = max(map(reach, chain([header], rows)))
        check_shape(len(rows), width)
    columns = [_tidied(rows.column(j)) for j in range(width)]
    kept = [
        i
        for i in range(width)
        if (header[i] or any(columns[i].labels)) and header[i] not in ELLIPSES
    ]
    if cells.is_abridged or set(header) & set(ELLIPSES):
        notices.append(Message("table.abridged"))
    check_shape(len(rows), len(kept))
    if not kept:
        raise InputError("table.empty")
    # pandas and R write no name above their index.
    has_index = height and not header[kept[0]] and all(map(str.isdecimal, columns[kept[0]]))
    renamed: list[Message] = []
    names = unique_names([header[i] for i in kept], renamed)
    notices += renamed[1:] if has_index else renamed if height else []
    roles: dict[str, Role] = {names[0]: "id"} if has_index else {}
    frame = Frame(
        names,
        tuple(columns[i] for i in kept),
        lines,
        header_line=cells.lines[height - 1] if height else None,
        declared=cells.declared,
        notices=tuple(notices),
        roles=roles | dict(cells.roles),
        is_transposed=reading.transpose,
        decimal="," if cells.separator == ";" else "." if cells.format in TYPED_NUMBERS else None,
    )
    return unmarked(frame)


def _header(cells: Cells, width: int, reading: Reading, notices: list[Message]) -> tuple[Row, int]:
    """The names, which are blank if there are none, and how many rows they take."""
    first, *rest = ([tidy(cell) for cell in row] for row in cells.rows[:SAMPLED_ROWS])
    lines = cells.lines
    has_header = cells.header if reading.header is None or cells.declared else reading.header
    if has_header is False:
        return [""] * width, 0
    if len(first) == width - 1 > 0:
        first.insert(0, "")  # R writes no name above its row names
    height, is_settled = 1, reading.first_line is not None or bool(cells.declared)
    while not is_settled and height <= MOST_HEADING_ROWS and len(rest) > 1:
        if (names := under_headings(first, rest[0], rest[1:])) is None:
            break
        first, rest, height = names, rest[1:], height + 1
    if height > 1:
        notices.append(Message("table.headings", lines=lines[:height]))
    elif has_header is None:
        as_names, as_data = evidence(first, rest)
        if as_data > as_names:
            notices.append(Message("table.no-header", line=lines[0]))
            return [""] * width, 0
        if as_data:
            notices.append(Message("table.header-doubtful", line=lines[0]))
    if reach(first) > width or len(first) < max(map(reach, rest[:1]), default=0) == width:
        raise InputError("table.header-length", line=lines[0], n=len(first), width=width)
    if not is_settled and rest and rest[0] != first and is_more_names(rest[0], rest[1:]):
        remedy = {"first-line": str(lines[height])}
        if not reading.transpose:
            notices.append(Message("table.more-names", line=lines[height], remedy=remedy))
    return (first + [""] * width)[:width], height


def _transposed(cells: Cells, notices: list[Message]) -> Cells:
    """From here on, a line is a column of the file."""
    width, (top, *rest) = width_of(cells.rows), cells.rows
    corner = [""] if len(top) == width - 1 else []
    rows, _ = _even_rows([corner + top, *rest], cells.lines, [""] * width, notices)
    columns = zip(*((row + [""] * width)[:width] for row in rows), strict=True)
    turned = [(n, list(row)) for n, row in enumerate(columns, 1) if any(row)]
    lines = [n for n, _ in turned]
    return Cells(
        [row for _, row in turned],
        lines,
        cells.format,
        separator=cells.separator,
        is_abridged=cells.is_abridged,
    )


def tidy(cell: str) -> str:
    """Text that looks the same is the same: no padding, no invisible marks, one form of é."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def _tidied(column: Coded) -> Coded:
    if PLAIN_TEXT.fullmatch("".join(column.labels)):
        return column
    return column.relabelled(list(map(tidy, column.labels)))


def _even_rows(
    given: Sequence[Row], lines: list[int], rows_like: Row, notices: list[Message]
) -> tuple[Rows, list[int]]:
    """A row of the wrong length cannot be lined up with the names, so it is left out."""
    rows = Rows.of(given)
    width, named = len(rows_like), reach(rows_like)
    is_odd = (rows.lengths != width) | rows.column(0).is_among(ELLIPSES)
    if named:
        is_odd |= rows.column(named - 1).is_among([rows_like[named - 1]])
    stays = np.ones(len(rows), dtype=bool)
    ragged, repeated = [], []
    for i, row in zip(np.flatnonzero(is_odd).tolist(), rows.only(is_odd), strict=True):
        if row[0] in ELLIPSES and set(row) <= {"", *ELLIPSES}:
            notices.append(Message("table.abridged"))
        elif reach(row) > width or len(row) < (named or width):
            ragged.append((lines[i], len(row)))
        elif named and row[:named] == rows_like[:named] and reach(row) == named:
            repeated.append(lines[i])
        else:
            continue
        stays[i] = False
    if ragged:
        found = {"lines": [line for line, _ in ragged], "n": ragged[0][1], "width": width}
        if len(ragged) > MOST_RAGGED_SHARE * len(rows):
            raise InputError("table.ragged", **found)
        notices.append(Message("table.ragged-left-out", **found))
    if repeated:
        notices.append(Message("table.header-repeated", lines=repeated))
    if not stays.any():
        raise InputError("table.no-rows")
    return rows.only(stays), list(compress(lines, stays.tolist()))


def unique_names(header: Sequence[str], notices: list[Message]) -> tuple[str, ...]:
    """A blank name becomes A1, A2, … by position, and a repeated one gets a number.

    >>> unique_names(["x", "", "x"], [])
    ('x', 'A2', 'x (2)')
    """
    names: list[str] = []
    for position, given in enumerate(header, 1):
        name = stem = given or f"A{position}"
        copy = 1
        while name in names or (name != given and name in header):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
        if name != given:
            key = "table.name-repeated" if given else "table.name-blank"
            notices.append(Message(key, position=position, given=given, name=name))
    return tuple(names)
