"""The decisions that a grower makes at a node: whether to stop, what to split on, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from ..tables.table import Floats
from .criteria import Criterion, shares
from .paths import attribute_and_cut
from .sample import Sample
from .scoring import Scoring
from .settings import Settings
from .splits import AttributeTest, Candidate, Split, Threshold
from .targets import TIE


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


LIMITS = (Stop.MAX_DEPTH, Stop.MIN_WEIGHT, Stop.MIN_GAIN)  # the reasons that are settings


class Verdict(StrEnum):
    """What became of a candidate."""

    CHOSEN = "chosen"
    TIED = "tied"
    LOWER = "lower"
    BELOW_MEAN = "below-mean-gain"
    PENALISED = "penalised"
    CANNOT_SPLIT = "cannot-split"


@dataclass(eq=False, slots=True)
class Choice:
    """`tied` is every attribute with the best score.

    `greedy` is set when the winner was chosen by hand: it is what the algorithm would have taken.
    """

    winner: Candidate
    tied: tuple[int, ...]
    preferred: bool = False
    mean_gain: float | None = None
    below_mean: tuple[int, ...] = ()
    penalised: tuple[int, ...] = ()
    greedy: Candidate | None = None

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


class Rules(Scoring):
    """The books' rules, for one set of training rows under one set of settings."""

    without_winner = Stop.CANNOT_SPLIT

    def __init__(
        self,
        training: Sample,
        settings: Settings,
        criterion: Criterion,
        categorical_test: type[AttributeTest],
        by_ratio: bool,
    ) -> None:
        self.training, self.table, self.settings = training, training.table, settings
        self.categorical_test, self.by_ratio = categorical_test, by_ratio
        self.preferred = None if settings.prefer is None else self.table.attribute(settings.prefer)
        tests = [self.test_of(a) for a in range(len(self.table.attributes))]
        super().__init__(criterion.target(self.table), criterion, tests)

    def test_of(self, attribute: int) -> AttributeTest:
        kind = Threshold if self.table.attributes[attribute].is_numeric else self.categorical_test
        return kind(self.table, attribute)

    def attribute(self, name: str) -> int:
        return self.table.attribute(name)

    def prediction(self, sample: Sample, tally: Floats) -> float:
        return self.target.prediction(sample, tally)

    # Stopping

    def stop_before_scoring(self, sample: Sample, tally: Floats, depth: int) -> Stop | None:
        limits = self.settings
        if len(sample) == 0:
            return Stop.EMPTY
        if self.target.is_pure(sample, tally):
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

    # Choosing among attributes

    def score(self, candidate: Candidate) -> float:
        return (candidate.gain_ratio if self.by_ratio else candidate.gain) or 0.0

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
            mean_gain = fmean(c.gain or 0.0 for c in able)
            below_mean = [c.attribute for c in able if (c.gain or 0.0) < mean_gain - TIE]
            able = [c for c in able if (c.gain or 0.0) >= mean_gain - TIE]
        scores = list(map(self.score, able))
        least = max(scores) - self.tolerance(tally)
        tied = {c.attribute: c for c, score in zip(able, scores, strict=True) if score >= least}
        preferred = self.preferred in tied and len(tied) > 1
        winner = tied[self.preferred if preferred and self.preferred is not None else min(tied)]
        return Choice(winner, tuple(tied), preferred, mean_gain, tuple(below_mean))

    def named(
        self, words: Sequence[str], candidates: Sequence[Candidate], sample: Sample
    ) -> Candidate | None:
        """The split that a choice by hand names, if it can split these rows."""
        able = {name: c for c in candidates if c.gain is not None for name in c.test.names}
        readings = [(able[name], cut) for name, cut in attribute_and_cut(words) if name in able]
        for best, cut in readings:
            cuts = self.cuts(sample, best.attribute)
            if (found := cuts.find(cut)) is not None:
                return cuts.some([found])[0]
        # A cut is passed over where the attribute has none, as it may have under another algorithm.
        return next((best for best, _ in readings if best.cut is None), None)

    # Splitting

    @property
    def has_empty_branches(self) -> bool:
        """周志华 gives every value a branch; 李航, only the values that occur at the node."""
        return self.settings.book == "zhou"

    def split(self, candidate: Candidate) -> Split:
        weights = self.criterion.branch_weights(candidate.counts)
        present = weights >= 0 if self.has_empty_branches else weights > 0
        cut, branched = candidate.test.branching(candidate.cut, present)
        return Split(candidate.test, cut, self.shares(weights[branched]))

    def shares(self, known_weights: Floats) -> Floats:
        return shares(known_weights)
