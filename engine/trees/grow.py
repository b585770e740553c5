"""The grower that the app runs. textbook.py is the same algorithm as the books print it.

The books recurse into one branch after another. The tree comes out the same if all nodes of a
level are decided together, which is faster, and no tree is then too deep for Python.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import heappop, heappush
from itertools import count

import numpy as np

from ..tables.table import Table
from ..wording import InputError
from .algorithms import ALGORITHMS, rules_for
from .filling import typical
from .order import ORDERS, order_of
from .rules import Rules, Stop
from .sample import Sample
from .settings import Settings
from .splits import Candidate
from .splits.values import declared_order, levels_in
from .tree import Node, Tree

# Rows with missing values enter several branches, so a tree can far outgrow its table.
MOST_NODES = 50_000
MOST_ROW_VISITS = 30_000_000
MOST_CANDIDATES = 1_500_000
MOST_REPEATED_CELLS = 25_000_000  # scored again within a level, in a row's other branches
AGAINST_SLIVERS = {"min-weight": "2"}

Progress = Callable[[float], None]


@dataclass(slots=True)
class PendingNode:
    """One of the books' calls TreeGenerate(D, A). `path` is the branches that lead to it."""

    node: Node
    used_up: frozenset[int] = frozenset()
    path: tuple[int, ...] = ()
    children: Sequence[PendingNode] = ()


def grow(rows: Table | Sample, settings: Settings, progress: Progress | None = None) -> Tree:
    """On a table, or on some of its rows with any weights. `progress` is told the share done."""
    training, held_out = hold_out(rows, settings)
    return grow_by(rules_for(training, settings), held_out, progress)


def grow_by(rules: Rules, held_out: Sample, progress: Progress | None = None) -> Tree:
    root, settings = PendingNode(new_node(rules.training, rules)), rules.settings
    level, allowance = [root], Allowance()
    if settings.max_leaves is None:
        while level:
            _decide(level, rules, allowance)
            level = [child for pending in level for child in _branch(pending, rules, allowance)]
            if progress is not None and level:
                depth = level[0].node.depth
                progress(depth / (1 + (settings.max_depth or depth + 3)))
        nodes = _numbered(root, rules, lambda pending: pending.children)
    else:
        _decide(level, rules, allowance)
        nodes = _numbered(
            root, rules, partial(_branch_within_limit, rules=rules, allowance=allowance)
        )
    return ALGORITHMS[settings.algorithm].after_growing(Tree(rules, nodes, held_out))


def hold_out(rows: Table | Sample, settings: Settings) -> tuple[Sample, Sample]:
    """The training rows, and the validation rows."""
    every = rows if isinstance(rows, Sample) else Sample.of(with_levels(rows, settings))
    is_held_out = np.isin(every.rows, every.table.rows(settings.validation))
    if is_held_out.all():
        raise InputError("setting.nothing-to-train")
    return every.only(~is_held_out), every.only(is_held_out)


def with_levels(table: Table, settings: Settings) -> Table:
    """A level that an order declares and no row has is a value too, which a new row may have."""
    columns = list(table.attributes)
    for attribute, order in (declared_order(table, text) for text in settings.ordinal):
        column = columns[attribute]
        absent = [text for text in levels_in(column, order) if column.code(text) is None]
        if absent and not column.is_numeric:
            columns[attribute] = column.with_labels(list(dict.fromkeys(absent)))
    return table if columns == list(table.attributes) else replace(table, attributes=tuple(columns))


def new_node(sample: Sample, rules: Rules, parent: Node | None = None, branch: int = 0) -> Node:
    tally = rules.target.tally(sample)
    # An empty branch has no rows to vote, so the parent's rows vote for it.
    prediction = parent.prediction if parent and not sample else rules.prediction(sample, tally)
    return Node(sample, tally, prediction, parent.depth + 1 if parent else 0, branch)


def _decide(level: list[PendingNode], rules: Rules, allowance: Allowance) -> None:
    """Each node gets a split, or a reason to stop."""
    for pending in level:
        node = pending.node
        node.stop = rules.stop_before_scoring(node.sample, node.tally, node.depth)
        if node.stop is None and len(pending.used_up) == len(rules.competing):
            node.stop = Stop.NO_ATTRIBUTES
    mixed = [pending for pending in level if pending.node.stop is None]
    samples = [pending.node.sample for pending in mixed]
    repeated = max(0, sum(map(len, samples)) - len(rules.table))
    allowance.spend(
        candidates=len(mixed) * len(rules.competing), repeated=repeated * len(rules.competing)
    )
    choices, fill = rules.settings.choices, rules.settings.fill
    for pending, best in zip(mixed, rules.best_candidates(samples), strict=True):
        node = pending.node
        best.used_up = pending.used_up
        node.candidates = best
        contenders: Sequence[Candidate] = best
        if rules.sample_features and node.splittable:
            node.undrawn, node.candidates = rules.sample_features(node.splittable, pending.path)
            contenders = node.candidates
        elif rules.highest_gain_wins:  # the others cannot win, and are made only if someone looks
            contenders = best.leading(rules.tolerance(node.tally))
        node.choice = choice = rules.choose(contenders, node.tally)
        if choice is None:
            node.stop = rules.without_winner
        elif choices and (own := _by_hand(pending, rules)):
            node.choice = replace(choice, winner=own, greedy=choice.winner)
            node.split = rules.split(own)
            node.candidates = node.candidates if own.test.competes else (*node.candidates, own)
        elif stop := rules.stop_after_scoring(choice.winner, node.tally):
            node.stop = stop
        else:
            node.split = rules.split(choice.winner)
        if node.split and fill:
            node.split.stand_in = typical(node.sample, node.split.attribute)


