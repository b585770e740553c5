"""What surrounds every page: the toolbar above it, and the notices."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from engine.explain.blocks import Step
from engine.explain.lesson import Lesson
from engine.render.html import div, escape

from . import stage, stepping
from .bridge import button
from .rows_menu import rows_menu
from .session import Session
from .settings_menu import settings_menu
from .widgets import show


def toolbar(
    session: Session, more: Callable[[], None] | None = None, step: Step | None = None
) -> None:
    say = session.say
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", width="content"):
        settings_menu(session)
        node = None if step is None or step.node is None else session.work.tree.nodes.get(step.node)
        rows_menu(session, node)
        other = {"zh": ("EN", "en"), "en": ("中文", "zh")}[session.language]
        show(button(other[0], "language", other[1], say("app.other-language")), "ss-language")
        if more is not None:
            more()


def notices(session: Session) -> None:
    """Always one element, so that those after it keep their places and are not drawn anew."""
    say, html = session.say, ""
    if session.error is not None:
        kept = (
            " " + say("app.work-kept", name=session.work.title(session.language))
            if session.draft
            else ""
        )
        html += div("ss-error", escape(say.tell(session.error) + kept), role="alert")
    html += "".join(div("ss-notice", escape(say.tell(m)), role="status") for m in session.notices)
    close = button(stepping.icon("leave"), "dismiss", label=say("app.dismiss"))
    show(div("ss-notices", div("", html) + close) if html else "")


def lesson_page(
    session: Session,
    page: str,
    lesson: Lesson,
    remark: Callable[[Step], str] = lambda _: "",
    above: Callable[[], None] | None = None,
) -> Step:
    step = stepping.current_step(session, page, lesson)
    toolbar(session, lambda: stepping.controls(session, page, lesson), step)
    notices(session)
    if above is not None:
        above()
    stage.draw(session, step, remark(step))
    return step
