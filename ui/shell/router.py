"""Streamlit's end of the app: the browser's actions go to its `Exchange`, and a screen comes back.

Two components carry them. The outer one holds the scripts and styles, and says hello whenever the
browser connects. The inner one is in a fragment, so a step runs and sends nothing else.
"""

from __future__ import annotations

import asyncio
import json
import os
import time
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, cast

import plotly.graph_objects as go
import streamlit as st
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.render.page.html import escape, script, stylesheet, tag
from engine.tables.limits import MOST_MEGABYTES
from engine.wording import Language, Voice

from ..screen import slots
from ..state import pool
from ..state.state import PAGES
from ..state.work import Progress, WorkCache
from . import server
from .exchange import Action, Exchange

STATIC = Path(__file__).resolve().parents[1] / "static"
STYLES = ("controls", "homework", "lecture", "textbook", "phone", "streamlit")
RELAY = """export default function (component) {
  window.splitsteps.receive(component);
}"""
UNSEEN_CHART = go.Figure(layout={"template": "none"})
PATIENCE = 0.4  # seconds before a progress bar appears
STOPPING = 2.0  # seconds that a script is given to stop
# It comes first, so that it keeps its place among Streamlit's elements when another is absent.
STEADY = "graphviz-0"


@cache
def _static(suffix: str) -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in STATIC.glob(f"*.{suffix}")}


def run() -> None:
    server.prepare()
    st.set_page_config(page_title="SplitSteps", page_icon="🌳", layout="wide")
    # The address is the browser's to write. Streamlit need only know that these paths exist. Its
    # pages stay empty, since it clears a page's elements on Back.
    empty = partial(st.Page, lambda: None, title="SplitSteps")
    pages = [empty(default=True), *(empty(url_path=name) for name in PAGES)]
    st.navigation(pages, position="hidden").run()
    _connect()


def page(name: str) -> None:
    """On a first visit to /prune, Streamlit runs pages/prune.py in place of app.py."""
    if name == "__main__":
        run()


def _language() -> Language:
    """The browser's, unless `splitsteps serve --lang` has named one."""
    locale = os.environ.get("SPLITSTEPS_LANG") or st.context.locale or "zh"
    return "zh" if locale.lower().startswith("zh") else "en"


class Seat(NamedTuple):
    session: str
    state: SessionState
    cache: WorkCache


def _vacate(seat: Seat) -> None:
    """Streamlit would keep the session for a reconnection, and its uploads for ever. Even a closed
    one stays in a variable of its main loop, so its state is emptied, once its script has stopped.
    """
    loop = asyncio.get_running_loop()

    def close() -> None:
        if not runtime.get_instance().is_active_session(seat.session):
            runtime.get_instance().close_session(seat.session)
            loop.call_later(STOPPING, seat.state.clear)
            if not seat.cache.shelf.is_empty:
                loop.call_later(STOPPING, server.sweep_soon)

    loop.call_soon(close)


@st.cache_resource(scope="session", on_release=_vacate, show_spinner=False)
def _seat() -> Seat:
    """It lasts until the tab is disconnected."""
    context = get_script_run_ctx()
    assert context is not None
    return Seat(context.session_id, context.session_state._state, WorkCache())


def _connect() -> None:
    styles = stylesheet("blocks", "page", "stage", "maths")
    styles += "\n".join(_static("css")[name] for name in STYLES)
    scripts = _static("js") | {"fit": script("fit")}
    outer = st.components.v2.component(
        "app", css=styles, js=scripts["loader"], isolate_styles=False
    )
    data = {"pages": PAGES, "scripts": scripts, "mostBytes": MOST_MEGABYTES * 2**20}
    told = outer(key="app", data=data, on_hello_change=lambda: None, on_cancel_change=lambda: None)
    own_cache = _seat().cache
    if not (hello := told.get("hello")):
        return
    exchange: Exchange | None = st.session_state.get("exchange")
    if exchange is None or exchange.epoch != hello["epoch"]:
        st.session_state["exchange"] = Exchange(own_cache, _language(), hello)
        st.session_state["relay"] = st.components.v2.component("relay", js=RELAY)
    elif told.get("cancel"):  # only a run of the whole script interrupts one that is waiting
        exchange.cancel()
    _exchange()


@st.fragment
def _exchange() -> None:
    exchange: Exchange = st.session_state["exchange"]
    sent = (st.session_state.get("actions") or {}).get("sent") or {}
    actions = sent["actions"] if sent.get("epoch") == exchange.epoch else []
    exchange.visit.cache.progress = _progress_bar(exchange.visit.state.say)
    reply = exchange.receive(Action(*action) for action in actions)
    data = json.dumps(reply, ensure_ascii=False).encode(errors="replace")  # bytes pass untouched
    st.session_state["relay"](key="actions", data=data, on_sent_change=lambda: None)
    elements = exchange.screen.slots
    for name, element in {STEADY: None, **elements}.items():
        if isinstance(element, slots.Download | slots.Upload):
            pool.warm_up()
        if not isinstance(element, slots.Download | slots.Plotly):
            box = st.container(key=f"slot-{name}")
            if element is not None:
                with box:
                    _draw(name, element)
    plotly = exchange.visit.browser.plotly
    if plotly == "wanted" or (plotly == "absent" and "plotly-0" in elements):
        # A chart with no slot stays unseen. It makes the browser load Streamlit's Plotly.
        st.container(key="slot-unseen").plotly_chart(UNSEEN_CHART, theme=None)


def _progress_bar(say: Voice) -> Progress:
    """It appears only once the work has proved slow. Drawing it lets Streamlit interrupt."""
    started, bar = time.monotonic(), None

    def show(doing: str, share: float) -> None:
        nonlocal bar
        if time.monotonic() - started > PATIENCE:
            if bar is None:
                box = st.container(key="progress")
                bar = box.empty()
                box.html(
                    tag("button", "ss-cancel", escape(say("keeping.cancel")), data_act="cancel")
                )
            bar.progress(min(1.0, max(0.0, share)), say(doing))

    return show


def _draw(name: str, element: slots.Element) -> None:
    match element:
        case slots.Graphviz(dot):
            st.graphviz_chart(dot, width="stretch")
        case slots.Upload(label):
            _uploader(name, label)
        case slots.Code(text):
            st.code(text)
        case slots.Markdown(text):
            st.markdown(text)
        case _:
            st.dataframe(element)


def _uploader(name: str, label: str) -> None:
    """It takes a new key after each file, so that it never names one that is not in use.

    Streamlit keeps a callback for good, so this one holds nothing of the visit.
    """
    key = f"{name}-{st.session_state.setdefault('uploads', 0)}"

    def uploaded() -> None:
        file = st.session_state[key]  # a run that was already queued finds it deleted
        if isinstance(file, UploadedFile) and (context := get_script_run_ctx()):
            st.session_state["uploads"] += 1
            st.session_state["exchange"].upload(name, file.name, file.getvalue())
            cast(MemoryUploadedFileManager, context.uploaded_file_mgr).remove_file(
                context.session_id, file.file_id
            )

    st.file_uploader(label, key=key, on_change=uploaded, label_visibility="collapsed")
