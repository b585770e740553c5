"""A step on the page: the headline, the panels and the algorithm's outline."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import plotly.graph_objects as go

from engine.render import charts
from engine.render.budget import Budget, Chart, budgets
from engine.render.charts import PHONE_WIDTH, Look
from engine.render.dot import placed_dot
from engine.render.html import Writer, div, escape, legend, tag
from engine.render.layout import Area, lay_out
from engine.steps.blocks import (
    Block,
    Listing,
    Note,
    Panel,
    Plot,
    Ranking,
    Slide,
    Thresholds,
    TreeView,
)
from engine.steps.widths import ems
from engine.wording import Voice

from ..shell.screen import Screen
from ..shell.slots import Graphviz, Plotly, Slots
from . import listings

CIRCLED = "①②③④⑤⑥⑦⑧⑨"


@dataclass(frozen=True)
class Stage:
    """How a step is drawn. `beat` is the page of its list, and `menu` the menu that is open."""

    say: Voice
    look: Look
    slots: Slots = field(compare=False)
    lecture: bool = False
    beat: int = 0
    menu: str = ""

    def panels(self, slide: Slide, switch: str = "", more: str = "") -> str:
        """`switch` is HTML for the head of the first panel, and `more` for the foot of the last."""
        sides = []
        for side in ("left", "right"):
            shares, html = budgets(slide, side), ""
            for budget in shares:
                inner = self.panel(budget, budget.area(slide, scrolls=not self.lecture), switch)
                inner += more if side == "right" and budget is shares[-1] else ""
                html, switch = html + tag("section", "ss-panel", inner), ""
            sides.append(div(f"ss-{side}", html))
        under = "lead" if slide.lead else "nothing" if slide.outline else "bar"
        return div(f"ss-stage ss-layout-{slide.layout} ss-under-{under}", "".join(sides))

    def panel(self, budget: Budget, area: Area, switch: str = "") -> str:
        panel, parts = budget.panel, []
        for block in panel.blocks:
            if isinstance(block, Thresholds):
                switch += listings.threshold_picker(block, self.say, self.menu)
            elif isinstance(block, TreeView):
                parts.append(self.tree(block, area))
            elif isinstance(block, Listing):
                parts.append(listings.paged(block, budget, self.say, self.lecture, self.beat))
            elif isinstance(block, Chart):
                parts.append(self.chart(block, budget.chart_height(block)))
            else:
                parts.append(self.blocks([block]))
        return head(panel, switch) + "".join(parts)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(Writer(self.say, live=True).block, blocks))

    def tree(self, view: TreeView, area: Area) -> str:
        area = replace(area, width=PHONE_WIDTH, scrolls=True) if self.look.narrow else area
        layout = lay_out(view, area)
        scale = layout.scale_in(area)
        scrolls = layout.width * scale > area.width * 1.25  # a little too wide is drawn smaller
        dot = placed_dot(layout, self.look.theme, scale * self.look.scale, scrolls=scrolls)
        return self.slots.add(Graphviz(dot))

    def chart(self, block: Chart, height: int) -> str:
        if self.look.narrow and isinstance(block, Ranking):  # a phone has no room for three abreast
            return self.blocks([block])
        figure = charts.figure_of(block, self.look, height)
        # The tests validate every kind of figure; here that would take longer than all the rest.
        chart = Plotly(
            go.Figure(figure, _validate=False),
            figure["layout"]["height"],
            isinstance(block, Plot) and bool(block.handle),
        )
        return self.slots.add(chart, f"height:{chart.height}px")


def stage_of(screen: Screen) -> Stage:
    """For a page that has no steps."""
    return Stage(screen.say, screen.look, screen.slots)


def head(panel: Panel, more: str = "") -> str:
    if not panel.title and not more:
        return ""
    title, hint = tag("b", "", escape(panel.title)), tag("span", "ss-soft", escape(panel.hint))
    return div("ss-head", title + hint + more)


def headline(slide: Slide, remark: str = "") -> str:
    """`remark` is HTML for its side."""
    where = tag("span", "ss-where", escape(slide.where))
    text = tag("span", "ss-text", escape(slide.headline), style=f"--ems:{ems(slide.headline):.1f}")
    about = {"role": "heading", "aria_level": 1, "aria_live": "polite", "data_step": slide.name}
    top = div("ss-top", where + div("ss-headline", text, **about) + remark + legend(slide))
    return top + div("ss-lead", slide.lead and Writer(Voice()).block(Note(slide.lead, "verdict")))


def title(text: str, more: str = "", where: str = "") -> str:
    """The headline of a page that has no steps."""
    return headline(Slide("", where, text, (), (), ("", ())), more)


def pill(text: str, more: str = "") -> str:
    return div("ss-remark", tag("span", "", escape(text)) + more)


def outline(slide: Slide, tools: str) -> str:
    stages = (
        tag("li", "ss-current" if i == slide.stage else "", f"{CIRCLED[i]} {escape(text)}")
        for i, text in enumerate(slide.outline)
    )
    return div("ss-foot", tag("ol", "ss-outline", "".join(stages)) + tools) if slide.outline else ""
