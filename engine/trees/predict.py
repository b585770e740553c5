"""Sending rows down a tree. A row whose value is missing follows every branch, with weight r̃ᵥ."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..maths.formula import CANCELLED
from ..tables.table import Floats, Ints
from .sample import Sample
from .splits import NO_BRANCH, UNKNOWN
from .tree import Node, Tree


class Arrival(NamedTuple):
    """The rows that reach a node. Those `stranded` have a value that its test has no branch for."""

    rows: Ints
    weights: Floats
    stranded: Ints


def arrivals(tree: Tree, values: Floats) -> dict[int, Arrival]:
    """By node, for the nodes that any row reaches. `values[a, i]` is attribute a of row i."""
    found = {}
    waiting = [(tree.root, np.arange(values.shape[1]), np.ones(values.shape[1]))]
    while waiting:
        node, rows, weights = waiting.pop()
        stranded = rows[:0]
        if (split := node.split) is not None:
            taken = split.branches(lambda a: values[a, rows])  # noqa: B023 (it is called at once)
            stranded = np.flatnonzero(taken == NO_BRANCH)
            for child in reversed(tree.children(node)):
                part = np.where(taken == UNKNOWN, split.shares[child.branch], taken == child.branch)
                if part.any():
                    waiting.append((child, rows[part > 0], (weights * part)[part > 0]))
        found[node.id] = Arrival(rows, weights, stranded)
    return found


class Forecast:
    """The tree's answers for some rows, kept up to date while nodes are folded and unfolded.

    `totals[i]` sums the answers of the nodes where row i ends, each times the row's weight there.
    """

    def __init__(self, tree: Tree, values: Floats, pruned: Iterable[Node] = ()) -> None:
        self.tree, self.target, self.pruned = tree, tree.rules.target, {n.id for n in pruned}
        self.arrivals = arrivals(tree, values)
        self.totals: Floats = np.zeros((values.shape[1], len(self._answer(tree.root))))
        self._add(tree.root, +1)

    def toggle(self, node: Node) -> None:
        self._add(node, -1)
        self.pruned ^= {node.id}
        self._add(node, +1)

    def predictions(self, rows: Ints | slice = slice(None)) -> Floats:
        return self.target.decide(self.totals[rows])

    def endings(self, top: Node) -> Iterator[tuple[Node, Ints, Floats]]:
        """Each node under `top` where rows end, with those rows and their weights."""
        waiting = [top]
        while waiting:
            node = waiting.pop()
            if (arrival := self.arrivals.get(node.id)) is None:
                continue
            if node.split is None or node.id in self.pruned:
                yield node, arrival.rows, arrival.weights
                continue
            if len(arrival.stranded):
                yield node, arrival.rows[arrival.stranded], arrival.weights[arrival.stranded]
            waiting += reversed(self.tree.children(node))

    def _answer(self, node: Node) -> Floats:
        if node.is_overruled and self.target.classes:
            return np.asarray(np.arange(self.target.width) == node.prediction, dtype=float)
        return self.target.answer(self.tree.voter(node).tally, node.prediction)

    def _add(self, top: Node, sign: int) -> None:
        for node, rows, weights in self.endings(top):
            added = sign * weights[:, None] * self._answer(node)
            totals = self.totals[rows] + added
            self.totals[rows] = np.where(abs(totals) > CANCELLED * abs(added), totals, 0.0)


class Evaluation(Forecast):
    """A forecast for rows of the tree's own table, whose right answers are known."""

    def __init__(self, tree: Tree, sample: Sample, pruned: Iterable[Node] = ()) -> None:
        values = np.array([sample.values(a) for a in range(len(tree.table.attributes))])
        super().__init__(tree, values, pruned)
        self.sample = sample

    @property
    def errors(self) -> Floats:
        """Of each row: 1 for a wrong class, or the squared error of a number."""
        return self.target.errors(self.predictions(), self.target.truth[self.sample.rows])

    @property
    def error(self) -> float:
        return float(self.errors @ self.sample.weights)


def errors_by_depth(tree: Tree, sample: Sample) -> list[float]:
    """The error on these rows of the tree cut off at depth 0, 1, 2, …"""
    evaluation = Evaluation(tree, sample, pruned=tree.forks)
    errors = [evaluation.error]
    for _, level in groupby(sorted(tree.forks, key=lambda n: n.depth), key=lambda n: n.depth):
        for node in level:
            evaluation.toggle(node)
        errors.append(evaluation.error)
    return errors


def stranding(tree: Tree) -> list[Node]:
    """The tests of a given tree that have no branch for some of their training rows."""
    return [n for n in tree.forks if n.split and (n.split.branches_of(n.sample) == NO_BRANCH).any()]
