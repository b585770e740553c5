"""Finding the table among the cells: past titles and blanks, with or without a header."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..wording import InputError, Message
from .limits import SPARE_LINES, check_shape
from .numbers import is_number
from .reading import DEFAULT_MISSING, Cells, Frame, Reading

SAMPLED_ROWS = 500
MOST_RAGGED_SHARE = 0.25
INVISIBLE = re.compile("[\ufeff\u200b\u2060\u200e\u200f]")
PLAIN_TEXT = re.compile("[!-~]*")
BLANKS = {"", *(mark.casefold() for mark in DEFAULT_MISSING)}

Row = list[str]


def find_frame(cells: Cells, reading: Reading) -> Frame:
    if not cells.rows:
        raise InputError("table.empty")
    notices = list(cells.notices)
    start = _start(cells, reading)
    if start and reading.first_line is None:
        notices.append(Message("table.title-skipped", lines=cells.lines[:start]))
    rows, lines = cells.rows[start:], cells.lines[start:]
    width = _width(rows)
    check_shape(len(rows) - SPARE_LINES, min(width, max(map(_reach, rows[:SAMPLED_ROWS]))))

    first = [tidy(cell) for cell in rows[0]]
    has_header = True if cells.format == "arff" else reading.header
    if len(first) == width - 1 > 0 and has_header is not False:
        first.insert(0, "")  # R writes no name above its row names
    if has_header is None:
        as_names, as_data = _evidence(first, rows[1:SAMPLED_ROWS])
        has_header = as_names >= as_data
        if as_data:
            key = "table.header-doubtful" if has_header else "table.no-header"
            notices.append(Message(key, line=lines[0]))
    header_line = lines[0] if has_header else None
    if has_header:
        if _reach(first) > width or len(first) < max(map(_reach, rows[1:2]), default=0) == width:
            raise InputError("table.header-length", line=lines[0], n=len(first), width=width)
        rows, lines = rows[1:], lines[1:]
    header = (first + [""] * width)[:width] if has_header else [""] * width

    rows, lines = _even_rows(rows, lines, rows_like=header, notices=notices)
    columns = [_tidied(column) for column in zip(*rows, strict=False)]
    kept = [i for i in range(width) if header[i] or any(columns[i])]
    check_shape(len(rows), len(kept))
    names = unique_names([header[i] for i in kept], notices if has_header else [])
    return Frame(
        names, tuple(columns[i] for i in kept), lines, header_line, cells.declared, tuple(notices)
    )


def tidy(cell: str) -> str:
    """Text that looks the same is the same: no padding, no invisible marks, one form of é."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def _tidied(column: Sequence[str]) -> list[str]:
    """Equal cells become one string, which saves most of a large table's memory."""
    codes, distinct = pd.factorize(np.array(column, dtype=object))
    if not PLAIN_TEXT.fullmatch("".join(distinct)):
        distinct = np.array(list(map(tidy, distinct)), dtype=object)
    return list(distinct[codes].tolist())


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _reach(row: Row) -> int:
    """The length of a row without the empty cells at its end."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def _width(rows: list[Row]) -> int:
    """The commonest length; of two as common, that of the earlier row."""
    return Counter(map(len, rows[:SAMPLED_ROWS])).most_common(1)[0][0]


def _start(cells: Cells, reading: Reading) -> int:
    """Titles are the short lines above the first line that fills most of the table's width."""
    if reading.first_line is not None:
        if reading.first_line > cells.lines[-1]:
            raise InputError("table.no-such-line", line=reading.first_line, last=cells.lines[-1])
        return next(i for i, line in enumerate(cells.lines) if line >= reading.first_line)
    sample = cells.rows[:SAMPLED_ROWS]
    width = _width(sample)
    full = max((_filled(row) for row in sample if len(row) == width), default=0)
    for i, row in enumerate(sample[:SPARE_LINES]):
        is_comment = row[0].lstrip().startswith(("# ", "//")) and len(row) != width
        is_short = _filled(row) <= max(1, full // 2) and _filled(row) < full
        # A sparse row is still data if it ends in a class, or a header if it ends in a name.
        ends_as_a_row = len(row) == width and _reach(row) >= max(full, 2)
        is_sentence = cells.separator == " " and len(row) not in (width, width - 1)
        if not (is_comment or is_sentence or (is_short and not ends_as_a_row)):
            return i
    return 0


def _evidence(first: Row, rest: list[Row]) -> tuple[int, int]:
    """How many columns speak for the first row being names, and how many for its being data.

    A name is a word above numbers, or a word that never comes again in a column whose values do.
    """
    as_names = as_data = 0
    for i, cell in enumerate(first):
        below = [tidy(row[i]) for row in rest if i < len(row)]
        below = [value for value in below if value.casefold() not in BLANKS]
        if cell.casefold() in BLANKS or not below:
            continue
        if sum(map(is_number, below)) > len(below) / 2:
            as_data += is_number(cell)
            as_names += not is_number(cell)
        elif cell in below:
            as_data += 1
        elif len(set(below)) <= 0.8 * len(below):
            as_names += 1
    return as_names, as_data


def _even_rows(
    rows: list[Row], lines: list[int], rows_like: Row, notices: list[Message]
) -> tuple[list[Row], list[int]]:
    """A row of the wrong length cannot be lined up with the names, so it is left out."""
    width, named = len(rows_like), _reach(rows_like)
    even, even_lines, ragged, repeated = [], [], [], []
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width:
            if _reach(row) > width or len(row) < (named or width):
                ragged.append((line, len(row)))
                continue
            row = (row + [""] * width)[:width]
        if named and row[named - 1] == rows_like[named - 1] and row == rows_like:
            repeated.append(line)
            continue
        even.append(row)
        even_lines.append(line)
    if ragged:
        found = {"lines": [line for line, _ in ragged], "n": ragged[0][1], "width": width}
        if len(ragged) > MOST_RAGGED_SHARE * len(rows):
            raise InputError("table.ragged", **found)
        notices.append(Message("table.ragged-left-out", **found))
    if repeated:
        notices.append(Message("table.header-repeated", lines=repeated))
    if not even:
        raise InputError("table.no-rows")
    return even, even_lines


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
