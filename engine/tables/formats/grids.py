"""What the formats share: rows within the limits, merged cells, and one table out of several."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...wording import Message
from ..limits import MOST_COLUMNS, SPARE_LINES, check_shape
from ..reading import Cells, Format, Reading
from ..table import find_column

SNIFFED_LINES = 100
SNIFFED_CHARACTERS = 200_000  # an article may run this long before its table

Line = tuple[int, list[str]]


class Merged(NamedTuple):
    """A cell that covers some columns and rows. With no text, it goes on from the one above."""

    text: str | None
    columns: int = 1
    rows: int = 1


def first_lines(text: str) -> list[str]:
    return list(islice(filter(str.strip, io.StringIO(text[:SNIFFED_CHARACTERS])), SNIFFED_LINES))


def check_size(rows: int, columns: int, reading: Reading) -> None:
    if reading.transpose:
        rows, columns = columns, rows - SPARE_LINES
    check_shape(rows - SPARE_LINES, columns)


def collected(lines: Iterable[Line], format_: Format, reading: Reading) -> Cells:
    """Stops at the first line past a limit, so that a huge file is refused at once."""
    rows: list[list[str]] = []
    numbers: list[int] = []
    blank: list[int] = []
    for number, row in lines:
        if any(map(str.strip, row)):
            rows.append(row)
            numbers.append(number)
            check_size(len(rows), len(row) if row[-1] else 0, reading)
        else:
            blank.append(number)
    return Cells(rows, numbers, format_, blank_lines=blank)


def unmerged(rows: Iterable[Sequence[Merged]], reading: Reading) -> Iterator[Line]:
    """Each place that a cell covers gets its text. A cell alone in its row is a title or a note."""
    above: list[str] = []
    reaches: dict[int, int] = {}  # for a column, the last row that a cell above covers
    for number, cells in enumerate(rows, 1):
        row: list[str] = []
        for text, columns, down in (*cells, Merged("", columns=0)):
            while reaches.get(len(row), 0) >= number:
                row.append(above[len(row)] if len(row) < len(above) else "")
            for j in range(len(row), len(row) + min(columns, MOST_COLUMNS + 1)):
                row.append("".join(above[j : j + 1]) if text is None else text)
                reaches[j] = number + down - 1
            check_size(number, len(row), reading)
        if sum(cell.text != "" for cell in cells) == 1 and len(set(row) - {""}) == 1:
            start = next(j for j, text in enumerate(row) if text)
            row[start + 1 :] = [""] * (len(row) - start - 1)
        yield number, (above := row)


def span(text: str | None) -> int:
    return max(1, int(text)) if text and text.isdecimal() and len(text) < 10 else 1


def one_of(tables: Iterable[Cells], reading: Reading) -> Cells | None:
    """A document's tables are numbered like sheets. Unless one is named, the largest is read."""
    found = [table for table in tables if len(table.rows) > 1 and max(map(len, table.rows)) > 1]
    if len(found) < 2:
        return next(iter(found), None)
    numbers = [str(n + 1) for n in range(len(found))]
    if reading.sheet is not None:
        at = find_column(numbers, reading.sheet, "sheet")
        return replace(found[at], sheet=numbers[at], sheets=tuple(numbers))
    at = max(range(len(found)), key=lambda i: sum(map(len, found[i].rows)))
    notices = (*found[at].notices, Message("table.other-tables", n=len(found), sheet=numbers[at]))
    return replace(found[at], sheet=numbers[at], sheets=tuple(numbers), notices=notices)
