"""The table as a grid to type into. Each change regrows the tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
import streamlit as st

from engine.tables.document import Source, typed_frame
from engine.tables.frame import tidy
from engine.wording import InputError

from . import intake
from .reading_form import progress
from .session import Session
from .widgets import aside, deferred, select

MOST_CELLS = 50_000


@dataclass
class Sheet:
    """The grid reports its changes against `cells`, and would lose its cursor if they changed.

    So they stay as long as the table in use, `source`, came from this grid.
    """

    key: str
    names: list[str]
    cells: list[list[str]]  # by row
    source: Source
    drawn: bool = False

    def edited(self) -> list[list[str]]:
        changes, rows = st.session_state.get(self.key, {}), [list(row) for row in self.cells]
        added = changes.get("added_rows", [])
        rows += [[""] * len(self.names) for _ in added]
        edits = [*changes.get("edited_rows", {}).items(), *enumerate(added, len(self.cells))]
        for i, values in edits:
            for j, value in values.items():
                if j.isdecimal():
                    rows[int(i)][int(j)] = "" if value is None else str(value)
        deleted = set(changes.get("deleted_rows", []))
        return [row for i, row in enumerate(rows) if i not in deleted]


def _open_sheet(names: Sequence[str], rows: list[list[str]], source: Source) -> Sheet:
    st.session_state["sheets"] = st.session_state.get("sheets", 0) + 1
    sheet = Sheet(f"grid-{st.session_state['sheets']}", list(names), rows, source)
    st.session_state["sheet"] = sheet
    return sheet


def draw(session: Session) -> None:
    say, found = session.say, progress(session)
    if found.frame is None or len(found.frame) * len(found.frame.names) > MOST_CELLS:
        aside(say("data.cannot-edit", most=f"{MOST_CELLS:,}"))
        return
    sheet: Sheet | None = st.session_state.get("sheet")
    # Streamlit forgets a grid's changes once it has been off screen.
    forgotten = sheet is not None and sheet.drawn and sheet.key not in st.session_state
    if sheet is None or sheet.source is not found.source or forgotten:
        rows = [list(row) for row in zip(*found.frame.columns, strict=True)]
        sheet = _open_sheet(found.frame.names, rows, found.source)
    # Columns go by position, since a name such as _index means something to the grid.
    keys = [str(j) for j in range(len(sheet.names))]
    st.data_editor(
        pd.DataFrame(sheet.cells, columns=keys, dtype="string"),
        key=sheet.key,
        num_rows="dynamic",
        hide_index=True,
        height=400,
        placeholder="",
        column_config=dict(zip(keys, map(st.column_config.TextColumn, sheet.names), strict=True)),
        on_change=deferred(_use, session, sheet),
    )
    sheet.drawn = True
    _column_tools(session, sheet)
    aside(say("data.edit-note"))


def _use(session: Session, sheet: Sheet, renamed: dict[str, str | None] | None = None) -> None:
    """A grid that makes no table yet stays as it is typed, and so does the table in use."""
    found = progress(session)
    assert found.frame is not None
    rows = [row for row in sheet.edited() if any(map(str.strip, row))]
    with session.attempt():
        frame = typed_frame(sheet.names, list(zip(*rows, strict=True)), found.frame.declared)
        intake.revise(session, frame, found.reading.renamed(renamed or {}))
    sheet.source = progress(session).source


def _column_tools(session: Session, sheet: Sheet) -> None:
    say, names = session.say, sheet.names
    at = min(session.kept.get("column", 0), len(names) - 1)

    def change(action: str) -> None:
        name, rows = tidy(st.session_state["column-name"]), sheet.edited()
        with session.attempt():
            if action != "delete" and (not name or name in names):
                raise InputError("data.need-new-name")
            renamed: dict[str, str | None] = {}
            for row in (header := list(names), *rows):
                if action == "add":
                    row.insert(max(0, len(row) - 1), name if row is header else "")
                elif action == "delete":
                    del row[at]
            if action != "add":
                renamed = {names[at]: name if action == "rename" else None}
            if action == "rename":
                header[at] = name
            st.session_state["column-name"] = ""
            _use(session, _open_sheet(header, rows, sheet.source), renamed)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        select("column", say("data.column"), dict(enumerate(names)), at, session.keeper("column"))
        st.button(
            say("data.delete-column"), disabled=len(names) < 3, on_click=deferred(change, "delete")
        )
        st.text_input(say("data.new-name"), key="column-name")
        st.button(say("data.rename-column"), on_click=deferred(change, "rename"))
        st.button(say("data.add-column"), on_click=deferred(change, "add"))
