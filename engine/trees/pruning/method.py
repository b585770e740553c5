"""What every way of pruning has, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterable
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
    pruned: bool

    def json(self) -> dict[str, Any]:
        return {
            "node": self.node,
            "before": self.before,
            "after": self.after,
            "folded": self.pruned,
        }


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
    is_local = False  # whether a node's own rows are all that its decision needs
    takes: tuple[str, ...] = ()  # the options that act on it
    alpha = 0.0  # where it takes α and is given none
    target: type = Target  # what a tree must predict to be pruned this way

    def prune(self, tree: Tree) -> Pruning:
        return Pruning(self, tree, tree)

    def alpha_of(self, tree: Tree) -> float:
        return self.alpha if tree.settings.alpha is None else tree.settings.alpha

    def turning_alphas(self, tree: Tree) -> Iterable[float]:
        """The values of α at which one more node folds."""
        return ()


class ByClasses(Method):
    target = Classes
