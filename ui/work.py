"""A table, its settings and their tree: what follows the learner from page to page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import streamlit as st

from engine.advice import advice_on, looks_like_regression
from engine.lessons.growing.lesson import Growing
from engine.lessons.growing.places import Pace
from engine.options import default_settings
from engine.tables.builtin import Builtin, builtins
from engine.tables.document import Document, read
from engine.tables.packed import pack
from engine.tables.reading import Reading
from engine.tables.table import Table
from engine.trees.algorithms import criterion_of, rules_for
from engine.trees.grow import grow
from engine.trees.pruning import METHODS, UNPRUNED, method_of, methods_for, prune
from engine.trees.pruning.method import Pruning
from engine.trees.settings import Settings
from engine.trees.targets import Classes
from engine.trees.tree import Tree
from engine.wording import Language, Message

from .progress import progress_bar, said

T = TypeVar("T")

MOST_ROWS_WITHOUT_LIMIT = 500
STARTING_DEPTH = 5
MOST_REMEMBERED = 12


@dataclass(frozen=True, eq=False)
class Work:
    """It exists only if its tree could be grown, so bad input can never leave it half changed."""

    document: Document
    builtin: Builtin | None
    tree: Tree
    _derived: dict[object, Any] = field(default_factory=dict)

    @property
    def table(self) -> Table:
        return self.document.table

    @property
    def settings(self) -> Settings:
        return self.tree.settings

    def title(self, language: Language) -> str:
        return self.builtin.title[language] if self.builtin else self.document.name

    @cached_property
    def packed(self) -> str | None:
        return pack(self.document.name, self.document.frame)

    def remembered(self, key: object, make: Callable[[], T]) -> T:
        """What is derived from this work lives as long as it does, in this learner's session."""
        value: T = self._derived.pop(key) if key in self._derived else make()
        self._derived[key] = value
        if len(self._derived) > MOST_REMEMBERED:
            del self._derived[next(iter(self._derived))]
        return value

    def growing(self, pace: Pace) -> Growing:
        return self.remembered(("growing", pace), lambda: Growing(self.tree, pace))

    def pruning(self, name: str | None = None) -> Pruning:
        """By the settings' method, unless that still waits for its validation rows."""
        method = METHODS[name] if name else method_of(self.settings)
        if method.needs_validation and not self.settings.validation:
            method = UNPRUNED

        def pruned() -> Pruning:
            with st.spinner(said("prune.pruning")):
                return prune(self.tree, method)

        return self.remembered(("pruning", method), pruned)

    def tree_under(self, settings: Settings) -> Tree:
        method_of(settings)
        if settings.for_growing == self.settings.for_growing:
            return replace(self.tree, rules=rules_for(self.tree.rules.training, settings))
        return self.remembered(("tree", settings), lambda: grown(self.table, settings))

    def with_settings(self, settings: Settings) -> Work:
        return Work(self.document, self.builtin, self.tree_under(settings))


def grown(table: Table, settings: Settings) -> Tree:
    with progress_bar("app.growing") as progress:
        return grow(table, settings, progress)


def builtin_work(
    name: str, reading: Reading | None = None, settings: Settings | None = None
) -> Work:
    builtin = builtins()[name]
    document = read(name, builtin.data, reading or Reading())
    return Work(document, builtin, grow(document.table, settings or default_settings(builtin)))


def own_work(document: Document, before: Settings) -> tuple[Work, list[Message]]:
    """A new table keeps the algorithm and the book. Whatever else is set for it, it is told."""
    table, told = document.table, []
    settings = Settings(
        algorithm=before.algorithm if criterion_of(before).target is Classes else "id3",
        book=before.book,
    )
    if looks_like_regression(table):
        settings = replace(settings, algorithm="regression")
        told.append(Message("app.now-regression", name=table.target.name, n=len(table.classes)))
    if len(table) > MOST_ROWS_WITHOUT_LIMIT:
        settings = replace(settings, max_depth=STARTING_DEPTH)
        told.append(Message("app.depth-limited", rows=f"{len(table):,}", depth=STARTING_DEPTH))
    tree = grown(table, settings)
    return Work(document, None, tree), told + advice_on(tree)


def revised_work(work: Work, document: Document) -> Work:
    """The same table, edited or read another way. Settings stay where they still apply."""
    table, settings = document.table, work.settings
    if table.target.name != work.table.target.name or table.outcomes is None:
        if looks_like_regression(table):
            settings = with_algorithm(settings, "regression")
        elif not work.tree.rules.target.classes:
            settings = with_algorithm(settings, "id3")
    ids = set(table.ids)
    validation = tuple(id_ for id_ in settings.validation if id_ in ids)
    known = settings.prefer in [column.name for column in table.attributes]
    settings = replace(
        settings, validation=validation, prefer=settings.prefer if known else None, choices=()
    )
    builtin = work.builtin if document.source is work.document.source else None
    return Work(document, builtin, grown(table, settings))


def with_algorithm(settings: Settings, algorithm: str) -> Settings:
    """α is in the units of one criterion, and choices by hand belong to one tree."""
    applies = settings.prune in methods_for(Settings(algorithm=algorithm))
    kept = settings.prune if applies and algorithm != "j48" else None
    return replace(
        settings,
        algorithm=algorithm,
        prune=kept,
        alpha=None,
        choices=(),
        criterion=None,
        split=None,
    )
