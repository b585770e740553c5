"""A step on the page: the headline, the panels and the algorithm's outline."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import plotly.graph_objects as go

from engine.render.layout.budget import Budget, Chart, budgets
from engine.render.layout.tree_layout import Area, lay_out
from engine.render.page import charts
from engine.render.page.charts import PHONE_WIDTH, Look
from engine.render.page.html import Writer, div, escape, tag
from engine.render.page.stage import head, headline, stage
from engine.render.pictures.dot import placed_dot
from engine.steps.blocks import (
    Block,
    Listing,
    Plot,
    Ranking,
    Slide,
    Thresholds,
    TreeView,
)
from engine.wording import Voice

from ..screen.screen import Screen
from ..screen.slots import Graphviz, Plotly, Slots
from . import listings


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
        sides: dict[str, list[str]] = {"left": [], "right": []}
        for side, panels in sides.items():
            for budget in budgets(slide, side):
                area = budget.area(slide, scrolls=not self.lecture)
                panels.append(self.panel(budget, area, switch))
                switch = ""
        sides["right"][-1:] = [panel + more for panel in sides["right"][-1:]]
        return stage(slide, *sides.values())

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


def title(text: str, more: str = "", where: str = "") -> str:
    """The headline of a page that has no steps."""
    return headline(Slide("", where, text, (), (), ("", ())), more)


def pill(text: str, more: str = "") -> str:
    return div("ss-remark", tag("span", "", escape(text)) + more)
