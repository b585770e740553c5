"""What stands beside a headline: a note on what the book prints."""

from __future__ import annotations

from engine.examples import notes_at

from .stage import pill
from .stepping import Stepping


def book_note(stepping: Stepping) -> str:
    say, work, slide = stepping.screen.say, stepping.work, stepping.slide
    if work is None or work.setup.builtin is None or slide.is_asking:
        return ""
    page, translation = stepping.screen.state.page, work.table.translating(say)
    notes = notes_at(work.setup.table, work.setup.reading, work.tree.settings, page, slide.name)
    text = " ".join(note[say.language] for note in notes)
    return pill(translation.within(text) if translation else text) if notes else ""
