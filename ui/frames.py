"""A frame on the page: its first rows, and its downloads."""

from __future__ import annotations

from functools import partial

import streamlit as st

from engine.render.html import Writer
from engine.steps.blocks import Grid, GridRow
from engine.tables.export import to_csv, to_xlsx
from engine.tables.reading import Frame

from .session import Session
from .widgets import aside, download, show

MOST_ROWS = 50
MOST_COLUMNS = 40
LONGEST_CELL = 60


def preview(session: Session, frame: Frame, most: int = MOST_ROWS) -> None:
    columns = [column[:most] for column in frame.columns[:MOST_COLUMNS]]
    rows = (
        GridRow(tuple(cell[:LONGEST_CELL] for cell in row)) for row in zip(*columns, strict=True)
    )
    grid = Grid(frame.names[:MOST_COLUMNS], tuple(rows), compact=True)
    show(Writer(session.say).grid(grid), "ss-data ss-preview")
    if len(frame) > most or len(frame.names) > MOST_COLUMNS:
        aside(session.say("data.first-rows", rows=len(grid.rows), columns=len(columns)))


def downloads(session: Session, frame: Frame, stem: str) -> None:
    with st.container(horizontal=True, width="content"):
        for suffix, save in (("xlsx", to_xlsx), ("csv", to_csv)):
            label = session.say("data.download", format=suffix)
            download(label, f"{stem}.{suffix}", partial(save, frame))
