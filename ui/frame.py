"""What surrounds every page: the toolbar above it, and the notices."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.render.html import div, escape
from engine.steps.blocks import Slide
from engine.steps.lesson import Lesson
from engine.trees.tree import Tree

from . import stage, stepping
from .bridge import button
from .rows_menu import rows_menu
from .session import Session
from .settings_menu import settings_menu
from .share_menu import share_menu
from .teach_menu import teach_menu
from .widgets import show


@dataclass(frozen=True)
class Showing:
    """The step on screen, its lesson, and the tree that the lesson ends with."""

    page: str
    lesson: Lesson
    step: Slide
    tree: Tree


def top(session: Session, showing: Showing | None = None) -> None:
    """The toolbar and the notices."""
    say, step = session.say, showing.step if showing else None
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", width="content"):
        settings_menu(session)
        node = None if step is None or step.node is None else session.work.tree.nodes.get(step.node)
        rows_menu(session, node)
        teach_menu(session)
        if showing is None:
            share_menu(session, session.work.tree)
        else:
            share_menu(session, showing.tree, showing.lesson, showing.step)
        other = {"zh": ("EN", "en"), "en": ("中文", "zh")}[session.language]
        buttons = button(other[0], "language", other[1], say("app.other-language"))
        if session.lecture:
            buttons += button(stepping.icon("leave"), "lecture", 0, say("app.leave-lecture"))
        else:
            buttons += button(stepping.icon("lecture"), "lecture", 1, say("app.lecture"))
        show(buttons, "ss-pager ss-switches")
        if showing is not None and len(showing.lesson) > 1:
            stepping.controls(session, showing.page, showing.lesson)
    _notices(session)


def _notices(session: Session) -> None:
    """Always one element, so that those after it keep their places and are not drawn anew."""
    say, html = session.say, ""
    if session.error is not None:
        kept = " " + say("app.work-kept", name=session.work.title(session.language))
        text = say.tell(session.error) + kept * bool(session.draft)
        html += div("ss-error", escape(text), role="alert")
    html += "".join(div("ss-notice", escape(say.tell(m)), role="status") for m in session.notices)
    close = button(stepping.icon("leave"), "dismiss", label=say("app.dismiss"))
    show(div("ss-notices", div("", html) + close) if html else "")


def bar() -> DeltaGenerator:
    """A page's own controls, in a row above the headline."""
    return st.container(key="bar", horizontal=True, vertical_alignment="bottom")


def lesson_page(
    session: Session,
    page: str,
    lesson: Lesson,
    tree: Tree,
    *,
    controls: Callable[[], None] = lambda: None,
    remark: Callable[[Slide], str] = lambda _: "",
    tools: Callable[[Slide], str] = lambda _: "",
) -> None:
    step = stepping.current_step(session, page, lesson)
    top(session, Showing(page, lesson, step, tree))
    controls()
    stage.draw(session, step, remark(step), tools(step))
