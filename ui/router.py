"""Sets up the session, then runs the page that the address names."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st

from engine.render.html import stylesheet

from . import address, bridge, stage
from .bridge import Action
from .session import Session, current
from .widgets import show

PAGES = ("grow",)
FOLDER = Path(__file__).resolve().parents[1] / "pages"


def run() -> None:
    st.set_page_config(page_title="SplitSteps", page_icon="🌳", layout="wide")
    if "session" not in st.session_state:
        st.session_state["session"] = address.Restoring(st.query_params.to_dict(), None).session()
        current().dark = st.context.theme.type == "dark"
    actions = bridge.new_actions()
    st.session_state["waiting"] = [action for action in actions if not _handled(action)]
    session = current()
    pages = {
        name: st.Page(
            FOLDER / f"{name}.py",
            title=session.say(f"app.page-{name}"),
            url_path=name,
            default=name == "grow",
        )
        for name in PAGES
    }
    chosen = st.navigation(list(pages.values()), position="top")
    name = chosen.url_path or "grow"
    if st.session_state.setdefault("page", name) != name:
        st.session_state["page"], session.beat, session.autoplay = name, 0, 0
    st.html(f"<style>{stylesheet()}{bridge.asset('page.css')}</style>")
    st.session_state["routing"] = True
    try:
        with st.container(key="page"):
            chosen.run()
    finally:
        st.session_state["routing"] = False
    with st.container(key="unseen"):
        show(stage.glossary(session))
        bridge.mount(session)
    address.write(session, name)


def page(draw: Callable[[Session], None]) -> None:
    """On a first visit to /prune, Streamlit runs pages/prune.py without app.py."""
    if st.session_state.get("routing"):
        draw(current())
    else:
        run()


def _handled(action: Action) -> bool:
    """The actions that mean the same on every page. The rest are left for the page."""
    session = current()
    match action:
        case Action("language", ["zh" | "en" as language]):
            session.language = language
        case Action("dismiss", _):
            session.error, session.notices = None, []
        case Action("screen", [screen, dark]):
            session.screen, session.dark = min(float(screen), 6.0), bool(dark)
        case Action("lecture", [on]):
            session.lecture, session.beat = on == "1", 0
        case Action("address", [str(query)]) if query:
            # The browser's Back and Forward buttons.
            link = dict(parse_qsl(query.lstrip("?"), keep_blank_values=True))
            restored = address.Restoring(link, session).session()
            restored.dark, restored.screen = session.dark, session.screen
            restored.history = session.history
            if session.work.builtin is None and restored.work.builtin is not None:
                restored.history.append(session.work)
            st.session_state["session"] = restored
        case _:
            return False
    return True
