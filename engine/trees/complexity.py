"""Cost-complexity pruning: 李航's 算法 5.7.

R(t) = (Wₜ/W) · impurity(t), and g(t) = (R(t) − R(Tₜ)) / (|Tₜ| − 1) is the price in R of each leaf
saved by folding t. The cheapest fold is made, again and again, down to a single node.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from ..tables.table import Bools, Floats, Ints
from .grow import grow
from .predict import Exam
from .tree import Node, Tree

FOLDS = 5


class Subtree(NamedTuple):
    """Tₖ is the best subtree from this α on. It is Tₖ₋₁ with these nodes folded."""

    alpha: float
    folded: tuple[int, ...]
    leaves: int
    cost: float


class Links(NamedTuple):
    """The tests of a subtree: for each, R(t), R(Tₜ), |Tₜ| and g(t)."""

    nodes: Ints
    own_cost: Floats
    subtree_cost: Floats
    leaves: Ints
    g: Floats


@dataclass(frozen=True)
class CostPath:
    """`errors` has each subtree's mean error on the rows that made the choice, if any did."""

    subtrees: tuple[Subtree, ...]
    chosen: int
    chosen_by: Literal["alpha", "validation", "folds"]
    errors: tuple[float, ...] = ()

    def folded(self, k: int) -> set[int]:
        return {node for subtree in self.subtrees[: k + 1] for node in subtree.folded}


def cost(tree: Tree, node: Node) -> float:
    """R(t)"""
    return node.sample.weight / tree.root.sample.weight * tree.impurity(node)


class Shrinking:
    """A tree as arrays in the order of growth, where every subtree is one stretch of them."""

    def __init__(self, tree: Tree) -> None:
        nodes = list(tree.nodes.values())
        self.ids = np.array([node.id for node in nodes])
        self.costs = np.array([cost(tree, node) for node in nodes])
        self.is_leaf: Bools = np.array([node.split is None for node in nodes])
        self.is_test: Bools = ~self.is_leaf
        ends: dict[int, int] = {}
        for i, node in reversed(list(enumerate(nodes))):
            ends[node.id] = ends[tree.children(node)[-1].id] if node.split else i + 1
        self.ends = np.array([ends[node.id] for node in nodes])

    def links(self) -> Links:
        tests = np.flatnonzero(self.is_test)
        costs, leaves = (
            np.append(0, np.cumsum(x)) for x in (self.costs * self.is_leaf, self.is_leaf)
        )
        below, count = (x[self.ends[tests]] - x[tests] for x in (costs, leaves))
        g = np.maximum(self.costs[tests] - below, 0.0) / (count - 1)
        return Links(self.ids[tests], self.costs[tests], below, count, g)

    def fold(self, ids: Ints) -> None:
        for i in np.searchsorted(self.ids, ids)[::-1]:
            self.is_test[i : self.ends[i]] = self.is_leaf[i : self.ends[i]] = False
            self.is_leaf[i] = True

    def subtree(self, alpha: float, folded: tuple[int, ...]) -> Subtree:
        return Subtree(
            alpha, folded, int(self.is_leaf.sum()), float(self.costs[self.is_leaf].sum())
        )


def subtrees(tree: Tree) -> tuple[Subtree, ...]:
    shrinking, tolerance = Shrinking(tree), tree.rules.tolerance(tree.root.tally)
    found = [shrinking.subtree(0.0, ())]
    while shrinking.is_test.any():
        links = shrinking.links()
        least = float(links.g.min())
        weakest = links.nodes[links.g <= least + tolerance]
        shrinking.fold(weakest)
        alpha = least if least > found[-1].alpha + tolerance else found[-1].alpha
        found.append(shrinking.subtree(alpha, tuple(weakest.tolist())))
    return tuple(found)


def cost_path(tree: Tree) -> CostPath:
    path, alpha = subtrees(tree), tree.settings.alpha
    tolerance = tree.rules.tolerance(tree.root.tally)
    errors = (
        errors_along(tree, path, tree.held_out) / len(tree.held_out) if len(tree.held_out) else None
    )
    if alpha is not None:
        told = () if errors is None else tuple(errors.tolist())
        return CostPath(path, _last_within(path, alpha + tolerance), "alpha", told)
    by: Literal["validation", "folds"] = "folds" if errors is None else "validation"
    if errors is None:
        errors = _cross_validated(tree, path)
    smallest_of_best = int(np.flatnonzero(errors <= errors.min() + tolerance)[-1])
    return CostPath(path, smallest_of_best, by, tuple(errors.tolist()))


def errors_along(tree: Tree, path: tuple[Subtree, ...], rows: Ints) -> Floats:
    exam, errors = Exam(tree, rows), []
    for subtree in path:
        for node in reversed(subtree.folded):  # a node before the one above it
            exam.toggle(tree.nodes[node])
        errors.append(exam.error)
    return np.array(errors)


def _last_within(path: tuple[Subtree, ...], alpha: float) -> int:
    return bisect_right(path, alpha, key=lambda subtree: subtree.alpha) - 1


def _cross_validated(tree: Tree, path: tuple[Subtree, ...]) -> Floats:
    """Row i is in fold i mod 5. As in CART, √(αₖ αₖ₊₁) stands for the range where Tₖ is best."""
    n, errors = len(tree.table), np.zeros(len(path))
    if len(path) == 1:
        return errors
    typical = [math.sqrt(a.alpha) * math.sqrt(b.alpha) for a, b in pairwise(path)] + [math.inf]
    for fold in range(min(FOLDS, n)):
        held_out = tuple(tree.table.ids[fold::FOLDS])
        other = grow(tree.table, replace(tree.settings, validation=held_out))
        its_path = subtrees(other)
        its_errors = errors_along(other, its_path, other.held_out)
        errors += its_errors[[_last_within(its_path, alpha) for alpha in typical]]
    return errors / n
