"""Add to lecture: the step on screen, or its whole node."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine.lectures.file import Lecture, Part
from engine.lessons.growing.lesson import Growing
from engine.render.page.html import escape, tag
from engine.steps.choosing import TO
from engine.tables.packed import pack
from engine.wording import Message

from ..screen.controls import button
from ..screen.screen import Body, Screen
from ..state.address import address_of
from ..state.state import State
from ..state.trees import own_trees, pack_trees
from .kept import Lectures

KEYS = {"step": "L", "node": "⇧L"}
# A lecture's links pass through no server. This much still lets zlib store a repeated table once.
MOST_PACKED_CHARACTERS = 20_000


def offer(screen: Screen, body: Body) -> list[str]:
    """The buttons. Their keys work whether or not they are shown."""
    if not (body.lesson and body.slide) or screen.state.page == "lecture":
        return []
    steps = {"step": body.slide.name}
    if isinstance(body.lesson, Growing) and body.slide.node is not None:
        names = body.lesson.names_at(body.lesson.tree.nodes[body.slide.node])
        steps["node"] = TO.join(dict.fromkeys((names[0], names[-1])))
    for scope in KEYS:
        screen.on(f"add-{scope}", partial(_add, screen, steps.get(scope, steps["step"])))
    return [
        button(escape(screen.say(f"lecture.add-{scope}")) + tag("kbd", "", key), f"add-{scope}")
        for scope, key in KEYS.items()
        if scope in steps
    ]


def _add(screen: Screen, steps: str, _: object) -> None:
    visit = screen.visit
    lectures = Lectures(visit, screen.say)
    lecture = lectures[lectures.current] if lectures.current else Lecture()
    part = Part(_link(screen), (steps,), screen.state.ask)
    if [(last.link, last.steps) for last in lecture.parts[-1:]] != [(part.link, part.steps)]:
        lecture = replace(lecture, parts=(*lecture.parts, part))
    name = lectures.keep(lectures.current, lecture)
    visit.done = Message("lecture.added", title=lectures.titles[name], n=len(lecture.parts))


def _link(screen: Screen) -> str:
    """It holds the instructor's own table and tree, and leaves the language to the room."""
    state = screen.state
    setup = state.setup
    packed = None
    if setup.builtin is None and not setup.is_tree_alone:
        packed = pack(setup.own_name or "", screen.work.document.frame, MOST_PACKED_CHARACTERS)
    texts = own_trees(state, screen.visit.cache)
    there = State(setup, state.showing, page=state.page, place=state.place).at({"beat": None})
    address = address_of(there, packed, pack_trees(texts) if texts else "")
    return address.replace(f"&lang={state.showing.lang}", "", 1)
