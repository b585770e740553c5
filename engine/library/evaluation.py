"""Testing a model, as a notebook sees it."""

import inspect
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from ..ensembles.settings import EnsembleSettings
from ..evaluation.assessment import Assessment, assess
from ..evaluation.files import read_test_rows
from ..evaluation.json import assessment_json
from ..evaluation.models import EnsembleModel, Learner
from ..evaluation.settings import EvaluationSettings
from ..lessons.evaluating.lesson import Evaluating
from ..lessons.evaluating.scene import making_of
from ..practice.scores import score_question
from ..settings.kinds import read_whole
from ..spelling.numbers import plain
from ..tables.document import Source, file_bytes, frame_of
from ..trees.grow import Progress
from ..wording import InputError, Message
from .request import OF_A_TREE, Request
from .trace import (
    CheckedAnswer,
    Step,
    Steps,
    TreeSource,
    signature_of,
    sketch_from,
    source_and_options,
    verdict_on,
)


def assessment_of(
    request: Request,
    testing: EvaluationSettings,
    test: Source | None = None,
    sheet: str | None = None,
    progress: Progress = lambda _: None,
) -> Assessment:
    table, test_table, notices = request.document.table, None, list[Message]()
    ensemble = request.of_ensemble if request.of_ensemble.options else None
    split = request.validation_split
    is_drawn = split.validation_share is not None
    learner = Learner(request.settings, ensemble, split.seed, request.sketch, is_drawn)
    if test is not None:
        if testing.folds is not None:
            raise InputError("evaluate.one-way")
        test_table, notices = read_test_rows(request.document, learner, test, sheet)
    assessment = assess(table, learner, testing, test_table, progress)
    if assessment.design.way == "validation":
        notices.append(Message("evaluate.used-in-pruning"))
    if isinstance(model := assessment.model, EnsembleModel) and model.ensemble.set_aside:
        idle = [f"--{flag}" for flag in model.ensemble.set_aside]
        notices.append(Message("ensemble.idle", names=idle, method=model.ensemble.name))
    for notice in notices:
        request.notify(request.say.tell(notice))
    return assessment


class EvaluationTrace:
    """A test with all its working, as `evaluate` returns it. It displays as its main score."""

    def __init__(self, request: Request, assessment: Assessment) -> None:
        self._request = request
        self._assessment = assessment
        self._lesson = Evaluating(assessment)

    @property
    def steps(self) -> Sequence[Step]:
        return Steps(self._lesson, self._request.say)

    def fold_steps(self, fold: int) -> Sequence[Step]:
        """The steps that make the model of this fold, counted from 1."""
        position = read_whole("fold", plain(fold), 1, self._assessment.design.k) - 1
        model = self._assessment.model_of(position)
        return Steps(making_of(model, self._request.showing.pace), self._request.say)

    def check(
        self, answer: object, quantity: str = "accuracy", *, attribute: object = None
    ) -> CheckedAnswer:
        """As `splitsteps check --format json`."""
        name = None if attribute is None else plain(attribute)
        question = score_question(self._assessment, quantity, name, self._request.say)
        return verdict_on(question, answer)

    def to_dict(self) -> dict[str, Any]:
        """As `splitsteps evaluate --format json`."""
        return assessment_json(self._assessment)

    def _main_step(self) -> Step:
        name = "matrix" if self._assessment.tested.is_classes else "mse"
        return self.steps[self._lesson.find(name)]

    def __repr__(self) -> str:
        return repr(self._main_step())

    def _repr_html_(self) -> str:
        return self._main_step()._repr_html_()


def evaluate(
    data: pd.DataFrame | ArrayLike | str | PathLike[str] | None = None,
    y: ArrayLike | None = None,
    *,
    tree: TreeSource | None = None,
    test: pd.DataFrame | str | PathLike[str] | None = None,
    test_sheet: str | None = None,
    vary: str | Mapping[str, Iterable[float]] | None = None,
    **keywords: Any,
) -> EvaluationTrace:
    """Test a tree or an ensemble. The other arguments are those of `grow` and `ensemble`.

    `folds` is the number of folds. `test` is a frame or a file of test rows, and `test_sheet` its
    sheet. `vary` is such as "max-depth=1..8" or {"max_depth": range(1, 9)}.

    >>> evaluate("watermelon-2.0", validation=[4, 5, 8, 9, 11, 12, 13]).to_dict()["folds"]
    [{'rows': ['4', '5', '8', '9', '11', '12', '13'], 'accuracy': 0.2857142857142857}]
    """
    inspect.signature(evaluate).bind(data, y, **keywords)
    if isinstance(vary, Mapping):
        vary = ";".join(f"{name}={','.join(map(plain, values))}" for name, values in vary.items())
    source, options = source_and_options(data, y, keywords | {"vary": vary})
    sketch = None if tree is None else sketch_from(tree)
    warn = partial(warnings.warn, stacklevel=3)
    request = Request(None if data is None else source, options, warn, sketch)
    rows: Source | None = None
    if isinstance(test, pd.DataFrame):
        table = request.document.table
        marks = {c.name: c.spelling.decimal for c in (*table.attributes, table.target)}
        rows = frame_of(test, marks.get)
    elif test is not None:
        rows = file_bytes(Path(test))
    testing = EvaluationSettings().with_options(options)
    return EvaluationTrace(request, assessment_of(request, testing, rows, test_sheet))


_settings = signature_of(*OF_A_TREE, EnsembleSettings, EvaluationSettings, or_tree=True)
_own = (inspect.signature(evaluate).parameters[name] for name in ("test", "test_sheet"))
vars(evaluate)["__signature__"] = _settings.replace(
    parameters=[*_settings.parameters.values(), *_own]
)
