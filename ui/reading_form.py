"""How the table was read, with a control for each decision."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from engine.options import read_list, write_list
from engine.render.html import div, escape
from engine.tables.document import Source, read_cells
from engine.tables.frame import find_frame
from engine.tables.reading import DEFAULT_MISSING, SPACES, Cells, Frame, Reading, Role
from engine.tables.roles import with_role
from engine.tables.text import ENCODINGS
from engine.wording import InputError

from . import intake
from .frames import preview
from .session import Session
from .widgets import aside, bound, deferred, literal, select, show

ROLES: tuple[Role, ...] = ("categorical", "numeric", "target", "id", "dropped")
SEPARATORS = {
    ",": "comma",
    "\t": "tab",
    ";": "semicolon",
    "，": "wide-comma",
    SPACES: "spaces",
    "|": "bar",
}
MORE_ENCODINGS = ("shift_jis", "euc_kr", "cp1251", "cp1250")
COLUMNS_A_PAGE = 18


@dataclass(frozen=True)
class Progress:
    """How far a source could be read. Of the cells, only how they were taken apart is kept."""

    source: Source
    reading: Reading
    cells: Cells | None = None
    frame: Frame | None = None


def progress(session: Session) -> Progress:
    held = session.draft or session.work.document
    if session.draft is None:
        document = session.work.document
        return Progress(held.source, held.reading, document.layout, document.frame)
    if isinstance(held.source, Frame):
        return Progress(held.source, held.reading, frame=held.source)
    cells = frame = None
    with suppress(InputError):
        cells = read_cells(held.source, held.reading)
        frame = find_frame(cells, held.reading)
    return Progress(held.source, held.reading, cells, frame)


def draw(session: Session) -> None:
    say, found, document = session.say, progress(session), session.work.document

    def use(reading: Reading) -> None:
        intake.revise(session, found.source, reading)

    if session.draft is None:
        show("".join(div("ss-notice", escape(say.tell(notice))) for notice in document.notices))
        if coded := document.typed.coded:
            aside(say("data.coded", names=coded))
            changed = replace(found.reading, categorical=(*found.reading.categorical, *coded))
            st.button(say("data.as-categories"), on_click=deferred(use, changed))
        aside(_counts(session))
    if found.frame is not None:
        preview(session, found.frame)
        _roles(session, found.frame, found.reading, use)
    if session.draft is None and (document.table.id_name or found.reading.no_id):
        no_id = bound(
            "no-id", found.reading.no_id, lambda on: use(replace(found.reading, no_id=on))
        )
        st.toggle(say("data.no-id"), **no_id)
    with st.container(key="decisions", horizontal=True):
        if not isinstance(found.source, Frame):
            _file_decisions(session, found, use)
        _cell_decisions(session, found.reading, use)


def _counts(session: Session) -> str:
    table = session.work.table
    key = "data.counts" if session.work.tree.rules.target.classes else "data.counts-regression"
    return session.say(
        key, missing=table.missing_cells, target=table.target.name, classes=table.classes
    )


def _file_decisions(session: Session, found: Progress, use: Callable[[Reading], None]) -> None:
    say, reading, cells = session.say, found.reading, found.cells

    def decide(field: str, options: dict[Any, str], detected: object) -> None:
        """Other cells have other columns, so what was decided about those no longer holds."""
        chosen = getattr(reading, field)
        auto = say("data.found", what=options.get(detected, detected or "?"))
        options = {None: auto if chosen is None else say("data.auto"), **options}
        options.setdefault(chosen, str(chosen))
        fresh = reading.without_columns()
        select(
            field,
            say(f"data.{field}"),
            options,
            chosen,
            lambda v: use(replace(fresh, **{field: v})),
        )

    if cells is None or cells.format != "workbook":
        encodings = {name: name.replace("_", "-").upper() for name in (*ENCODINGS, *MORE_ENCODINGS)}
        decide("encoding", encodings, cells and cells.encoding)
    if cells is None or cells.format == "text":
        separators = {mark: say(f"data.{name}") for mark, name in SEPARATORS.items()}
        decide("separator", separators, cells and cells.separator)
    if cells is not None and cells.sheets:
        decide("sheet", {name: name for name in cells.sheets}, cells.sheet)
    if cells is None or cells.format != "arff":
        frame = found.frame
        headers = {True: say("data.has-header"), False: say("data.no-header")}
        decide("header", headers, frame and frame.header_line is not None)
        first = frame and (frame.header_line or frame.lines[0])
        lines = {n: say("data.line", n=n) for n in range(1, max(first or 0, 20) + 10)}
        decide("first_line", lines, first)


def _cell_decisions(session: Session, reading: Reading, use: Callable[[Reading], None]) -> None:
    say = session.say
    marks = {None: say("data.auto"), ".": "0.5", ",": "0,5"}
    select(
        "decimal",
        say("data.decimal"),
        marks,
        reading.decimal,
        lambda v: use(replace(reading, decimal=v)),
    )
    missing = write_list(DEFAULT_MISSING if reading.missing is None else reading.missing)
    state = bound("missing", missing, lambda text: use(replace(reading, missing=read_list(text))))
    st.text_input(say("data.missing"), **state)


def _roles(
    session: Session, frame: Frame, reading: Reading, use: Callable[[Reading], None]
) -> None:
    say, names = session.say, frame.names
    roles = None if session.draft else session.work.document.typed.roles
    start = 0
    if len(names) > COLUMNS_A_PAGE:
        pages = {
            i: f"{names[i]} … {names[i : i + COLUMNS_A_PAGE][-1]}"
            for i in range(0, len(names), COLUMNS_A_PAGE)
        }
        start = session.kept.get("columns", 0)
        start = start if start in pages else 0
        select("columns", say("data.columns"), pages, start, session.keeper("columns"))
    options: dict[Role | None, str] = {None: say("data.auto")} if roles is None else {}
    options |= {role: say(f"data.role-{role}") for role in ROLES}

    def picker(i: int, name: str) -> None:
        def change(role: Role | None) -> None:
            use(with_role(reading, names, roles, name, role))

        role = roles[i] if roles else reading.role_of(name)
        select(f"role-{i}", literal(name), options, role, change)

    with st.container(key="roles", horizontal=True):
        for i, name in list(enumerate(names))[start : start + COLUMNS_A_PAGE]:
            picker(i, name)
