"""A round's numbers as the books print them: a column for each row of the table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from ...steps.blocks import Block, Cell, GridRow, Listing, Note, grid
from ...steps.widths import ems
from ..scene import Scene

MOST_ROWS, MOST_TABLES = 20, 2
LINE_EMS, GAP_EMS = 49, 0.7

Lines = Mapping[str, Callable[[int], str]]  # each line's label, and its cell for a row


def across(
    scene: Scene,
    rows: Sequence[int],
    lines: Lines,
    hidden: Collection[str] = (),
    *,
    whole: bool = False,
) -> list[Block]:
    """Of many rows, the first, unless it must be `whole`.

    The `hidden` lines keep their places, with a ? in each cell.
    """
    some, head = rows[:MOST_ROWS], scene.table.id_name or scene.say("app.row")
    cells = {label: list(map(cell, some)) for label, cell in lines.items()}
    ids = [scene.table.ids[row] + "  " for row in some]
    widest = max(ems(text) for texts in (ids, *cells.values()) for text in texts) + GAP_EMS
    each = max(1, int((LINE_EMS - max(map(ems, (head, *lines))) - GAP_EMS) // widest))
    n = len(rows) if len(rows) <= min(MOST_ROWS, each * MOST_TABLES) else min(each, len(some))
    if whole and n < len(rows):

        def row(i: int) -> GridRow:
            own = ("?" if label in hidden else cell(rows[i]) for label, cell in lines.items())
            return GridRow((scene.target.chip(rows[i]), *own), row=rows[i])

        return [Listing("", (head, *lines), len(rows), row)]
    each = -(-n // -(-n // each))  # tables of even length
    cells |= {label: ["?"] * n for label in hidden}
    columns: dict[str, Sequence[Cell]] = {head: list(map(scene.target.chip, some)), **cells}
    parts = (
        grid((), *((label, *line[at : min(at + each, n)]) for label, line in columns.items()))
        for at in range(0, n, each)
    )
    tables: list[Block] = [replace(part, across=True) for part in parts]
    part = Note(scene.say("ensemble.some-rows", n=n, all=f"{len(rows):,}"), "aside")
    return tables if n == len(rows) else [*tables, part]
