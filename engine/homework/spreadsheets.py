"""Rows under a header as a file. Text stays text, even where it looks like a number."""

import io
from collections.abc import Mapping, Sequence
from datetime import datetime

import xlsxwriter

from ..steps.widths import columns
from ..tables.export import FORMAT_VERSION, to_csv
from ..tables.reading import Frame

Rows = Sequence[Sequence[str | float]]
WIDTHS = (9, 70)


def as_csv(rows: Rows) -> bytes:
    names, *lines = ([str(cell) for cell in row] for row in rows)
    return to_csv(Frame(tuple(names), tuple(zip(*lines, strict=True)), range(len(lines))))


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """Empty cells are for text too, or Excel would make a date of 3/4, and 0.5 of 0.500."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # the same rows, the same bytes
        workbook.set_custom_property("SplitSteps format", FORMAT_VERSION)
        text, number = workbook.add_format({"num_format": "@"}), workbook.add_format()
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            for j, cells in enumerate(zip(*rows, strict=True)):
                width = max(WIDTHS[0], *(columns(str(cell)) + 1 for cell in cells))
                sheet.set_column(j, j, min(width, WIDTHS[1]), text)
                for i, cell in enumerate(cells):
                    if not isinstance(cell, str):
                        sheet.write_number(i, j, cell, number)
                    elif cell:
                        sheet.write_string(i, j, cell, text)
    return data.getvalue()
