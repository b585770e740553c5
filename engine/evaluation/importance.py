"""How much each attribute does for a model: the gains of its nodes, each by its share of rows."""

import numpy as np

from ..tables.table import Floats
from ..trees.tree import Node, Tree
from .models import Model


def gain_at(node: Node) -> float:
    assert node.choice is not None
    return node.choice.winner.gain or 0.0


def attributes_at(node: Node) -> tuple[int, ...]:
    """A line's two attributes share its gain equally."""
    return node.split.test.attributes if node.split else ()


def gain_sums(tree: Tree) -> Floats:
    """Σ (Wₜ/W) × gain over each attribute's nodes."""
    sums, whole = np.zeros(len(tree.table.attributes)), tree.root.sample.weight
    for node in tree.forks:
        tested = list(attributes_at(node))
        sums[tested] += node.sample.weight / whole * gain_at(node) / len(tested)
    return sums


def scaled(sums: Floats) -> Floats:
    """To sum to 1; or all 0, if nothing was gained."""
    return sums / sums.sum() if sums.sum() > 0 else np.zeros(len(sums))


def importance(model: Model) -> Floats:
    total = np.zeros(len(model.table.attributes))
    for tree, weight in model.trees:
        total += weight * scaled(gain_sums(tree))
    return scaled(total)
