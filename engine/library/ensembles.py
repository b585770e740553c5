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
from ..practice.rounds import RoundQuestion
from ..render.json import ensemble_json, ensemble_prediction_json
from ..spelling.numbers import plain
from .request import OF_A_TREE, Request
from .trace import (
    CheckedAnswer,
    Step,
    Steps,
    signature_of,
    source_and_options,
    typed_row,
    verdict_on,
)


class EnsembleTrace:
    """An ensemble with all its working, as `ensemble` returns it. It displays as its last step."""

    def __init__(self, request: Request) -> None:
        self._ensemble, self._say, self._pace = (
            request.ensemble(),
            request.say,
            request.showing.pace,
        )
        self._lesson = ensemble_lesson(self._ensemble)

    @property
    def steps(self) -> Sequence[Step]:
        return Steps(self._lesson, self._say)

    def tree_steps(self, round: int) -> Sequence[Step]:
        """The steps that grow the tree of this round, counted from 1."""
        tree = RoundsTree(self._lesson, self._lesson.round_numbered(round), self._pace)
        return Steps(tree, self._say)

    def check(
        self, answer: object, quantity: str, *, round: int = 1, row: object = None
    ) -> CheckedAnswer:
        """As `splitsteps check --round M --format json`."""
        at = None if row is None else int(self._ensemble.table.rows([plain(row)])[0])
        return verdict_on(RoundQuestion.of(self._lesson, round, quantity, at, self._say), answer)

    def predict(self, row: Mapping[str, object] | pd.DataFrame) -> Any:
        """As `splitsteps ensemble --row … --format json`; of a frame, a list of those."""
        if isinstance(row, pd.DataFrame):
            return [self.predict({str(k): v for k, v in r.items()}) for r in row.to_dict("records")]
        return ensemble_prediction_json(self._ensemble, typed_row(self._ensemble.table, row).values)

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
