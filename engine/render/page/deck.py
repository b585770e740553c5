"""Steps as one HTML file that looks like lecture mode and needs no server.

Every step is written out, and again with its answers held back. deck.js only chooses which shows.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...steps import blocks as b
from ...steps.asking import asked
from ...steps.blocks import Block, Slide
from ...wording import Voice
from ..layout.budget import Budget, Chart, budgets
from ..layout.tree_layout import LARGEST_SCALE
from ..pictures import sized
from ..plain import hint_of, plain
from .html import Writer, div, escape, page_head, stylesheet, tag
from .stage import head, headline, outline, stage

CLASSES = "ss ss-page ss-deck"
HERE = Path(__file__).parent


@cache
def styles() -> str:
    """The page's own, so that the two cannot drift apart."""
    return stylesheet("blocks", "page", "stage", "maths", "deck")


def to_deck(title: str, steps: Iterable[Slide], say: Voice, home: str = "") -> Iterator[str]:
    """`home` is the address of a page that lists it."""
    yield page_head(title, styles(), say)
    yield f'<body class="{CLASSES}"><main>{_toolbar(title, say, home)}'
    yield div("ss-steps") + "</main>\n"
    for step in steps:
        about = {"data_name": step.name, "data_where": step.where, "data_headline": step.headline}
        versions = [step, asked(step)] if step.question else [step]
        shown = "".join(div("", _step(version, say)) for version in versions)
        yield tag("template", "", shown, **about) + "\n"
    yield tag("script", "", (HERE / "deck.js").read_text(encoding="utf-8")) + "</body></html>\n"


def _toolbar(title: str, say: Voice, home: str) -> str:
    def button(act: str, sign: str, key: str, classes: str = "") -> str:
        return tag("button", classes, escape(sign), id=act, title=say(key), aria_label=say(key))

    parts = (
        home and tag("a", "", escape("‹ " + say("export.all-examples")), href=home),
        tag("b", "ss-deck-title", escape(title)),
        tag("select", "", id="steps", aria_label=say("app.go-to")),
        button("ask", say("export.ask"), "app.ask-first"),
        button("full", say("export.full-screen"), "export.full-screen"),
        button("back", "‹", "app.back", "ss-arrow"),
        tag("b", "ss-counter", id="counter"),
        button("next", "›", "app.next", "ss-arrow ss-current"),
    )
    return tag("header", "", "".join(parts))


def _step(step: Slide, say: Voice) -> str:
    def panel(budget: Budget) -> str:
        title = head(replace(budget.panel, hint=hint_of(budget.panel, say)))
        return title + "".join(_block(block, budget, step, say) for block in budget.panel.blocks)

    left, right = (list(map(panel, budgets(step, side))) for side in ("left", "right"))
    return headline(step) + stage(step, left, right) + outline(step)


def _block(block: Block, budget: Budget, step: Slide, say: Voice) -> str:
    writer = Writer(say, own_maths=True)
    match block:
        case b.TreeView():
            drawn = sized.drawing(block, budget.width, budget.height)
            most = drawn.width * (1 if step.layout == "pair" else LARGEST_SCALE)
            return div("ss-drawn ss-tree", div("", drawn.svg, style=f"max-width:{most:.0f}px"))
        case b.Strip():
            return div("ss-drawn", sized.drawing(block, budget.width, 0).svg)
        case _ if isinstance(block, Chart):
            drawn = sized.drawing(block, budget.width, budget.chart_height(block))
            return div("ss-drawn ss-chart", drawn.svg, style=f"height:{drawn.height / 16:.1f}em")
        case b.Listing():
            return div("ss-listing", "".join(map(writer.block, plain(block))))
        case b.Thresholds():
            return ""  # its strip and its chart follow
    return writer.block(block)
