"""The library as a notebook sees it."""

import inspect
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..lessons.growing.lesson import Growing, finished_step
from ..lessons.pruning import pruning_lesson
from ..lessons.scene import Scene
from ..practice.check import check
from ..practice.feedback import verdict
from ..practice.quantities.question import Question
from ..practice.questions import question_named
from ..render.handout import picture
from ..render.json import prediction_json, trace_json
from ..render.page.html import Writer, div, fragment, stylesheet
from ..render.paper.text import block_lines, to_text
from ..settings.setting import DECLARED, Group, flag_of
from ..spelling.lists import read_list, write_list
from ..spelling.numbers import plain
from ..steps.blocks import Block, Note, Slide, grid
from ..steps.lesson import Lesson
from ..tables.document import file_bytes, frame_of
from ..tables.roles import ID_NAME
from ..tables.table import Floats
from ..trees.given import Sketch, read_tree
from ..trees.grow import with_levels
from ..trees.implied import check_counted
from ..trees.new_rows import new_rows, query
from ..trees.predict import Forecast
from ..trees.pruning import UNPRUNED, prune
from ..trees.tree import Tree
from ..wording import InputError, Voice
from .request import OF_A_TREE, Request

MOST_HEADLINES, LAST_HEADLINES = 60, 5

TreeSource = str | PathLike[str] | Mapping[Any, Any]


def _shown(blocks: Iterable[Block], say: Voice) -> str:
    inner = div("ss ss-paper ss-listed", "".join(map(Writer(say).block, blocks)))
    return f"<style>{stylesheet()}.ss.ss-listed .ss-grid td {{ text-align: left; }}</style>{inner}"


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


class Steps(Sequence[Step]):
    """A lesson's steps, each told when it is asked for. It displays as their headlines."""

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

    def _headlines(self) -> list[Block]:
        """Of a long lesson, the first and the last."""
        n = len(self)
        gap = range(
            MOST_HEADLINES - LAST_HEADLINES, n - LAST_HEADLINES if n > MOST_HEADLINES else 0
        )
        shown = [*range(gap.start), *range(gap.stop, n)] if gap else range(n)
        rows = [(str(i), step.name, step.headline) for i in shown for step in [self[i]]]
        if gap:
            rows.insert(gap.start, ("…", "", ""))
        return [grid((), *rows)]

    def __repr__(self) -> str:
        return "\n".join(map(str.rstrip, block_lines(self._headlines())))

    def _repr_html_(self) -> str:
        return _shown(self._headlines(), self._say)


class CheckedAnswer(dict[str, Any]):
    """The JSON of a checked answer. It displays as the feedback."""

    def __init__(self, found: Mapping[str, Any], feedback: Sequence[Block], say: Voice) -> None:
        super().__init__(found)
        self._feedback, self._say = feedback, say

    def __str__(self) -> str:
        return "\n".join(map(str.rstrip, block_lines(self._feedback)))

    def _repr_html_(self) -> str:
        return _shown(self._feedback, self._say)


def verdict_on(question: Question, answer: object) -> CheckedAnswer:
    checked = check(question, plain(answer))
    headline, blocks = verdict(question, checked)
    feedback = [Note(question.text, "aside"), Note(headline), *blocks]
    return CheckedAnswer(checked.json(), feedback, question.say)


def is_one_row(rows: object) -> bool:
    return hasattr(rows, "items") and not isinstance(rows, pd.DataFrame)


def values_of(rows: Any, request: Request, trees: Sequence[Tree]) -> Floats:
    """`[a, i]` of one row, a frame or an array, as these trees see it."""
    document, table = request.document, with_levels(request.document.table, request.settings)
    marks = {column.name: column.spelling.decimal for column in table.attributes}
    if is_one_row(rows):
        given = {
            str(name): "" if pd.isna([value])[0] else plain(value, marks.get(str(name)))
            for name, value in rows.items()
        }
        return query(table, given).values[:, None]
    if not isinstance(rows, pd.DataFrame):
        names = zip(document.frame.names, document.typed.roles, strict=True)
        rows = _array_frame(rows, [name for name, role in names if role != "target"])
    return new_rows(table, trees, frame_of(rows, marks.get), document.reading).values


