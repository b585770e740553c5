"""Everything that one learner has set. It lives in plain state, never in a widget's key, since
Streamlit drops a widget's value when the page changes and merges quick changes to it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from engine.lessons.growing.places import Pace
from engine.render.charts import Look
from engine.render.palette import DARK, LIGHT
from engine.tables.document import Source
from engine.tables.reading import Reading
from engine.trees.settings import Settings
from engine.wording import InputError, Language, Message, Voice

from .work import Work

MOST_UNDONE_CELLS = 2_000_000


@dataclass(frozen=True)
class Draft:
    """A file that could not be read. It waits on the Data page for other decisions."""

    name: str
    source: Source
    reading: Reading


@dataclass
class Session:
    work: Work
    language: Language
    digits: int = 3
    pace: Pace = "attribute"
    lecture: bool = False
    ask_first: bool = False
    autoplay: int = 0  # seconds a step, or 0
    at: dict[str, str] = field(default_factory=dict)  # the name of each page's step
    beat: int = 0  # how far into the step: the answer revealed, or a later page of a list
    extras: dict[str, str] = field(default_factory=dict)  # what else a page keeps in its link
    kept: dict[str, Any] = field(default_factory=dict)  # and what it keeps out of it
    notices: list[Message] = field(default_factory=list)
    error: Message | None = None
    draft: Draft | None = None
    history: list[Work] = field(default_factory=list)
    dark: bool = False
    screen: float = 1.0  # the window's size, as a multiple of 1366 × 768

    @property
    def say(self) -> Voice:
        return Voice(self.language, self.work.settings.book, self.digits)

    @property
    def look(self) -> Look:
        return Look(DARK if self.dark else LIGHT, self.screen if self.lecture else 1.0)

    @contextmanager
    def attempt(self, *, keep_error: bool = False) -> Iterator[None]:
        """Bad input becomes a message, and the work stays as it was."""
        self.error = self.error if keep_error else None
        try:
            yield
        except InputError as error:
            self.error = error.message

    def start(self, work: Work, notices: list[Message]) -> None:
        """Another table: every page begins again."""
        self.revise(work)
        self.at, self.extras, self.kept, self.beat = {}, {}, {}, 0
        self.notices = [*work.document.notices, *notices]

    def revise(self, work: Work) -> None:
        """The same table, changed in a way that can be undone."""
        self.history.append(self.work)
        while len(self.history) > 1 and (
            len(self.history) > 30
            or sum(len(w.table) * len(w.table.attributes) for w in self.history) > MOST_UNDONE_CELLS
        ):
            del self.history[0]
        self.work, self.draft, self.notices = work, None, []

    def undo(self) -> None:
        if self.draft is None and self.history:
            self.work = self.history.pop()
        self.draft, self.error, self.notices = None, None, []

    @property
    def own_work(self) -> Work | None:
        """The learner's latest table of their own."""
        return next((w for w in reversed([*self.history, self.work]) if w.builtin is None), None)

    def keeper(self, name: str) -> Callable[[object], None]:
        return lambda value: self.kept.update({name: value})

    def use(self, settings: Settings) -> None:
        with self.attempt():
            self.work = self.work.with_settings(settings)
            self.notices = []

    def set(self, **changes: Any) -> None:
        with self.attempt():
            self.use(replace(self.work.settings, **changes))


def current() -> Session:
    session: Session = st.session_state["session"]
    return session
