"""Sets up the session, then runs the page that the address names."""

from __future__ import annotations

import gc
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from engine.render.html import div, escape, stylesheet
from engine.wording import InputError

from . import address, bridge, stage
from .bridge import Action
from .session import Session, current
from .widgets import run_deferred, show

PAGES = ("grow", "prune", "predict", "compare", "practice", "textbook", "data", "warmup")
gc.freeze()  # the libraries are loaded for good, and no collection need search them again

FOLDER = Path(__file__).resolve().parents[1] / "pages"


def run() -> None:
    st.set_page_config(page_title="SplitSteps", page_icon="🌳", layout="wide")
    if "session" not in st.session_state:
        st.session_state["session"] = address.Restoring(st.query_params.to_dict(), None).session()
        current().dark = st.context.theme.type == "dark"
    session = current()
    pages = {
        name: st.Page(
            FOLDER / f"{name}.py",
            title=session.say(f"app.page-{name}"),
            url_path=name,
            default=name == "grow",
            visibility="hidden" if name == "warmup" else "visible",
        )
        for name in PAGES
    }
    chosen = st.navigation(list(pages.values()), position="top")
    name = chosen.url_path or "grow"
    if (wanted := st.session_state.pop("wanted", name)) != name and wanted in pages:
        st.switch_page(pages[wanted])
    if st.session_state.setdefault("page", name) != name:
        st.session_state["page"], session.beat, session.autoplay = name, 0, 0
        session.error = session.error if session.draft else None
    styles = _styles(session)
    st.session_state["outside"] = (styles, session.say)
    st.html(f"<style>{stylesheet()}{bridge.asset('page.css')}{styles}</style>")
    st.session_state["routing"] = True
    try:
        chosen.run()
    finally:
        st.session_state["routing"] = False
    show(stage.glossary(current().say), "ss-glossary")


def _styles(session: Session) -> str:
    size = f"html{{font-size:{16 * session.look.scale}px}}"  # Streamlit measures all in rem
    english = bridge.asset("english.css") * (session.language == "en")
    return size + english + bridge.asset("lecture.css") * session.lecture


def page(draw: Callable[[Session], None]) -> None:
    """On a first visit to /prune, Streamlit runs pages/prune.py without app.py."""
    if st.session_state.get("routing"):
        _body(draw)
    else:
        run()


@st.fragment
def _body(draw: Callable[[Session], None]) -> None:
    """A step runs only this again, and leaves the navigation and the styles as they are."""
    # Actions that an interrupted run did not reach are still waiting.
    waiting = st.session_state.setdefault("waiting", [])
    waiting += [action for action in bridge.new_actions() if not _handled(action)]
    session = current()
    with st.container(key="page"):
        with st.container(key="busy"):
            run_deferred()
        changed = (_styles(session), session.say) != st.session_state["outside"]
        if changed or "wanted" in st.session_state:
            st.rerun()
        try:
            draw(session)
        except InputError as error:
            show(div("ss-error", escape(session.say.tell(error.message)), role="alert"))
    waiting.clear()
    bridge.mount(session)
    address.write(session, st.session_state["page"])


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
        case Action("page", [str(name)]):
            st.session_state["wanted"] = name
        case Action("open", [str(target)]):
            name, _, query = target.partition("?")
            st.session_state["wanted"] = name or "grow"
            st.session_state["session"] = opened = address.followed(query, session)
            opened.lecture, opened.ask_first = session.lecture, session.ask_first
        case Action("address", [str(query)]) if query:
            st.session_state["session"] = address.followed(query.lstrip("?"), session)
        case _:
            return False
    return True
