"""Russell and Norvig's χ² pruning: a test goes if chance alone could well have sorted so."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from ...tables.table import Floats
from ..targets import TIE
from ..tree import Node, Tree
from .method import Decision
from .node_by_node import NodeByNode


def observed(tree: Tree, node: Node) -> Floats:
    """Branch by class, without the branches and the classes that have no rows."""
    return np.array([child.tally[node.tally > 0] for child in tree.children(node) if child.sample])


def degrees_of_freedom(table: Floats) -> int:
    return int((table.shape[0] - 1) * (table.shape[1] - 1))


def tail(x: float, degrees: int) -> float:
    """The chance that χ² exceeds x. For whole degrees of freedom it is a finite sum."""
    half, powers = x / 2, (k / 2 for k in range(degrees % 2, degrees - 1, 2))
    terms = (math.exp(p * math.log(half) - half - math.lgamma(p + 1)) for p in powers)
    return sum(terms, math.erfc(math.sqrt(half)) if degrees % 2 else 0.0)


@lru_cache(maxsize=256)
def critical_value(significance: float, degrees: int) -> float:
    """
    >>> print(f"{critical_value(0.05, 1):.3f} {critical_value(0.05, 2):.3f}")
    3.841 5.991
    """
    low, high = 0.0, 2.0 * degrees + 2_000
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if tail(middle, degrees) > significance else (low, middle)
    return high


class ChiSquare(NodeByNode):
    name = "chi2"
    takes = ("significance",)
    is_local = True

    def decide(self, tree: Tree, node: Node, leaves: list[Node]) -> Decision | None:
        if len(leaves) > len(tree.children(node)):
            return None
        table = observed(tree, node)
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        deviation = float(((table - expected) ** 2 / expected).sum())
        critical = critical_value(tree.settings.significance, degrees_of_freedom(table))
        return Decision(node.id, deviation, critical, pruned=deviation <= critical + TIE)
