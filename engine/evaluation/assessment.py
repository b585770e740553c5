"""Fit on some rows, predict others, and pool the predictions.

Only the predictions are kept. A fold's model is fitted again when someone asks to see it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ..tables.table import Floats, Ints, Table
from ..trees.grow import Progress, hold_out
from ..trees.implied import check_counted
from ..trees.sample import Sample
from ..wording import InputError
from .folds import Deal, copies, table_of, usual_folds
from .importance import importance
from .models import Learner, Model
from .scores import Confusion, Residuals, Scores
from .settings import EvaluationSettings, Varied

MOST_WORK = 12_000_000  # rows, over all the trees that are grown
WORK_OF_A_TREE = 500  # what the smallest tree costs, in rows

Way = Literal["folds", "leave-one-out", "held-out", "validation", "file", "all-rows"]


class Design(ABC):
    """Which rows test which model. `table` holds the test rows."""

    way: Way
    table: Table
    k = 1

    @abstractmethod
    def tested(self, fold: int) -> Sample: ...

    @abstractmethod
    def fit(self, learner: Learner, fold: int) -> Model: ...

    def fit_all(self, learner: Learner) -> Model:
        """On all training rows."""
        return self.fit(learner, 0)


class CrossValidation(Design):
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.table = deal.every.table
        self.k = deal.k
        self.way = "leave-one-out" if deal.leaves_one_out else "folds"

    def tested(self, fold: int) -> Sample:
        return self.deal.tested(fold)

    def fit(self, learner: Learner, fold: int) -> Model:
        part = table_of(self.deal.training(fold))
        return learner.on_all_of(part, self.table).fit(part)

    def fit_all(self, learner: Learner) -> Model:
        return learner.on_all_of(self.table, self.table).fit(self.table)


class HoldOut(Design):
    """One fold. Pruning must find its own rows among the others."""

    way = "held-out"

    def __init__(self, training: Sample, held_out: Sample) -> None:
        self.table = held_out.table
        self.part = table_of(training)
        self.rows = held_out

    def tested(self, fold: int) -> Sample:
        return self.rows

    def fit(self, learner: Learner, fold: int) -> Model:
        return learner.on_all_of(self.part, self.table).fit(self.part)


class OneTest(Design):
    """The model that the settings give everywhere else, put to one set of rows."""

    def __init__(self, way: Way, own: Table, rows: Sample) -> None:
        self.way = way
        self.own = own
        self.rows = rows
        self.table = rows.table

    def tested(self, fold: int) -> Sample:
        return self.rows

    def fit(self, learner: Learner, fold: int) -> Model:
        if learner.prunes_by_rows and not (learner.settings.validation or learner.sketch):
            learner = learner.on_all_of(self.own, self.own)
        return learner.fit(self.own)


@dataclass(frozen=True, eq=False)
class Predicted:
    """Rows with their predictions. A row of counts comes once for each fold that tested it."""

    sample: Sample
    predictions: Floats
    folds: Ints
    is_classes: bool

    @classmethod
    def pooled(cls, parts: Sequence[Predicted]) -> Predicted:
        rows = np.concatenate([part.sample.rows for part in parts])
        weights = np.concatenate([part.sample.weights for part in parts])
        predictions = np.concatenate([part.predictions for part in parts])
        folds = np.concatenate([part.folds for part in parts])
        sample = Sample(parts[0].sample.table, rows, weights)
        return cls(sample, predictions, folds, parts[0].is_classes)

    def __len__(self) -> int:
        return len(self.sample)

    def only(self, which: Ints | slice) -> Predicted:
        sample = self.sample.only(which)
        return Predicted(sample, self.predictions[which], self.folds[which], self.is_classes)

    @cached_property
    def truth(self) -> Floats:
        return self.sample.classes.astype(float) if self.is_classes else self.sample.outcomes

    @cached_property
    def scores(self) -> Scores:
        if not self.is_classes:
            return Residuals(self.truth, self.predictions, self.sample.weights)
        classes = self.sample.table.classes
        return Confusion.of(classes, self.truth, self.predictions, self.sample.weights)

    def by_row(self) -> dict[int, float]:
        """In the table's order. Of a row of counts: the class that most of it got, or the mean."""
        found: dict[int, dict[float, float]] = {}
        every = (self.sample.rows, self.predictions, self.sample.weights)
        for row, prediction, weight in zip(*(each.tolist() for each in every), strict=True):
            votes = found.setdefault(row, {})
            votes[prediction] = votes.get(prediction, 0.0) + weight
        return {row: self._overall(found[row]) for row in sorted(found)}

    def _overall(self, votes: dict[float, float]) -> float:
        if self.is_classes or len(votes) == 1:
            return max(votes, key=votes.__getitem__)
        return float(np.average(list(votes), weights=list(votes.values())))


