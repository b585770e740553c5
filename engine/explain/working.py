"""The equations behind a node's impurity and behind a candidate's score."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..tables.table import Floats
from ..trees.candidates import Candidate, Cuts
from ..trees.criteria import GINI
from ..trees.j48 import J48
from ..trees.rules import Rules
from ..trees.splits import Shape
from .branches import MOST_LINES
from .exact import Rows
from .formula import (
    ONE,
    Count,
    Divide,
    Equation,
    Expression,
    Given,
    Log,
    Named,
    Omitted,
    Power,
    Share,
    Sum,
    Times,
    abridged,
    add,
    minus,
    shares_of,
)
from .marks import Fenced, Mark, Script, Under, Words, size
from .notation import RHO, Notation
from .numbers import Amount

MOST_OUTCOMES_ADDED = 5
MOST_SQUARES_ADDED = 2


def entropy_of(counts: Sequence[Amount], base: float = 2) -> Expression:
    """A class with no rows has no term, since 0 log 0 = 0."""
    present = [p for p in shares_of(counts) if p.part]
    terms = [Times(p, Log(p, base)) for p in present]
    return Sum(subtracted=abridged(terms, 4).added if len(terms) > MOST_LINES else tuple(terms))


def gini_of(counts: Sequence[Amount]) -> Expression:
    return Sum((ONE,), tuple(Power(p) for p in shares_of(counts) if p.part))


def entropy_sum(share: Mark, index: str) -> Mark:
    """−Σ p log₂ p"""
    return ("−", Under("Σ", index), share, Script("log", "2"), share)


def gini_sum(share: Script) -> Mark:
    """1 − Σ p²"""
    return ("1", "−", Under("Σ", "k"), replace(share, sup="2"))


def impurity(rows: Rows, of: Mark, notation: Notation) -> Equation:
    """Entropy, Gini, or for regression the summed squared error."""
    name, p = notation.impurity(of), notation.class_share("k")
    if notation.is_regression:
        return squared_error(rows, of, notation)
    if notation.criterion is GINI:
        return Equation(name, Named(gini_sum(p), gini_of(rows.counts)), "gini")
    return Equation(name, Named(entropy_sum(p, "k"), entropy_of(rows.counts)), "entropy")


def mean(rows: Rows, label: str = "") -> Equation:
    outcomes = rows.sample.outcomes
    total = _weighted_sum(rows, outcomes, lambda i: Given(outcomes[i]), MOST_OUTCOMES_ADDED)
    weighted = () if rows.is_whole else (Script("w", "i"),)
    top = Named((Under("Σ", "i"), *weighted, Script("y", "i")), total)
    bottom = Named((Under("Σ", "i"), *weighted) if weighted else "N", Count(rows.weight))
    return Equation(Script("c", label), Divide(top, bottom), "mean")


def squared_error(rows: Rows, of: Mark, notation: Notation) -> Equation:
    outcomes, centre = rows.sample.outcomes, mean(rows).result
    squares = (outcomes - rows.sample.mean) ** 2
    total = _weighted_sum(
        rows, squares, lambda i: Power(minus(Given(outcomes[i]), centre)), MOST_SQUARES_ADDED
    )
    weighted = () if rows.is_whole else (Script("w", "i"),)
    symbols = (Under("Σ", "i"), *weighted, Script(Fenced((Script("y", "i"), "−", "c")), sup="2"))
    return Equation(notation.impurity(of), Named(symbols, total), "squared-error")


def _weighted_sum(
    rows: Rows, values: Floats, term: Callable[[int], Expression], most: int
) -> Expression:
    def weighted(i: int) -> Expression:
        weight = rows.weight_of(i)
        return term(i) if weight == 1 else Times(Count(weight), term(i))

    if len(rows) <= most:
        return add(map(weighted, range(len(rows))))
    middle = Omitted(float(np.dot(rows.sample.weights[1:-1], values[1:-1])))
    return add([weighted(0), middle, weighted(len(rows) - 1)])


class Working:
    """One candidate, worked from the rows themselves and not from the grower's score."""

    def __init__(self, rules: Rules, rows: Rows, candidate: Candidate, book: str) -> None:
        self.rules, self.rows, self.candidate = rules, rows, candidate
        self.shape = candidate.shape
        self.column = rules.table.attributes[candidate.attribute]
        self.split = rules.split(candidate)
        self.known = rows.having(candidate.attribute, known=True)
        self.unknown = rows.having(candidate.attribute, known=False)
        self.parts = self.known.parts(self.split)
        self.plain = Notation(book, rules.criterion)
        self.notation = replace(self.plain, known=bool(self.unknown))
        self.labels = [self.notation.label(self.shape, v) for v in range(len(self.parts))]
        self.shares = shares_of([part.weight for part in self.parts])
        one_value = self.shape is Shape.ONE_VALUE
        value = self.column.labels[int(candidate.lower)] if one_value else ""
        self.test = self.notation.test(self.shape, self.column.name, value)

    @cached_property
    def before(self) -> Equation:
        return impurity(self.known, self.notation.data, self.notation)

    @cached_property
    def branches(self) -> dict[int, Equation]:
        """The impurity of each branch that has rows."""
        return {
            v: impurity(part, self.notation.part(self.shape, self.labels[v]), self.notation)
            for v, part in enumerate(self.parts)
            if part
        }

    @cached_property
    def remaining(self) -> Equation:
        """The conditional entropy, the Gini index, or the squared error of both sides."""
        name = self.notation.remaining(self.shape, self.test)
        if self.notation.is_regression:
            return Equation(name, add(e.result for e in self.branches.values()), "squared-error")
        terms = [Times(self.shares[v], e.result) for v, e in self.branches.items()]
        total = abridged(terms, 5) if len(terms) > MOST_LINES else add(terms)
        term = "gini-index" if self.rules.criterion is GINI else "conditional-entropy"
        return Equation(name, Named(self.notation.weighted_sum(self.shape), total), term)

    @cached_property
    def gain_on_known(self) -> Equation:
        fall: Expression = minus(self.before.result, self.remaining.result)
        term = "gini-gain" if self.rules.criterion is GINI else "gain"
        if self.notation.is_regression:
            fall = Divide(fall, Named(size(self.notation.data), Count(self.known.weight)))
            term = "variance-fall"
        return Equation(self.notation.gain(self.test), fall, term)

    @cached_property
    def rho(self) -> Share:
        return shares_of([self.known.weight, self.unknown.weight])[0]

    @cached_property
    def gain(self) -> Equation:
        if not self.unknown:
            return self.gain_on_known
        discounted = Times(Named(RHO, self.rho), self.gain_on_known.result)
        return Equation(self.plain.gain(self.test), discounted, "times-rho")

    @property
    def sized_parts(self) -> list[Rows]:
        """What the split information is the entropy of. For J48 the unknown rows are one more."""
        return [*self.parts, self.unknown] if isinstance(self.rules, J48) else self.parts

    @cached_property
    def net_gain(self) -> Equation:
        """J48's gain, less log₂ T / |D| for having had T thresholds to choose from."""
        if not self.candidate.penalty:
            return self.gain
        cuts = len(Cuts(self.rows.sample, self.candidate.attribute, self.rules))
        penalty = Divide(
            Log(Named("T", Count(Fraction(cuts)))), Named(size("D"), Count(self.rows.weight))
        )
        name = Script("g" if self.plain.is_li else "Gain", sup="∗")
        return Equation(name, minus(self.gain.result, penalty), "net-gain")

    @cached_property
    def split_information(self) -> Equation:
        v = self.notation.index(self.shape)
        notation = self.plain if isinstance(self.rules, J48) else self.notation
        symbols = entropy_sum(notation.branch_share(self.shape, v), v)
        numbers = entropy_of([part.weight for part in self.sized_parts])
        name = self.plain.split_information(Words(self.column.name))
        return Equation(name, Named(symbols, numbers), "split-information")

    @cached_property
    def gain_ratio(self) -> Equation:
        name = self.plain.gain_ratio(Words(self.column.name))
        ratio = Divide(self.net_gain.result, self.split_information.result)
        return Equation(name, ratio, "gain-ratio")
