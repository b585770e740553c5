"""From a Setup to its table and its tree.

What is made from a built-in table is shared by the whole class. What is made from a learner's own
lives in their `WorkCache` alone.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TypeVar

from engine.lessons.growing.lesson import Growing
from engine.lessons.growing.places import Pace
from engine.tables.document import Document, Source, read, without_blank_rows
from engine.tables.packed import pack
from engine.tables.reading import Frame, Reading
from engine.tables.table import Table
from engine.trees.algorithms import rules_for, suited_to
from engine.trees.given import Sketch, builtin_trees, given_tree, implied_document, read_tree
from engine.trees.grow import grow, hold_out
from engine.trees.implied import check_counted
from engine.trees.pruning import UNPRUNED, method_of, prune
from engine.trees.pruning.method import Method, Pruning
from engine.trees.settings import Settings
from engine.trees.tree import Tree
from engine.wording import InputError, Message

from . import pool
from .address import ignoring
from .kept import Shelf
from .memo import Memo
from .state import Setup

# It is told what is being done, by a key of the wording, and the share that is done.
Progress = Callable[[str, float], None]
T = TypeVar("T")

LARGE_CELLS = 20_000  # a smaller table's tree is grown sooner than it could be sent for
LARGE_BYTES = 2**20


def is_large(table: Table) -> bool:
    return len(table) * len(table.attributes) >= LARGE_CELLS


@dataclass(frozen=True, eq=False)
class Work:
    setup: Setup
    document: Document
    tree: Tree
    remembered: Memo = field(default_factory=lambda: Memo(12))

    @property
    def table(self) -> Table:
        return self.document.table

    @cached_property
    def packed(self) -> str | None:
        if self.setup.builtin or self.setup.is_tree_alone:
            return None
        return pack(self.setup.own_name or "", self.document.frame)

    def growing(self, pace: Pace) -> Growing:
        check_counted(self.table)
        return self.remembered(pace, lambda: Growing(self.tree, pace, table_first=True))

    @property
    def method(self) -> Method:
        """The settings' way of pruning, unless that still waits for its validation rows."""
        method = method_of(self.tree.settings)
        return UNPRUNED if method.needs_validation and not self.tree.held_out else method

    @cached_property
    def pruning(self) -> Pruning:
        return prune(self.tree, self.method)


@dataclass(frozen=True)
class Memos:
    documents: Memo
    cache: Memo
    steps: Memo
    ensembles: Memo
    files: Memo  # by the byte


SHARED = Memos(Memo(50), Memo(200), Memo(3_000), Memo(30), Memo(64 * 2**20, len))


