"""Taking in a table. If it cannot be used, the learner's table and step stay as they are."""

from __future__ import annotations

import streamlit as st

from engine.render.html import div, escape
from engine.tables.document import Document, Source
from engine.tables.limits import MOST_MEGABYTES
from engine.tables.reading import Reading

from .reader import read_aside
from .session import Draft, Session
from .widgets import deferred, show
from .work import builtin_work, own_work, revised_work


def _read(session: Session, name: str, source: Source, reading: Reading) -> Document:
    with st.spinner(session.say("app.reading")):
        return read_aside(name, source, reading)


def open_builtin(session: Session, name: str) -> None:
    with session.attempt():
        session.start(builtin_work(name), [])


def back_to_own(session: Session) -> None:
    if session.own_work is not None:
        session.start(session.own_work, [])


def open_own(session: Session, name: str, source: Source, reading: Reading | None = None) -> None:
    session.draft = Draft(name, source, reading or Reading())
    with session.attempt():
        session.start(
            *own_work(_read(session, name, source, session.draft.reading), session.work.settings)
        )


def revise(session: Session, source: Source, reading: Reading) -> None:
    """An edit, or another way to read the same file; or to read the one that was refused."""
    work = session.work
    if session.draft is not None:
        open_own(session, session.draft.name, source, reading)
        return
    name = work.document.name if source is work.document.source else work.title(session.language)
    with session.attempt():
        session.revise(revised_work(work, _read(session, name, source, reading)))


def uploader(session: Session, name: str) -> None:
    """It takes a new key after each file, so that it never names a table that is not in use."""
    key = f"{name}-{st.session_state.get('uploads', 0)}"

    def take() -> None:
        if (file := st.session_state[key]) is not None:
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            deferred(open_own, session, file.name, file.getvalue())()

    label = session.say("app.upload", most=MOST_MEGABYTES)
    st.file_uploader(label, key=key, on_change=take)
    if session.error and session.draft and name == "menu-upload":
        show(div("ss-error", escape(session.say.tell(session.error))))
