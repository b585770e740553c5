"""Moving through a lesson: the controls, and what each key and click does."""

from __future__ import annotations

from functools import partial

import streamlit as st

from engine.lessons.growing.lesson import Growing
from engine.options import read_whole
from engine.render.budget import budgets
from engine.render.html import escape, tag
from engine.steps.asking import asked
from engine.steps.blocks import Listing, Slide
from engine.steps.lesson import Lesson
from engine.wording import InputError, Message

from . import listings
from .bridge import Action, button
from .session import Session
from .shared import shared
from .widgets import show

ICONS = {
    "first": "M6 5v10M14 5l-5 5 5 5",
    "back": "M12.5 5l-5 5 5 5",
    "next": "M7.5 5l5 5-5 5",
    "skip": "M5 5l5 5-5 5M11 5l5 5-5 5",
    "last": "M14 5v10M6 5l5 5-5 5",
    "lecture": "M3 4h14v10H3zM7 17h6",
    "leave": "M5 5l10 10M15 5L5 15",
}


def icon(name: str) -> str:
    return f'<svg viewBox="0 0 20 20" aria-hidden="true"><path d="{ICONS[name]}"></path></svg>'


def current_step(session: Session, page: str, lesson: Lesson) -> Slide:
    """Carries out the keys and clicks since the last run, and tells the step that they lead to."""
    _follow_link(session, page, lesson)
    name = session.at.get(page, "")
    if lesson.position(name) is None:
        name, session.beat = lesson.name(0), session.beat * (page not in session.at)
    session.at[page] = name
    waiting: list[Action] = st.session_state["waiting"]
    while waiting:
        _act(session, page, lesson, waiting.pop(0))
    step = _told(session, lesson, session.at[page])
    session.at[page] = step.name
    if session.at[page] == lesson.name(len(lesson) - 1) and session.beat + 1 >= _beats(
        session, step
    ):
        session.autoplay = 0
    return asked(step) if session.ask_first and step.question and session.beat == 0 else step


def _told(session: Session, lesson: Lesson, name: str) -> Slide:
    work, tell = session.work, partial(lesson.step, name, session.say)
    if not isinstance(lesson, Growing):
        return tell()
    return shared(
        session, (work.document.name, work.document.reading, work.settings, name, session.say), tell
    )


def _follow_link(session: Session, page: str, lesson: Lesson) -> None:
    name, position = session.extras.pop("at", None), session.extras.pop("step", None)
    try:
        if name is None and position is not None:
            name = lesson.name(read_whole("step", position, 1, len(lesson)) - 1)
        if name is not None:
            lesson.find(name)
            session.at[page] = name
    except InputError as error:
        which = "step" if name is None else "at"
        session.notices.append(Message("link.ignored", name=which, why=error.message))


def _beats(session: Session, step: Slide) -> int:
    """How many presses a step takes: two if it asks first, or one for each page of its list."""
    if session.ask_first and step.question:
        return 2
    lists = [
        (b, x) for x in budgets(step, "right") for b in x.panel.blocks if isinstance(b, Listing)
    ]
    return len(listings.page_starts(session, *lists[0])) if lists and session.lecture else 1


def _act(session: Session, page: str, lesson: Lesson, action: Action) -> None:
    def beats(name: str) -> int:
        slow = session.ask_first or session.lecture
        return _beats(session, _told(session, lesson, name)) if slow else 1

    name, beat = session.at[page], 0
    match action:
        case Action("move", [by]) if int(by) > 0:
            following = lesson.moved(name, 1)
            if session.beat + 1 < beats(name):
                beat = session.beat + 1
            else:
                name, beat = following, session.beat if following == name else 0
        case Action("move", _):
            if 0 < session.beat < beats(name):
                beat = session.beat - 1
            elif (before := lesson.moved(name, -1)) != name:
                name, beat = before, beats(before) - 1
        case Action("first", _):
            name = lesson.name(0)
        case Action("last", _):
            name = lesson.name(len(lesson) - 1)
        case Action("skip", _):
            name = lesson.skipped(name)
        case Action("go", [str(wanted)]) if lesson.position(wanted) is not None:
            name = wanted
        case Action("beat", [wanted]):
            beat = int(wanted)
        case _:
            return
    session.at[page], session.beat = name, beat


def controls(session: Session, page: str, lesson: Lesson) -> None:
    say, position = session.say, (lesson.position(session.at[page]) or 0) + 1
    counter = tag("b", "ss-counter", escape(f"{position} / {len(lesson)}"))
    skip = button(icon("skip"), "skip", label=say("app.next-node")) if lesson.has_skips else ""
    show(
        button(icon("first"), "first", label=say("app.first"))
        + button(icon("back"), "move", -1, say("app.back"))
        + counter
        + button(icon("next"), "move", 1, say("app.next"), "ss-primary")
        + skip
        + button(icon("last"), "last", label=say("app.last")),
        "ss-stepper",
    )