def predicted(model: Model, sample: Sample, fold: int = 0) -> Predicted:
    folds = np.full(len(sample), fold)
    return Predicted(sample, model.predict(sample), folds, bool(model.target.classes))


class CurvePoint(NamedTuple):
    """Both scores are pooled over the folds."""

    value: float
    training: float
    test: float


@dataclass(frozen=True, eq=False)
class Assessment:
    learner: Learner
    design: Design
    tested: Predicted  # fold after fold
    varied: Varied | None = None
    curve: tuple[CurvePoint, ...] = ()

    @property
    def table(self) -> Table:
        return self.design.table

    @property
    def scores(self) -> Scores:
        return self.tested.scores

    @cached_property
    def starts(self) -> list[int]:
        """Where each fold begins among the tested rows, and where the last one ends."""
        return list(self.tested.folds.searchsorted(np.arange(self.design.k + 1)).tolist())

    def in_fold(self, fold: int) -> Predicted:
        return self.tested.only(slice(self.starts[fold], self.starts[fold + 1]))

    @cached_property
    def model(self) -> Model:
        """Of all training rows."""
        return self.design.fit_all(self.learner)

    def model_of(self, fold: int) -> Model:
        return self.model if self.design.k == 1 else self.design.fit(self.learner, fold)

    def model_at(self, value: float) -> Model:
        assert self.varied is not None
        return self.design.fit_all(self.varied.learner(self.learner, value))

    @cached_property
    def importance(self) -> Floats:
        return importance(self.model)


def assess(
    table: Table,
    learner: Learner,
    testing: EvaluationSettings,
    test_table: Table | None = None,
    progress: Progress = lambda _: None,
) -> Assessment:
    """On `test_table`; or else by the folds asked for, the held-out rows, or the usual folds."""
    table = learner.table_for(table)
    varied = testing.vary
    learner = varied.suited(learner) if varied else learner
    others = {v: varied.learner(learner, v) for v in varied.values} if varied else {}
    design = _design(table, learner, testing, test_table)
    if learner.ensemble and learner.ensemble.samples and design.k > 1:
        raise InputError("evaluate.given-samples")
    _check_work(table, design, [learner, *others.values()])
    fits = iter(range(1, design.k * (1 + len(others)) + 1))

    def fitted(each: Learner, fold: int) -> Model:
        model = design.fit(each, fold)
        progress(next(fits) / (design.k * (1 + len(others))))
        return model

    folds = range(design.k)
    tested = Predicted.pooled([predicted(fitted(learner, f), design.tested(f), f) for f in folds])
    curve = tuple(_point(value, design, each, fitted) for value, each in others.items())
    return Assessment(learner, design, tested, varied, curve)


def _point(
    value: float, design: Design, learner: Learner, fitted: Callable[[Learner, int], Model]
) -> CurvePoint:
    totals = np.zeros((2, 2))  # for training and for test: Σ weight × score, and Σ weight
    for fold in range(design.k):
        model = fitted(learner, fold)
        for total, rows in zip(totals, (model.training, design.tested(fold)), strict=True):
            total += (rows.weight * predicted(model, rows).scores.score, rows.weight)
    training, test = (totals[:, 0] / totals[:, 1]).tolist()
    return CurvePoint(value, training, test)


def _design(
    table: Table, learner: Learner, testing: EvaluationSettings, test_table: Table | None
) -> Design:
    target = learner.unfitted(table).target
    if test_table is not None:
        return OneTest("file", table, Sample.of(test_table))
    if testing.folds is None and learner.settings.validation:
        training, held_out = hold_out(table, learner.settings)
        if learner.has_drawn_rows and learner.prunes_by_rows and not learner.sketch:
            return HoldOut(training, held_out)
        # Listed rows are the book's procedure: they may also be the ones that prune its tree.
        return OneTest("validation" if learner.prunes_by_rows else "held-out", table, held_out)
    if learner.sketch:
        if testing.folds is not None:
            raise InputError("evaluate.given-folds")
        check_counted(table)
        return OneTest("all-rows", table, Sample.of(table))
    n, k = int(copies(table).sum()), testing.folds or usual_folds(table)
    if n < 2 + learner.prunes_by_rows:
        raise InputError("evaluate.few-rows", n=n)
    if k > n:
        raise InputError("evaluate.many-folds", k=k, n=n, remedy={"folds": str(n)})
    return CrossValidation(Deal(table, k, learner.seed, by_class=bool(target.classes)))


def _check_work(table: Table, design: Design, learners: Iterable[Learner]) -> None:
    trees = design.k * sum(learner.unfitted(table).n_trees for learner in learners)
    most = MOST_WORK // (len(table) + WORK_OF_A_TREE)
    if trees > most:
        raise InputError("evaluate.too-much", n=f"{trees:,}", most=f"{most:,}")