class Trace:
    """A tree with all its working, as `grow` returns it. It displays as the tree and its rules."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._pruning = prune(request.tree())
        self._say = request.say

    @property
    def steps(self) -> Sequence[Step]:
        """The steps that grow the tree."""
        check_counted(self._pruning.full.table)
        return Steps(Growing(self._pruning.full, self._request.showing.pace), self._say)

    @property
    def pruning_steps(self) -> Sequence[Step]:
        if self._pruning.method is UNPRUNED:
            return ()
        return Steps(pruning_lesson(self._pruning), self._say)

    def check(
        self,
        answer: object,
        quantity: str = "gain",
        *,
        attribute: object = None,
        node: str | int = "r",
        cut: object = None,
        row: object = None,
    ) -> CheckedAnswer:
        """As `splitsteps check --format json`. A string keeps its last zeros, as in "0.500".

        >>> grow("loan").check(0.291, attribute="有自己的房子")["slips"]
        ['natural-log']
        """
        named = (None if given is None else plain(given) for given in (attribute, cut, row))
        question = question_named(self._pruning.full, self._say, quantity, str(node), *named)
        return verdict_on(question, answer)

    @overload
    def predict(self, row: Mapping[str, object]) -> dict[str, Any]: ...
    @overload
    def predict(self, row: pd.DataFrame | ArrayLike) -> list[dict[str, Any]]: ...
    def predict(self, row: Any) -> Any:
        """As `splitsteps predict --format json`; of a frame or an array, a list of those.

        In a single row, an attribute that is left out, or None, is unknown.
        """
        tree = self._pruning.tree
        values = values_of(row, self._request, [tree])
        forecast = Forecast(tree, values)
        found = [prediction_json(forecast, i) for i in range(values.shape[1])]
        return found[0] if is_one_row(row) else found

    def to_dict(self, *, cuts: bool = True) -> dict[str, Any]:
        """As `splitsteps trace --format json`."""
        check_counted(self._pruning.full.table)
        return trace_json(self._pruning, with_cuts=cuts)

    def to_dot(self) -> str:
        return picture("dot", self._pruning.tree, self._say)

    def _finished(self) -> Step:
        return Step(finished_step(Scene(self._pruning.tree, self._say)), self._say)

    def __repr__(self) -> str:
        return repr(self._finished())

    def _repr_html_(self) -> str:
        return self._finished()._repr_html_()


def _array_frame(array: Any, names: Sequence[str] = ()) -> pd.DataFrame:
    """Unless they are named, its columns are x0, x1, … as in scikit-learn."""
    cells = np.asarray(array, dtype=object)
    if cells.ndim != 2 or (names and cells.shape[1] != len(names)):
        raise InputError("library.not-rows", shape=str(cells.shape), n=len(names) or "n")
    columns = list(names) or [f"x{j}" for j in range(cells.shape[1])]
    return pd.DataFrame(cells, columns=columns).infer_objects()


def _with_target(data: Any, y: Any, options: dict[str, str]) -> pd.DataFrame:
    """Rows are matched by position. Only its name makes a column of X an id, not its 1, 2, 3."""
    if isinstance(data, str | PathLike) or "target" in options:
        raise InputError("library.two-targets")
    frame = data.copy() if isinstance(data, pd.DataFrame) else _array_frame(data)
    shape = np.shape(y)
    if shape not in ((len(frame),), (len(frame), 1)):
        raise InputError("library.not-targets", shape=str(shape), n=len(frame))
    ((label, target),) = pd.DataFrame(y).items()
    name = label if isinstance(label, str) else "y"
    if isinstance(label, str) and label in frame.columns:
        raise InputError("library.target-in-x", name=name)
    for first, kind in list(frame.dtypes.items())[:1]:
        if pd.api.types.is_any_real_numeric_dtype(kind) and not ID_NAME.fullmatch(str(first)):
            options["numeric"] = write_list([str(first), *read_list(options.get("numeric", ""))])
    frame.insert(frame.shape[1], name, target.array, allow_duplicates=True)
    return frame


def source_and_options(
    data: Any, y: Any, keywords: Mapping[str, Any]
) -> tuple[pd.DataFrame | str, dict[str, str]]:
    """A call's table and keywords, as the command line would have them."""
    given = {flag_of(name): value for name, value in keywords.items() if value is not None}
    options = {flag: DECLARED[flag].kind.spelled(value) for flag, value in given.items()}
    if y is not None:
        return _with_target(data, y, options), options
    if isinstance(data, np.ndarray | list):
        return _array_frame(data), options
    return data if isinstance(data, pd.DataFrame) else str(data), options


def grow(
    data: pd.DataFrame | ArrayLike | str | PathLike[str] | None = None,
    y: ArrayLike | None = None,
    *,
    tree: TreeSource | None = None,
    **keywords: Any,
) -> Trace:
    """Grow a tree on a DataFrame, a file, a built-in table, or X and y. The keywords are the flags.

    `tree` is one to take in place of growing: a path, its text, or a dictionary. It needs no table
    to predict, nor to be pruned where its leaves have their counts.

    Bad input raises `InputError`; what is merely doubtful in a table gives a warning.

    >>> grow("loan").predict({"有自己的房子": "否", "有工作": "是"})["prediction"]
    '是'
    >>> grow([[1, 5], [2, 5], [3, 7]], ["a", "b", "b"]).predict([[1.2, 7]])[0]["prediction"]
    'a'
    """
    inspect.signature(grow).bind(data, y, **keywords)
    source, options = source_and_options(data, y, keywords)
    table = None if data is None else source
    sketch = None if tree is None else sketch_from(tree)
    return Trace(Request(table, options, lambda text: warnings.warn(text, stacklevel=5), sketch))


def sketch_from(tree: TreeSource) -> Sketch:
    """One line that has no colon after a test, and no braces, is a path."""
    is_text = isinstance(tree, str) and re.search(r"\n|[{｛]|^[:'\"|]|[=<>≤≥].*[:：]", tree)
    if isinstance(tree, Mapping) or (isinstance(tree, str) and is_text):
        return read_tree(tree)
    return read_tree(file_bytes(Path(tree)))


def signature_of(*groups: type[Group], or_tree: bool = False) -> inspect.Signature:
    """So that a notebook's help and completion show each keyword."""
    of = inspect.Parameter
    data = of("data", of.POSITIONAL_OR_KEYWORD, default=None if or_tree else of.empty)
    first = [data, of("y", of.POSITIONAL_OR_KEYWORD, default=None)]
    keywords = [setting.keyword for group in groups for setting in group.declared.values()]
    keywords += ["tree"] * or_tree
    return inspect.Signature(first + [of(k, of.KEYWORD_ONLY, default=None) for k in keywords])


vars(grow)["__signature__"] = signature_of(*OF_A_TREE, or_tree=True)
