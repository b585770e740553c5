"""Scores of predictions against the truth. Each row counts by its weight, and 0/0 is None."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from ..tables.table import Floats


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


@dataclass(frozen=True, eq=False)
class Confusion:
    """`weights[i, j]` is the weight of the rows of class i that were predicted as j.

    >>> matrix = Confusion.of(("yes", "no"), [0, 0, 0, 1, 1], [0, 1, 1, 1, 1], np.ones(5))
    >>> matrix.accuracy, matrix.precision(0), round(matrix.recall(0), 3), matrix.f1(0)
    (0.6, 1.0, 0.333, 0.5)
    """

    classes: Sequence[str]
    weights: Floats

    @classmethod
    def of(
        cls, classes: Sequence[str], truth: Floats, predictions: Floats, weights: Floats
    ) -> Confusion:
        """From each row's true and predicted class, as their codes."""
        n = len(classes)
        cells = (np.multiply(truth, n) + predictions).astype(np.intp)
        return cls(classes, np.bincount(cells, weights, n * n).astype(float).reshape(n, n))

    @property
    def accuracy(self) -> float:
        return float(self.weights.trace() / self.weights.sum())

    @property
    def score(self) -> float:
        return self.accuracy

    def outcomes(self, positive: int) -> tuple[float, float, float]:
        """TP, FP and FN, with this class as the positive one."""
        hits = self.weights.item(positive, positive)
        false_alarms = np.delete(self.weights[:, positive], positive).sum()
        misses = np.delete(self.weights[positive], positive).sum()
        return hits, float(false_alarms), float(misses)

    def precision(self, positive: int) -> float | None:
        tp, fp, _ = self.outcomes(positive)
        return _ratio(tp, tp + fp)

    def recall(self, positive: int) -> float | None:
        tp, _, fn = self.outcomes(positive)
        return _ratio(tp, tp + fn)

    def f1(self, positive: int) -> float | None:
        """2PR / (P + R), in the form that also holds where no row is a true positive."""
        tp, fp, fn = self.outcomes(positive)
        return _ratio(2 * tp, 2 * tp + fp + fn)

    @property
    def macro_f1(self) -> float:
        return fmean(self.f1(k) or 0.0 for k in range(len(self.classes)))

    def json(self) -> dict[str, Any]:
        by_class = {
            measure.__name__: {name: measure(k) for k, name in enumerate(self.classes)}
            for measure in (self.precision, self.recall, self.f1)
        }
        matrix = {"confusion": self.weights.tolist(), "accuracy": self.accuracy}
        return matrix | by_class | {"macro_f1": self.macro_f1}


@dataclass(frozen=True, eq=False)
class Residuals:
    """
    >>> errors = Residuals(np.array([1.0, 3.0]), np.array([2.0, 3.0]), np.ones(2))
    >>> errors.mse, errors.mae, errors.r2
    (0.5, 0.5, 0.5)
    """

    truth: Floats
    predictions: Floats
    weights: Floats

    def _mean(self, values: Floats) -> float:
        return float(np.average(values, weights=self.weights))

    @property
    def mse(self) -> float:
        return self._mean((self.predictions - self.truth) ** 2)

    @property
    def score(self) -> float:
        return self.mse

    @property
    def mae(self) -> float:
        return self._mean(abs(self.predictions - self.truth))

    @property
    def mean(self) -> float:
        """Measured from one of them, equal values give their own mean."""
        return self.truth.item(0) + self._mean(self.truth - self.truth[0])

    @property
    def variance(self) -> float:
        """The MSE of always predicting the mean."""
        return self._mean((self.truth - self.mean) ** 2)

    @property
    def r2(self) -> float | None:
        return 1 - self.mse / self.variance if self.variance else None

    def json(self) -> dict[str, Any]:
        return {"mse": self.mse, "mae": self.mae, "r2": self.r2}


Scores = Confusion | Residuals
