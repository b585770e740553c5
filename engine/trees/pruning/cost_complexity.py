"""Cost-complexity pruning: 李航's 算法 5.7.

R(t) = (Wₜ/W) · impurity(t), and g(t) = (R(t) − R(Tₜ)) / (|Tₜ| − 1) is the price in R of each leaf
saved by folding t. The cheapest fold is made, again and again, down to a single node.
With `--cost error`, R(t) is the share of all rows that t gets wrong, as in Breiman's book.
"""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from ...maths.numbers import MOST_DIGITS, Rounding, as_read
from ...tables.table import Bools, Floats, Ints
from ..criteria import variance
from ..grow import grow
from ..predict import Evaluation
from ..sample import Sample
from ..tree import Node, Tree
from .method import Decision, Method, Pruning

FOLDS = 5
FEWEST_DIGITS = 3  # of an α in print


class Subtree(NamedTuple):
    """Tₖ is the best subtree from this α on. It is Tₖ₋₁ with these nodes folded."""

    alpha: float
    pruned: tuple[int, ...]
    leaves: int
    cost: float


class NodeCosts(NamedTuple):
    """The tests of a subtree: for each, R(t), R(Tₜ), |Tₜ| and g(t)."""

    nodes: Ints
    own_cost: Floats
    subtree_cost: Floats
    leaves: Ints
    g: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class CostPath(Pruning):
    """`errors` has each subtree's mean error on the rows that could make the choice, if any."""

    subtrees: tuple[Subtree, ...]
    chosen: int
    chosen_by: Literal["alpha", "validation", "folds"]
    errors: tuple[float, ...]

    def json(self) -> dict[str, Any]:
        return super().json() | {
            "alphas": sorted({subtree.alpha for subtree in self.subtrees}),
            "subtrees": [
                {"alpha": s.alpha, "folded": list(s.pruned), "leaves": s.leaves, "cost": s.cost}
                for s in self.subtrees
            ],
            "chosen": self.chosen,
            "chosen_by": self.chosen_by,
        }


class CostComplexity(Method):
    name, takes = "ccp", ("alpha", "cost")

    def turning_alphas(self, tree: Tree) -> list[float]:
        return [subtree.alpha for subtree in subtrees(tree)]

    def prune(self, tree: Tree) -> CostPath:
        path, alpha, held_out = subtrees(tree), tree.settings.alpha, tree.held_out
        tolerance = float(tree.rules.tolerance(tree.root.tally))
        errors = errors_along(tree, path, held_out) / held_out.weight if held_out else np.empty(0)
        by: Literal["alpha", "validation", "folds"] = "alpha"
        if alpha is not None or (tree.is_given and not held_out):  # no fold can grow it again
            chosen = max(
                _last_within(path, (alpha or 0.0) + tolerance), _printed_as(path, alpha or 0.0)
            )
        else:
            by = "validation" if held_out else "folds"
            errors = errors if held_out else _cross_validated(tree, path)
            chosen = int(np.flatnonzero(errors <= errors.min() + tolerance)[-1])  # the smallest
        decisions = tuple(
            Decision(node, before.cost, after.cost, pruned=k <= chosen)
            for k, (before, after) in enumerate(pairwise(path), 1)
            for node in after.pruned
        )
        pruned, told = subtree_at(tree, path, chosen), tuple(errors.tolist())
        return CostPath(
            self, tree, pruned, decisions, subtrees=path, chosen=chosen, chosen_by=by, errors=told
        )


def subtree_at(tree: Tree, path: tuple[Subtree, ...], k: int) -> Tree:
    """Tₖ"""
    return tree.pruned({node for subtree in path[: k + 1] for node in subtree.pruned})


def cost(tree: Tree, node: Node) -> float:
    """R(t)"""
    share = node.sample.weight / tree.root.sample.weight
    if tree.settings.cost == "impurity":
        return share * tree.impurity(node)
    if tree.rules.target.classes:
        return node.errors / tree.root.sample.weight
    return share * squared_error(node)


def squared_error(node: Node) -> float:
    """Its mean over a node's rows. A given leaf may say another number than their mean."""
    bias = node.prediction - node.sample.mean if node.is_overruled and node.sample else 0.0
    return float(variance(node.tally)) + bias**2


