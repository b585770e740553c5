"""The link, the handouts and the pictures of the tree."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial

import segno
import streamlit as st

from engine.lessons.growing.lesson import Growing
from engine.render import handout
from engine.render.html import div, escape, tag
from engine.steps.blocks import Slide
from engine.steps.lesson import Lesson
from engine.tables.export import to_xlsx
from engine.trees.tree import Tree
from engine.wording import InputError

from .bridge import button, pop_up
from .session import Session
from .widgets import aside, download, segments, show

NAMES = {"html": "HTML", "markdown": "Markdown", "latex": "LaTeX"}


def share_menu(
    session: Session, tree: Tree, lesson: Lesson | None = None, step: Slide | None = None
) -> None:
    menu = st.popover(
        session.say("export.menu"), icon=":material/ios_share:", key="share", on_change="rerun"
    )
    if menu.open:
        with menu, st.container(key="share-menu"):
            _link(session)
            _room(session)
            if lesson is not None and step is not None:
                _within_limits(session, lambda: _handouts(session, lesson, step))
            _within_limits(session, lambda: _pictures(session, tree))


def _within_limits(session: Session, offer: Callable[[], None]) -> None:
    try:
        offer()
    except InputError as error:
        aside(session.say.tell(error.message))


def _link(session: Session) -> None:
    say, work = session.say, session.work
    if work.builtin is None and work.packed is None:
        aside(say("export.link-lacks-table"))
        download(say("export.table-file"), "table.xlsx", partial(to_xlsx, work.document.frame))
    show(button(escape(say("export.copy-link")), "copy-link", classes="ss-primary"), "ss-actions")
    if work.builtin or work.packed:
        aside(say("export.link-has-all" if work.builtin else "export.link-has-table"))


def _room(session: Session) -> None:
    """The address that `splitsteps serve --host` found, large enough to scan from a seat."""
    if url := os.environ.get("SPLITSTEPS_ROOM"):
        code = segno.make_qr(url).svg_inline(omitsize=True, light="white")
        inner = tag("b", "", escape(url)) + div("ss-qr", code)
        show(pop_up("room", escape(session.say("export.room")), inner), "ss-actions")


def _handouts(session: Session, lesson: Lesson, step: Slide) -> None:
    say, work = session.say, session.work
    scopes: dict[str, list[str] | None] = {"this-step": [step.name]}
    if isinstance(lesson, Growing) and step.node is not None:
        scopes["this-node"] = lesson.names_at(lesson.tree.nodes[step.node])
    scopes["all-steps"] = None
    scope = session.kept.get("scope")
    scope = scope if scope in scopes else "all-steps"
    labels = {name: say(f"export.{name}") for name in scopes}
    segments("scope", say("export.handout"), labels, scope, session.keeper("scope"))
    names = scopes[scope]
    handout.check_length(len(names or lesson))
    title = f"{work.title(session.language)} · {say(f'algorithm.{work.settings.algorithm}')}"

    def written(format_: str) -> str:
        steps = lesson.steps(say) if names is None else (lesson.step(n, say) for n in names)
        return "".join(handout.document(format_, title, steps, say))

    with st.container(horizontal=True):
        for format_, name in NAMES.items():
            download(name, f"handout.{handout.DOCUMENTS[format_]}", partial(written, format_))


def _pictures(session: Session, tree: Tree) -> None:
    say = session.say
    show(escape(say("export.tree")))
    with st.container(horizontal=True):
        download("DOT", "tree.dot", partial(handout.picture, "dot", tree, say))
        svg = handout.picture("svg", tree, say)
        download("SVG", "tree.svg", lambda: svg)
        show(button("PNG", "png", svg), "ss-actions")
