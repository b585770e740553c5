"""The slides that a lecture adds to those of its lessons."""

from __future__ import annotations

from dataclasses import replace

from ..steps.asking import asked
from ..steps.blocks import Note, Panel, Slide
from ..wording import Language
from .file import Part

HEADING = "heading"


def heading_slide(part: Part, language: Language) -> Slide:
    """Asked first, its heading is the question and its text the answer."""
    heading = " ".join(part.said("heading", language).split())
    lines = filter(str.strip, part.said("text", language).splitlines())
    text = Panel("", tuple(map(Note, lines)))
    question = heading if text.blocks else ""
    return Slide(HEADING, "", heading, (), (text,), ("", ()), layout="words", question=question)


def in_a_file(slide: Slide, name: str, note: str, *, asks: bool) -> list[Slide]:
    """A file has no switch, so a question is a slide of its own. `name` is its number."""
    slide = replace(slide, name=name, note=note, is_introduction=False)
    if not asks:
        return [slide]
    question = replace(asked(slide), name=f"{name}-question", question="")
    return [question, replace(slide, question="", note="")]
