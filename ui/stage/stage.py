"""A step on the page: the headline, the panels and the algorithm's outline."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.lessons.labels import long_labels
from engine.render.layout.budget import Budget, Chart, Heights, budgets
from engine.render.layout.tree_layout import FONT, LARGEST_SCALE, SMALLEST_SCALE, Area, lay_out
from engine.render.page import charts
from engine.render.page.charts import PHONE_WIDTH, Look
from engine.render.page.html import Writer, div, escape, tag
from engine.render.page.stage import head, headline, sizing, stage, turner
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
from engine.steps.shortening import Shortener
from engine.wording import Voice

from ..screen.screen import Screen
from ..screen.slots import Graphviz, Plotly, Slots
from ..state.work import Work
from . import listings

SMALLEST_TYPE = 13.3  # pixels
LEAST_SCROLLED = 160
TREE_BORDER = 5  # Graphviz pads its drawing, and rounds it up to whole points


@dataclass(frozen=True)
class Stage:
    """How a step is drawn. `menu` is the menu that is open.

    `beat` is the part of its list, whose first is `first_beat`.
    """

    say: Voice
    look: Look
    slots: Slots = field(compare=False)
    lecture: bool = False
    beat: int = 0
    menu: str = ""
    first_beat: int = 0
    shortened: Shortener = field(default_factory=Shortener, compare=False)

    def panels(self, slide: Slide, switch: str = "", more: str = "") -> str:
        """`switch` is HTML for the head of the first panel, and `more` for the foot of the last."""
        sides: dict[str, list[str]] = {"left": [], "right": []}
        largest = self._shared_scale(slide) if slide.layout == "pair" else LARGEST_SCALE
        for side, panels in sides.items():
            for budget in (column := budgets(slide, side, self.look.room)):
                area = replace(budget.area(slide, scrolls=not self.lecture), largest=largest)
                is_last = side == "right" and budget is column[-1]
                panels.append(self.panel(budget, area, switch, more * is_last))
                switch = ""
        return stage(slide, *sides.values())

    def _shared_scale(self, slide: Slide) -> float:
        """Two trees side by side are drawn at one size."""
        scales = [LARGEST_SCALE]
        for budget in (
            b for side in ("left", "right") for b in budgets(slide, side, self.look.room)
        ):
            area = self._within(budget.area(slide, scrolls=not self.lecture))
            views = (block for block in budget.panel.blocks if isinstance(block, TreeView))
            scales += [lay_out(view, area).scale_in(area) for view in views]
        return min(scales)

    def _within(self, area: Area) -> Area:
        return replace(area, width=PHONE_WIDTH, scrolls=True) if self.look.narrow else area

    def panel(self, budget: Budget, area: Area, switch: str = "", more: str = "") -> str:
        panel = budget.panel
        parts = []
        foot = turner(self.say)
        for block in panel.blocks:
            if isinstance(block, Thresholds):
                switch += listings.threshold_picker(block, self.say, self.menu)
            elif isinstance(block, TreeView):
                parts.append(self.tree(block, area))
            elif isinstance(block, Listing):
                rows, foot = listings.part_of(block, self.say, self.beat, self.first_beat)
                parts.append(rows)
            elif isinstance(block, Chart):
                parts.append(self.chart(block, budget.chart_height(block), budget))
            else:
                width = PHONE_WIDTH if self.look.narrow else budget.width
                parts.append(Writer(self.say, live=True, width=width).block(block))
        return head(panel, switch) + "".join(parts) + more + foot

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(Writer(self.say, live=True).block, blocks))

    def tree(self, view: TreeView, area: Area) -> str:
        area = self._within(area)
        least = min(SMALLEST_SCALE, SMALLEST_TYPE / FONT / self.look.scale)
        layout = lay_out(self.shortened(view), area)
        scale = layout.scale_in(area)
        # What is a little too large is drawn smaller. Only a tree that would be illegible scrolls.
        scrolls = layout.width * least > area.width or (
            area.scrolls and view.whole and layout.height * least > area.height
        )
        dot = placed_dot(
            layout,
            self.look.theme,
            (least if scrolls else scale) * self.look.scale,
            scrolls=scrolls,
        )
        heights = Heights(
            *(layout.height * x + TREE_BORDER for x in (least, SMALLEST_SCALE, scale))
        )
        if scrolls:
            heights = Heights(min(heights.least, LEAST_SCROLLED), heights.least, heights.least)
        return self.slots.add(Graphviz(dot), sizing(heights))

    def chart(self, block: Chart, height: int, budget: Budget | None = None) -> str:
        """In a panel that has a `budget`, it follows the room that is left for it."""
        if self.look.narrow and isinstance(block, Ranking):  # a phone has no room for three abreast
            return self.blocks([block])
        if self.look.narrow and isinstance(block, Plot):
            height = min(height, PHONE_WIDTH)
        figure = charts.figure_of(block, self.look, height, budget.width if budget else Area.width)
        is_draggable = isinstance(block, Plot) and bool(block.handle)
        chart = Plotly(figure, figure["layout"]["height"], is_draggable)
        heights = budget.heights(block) if budget else Heights(height, height, height)
        style = f"height:{chart.height}px;{sizing(heights)}"
        return div("ss-chart", self.slots.add(chart), style=style)


def stage_of(screen: Screen) -> Stage:
    """For a page that has no steps."""
    work = screen.work if screen.visit.has_table(screen.state.setup) else None
    return Stage(screen.say, screen.look, screen.slots, shortened=shortener_of(work))


def shortener_of(work: Work | None) -> Shortener:
    return Shortener(
        work.remembered("long labels", lambda: long_labels(work.table)) if work else ()
    )


def title(text: str, more: str = "", where: str = "") -> str:
    """The headline of a page that has no steps."""
    return headline(Slide("", where, text, (), (), ("", ())), more)


def pill(text: str, more: str = "") -> str:
    return div("ss-remark", tag("span", "", escape(text)) + more)
