"""The instructor's settings: the pace, asking first, and auto-play."""

from __future__ import annotations

import streamlit as st

from engine.lessons.growing.places import PACES
from engine.render.html import escape

from .bridge import button
from .session import Session
from .widgets import bound, segments, setter, show

AUTOPLAY_SECONDS = (2, 5, 10)
LESSON_PAGES = ("warmup", "grow", "prune", "predict", "compare", "textbook")


def teach_menu(session: Session) -> None:
    say = session.say
    menu = st.popover(say("app.teach"), icon=":material/school:", key="teach", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(key="teach-menu"):
        paces = {pace: say(f"app.pace-{pace}") for pace in PACES}
        segments("pace", say("app.pace"), paces, session.pace, setter("pace"))
        st.toggle(say("app.ask-first"), **bound("ask", session.ask_first, setter("ask_first")))
        speeds = {0: say("app.autoplay-off")}
        speeds |= {n: say("app.seconds", n=n) for n in AUTOPLAY_SECONDS}
        segments("autoplay", say("app.autoplay"), speeds, session.autoplay, setter("autoplay"))
        # Lecture mode hides the navigation.
        pages = LESSON_PAGES if session.lecture else LESSON_PAGES[:1]
        links = (button(escape(say(f"app.page-{page}")), "page", page) for page in pages)
        show(escape(say("app.go-to")))
        show("".join(links), "ss-actions")
