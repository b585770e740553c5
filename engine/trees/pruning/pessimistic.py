"""Pruning with no validation rows: a leaf is charged more than the errors that it makes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from statistics import NormalDist

from ..targets import TIE
from ..tree import Node, Tree
from .cost_complexity import subtrees
from .method import Decision
from .node_by_node import NodeByNode


def _weighed(node: Node, as_subtree: float, as_leaf: float) -> Decision:
    return Decision(node.id, as_subtree, as_leaf, pruned=as_subtree >= as_leaf - TIE)


class Penalty(NodeByNode):
    """Tan, Steinbach and Kumar: the errors, and α for each leaf."""

    name = "penalty"
    takes = ("alpha",)
    alpha = 0.5
    is_local = True

    def decide(self, tree: Tree, node: Node, leaves: list[Node]) -> Decision:
        alpha = self.alpha_of(tree)
        return _weighed(node, sum(leaf.errors + alpha for leaf in leaves), node.errors + alpha)

    def turning_alphas(self, tree: Tree) -> list[float]:
        """The same as cost complexity's, with errors for the cost."""
        return [subtree.alpha for subtree in subtrees(tree, lambda _, node: node.errors)]


class Pep(NodeByNode):
    """Quinlan's pessimistic error pruning, from the root down."""

    name = "pep"
    is_local = True

    def decisions(self, tree: Tree) -> Iterator[Decision]:
        waiting = [tree.root]
        while waiting:
            if (node := waiting.pop()).split is not None:
                n, leaves = node.sample.weight, (t for t in tree.subtree(node) if t.split is None)
                charged = sum(leaf.errors + 0.5 for leaf in leaves)
                error = math.sqrt(max(0.0, charged * (n - charged) / n))
                yield (decision := _weighed(node, charged + error, node.errors + 0.5))
                waiting += [] if decision.pruned else reversed(tree.children(node))


def upper_bound(e: float, n: float, z: float) -> float:
    """U: the highest error rate that e errors in n rows leave likely.

    >>> print(f"{upper_bound(2, 6, 0.69):.2f}")
    0.47
    """
    f = e / n
    spread = z * math.sqrt(f / n - f**2 / n + z**2 / (4 * n**2))
    return (f + z**2 / (2 * n) + spread) / (1 + z**2 / n)


class Bound(NodeByNode):
    """Witten and Frank: the upper end of a confidence interval for the error rate."""

    name = "bound"
    takes = ("confidence",)
    is_local = True

    def decide(self, tree: Tree, node: Node, leaves: list[Node]) -> Decision:
        z = NormalDist().inv_cdf(1 - tree.settings.confidence)

        def bound(of: Node) -> float:
            return upper_bound(of.errors, of.sample.weight, z)

        below = sum(leaf.sample.weight * bound(leaf) for leaf in leaves if leaf.sample)
        return _weighed(node, below / node.sample.weight, bound(node))
