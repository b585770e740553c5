"""Pruning node by node: 周志华's 4.3.1 and 4.3.2, and 李航's 算法 5.4."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from ..tables.table import Floats, Ints
from ..wording import InputError
from .criteria import entropy
from .predict import Exam
from .rules import TIE
from .tree import Node, Tree


@dataclass(frozen=True, eq=False)
class Decision:
    """One node in question, with the accuracy or the loss before and after the change on trial.

    `rows` are the validation rows that reach it; `was` and `now`, their predictions either way.
    """

    node: int
    before: float
    after: float
    folded: bool
    rows: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    was: Floats = field(default_factory=lambda: np.empty(0))
    now: Floats = field(default_factory=lambda: np.empty(0))


def pre_prune(tree: Tree) -> Iterator[Decision]:
    """Depth first, from a single leaf. A node splits only if validation accuracy rises."""
    exam = _validation(tree, frozenset(node.id for node in tree.nodes.values() if node.split))
    waiting = [tree.root]
    while waiting:
        node = waiting.pop()
        if node.split is not None:
            decision = _trial(exam, node, keep_if=lambda before, after: after > before)
            yield decision
            if not decision.folded:
                waiting += reversed(tree.children(node))


def post_prune(tree: Tree) -> Iterator[Decision]:
    """From the whole tree upward. A node folds only if validation accuracy rises."""
    exam, on_ties = _validation(tree, frozenset()), tree.settings.fold_ties
    for node in deepest_first(tree):
        yield _trial(
            exam, node, lambda before, after: after >= before if on_ties else after > before
        )


def loss_prune(tree: Tree) -> Iterator[Decision]:
    """Upward, a node whose children are all leaves folds if C_α(T) does not rise."""
    alpha = tree.settings.alpha or 0.0
    loss = sum(leaf_loss(leaf) + alpha for leaf in tree.leaves)
    leaves = {leaf.id for leaf in tree.leaves}
    for node in deepest_first(tree):
        children = tree.children(node)
        if all(child.id in leaves for child in children):
            rise = leaf_loss(node) - sum(map(leaf_loss, children)) - alpha * (len(children) - 1)
            yield Decision(node.id, loss, loss + rise, folded=rise <= TIE)
            if rise <= TIE:
                leaves.add(node.id)
                loss += rise


def leaf_loss(node: Node) -> float:
    """Nₜ Hₜ"""
    return node.sample.weight * float(entropy(node.tally))


def deepest_first(tree: Tree) -> list[Node]:
    tests = (node for node in tree.nodes.values() if node.split is not None)
    return sorted(tests, key=lambda node: -node.depth)


def _validation(tree: Tree, folded: frozenset[int]) -> Exam:
    if len(tree.held_out) == 0:
        raise InputError("setting.no-validation")
    return Exam(tree, tree.held_out, folded)


def _trial(exam: Exam, node: Node, keep_if: Callable[[int, int], bool]) -> Decision:
    """Fold or unfold the node, and change it back unless the numbers right pass the test."""
    visit = exam.visits.get(node.id)
    reaching = visit.rows if visit else exam.rows[:0]
    before, was = exam.right, exam.predictions(reaching)
    exam.toggle(node)
    after, now = exam.right, exam.predictions(reaching)
    if not keep_if(before, after):
        exam.toggle(node)
    n, folded = len(exam.rows), node.id in exam.folded
    return Decision(node.id, before / n, after / n, folded, exam.rows[reaching], was, now)


def stratified_share(strata: Ints, share: float, seed: int) -> Ints:
    """About this share of each stratum. `random.random` gives the same stream in every Python."""
    stream = random.Random(seed)
    draws = np.array([stream.random() for _ in strata])
    in_order = np.lexsort((draws, strata))
    # Walking through the strata, a row is taken whenever the running share passes a whole number.
    quota = np.floor(np.arange(len(strata) + 1) * share + 0.5)
    return np.sort(in_order[np.diff(quota) > 0])