def _by_hand(pending: PendingNode, rules: Rules) -> Candidate | None:
    node = pending.node
    here = (hand.words for hand in rules.settings.choices if hand.path == pending.path)
    return next(filter(None, (rules.named(w, node.candidates, node.sample) for w in here)), None)


def _branch(pending: PendingNode, rules: Rules, allowance: Allowance) -> Sequence[PendingNode]:
    node, split = pending.node, pending.node.split
    if split is not None:
        used_up = pending.used_up | {split.attribute} if split.test.uses_up else pending.used_up
        parts = split.divide(node.sample)
        pending.children = [
            PendingNode(new_node(part, rules, node, v), used_up, (*pending.path, v))
            for v, part in enumerate(parts)
        ]
        allowance.spend(nodes=len(parts), rows=sum(map(len, parts)))
        allowance.leaves += len(parts) - 1
    return pending.children


def _branch_within_limit(
    pending: PendingNode, rules: Rules, allowance: Allowance
) -> Sequence[PendingNode]:
    """With a limit on leaves, what a node may do depends on those that were split before it."""
    node = pending.node
    if node.split and allowance.leaves + len(node.split.shares) - 1 > (
        rules.settings.max_leaves or 1
    ):
        node.split, node.stop = None, Settings.max_leaves.flag
    children = _branch(pending, rules, allowance)
    _decide(list(children), rules, allowance)
    return children


def _numbered(
    root: PendingNode, rules: Rules, children_of: Callable[[PendingNode], Sequence[PendingNode]]
) -> dict[int, Node]:
    """Ids follow the order in which nodes are split. The result lists each before its children."""
    key, made, ids = ORDERS[order_of(rules.settings)], count(), count()
    waiting = [(0.0, next(made), root)]
    while waiting:
        *_, pending = heappop(waiting)
        pending.node.id = next(ids)
        for child in children_of(pending):
            child.node.parent = pending.node.id
            heappush(waiting, (key(child.node, rules), next(made), child))
    nodes, below = {}, [root]
    while below:
        pending = below.pop()
        nodes[pending.node.id] = pending.node
        below += reversed(pending.children)
    return nodes


@dataclass
class Allowance:
    """What growing has used so far. It is refused as soon as that passes a limit."""

    nodes: int = 1
    leaves: int = 1
    rows: int = 0
    candidates: int = 0
    repeated: int = 0

    def spend(self, nodes: int = 0, rows: int = 0, candidates: int = 0, repeated: int = 0) -> None:
        self.nodes, self.rows = self.nodes + nodes, self.rows + rows
        self.candidates, self.repeated = self.candidates + candidates, self.repeated + repeated
        if (
            self.nodes > MOST_NODES
            or self.rows > MOST_ROW_VISITS
            or self.candidates > MOST_CANDIDATES
            or self.repeated > MOST_REPEATED_CELLS
        ):
            remedy = AGAINST_SLIVERS if self.repeated else {"max-depth": "6"}
            raise InputError("setting.tree-too-large", most=f"{MOST_NODES:,}", remedy=remedy)


def rescored(node: Node, tree: Tree, settings: Settings) -> Tree:
    """A node's rows as the root of a tree of their own: scored by other rules, but not divided."""
    return rescored_by(rules_for(tree.rules.training, settings.unlimited), node, tree)


def rescored_by(rules: Rules, node: Node, tree: Tree) -> Tree:
    root = PendingNode(new_node(node.sample, rules))
    _decide([root], rules, Allowance())
    return Tree(rules, {0: root.node}, tree.held_out)


def decisions_at(
    nodes: Sequence[Node], used_up: Sequence[frozenset[int]], rules: Rules, allowance: Allowance
) -> None:
    """Decides new nodes that the grower did not reach by itself, so no choice by hand is theirs."""
    nowhere = (-1,)
    level = [PendingNode(node, own, nowhere) for node, own in zip(nodes, used_up, strict=True)]
    _decide(level, rules, allowance)
