"""Widgets that show a value from the session and hand back changes to it.

A widget's key holds the language, because a picker whose labels are translated forgets its value.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from engine.render.html import div, escape

from .session import current

T = TypeVar("T")


def literal(text: str) -> str:
    """Text that Markdown leaves alone. The word joiners stop `<=` and `:x:` being rewritten."""
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060\\\\\\1\u2060", text)


def show(html: str, classes: str = "") -> None:
    """Through Markdown, which typesets the maths in it; `st.html` would not."""
    st.markdown(div(f"ss {classes}", html), unsafe_allow_html=True)


def aside(text: str) -> None:
    show(div("ss-note ss-aside", escape(text)))


def bound(name: str, value: object, apply: Callable[[Any], object]) -> dict[str, Any]:
    key = f"{name}-{current().language}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: apply(st.session_state[key])}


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
