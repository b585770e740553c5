"""A step on the page: the headline, the panels and the algorithm's outline."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial
from itertools import groupby

import plotly.graph_objects as go
import streamlit as st

from engine.render import charts
from engine.render.budget import Budget, Chart, budgets
from engine.render.dot import placed_dot
from engine.render.html import Writer, as_markdown_maths, div, escape, legend, panel_head, tag
from engine.render.layout import Area, lay_out
from engine.steps.blocks import (
    Block,
    Listing,
    Note,
    Plot,
    Ranking,
    Slide,
    ThresholdBars,
    Thresholds,
    TreeView,
)
from engine.steps.widths import ems
from engine.wording import Voice, catalogue

from . import listings
from .session import Session
from .shared import shared
from .widgets import show

CIRCLED = "①②③④⑤⑥⑦⑧⑨"
CHART_OPTIONS = {"displayModeBar": False, "doubleClick": False}


def writer(session: Session) -> Writer:
    return Writer(session.say, as_markdown_maths, live=True)


def draw(session: Session, step: Slide, remark: str = "", tools: str = "") -> None:
    """`remark` is HTML for the headline's side, and `tools` for the outline's."""
    lead = div("ss-lead", writer(session).block(Note(step.lead, "verdict"))) if step.lead else ""
    show(div("ss-top", _headline(step, remark)) + lead)
    under = "lead" if step.lead else "nothing" if step.outline else "bar"
    with st.container(key=f"stage-{step.layout}-under-{under}"):
        for side in ("left", "right"):
            with st.container(key=side):
                for i, budget in enumerate(budgets(step, side)):
                    with st.container(key=f"panel-{side}-{i}"):
                        draw_panel(
                            session,
                            budget,
                            f"{side}-{i}",
                            budget.area(step, scrolls=not session.lecture),
                        )
    stages = (
        tag("li", "ss-current" * (i == step.stage), f"{CIRCLED[i]} {escape(text)}")
        for i, text in enumerate(step.outline)
    )
    show(tag("ol", "ss-outline", "".join(stages)) + tools if step.outline else "", "ss-foot")


def title(headline: str, more: str = "", where: str = "") -> None:
    """The headline of a page that has no steps. `more` is HTML."""
    show(_headline(Slide("", where, headline, (), (), ("", ())), more), "ss-top")


def pill(text: str, more: str = "") -> str:
    return div("ss-remark", tag("span", "", escape(text)) + more)


def _headline(step: Slide, remark: str) -> str:
    where = tag("span", "ss-where", escape(step.where)) if step.where else ""
    text = tag("span", "ss-text", escape(step.headline), style=f"--ems:{ems(step.headline):.1f}")
    title = div(
        "ss-headline", text, role="heading", aria_level=1, aria_live="polite", data_step=step.name
    )
    return where + title + remark + legend(step)


def draw_panel(session: Session, budget: Budget, name: str, area: Area) -> None:
    panel = budget.panel
    picker = next((block for block in panel.blocks if isinstance(block, Thresholds)), None)
    if picker is not None:
        listings.threshold_head(session, panel, picker)
    elif panel.title:
        show(panel_head(panel))
    blocks = [block for block in panel.blocks if block is not picker]
    drawn_apart = TreeView | ThresholdBars | Ranking | Plot | Listing
    for apart, run in groupby(blocks, key=lambda block: isinstance(block, drawn_apart)):
        if not apart:
            together = tuple(run)
            html = shared(session, (together, session.say), partial(blocks_html, session, together))
            show(html, "ss-blocks")
            continue
        for block in run:
            if isinstance(block, TreeView):
                draw_tree(session, block, area)
            elif isinstance(block, Listing):
                listings.paged(session, block, budget, writer(session))
            elif isinstance(block, Chart):
                draw_chart(
                    session, block, f"{name}-{blocks.index(block)}", budget.chart_height(block)
                )


def blocks_html(session: Session, blocks: Iterable[Block]) -> str:
    return "".join(map(writer(session).block, blocks))


def draw_tree(session: Session, view: TreeView, area: Area) -> None:
    layout, look = lay_out(view, area), session.look
    scale = layout.scale_in(area)
    scrolls = layout.width * scale > area.width * 1.25  # a little too wide is drawn smaller
    st.graphviz_chart(
        placed_dot(layout, look.theme, scale * look.scale, scrolls=scrolls), width="stretch"
    )


def draw_chart(session: Session, block: Chart, name: str, height: int) -> None:
    figure = charts.figure_of(block, session.look, height)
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
