"""The library as a notebook sees it."""

import inspect
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, overload

import pandas as pd

from .lessons.growing.lesson import finished_step
from .lessons.pruning import pruning_lesson
from .lessons.scene import Scene
from .options import OPTIONS, as_text
from .render.handout import picture
from .render.html import fragment
from .render.json import prediction_json, trace_json
from .render.text import to_text
from .request import Grown, grown
from .steps.blocks import Slide
from .steps.lesson import Lesson
from .tables.document import frame_of
from .tables.numbers import plain
from .trees.new_rows import predict_table, query
from .trees.pruning import UNPRUNED, prune
from .wording import Voice


class Step:
    """One step of the working. It displays itself in a notebook, and prints as text."""

    def __init__(self, told: Slide, say: Voice) -> None:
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

    def __init__(self, found: Grown) -> None:
        self._found, self._pruning, self._say = found, prune(found.tree), found.say

    @property
    def steps(self) -> Sequence[Step]:
        """The steps that grow the tree."""
        return _Steps(self._found.lesson, self._say)

    @property
    def pruning_steps(self) -> Sequence[Step]:
        if self._pruning.method is UNPRUNED:
            return ()
        return _Steps(pruning_lesson(self._pruning), self._say)

    @overload
    def predict(self, row: pd.DataFrame) -> list[dict[str, Any]]: ...
    @overload
    def predict(self, row: Mapping[str, object]) -> dict[str, Any]: ...
    def predict(self, row: pd.DataFrame | Mapping[str, object]) -> Any:
        """As `splitsteps predict --format json`; of a frame, a list with one for each row.

        In a single row, an attribute that is left out, or None, is unknown.
        """
        tree = self._pruning.tree
        marks = {column.name: column.spelling.decimal for column in tree.table.attributes}
        if isinstance(row, pd.DataFrame):
            batch = predict_table(tree, frame_of(row, marks.get), self._found.document.reading)
            return [prediction_json(batch.forecast, i) for i in range(len(row))]
        given = {
            str(name): "" if pd.isna([value])[0] else plain(value, marks.get(str(name)))
            for name, value in row.items()
        }
        return prediction_json(query(tree.table, given).forecast(tree))

    def to_dict(self, *, cuts: bool = True) -> dict[str, Any]:
        """As `splitsteps trace --format json`."""
        return trace_json(self._pruning, with_cuts=cuts)

    def to_dot(self) -> str:
        return picture("dot", self._pruning.tree, self._say)

    def _finished(self) -> Step:
        return Step(finished_step(Scene(self._pruning.tree, self._say)), self._say)

    def __repr__(self) -> str:
        return repr(self._finished())

    def _repr_html_(self) -> str:
        return self._finished()._repr_html_()


def grow(data: pd.DataFrame | str | PathLike[str], **keywords: Any) -> Trace:
    """Grow a tree on a DataFrame, a file, or a built-in table. The keywords are the flags.

    Bad input raises `InputError`; what is merely doubtful in a table gives a warning.

    >>> grow("loan").predict({"有自己的房子": "否", "有工作": "是"})["prediction"]
    '是'
    """
    inspect.signature(grow).bind(data, **keywords)
    given = {name.replace("_", "-"): value for name, value in keywords.items() if value is not None}
    options = {flag: as_text(flag, value) for flag, value in given.items()}
    source = data if isinstance(data, pd.DataFrame) else str(data)
    return Trace(grown(source, options, lambda text: warnings.warn(text, stacklevel=5)))


# A notebook's help and completion show each keyword.
vars(grow)["__signature__"] = inspect.Signature(
    [inspect.Parameter("data", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
    + [
        inspect.Parameter(flag.replace("-", "_"), inspect.Parameter.KEYWORD_ONLY, default=None)
        for flag in OPTIONS
    ]
)