class Shrinking:
    """A tree as arrays, each node before its children, so that a subtree is one stretch of them."""

    def __init__(self, tree: Tree, cost: Callable[[Tree, Node], float] = cost) -> None:
        nodes = list(tree.nodes.values())
        self.ids = np.array([node.id for node in nodes])
        self.costs = np.array([cost(tree, node) for node in nodes])
        self.is_leaf: Bools = np.array([node.split is None for node in nodes])
        self.is_test: Bools = ~self.is_leaf
        ends: dict[int, int] = {}
        for i, node in reversed(list(enumerate(nodes))):
            ends[node.id] = ends[tree.children(node)[-1].id] if node.split else i + 1
        self.ends = np.array([ends[node.id] for node in nodes])

    def node_costs(self) -> NodeCosts:
        tests = np.flatnonzero(self.is_test)
        costs, leaves = (
            np.append(0, np.cumsum(x)) for x in (self.costs * self.is_leaf, self.is_leaf)
        )
        below, count = (x[self.ends[tests]] - x[tests] for x in (costs, leaves))
        g = np.maximum(self.costs[tests] - below, 0.0) / (count - 1)
        return NodeCosts(self.ids[tests], self.costs[tests], below, count, g)

    def prune(self, ids: Ints) -> None:
        for i in np.flatnonzero(np.isin(self.ids, ids))[::-1]:
            self.is_test[i : self.ends[i]] = self.is_leaf[i : self.ends[i]] = False
            self.is_leaf[i] = True

    def subtree(self, alpha: float, pruned: tuple[int, ...]) -> Subtree:
        costs = self.costs[self.is_leaf]
        return Subtree(alpha, pruned, len(costs), float(costs.sum()))


def subtrees(tree: Tree, cost: Callable[[Tree, Node], float] = cost) -> tuple[Subtree, ...]:
    shrinking, tolerance = Shrinking(tree, cost), tree.rules.tolerance(tree.root.tally)
    found = [shrinking.subtree(0.0, ())]
    while shrinking.is_test.any():
        costs = shrinking.node_costs()
        least = float(costs.g.min())
        weakest = costs.nodes[costs.g <= least + tolerance]
        shrinking.prune(weakest)
        alpha = least if least > found[-1].alpha + tolerance else found[-1].alpha
        found.append(shrinking.subtree(alpha, tuple(weakest.tolist())))
    return tuple(found)


def errors_along(tree: Tree, path: tuple[Subtree, ...], sample: Sample) -> Floats:
    evaluation, errors = Evaluation(tree, sample), []
    for subtree in path:
        for node in reversed(subtree.pruned):  # a node before the one above it
            evaluation.toggle(tree.nodes[node])
        errors.append(evaluation.error)
    return np.array(errors)


def _printed_as(path: tuple[Subtree, ...], alpha: float) -> int:
    """The last subtree whose own α is printed as this one; or else the first."""
    roundings = [Rounding(n, significant=True) for n in range(FEWEST_DIGITS, MOST_DIGITS + 1)]
    near = range(_last_within(path, alpha * 1.01) + 1)[_last_within(path, alpha) :]
    prints = ((k, {as_read(rounding(path[k].alpha)) for rounding in roundings}) for k in near)
    return max((k for k, printed in prints if alpha in printed), default=0)


def _last_within(path: tuple[Subtree, ...], alpha: float) -> int:
    return bisect_right(path, alpha, key=lambda subtree: subtree.alpha) - 1


def _cross_validated(tree: Tree, path: tuple[Subtree, ...]) -> Floats:
    """Row i is in fold i mod 5. As in CART, √(αₖ αₖ₊₁) stands for the range where Tₖ is best."""
    rows, errors = tree.root.sample, np.zeros(len(path))
    if len(path) == 1:
        return errors
    typical = [math.sqrt(a.alpha) * math.sqrt(b.alpha) for a, b in pairwise(path)] + [math.inf]
    for fold in range(FOLDS):
        held_out, training = _dealt(rows, fold)
        if held_out and training:
            other = grow(training, tree.settings)
            its_path = subtrees(other)
            its_errors = errors_along(other, its_path, held_out)
            errors += its_errors[[_last_within(its_path, alpha) for alpha in typical]]
    return errors / rows.weight


def _dealt(rows: Sample, fold: int) -> tuple[Sample, Sample]:
    """The fold, and the rest. A row of weight 3 is dealt as three rows in a row would be."""
    rounds, into_round = np.divmod(np.append(0, rows.weights.cumsum()), FOLDS)
    dealt = np.diff(rounds + np.clip(into_round - fold, 0, 1))
    own, rest = (replace(rows, weights=w).only(w > 1e-9) for w in (dealt, rows.weights - dealt))
    return own, rest
