"""What every way of pruning has, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..targets import Classes, Target
from ..tree import Tree


@dataclass(frozen=True, eq=False)
class Decision:
    """One node in question, with the method's score before and after the change on trial."""

    node: int
    before: float
    after: float
    folded: bool

    def json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("node", "before", "after", "folded")}


@dataclass(frozen=True, eq=False)
class Pruning:
    """The decisions that lead from the `full` tree to the pruned `tree`."""

    method: Method
    full: Tree
    tree: Tree
    decisions: tuple[Decision, ...] = ()

    def json(self) -> dict[str, Any]:
        return {"method": self.method.name, "decisions": [d.json() for d in self.decisions]}


class Method:
    """A way of pruning. This one leaves the tree as it is."""

    name = "none"
    needs_validation = False
    takes: tuple[str, ...] = ()  # the options that act on it
    target: type = Target  # what a tree must predict to be pruned this way

    def prune(self, tree: Tree) -> Pruning:
        return Pruning(self, tree, tree)


class ByClasses(Method):
    target = Classes
