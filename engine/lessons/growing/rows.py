"""The rows themselves: the whole table before anything grows, and a node's beside its working."""

import math
from collections.abc import Iterable, Sequence

from ...steps.blocks import Cell, Grid, GridRow, Note, Panel, Slide
from ...steps.widths import ems
from ...tables.table import Table
from ...trees.tree import Node
from ...wording import Voice
from ..scene import Scene
from ..telling.rows import Rows
from ..telling.working import Working

TABLE = "table"
MOST_ROWS = 17
EMS_BESIDE, EMS_ALONE = 26, 57


def rows_grid(
    scene: Scene,
    groups: Iterable[Rows],
    marked: Sequence[int] = (),
    *,
    most_ems: float = math.inf,
    weights: bool = True,
) -> Grid:
    """Group by group, with the `marked` attributes and as many others as there is room for."""
    table, groups = scene.table, list(groups)
    shown = [(row, i, rows) for rows in groups for i, row in enumerate(rows.sample.rows.tolist())]
    chips = [scene.target.chip(row, rows.weight_of(i) if weights else 1) for row, i, rows in shown]
    columns: dict[int, list[str]] = {}
    room = most_ems - max((ems(chip.text + chip.weight) for chip in chips), default=0) - 2
    for a in dict.fromkeys([-1, *marked, *range(len(table.attributes))]):
        column = table.target if a < 0 else table.attributes[a]
        cells = [column.name, *(column.label(row) or "?" for row, _, _ in shown)]
        room -= max(map(ems, cells)) + 0.8
        if room < 0 and a not in (-1, *marked):
            break
        columns[a] = cells
    order = [*sorted(columns)[1:], -1]
    heads, *lines = zip(*(columns[a] for a in order), strict=True)
    cells_of: list[tuple[Cell, ...]] = [
        (chip, *line) for chip, line in zip(chips, lines, strict=True)
    ]
    rows_ = (
        GridRow(cells, row=row, apart=i == 0 and len(groups) > 1)
        for cells, (row, i, _) in zip(cells_of, shown, strict=True)
    )
    at = 1 + order.index(marked[0]) if marked else None
    return Grid((id_head(table, scene.say), *heads), tuple(rows_), True, at)


def id_head(table: Table, say: Voice) -> str:
    """Rows that have no ids are numbered, under a head that no column has."""
    taken = {column.name for column in (*table.attributes, table.target)}
    heads = (table.id_name or say("app.row"), *("#" * n for n in range(1, len(taken) + 2)))
    return next(head for head in heads if head not in taken)


def rows_panel(scene: Scene, node: Node, trial: Working | None, most: int = MOST_ROWS) -> Panel:
    """Sorted into the trial's branches, and within each by class, so that they can be counted."""
    say, rows = scene.say, scene.rows(node)
    groups = [*trial.parts, trial.unknown] if trial else [rows]
    if scene.target.classes:
        by_class = [group[group.sample.classes.argsort(kind="stable")] for group in groups]
        groups = by_class if trial else rows.by_class
    each = math.ceil(most / sum(map(bool, groups))) if len(rows) > most + 3 else len(rows)
    marked = trial.split.test.attributes if trial else ()
    grid = rows_grid(scene, (group[:each] for group in groups), marked, most_ems=EMS_BESIDE)
    hint = say("grow.some-rows", n=len(grid.rows), all=len(rows)) if each < len(rows) else ""
    return Panel(say("practice.rows-here"), (grid,), hint or say("grow.point-at"))


def table_step(scene: Scene) -> Slide:
    say, table, rows = scene.say, scene.table, scene.rows(scene.tree.root)
    grid = rows_grid(
        scene, [rows if len(rows) <= MOST_ROWS + 3 else rows[:MOST_ROWS]], most_ems=EMS_ALONE
    )
    told = {"n": f"{len(rows):,}", "k": len(table.attributes), "target": table.target.name}
    is_whole = (len(grid.rows), len(grid.heads)) == (len(rows), len(table.attributes) + 2)
    part = say("data.first-rows", rows=len(grid.rows), columns=len(grid.heads))
    weighted = say("grow.aim-weighted", weight=scene.target.count(rows.weight))
    notes = (
        Note(say(f"grow.aim-{scene.target.kind}", **told)),
        *(() if table.weights is None else (Note(weighted, "aside"),)),
        Note(say("grow.how"), "aside"),
        *(() if is_whole else (Note(part, "aside"),)),
    )
    return Slide(
        TABLE,
        say("grow.table"),
        say("grow.question", **told),
        (Panel("", (grid,)),),
        (Panel("", notes),),
        scene.legend,
        layout="table",
        is_introduction=True,
    )
