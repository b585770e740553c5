"""Where Weka's J48 (3.6) departs from the books' C4.5. Each method replaces one of the `Rules`.

Weka never takes a plain maximum. It keeps an incumbent, which starts at 0, and replaces it only
with a score that beats it by more than EPSILON.
"""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from statistics import fmean

import numpy as np

from ..tables.table import MISSING, Bools, Floats, Ints
from .criteria import shares, split_information, total
from .rules import Choice, Rules, Stop
from .sample import Sample
from .scoring import Scan
from .splits import AttributeTest, Candidate, Threshold
from .tree import Tree

EPSILON = 1e-6
LEAST_BRANCH = 2  # Weka's -M
MOST_LEAST_BRANCH = 25
LEAST_GAP = 1e-5  # numbers closer than this have no threshold between them
MANY_VALUES = 0.3  # as a share of the training rows
LENIENCE = 1e-3  # towards the mean gain, and towards collapsing


def incumbent(scores: Floats) -> int | None:
    """The position of the last score to beat the best before it.

    >>> incumbent(np.array([0.5, 0.5000001, 0.4])), incumbent(np.array([0.0]))
    (0, None)
    """
    found, best = None, 0.0
    records = np.flatnonzero(scores >= np.maximum.accumulate(scores))
    for position, score in zip(records.tolist(), scores[records].tolist(), strict=True):
        if score - best > EPSILON:
            found, best = position, score
    return found


class LoweredThreshold(Threshold):
    """The midpoint is lowered to a value of the whole training set, not just of this node."""

    slack = EPSILON

    def __init__(self, training: Sample, attribute: int) -> None:
        super().__init__(training.table, attribute)
        unclassed = training.table.unclassed[attribute : attribute + 1]
        self._in_order = np.concatenate([self.column.values(training.rows), *unclassed])
        self._distinct = np.unique(self._in_order[~np.isnan(self._in_order)])

    def cut(self, where: tuple[int, int]) -> float:
        below = self._distinct[: self._distinct.searchsorted(super().cut(where) + EPSILON, "right")]
        if len(below) == 1 or below[-2] + 2 * EPSILON < below[-1]:
            return float(below[-1])
        largest = -math.inf  # of values that are all but equal, the file's order decides
        for value in self._in_order[self._in_order <= below[-1]].tolist():
            largest = value if value - largest > EPSILON else largest
        return largest


