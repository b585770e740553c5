"""A grown tree. Each node keeps its evidence, so the tree is also the trace of its growth."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..tables.table import Floats, Ints, Table
from .candidates import Candidate, Cuts
from .criteria import errors
from .rules import Choice, Rules, Stop
from .sample import Sample
from .settings import Settings
from .splits import Split


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A node has a `split` or a reason to `stop`. `branch` is its place among its siblings."""

    id: int
    parent: int | None
    branch: int
    depth: int
    sample: Sample
    tally: Floats  # the weight of each class; for regression, Σw, Σwy and Σwy²
    prediction: float  # a class's code, or a mean
    candidates: tuple[Candidate, ...] = ()
    choice: Choice | None = None
    split: Split | None = None
    stop: Stop | None = None
    collapsed: tuple[Floats, ...] = ()  # the tallies of the leaves that J48 found useless here

    @property
    def errors(self) -> float:
        return errors(self.tally)

    def candidate(self, attribute: int) -> Candidate | None:
        return next((c for c in self.candidates if c.attribute == attribute), None)


@dataclass(frozen=True, eq=False)
class Tree:
    """`nodes` is by id, in the order of growth: each node before its children, left to right."""

    rules: Rules
    nodes: dict[int, Node]
    held_out: Ints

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
    def depth(self) -> int:
        return max(node.depth for node in self.leaves)

    def impurity(self, node: Node) -> float:
        return float(self.rules.criterion.impurity(node.tally))

    def cuts(self, node: Node, attribute: int) -> Cuts:
        return Cuts(node.sample, attribute, self.rules)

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

    def subtree(self, node: Node) -> Iterator[Node]:
        waiting = [node]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(self.children(node))

    def n_leaves(self, node: Node) -> int:
        return self._n_leaves[node.id]

    def folded(self, ids: Collection[int]) -> Tree:
        """The same tree with these nodes as leaves. The nodes that remain keep their ids."""
        kept: dict[int, Node] = {}
        for node in self.nodes.values():
            if node.parent is None or (node.parent in kept and kept[node.parent].split):
                fold = node.id in ids and node.split is not None
                kept[node.id] = replace(node, split=None, stop=Stop.PRUNED) if fold else node
        return Tree(self.rules, kept, self.held_out)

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
