"""A hand calculation from a table of counts: done right, or with one slip."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from ..explain.formula import (
    Count,
    Divide,
    Equation,
    Expression,
    Named,
    Result,
    Sum,
    Times,
    add,
    minus,
    shares_of,
)
from ..explain.marks import Mark, Over, Words, size
from ..explain.notation import RHO, Notation
from ..explain.numbers import Amount
from ..explain.working import entropy_of, entropy_sum, gini_of, gini_sum
from ..trees.criteria import GINI
from ..trees.splits import Shape

Counts = tuple[Amount, ...]

BASES = {"natural-log": math.e, "log10": 10}


def _sum(amounts: Counts) -> Amount:
    return sum(amounts, Fraction())


@dataclass(frozen=True)
class Calculation:
    """`table[v][k]` counts class k in branch v, and `unknown[k]` the rows with no value."""

    plain: Notation
    table: tuple[Counts, ...]
    unknown: Counts
    name: str = ""
    shape: Shape = Shape.PER_VALUE
    test: Mark = ""
    slip: str = ""

    @property
    def has_missing(self) -> bool:
        return any(self.unknown)

    @property
    def notation(self) -> Notation:
        return replace(self.plain, known=self.has_missing)

    @property
    def known(self) -> Counts:
        return tuple(map(_sum, zip(*self.table, strict=True)))

    @property
    def whole(self) -> Counts:
        return tuple(map(_sum, zip(self.known, self.unknown, strict=True)))

    def _impurity(self, counts: Counts, of: Mark) -> Equation:
        name, p = self.notation.impurity(of), self.notation.class_share("k")
        if self.plain.criterion is GINI:
            return Equation(name, Named(gini_sum(p), gini_of(counts)), "gini")
        return Equation(name, Named(entropy_sum(p, "k"), self._entropy(counts)), "entropy")

    def _entropy(self, counts: Counts) -> Expression:
        return entropy_of(counts, BASES.get(self.slip, 2))

    def impurity(self) -> Equation:
        if self.slip == "whole-table-entropy":
            return self._impurity(self.whole, "D")
        return self._impurity(self.known, self.notation.data)

    def branches(self) -> dict[int, Equation]:
        notation = self.notation
        return {
            v: self._impurity(counts, notation.part(self.shape, notation.label(self.shape, v)))
            for v, counts in enumerate(self.table)
            if any(counts)
        }

    def remaining(self) -> Equation:
        """The conditional entropy, or the Gini index."""
        sizes = list(map(_sum, self.table))
        shares = shares_of(sizes + [_sum(self.unknown)] * (self.slip == "share-of-all-rows"))
        results = {v: Result(e.name, e.expression, "branch") for v, e in self.branches().items()}
        total: Expression = add(Times(shares[v], result) for v, result in results.items())
        if self.slip in ("unweighted-mean", "unweighted-sum"):
            total = add(results.values())
        if self.slip == "unweighted-mean":
            total = Divide(total, Count(Fraction(len(results))))
        term = "gini-index" if self.plain.criterion is GINI else "conditional-entropy"
        name = self.notation.remaining(self.shape, self.test)
        return Equation(name, Named(self.notation.weighted_sum(self.shape), total), term)

    def rho(self) -> Equation:
        shares = shares_of([_sum(self.known), _sum(self.unknown)])
        share = shares[self.slip == "missing-share"]
        return Equation(RHO, Named(Over(size(self.notation.data), size("D")), share), "rho")

    def gain_on_known(self) -> Equation:
        before, after = self.impurity(), self.remaining()
        fall = minus(
            Result(before.name, before.expression, "before"),
            Result(after.name, after.expression, "after"),
        )
        term = "gini-gain" if self.plain.criterion is GINI else "gain"
        return Equation(self.notation.gain(self.test), fall, term)

    def gain(self) -> Equation:
        name, known = self.plain.gain(self.test), self.gain_on_known()
        if not self.has_missing or self.slip == "no-rho":
            return replace(known, name=name)
        rho = Named(RHO, self.rho().expression)
        return Equation(name, Times(rho, Result(known.name, known.expression, "known")), known.term)

    def split_information(self) -> Equation:
        sizes = tuple(map(_sum, self.table))
        if self.slip == "missing-as-branch":
            sizes += (_sum(self.unknown),)
        v = self.notation.index(self.shape)
        symbols = entropy_sum(self.notation.branch_share(self.shape, v), v)
        name = self.plain.split_information(Words(self.name))
        return Equation(name, Named(symbols, self._entropy(sizes)), "split-information")

    def gain_ratio(self) -> Equation:
        top, bottom = self.gain(), self.split_information()
        if self.slip == "ratio-over-class-entropy":
            bottom = self._impurity(self.whole, "D")
        if self.slip == "conditional-entropy":
            top = self.remaining()
        ratio = Divide(
            Result(top.name, top.expression, "gain"),
            Result(bottom.name, bottom.expression, "divisor"),
        )
        return Equation(self.plain.gain_ratio(Words(self.name)), ratio, "gain-ratio")


def negated(equation: Equation) -> Equation:
    return replace(equation, expression=Sum(subtracted=(equation.expression,)))
