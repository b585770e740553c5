"""Sending rows down a tree. A row whose value is missing follows every branch, with weight r̃ᵥ."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..tables.table import Floats, Ints
from .criteria import shares
from .rules import TIE
from .splits import NO_BRANCH, UNKNOWN
from .tree import Node, Tree


class Visit(NamedTuple):
    """The rows that reach a node. Those `stranded` have a value that its test has no branch for."""

    rows: Ints
    weights: Floats
    stranded: Ints


def values_of(tree: Tree, rows: Ints) -> Floats:
    """`[a, i]` is what a test of attribute a sees in the i-th of these rows of the table."""
    return np.array([column.values(rows) for column in tree.table.attributes])


def visits(tree: Tree, values: Floats) -> dict[int, Visit]:
    """By node, for the nodes that any row reaches."""
    found = {}
    waiting = [(tree.root, np.arange(values.shape[1]), np.ones(values.shape[1]))]
    while waiting:
        node, rows, weights = waiting.pop()
        stranded = rows[:0]
        if node.split is not None:
            taken = node.split.branches(values[node.split.attribute, rows])
            stranded = np.flatnonzero(taken == NO_BRANCH)
            for child in reversed(tree.children(node)):
                part = np.where(
                    taken == UNKNOWN, node.split.shares[child.branch], taken == child.branch
                )
                if part.any():
                    waiting.append((child, rows[part > 0], (weights * part)[part > 0]))
        found[node.id] = Visit(rows, weights, stranded)
    return found


def voter(tree: Tree, node: Node) -> Node:
    """An empty leaf answers with its parent's rows."""
    return node if node.sample else tree.parent(node) or node


def answer(tree: Tree, node: Node) -> Floats:
    """What a node says of a row that ends there: each class's share, or the mean."""
    if tree.settings.is_regression:
        return np.array([node.prediction])
    return shares(voter(tree, node).tally)


class Forecast:
    """The tree's answers for some rows, kept up to date while nodes are folded and unfolded.

    `totals[i]` sums the answers of the nodes where row i ends, each times the row's weight there.
    """

    def __init__(self, tree: Tree, values: Floats, folded: frozenset[int] = frozenset()) -> None:
        self.tree, self.folded = tree, set(folded)
        self.visits = visits(tree, values)
        self.totals: Floats = np.zeros((values.shape[1], len(answer(tree, tree.root))))
        self._add(tree.root, +1)

    def toggle(self, node: Node) -> None:
        self._add(node, -1)
        self.folded ^= {node.id}
        self._add(node, +1)

    def predictions(self, rows: Ints | None = None) -> Floats:
        """Means, or the codes of classes; of classes with equal shares, the first."""
        totals = self.totals if rows is None else self.totals[rows]
        if self.tree.settings.is_regression:
            return totals[:, 0].copy()
        best = totals.max(axis=1, keepdims=True, initial=0.0)
        return np.asarray((totals >= best - TIE).argmax(axis=1), dtype=float)

    def endings(self, top: Node) -> Iterator[tuple[Node, Ints, Floats]]:
        """Each node under `top` where rows end, with those rows and their weights."""
        waiting = [top]
        while waiting:
            node = waiting.pop()
            if (visit := self.visits.get(node.id)) is None:
                continue
            if node.split is None or node.id in self.folded:
                yield node, visit.rows, visit.weights
                continue
            if len(visit.stranded):
                yield node, visit.rows[visit.stranded], visit.weights[visit.stranded]
            waiting += reversed(self.tree.children(node))

    def _add(self, top: Node, sign: int) -> None:
        for node, rows, weights in self.endings(top):
            self.totals[rows] += sign * weights[:, None] * answer(self.tree, node)


class Exam(Forecast):
    """A forecast for rows of the tree's own table, whose right answers are known."""

    def __init__(self, tree: Tree, rows: Ints, folded: frozenset[int] = frozenset()) -> None:
        super().__init__(tree, values_of(tree, rows), folded)
        self.rows = rows
        outcomes = tree.table.outcomes if tree.settings.is_regression else None
        self.truth = (tree.table.target.codes if outcomes is None else outcomes)[rows]

    @property
    def error(self) -> float:
        """The number of rows that are wrong; for regression, the summed squared error."""
        misses = self.predictions() - self.truth
        return float(misses @ misses if self.tree.settings.is_regression else (misses != 0).sum())

    @property
    def right(self) -> int:
        return len(self.rows) - round(self.error)


def errors_by_depth(tree: Tree, rows: Ints) -> list[float]:
    """The error on these rows of the tree cut off at depth 0, 1, 2, …"""
    tests = [node for node in tree.nodes.values() if node.split is not None]
    exam = Exam(tree, rows, frozenset(node.id for node in tests))
    errors = [exam.error]
    for _, level in groupby(sorted(tests, key=lambda n: n.depth), key=lambda n: n.depth):
        for node in level:
            exam.toggle(node)
        errors.append(exam.error)
    return errors
