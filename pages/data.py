"""Can I use my own table?"""

import streamlit as st

from engine.render.html import div, escape, tag
from engine.tables.builtin import builtins
from engine.tables.document import typed_frame
from engine.tables.reading import Reading
from ui import editor, frame, intake, reading_form, router, stage
from ui.bridge import button, take
from ui.frames import downloads
from ui.session import Draft, Session
from ui.widgets import aside, cards, deferred, show, tabs

NEW_ROWS = 8


def draw(session: Session) -> None:
    for name in take("builtin"):
        intake.open_builtin(session, name)
    for _ in take("undo"):
        session.undo()
    say, work = session.say, session.work
    # What the reader noticed stands beside the table here, for as long as it holds.
    session.notices = [n for n in session.notices if n not in work.document.notices]
    frame.top(session)
    undo = button(escape(say("app.undo")), "undo") if session.history or session.draft else ""
    grow = button(escape(say("data.to-grow")), "page", "grow", classes="ss-primary")
    stage.title(summary(session), div("ss-actions", undo + grow))
    left, right = cards()
    with left:
        ways_in(session)
    with right:
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            view = tabs(session, "data", ("as-read", "edit"))
            if session.draft is None:
                downloads(session, work.document.frame, "table")
        if view == "edit":
            editor.draw(session)
        else:
            reading_form.draw(session)


def summary(session: Session) -> str:
    say, work = session.say, session.work
    if session.draft is not None:
        return say("data.draft", name=session.draft.name)
    return say(
        "data.summary",
        name=work.title(session.language),
        rows=f"{len(work.table):,}",
        attributes=len(work.table.attributes),
        leaves=len(work.tree.leaves),
    )


def ways_in(session: Session) -> None:
    say = session.say
    match tabs(session, "data", ("gallery", "upload", "paste", "new")):
        case "gallery":
            show("".join(gallery_entry(session, name) for name in builtins()), "ss-gallery")
        case "upload":
            intake.uploader(session, "upload")
            aside(say("data.formats"))
        case "paste":
            with st.form("paste", border=False):
                st.text_area(say("data.paste-here"), key="pasted", height=320)
                st.form_submit_button(
                    say("data.use-pasted"), type="primary", on_click=deferred(paste, session)
                )
        case "new":
            aside(say("data.new-note"))
            st.button(say("data.start-new"), type="primary", on_click=lambda: start_new(session))


def gallery_entry(session: Session, name: str) -> str:
    builtin, language = builtins()[name], session.language
    is_open = builtin is session.work.builtin and session.draft is None
    inner = tag("b", "", escape(builtin.title[language]))
    inner += div("ss-soft", escape(builtin.teaches[language]))
    if is_open:
        inner += div("ss-soft", escape(session.say("app.source", source=builtin.source[language])))
    return tag("button", "ss-current" * is_open, inner, data_act="builtin", data_with=name)


def paste(session: Session) -> None:
    data = st.session_state["pasted"].encode(errors="replace")
    intake.open_own(session, session.say("data.pasted"), data, Reading(encoding="utf_8"))


def start_new(session: Session) -> None:
    say = session.say
    names = [*(say("data.new-attribute", n=n) for n in (1, 2, 3)), say("data.new-target")]
    blank = typed_frame(names, [[""] * NEW_ROWS] * len(names))
    session.draft, session.error = Draft(say("data.my-table"), blank, Reading()), None
    st.session_state["tab-as-read"] = "edit"


router.page(draw)
