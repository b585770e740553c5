"""Ensembles as a notebook sees them."""

import inspect
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from ..ensembles.settings import EnsembleSettings
from ..lessons.ensembles import ensemble_lesson
from ..lessons.ensembles.lesson import RoundsTree
from ..practice.rounds import round_question
from ..render.json import ensemble_json, ensemble_predictions_json
from ..spelling.numbers import plain
from .request import OF_A_TREE, Request
from .trace import (
    CheckedAnswer,
    Step,
    Steps,
    is_one_row,
    signature_of,
    source_and_options,
    values_of,
    verdict_on,
)


def _text(value: object) -> str | None:
    return None if value is None else plain(value)


class EnsembleTrace:
    """An ensemble with all its working, as `ensemble` returns it. It displays as its last step."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._say = request.say
        self._ensemble = request.ensemble()
        self._lesson = ensemble_lesson(self._ensemble)

    @property
    def steps(self) -> Sequence[Step]:
        return Steps(self._lesson, self._say)

    def tree_steps(self, round: int, class_: object = None) -> Sequence[Step]:
        """The steps that grow the tree of this round, counted from 1.

        `class_` says whose tree, where a round has one for each class.
        """
        part = self._lesson.round_numbered(round, _text(class_))
        return Steps(RoundsTree(self._lesson, part, self._request.showing.pace), self._say)

    def check(
        self,
        answer: object,
        quantity: str,
        *,
        round: int = 1,
        row: object = None,
        class_: object = None,
        node: str = "r",
        attribute: object = None,
        cut: object = None,
    ) -> CheckedAnswer:
        """As `splitsteps check --round M --format json`."""
        named = {"row": row, "of_class": class_, "attribute": attribute, "cut": cut}
        parts = {name: _text(value) for name, value in named.items()}
        question = round_question(self._lesson, self._say, quantity, round, node=node, **parts)
        return verdict_on(question, answer)

    def predict(self, row: Mapping[str, object] | pd.DataFrame | ArrayLike) -> Any:
        """As `splitsteps ensemble --row … --format json`; of a frame or an array, a list."""
        values = values_of(row, self._request, self._ensemble.trees)
        found = ensemble_predictions_json(self._ensemble, values)
        return found[0] if is_one_row(row) else found

    def to_dict(self, *, cuts: bool = True) -> dict[str, Any]:
        """As `splitsteps ensemble --format json`."""
        return ensemble_json(self._ensemble, with_cuts=cuts)

    def __repr__(self) -> str:
        return repr(self.steps[-1])

    def _repr_html_(self) -> str:
        return self.steps[-1]._repr_html_()


def ensemble(
    data: pd.DataFrame | ArrayLike | str | PathLike[str],
    y: ArrayLike | None = None,
    **keywords: Any,
) -> EnsembleTrace:
    """As `grow`, with the flags of `splitsteps ensemble` too. `--lambda` is `lambda_`.

    >>> rounds = ensemble("lihang-table-8.1", method="adaboost", rounds=3).to_dict()["rounds"]
    >>> [round(each["alpha"], 4) for each in rounds]
    [0.4236, 0.6496, 0.752]
    """
    inspect.signature(ensemble).bind(data, y, **keywords)
    source, options = source_and_options(data, y, keywords)
    return EnsembleTrace(Request(source, options, lambda text: warnings.warn(text, stacklevel=5)))


vars(ensemble)["__signature__"] = signature_of(*OF_A_TREE, EnsembleSettings)
