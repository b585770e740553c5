"""The library as a notebook sees it."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, overload

import pandas as pd

from .explain import blocks
from .explain.growing import Growing, finished_step
from .explain.lesson import Lesson
from .explain.lessons import pruning_lesson
from .explain.scene import Scene
from .explain.sketch import whole_tree
from .options import default_settings, target_hints
from .render.dot import to_dot
from .render.html import fragment
from .render.json import prediction_json, trace_json
from .render.text import to_text
from .tables.builtin import open_table
from .tables.document import frame_of, read
from .tables.numbers import plain
from .tables.reading import Reading
from .trees import grow as grower
from .trees.prune import Pruning
from .trees.prune import prune as pruned
from .trees.queries import query
from .wording import LANGUAGES, InputError, Language, Voice


class Step:
    """One step of the working. It displays itself in a notebook, and prints as text."""

    def __init__(self, told: blocks.Step, say: Voice) -> None:
        self._told, self._say = told, say

    @property
    def name(self) -> str:
        return self._told.name

    @property
    def headline(self) -> str:
        return self._told.headline

    def __repr__(self) -> str:
        return "".join(to_text([self._told])).rstrip()

    def _repr_html_(self) -> str:
        return fragment([self._told], self._say)


class _Steps(Sequence[Step]):
    def __init__(self, lesson: Lesson, say: Voice) -> None:
        self._lesson, self._say = lesson, say

    def __len__(self) -> int:
        return len(self._lesson)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        positions = range(len(self))
        if isinstance(index, slice):
            return [self[position] for position in positions[index]]
        return Step(self._lesson.step(self._lesson.name(positions[index]), self._say), self._say)


class Trace:
    """A tree with all its working, as `grow` returns it. It displays as the tree and its rules."""

    def __init__(self, pruning: Pruning, say: Voice) -> None:
        self._pruning, self._say = pruning, say

    @property
    def steps(self) -> Sequence[Step]:
        """The steps that grow the tree."""
        return _Steps(Growing(self._pruning.full), self._say)

    @property
    def pruning_steps(self) -> Sequence[Step]:
        if self._pruning.method == "none":
            return ()
        return _Steps(pruning_lesson(self._pruning), self._say)

    def predict(self, row: Mapping[str, object]) -> dict[str, Any]:
        """As `splitsteps predict --format json`. An attribute left out, or None, is unknown."""
        tree = self._pruning.tree
        given = {
            str(name): "" if pd.isna([value])[0] else plain(value) for name, value in row.items()
        }
        return prediction_json(query(tree.table, given).forecast(tree))

    def to_dict(self, *, cuts: bool = True) -> dict[str, Any]:
        """As `splitsteps trace --format json`."""
        return trace_json(self._pruning, with_cuts=cuts)

    def to_dot(self) -> str:
        return to_dot(whole_tree(Scene(self._pruning.tree, self._say), weights=False))

    def _finished(self) -> Step:
        return Step(finished_step(Scene(self._pruning.tree, self._say), ()), self._say)

    def __repr__(self) -> str:
        return repr(self._finished())

    def _repr_html_(self) -> str:
        return self._finished()._repr_html_()


def grow(
    data: pd.DataFrame | str | PathLike[str],
    *,
    target: str | None = None,
    id: str | None = None,
    no_id: bool = False,
    drop: Iterable[str] = (),
    categorical: Iterable[str] = (),
    algorithm: str | None = None,
    book: str | None = None,
    prefer: str | None = None,
    min_gain: float | None = None,
    max_depth: int | None = None,
    min_weight: float | None = None,
    validation: Iterable[object] = (),
    prune: str | None = None,
    alpha: float | None = None,
    fold_ties: bool = False,
    lang: Language = "zh",
    digits: int = 3,
) -> Trace:
    """Grow a tree on a DataFrame, a file, or a built-in table. The keywords are the flags.

    Bad input raises `InputError`; what is merely doubtful in a table gives a warning.

    >>> grow("loan").predict({"有自己的房子": "否", "有工作": "是"})["prediction"]
    '是'
    """
    if lang not in LANGUAGES:
        raise InputError("setting.not-one-of", name="lang", value=lang, allowed=LANGUAGES)
    reading = Reading(
        target=None if target is None else str(target),
        id=None if id is None else str(id),
        no_id=no_id,
        drop=_names(drop),
        categorical=_names(categorical),
    )
    if isinstance(data, pd.DataFrame):
        document, builtin = read("DataFrame", frame_of(data), reading), None
    else:
        document, builtin = open_table(str(data), reading)
    defaults = default_settings(builtin)
    settings = replace(
        defaults,
        algorithm=algorithm or defaults.algorithm,
        book=book or defaults.book,
        prefer=prefer,
        min_gain=min_gain,
        max_depth=max_depth,
        min_weight=min_weight,
        validation=_names(validation),
        prune=prune,
        alpha=alpha,
        fold_ties=fold_ties,
    )
    say = Voice(lang, settings.book, digits)
    for notice in (*document.notices, *target_hints(document.table, settings)):
        warnings.warn(say.tell(notice), stacklevel=2)
    return Trace(pruned(grower.grow(document.table, settings)), say)


def _names(given: Iterable[object]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(plain, given))
