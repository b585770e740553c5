"""Counts alone, as a notebook and the command line see them."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..lessons.counts import CountsLesson
from ..lessons.showing import Showing
from ..practice.counts import question_on
from ..settings.setting import DECLARED
from ..spelling.numbers import plain
from ..trees.counts import SETTINGS, counts_json, read_counts
from ..trees.settings import Settings
from ..wording import InputError
from .trace import CheckedAnswer, Step, Steps, source_and_options, verdict_on

FLAGS = (*SETTINGS, "lang", "digits")


class CountsTrace:
    """The working on some counts, as `counts` returns it. It displays as its last step."""

    def __init__(self, texts: Sequence[str], options: Mapping[str, str]) -> None:
        settings = Settings().with_options(options)
        self._lesson = CountsLesson(read_counts(texts), settings)
        self._say = Showing().with_options(options).voice(settings.book)

    @property
    def steps(self) -> Sequence[Step]:
        return Steps(self._lesson, self._say)

    def check(self, answer: object, quantity: str | None = None) -> CheckedAnswer:
        """About the first split: its gain, unless another quantity is named."""
        lesson = self._lesson
        return verdict_on(question_on(lesson.counts, lesson.settings, self._say, quantity), answer)

    def to_dict(self) -> dict[str, Any]:
        """As `splitsteps counts --format json`."""
        return counts_json(self._lesson.counts, self._lesson.settings)

    def __repr__(self) -> str:
        return repr(self.steps[-1])

    def _repr_html_(self) -> str:
        return self.steps[-1]._repr_html_()


def counts(*splits: str | ArrayLike, **keywords: Any) -> CountsTrace:
    """Work out splits from their class counts. Each is a text, or a list of its branches' counts.

    >>> round(counts("[9+,5-] [6+,2-] [3+,3-]").to_dict()["splits"][0]["gain"], 3)
    0.048
    >>> counts([[6, 2], [3, 3]], "Humidity=3:4 6:1").to_dict()["best"]
    2
    """
    inspect.signature(counts).bind(*splits, **keywords)
    _, options = source_and_options("", None, keywords)
    return CountsTrace(list(map(_as_text, splits)), options)


def _as_text(split: str | ArrayLike) -> str:
    if isinstance(split, str):
        return split
    try:
        table = np.atleast_2d(np.asarray(split, dtype=float)).round(12)
    except (TypeError, ValueError):
        raise InputError("counts.unreadable", text=str(split)[:40]) from None
    return " ".join(f"[{','.join(map(plain, branch))}]" for branch in table.tolist())


_of = inspect.Parameter
vars(counts)["__signature__"] = inspect.Signature(
    [
        _of("splits", _of.VAR_POSITIONAL),
        *(_of(DECLARED[flag].keyword, _of.KEYWORD_ONLY, default=None) for flag in FLAGS),
    ]
)
