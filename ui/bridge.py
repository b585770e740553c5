"""The server's end of bridge.js: the keys and clicks since the last run."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from engine.render.html import tag

from .session import Session


class Action(NamedTuple):
    name: str
    arguments: list[Any]


@cache
def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def new_actions() -> list[Action]:
    sent = (st.session_state.get("bridge") or {}).get("actions")
    if not sent:
        return []
    visit, seen = st.session_state.get("seen", ("", 0))
    fresh = [action for action in sent["recent"] if visit != sent["visit"] or action[0] > seen]
    st.session_state["seen"] = (sent["visit"], sent["recent"][-1][0])
    return [Action(name, arguments) for _, name, *arguments in fresh]


def take(name: str) -> list[Any]:
    """The argument of each waiting action of this name. They wait no longer."""
    waiting: list[Action] = st.session_state["waiting"]
    taken = [action.arguments[0] for action in waiting if action.name == name]
    waiting[:] = [action for action in waiting if action.name != name]
    return taken


def mount(session: Session) -> None:
    component = st.components.v2.component("bridge", js=asset("bridge.js"))
    data = {
        "language": session.language,
        "dark": session.dark,
        "screen": session.screen,
        "lecture": session.lecture,
        "autoplay": session.autoplay,
        "seen": st.session_state.get("seen", ("", 0))[1],
    }
    component(key="bridge", data=data, on_actions_change=lambda: None)


def button(
    inner: str, act: str, argument: object = None, label: str = "", classes: str = ""
) -> str:
    """A plain HTML button whose clicks queue up with the keys. `inner` is HTML."""
    names = {"aria_label": label, "title": label}
    return tag("button", f"ss-button {classes}", inner, data_act=act, data_with=argument, **names)


def pop_up(name: str, label: str, inner: str, classes: str = "ss-button") -> str:
    """A button and the box that it opens. The browser does that with no help from the server."""
    box = tag("div", "ss-gloss", inner, id=name, popover="auto")
    return tag("button", classes, label, popovertarget=name) + box


def link(inner: str, page: str, query: str, classes: str = "") -> str:
    """A click stays in this session, which a plain link would leave; copying it works as usual."""
    target = f"{page.removeprefix('grow')}?{query}"
    return tag("a", classes, inner, href=f"./{target}", data_act="open", data_with=target)
