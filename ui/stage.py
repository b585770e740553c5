"""A step on the page: the headline, the panels and the algorithm's outline."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import groupby

import plotly.graph_objects as go
import streamlit as st

from engine.explain.blocks import (
    Band,
    Block,
    Gaps,
    Listing,
    Note,
    Panel,
    Plot,
    Ranking,
    Sketch,
    Step,
    Thresholds,
)
from engine.explain.measure import ems
from engine.render import charts
from engine.render.charts import Look
from engine.render.dot import placed_dot
from engine.render.html import Writer, as_markdown_maths, div, escape, legend, panel_head, tag
from engine.render.layout import SMALLEST_SCALE, Room, lay_out
from engine.wording import Voice, catalogue

from . import listings
from .session import Session
from .shared import shared
from .widgets import show

CIRCLED = "①②③④⑤⑥⑦⑧⑨"
WIDTHS = {
    "working": 428,
    "tree": 798,
    "even": 614,
    "pair": 614,
}  # of a tree in the left column, in pixels
CHART_OPTIONS = {"displayModeBar": False, "doubleClick": False}


def writer(session: Session) -> Writer:
    return Writer(session.say, as_markdown_maths, live=True)


def draw(session: Session, step: Step, remark: str = "", tools: str = "") -> None:
    """`remark` is HTML for the headline's side, and `tools` for the outline's."""
    lead = div("ss-lead", writer(session).block(Note(step.lead, "verdict"))) if step.lead else ""
    show(div("ss-top", _headline(step, remark)) + lead)
    under = "lead" if step.lead else "nothing" if step.outline else "bar"
    with st.container(key=f"stage-{step.layout}-under-{under}"):
        for side, panels in (("left", step.left), ("right", step.right)):
            with st.container(key=side):
                for i, panel in enumerate(panels):
                    with st.container(key=f"panel-{side}-{i}"):
                        draw_panel(session, panel, f"{side}-{i}", _room(session, step, side))
    stages = (
        tag("li", "ss-current" * (i == step.stage), f"{CIRCLED[i]} {escape(text)}")
        for i, text in enumerate(step.outline)
    )
    show(tag("ol", "ss-outline", "".join(stages)) + tools if step.outline else "", "ss-foot")


def title(headline: str, more: str = "", where: str = "") -> None:
    """The headline of a page that has no steps. `more` is HTML."""
    show(_headline(Step("", where, headline, (), (), ("", ())), more), "ss-top")


def pill(text: str, more: str = "") -> str:
    return div("ss-remark", tag("span", "", escape(text)) + more)


def _headline(step: Step, remark: str) -> str:
    where = tag("span", "ss-where", escape(step.where)) if step.where else ""
    text = tag("span", "ss-text", escape(step.headline), style=f"--ems:{ems(step.headline):.1f}")
    title = div(
        "ss-headline", text, role="heading", aria_level=1, aria_live="polite", data_step=step.name
    )
    return where + title + remark + legend(step)


def _room(session: Session, step: Step, side: str) -> Room:
    width = WIDTHS[step.layout] if side == "left" else 1228 - WIDTHS[step.layout]
    alone = len(step.left) == 1 and step.layout != "working"
    height = (552 if step.outline else 524) if alone else 350 if step.outline else 340
    room = Room(width, 262 if step.lead else height, scrolls=not session.lecture)
    # Two trees side by side are drawn at one size.
    return replace(room, largest=SMALLEST_SCALE) if step.layout == "pair" else room


def draw_panel(session: Session, panel: Panel, name: str, room: Room) -> None:
    picker = next((block for block in panel.blocks if isinstance(block, Thresholds)), None)
    if picker is not None:
        listings.threshold_head(session, panel, picker)
    elif panel.title:
        show(panel_head(panel))
    blocks = [block for block in panel.blocks if block is not picker]
    drawn_apart = Sketch | Gaps | Ranking | Plot | Listing
    for apart, run in groupby(blocks, key=lambda block: isinstance(block, drawn_apart)):
        if not apart:
            together = tuple(run)
            html = shared(session, (together, session.say), partial(blocks_html, session, together))
            show(html, "ss-blocks")
            continue
        for block in run:
            if isinstance(block, Sketch):
                draw_tree(session, block, room)
            elif isinstance(block, Listing):
                listings.paged(session, block, writer(session))
            else:
                draw_chart(session, block, f"{name}-{blocks.index(block)}", _spare_height(panel))


def blocks_html(session: Session, blocks: Iterable[Block]) -> str:
    return "".join(map(writer(session).block, blocks))


def draw_tree(session: Session, sketch: Sketch, room: Room) -> None:
    key = (sketch, room, session.look)
    st.graphviz_chart(shared(session, key, partial(_dot, *key)), width="stretch")


def _dot(sketch: Sketch, room: Room, look: Look) -> str:
    layout = lay_out(sketch, room)
    scale = layout.scale_in(room)
    scrolls = layout.width * scale > room.width * 1.25  # a little too wide is drawn smaller
    return placed_dot(layout, look.theme, scale * look.scale, scrolls=scrolls)


def _spare_height(panel: Panel) -> int:
    """What a chart may take of the stage, beside the notes and the working in its panel."""
    taken = 0
    for block in panel.blocks:
        if isinstance(block, Band):
            taken += 22 + 54 * len(block.formulas)
        elif isinstance(block, Note):
            taken += 14 + 26 * (1 + int(ems(block.text) // 44))
    return 556 - taken


def draw_chart(session: Session, block: Block, name: str, spare: int = 400) -> None:
    look = session.look
    if isinstance(block, Gaps):
        figure = charts.gaps_chart(block, look)
    elif isinstance(block, Ranking):
        rows = len(block.columns[0].bars)
        figure = charts.ranking_chart(
            block, look, block.height or max(28 * rows + 52, min(spare, 110 * rows))
        )
    else:
        assert isinstance(block, Plot)
        figure = charts.plot_chart(block, look)
    # The tests validate every kind of figure; here that would take longer than the rest of a step.
    chart = go.Figure(figure, _validate=False)
    height = figure["layout"]["height"]
    st.plotly_chart(chart, theme=None, height=height, config=CHART_OPTIONS, key=f"chart-{name}")


@cache
def glossary(say: Voice) -> str:
    """The notes that terms open. The browser shows and hides them with no help from the server."""
    terms = [key for key in catalogue() if key.startswith("term.") and not key.endswith("-note")]
    return "".join(
        div(
            "ss-gloss",
            tag("b", "", escape(say(key))) + div("", escape(say(f"{key}-note"))),
            id=key.replace(".", "-"),
            popover="auto",
        )
        for key in terms
    )
