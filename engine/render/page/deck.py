"""Steps as one HTML file that looks like lecture mode and needs no server.

Every step is written out, and again with its answers held back. deck.js only chooses which shows.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from ...steps import blocks as b
from ...steps.asking import asked
from ...steps.blocks import Block, Slide
from ...steps.shortening import Shortener
from ...wording import Voice
from ..layout.budget import PROJECTOR, Budget, Chart, Heights, budgets
from ..layout.tree_layout import LARGEST_SCALE
from ..pictures import sized
from ..pictures.svg import Drawing
from ..plain import hint_of
from .html import Writer, div, escape, page_head, script, stylesheet, tag
from .stage import head, headline, outline, sizing, stage, turner, whole_labels

CLASSES = "ss ss-page ss-deck"
SHRUNK = 13 / 16  # a picture is drawn no smaller
ON_A_PHONE = 340, 240


@cache
def styles() -> str:
    """The page's own, so that the two cannot drift apart."""
    return stylesheet("blocks", "page", "stage", "maths", "deck")


def to_deck(
    title: str, steps: Iterable[Slide], say: Voice, home: str = "", long_labels: Iterable[str] = ()
) -> Iterator[str]:
    """`home` is the address of a page that lists it. Its table's `long_labels` are shortened."""
    shortened = Shortener(long_labels)
    yield page_head(title, styles(), say)
    yield f'<body class="{CLASSES}"><main>{_toolbar(title, say, home)}'
    yield div("ss-steps") + "</main>\n"
    number = 0
    for step in steps:
        number += not step.is_introduction
        where, told = shortened((step.where, step.headline))
        about = {"data_name": step.name, "data_where": where, "data_headline": told}
        versions = [step, asked(step)] if step.question else [step]
        shown = "".join(div("", _step(shortened(version), shortened, say)) for version in versions)
        yield tag("template", "", shown, data_number=number, **about) + "\n"
    yield tag("script", "", script("fit") + script("deck"), type="module") + "</body></html>\n"


def _toolbar(title: str, say: Voice, home: str) -> str:
    def button(act: str, sign: str, key: str, classes: str = "") -> str:
        return tag("button", classes, escape(sign), id=act, title=say(key), aria_label=say(key))

    parts = (
        home and tag("a", "", escape("‹ " + say("export.all-examples")), href=home),
        tag("b", "ss-deck-title", escape(title)),
        tag("select", "", id="steps", aria_label=say("app.go-to")),
        button("ask", say("export.ask"), "app.ask-first"),
        button("full", say("export.full-screen"), "export.full-screen"),
    )
    stepper = (
        button("back", "‹", "app.back", "ss-arrow"),
        tag("b", "ss-counter", id="counter"),
        button("next", "›", "app.next", "ss-arrow ss-current"),
    )
    return tag("header", "", "".join(parts) + div("ss-stepper", "".join(stepper)))


def _step(step: Slide, shortened: Shortener, say: Voice) -> str:
    def panel(budget: Budget) -> str:
        title = head(replace(budget.panel, hint=hint_of(budget.panel, say)))
        blocks = (_block(block, budget, step, say) for block in budget.panel.blocks)
        return title + "".join(blocks) + turner(say)

    left, right = (list(map(panel, budgets(step, side))) for side in ("left", "right"))
    return (
        headline(step, whole_labels(shortened.used, say)) + stage(step, left, right) + outline(step)
    )


def _block(block: Block, budget: Budget, step: Slide, say: Voice) -> str:
    writer = Writer(say, own_maths=True, width=budget.width)
    match block:
        case b.TreeView():
            drawn = sized.drawing(block, budget.width, budget.spare)
            most = drawn.width * (1 if step.layout == "pair" else LARGEST_SCALE)
            return div("ss-drawn ss-tree", _tree(block, drawn, most))
        case _ if isinstance(block, Chart):
            return _chart(block, budget, writer)
        case b.Listing():
            return div("ss-listing", writer.grid(block.grid(0, block.length)))
        case b.Thresholds():
            return ""  # its strip and its chart follow
    return writer.block(block)


def _chart(chart: Chart, budget: Budget, writer: Writer) -> str:
    """It is drawn again for an upright phone."""
    drawn = sized.drawing(chart, budget.width, budget.chart_height(chart))
    tall = drawn.height
    wide = div("ss-on-a-screen", drawn.svg)
    is_ranking = isinstance(chart, b.Ranking)
    narrow = writer.block(chart) if is_ranking else sized.drawing(chart, *ON_A_PHONE).svg
    least = tall if isinstance(chart, b.ThresholdBars) else tall * SHRUNK  # bars keep to their gaps
    style = sizing(Heights(least, tall, tall))
    return div("ss-drawn ss-chart", wide + div("ss-on-a-phone", narrow), style=style)


def _tree(view: b.TreeView, drawn: Drawing, widest: float) -> str:
    """One that is too wide for an upright phone is drawn again for that."""

    def boxed(classes: str, drawn: Drawing) -> str:
        widths = f"max-width:{widest / 16:.1f}rem;--least:{drawn.width * SHRUNK / 16:.1f}rem"
        return div(classes, drawn.svg, style=widths)

    if drawn.width * SHRUNK <= ON_A_PHONE[0] + 10:
        return boxed("", drawn)
    narrow = sized.drawing(view, ON_A_PHONE[0], PROJECTOR.height)
    return boxed("ss-on-a-screen", drawn) + boxed("ss-on-a-phone", narrow)
