"""A node's weights as fractions, rebuilt along its path. They are never guessed from floats."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...maths.formula import Equation, Share, shares_of
from ...maths.numbers import Amount
from ...tables.table import Bools, Ints, Table
from ...trees.sample import Sample
from ...trees.splits import UNKNOWN, Split
from ...trees.tree import Node, Tree

MOST_EXACT_ROWS = 1_000
MOST_MARKED = 150
LARGEST_EXACT_DENOMINATOR = 10**9  # denominators square at each level, and soon help no one


_whole = lru_cache(256)(Fraction)


def _amount(weight: float) -> Amount:
    return _whole(int(weight)) if weight.is_integer() else weight


class Rows:
    """A sample, with each weight as an `Amount` where fractions are worth having."""

    def __init__(self, sample: Sample, amounts: NDArray[np.object_] | None = None) -> None:
        self.sample, self.amounts = sample, amounts
        self.impurities: dict[object, Equation] = {}  # each slip of a later line uses them again

    @classmethod
    def counting(cls, table: Table, counts: Sequence[Amount]) -> Rows:
        """Rows with these counts: one of each class, standing for as many as it takes."""
        rows = [int((table.target.codes == k).argmax()) for k, n in enumerate(counts) if n]
        amounts = np.array([n for n in counts if n], dtype=object)
        return cls(Sample(table, np.array(rows, dtype=np.intp), amounts.astype(float)), amounts)

    def __len__(self) -> int:
        return len(self.sample)

    def __getitem__(self, which: Bools | Ints | slice) -> Rows:
        return Rows(self.sample.only(which), None if self.amounts is None else self.amounts[which])

    @cached_property
    def is_unweighted(self) -> bool:
        return bool((self.sample.weights == 1).all())

    @cached_property
    def weight(self) -> Amount:
        if self.amounts is None or self.is_unweighted:
            return _amount(self.sample.weight)
        return sum(self.amounts, Fraction())

    @cached_property
    def listed(self) -> str:
        """Their positions in the table, for marking them on the page; nothing, of very many."""
        return " ".join(map(str, self.sample.rows.tolist())) if len(self) <= MOST_MARKED else ""

    def weight_of(self, position: int) -> Amount:
        if self.amounts is None:
            return _amount(self.sample.weights.item(position))
        amount: Amount = self.amounts[position]
        return amount

    @cached_property
    def by_class(self) -> list[Rows]:
        classes = self.sample.classes
        return [self[classes == k] for k in range(len(self.sample.table.classes))]

    @property
    def counts(self) -> list[Amount]:
        return [rows.weight for rows in self.by_class]

    def parts(self, split: Split) -> tuple[list[Rows], Rows, Rows]:
        """The rows of each branch; all of those together; and the rows whose value is missing."""
        taken = split.branches_of(self.sample)
        parts = [self[taken == branch] for branch in range(len(split.shares))]
        return parts, self[taken != UNKNOWN], self[taken == UNKNOWN]


class Overruled(Rows):
    """At a given leaf whose class is not their heaviest: they all count for that class."""

    def __init__(self, rows: Rows, given: int) -> None:
        super().__init__(rows.sample, rows.amounts)
        self._given = given

    @property
    def counts(self) -> list[Amount]:
        return [self.weight * (k == self._given) for k in range(len(self.by_class))]


def shares_among(groups: Sequence[Rows]) -> list[Share]:
    """Each group's share of them all, which remembers the rows that it counts."""
    shares = shares_of([rows.weight for rows in groups])
    if sum(map(len, groups)) <= MOST_MARKED:
        everyone = " ".join(rows.listed for rows in groups if rows)
        for share, rows in zip(shares, groups, strict=True):
            share.counts = (rows.listed, everyone)
    return shares


def rows_at(tree: Tree, node: Node) -> Rows:
    if not (node.sample.weights % 1).any() or len(tree.root.sample) > MOST_EXACT_ROWS:
        return Rows(node.sample)
    sample = tree.root.sample
    amounts = np.array(list(map(_amount, sample.weights.tolist())), dtype=object)
    for parent, child in pairwise(tree.path(node)):
        assert parent.split is not None
        taken = parent.split.branches_of(sample)
        if (unknown := taken == UNKNOWN).any():
            known = amounts[taken >= 0].sum()  # none, at a given test that no row here answers
            even = Fraction(1, len(parent.split.shares))
            share = amounts[taken == child.branch].sum() / known if known else even
            if isinstance(share, Fraction) and share.denominator > LARGEST_EXACT_DENOMINATOR:
                share = float(share)
            amounts[unknown] *= share
        sample, amounts = child.sample, amounts[unknown | (taken == child.branch)]
    return Rows(sample, amounts)
