"""A progress bar that appears only once the work has proved slow."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from engine.wording import Voice

PATIENCE = 0.4  # seconds


def said(key: str) -> str:
    """A cold link's tree grows before there is a session to name the language."""
    session = st.session_state.get("session")
    return str(session.say(key)) if session else Voice()(key)


@contextmanager
def progress_bar(key: str) -> Iterator[Callable[[float], None]]:
    started, bar = time.monotonic(), None

    def show(share: float) -> None:
        nonlocal bar
        if time.monotonic() - started > PATIENCE:
            bar = bar or st.empty()
            bar.progress(min(1.0, max(0.0, share)), said(key))

    try:
        yield show
    finally:
        if bar is not None:
            bar.empty()
