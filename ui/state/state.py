"""All that decides the screen. It is never changed: an action makes a new one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.library.options import Showing, ValidationSplit
from engine.tables.builtin import DEFAULT_TABLE, Builtin, builtins
from engine.tables.reading import Reading
from engine.trees.settings import Settings
from engine.wording import Language, Voice

NAVIGATION = ("grow", "prune", "predict", "compare", "ensemble", "practice", "textbook", "data")
PAGES = (*NAVIGATION, "warmup", "guide")

# Link parameters to change. None takes one away.
Changes = Mapping[str, str | None]


@dataclass(frozen=True)
class Setup:
    """What decides the tree. `table` is a built-in table's name, or the key of one's own."""

    table: str = DEFAULT_TABLE
    own_name: str | None = None
    reading: Reading = field(default_factory=Reading)
    settings: Settings = field(default_factory=Settings)
    validation_split: ValidationSplit = field(default_factory=ValidationSplit)

    @property
    def builtin(self) -> Builtin | None:
        return builtins()[self.table] if self.own_name is None else None

    def title(self, language: Language) -> str:
        return self.builtin.title[language] if self.builtin else self.own_name or ""

    def but(self, **settings: Any) -> Setup:
        return replace(self, settings=replace(self.settings, **settings))


@dataclass(frozen=True)
class State:
    """`place` holds the page's own parameters: its view, its step, an answer."""

    setup: Setup = field(default_factory=Setup)
    showing: Showing = field(default_factory=Showing)
    lecture: bool = False
    ask: bool = False
    page: str = "grow"
    place: Mapping[str, str] = field(default_factory=dict)

    @property
    def say(self) -> Voice:
        return self.showing.voice(self.setup.settings.book)

    def at(self, changes: Changes) -> State:
        """Elsewhere on the same page."""
        return replace(self, place={k: v for k, v in {**self.place, **changes}.items() if v})
