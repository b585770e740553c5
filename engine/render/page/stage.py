"""What stands around a step's blocks, on the page and in a deck: headline, panels and outline."""

from collections.abc import Iterable

from ...steps.blocks import Note, Panel, Slide
from ...steps.widths import ems
from ...wording import Voice
from .html import Writer, div, escape, legend, tag


def stage(slide: Slide, left: Iterable[str], right: Iterable[str]) -> str:
    """`left` and `right` are the HTML of each panel."""
    sides = (
        div(f"ss-{side}", "".join(tag("section", "ss-panel", inner) for inner in panels))
        for side, panels in (("left", left), ("right", right))
    )
    under = "lead" if slide.lead else "nothing" if slide.outline else "bar"
    return div(f"ss-stage ss-layout-{slide.layout} ss-under-{under}", "".join(sides))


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


def outline(slide: Slide, tools: str = "") -> str:
    stages = (
        tag("li", "ss-current" if i == slide.stage else "", escape(text))
        for i, text in enumerate(numbered(slide))
    )
    return div("ss-foot", tag("ol", "ss-outline", "".join(stages)) + tools) if slide.outline else ""


def numbered(slide: Slide) -> list[str]:
    return [f"{chr(ord('①') + i)} {text}" for i, text in enumerate(slide.outline)]
