"""Where Weka's J48 (3.6) departs from the books' C4.5. Each method replaces one of the `Rules`.

Weka never takes a plain maximum. It keeps an incumbent, which starts at 0, and replaces it only
with a score that beats it by more than EPSILON.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean

import numpy as np

from ..tables.table import MISSING, Bools, Floats, Ints
from .candidates import Candidate, Scan
from .criteria import shares, split_information, total
from .rules import Choice, Rules, Stop
from .sample import Sample
from .splits import Shape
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


class J48(Rules):
    slack = EPSILON
    without_winner = Stop.NO_WINNER

    @property
    def has_empty_branches(self) -> bool:
        return True

    def prediction(self, sample: Sample, tally: Floats) -> float:
        return incumbent(tally) or 0

    def stop_before_scoring(self, sample: Sample, tally: Floats, depth: int) -> Stop | None:
        if stop := super().stop_before_scoring(sample, tally, depth):
            return stop
        if 2 * LEAST_BRANCH - sample.weight > EPSILON:
            return Stop.TOO_FEW
        return Stop.PURE if sample.weight - tally.max() < EPSILON else None

    # The least rows a branch

    def least_side(self, known_weight: Floats) -> Floats:
        """For a threshold: a tenth of the known weight per class, but from 2 to 25."""
        least: Floats = np.clip(
            0.1 * known_weight / self.n_tallies, LEAST_BRANCH, MOST_LEAST_BRANCH
        )
        return least

    def admissible(self, scan: Scan) -> Bools:
        weights = self.criterion.branch_weights(scan.tests.tables)
        if scan.shape is Shape.PER_VALUE:
            return np.asarray((weights > LEAST_BRANCH - EPSILON).sum(axis=0) >= 2)
        least, codes = self.least_side(total(weights[..., :1])), scan.tests.codes
        enough_rows = (codes != MISSING).sum(axis=1, keepdims=True) >= 2 * least - EPSILON
        numbers = np.array(
            [
                self.table.attributes[a].by_code[row]
                for a, row in zip(scan.attributes, codes, strict=True)
            ]
        )
        apart = numbers[:, :-1] + LEAST_GAP < numbers[:, 1:]
        return np.asarray(apart & enough_rows & (weights > least - EPSILON).all(axis=0))

    def best_tests(self, scan: Scan) -> Ints:
        firsts = np.isfinite(scan.gains).argmax(axis=1)
        found = map(incumbent, scan.gains)
        return np.array(
            [first if at is None else at for first, at in zip(firsts, found, strict=True)]
        )

    # Missing values in the split information

    def split_information(self, tables: Floats, node_weights: Floats) -> Floats:
        """The rows whose value is missing count as one more branch."""
        known = self.criterion.branch_weights(tables)
        return split_information(np.vstack([known, np.maximum(node_weights - total(known), 0.0)]))

    def shares(self, known_weights: Floats) -> Floats:
        found = shares(known_weights)
        return np.where(found > EPSILON, found, 0.0)

    # The penalty on a numeric attribute, and its threshold lowered to a value in the data

    def adjusted(self, candidates: list[Candidate], scan: Scan, lines: Ints) -> list[Candidate]:
        if scan.shape is not Shape.THRESHOLD:
            return candidates
        penalties = np.log2(np.isfinite(scan.gains).sum(axis=1).clip(1)) / scan.weights
        return [
            c
            if c.cut is None
            else c._replace(penalty=penalty, lowered=self._lowered(c.attribute, c.cut))
            for c, penalty in zip(candidates, penalties[lines].tolist(), strict=True)
        ]

    def _lowered(self, attribute: int, midpoint: float) -> float:
        """The largest value up to the midpoint in the whole training set, not just this node."""
        in_order, distinct = self._training_values[attribute]
        below = distinct[: np.searchsorted(distinct, midpoint + EPSILON, side="right")]
        if len(below) == 1 or below[-2] + 2 * EPSILON < below[-1]:
            return float(below[-1])
        largest = -math.inf  # of values that are all but equal, the file's order decides
        for value in in_order[in_order <= below[-1]].tolist():
            largest = value if value - largest > EPSILON else largest
        return largest

    @cached_property
    def _training_values(self) -> dict[int, tuple[Floats, Floats]]:
        table, found = self.table, {}
        rows = np.delete(np.arange(len(table)), table.rows(self.settings.validation))
        for a in (a for a, column in enumerate(table.attributes) if column.is_numeric):
            values = np.concatenate([table.attributes[a].values(rows), *table.unclassed[a : a + 1]])
            found[a] = (values, np.unique(values[~np.isnan(values)]))
        return found

    # Choosing

    def valid(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """A threshold must have some gain left after its penalty."""
        able = (c for c in candidates if c.gain is not None)
        return [c for c in able if c.shape is Shape.PER_VALUE or c.net_gain >= EPSILON]

    @cached_property
    def many_valued(self) -> set[int]:
        """These stay out of the mean gain, unless there are no others. They may still win."""
        table = self.table
        rows = len(table) - len(set(self.settings.validation)) + sum(map(len, table.unclassed[:1]))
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
        penalised = tuple(
            c.attribute for c in candidates if c.gain is not None and c.attribute not in standing
        )
        return Choice(fair[winner], tuple(tied), preferred, mean_gain, below_mean, None, penalised)


def collapsed(tree: Tree) -> Tree:
    """A subtree that makes no fewer training errors than a leaf becomes one, from the top down."""
    errors: dict[int, float] = {}
    for node in reversed(tree.nodes.values()):
        by_hand = node.choice is not None and node.choice.greedy is not None
        below = sum(errors[child.id] for child in tree.children(node))
        errors[node.id] = -math.inf if by_hand else below if node.split else node.errors
    useless = {n.id for n in tree.nodes.values() if n.split and errors[n.id] >= n.errors - LENIENCE}
    nodes = tree.folded(useless).nodes
    for id_ in useless & set(nodes):
        lost = tuple(n.tally for n in tree.subtree(tree.nodes[id_]) if n.split is None and n.sample)
        nodes[id_] = replace(nodes[id_], stop=Stop.COLLAPSED, collapsed=lost)
    return Tree(tree.rules, nodes, tree.held_out)
