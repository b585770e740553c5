"""A frame on the page: its first rows, and its downloads."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.render.page.html import Writer, div
from engine.steps.blocks import Grid, GridRow
from engine.tables.document import Document
from engine.tables.export import saved, to_csv, to_xlsx
from engine.tables.formats import read_cells
from engine.tables.frame import find_frame
from engine.tables.reading import Cells, Frame, Reading
from engine.wording import InputError, Voice

from ..screen.controls import aside
from ..screen.screen import Screen
from ..screen.slots import Download
from ..state.state import Setup
from ..state.work import LARGE_CELLS, Work, WorkCache

MOST_ROWS = 50
MOST_COLUMNS = 40
RENAMING = {"header", "first-line", "encoding"}


def shown_frame(work: Work, say: Voice) -> Frame:
    frame, translation = work.document.frame, work.table.translating(say)
    if translation is None:
        return frame
    columns = tuple([*map(translation.word, column)] for column in frame.columns)
    return replace(frame, names=tuple(map(translation.word, frame.names)), columns=columns)


def partly_read(source: bytes, reading: Reading) -> tuple[Cells, Frame | None]:
    """A file that makes no table may still have cells, and even a frame."""
    cells, frame = read_cells(source, reading), None
    with suppress(InputError):
        frame = find_frame(cells, reading)
    return replace(cells, rows=[]), frame


def with_roles_kept(cache: WorkCache, setup: Setup, frame: Frame | None, new: Reading) -> Reading:
    """Another header gives the same columns other names, so their roles go by position."""
    old, source = setup.reading, cache.source(setup)
    changed = {flag for flag in Reading.declared if old.without_columns()[flag] != new[flag]}
    has_roles = old != old.without_columns()
    if not (frame and has_roles and isinstance(source, bytes) and changed <= RENAMING):
        return new

    def names() -> tuple[str, ...]:
        return find_frame(read_cells(source, new), new).names

    renamed = cache.aside("keeping.reading", names, brief=True) if changed else ()
    if len(renamed) != len(frame.names):
        return new
    roles = old.renamed(dict(zip(frame.names, renamed, strict=True))).options
    return new.with_options(
        {f: t for f, t in roles.items() if f not in old.without_columns().options}
    )


def preview(frame: Frame, say: Voice, most: int = MOST_ROWS, marked: int | None = None) -> str:
    """The `marked` column is shown even where it lies past the others that are."""
    shown = sorted({*range(min(len(frame.names), MOST_COLUMNS)), marked or 0})
    rows = tuple(map(GridRow, zip(*(frame.columns[j][:most] for j in shown), strict=True)))
    at = None if marked is None else shown.index(marked)
    html = div(
        "ss-preview", Writer(say).grid(Grid(tuple(frame.names[j] for j in shown), rows, True, at))
    )
    if len(frame) > most or len(frame.names) > len(shown):
        html += aside(say("data.first-rows", rows=len(rows), columns=len(shown)))
    return html


def downloads(screen: Screen, frame: Frame, stem: str, of: Document | None = None) -> str:
    """The frame `of` a document is saved with its roles."""
    files = (
        Download(
            screen.say("data.download", format=suffix),
            f"{stem}.{suffix}",
            partial(saved, save, frame, of),
            brief=len(frame) * len(frame.names) < LARGE_CELLS,
        )
        for suffix, save in (("xlsx", to_xlsx), ("csv", to_csv))
    )
    return "".join(map(screen.slots.add, files))
