"""A tree as Weka prints it."""

import math

from ...trees.tree import Node, Tree
from ..printable import one_line


def as_weka(tree: Tree) -> str:
    if tree.root.split is None:
        return one_line(_leaf(tree, tree.root)) + "\n"
    return "".join(
        "|   " * (node.depth - 1)
        + one_line(_test(tree, node) + ("" if node.split else _leaf(tree, node)))
        + "\n"
        for node in tree.nodes.values()
        if node.parent is not None
    )


def _test(tree: Tree, node: Node) -> str:
    parent = tree.parent(node)
    assert parent is not None and parent.split is not None
    test, cut = parent.split.test, parent.split.cut
    if written := test.printed(cut, node.branch):
        return written
    if not test.signs:
        return f"{test.name} = {test.branch_json(cut, node.branch)}"
    name, text = test.words(cut)
    if isinstance(cut, float):
        text = f"{round(cut, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
    return f"{name} {test.signs[node.branch]} {text}"


def _leaf(tree: Tree, node: Node) -> str:
    weight, outcome = _two_places(node.sample.weight), tree.rules.target.outcome(node.prediction)
    if not isinstance(outcome, str):
        return f": {outcome:.6g} ({weight})"
    errors = f"/{_two_places(node.errors)}" if node.errors > 1e-6 else ""
    return f": {outcome} ({weight}{errors})"


def _two_places(weight: float) -> float:
    return math.floor(weight * 100 + 0.5) / 100
