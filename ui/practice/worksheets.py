"""Worksheets: the instructor's choices, a preview, and the zip."""

from __future__ import annotations

import io
import secrets
import zipfile
from typing import Any

import streamlit as st

from engine.practice import worksheet
from engine.practice.draw import Request
from engine.render.html import div, escape, panel_head
from engine.steps.blocks import Panel
from engine.wording import InputError

from .. import stage
from ..session import Session
from ..widgets import aside, bound, cards, download, segments, show


def draw(session: Session) -> None:
    say = session.say
    stage.title(say("worksheet.headline"))
    left, right = cards()
    with left:
        request, seed, variants = _choices(session)
        try:
            worksheet.check_request(request)
            first = worksheet.variant(request, seed, 1, say)
            _make(session, request, seed, variants)
        except InputError as error:
            show(div("ss-error", escape(say.tell(error.message)), role="alert"))
            return
    with right:
        show(panel_head(Panel(say("worksheet.preview"), ())) + worksheet.statement(first, say))


def _choices(session: Session) -> tuple[Request, int, int]:
    say = session.say
    defaults = {
        "algorithm": "id3",
        "size": Request.rows,
        "variants": 30,
        "features": [],
        "seed": secrets.randbelow(10**6),
    }
    chosen = st.session_state.setdefault("worksheet", defaults)

    def state(name: str) -> dict[str, Any]:
        return bound(f"worksheet-{name}", chosen[name], lambda value: chosen.update({name: value}))

    names = {name: say(f"algorithm.{name}") for name in worksheet.ALGORITHMS}
    segments(
        "worksheet-algorithm",
        say("app.algorithm"),
        names,
        chosen["algorithm"],
        lambda name: chosen.update(algorithm=name),
    )
    labels = {feature: say(f"worksheet.{feature}") for feature in worksheet.FEATURES}
    st.pills(
        say("worksheet.features"),
        list(labels),
        selection_mode="multi",
        format_func=labels.__getitem__,
        **state("features"),
    )
    with st.container(horizontal=True):
        st.number_input(
            say("worksheet.size"), worksheet.FEWEST_ROWS, worksheet.MOST_ROWS, **state("size")
        )
        st.number_input(say("worksheet.variants"), 1, worksheet.MOST_VARIANTS, **state("variants"))
    st.number_input(say("worksheet.seed"), 0, worksheet.MOST_SEED, **state("seed"))
    aside(say("worksheet.same-seed"))
    request = Request(chosen["algorithm"], chosen["size"], frozenset(chosen["features"]), say.book)
    return request, chosen["seed"], chosen["variants"]


def _make(session: Session, request: Request, seed: int, variants: int) -> None:
    say, order = session.say, (request, seed, variants, session.say)
    made_for, packed = session.kept.get("worksheets", (None, b""))
    if made_for != order and st.button(say("worksheet.make"), type="primary"):
        bar, data = st.progress(0.0, say("worksheet.making")), io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for done in range(1, variants + 1):
                for name, content in worksheet.files(request, seed, say, done).items():
                    archive.writestr(name, content)
                bar.progress(done / variants, say("worksheet.making"))
        session.kept["worksheets"] = (order, data.getvalue())
        st.rerun()
    if made_for == order:
        download(say("worksheet.download", n=variants), "worksheets.zip", lambda: packed)
