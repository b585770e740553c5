"""What a tree predicts: a class, or a number.

A tally is all that a criterion needs to know of some rows, and the tallies of two sets add up.
`tally[k]` may have further axes, which hold more tallies side by side.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from ..spelling.numbers import is_number
from ..tables.limits import MOST_CLASSES, MOST_ROWS
from ..tables.table import Floats, Table
from ..wording import InputError
from .sample import Sample

TIE = 1e-9  # scores closer than this are equal: they differ by rounding noise alone
LARGEST_OUTCOME = 1e100  # squares of larger numbers would overflow


class Target(ABC):
    width: int  # the length of a tally
    truth: Floats  # each row's right answer
    classes: Sequence[str] = ()
    positive = 0  # the class that is y = 1

    def __init__(self, table: Table) -> None:
        self.column, self.name = table.target, table.target.name

    @staticmethod
    def weight(tally: Floats) -> Floats:
        weight: Floats = tally[0]
        return weight

    @abstractmethod
    def row_tallies(self, samples: Sequence[Sample]) -> Floats:
        """`[k, i]` is what the i-th of all their rows adds to its sample's tally."""

    def tally(self, sample: Sample) -> Floats:
        return np.asarray(self.row_tallies([sample]).sum(axis=1))

    def is_pure(self, sample: Sample, tally: Floats) -> bool:
        return bool(np.ptp(self.truth[sample.rows]) <= sample.table.rounding_noise)

    @staticmethod
    def ranking(tallies: Floats) -> Floats | None:
        """One number that says all about each of these tallies, if there is one: here, its mean."""
        return np.asarray(tallies[1] / tallies[0])

    @staticmethod
    @abstractmethod
    def tolerance(impurity: Callable[[], Floats]) -> Floats | float:
        """How near two scores must be to tie, at a node of this impurity."""

    @abstractmethod
    def prediction(self, sample: Sample, tally: Floats) -> float: ...

    def answer(self, tally: Floats, prediction: float) -> Floats:
        """What a leaf says of a row. Where a row ends in several, these are added by weight."""
        return np.array([prediction])

    def decide(self, answers: Floats) -> Floats:
        """The prediction that each row's answer comes to."""
        return answers[:, 0].copy()

    @abstractmethod
    def errors(self, predictions: Floats, truth: Floats) -> Floats: ...

    def outcome(self, prediction: float) -> str | float:
        return prediction


class Classes(Target):
    """A tally holds the weight of each class, and a prediction is a class's code."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.classes, self.width = table.classes, len(table.classes)
        self.truth = table.target.codes.astype(float)
        self.positive = table.positive
        if self.width > MOST_CLASSES:
            key = "setting.many-classes" if table.outcomes is None else "setting.many-numbers"
            raise InputError(key, name=self.name, n=self.width, most=MOST_CLASSES)

    @staticmethod
    def weight(tally: Floats) -> Floats:
        weight: Floats = np.add.reduce(tally)
        return weight

    def row_tallies(self, samples: Sequence[Sample]) -> Floats:
        weights = np.concatenate([sample.weights for sample in samples])
        if weights.max() * max(map(len, samples)) <= MOST_ROWS and not (weights % 1).any():
            weights = weights.astype(np.intp)  # whole counts are quicker to score
        classes = self.column.codes[np.concatenate([sample.rows for sample in samples])]
        return np.asarray((classes == np.arange(self.width)[:, None]) * weights)

    def tally(self, sample: Sample) -> Floats:
        return np.bincount(sample.classes, sample.weights, self.width).astype(float, copy=False)

    def is_pure(self, sample: Sample, tally: Floats) -> bool:
        return bool(np.count_nonzero(tally) == 1)

    @staticmethod
    def ranking(tallies: Floats) -> Floats | None:
        present = tallies[tallies.any(axis=1)]
        return present[0] / present.sum(axis=0) if len(present) <= 2 else None

    @staticmethod
    def tolerance(impurity: Callable[[], Floats]) -> Floats | float:
        return TIE

    def prediction(self, sample: Sample, tally: Floats) -> float:
        return heaviest(tally)[0]

    def answer(self, tally: Floats, prediction: float) -> Floats:
        return np.asarray(tally / tally.sum())

    def decide(self, answers: Floats) -> Floats:
        """Of classes with equal shares, the first."""
        best = answers.max(axis=1, keepdims=True, initial=0.0)
        return np.asarray((answers >= best - TIE).argmax(axis=1), dtype=float)

    def errors(self, predictions: Floats, truth: Floats) -> Floats:
        return np.asarray(predictions != truth, dtype=float)

    def outcome(self, prediction: float) -> str:
        return self.classes[int(prediction)]


def heaviest(counts: Floats) -> list[int]:
    """The class with the most weight, and any that tie with it."""
    weights = counts.tolist()
    least = max(weights) * (1 - TIE)
    return [k for k, weight in enumerate(weights) if weight >= least]


class Numbers(Target):
    """A tally holds Σw, Σwy and Σwy², and a prediction is a mean."""

    width = 3

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        if table.outcomes is None:
            word = next((label for label in table.classes if not is_number(label)), "")
            raise InputError("setting.text-target", name=self.name, word=word)
        if np.abs(table.outcomes).max() > LARGEST_OUTCOME:
            raise InputError("setting.huge-target", name=self.name)
        self.truth = table.outcomes

    def row_tallies(self, samples: Sequence[Sample]) -> Floats:
        # Measured from its sample's mean, y loses no digits when it is squared.
        y = np.concatenate([s.outcomes - (s.mean if s else 0.0) for s in samples])
        weights = np.concatenate([sample.weights for sample in samples])
        return np.array([weights, weights * y, weights * y * y])

    @staticmethod
    def tolerance(impurity: Callable[[], Floats]) -> Floats | float:
        """Scores carry the target's unit, so a tie is relative."""
        return TIE * impurity()

    def prediction(self, sample: Sample, tally: Floats) -> float:
        return sample.mean

    def errors(self, predictions: Floats, truth: Floats) -> Floats:
        return (predictions - truth) ** 2
