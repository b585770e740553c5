"""Widgets that show a value from the session and hand back changes to it.

A widget's key holds the language, because a picker whose labels are translated forgets its value.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.render.html import div, escape

from .session import Session, current

T = TypeVar("T")


def literal(text: str) -> str:
    """Text that Markdown leaves alone. The word joiners stop `<=` and `:x:` being rewritten."""
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060\\\\\\1\u2060", text)


def show(html: str, classes: str = "") -> None:
    """Through Markdown, which typesets the maths in it; `st.html` would not."""
    st.markdown(div(f"ss {classes}", html), unsafe_allow_html=True)


def aside(text: str) -> None:
    show(div("ss-note ss-aside", escape(text)))


def deferred(action: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A callback that waits for the page to run, since in a fragment it could show no progress."""
    return lambda: st.session_state.setdefault("deferred", []).append(partial(action, *arguments))


def run_deferred() -> None:
    """One that a new click interrupts is run again, and so is never lost."""
    waiting = st.session_state.get("deferred", [])
    while waiting:
        with current().attempt(keep_error=True):
            waiting[0]()
        del waiting[0]


def bound(name: str, value: object, apply: Callable[[Any], object]) -> dict[str, Any]:
    key = f"{name}-{current().language}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: deferred(apply, st.session_state[key])()}


def setter(attribute: str) -> Callable[[object], None]:
    return lambda value: setattr(current(), attribute, value)


def select(
    name: str,
    label: str,
    options: Mapping[T, str],
    value: T,
    apply: Callable[[T], object],
    **more: Any,
) -> None:
    """The widget sees only positions, so that None can be an option like any other."""
    values, labels = list(options), list(options.values())
    st.selectbox(
        label,
        range(len(values)),
        format_func=labels.__getitem__,
        filter_mode="contains" if len(values) > 15 else None,
        **bound(f"{name}-{hash(tuple(labels))}", values.index(value), lambda i: apply(values[i])),
        **more,
    )


def segments(
    name: str,
    label: str,
    options: Mapping[T, str],
    value: T,
    apply: Callable[[T], object],
    **more: Any,
) -> None:
    st.segmented_control(
        label,
        list(options),
        format_func=lambda option: options[option],
        required=True,
        **bound(f"{name}-{current().work.settings.book}", value, apply),
        **more,
    )


def views(session: Session, stem: str, names: tuple[str, ...]) -> str:
    """A page's switch between its views. The link holds the choice."""
    view = session.extras.get("view", "")
    view = view if view in names else names[0]
    labels = {name: session.say(f"{stem}.{name}") for name in names}

    def use(name: str) -> None:
        session.extras["view"] = name

    segments(f"view-{stem}", stem, labels, view, use, label_visibility="collapsed")
    return view


def tabs(session: Session, stem: str, names: tuple[str, ...]) -> str:
    """Like `views`, but the choice stays out of the link, and outlasts a change of table."""
    key = f"tab-{names[0]}"
    labels = {name: session.say(f"{stem}.{name}") for name in names}
    tab: str = st.session_state.setdefault(key, names[0])

    def use(name: str) -> None:
        st.session_state[key] = name

    segments(key, stem, labels, tab, use, label_visibility="collapsed")
    return tab


def cards(*, even: bool = False) -> tuple[DeltaGenerator, DeltaGenerator]:
    """Side by side: a narrow one and a wide one, unless they are to be even."""
    with st.container(key="cards-even" if even else "cards"):
        return st.container(key="card-left"), st.container(key="card-right")


def download(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    """The file is made only on a click, in another thread, so `make` must not use the session."""
    st.download_button(label, make, name, key=f"download-{name}", on_click="ignore")
