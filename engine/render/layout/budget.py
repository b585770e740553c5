"""How the stage's pixels are shared out on a projector, at 1366 × 768.

Blocks know no sizes. Text takes what it needs, which is estimated here, and the tree, the charts
and the pages of a long list share what is left of their panel.
"""

import math
from dataclasses import dataclass

from ...maths.formula import Formula
from ...steps import blocks as b
from ...steps.blocks import Block, Panel, Slide
from ...steps.widths import ems
from .tree_layout import SMALLEST_SCALE, Area

STAGE_WIDTH = 1228  # within the two columns' borders
LEFT_WIDTHS = {"working": 428, "tree": 798, "even": 614, "pair": 614, "table": 930}
PADDING, TITLE, PAGER, UNDER_THE_TREE = 24, 24, 30, 184
LEAST_CHART, MOST_PLANE = 130, 340
MOST_ROWS_MEASURED = 400
STRIP_EMS = 46

Chart = b.ThresholdBars | b.Ranking | b.Plot


def weight_lines(strip: b.Strip) -> int:
    """Weights that are too long for their slots take turns in two lines."""
    longest = max(ems(chip.weight and "×" + chip.weight) for chip in strip.chips)
    return 0 if not longest else 1 if longest * len(strip.chips) <= STRIP_EMS else 2


@dataclass(frozen=True)
class Budget:
    """The room inside one panel, under its title."""

    panel: Panel
    width: int
    height: int

    def _needs(self, block: Block) -> float:
        match block:
            case b.Note(text):
                return 14 + 26 * (1 + ems(text) * 18 // self.width)
            case b.Formulas(formulas):
                return 22 + 54 * len(formulas)
            case b.Ledger(heads, classes, lines):
                rows = (max(1, len(line.formulas) + (len(classes) > 2)) for line in lines)
                return (30 if heads else 0) + sum(12 + 42 * n for n in rows)
            case b.Grid(heads, rows):
                return 10 + 36 * (len(rows) + any(heads))
            case b.Strip():
                return 82 + 22 * weight_lines(block)
        return 0

    def chart_height(self, chart: Chart) -> int:
        blocks = self.panel.blocks
        sharing = sum(isinstance(block, Chart | b.Listing) for block in blocks) or 1
        spare = (self.height - sum(map(self._needs, blocks))) / sharing
        if isinstance(chart, b.Ranking):
            bars = chart.columns[0].bars
            lines = sum(math.ceil(ems(bar.label) / 18) or 1 for bar in bars)
            least = 23 * lines + (30 if len(chart.columns) == 1 else 52)
            return round(max(least, min(spare, 110 * len(bars))))
        most = (
            196 if isinstance(chart, b.ThresholdBars) else MOST_PLANE if len(blocks) > 2 else spare
        )
        return round(max(LEAST_CHART, min(spare, most)))

    def page_starts(self, listing: b.Listing) -> list[int]:
        """A page holds what fits, and a long rule takes several lines."""
        others = (block for block in self.panel.blocks if block is not listing)
        taken = (self.chart_height(x) if isinstance(x, Chart) else self._needs(x) for x in others)
        room, starts, used = self.height - sum(taken) - 2 * PAGER, [0], 0.0
        if listing.length > MOST_ROWS_MEASURED:
            return list(range(0, listing.length, max(1, int(room // 60))))
        for i in range(listing.length):
            first, *rest = listing.row(i).cells
            lines = math.ceil(ems(str(first)) * 18 / self.width)
            height = 112 if isinstance(rest[-1], Formula) else max(36, 8 + 23 * lines)
            if used + height > room and used:
                starts, used = [*starts, i], 0
            used += height
        return starts

    def area(self, slide: Slide, *, scrolls: bool) -> Area:
        if slide.layout == "pair":  # two trees side by side are drawn at one size, all in view
            return Area(self.width, self.height, scrolls, largest=SMALLEST_SCALE, widths=1.25)
        return Area(self.width, self.height, scrolls)


def budgets(slide: Slide, side: str) -> list[Budget]:
    """Of the panels of the left or the right column."""
    panels, left = slide.left if side == "left" else slide.right, LEFT_WIDTHS[slide.layout]
    stage = 612 if slide.outline else 512 if slide.lead else 573
    heights = [stage] if len(panels) == 1 else [stage - UNDER_THE_TREE - 16, UNDER_THE_TREE]
    return [
        Budget(panel, left if side == "left" else STAGE_WIDTH - left, height - PADDING - title)
        for panel, height in zip(panels, heights, strict=False)
        for title in [TITLE + 10 if panel.title else 4]
    ]
