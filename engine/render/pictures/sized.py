"""A tree or a chart, drawn for the room that it is given, as SVG or PNG."""

from __future__ import annotations

import html
import re
from functools import cache, lru_cache

import resvg_py

from ...steps.blocks import Plot, Ranking, Scoreboard, Scores, Strip, ThresholdBars, TreeView
from ...steps.widths import ems
from .. import palette
from ..layout.tree_layout import Area, lay_out
from . import svg_charts
from .svg import Drawing, text, tree_drawing

Pictured = TreeView | Plot | Ranking | Scoreboard | Strip | ThresholdBars

# No click can expand a picture, so a tree is first drawn this much smaller; a whole tree, more so.
SHRUNK, MOST_SHRUNK = 1.2, 1.7
PIXELS = 2  # of a PNG, to each of the drawing's
# The rasteriser knows no default font. These come with Windows, macOS or a Linux desktop.
FONTS = (
    "'Noto Sans CJK SC', 'Microsoft YaHei', 'Hiragino Sans GB', 'Heiti SC', "
    "'WenQuanYi Micro Hei', 'Arial', 'Liberation Sans', 'DejaVu Sans'"
)


def drawing(block: Pictured, width: float, height: float) -> Drawing:
    """It may come out smaller than the room, or larger, and is then to be scaled."""
    match block:
        case TreeView():
            for shrunk in (1, MOST_SHRUNK if block.whole else SHRUNK):
                layout = lay_out(block, Area(width * shrunk, height * shrunk, scrolls=False))
                top, collapsed = layout.nodes[0], any(node.collapsed for node in layout.nodes)
                if top.id == block.path[0] and not collapsed:
                    break
            return tree_drawing(layout)
        case Plot():
            return svg_charts.plot_drawing(block, width, height)
        case Ranking():
            return svg_charts.ranking_drawing(block, width, height)
        case Strip():
            return svg_charts.strip_drawing(block, width)
        case ThresholdBars():
            return svg_charts.gaps_drawing(block, width, height)
        case Scoreboard(bars, top):
            slot = width / len(bars)
            if max(ems(bar.label) for bar in bars) * svg_charts.FONT > 2 * slot:
                return drawing(Ranking((Scores("", bars),)), width, height)
            now = next((i for i, bar in enumerate(bars) if bar.state == "best"), -1)
            places = [(i + 0.5) * slot for i in range(len(bars))]
            return svg_charts.upright(bars, places, now, top, width, height)


@lru_cache(maxsize=64)
def png(drawn: Drawing) -> bytes:
    """Its text is set in this machine's fonts."""
    source = drawn.svg.replace(palette.FONTS, FONTS, 1)
    return resvg_py.svg_to_bytes(svg_string=source, zoom=PIXELS)


@cache
def draws_chinese() -> bool:
    """Where no font has them, all characters come out alike."""
    return len({png(Drawing(20, 20, text(10, 10, character))) for character in "结点"}) == 2


def description(drawn: Drawing) -> str:
    """Its words, for a reader who cannot see it."""
    return html.unescape(" ".join(re.findall(">([^<]+)</text>", drawn.elements)))[:1000]
