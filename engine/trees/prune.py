"""Pruning a tree by the method that its settings name."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from .complexity import CostPath, cost_path
from .decisions import Decision, loss_prune, post_prune, pre_prune
from .estimates import Estimate, prune_by_error
from .tree import Tree

NODE_BY_NODE = {"pre": pre_prune, "post": post_prune, "loss": loss_prune}


@dataclass(frozen=True, eq=False)
class Pruning:
    """The decisions that lead from the `full` tree to the pruned `tree`."""

    method: str
    full: Tree
    tree: Tree
    decisions: tuple[Decision, ...] = ()
    path: CostPath | None = None
    estimates: tuple[Estimate, ...] = ()


def prune(tree: Tree, method: str | None = None) -> Pruning:
    method = method or tree.settings.pruning
    if method == "none":
        return Pruning(method, tree, tree)
    if method == "error":
        pruned, estimates = prune_by_error(tree)
        told = tuple(Decision(e.node, e.as_tree, e.as_leaf, e.verdict == "fold") for e in estimates)
        return Pruning(method, tree, pruned, told, estimates=estimates)
    if method == "ccp":
        path = cost_path(tree)
        rounds = enumerate(pairwise(path.subtrees), 1)
        decisions = tuple(
            Decision(node, before.cost, after.cost, folded=k <= path.chosen)
            for k, (before, after) in rounds
            for node in after.folded
        )
        return Pruning(method, tree, tree.folded(path.folded(path.chosen)), decisions, path)
    decisions = tuple(NODE_BY_NODE[method](tree))
    return Pruning(method, tree, tree.folded({d.node for d in decisions if d.folded}), decisions)
