"""The table as a grid to type into. Each change regrows the tree, as soon as there can be one."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from engine.render.page.html import div, escape, tag
from engine.settings.kinds import read_whole
from engine.tables.document import typed_frame
from engine.tables.frame import tidy
from engine.tables.reading import Frame, Reading
from engine.wording import InputError, Voice

from ..screen.controls import aside, button, icon, row
from ..screen.screen import Screen
from ..stage.listings import pager
from ..state.state import Changes, State
from ..state.work import Work
from . import intake
from .frames import shown_frame

MOST_CELLS = 50_000
CELLS_A_PAGE, ROWS_A_PAGE = 2_000, 50
FEWEST_ROWS, SPARE_ROWS = 8, 3  # the spare ones are there before the server has answered
HEADER = 0  # the line of the names


@dataclass(frozen=True)
class Sheet:
    """A grid's `lines` are its names and then its rows. It keeps its blank ones."""

    name: str
    lines: list[list[str]]
    reading: Reading
    frame: Frame

    @classmethod
    def of(cls, name: str, frame: Frame, reading: Reading) -> Sheet:
        return cls(
            name, [list(frame.names), *map(list, zip(*frame.columns, strict=True))], reading, frame
        )

    def typed(self, line: int, column: int, text: str) -> Sheet:
        """Cells that a spreadsheet has put on the clipboard fill a block from here."""
        is_block = "\t" in text or "\n" in text
        block = list(csv.reader(io.StringIO(text), "excel-tab")) if is_block else [[text]]
        width = max(len(self.lines[HEADER]), column + max(map(len, block)))
        if (line + len(block)) * width > MOST_CELLS + width:
            raise InputError("data.cannot-edit", most=f"{MOST_CELLS:,}")
        lines = [*self.lines, *[[]] * (line + len(block) - len(self.lines))]
        lines = [[*cells, *[""] * (width - len(cells))] for cells in lines]
        for i, cells in enumerate(block, line):
            lines[i][column : column + len(cells)] = map(tidy, cells)
        names = [name for name in lines[HEADER] if name]
        if len(set(names)) < len(names):
            raise InputError("data.need-new-name")
        renamed = dict(zip(self.lines[HEADER], lines[HEADER], strict=False))
        frame = replace(
            self.frame,
            declared={renamed.get(name, name): kind for name, kind in self.frame.declared.items()},
            roles={renamed.get(name, name): role for name, role in self.frame.roles.items()},
        )
        return replace(self, lines=lines, reading=self.reading.renamed(renamed), frame=frame)

    def without_row(self, line: int) -> Sheet:
        return replace(self, lines=[*self.lines[:line], *self.lines[line + 1 :]])

    def without_column(self, j: int) -> Sheet:
        reading = self.reading.renamed({self.lines[HEADER][j]: None})
        return replace(self, lines=[[*c[:j], *c[j + 1 :]] for c in self.lines], reading=reading)

    def with_column(self, say: Voice) -> Sheet:
        """Before the last, which is usually the target or a count."""
        names, *rows = self.lines
        spelled = (say("data.new-attribute", n=n) for n in range(len(names), 2 * len(names) + 1))
        new = [next(name for name in spelled if name not in names), *[""] * len(rows)]
        return replace(
            self, lines=[[*c[:-1], cell, c[-1]] for c, cell in zip(self.lines, new, strict=True)]
        )

    def taken_in(self, screen: Screen) -> State:
        names, *rows = self.lines
        frame = typed_frame(
            names, list(zip(*rows or [[""] * len(names)], strict=True)), self.frame.declared
        )
        frame = replace(frame, roles=self.frame.roles, decimal=self.frame.decimal)
        setup = intake.own_setup(screen.visit, self.name, frame, self.reading)
        return intake.taken_in(screen.visit, setup, intake.DRAFT)


def sheet_of(screen: Screen, work: Work) -> Sheet:
    """A built-in table is edited in the language that it is shown in."""
    say, reading, translation = (
        screen.say,
        work.document.reading,
        work.table.translating(screen.say),
    )
    source = screen.visit.cache.source(work.setup)
    reading = reading.renamed(translation.words) if translation else reading
    is_as_typed = isinstance(source, Frame) and source.is_transposed == reading.transpose
    frame = source if isinstance(source, Frame) and is_as_typed else shown_frame(work, say)
    reading = reading.but(encoding=None, separator=None, sheet=None, header=None)
    reading = reading.but(first_line=None, transpose=False)
    return Sheet.of(intake.edited_name(screen.visit), frame, reading)


def started(screen: Screen) -> State:
    say = screen.say
    names = [*(say("data.new-attribute", n=n) for n in (1, 2, 3)), say("data.new-target")]
    of_drafts = map(intake.name_in, intake.drafts(screen.visit))
    name = intake.unused_name(screen.visit, say("data.my-table"), of_drafts)
    sheet = Sheet.of(name, typed_frame(names, [[""]] * len(names)), Reading())
    return sheet.taken_in(screen).at({"view": "edit"})


def grid(screen: Screen, sheet: Sheet) -> str:
    say, (names, *rows) = screen.say, sheet.lines
    blank = [[""] * len(names)] * max(SPARE_ROWS, FEWEST_ROWS - len(rows))
    each = max(SPARE_ROWS + 2, min(ROWS_A_PAGE, CELLS_A_PAGE // len(names)))
    pages = (max(len(rows), 1) - 1) // each + 1
    page = min(screen.parameter("part", "0", partial(read_whole, "part")), pages - 1)
    screen.write("part", str(page) if page else None)
    lines = list(enumerate([*rows, *blank], 1))[
        page * each : None if page == pages - 1 else (page + 1) * each
    ]

    def typed(sent: Changes) -> State:
        ((place, text),) = sent.items()
        line, column = map(int, place.split())
        return sheet.typed(line, column, text or "").taken_in(screen)

    cells = screen.controls("cell", typed)

    def act(name: str, change: Callable[[int], Sheet]) -> str:
        return screen.on(name, lambda at: change(int(at)).taken_in(screen))

    def box(line: int, j: int, text: str) -> str:
        label = (
            say("data.cell", n=line, name=names[j]) if line else say("data.column-name", n=j + 1)
        )
        return cells.box(f"{line} {j}", label, text)

    def remover(name: str, at: int, can: bool) -> str:
        return (
            button(
                icon("close"), name, at, say(f"data.{name}"), "ss-remove", data_once=1, tabindex=-1
            )
            if can
            else ""
        )

    act("delete-row", sheet.without_row)
    act("delete-column", sheet.without_column)
    heads = (
        tag("th", "", div("", box(HEADER, j, n) + remover("delete-column", j, len(names) > 2)))
        for j, n in enumerate(names)
    )
    body = (
        tag(
            "tr",
            "",
            tag("th", "", str(i + 1))
            + "".join(tag("td", "", box(i, j, text)) for j, text in enumerate(line))
            + tag("td", "", remover("delete-row", i, i <= len(rows))),
        )
        for i, line in lines
    )
    table = tag("thead", "", tag("tr", "", "<th>1</th>" + "".join(heads) + "<th></th>")) + tag(
        "tbody", "", "".join(body)
    )
    add = button(
        escape(say("data.add-column")), act("add-column", lambda _: sheet.with_column(say)), 0
    )
    paging = pager("part", page, pages, f"{page + 1} / {pages}", say) if pages > 1 else ""
    return (
        div("ss-editor", tag("table", "", table)) + row(add, paging) + aside(say("data.edit-note"))
    )
