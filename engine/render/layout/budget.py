"""The room that a step's pictures are drawn for, in the pixels of a 1366 × 768 projector.

Blocks know no sizes. Text takes what it needs, which is estimated here, and the tree and the charts
share what is left of their panel. In a browser, page/fit.js then measures, and has the last word.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ...steps import blocks as b
from ...steps.blocks import Block, Panel, Slide
from ...steps.widths import ems
from .tree_layout import Area

STAGE_WIDTH = 1228  # within the two columns' borders
LEFT_WIDTHS = {"working": 428, "tree": 798, "even": 614, "pair": 614, "table": 930, "words": 0}
HEADLINE, LEAD, FOOT, MARGIN = 60, 58, 48, 8
CODE = 114
MOST_WIDTH, MOST_STAGE = 1792, 800
BORDERS, GAP = 122, 16  # across the window, and between panels
PADDING, TITLE, UNDER_THE_TREE = 24, 24, 184
LEAST_CHART, MOST_PLANE = 130, 340
STRIP_EMS = 46
UPRIGHT_EMS = 27

Chart = b.ThresholdBars | b.Ranking | b.Plot


class Room(NamedTuple):
    """The window's width, and its height from a step's headline down."""

    width: int = 1366
    height: int = 720

    @classmethod
    def within(cls, width: float, height: float) -> Self:
        """Rounded down, so that windows which are much alike share their drawings."""
        width = min(max(width, 1000), MOST_WIDTH)
        height = min(max(height, 440), MOST_STAGE + HEADLINE + FOOT)
        return cls(int(width - (width - 1366) % 24), int(height - height % 12))


PROJECTOR = Room()


class Heights(NamedTuple):
    """A picture keeps what it `wants` until the outline has gone, and then shrinks to `least`."""

    least: float
    wants: float
    most: float


def weight_lines(strip: b.Strip) -> int:
    """Weights that are too long for their slots take turns in two lines."""
    longest = max(ems(chip.weight and "×" + chip.weight) for chip in strip.chips)
    return 0 if not longest else 1 if longest * len(strip.chips) <= STRIP_EMS else 2


def lie_down(bars: Sequence[b.Bar], width: float) -> bool:
    """Whether their names are too long to stand side by side."""
    return sum(max(ems(bar.label), ems(bar.text)) + 0.2 for bar in bars) * 16 > width


def needs(block: Block, width: float) -> float:
    match block:
        case b.Note(text):
            return 14 + 26 * (1 + ems(text) * 18 // width)
        case b.Formulas(formulas):
            return 22 + 54 * len(formulas)
        case b.Ledger(heads, classes, lines):
            rows = (max(1, len(line.formulas) + (len(classes) > 2)) for line in lines)
            return (30 if heads else 0) + sum(12 + 42 * n for n in rows)
        case b.Grid(heads, rows):
            return 10 + 36 * (len(rows) + any(heads))
        case b.Strip():
            return 82 + 22 * weight_lines(block)
        case b.Scoreboard(bars) if lie_down(bars, width):
            pairs = (bars[i : i + 2] for i in range(0, len(bars), 2))
            return sum(8 + 18 * max(math.ceil(ems(x.label) / 8.5) for x in two) for two in pairs)
    return 0


@dataclass(frozen=True)
class Budget:
    """The room inside one panel, under its title."""

    panel: Panel
    width: int
    height: int

    @property
    def spare(self) -> float:
        """For each of its pictures and lists."""
        blocks = self.panel.blocks
        sharing = sum(isinstance(block, Chart | b.Listing | b.TreeView) for block in blocks) or 1
        return (self.height - sum(needs(block, self.width) for block in blocks)) / sharing

    def heights(self, chart: Chart) -> Heights:
        if isinstance(chart, b.Ranking):
            bars = chart.columns[0].bars
            lines = sum(math.ceil(ems(bar.label) / 18) or 1 for bar in bars)
            least = 22 * lines + (8 if len(chart.columns) == 1 else 52)
            return Heights(least, least, max(least, 110 * len(bars)))
        if isinstance(chart, b.ThresholdBars):
            return Heights(104, LEAST_CHART, 220)
        shares = len(self.panel.blocks) > 2 or any(
            isinstance(x, b.Listing) for x in self.panel.blocks
        )
        wants = max(LEAST_CHART, min(self.spare, 200))
        return Heights(min(wants, 160), wants, MOST_PLANE if shares else MOST_STAGE)

    def chart_height(self, chart: Chart) -> int:
        """As it is expected to come out."""
        heights = self.heights(chart)
        return round(max(heights.least, min(self.spare, heights.most)))

    def area(self, slide: Slide, *, scrolls: bool) -> Area:
        height = max(self.spare, LEAST_CHART)
        if slide.layout == "pair":  # two trees side by side are both to be in view
            return Area(self.width, height, scrolls, widths=1.25)
        return Area(self.width, height, scrolls)


def budgets(slide: Slide, side: str, room: Room = PROJECTOR) -> list[Budget]:
    """Of the panels of the left or the right column."""
    panels = slide.left if side == "left" else slide.right
    share = LEFT_WIDTHS[slide.layout] / STAGE_WIDTH
    width = round((room.width - BORDERS - GAP) * (share if side == "left" else 1 - share))
    foot = CODE if slide.code else FOOT if slide.outline else MARGIN
    stage = room.height - HEADLINE - LEAD * bool(slide.lead) - foot
    stage = min(stage, MOST_STAGE)
    under = [
        min(max(UNDER_THE_TREE, _around(p) + sum(needs(x, width) for x in p.blocks)), stage / 2)
        for p in panels[1:]
    ]
    heights = [stage - sum(under) - GAP * len(under), *under]
    return [
        Budget(panel, width, round(height - _around(panel)))
        for panel, height in zip(panels, heights, strict=False)
    ]


def _around(panel: Panel) -> int:
    return PADDING + (TITLE + 10 if panel.title else 4)
