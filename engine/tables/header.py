"""The top of a table: titles to pass over, group headings, and whether a row is names or data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..spelling.numbers import is_number
from ..wording import InputError
from .limits import SPARE_LINES
from .reading import DEFAULT_MISSING, SPACES, Cells, Reading
from .rows import Row
from .scales import is_measure

SAMPLED_ROWS = 500
FEWEST_ROWS_UNDER_NAMES = 6  # above fewer, a row of data may well be unlike all the others
BLANKS = {"", *(mark.casefold() for mark in DEFAULT_MISSING)}


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def reach(row: Row) -> int:
    """The length of a row without the empty cells at its end."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def width_of(rows: Sequence[Row]) -> int:
    """The commonest length; of two as common, that of the earlier row."""
    return Counter(map(len, rows[:SAMPLED_ROWS])).most_common(1)[0][0]


def start_of(cells: Cells, reading: Reading) -> int:
    """Titles are the short lines above the first line that fills most of the table's width."""
    if reading.first_line is not None:
        if reading.first_line > cells.lines[-1]:
            raise InputError("table.no-such-line", line=reading.first_line, last=cells.lines[-1])
        return next(i for i, line in enumerate(cells.lines) if line >= reading.first_line)
    sample = list(cells.rows[:SAMPLED_ROWS])
    width = width_of(sample)
    full = max((_filled(row) for row in sample if len(row) == width), default=0)
    for i, row in enumerate(sample[:SPARE_LINES]):
        is_comment = row[0].lstrip().startswith(("# ", "//")) and len(row) != width
        is_short = _filled(row) <= max(1, full // 2) and _filled(row) < full
        # A sparse row is still data if it ends in a class, or a header if it ends in a name.
        ends_as_a_row = len(row) == width and reach(row) >= max(full, 2)
        is_sentence = cells.separator == SPACES and len(row) not in (width, width - 1)
        if not (is_comment or is_sentence or (is_short and not ends_as_a_row)):
            return i
    return 0


def evidence(first: Row, rest: list[Row]) -> tuple[int, int]:
    """How many columns speak for the first row being names, and how many for its being data.

    A name is a word above numbers, or a word that never comes again in a column whose values do.
    """
    as_names = as_data = 0
    for i, cell in enumerate(first):
        below = [row[i] for row in rest if i < len(row) and row[i].casefold() not in BLANKS]
        if cell.casefold() in BLANKS or not below:
            continue
        if sum(map(is_number, below)) > len(below) / 2:
            as_data += is_number(cell)
            as_names += not is_number(cell)
        elif cell in below or (is_measure(cell) and all(map(is_measure, below[:9]))):
            as_data += 1
        elif len(set(below)) <= 0.8 * len(below):
            as_names += 1
    return as_names, as_data


def under_headings(upper: Row, lower: Row, rest: list[Row]) -> Row | None:
    """The names, if `upper` only groups those in `lower`, or the two rows share them out.

    A merged heading leaves blanks or repeats. The blank above an index is no sign of one.

    >>> under_headings(["id", "soil", "", "y"], ["", "wet", "pH", ""], [["1", "p", "7", "N"]] * 2)
    ['id', 'wet', 'pH', 'y']
    """
    lower = [*lower, *[""] * (len(upper) - len(lower))]
    names = [low or up for up, low in zip(upper, lower, strict=False)]
    if reach(upper) > 1 and not upper[0] and reach(lower) == 1:
        return names  # pandas puts the name of an index on a line of its own
    used = upper[: max(reach(upper), reach(lower))]
    if len(lower) > len(upper) or not any(not b or a == b for a, b in pairwise(used)):
        return None
    as_names, as_data = evidence(lower, rest)
    is_higher = _filled(lower) == 1 or any(a == b != "" for a, b in pairwise(lower))
    return names if not as_data and as_names >= (1 if is_higher else 2) else None


def is_more_names(row: Row, rest: list[Row]) -> bool:
    """Whether a row under the header is names too, such as their translations or units."""
    if len(rest) < FEWEST_ROWS_UNDER_NAMES or any(map(is_number, row)):
        return False
    as_names, as_data = evidence(row, rest)
    return not as_data and as_names >= max(2, 0.6 * len(row))
