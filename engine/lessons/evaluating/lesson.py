"""The order of the steps, and their names.

Besides those in the row there is a step for every test row, cell, class and attribute.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Self

import numpy as np

from ...evaluation.assessment import Assessment, CurvePoint
from ...evaluation.models import Model
from ...steps.blocks import Slide
from ...steps.lesson import ListedLesson
from ...trees.paths import words_of
from ...wording import InputError, Voice
from . import classes, curve, folds, importance, residuals
from .formulas import RATES
from .matrix import MATRIX
from .scene import AssessmentScene, fold_name, row_name

MOST_ROWS_IN_TURN = 30  # with more, a fold's rows fall into the matrix all at once
MOST_ATTRIBUTES_IN_TURN = 4

Teller = Callable[[AssessmentScene], Slide]


class Evaluating(ListedLesson):
    has_skips = True

    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment
        tested = assessment.tested
        self._rows_in_turn = tested.is_classes and len(tested) <= MOST_ROWS_IN_TURN
        self._folds = {fold_name(fold): fold for fold in range(assessment.design.k)}
        self._last_model: dict[object, Model] = {}
        self._run: Callable[[Callable[[], Model]], Model] | None = None
        self._tellers = self._listed()
        super().__init__(list(self._tellers))

    def _listed(self) -> dict[str, Teller]:
        return {folds.ROWS: folds.rows_step, **self._of_folds(), **self._of_scores()}

    def _of_folds(self) -> dict[str, Teller]:
        assessment, found = self.assessment, dict[str, Teller]()
        for name, fold in self._folds.items():
            if not (self._rows_in_turn and assessment.design.way == "leave-one-out"):
                found[name] = partial(self._fold, fold)
            for i in range(*assessment.starts[fold : fold + 2]) if self._rows_in_turn else ():
                found[row_name(assessment, i)] = partial(self._row, i)
        if assessment.design.way == "folds" and assessment.design.k <= folds.MOST_FOLDS_DRAWN:
            found[folds.FOLDS] = folds.folds_step
        return found

    def _of_scores(self) -> dict[str, Teller]:
        assessment, found = self.assessment, dict[str, Teller]()
        if assessment.tested.is_classes:
            found = {MATRIX: classes.matrix_step, classes.ACCURACY: classes.accuracy_step}
            for rate in RATES:
                found[rate] = partial(classes.rate_step, rate=rate, k=assessment.table.positive)
        else:
            found = {name: partial(residuals.score_step, name=name) for name in residuals.SCORES}
        shares = assessment.importance
        for a in np.argsort(-shares, kind="stable")[:MOST_ATTRIBUTES_IN_TURN].tolist():
            if shares[a]:
                name = importance.attribute_name(assessment.model, a)
                found[name] = partial(importance.attribute_step, attribute=a)
        found[importance.IMPORTANCE] = importance.importance_step
        if assessment.curve:
            found[curve.CURVE] = curve.curve_step
        return found | {curve.point_name(p): partial(self._point, p) for p in assessment.curve}

    def fitting_by(self, run: Callable[[Callable[[], Model]], Model]) -> Self:
        """The same lesson, which hands the fitting of each model to `run`."""
        lesson = copy(self)
        lesson._run = run
        lesson._tellers = lesson._listed()
        return lesson

    def _model(self, key: object, fit: Callable[[], Model]) -> Model:
        """The steps of one model follow each other, so the last one is kept."""
        if (model := self._last_model.get(key)) is None:
            model = self._run(fit) if self._run else fit()
            self._last_model.clear()
            self._last_model[key] = model
        return model

    def model_of(self, fold: int) -> Model:
        if self.assessment.design.k == 1:
            return self.assessment.model
        return self._model(fold_name(fold), partial(self.assessment.model_of, fold))

    def fold_at(self, name: str) -> int | None:
        return self._folds.get(words_of(name)[0])

    def _fold(self, fold: int, scene: AssessmentScene) -> Slide:
        return folds.fold_step(scene, fold, self.model_of(fold), rows_follow=self._rows_in_turn)

    def _row(self, position: int, scene: AssessmentScene) -> Slide:
        model = self.model_of(scene.tested.folds.item(position))
        return folds.row_step(scene, position, model, in_turn=self._rows_in_turn)

    def _point(self, point: CurvePoint, scene: AssessmentScene) -> Slide:
        model = self._model(point, partial(self.assessment.model_at, point.value))
        return curve.point_step(scene, point, model)

    def _aside(self, name: str) -> tuple[str, Teller] | None:
        """A step that is off the main row, and the step that it hangs on."""
        assessment, fold = self.assessment, self.fold_at(name)
        table = assessment.table
        first, *rest = words_of(name)
        if fold is not None and not rest:
            only = assessment.starts[fold]
            return row_name(assessment, only), partial(self._row, only)
        if fold is not None and len(rest) == 2 and rest[0] == "row":
            own = np.flatnonzero(assessment.in_fold(fold).sample.rows == table.rows(rest[1:]))
            positions = (assessment.starts[fold] + own).tolist()
            return next(((first, partial(self._row, i)) for i in positions), None)
        if first == importance.IMPORTANCE and len(rest) == 1:
            return first, partial(importance.attribute_step, attribute=table.attribute(rest[0]))
        codes = [k for k in map(table.target.code, rest) if k is not None]
        if first not in self._tellers or len(codes) < len(rest):
            return None
        if first == MATRIX and len(codes) == 2:
            return first, partial(classes.cell_step, cell=(codes[0], codes[1]))
        if first in RATES and len(codes) == 1:
            return first, partial(classes.rate_step, rate=first, k=codes[0])
        return None

    def _found(self, name: str) -> tuple[str, Teller]:
        if name in self._tellers:
            return name, self._tellers[name]
        with suppress(InputError):
            if aside := self._aside(name):
                return aside
        main = [each for each in self.names if self.fold_at(each) is None]
        raise InputError("link.no-step", name=name, names=[main[0], fold_name(0), *main[1:]])

    def find(self, name: str) -> int:
        return super().find(self._found(name)[0])

    def step(self, name: str, say: Voice) -> Slide:
        return self._found(name)[1](AssessmentScene(self.assessment, say))

    def skipped(self, name: str) -> str:
        """From any fold to the scores; from any of those to the next of another kind."""
        later = self.names[self.find(name) + 1 :]
        kind = words_of(name)[0]
        others = (
            each for each in later if self.fold_at(each) is None and words_of(each)[0] != kind
        )
        return next(others, self.names[-1])
