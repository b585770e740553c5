"""What stands beside a headline: a note on what the book prints, or on how the tree was made."""

from __future__ import annotations

from engine.examples import notes_at
from engine.steps.blocks import Slide

from . import what_if
from .session import Session
from .stage import pill


def remark(session: Session, page: str, step: Slide) -> str:
    work, say = session.work, session.say
    if work.settings.choices and page == "grow":
        return what_if.beside_greedy(session)
    notes = []
    if work.builtin and not step.is_asking:
        notes = notes_at(work.builtin.name, work.document.reading, work.settings, page, step.name)
    if notes:
        return pill(" ".join(note[say.language] for note in notes))
    if page == "grow" and work.settings.validation:
        return pill(say("prune.held-out", n=len(work.settings.validation)))
    return ""
