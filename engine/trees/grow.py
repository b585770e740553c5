"""The grower: 周志华's 图 4.2, and 李航's 算法 5.2, 5.3, 5.5 and 5.6."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..tables.table import Floats, Ints, Table
from ..wording import InputError
from .by_hand import wished_for, wishes_under
from .candidates import Candidate, best_candidates
from .j48 import J48, collapsed
from .rules import Choice, Rules, Stop
from .sample import Sample
from .settings import HandChoice, Settings
from .splits import Shape
from .tree import Node, Tree

# Rows with missing values enter several branches, so a tree can far outgrow its table.
MOST_NODES = 50_000
MOST_ROW_VISITS = 30_000_000


class Task(NamedTuple):
    """The books' recursive call TreeGenerate(D, A), waiting for its turn."""

    sample: Sample
    attributes: tuple[int, ...]
    wishes: tuple[HandChoice, ...]  # the splits chosen by hand, with their paths from here
    parent: Node | None = None
    branch: int = 0


def grow(table: Table, settings: Settings, progress: Callable[[float], None] | None = None) -> Tree:
    """A list of tasks takes the place of recursion, so that no tree is too deep for Python.

    `progress` is told, now and then, what share of the rows has reached a leaf.
    """
    rules, held_out = check(table, settings)
    rows = np.delete(np.arange(len(table)), held_out)
    nodes: dict[int, Node] = {}
    everything = Sample(table, rows, np.ones(len(rows)))
    tasks = [Task(everything, tuple(range(len(table.attributes))), settings.choices)]
    visits = 0
    while tasks:
        task = tasks.pop()
        node = _node(len(nodes), task, rules)
        nodes[node.id] = node
        tasks += reversed(_branches(node, task))
        visits += len(task.sample)
        if len(nodes) > MOST_NODES or visits > MOST_ROW_VISITS:
            raise InputError("setting.tree-too-large", most=f"{MOST_NODES:,}")
        if progress is not None and (len(nodes) % 256 == 0 or len(task.sample) > 20_000):
            progress(1 - sum(task.sample.weight for task in tasks) / len(rows))
    tree = Tree(rules, nodes, held_out)
    return collapsed(tree) if isinstance(rules, J48) else tree


def check(table: Table, settings: Settings) -> tuple[Rules, Ints]:
    """The rules and the held-out rows, or the reason why these settings do not fit this table."""
    held_out = table.rows(settings.validation)
    if len(held_out) == len(table):
        raise InputError("setting.nothing-to-train")
    return rules_for(table, settings), held_out


def rules_for(table: Table, settings: Settings) -> Rules:
    return (J48 if settings.algorithm == "j48" else Rules)(table, settings)


def rescored(tree: Tree, node: Node, settings: Settings) -> Tree:
    """A node's rows as the root of a tree of their own, scored by other rules, with no children."""
    rules = rules_for(tree.table, replace(settings, max_depth=None, min_weight=None, min_gain=None))
    task = Task(node.sample, tuple(range(len(tree.table.attributes))), ())
    return Tree(rules, {0: _node(0, task, rules)}, tree.held_out)


def _node(id_: int, task: Task, rules: Rules) -> Node:
    sample, parent, branch = task.sample, task.parent, task.branch
    depth = parent.depth + 1 if parent else 0
    tally = rules.tally(sample)
    # An empty branch has no rows to vote, so the parent's rows vote for it.
    prediction = parent.prediction if parent and not sample else rules.prediction(sample, tally)
    candidates, choice, stop = _decide(task, depth, tally, rules)
    split = rules.split(choice.winner) if choice and not stop else None
    place = (id_, parent.id if parent else None, branch, depth)
    return Node(*place, sample, tally, prediction, tuple(candidates), choice, split, stop)


def _decide(
    task: Task, depth: int, tally: Floats, rules: Rules
) -> tuple[list[Candidate], Choice | None, Stop | None]:
    sample, attributes, wishes = task.sample, task.attributes, task.wishes
    if stop := rules.stop_before_scoring(sample, depth):
        return [], None, stop
    if not attributes:
        return [], None, Stop.NO_ATTRIBUTES
    candidates = best_candidates(sample, attributes, rules)
    choice = rules.choose(candidates, tally)
    if choice is None:
        return candidates, None, rules.without_winner
    if wishes and (own := wished_for(wishes, candidates, sample, rules)):
        return candidates, replace(choice, winner=own, greedy=choice.winner), None
    if rules.gains_too_little(choice.winner):
        return candidates, choice, Stop.MIN_GAIN
    return candidates, choice, None


def _branches(node: Node, task: Task) -> list[Task]:
    if node.split is None:
        return []
    attributes = task.attributes
    if node.split.shape is Shape.PER_VALUE:
        # Each branch now holds one value of it. After a binary test it has more to tell.
        attributes = tuple(a for a in attributes if a != node.split.attribute)
    return [
        Task(part, attributes, wishes_under(task.wishes, branch), node, branch)
        for branch, part in enumerate(node.split.divide(node.sample))
    ]
