"""A node's weights as fractions, rebuilt along its path. They are never guessed from floats."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..tables.table import MISSING, Bools, Ints
from ..trees.sample import Sample
from ..trees.splits import UNKNOWN, Split
from ..trees.tree import Node, Tree
from .numbers import Amount

ONE = Fraction(1)
MOST_EXACT_ROWS = 1_000
LARGEST_EXACT_DENOMINATOR = 10**9  # denominators square at each level, and soon help no one


@dataclass(frozen=True, eq=False)
class Rows:
    """A sample, with each weight as an `Amount` where fractions are worth having."""

    sample: Sample
    amounts: NDArray[np.object_] | None = None

    def __len__(self) -> int:
        return len(self.sample)

    def __getitem__(self, which: Bools | Ints | slice) -> Rows:
        return Rows(self.sample.only(which), None if self.amounts is None else self.amounts[which])

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.sample.weights == 1).all())

    @cached_property
    def weight(self) -> Amount:
        if self.is_whole:
            return Fraction(len(self))
        return self.sample.weight if self.amounts is None else sum(self.amounts, Fraction())

    def weight_of(self, position: int) -> Amount:
        weight = float(self.sample.weights[position])
        return ONE if weight == 1 else weight if self.amounts is None else self.amounts[position]

    @cached_property
    def by_class(self) -> list[Rows]:
        classes = self.sample.classes
        return [self[classes == k] for k in range(len(self.sample.table.classes))]

    @property
    def counts(self) -> list[Amount]:
        return [rows.weight for rows in self.by_class]

    def having(self, attribute: int, *, known: bool) -> Rows:
        codes = self.sample.table.attributes[attribute].codes[self.sample.rows]
        return self[np.asarray((codes != MISSING) == known)]

    def parts(self, split: Split) -> list[Rows]:
        """The rows of each branch, without those whose value is missing."""
        taken = split.branches_of(self.sample)
        return [self[taken == branch] for branch in range(len(split.shares))]


def rows_at(tree: Tree, node: Node) -> Rows:
    if Rows(node.sample).is_whole or len(tree.root.sample) > MOST_EXACT_ROWS:
        return Rows(node.sample)
    rows = Rows(tree.root.sample, np.full(len(tree.root.sample), ONE, dtype=object))
    for parent, child in pairwise(tree.path(node)):
        assert parent.split is not None and rows.amounts is not None
        taken = parent.split.branches_of(rows.sample)
        share = rows[taken == child.branch].weight / rows[taken != UNKNOWN].weight
        if isinstance(share, Fraction) and share.denominator > LARGEST_EXACT_DENOMINATOR:
            share = float(share)
        amounts = rows.amounts.copy()
        amounts[taken == UNKNOWN] *= share
        rows = Rows(child.sample, amounts[np.isin(rows.sample.rows, child.sample.rows)])
    return rows
