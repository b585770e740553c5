"""What sets the algorithms apart: the criterion, the shape of a test, the choice and the stop."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

import numpy as np

from ..tables.limits import MOST_CLASSES
from ..tables.numbers import is_number
from ..tables.table import Bools, Floats, Ints, Table
from ..wording import InputError
from .candidates import Candidate, Scan
from .criteria import ENTROPY, GINI, VARIANCE, Criterion, shares, split_information
from .sample import Sample
from .settings import Settings
from .splits import Shape, Split

TIE = 1e-9  # scores closer than this are equal: they differ by rounding noise alone
LARGEST_OUTCOME = 1e100  # squares of larger numbers would overflow


@dataclass(frozen=True)
class Algorithm:
    criterion: Criterion
    categorical_test: Shape
    by_ratio: bool = False


PRESETS = {
    "id3": Algorithm(ENTROPY, Shape.PER_VALUE),
    "c4.5": Algorithm(ENTROPY, Shape.PER_VALUE, by_ratio=True),
    "gini": Algorithm(GINI, Shape.PER_VALUE),
    "cart": Algorithm(GINI, Shape.ONE_VALUE),
    "regression": Algorithm(VARIANCE, Shape.ONE_VALUE),
    "j48": Algorithm(ENTROPY, Shape.PER_VALUE, by_ratio=True),  # with the rules of j48.py
}


class Stop(StrEnum):
    """Why a node is a leaf."""

    EMPTY = "empty"
    PURE = "pure"
    MAX_DEPTH = "max-depth"
    MIN_WEIGHT = "min-weight"
    NO_ATTRIBUTES = "no-attributes"
    CANNOT_SPLIT = "cannot-split"
    MIN_GAIN = "min-gain"
    PRUNED = "pruned"
    TOO_FEW = "too-few"  # this and the next two are J48's
    NO_WINNER = "no-winner"
    COLLAPSED = "collapsed"


class Verdict(StrEnum):
    """What became of a candidate."""

    CHOSEN = "chosen"
    TIED = "tied"
    LOWER = "lower"
    BELOW_MEAN = "below-mean-gain"
    PENALISED = "penalised"
    CANNOT_SPLIT = "cannot-split"


@dataclass(frozen=True, eq=False, slots=True)
class Choice:
    """`tied` is every attribute with the best score.

    `greedy` is set when the winner was chosen by hand: it is what the algorithm would have taken.
    """

    winner: Candidate
    tied: tuple[int, ...]
    preferred: bool = False
    mean_gain: float | None = None
    below_mean: tuple[int, ...] = ()
    greedy: Candidate | None = None
    penalised: tuple[int, ...] = ()

    def verdict(self, candidate: Candidate) -> Verdict:
        if candidate.gain is None:
            return Verdict.CANNOT_SPLIT
        if candidate.attribute == self.winner.attribute:
            return Verdict.CHOSEN
        if candidate.attribute in self.penalised:
            return Verdict.PENALISED
        if candidate.attribute in self.below_mean:
            return Verdict.BELOW_MEAN
        return Verdict.TIED if candidate.attribute in self.tied else Verdict.LOWER


class Rules:
    """The books' rules, for one table under one set of settings."""

    slack = 0.0  # a value this little above a threshold still goes left
    without_winner = Stop.CANNOT_SPLIT

    def __init__(self, table: Table, settings: Settings) -> None:
        _check_target(table, settings)
        algorithm = PRESETS[settings.algorithm]
        self.table, self.settings = table, settings
        self.criterion, self.by_ratio = algorithm.criterion, algorithm.by_ratio
        self.shapes = [
            Shape.THRESHOLD if column.is_numeric else algorithm.categorical_test
            for column in table.attributes
        ]
        self.n_tallies = 3 if settings.is_regression else len(table.classes)
        self.most_values = max(
            (len(c.labels) for c in table.attributes if not c.is_numeric), default=0
        )
        self.preferred = None if settings.prefer is None else table.attribute(settings.prefer)

    # Describing a node

    def tally(self, sample: Sample) -> Floats:
        if self.settings.is_regression:
            return np.asarray(sample.outcome_tallies().sum(axis=1))
        return np.bincount(sample.classes, sample.weights, self.n_tallies).astype(float, copy=False)

    def prediction(self, sample: Sample, tally: Floats) -> float:
        """The mean outcome, or the code of the heaviest class; of equal ones, the first."""
        return sample.mean if self.settings.is_regression else majority(tally)

    def tolerance(self, tally: Floats) -> float:
        """A regression's scores carry the square of its unit, so its ties are relative."""
        return TIE * float(self.criterion.impurity(tally)) if self.settings.is_regression else TIE

    # Stopping

    def stop_before_scoring(self, sample: Sample, tally: Floats, depth: int) -> Stop | None:
        limits = self.settings
        if len(sample) == 0:
            return Stop.EMPTY
        if (np.ptp(sample.outcomes) == 0) if limits.is_regression else np.count_nonzero(tally) == 1:
            return Stop.PURE
        if limits.max_depth is not None and depth >= limits.max_depth:
            return Stop.MAX_DEPTH
        if limits.min_weight is not None and sample.weight < limits.min_weight - TIE:
            return Stop.MIN_WEIGHT
        return None

    def gains_too_little(self, winner: Candidate) -> bool:
        """Without the limit a gain of 0 still splits: XOR gains nothing until the second test."""
        least = self.settings.min_gain
        return least is not None and self.score(winner) < least * (1 - TIE)

    # Scoring one attribute

    def admissible(self, scan: Scan) -> Bools:
        return scan.tests.possible

    def best_tests(self, scan: Scan) -> Ints:
        """Each attribute's test with the highest gain; of equal ones, the first."""
        best = scan.gains.max(axis=1, keepdims=True)
        return np.asarray((scan.gains >= best - scan.tolerance).argmax(axis=1))

    def split_information(self, tables: Floats, node_weights: Floats) -> Floats:
        return split_information(self.criterion.branch_weights(tables))

    def adjusted(self, candidates: list[Candidate], scan: Scan, lines: Ints) -> list[Candidate]:
        return candidates

    def score(self, candidate: Candidate) -> float:
        return (candidate.gain_ratio if self.by_ratio else candidate.gain) or 0.0

    # Choosing among attributes

    def averaged(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The candidates that the mean gain is taken over."""
        return [c for c in candidates if c.gain is not None]

    def choose(self, candidates: Sequence[Candidate], tally: Floats) -> Choice | None:
        able = [c for c in candidates if c.gain is not None]
        if not able:
            return None
        mean_gain, below_mean = None, []
        if self.by_ratio and self.settings.book == "zhou":
            # The ratio favours a lopsided split, so only a fair gain may compete.
            mean_gain = fmean(c.gain or 0.0 for c in self.averaged(candidates))
            below_mean = [c.attribute for c in able if (c.gain or 0.0) < mean_gain - TIE]
            able = [c for c in able if c.attribute not in below_mean]
        scores = [self.score(c) for c in able]
        least = max(scores) - self.tolerance(tally)
        tied = {c.attribute: c for c, score in zip(able, scores, strict=True) if score >= least}
        preferred = self.preferred in tied and len(tied) > 1
        winner = tied[self.preferred if preferred and self.preferred is not None else min(tied)]
        return Choice(winner, tuple(tied), preferred, mean_gain, tuple(below_mean))

    @property
    def has_empty_branches(self) -> bool:
        """周志华 gives every value a branch; 李航, only the values that occur at the node."""
        return self.settings.book == "zhou"

    def split(self, candidate: Candidate) -> Split:
        weights = self.criterion.branch_weights(candidate.counts)
        values: tuple[int, ...] = ()
        if candidate.shape is Shape.PER_VALUE:
            branched = np.flatnonzero(weights >= 0 if self.has_empty_branches else weights > 0)
            values, weights = tuple(branched.tolist()), weights[branched]
        return Split(
            candidate.attribute,
            candidate.shape,
            candidate.cut,
            values,
            self.shares(weights),
            self.slack,
        )

    def shares(self, known_weights: Floats) -> Floats:
        return shares(known_weights)


def majority(counts: Floats) -> int:
    weights = counts.tolist()
    least = max(weights) * (1 - TIE)
    return next(k for k, weight in enumerate(weights) if weight >= least)


def _check_target(table: Table, settings: Settings) -> None:
    name, n = table.target.name, len(table.classes)
    if settings.is_regression:
        if table.outcomes is None:
            word = next((label for label in table.classes if not is_number(label)), "")
            raise InputError("setting.text-target", name=name, word=word)
        if np.abs(table.outcomes).max() > LARGEST_OUTCOME:
            raise InputError("setting.huge-target", name=name)
    elif n > MOST_CLASSES:
        key = "setting.many-classes" if table.outcomes is None else "setting.many-numbers"
        raise InputError(key, name=name, n=n, most=MOST_CLASSES)