class J48(Rules):
    without_winner = Stop.NO_WINNER
    why_no_test = "j48.too-few-a-branch"

    def test_of(self, attribute: int) -> AttributeTest:
        if self.table.attributes[attribute].is_numeric:
            return LoweredThreshold(self.training, attribute)
        return super().test_of(attribute)

    @property
    def has_empty_branches(self) -> bool:
        return True

    def prediction(self, sample: Sample, tally: Floats) -> float:
        return incumbent(tally) or 0

    def stop_before_scoring(self, sample: Sample, tally: Floats, depth: int) -> str | None:
        if stop := super().stop_before_scoring(sample, tally, depth):
            return stop
        if 2 * LEAST_BRANCH - sample.weight > EPSILON:
            return Stop.TOO_FEW
        return Stop.PURE if sample.weight - tally.max() < EPSILON else None

    # The least rows a branch

    def least_side(self, known_weight: Floats) -> Floats:
        """For a threshold: a tenth of the known weight per class, but from 2 to 25."""
        tenth = 0.1 * known_weight / self.target.width
        return np.asarray(np.clip(tenth, LEAST_BRANCH, MOST_LEAST_BRANCH))

    @cached_property
    def _copies(self) -> Floats:
        """Weka counts rows here, whatever share of each has arrived."""
        return Sample.of(self.table).weights

    def admissible(self, scan: Scan) -> Bools:
        weights = self.criterion.branch_weights(scan.counted.tables)
        if not isinstance(scan.tests[0], Threshold):
            return np.asarray((weights > LEAST_BRANCH - EPSILON).sum(axis=0) >= 2)
        least = self.least_side(total(weights[..., :1]))
        unsorted = scan.stack.codes([test.attribute for test in scan.tests])
        codes, copies = np.sort(unsorted), self._copies[scan.stack.rows]
        numbers = np.vstack([t.column.by_code[c] for t, c in zip(scan.tests, codes, strict=True)])
        apart = scan.counted.possible & (numbers + LEAST_GAP < np.roll(numbers, -1, axis=1))
        known_rows = ((unsorted != MISSING) * copies).sum(axis=-1).reshape(-1, 1)
        enough = (known_rows >= 2 * least - EPSILON) & (weights > least - EPSILON).all(axis=0)
        return np.asarray(apart & enough)

    def best_cuts(self, scan: Scan) -> Ints:
        firsts = np.isfinite(scan.gains).argmax(axis=1)
        found = zip(firsts, map(incumbent, scan.gains), strict=True)
        return np.array([first if at is None else at for first, at in found])

    # Missing values in the split information

    def split_information(self, tables: Floats, node_weights: Floats) -> Floats:
        """The rows whose value is missing count as one more branch."""
        known = self.criterion.branch_weights(tables)
        return split_information(np.vstack([known, np.maximum(node_weights - total(known), 0.0)]))

    def shares(self, known_weights: Floats) -> Floats:
        found = shares(known_weights)
        return np.where(found > EPSILON, found, 0.0)

    def penalties(self, scan: Scan) -> Floats:
        """An attribute with T cuts to choose from loses log₂ T / |D|."""
        return np.asarray(np.log2(np.isfinite(scan.gains).sum(axis=1).clip(1)) / scan.weights)

    # Choosing

    def valid(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """A threshold must have some gain left after its penalty."""
        splittable = (c for c in candidates if c.gain is not None)
        return [c for c in splittable if not isinstance(c.test, Threshold) or c.net_gain >= EPSILON]

    @cached_property
    def many_valued(self) -> set[int]:
        """These stay out of the mean gain, unless there are no others. They may still win."""
        table = self.table
        rows = self.training.weight + sum(map(len, table.unclassed[:1]))
        many = {
            a
            for a, column in enumerate(table.attributes)
            if not column.is_numeric and len(column.labels) > MANY_VALUES * rows - EPSILON
        }
        return many if len(many) < len(table.attributes) else set()

    def averaged(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return [c for c in self.valid(candidates) if c.attribute not in self.many_valued]

    def choose(self, candidates: Sequence[Candidate], tally: Floats) -> Choice | None:
        valid, averaged = self.valid(candidates), self.averaged(candidates)
        if not averaged:
            return None
        mean_gain = fmean(c.net_gain for c in averaged)
        fair = {c.attribute: c for c in valid if c.net_gain >= mean_gain - LENIENCE}
        scores = np.array([self.score(c) for c in fair.values()])
        if (best := incumbent(scores)) is None:
            return None
        tied = [a for a, s in zip(fair, scores, strict=True) if abs(s - scores[best]) <= EPSILON]
        preferred = self.preferred in tied and len(tied) > 1
        winner = self.preferred if preferred and self.preferred is not None else list(fair)[best]
        standing = {c.attribute for c in valid}
        below_mean = tuple(sorted(standing - set(fair)))
        splittable = (c.attribute for c in candidates if c.gain is not None)
        penalised = tuple(a for a in splittable if a not in standing)
        return Choice(fair[winner], tuple(tied), preferred, mean_gain, below_mean, penalised)


# The rules by which J48 may choose another test than the books, each with the methods that make it.
OWN_RULES = {
    "least-rows": ("admissible", "stop_before_scoring"),
    "penalty": ("penalties",),
    "missing": ("split_information",),
    "other-mean": ("averaged",),
    "needs-gain": ("choose", "best_cuts"),
}


def without_rules(rules: J48, names: Iterable[str]) -> Rules:
    """J48, but with the books' way in place of these."""
    changed = copy(rules)
    for method in (method for name in names for method in OWN_RULES[name]):
        setattr(changed, method, getattr(Rules, method).__get__(changed))
    return changed


def collapsed(tree: Tree) -> Tree:
    """A subtree that makes no fewer training errors than a leaf becomes one, from the top down."""
    errors: dict[int, float] = {}
    for node in reversed(tree.nodes.values()):
        below = sum(errors[child.id] for child in tree.children(node))
        errors[node.id] = -math.inf if node.is_by_hand else below if node.split else node.errors
    useless = {n.id for n in tree.forks if errors[n.id] >= n.errors - LENIENCE}
    nodes = tree.pruned(useless).nodes
    for id_ in useless & set(nodes):
        lost = tuple(n.tally for n in tree.subtree(tree.nodes[id_]) if n.split is None and n.sample)
        nodes[id_] = replace(nodes[id_], stop=Stop.COLLAPSED, collapsed=lost)
    return Tree(tree.rules, nodes, tree.held_out)
