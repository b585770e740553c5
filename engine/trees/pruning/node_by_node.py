"""Pruning a node at a time: 周志华's 4.3.1 and 4.3.2, and 李航's 算法 5.4."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...tables.table import Floats, Ints
from ..criteria import entropy, per_bit
from ..predict import Evaluation
from ..targets import TIE
from ..tree import Node, Tree
from .method import ByClasses, Decision, Pruning


class NodeByNode(ByClasses):
    """Deepest level first and left to right, each test is weighed against a leaf in its place."""

    def prune(self, tree: Tree) -> Pruning:
        decisions = tuple(self.decisions(tree))
        return Pruning(self, tree, tree.pruned({d.node for d in decisions if d.pruned}), decisions)

    def decisions(self, tree: Tree) -> Iterator[Decision]:
        leaves = {leaf.id: [leaf] for leaf in tree.leaves}  # under each node, as the tree stands
        for node in deepest_first(tree):
            below = [leaf for child in tree.children(node) for leaf in leaves.pop(child.id)]
            decision = self.decide(tree, node, below)
            leaves[node.id] = [node] if decision and decision.pruned else below
            if decision:
                yield decision

    def decide(self, tree: Tree, node: Node, leaves: list[Node]) -> Decision | None:
        """None if the node is not in question."""
        raise NotImplementedError


def deepest_first(tree: Tree) -> list[Node]:
    return sorted(tree.forks, key=lambda node: -node.depth)


@dataclass(frozen=True, eq=False)
class Validated(Decision):
    """`rows` are the validation rows that reach the node; `was` and `now`, their predictions."""

    rows: Ints
    was: Floats
    now: Floats


def _validated(evaluation: Evaluation, node: Node, *, on_ties: bool = False) -> Validated:
    """Fold or unfold the node, and change it back unless validation accuracy rises."""
    held_out, arrival = evaluation.sample, evaluation.arrivals.get(node.id)
    reaching, n = arrival.rows if arrival else held_out.rows[:0], held_out.weight
    before, was = (n - evaluation.error) / n, evaluation.predictions(reaching)
    evaluation.toggle(node)
    after, now = (n - evaluation.error) / n, evaluation.predictions(reaching)
    if after < before + (-TIE if on_ties else TIE):
        evaluation.toggle(node)
    pruned = node.id in evaluation.pruned
    return Validated(node.id, before, after, pruned, held_out.rows[reaching], was, now)


class PrePruning(NodeByNode):
    """Depth first, from a single leaf. A node splits only if validation accuracy rises."""

    name, needs_validation = "pre", True

    def decisions(self, tree: Tree) -> Iterator[Decision]:
        evaluation, waiting = Evaluation(tree, tree.held_out, pruned=tree.forks), [tree.root]
        while waiting:
            if (node := waiting.pop()).split is not None:
                yield (decision := _validated(evaluation, node))
                if not decision.pruned:
                    waiting += reversed(tree.children(node))


class PostPruning(NodeByNode):
    """From the whole tree upward. A node folds only if validation accuracy rises."""

    name, needs_validation, takes = "post", True, ("fold-ties",)

    def decisions(self, tree: Tree) -> Iterator[Decision]:
        evaluation = Evaluation(tree, tree.held_out)
        for node in deepest_first(tree):
            yield _validated(evaluation, node, on_ties=tree.settings.fold_ties)


class Loss(NodeByNode):
    """Upward, a node whose children are all leaves folds if C_α(T) does not rise."""

    name, takes = "loss", ("alpha",)

    def turning_alphas(self, tree: Tree) -> list[float]:
        """A node folds once α pays for its own fold, and has paid for all those below it."""
        least: dict[int, float] = {}
        for node in deepest_first(tree):
            children = tree.children(node)
            own = (leaf_loss(tree, node) - sum(leaf_loss(tree, child) for child in children)) / max(
                1, len(children) - 1
            )
            least[node.id] = max(own, *(least.get(child.id, 0.0) for child in children))
        return list(least.values())

    def decide(self, tree: Tree, node: Node, leaves: list[Node]) -> Decision | None:
        if len(leaves) > len(tree.children(node)):
            return None
        alpha = self.alpha_of(tree)
        before, after = (
            sum(leaf_loss(tree, leaf) + alpha for leaf in leaves),
            leaf_loss(tree, node) + alpha,
        )
        return Decision(node.id, before, after, pruned=after <= before + TIE)

    def decisions(self, tree: Tree) -> Iterator[Decision]:
        """Only the node's own leaves change, but the book compares the whole trees' losses."""
        loss = sum(leaf_loss(tree, leaf) + self.alpha_of(tree) for leaf in tree.leaves)
        for own in super().decisions(tree):
            after = loss + (own.after - own.before)
            yield Decision(own.node, loss, after, own.pruned)
            loss = after if own.pruned else loss


def leaf_loss(tree: Tree, node: Node) -> float:
    """Nₜ Hₜ"""
    return node.sample.weight * float(entropy(node.tally)) * per_bit(tree.settings.log_base)