class WorkCache:
    def __init__(self, progress: Progress = lambda *_: None) -> None:
        self.shelf, self.progress = Shelf(), progress
        self._own = Memos(Memo(1), Memo(6), Memo(8), Memo(2), Memo(32 * 2**20, len))
        self.remembered, self.replays = Memo(8), Memo(600)  # of files; and of exercises
        self.outlines = Memo(600)  # of the parts of lectures

    def memos(self, setup: Setup, *, is_private: bool = False) -> Memos:
        return SHARED if setup.builtin and not (setup.tree or is_private) else self._own

    def has_tree(self, key: str) -> bool:
        return key in builtin_trees() or (key in self.shelf and isinstance(self.shelf[key], bytes))

    def tree_text(self, key: str) -> str:
        if not self.has_tree(key):
            raise InputError("given.absent")
        kept = builtin_trees().get(key) or self.shelf[key]
        return kept.decode(errors="replace") if isinstance(kept, bytes) else str(kept)

    def sketch(self, key: str) -> Sketch:
        read = partial(read_tree, self.tree_text(key))
        return self.remembered(
            ("tree", key), lambda: self.aside("keeping.reading", read, brief=True)
        )

    def aside(self, doing: str, function: Callable[[], T], *, brief: bool = False) -> T:
        """Heavy work, in the pool. `doing` is the key of the words on the progress bar.

        The function is pickled, and may call `pool.report`. A `brief` one waits for no long one.
        """
        return pool.run(function, partial(self.progress, doing), brief=brief)

    def file(
        self, setup: Setup, request: Hashable, make: Callable[[], str | bytes], *, brief: bool
    ) -> bytes:
        """One that can hold nothing of a learner's own is made once for the whole class."""
        files = (SHARED if setup.builtin and self.shelf.is_empty else self._own).files
        waiting = partial(self.progress, "keeping.exporting")

        def made() -> bytes:
            content = pool.run(make, waiting, brief=brief, key=(files, request))
            return content.encode() if isinstance(content, str) else content

        return files(request, made)

    def source(self, setup: Setup) -> Source:
        return setup.builtin.data if setup.builtin else self.shelf[setup.table]

    def document(self, setup: Setup) -> Document:
        def made() -> Document:
            if setup.is_tree_alone:
                return implied_document(self.sketch(setup.tree))
            if setup.builtin:
                return setup.builtin.read(setup.reading)
            document = self._read(setup.own_name or "", self.source(setup), setup.reading)
            self._own.cache.clear()  # they would keep the last table, however large, in memory
            self._own.steps.clear()
            self._own.ensembles.clear()
            return document

        if setup.is_tree_alone:  # it takes no table's place
            return self.remembered(("implied", setup.tree), made)
        return (SHARED if setup.builtin else self._own).documents(
            (setup.table, setup.reading), made
        )

    def _read(self, name: str, source: Source, reading: Reading) -> Document:
        if isinstance(source, Frame):  # typed cells, which no reader has to take apart
            return read(name, without_blank_rows(source), reading)
        document = self.aside(
            "keeping.reading",
            lambda: replace(read(name, source, reading), source=b""),
            brief=len(source) < LARGE_BYTES,
        )
        return replace(document, source=source)

    def _tree(self, table: Table, settings: Settings) -> Tree:
        if is_large(table):
            return self.aside("app.growing", partial(grow, table, settings, pool.report))
        return grow(table, settings, partial(self.progress, "app.growing"))

    def __call__(self, setup: Setup) -> Work:
        return self.memos(setup).cache(setup, partial(self._grown, setup))

    def _grown(self, setup: Setup) -> Work:
        document = self.document(setup)
        settings = setup.validation_split.applied(document.table, setup.settings)
        method_of(settings)
        if setup.tree:
            give = partial(given_tree, self.sketch(setup.tree), document.table, settings)
            tree = self.aside("app.growing", give) if is_large(document.table) else give()
        elif settings == settings.for_growing:
            tree = self._tree(document.table, settings)
        else:
            tree = self(replace(setup, settings=setup.settings.for_growing)).tree
            tree = replace(tree, rules=rules_for(tree.rules.training, settings))
        return Work(setup, document, tree)

    def fitted(self, setup: Setup, notices: list[Message]) -> Setup:
        """A link's setup, without what does not suit its table.

        Options may make sense only together, so they are tried one by one only if that fails.
        """
        with suppress(InputError):
            return self._checked(setup)
        found = setup.under({})
        reading = setup.reading.options
        try:
            self.document(found := found.under(reading))
        except InputError:
            found = found.under({})
            for flag, text in reading.items():
                with ignoring(flag, notices):
                    self.document(tried := found.overridden({flag: text}))
                    found = tried
        for flag, text in setup.settings.options.items():
            with ignoring(flag, notices):
                found = self._checked(found.overridden({flag: text}))
        with ignoring("validation-share", notices):
            if setup.validation_split.options:
                found = self._checked(replace(found, validation_split=setup.validation_split))
        return found

    def _checked(self, setup: Setup) -> Setup:
        table = self.document(setup).table
        settings = setup.validation_split.applied(table, suited_to(table, setup.settings))
        rules_for(hold_out(table, settings)[0], settings)
        method_of(settings)
        return setup
