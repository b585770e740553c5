"""What stands beside a headline: a note on what the book prints."""

from __future__ import annotations

from engine.ensembles.settings import EnsembleSettings
from engine.textbook.examples import notes_at

from .stage import pill
from .stepping import Stepping


def book_note(stepping: Stepping, options: EnsembleSettings | None = None) -> str:
    say, work, slide = stepping.screen.say, stepping.work, stepping.slide
    if work is None or work.setup.builtin is None or work.setup.tree or slide.is_asking:
        return ""
    page, translation = stepping.screen.state.page, work.table.translating(say)
    setup, settings = work.setup, work.tree.settings
    notes = notes_at(
        setup.table, setup.reading, settings, page, slide.name, options or EnsembleSettings()
    )
    text = " ".join(note[say.language] for note in notes)
    return pill(translation.within(text) if translation else text) if notes else ""
