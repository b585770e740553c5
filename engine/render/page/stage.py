"""What stands around a step's blocks, on the page and in a deck: headline, panels and outline."""

from collections.abc import Iterable, Mapping

from ...steps.blocks import Code, Note, Panel, Slide
from ...steps.widths import ems
from ...wording import Voice
from .. import maths
from ..layout.budget import Heights
from .html import Writer, div, escape, legend, tag


def stage(slide: Slide, left: Iterable[str], right: Iterable[str]) -> str:
    """`left` and `right` are the HTML of each panel."""
    sides = (
        div(f"ss-{side}", "".join(tag("section", "ss-panel", inner) for inner in panels))
        for side, panels in (("left", left), ("right", right))
    )
    return div(f"ss-stage ss-layout-{slide.layout}", "".join(sides))


def turner(say: Voice, rows: range = range(0), length: int = 0, *acts: Mapping[str, str]) -> str:
    """The foot of every panel, which shows when it has pages.

    A panel that holds these `rows` of a longer list has `acts`, the attributes by which its two
    buttons lead to the rest.
    """

    def button(sign: str, by: int, key: str, act: Mapping[str, str]) -> str:
        about = {"data_turn": by, "aria_label": say(key), "disabled": "" if act else "disabled"}
        return tag("button", "ss-button", sign, type="button", **about, **act)

    back, on = acts or ({}, {})
    text = f"{rows.start + 1}–{rows.stop} / {length}" if length else ""
    inner = button("‹", -1, "app.previous-page", back) + tag("span", "", text)
    inner += button("›", 1, "app.next-page", on)
    counts = {"data_start": rows.start, "data_length": length} if length else {}
    return div("ss-pager ss-turn" + " ss-in-parts" * (len(rows) < length), inner, **counts)


def sizing(heights: Heights) -> str:
    """As the style of a picture's box."""
    return ";".join(f"--{name}:{px / 16:.2f}rem" for name, px in heights._asdict().items())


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


def whole_labels(wholes: Mapping[str, str], say: Voice) -> str:
    """For the headline's side: what each shortened label of the step stands for."""
    if not wholes:
        return ""
    pairs = (
        tag("dt", "", escape(short)) + tag("dd", "", escape(whole))
        for short, whole in wholes.items()
    )
    summary = tag("summary", "", escape(say("stage.whole-labels")))
    return tag("details", "ss-wholes", summary + tag("dl", "", "".join(pairs)))


def _code(code: Code) -> str:
    lines = (
        tag(
            "li", "ss-lit" * line.lit, escape(maths.text(line.words)), style=f"--depth:{line.depth}"
        )
        for line in code.lines
    )
    calls = div("ss-calls", escape(" › ".join(code.calls)))
    return div("ss-code", calls + tag("ol", "", "".join(lines)))


def outline(slide: Slide, tools: str = "") -> str:
    if slide.code:
        return div("ss-foot", _code(slide.code) + tools)
    stages = (
        tag("li", "ss-current" if i == slide.stage else "", escape(text))
        for i, text in enumerate(numbered(slide))
    )
    return div("ss-foot", tag("ol", "ss-outline", "".join(stages)) + tools) if slide.outline else ""


def numbered(slide: Slide) -> list[str]:
    return [f"{chr(ord('①') + i)} {text}" for i, text in enumerate(slide.outline)]
