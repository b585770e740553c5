"""The migration of a table that was recorded, with answers, under the first rules of reading."""

from dataclasses import replace

from ..spelling.numbers import is_number
from .columns import TextColumn
from .reading import Frame, Reading
from .scales import MOST_NAMED_BY_UNIT, Percent, Units


def as_first_read(frame: Frame, reading: Reading) -> tuple[Frame, Reading]:
    """A frame and a reading that give the table which those rules gave.

    They merged no spellings, took any suffix for a unit, 0.1 beside 15% for 0.1%, NA for
    missing beside any codes, and a point for a decimal point beside any other column.
    """
    columns = []
    numeric = list(reading.numeric)
    for name, cells in zip(frame.names, frame.columns, strict=True):
        column = TextColumn(name, cells, frame.lines, reading)
        forced = TextColumn(name, cells, frame.lines, reading.but(numeric=(name,)))
        has_suffix = isinstance(forced.scale, Units) and len(column.labels) > MOST_NAMED_BY_UNIT
        is_free = reading.role_of(name) is None and name not in (frame.names[0], frame.names[-1])
        if has_suffix and forced.looks_numeric and is_free:
            numeric.append(name)
        if isinstance(column.scale, Percent) and column.scale.fractions(column.labels):
            cells = [cell + "%" * (is_number(cell) and "%" not in cell) for cell in cells]
        if reading.missing is None:
            cells = ["" if cell == "NA" and "Na" not in column.labels else cell for cell in cells]
        columns.append(cells)
    frame = replace(frame, columns=tuple(columns), decimal=".")
    return frame, reading.but(numeric=tuple(numeric), keep_apart=frame.names)
