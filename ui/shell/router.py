"""Streamlit's end of the app: the browser's actions go to its `Visit`, and the screen comes back.

Two components carry them. The outer one holds the scripts and styles, and says hello whenever the
browser connects. The inner one is in a fragment, so a step runs and sends nothing else.
"""

from __future__ import annotations

import gc
import json
import os
import time
from functools import cache, partial
from pathlib import Path

import streamlit as st

from engine.render.page.html import stylesheet
from engine.wording import Language, Voice

from ..screen import slots
from ..screen.visit import Action, Visit
from ..state.state import PAGES
from ..state.work import Progress, WorkCache
from . import frame

STATIC = Path(__file__).resolve().parents[1] / "static"
SCRIPTS = ("morph", "storage", "history", "pointing", "input", "bridge")
STYLES = ("controls", "homework", "phone")
RELAY = """export default function (component) {
  window.splitsteps.receive(component);
}"""
CHART_OPTIONS = {"displayModeBar": False, "doubleClick": False}
PATIENCE = 0.4  # seconds before a progress bar appears
# These come first, so that one keeps its place among Streamlit's elements when another is absent.
STEADY = ("graphviz-0", "plotly-0")

# A collection stalls the whole class. The libraries are loaded for good and need no searching,
# and most of a step's objects are gone before a rarer one would look at them.
gc.freeze()
gc.set_threshold(30_000, 10, 20)


@cache
def _joined(names: tuple[str, ...], suffix: str) -> str:
    return "\n".join((STATIC / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)


def run() -> None:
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


def _connect() -> None:
    styles = stylesheet("blocks", "page", "stage", "maths") + _joined(STYLES, "css")
    scripts = _joined(SCRIPTS, "js")
    outer = st.components.v2.component("app", css=styles, js=scripts, isolate_styles=False)
    hello = outer(key="app", data=PAGES, on_hello_change=lambda: None).get("hello")
    visit: Visit | None = st.session_state.get("visit")
    if hello and (visit is None or visit.epoch != hello["epoch"]):
        st.session_state["visit"] = Visit(
            visit.cache if visit else WorkCache(), _language(), hello, frame.page
        )
        st.session_state["relay"] = st.components.v2.component("relay", js=RELAY)
    if hello:
        _exchange()


@st.fragment
def _exchange() -> None:
    visit: Visit = st.session_state["visit"]
    sent = (st.session_state.get("actions") or {}).get("sent") or {}
    actions = sent["actions"] if sent.get("epoch") == visit.epoch else []
    visit.cache.progress = _progress_bar(visit.state.say)
    reply = visit.receive(Action(*action) for action in actions)
    data = json.dumps(reply, ensure_ascii=False).encode(errors="replace")  # bytes pass untouched
    st.session_state["relay"](key="actions", data=data, on_sent_change=lambda: None)
    elements: dict[str, slots.Element | None] = {**dict.fromkeys(STEADY), **visit.screen.slots}
    for name, element in elements.items():
        box = st.container(key=f"slot-{name}")
        if element is not None:
            with box:
                _draw(name, element, visit)


def _progress_bar(say: Voice) -> Progress:
    """It appears only once the work has proved slow."""
    started, bar = time.monotonic(), None

    def show(doing: str, share: float) -> None:
        nonlocal bar
        if time.monotonic() - started > PATIENCE:
            bar = bar or st.container(key="progress").empty()
            bar.progress(min(1.0, max(0.0, share)), say(doing))

    return show


def _draw(name: str, element: slots.Element, visit: Visit) -> None:
    match element:
        case slots.Graphviz(dot):
            st.graphviz_chart(dot, width="stretch")
        case slots.Plotly(figure, height, draggable):
            options = CHART_OPTIONS | {"edits": {"shapePosition": draggable}}
            st.plotly_chart(figure, theme=None, height=height, config=options, key=name)
        case slots.Upload(label, take):
            _uploader(name, label, take, visit)
        case slots.Download(label, file_name, make):
            st.download_button(label, make, file_name, key=name, on_click="ignore")
        case slots.Code(text):
            st.code(text)
        case slots.Markdown(text):
            st.markdown(text)
        case _:
            st.dataframe(element)


def _uploader(name: str, label: str, take: slots.Take, visit: Visit) -> None:
    """It takes a new key after each file, so that it never names one that is not in use."""
    key = f"{name}-{st.session_state.setdefault('uploads', 0)}"

    def uploaded() -> None:
        if (file := st.session_state[key]) is not None:
            st.session_state["uploads"] += 1
            visit.later(partial(take, file.name, file.getvalue()))

    st.file_uploader(label, key=key, on_change=uploaded, label_visibility="collapsed")
