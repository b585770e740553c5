"""What boosting lowers. A loss knows its start, its derivatives and a leaf's best value.

`scores[i, k]` is row i's score for the k-th tree of a round. Only more than two classes have
more than one.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from ..spelling.numbers import number
from ..tables.table import Floats
from ..trees.derived import Derived
from ..trees.sample import Sample
from ..trees.targets import TIE, Classes, Numbers, Target
from ..wording import InputError
from .settings import EnsembleSettings

NOISE = 1e-13  # what rounding leaves of a residual that is 0, as a share of the largest y
LEAST_SHARE = 1e-15  # of a class that has no training rows, so that it has a logarithm
LEAST_DIVISOR = 1e-150  # as in scikit-learn


class Loss(ABC):
    name: ClassVar[str]
    predicts: ClassVar[type[Target]] = Numbers
    start: ClassVar[str]  # unless one is given
    trees: Sequence[int | None] = (None,)  # the class that each tree of a round is for

    def __init__(self, target: Target) -> None:
        self.target = target
        self.y = target.truth[:, None]

    @staticmethod
    def starts_for(n_classes: int) -> tuple[str, ...]:
        """`X` stands for any number."""
        return ("zero", "mean", "median", "X")

    def first(self, start: str, training: Sample) -> Floats:
        """f₀"""
        starts = self.starts_for(len(self.target.classes))
        if (start if start.isalpha() else "X") not in starts:
            raise InputError("setting.not-one-of", name="start", value=start, allowed=starts)
        return np.zeros(len(self.trees)) if start == "zero" else self._first(start, training)

    def _first(self, start: str, training: Sample) -> Floats:
        named = {"mean": training.mean, "median": median(training.outcomes, training.weights)}
        return np.array([named.get(start, number(start))])

    def noise(self, residuals: Floats) -> float:
        """How far from 0 rounding may leave a residual, or a mean of some."""
        return NOISE * float(abs(self.y).max())

    def residuals(self, scores: Floats) -> Floats:
        gaps = self.y - scores
        return np.where(abs(gaps) > self.noise(gaps), gaps, 0.0)

    def fitted(self, residuals: Floats) -> Floats:
        """What a tree is grown on: the loss's negative gradient."""
        return residuals

    def hessians(self, scores: Floats) -> Floats:
        return np.ones_like(scores)

    @abstractmethod
    def leaf(self, rows: Sample, residuals: Floats, hessians: Floats) -> float:
        """The value that lowers these rows' loss the most."""

    @abstractmethod
    def losses(self, scores: Floats) -> Floats:
        """Of each row."""

    def decide(self, scores: Floats) -> Floats:
        return self.target.decide(scores)

    def probabilities(self, scores: Floats) -> Floats:
        """Of each class, if there are any."""
        return scores[:, :0]


class Squared(Loss):
    name = "squared"
    start = "zero"

    def leaf(self, rows: Sample, residuals: Floats, hessians: Floats) -> float:
        return rows.mean

    def losses(self, scores: Floats) -> Floats:
        return self.residuals(scores)[:, 0] ** 2


class Absolute(Loss):
    name = "absolute"
    start = "median"

    def fitted(self, residuals: Floats) -> Floats:
        return np.sign(residuals)

    def leaf(self, rows: Sample, residuals: Floats, hessians: Floats) -> float:
        value = median(residuals, rows.weights)
        return value if abs(value) > self.noise(residuals) else 0.0

    def losses(self, scores: Floats) -> Floats:
        return abs(self.residuals(scores)[:, 0])


def middle(values: Floats, weights: Floats) -> tuple[float, float]:
    """The values on either side of half the weight, which may be the same one.

    >>> middle(np.array([5.0, 1.0, 3.0]), np.array([2.0, 1.0, 1.0]))
    (3.0, 5.0)
    """
    order = values.argsort()
    below = weights[order].cumsum() / weights.sum()
    lower, upper = values[order][below.searchsorted([0.5 - TIE, 0.5 + TIE])].tolist()
    return lower, upper


def median(values: Floats, weights: Floats) -> float:
    return sum(middle(values, weights)) / 2


class Log(Loss):
    """Of two classes only the positive one has a score, its log odds. Softmax is then logistic."""

    name = "log"
    predicts = Classes
    start = "mean"

    def __init__(self, target: Target) -> None:
        self.target = target
        k = len(target.classes)
        self.scored = [target.positive] if k == 2 else list(range(k))
        self.trees = self.scored
        self.y = (target.truth[:, None] == self.scored).astype(float)
        self.step = 1.0 if k == 2 else (k - 1) / k

    @staticmethod
    def starts_for(n_classes: int) -> tuple[str, ...]:
        return ("zero", "mean", "X" if n_classes == 2 else "shares")

    def _first(self, start: str, training: Sample) -> Floats:
        p = training.weights @ self.y[training.rows] / training.weight
        if not start.isalpha():
            if not 0 < number(start) < 1:
                raise InputError("setting.not-probability", name="start", value=start, most=1)
            p = np.array([number(start)])
        if start == "shares":
            return np.asarray(p)
        p = p.clip(LEAST_SHARE, 1 - LEAST_SHARE)
        return np.asarray(np.log(p / (1 - p) if len(p) == 1 else p))

    def _log_probabilities(self, scores: Floats) -> Floats:
        every = np.zeros((len(self.target.classes), len(scores)))
        every[self.scored] = scores.T
        every -= every.max(axis=0)
        return np.asarray((every - np.log(np.exp(every).sum(axis=0))).T)

    def probabilities(self, scores: Floats) -> Floats:
        return np.exp(self._log_probabilities(scores))

    def _p_and_rest(self, scores: Floats) -> tuple[Floats, Floats]:
        """1 − p is added up from the other classes, so that it keeps its digits near 0."""
        p = self.probabilities(scores)
        return p[:, self.scored], p @ (1 - np.eye(p.shape[1]))[:, self.scored]

    def noise(self, residuals: Floats) -> float:
        return NOISE * float(abs(residuals).max())

    def residuals(self, scores: Floats) -> Floats:
        p, rest = self._p_and_rest(scores)
        return np.where(self.y, rest, -p)

    def hessians(self, scores: Floats) -> Floats:
        return np.asarray(np.multiply(*self._p_and_rest(scores)))

    def leaf(self, rows: Sample, residuals: Floats, hessians: Floats) -> float:
        """Σ r / Σ p(1 − p): one step of Newton's method."""
        divisor = float(rows.weights @ hessians)
        return self.step * rows.mean * rows.weight / divisor if divisor > LEAST_DIVISOR else 0.0

    def losses(self, scores: Floats) -> Floats:
        own = self.target.truth.astype(np.intp)
        return 0.0 - self._log_probabilities(scores)[np.arange(len(scores)), own]

    def decide(self, scores: Floats) -> Floats:
        if len(self.trees) > 1:
            return self.target.decide(self.probabilities(scores))
        return np.where(scores[:, 0] > -TIE, self.target.positive, 1.0 - self.target.positive)


LOSSES: dict[str, type[Loss]] = EnsembleSettings.loss.offering(
    {loss.name: loss for loss in (Squared, Absolute, Log)}
)


class Residuals(Numbers):
    """The target of a boosted tree. It is split as any number is; its loss values the leaves."""

    def __init__(self, table: Derived, loss: Loss, residuals: Floats, hessians: Floats) -> None:
        super().__init__(table)
        self.loss = loss
        self.residuals = residuals
        self.hessians = hessians

    def prediction(self, sample: Sample, tally: Floats) -> float:
        return self.loss.leaf(sample, self.residuals[sample.rows], self.hessians[sample.rows])
