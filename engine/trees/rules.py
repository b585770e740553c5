"""The decisions that a grower makes at a node: whether to stop, what to split on, and how."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from itertools import combinations
from statistics import fmean

from ..tables.table import Floats
from ..wording import InputError
from .counting import Stack
from .criteria import Criterion, per_bit, shares
from .filling import FilledStack, FilledThreshold, filled
from .paths import attribute_and_cut
from .sample import Sample
from .scoring import Scoring
from .settings import Settings, Unsplit
from .splits import AttributeTest, Candidate, Line, Ordinal, Split, Threshold
from .splits.lines import written_line
from .splits.test import Counted
from .splits.values import declared_order
from .targets import TIE


class Stop(StrEnum):
    """Why a node is a leaf, if not for a `Limit`."""

    EMPTY = "empty"
    PURE = "pure"
    NO_ATTRIBUTES = "no-attributes"
    CANNOT_SPLIT = "cannot-split"
    PRUNED = "pruned"
    GIVEN = "given"
    TOO_FEW = "too-few"  # this and the next two are J48's
    NO_WINNER = "no-winner"
    COLLAPSED = "collapsed"
    NO_GAIN = "no-gain"  # XGBoost's


MOST_ROWS_FOR_LINES, MOST_PAIRS = 500, 15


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


Candidates = tuple[Candidate, ...]
# Of the candidates at the node with this path: those that are left out, and those that are drawn.
FeatureSampler = Callable[[Sequence[Candidate], tuple[int, ...]], tuple[Candidates, Candidates]]


class Rules(Scoring):
    """The books' rules, for one set of training rows under one set of settings."""

    without_winner: str = Stop.CANNOT_SPLIT
    why_no_test = "grow.one-value"  # the sentence on an attribute that cannot split a node
    sample_features: FeatureSampler | None = None
    rows_per_weight: Floats | None = None  # by row, where weights do not count rows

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
        self._limits = settings.limits
        self._orders = dict(declared_order(self.table, text) for text in settings.ordinal)
        tests = [self.test_of(a) for a in range(len(self.table.attributes))]
        super().__init__(criterion.target(self.table), criterion, tests + self._lines())
        if settings.fill:
            self._fill_in(settings.fill)

    def _fill_in(self, fill: str) -> None:
        if any(isinstance(test, Line) for test in self.tests):
            raise InputError("setting.fill-and-lines")
        if fill == "class-mode" and not self.target.classes:
            raise InputError("setting.fill-needs-classes", remedy={"fill": "mode"})
        for test in self.tests:
            test.filled = partial(filled, by_class=fill == "class-mode")

    def counted(self, tests: Sequence[AttributeTest], stack: Stack) -> Counted:
        if fill := self.settings.fill:
            stack = FilledStack(stack, by_class=fill == "class-mode")
        return super().counted(tests, stack)

    def split_information(self, tables: Floats, node_weights: Floats) -> Floats:
        return super().split_information(tables, node_weights) * per_bit(self.settings.log_base)

    def test_of(self, attribute: int) -> AttributeTest:
        if attribute in self._orders:
            return Ordinal(self.table, attribute, self._orders[attribute])
        if self.table.attributes[attribute].is_numeric:
            return (FilledThreshold if self.settings.fill else Threshold)(self.table, attribute)
        return self.categorical_test(self.table, attribute)

    def _lines(self) -> list[AttributeTest]:
        """A test for each pair of numeric attributes; unasked, only for those named by hand."""
        table, searched = self.table, self.settings.lines
        written = (written_line(table, "/".join(c.words)) for c in self.settings.choices)
        given = list(filter(None, written))
        pairs = sorted({pair for pair, _ in given})
        if searched:
            numeric = [a for a, column in enumerate(table.attributes) if column.is_numeric]
            if len(numeric) < 2:
                raise InputError("setting.lines-need-two", n=len(numeric))
            if math.comb(len(numeric), 2) > MOST_PAIRS or len(self.training) > MOST_ROWS_FOR_LINES:
                sizes = {"n": f"{len(self.training):,}", "pairs": math.comb(len(numeric), 2)}
                raise InputError(
                    "setting.lines-limit", rows=MOST_ROWS_FOR_LINES, most=MOST_PAIRS, **sizes
                )
            pairs = list(combinations(numeric, 2))
        return [
            Line(table, a, pair, [cut for of, cut in given if of == pair], searched=searched)
            for a, pair in enumerate(pairs, len(table.attributes))
        ]

    def attribute(self, name: str) -> int:
        lines = (test.attribute for test in self.tests if name in test.names)
        return next(lines, None) or self.table.attribute(name)

    def prediction(self, sample: Sample, tally: Floats) -> float:
        return self.target.prediction(sample, tally)

    # Stopping

    def stop_before_scoring(self, sample: Sample, tally: Floats, depth: int) -> str | None:
        if len(sample) == 0:
            return Stop.EMPTY
        if self.target.is_pure(sample, tally):
            return Stop.PURE
        if not self._limits:
            return None
        node = Unsplit(sample, tally, depth, self.rows_in(sample))
        return next((limit.flag for limit, at in self._limits if limit.reached(node, at)), None)

    def rows_in(self, sample: Sample) -> float:
        if self.rows_per_weight is None:
            return sample.weight
        return float(sample.weights @ self.rows_per_weight[sample.rows])

    def stop_after_scoring(self, winner: Candidate, tally: Floats) -> str | None:
        """Without the limit a gain of 0 still splits: XOR gains nothing until the second test."""
        least = self.settings.min_gain
        is_weak = least is not None and self.score(winner) < least * (1 - TIE)
        return Settings.min_gain.flag if is_weak else None

    # Choosing among attributes

    @property
    def highest_gain_wins(self) -> bool:
        return not self.by_ratio

    def score(self, candidate: Candidate) -> float:
        return (candidate.gain_ratio if self.by_ratio else candidate.gain) or 0.0

    def averaged(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The candidates that the mean gain is taken over."""
        return [c for c in candidates if c.gain is not None]

    def choose(self, candidates: Sequence[Candidate], tally: Floats) -> Choice | None:
        splittable = [c for c in candidates if c.gain is not None]
        if not splittable:
            return None
        mean_gain, below_mean = None, []
        if self.by_ratio and self.settings.book == "zhou":
            # The ratio favours a lopsided split, so only a fair gain may compete.
            mean_gain = fmean(c.gain or 0.0 for c in splittable)
            below_mean = [c.attribute for c in splittable if (c.gain or 0.0) < mean_gain - TIE]
            splittable = [c for c in splittable if (c.gain or 0.0) >= mean_gain - TIE]
        scores = list(map(self.score, splittable))
        least = max(scores) - self.tolerance(tally)
        tied = {
            c.attribute: c for c, score in zip(splittable, scores, strict=True) if score >= least
        }
        preferred = self.preferred in tied and len(tied) > 1
        winner = tied[self.preferred if preferred and self.preferred is not None else min(tied)]
        return Choice(winner, tuple(tied), preferred, mean_gain, tuple(below_mean))

    def named(
        self, words: Sequence[str], candidates: Sequence[Candidate], sample: Sample
    ) -> Candidate | None:
        """The split that a choice by hand names, if it can split these rows."""
        if line := written_line(self.table, text := "/".join(words)):
            cuts = self.cuts(
                sample, next(t.attribute for t in self.tests if t.attributes == line[0])
            )
            return None if (at := cuts.find(text)) is None else cuts[at]
        splittable = {name: c for c in candidates if c.gain is not None for name in c.test.names}
        readings = [
            (splittable[name], cut) for name, cut in attribute_and_cut(words) if name in splittable
        ]
        for best, cut in readings:
            cuts = self.cuts(sample, best.attribute)
            if (found := cuts.find(cut)) is not None:
                return cuts.some([found])[0]
        # A cut is passed over where the attribute has none, as it may have under another algorithm.
        return next((best for best, _ in readings if best.cut is None), None)

    # Splitting

    @cached_property
    def has_empty_branches(self) -> bool:
        """周志华 gives every value a branch; 李航, only the values that occur at the node."""
        return self.settings.book == "zhou"

    def split(self, candidate: Candidate) -> Split:
        weights = self.criterion.branch_weights(candidate.counts)
        present = weights >= 0 if self.has_empty_branches else weights > 0
        cut, branched = candidate.test.branching(candidate.cut, present)
        return Split(candidate.test, cut, self.shares(weights[branched]))

    def split_json(self, split: Split) -> dict[str, object]:
        return split.test.json(split.cut)

    def shares(self, known_weights: Floats) -> Floats:
        return shares(known_weights)
