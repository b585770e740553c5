"""C4.5's error-based pruning, with subtree raising, as Weka's J48 does it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from ..grow import new_node
from ..implied import Implied
from ..j48 import EPSILON
from ..rules import Stop
from ..splits import NO_BRANCH, UNKNOWN
from ..tree import Node, Tree
from .method import ByClasses, Decision, Pruning

CONFIDENCE = 0.25  # CF
Z = NormalDist().inv_cdf(1 - CONFIDENCE)
MARGIN = 0.1  # the simpler tree wins unless it is worse by more than this


def upper_limit(n: float, e: float) -> float:
    """U(n, e): the errors to expect, at worst, of a leaf that gets e of its n rows wrong.

    >>> print(f"{upper_limit(6, 0):.3f} {upper_limit(16, 1):.3f}")
    1.238 2.476
    """
    if n < EPSILON:
        return 0.0
    if e < 1:  # the normal curve is a poor guide here, but e = 0 has an exact answer
        return (1 - e) * n * (1 - math.pow(CONFIDENCE, 1 / n)) + e * upper_limit(n, 1)
    if e + 0.5 >= n:
        return max(n, e)
    h = e + 0.5
    return n * (h + Z**2 / 2 + Z * math.sqrt(h * (1 - h / n) + Z**2 / 4)) / (n + Z**2)


def charge(node: Node) -> float:
    return upper_limit(float(node.tally.sum()), node.errors)


@dataclass(frozen=True, eq=False)
class Estimate(Decision):
    """What a node is charged as it stands, as a leaf, and with its heaviest child in its place.

    `as_branch` is None if that child's subtree has no branch for some row.
    """

    as_branch: float | None
    raised: bool

    @property
    def verdict(self) -> str:
        return "prune" if self.pruned else "raise" if self.raised else "keep"

    def json(self) -> dict[str, Any]:
        return super().json() | {"branch": self.as_branch, "raised": self.raised}


def _estimate(id_: int, as_tree: float, as_leaf: float, as_branch: float | None) -> Estimate:
    branch = math.inf if as_branch is None else as_branch
    pruned = as_leaf < min(as_tree, branch) + MARGIN + EPSILON
    raised = not pruned and branch < as_tree + MARGIN + EPSILON
    return Estimate(id_, as_tree, as_leaf, pruned, as_branch, raised)


# Some nodes by id, and the ids of each one's children.
Part = tuple[dict[int, Node], dict[int, list[int]]]


class Pruner:
    """A tree that is changed in place. A raised node takes the id of the one that it replaces."""

    def __init__(self, tree: Tree, done: Iterable[Estimate] = ()) -> None:
        self._full, self.nodes = tree, dict(tree.nodes)
        self.children = {i: [c.id for c in tree.children(n)] for i, n in tree.nodes.items()}
        for estimate in done:
            self.carry_out(estimate.node, estimate.verdict)

    def tree(self) -> Tree:
        nodes, waiting = {}, [0]
        while waiting:
            id_ = waiting.pop()
            nodes[id_] = self.nodes[id_]
            waiting += reversed(self.children[id_])
        return replace(self._full, nodes=nodes)

    def heaviest(self, id_: int) -> Node:
        """Of equal ones, the last."""
        children = [self.nodes[child] for child in self.children[id_]]
        most = max(child.sample.weight for child in children)
        return [child for child in children if child.sample.weight > most - EPSILON][-1]

    def raised(self, id_: int) -> Part | None:
        """The heaviest child's subtree in this node's place, with all of this node's rows."""
        top, rules = self.nodes[id_], self._full.rules
        if isinstance(rules.table, Implied) and self.heaviest(id_).split:
            return None  # counts do not say where the other branches' rows would go
        nodes: dict[int, Node] = {}
        children: dict[int, list[int]] = {}
        waiting = [(self.heaviest(id_), top)]
        while waiting:
            model, place = waiting.pop()
            split, sample = model.split, place.sample
            children[place.id] = self.children[model.id]
            if split is None:
                stop = Stop.PRUNED if sample else Stop.EMPTY
                nodes[place.id] = replace(place, split=None, stop=stop)
                continue
            taken = split.branches_of(sample)
            if (taken == NO_BRANCH).any():
                return None
            known = taken != UNKNOWN
            weights = np.bincount(taken[known], sample.weights[known], len(split.shares))
            split = replace(split, shares=rules.shares(weights.astype(float)))
            nodes[place.id] = parent = replace(place, split=split, candidates=(), choice=None)
            for v, part in enumerate(split.divide(sample)):
                child = children[place.id][v]
                placed = replace(new_node(part, rules, parent, v), id=child, parent=parent.id)
                waiting.append((self.nodes[child], placed))
        return nodes, children

    def carry_out(self, id_: int, verdict: str) -> None:
        if verdict == "prune":
            self.nodes[id_] = replace(self.nodes[id_], split=None, stop=Stop.PRUNED)
            self.children[id_] = []
        elif verdict == "raise" and (part := self.raised(id_)):
            self.nodes |= part[0]
            self.children |= part[1]


class EstimatedError(ByClasses):
    name = "error"

    def prune(self, tree: Tree) -> Pruning:
        """Children first. A subtree that was raised has new rows, so it is pruned again."""
        pruner, estimates = Pruner(tree), []
        charged: dict[int, float] = {}
        waiting = [(0, False)]
        while waiting:
            id_, children_done = waiting.pop()
            children, as_leaf = pruner.children[id_], charge(pruner.nodes[id_])
            if not children:
                charged[id_] = as_leaf
            elif not children_done:
                waiting += [(id_, True), *((child, False) for child in reversed(children))]
            else:
                part = pruner.raised(id_)
                as_branch = part and sum(charge(n) for n in part[0].values() if not n.split)
                charged[id_] = sum(charged[child] for child in children)
                estimates.append(estimate := _estimate(id_, charged[id_], as_leaf, as_branch))
                pruner.carry_out(id_, estimate.verdict)
                if estimate.verdict != "keep":
                    waiting.append((id_, False))
        return Pruning(self, tree, pruner.tree(), tuple(estimates))
