"""A tree as Weka prints it."""

from __future__ import annotations

import math

from ..trees.splits import Shape
from ..trees.tree import Node, Tree


def as_weka(tree: Tree) -> str:
    if tree.root.split is None:
        return _leaf(tree, tree.root) + "\n"
    return "".join(
        "|   " * (node.depth - 1)
        + _test(tree, node)
        + ("" if node.split else _leaf(tree, node))
        + "\n"
        for node in tree.nodes.values()
        if node.parent is not None
    )


def _test(tree: Tree, node: Node) -> str:
    parent = tree.parent(node)
    assert parent is not None and parent.split is not None
    split = parent.split
    column = tree.table.attributes[split.attribute]
    if split.cut is None:
        return f"{column.name} = {column.labels[split.values[node.branch]]}"
    if split.shape is Shape.ONE_VALUE:
        return f"{column.name} {('=', '!=')[node.branch]} {column.labels[int(split.cut)]}"
    cut = f"{round(split.cut, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
    return f"{column.name} {('<=', '>')[node.branch]} {cut}"


def _leaf(tree: Tree, node: Node) -> str:
    weight = _two_places(node.sample.weight)
    if tree.settings.is_regression:
        return f": {node.prediction:.6g} ({weight})"
    errors = f"/{_two_places(node.errors)}" if node.errors > 1e-6 else ""
    return f": {tree.table.classes[int(node.prediction)]} ({weight}{errors})"


def _two_places(weight: float) -> float:
    return math.floor(weight * 100 + 0.5) / 100
