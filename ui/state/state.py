"""All that decides the screen. It is never changed: an action makes a new one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from engine.lessons.showing import Showing
from engine.settings.setting import DECLARED
from engine.tables.builtin import DEFAULT_TABLE, Builtin, builtins
from engine.tables.reading import Reading
from engine.trees.algorithms import settings_from
from engine.trees.settings import Settings
from engine.trees.validation import ValidationSplit
from engine.wording import Language, Voice

NAVIGATION = ("grow", "prune", "predict", "compare", "ensemble", "practice", "textbook", "data")
PAGES = (*NAVIGATION, "warmup", "lecture", "homework", "guide")
LESSON_PAGES = ("warmup", "grow", "prune", "predict", "compare", "ensemble", "textbook")
HOMEWORK_VIEWS = ("worksheets", "mark")

# Link parameters to change. None takes one away.
Changes = Mapping[str, str | None]


def changed_options(options: Mapping[str, str], changes: Changes) -> dict[str, str]:
    """A field that was emptied gives the default, unless it holds a list, which may be empty."""
    merged = {**options, **{flag: text for flag, text in changes.items() if flag in DECLARED}}
    return {
        flag: text
        for flag, text in merged.items()
        if text is not None and (text.strip() or DECLARED[flag].kind.is_list)
    }


@dataclass(frozen=True)
class Setup:
    """What decides the tree. `table` is a built-in table's name, or the key of one's own.

    `tree` is the key of a tree that stands in for growing. With no table, `table` is that key too.
    """

    table: str = DEFAULT_TABLE
    own_name: str | None = None
    reading: Reading = field(default_factory=Reading)
    settings: Settings = field(default_factory=Settings)
    validation_split: ValidationSplit = field(default_factory=ValidationSplit)
    tree: str = ""

    @classmethod
    def of_tree(cls, key: str) -> Setup:
        return cls(key, "", tree=key)

    @property
    def is_tree_alone(self) -> bool:
        return bool(self.tree) and self.table == self.tree

    @property
    def builtin(self) -> Builtin | None:
        return builtins()[self.table] if self.own_name is None else None

    def title(self, language: Language) -> str:
        if self.is_tree_alone:
            return Voice(language)("given.title")
        return self.builtin.title[language] if self.builtin else self.own_name or ""

    @property
    def options(self) -> dict[str, str]:
        return self.reading.options | self.settings.options | self.validation_split.options

    def under(self, options: Mapping[str, str]) -> Setup:
        """The same table, with these options and no others."""
        return replace(
            self,
            reading=Reading().with_options(options),
            settings=settings_from(options, self.builtin),
            validation_split=ValidationSplit().with_options(options),
        )

    def overridden(self, changes: Changes) -> Setup:
        return self.under(changed_options(self.options, changes)) if changes else self

    def differences(self, other: Setup) -> dict[str, str]:
        """The changes that make it the other."""
        ours, theirs = self.options, other.options
        return {f: theirs.get(f, "") for f in ours | theirs if ours.get(f) != theirs.get(f)}

    def but(self, **settings: Any) -> Setup:
        return replace(self, settings=self.settings.but(**settings))


class Playing(NamedTuple):
    """A lecture, and the number of the step that it has come to."""

    name: str
    cue: int


@dataclass(frozen=True)
class State:
    """`place` holds the page's own parameters: its view, its step, an answer."""

    setup: Setup = field(default_factory=Setup)
    showing: Showing = field(default_factory=Showing)
    lecture: bool = False
    ask: bool = False
    page: str = "grow"
    place: Mapping[str, str] = field(default_factory=dict)
    playing: Playing | None = None

    @property
    def say(self) -> Voice:
        return replace(self.showing.voice(self.setup.settings.book), in_app=True)

    def in_language(self, language: Language) -> State:
        return replace(self, showing=self.showing.but(lang=language))

    def at(self, changes: Changes) -> State:
        """Elsewhere on the same page."""
        return replace(self, place={k: v for k, v in {**self.place, **changes}.items() if v})
