"""The grower: 周志华's 图 4.2, and 李航's 算法 5.2, 5.3, 5.5 and 5.6.

The books recurse into one branch after another. The tree comes out the same if all nodes of a
level are decided together, which is faster, and no tree is then too deep for Python.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from ..tables.table import Floats, Ints, Table
from ..wording import InputError
from .by_hand import wished_for, wishes_under
from .candidates import Candidate, best_candidates
from .j48 import J48, collapsed
from .rules import Choice, Rules, Stop
from .sample import Sample
from .settings import HandChoice, Settings
from .splits import Shape, Split
from .tree import Node, Tree

# Rows with missing values enter several branches, so a tree can far outgrow its table.
MOST_NODES = 50_000
MOST_ROW_VISITS = 30_000_000
MOST_CANDIDATES = 1_500_000
MOST_REPEATED_CELLS = 25_000_000  # scored again within a level, in a row's other branches


@dataclass(slots=True)
class Bud:
    """The books' call TreeGenerate(D, A): a node while it is being decided."""

    sample: Sample
    tally: Floats
    used_up: frozenset[int] = frozenset()
    wishes: tuple[HandChoice, ...] = ()  # the splits chosen by hand, with their paths from here
    candidates: tuple[Candidate, ...] = ()
    choice: Choice | None = None
    split: Split | None = None
    stop: Stop | None = None
    children: list[Bud] = field(default_factory=list)


def grow(table: Table, settings: Settings, progress: Callable[[float], None] | None = None) -> Tree:
    """`progress` is told, after each level, roughly what share of the work is done."""
    rules, held_out = check(table, settings)
    rows = np.delete(np.arange(len(table)), held_out)
    everything = Sample(table, rows, np.ones(len(rows)))
    root = Bud(everything, rules.tally(everything), wishes=settings.choices)
    level, depth, size = [root], 0, Size()
    while level:
        _decide(level, depth, rules, size)
        level, depth = [child for bud in level for child in _branch(bud, rules, size)], depth + 1
        if progress is not None:
            progress(depth / (1 + (settings.max_depth or depth + 4)))
    tree = Tree(rules, _numbered(root, rules), held_out)
    return collapsed(tree) if isinstance(rules, J48) else tree


def _decide(level: list[Bud], depth: int, rules: Rules, size: Size) -> None:
    """Each node gets a split, or a reason to stop."""
    for bud in level:
        bud.stop = rules.stop_before_scoring(bud.sample, bud.tally, depth)
        if bud.stop is None and len(bud.used_up) == len(rules.shapes):
            bud.stop = Stop.NO_ATTRIBUTES
    mixed = [bud for bud in level if bud.stop is None]
    repeated = max(0, sum(len(bud.sample) for bud in mixed) - len(rules.table))
    size.add(candidates=len(mixed) * len(rules.shapes), repeated=repeated * len(rules.shapes))
    for bud, best in zip(mixed, best_candidates([bud.sample for bud in mixed], rules), strict=True):
        bud.candidates = tuple([c for c in best if c.attribute not in bud.used_up])
        bud.choice = choice = rules.choose(bud.candidates, bud.tally)
        if choice is None:
            bud.stop = rules.without_winner
        elif bud.wishes and (own := wished_for(bud.wishes, bud.candidates, bud.sample, rules)):
            bud.choice, bud.split = (
                replace(choice, winner=own, greedy=choice.winner),
                rules.split(own),
            )
        elif rules.gains_too_little(choice.winner):
            bud.stop = Stop.MIN_GAIN
        else:
            bud.split = rules.split(choice.winner)


def _branch(bud: Bud, rules: Rules, size: Size) -> list[Bud]:
    if bud.split is not None:
        # A per-value test leaves one value in each branch. A binary test leaves more to tell.
        used_up = (
            bud.used_up | {bud.split.attribute}
            if bud.split.shape is Shape.PER_VALUE
            else bud.used_up
        )
        bud.children = [
            Bud(part, rules.tally(part), used_up, bud.wishes and wishes_under(bud.wishes, branch))
            for branch, part in enumerate(bud.split.divide(bud.sample))
        ]
        size.add(nodes=len(bud.children), rows=sum(len(child.sample) for child in bud.children))
    return bud.children


def _numbered(root: Bud, rules: Rules) -> dict[int, Node]:
    """In the order in which the books' recursion reaches them."""
    nodes: dict[int, Node] = {}
    waiting: list[tuple[Bud, Node | None, int]] = [(root, None, 0)]
    while waiting:
        bud, parent, branch = waiting.pop()
        sample, tally = bud.sample, bud.tally
        # An empty branch has no rows to vote, so the parent's rows vote for it.
        prediction = parent.prediction if parent and not sample else rules.prediction(sample, tally)
        place = (
            len(nodes),
            parent.id if parent else None,
            branch,
            parent.depth + 1 if parent else 0,
        )
        node = Node(
            *place, sample, tally, prediction, bud.candidates, bud.choice, bud.split, bud.stop
        )
        nodes[node.id] = node
        waiting += reversed([(child, node, branch) for branch, child in enumerate(bud.children)])
    return nodes


@dataclass
class Size:
    """Growth is refused as soon as it passes a limit."""

    nodes: int = 1
    rows: int = 0
    candidates: int = 0
    repeated: int = 0

    def add(self, nodes: int = 0, rows: int = 0, candidates: int = 0, repeated: int = 0) -> None:
        self.nodes, self.rows = self.nodes + nodes, self.rows + rows
        self.candidates, self.repeated = self.candidates + candidates, self.repeated + repeated
        if (
            self.nodes > MOST_NODES
            or self.rows > MOST_ROW_VISITS
            or self.candidates > MOST_CANDIDATES
            or self.repeated > MOST_REPEATED_CELLS
        ):
            raise InputError("setting.tree-too-large", most=f"{MOST_NODES:,}")


def check(table: Table, settings: Settings) -> tuple[Rules, Ints]:
    """The rules and the held-out rows, or the reason why these settings do not fit this table."""
    held_out = table.rows(settings.validation)
    if len(held_out) == len(table):
        raise InputError("setting.nothing-to-train")
    return rules_for(table, settings), held_out


def rules_for(table: Table, settings: Settings) -> Rules:
    return (J48 if settings.algorithm == "j48" else Rules)(table, settings)


def rescored(tree: Tree, node: Node, settings: Settings) -> Tree:
    """A node's rows as the root of a tree of their own: scored by other rules, but not divided."""
    rules = rules_for(tree.table, replace(settings, max_depth=None, min_weight=None, min_gain=None))
    root = Bud(node.sample, rules.tally(node.sample))
    _decide([root], 0, rules, Size())
    return Tree(rules, _numbered(root, rules), tree.held_out)
