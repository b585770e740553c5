"""A grown tree. Each node keeps its evidence, so the tree is also the trace of its growth."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..tables.table import Floats, Table
from .criteria import errors
from .paths import branches_in, path_text
from .rules import Choice, Rules, Stop
from .sample import Sample
from .scoring import Cuts
from .settings import Settings
from .splits import Candidate, Split


@dataclass(eq=False, slots=True)
class Node:
    """A node has a `split` or a reason to `stop`. Only the grower changes one."""

    sample: Sample
    tally: Floats
    prediction: float
    depth: int
    branch: int  # its place among its siblings
    id: int = 0
    parent: int | None = None
    candidates: Sequence[Candidate] = ()
    undrawn: tuple[Candidate, ...] = ()  # those that a forest's lot left out
    choice: Choice | None = None
    split: Split | None = None
    stop: str | None = None  # a `Stop`, or the flag of a limit
    collapsed: tuple[Floats, ...] = ()  # the tallies of the leaves that J48 found useless here
    is_overruled: bool = False  # a given leaf that says other than its rows would

    @property
    def errors(self) -> float:
        if self.is_overruled:
            return float(self.tally.sum() - self.tally[int(self.prediction)])
        return errors(self.tally)

    @property
    def splittable(self) -> list[Candidate]:
        """The candidates that can split it."""
        return [c for c in self.candidates if c.gain is not None]

    @property
    def is_by_hand(self) -> bool:
        return self.choice is not None and self.choice.greedy is not None

    def candidate(self, attribute: int) -> Candidate | None:
        return next((c for c in self.candidates if c.attribute == attribute), None)


@dataclass(frozen=True, eq=False)
class Tree:
    """`nodes` is by id, which is a node's turn to be split. It lists each before its children."""

    rules: Rules
    nodes: dict[int, Node]
    held_out: Sample
    is_given: bool = False  # written by someone, and not grown

    @property
    def table(self) -> Table:
        return self.rules.table

    @property
    def settings(self) -> Settings:
        return self.rules.settings

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @cached_property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes.values() if node.split is None]

    @cached_property
    def forks(self) -> list[Node]:
        return [node for node in self.nodes.values() if node.split is not None]

    @cached_property
    def depth(self) -> int:
        return max(node.depth for node in self.leaves)

    def impurity(self, node: Node) -> float:
        return float(self.rules.criterion.impurity(node.tally))

    def cuts(self, node: Node, attribute: int) -> Cuts:
        return self.rules.cuts(node.sample, attribute)

    def children(self, node: Node) -> list[Node]:
        return self._children.get(node.id, [])

    def parent(self, node: Node) -> Node | None:
        return None if node.parent is None else self.nodes[node.parent]

    def path(self, node: Node) -> list[Node]:
        """From the root down to the node."""
        path = [node]
        while (parent := self.parent(path[-1])) is not None:
            path.append(parent)
        return path[::-1]

    def branches_to(self, node: Node) -> tuple[int, ...]:
        return tuple(step.branch for step in self.path(node)[1:])

    def name(self, node: Node) -> str:
        return path_text(self.branches_to(node))

    def node_at(self, name: str) -> Node | None:
        branches, node = branches_in(name), self.root
        for branch in branches or ():
            if branch >= len(self.children(node)):
                return None
            node = self.children(node)[branch]
        return None if branches is None else node

    def voter(self, node: Node) -> Node:
        """An empty leaf answers with its parent's rows."""
        while not node.sample and (parent := self.parent(node)):
            node = parent
        return node

    def subtree(self, node: Node) -> Iterator[Node]:
        waiting = [node]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(self.children(node))

    def n_leaves(self, node: Node) -> int:
        return self._n_leaves[node.id]

    def pruned(self, ids: Collection[int]) -> Tree:
        """The same tree with these nodes as leaves. The nodes that remain keep their ids."""
        kept: dict[int, Node] = {}
        for node in self.nodes.values():
            if node.parent is None or (node.parent in kept and kept[node.parent].split):
                prune = node.id in ids and node.split is not None
                kept[node.id] = replace(node, split=None, stop=Stop.PRUNED) if prune else node
        return replace(self, nodes=kept)

    @cached_property
    def _children(self) -> dict[int, list[Node]]:
        children: dict[int, list[Node]] = {}
        for node in self.nodes.values():
            if node.parent is not None:
                children.setdefault(node.parent, []).append(node)
        return children

    @cached_property
    def _n_leaves(self) -> dict[int, int]:
        counts: dict[int, int] = {}
        for node in reversed(self.nodes.values()):
            counts[node.id] = sum(counts[child.id] for child in self.children(node)) or 1
        return counts
