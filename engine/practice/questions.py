"""One hidden quantity of a trace, and its right answer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from ..explain.exact import Rows, rows_at
from ..explain.formula import (
    ONE,
    Count,
    Divide,
    Equation,
    Expression,
    Given,
    Named,
    Times,
    add,
    shares_of,
)
from ..explain.marks import Over, Script, Tilde
from ..explain.notation import Notation
from ..explain.scene import Scene
from ..explain.working import Working
from ..tables.numbers import is_number, number
from ..trees.candidates import Candidate, Cuts
from ..trees.criteria import GINI
from ..trees.grow import rules_for
from ..trees.rules import Rules
from ..trees.splits import Shape
from ..trees.tree import Node, Tree
from ..wording import InputError, Voice
from .calculation import Calculation

OF_A_TEST = ("conditional-entropy", "gain", "split-information", "gain-ratio", "gini", "gini-gain")
QUANTITIES = ("entropy", *OF_A_TEST, "threshold", "rho", "weight", "attribute")
WITHOUT_ATTRIBUTE = ("entropy", "weight", "attribute", "class")


@dataclass(frozen=True, eq=False)
class Question:
    """`gini` without an attribute is the node's own. Without `cut`, the best test is meant."""

    tree: Tree
    node: Node
    quantity: str
    attribute: int | None = None
    cut: str | None = None
    row: int | None = None

    def __post_init__(self) -> None:
        if self.tree.settings.is_regression:
            raise InputError("practice.not-for-regression")
        if self.attribute is None and self.quantity not in (*WITHOUT_ATTRIBUTE, "gini"):
            raise InputError("practice.needs-attribute", quantity=self.quantity)
        if self.quantity == "weight" and self.row is None:
            raise InputError("practice.needs-row")
        if not self.node.sample and self.quantity != "class":
            raise InputError("practice.empty-node")
        if self.quantity == "attribute" and self.node.choice is None:
            raise InputError("practice.no-choice")

    @cached_property
    def rules(self) -> Rules:
        """The books' own, even on a tree that J48 grew."""
        algorithm = self.tree.settings.algorithm
        by_gini = self.quantity.startswith("gini") or (
            self.quantity == "threshold" and self.tree.rules.criterion is GINI
        )
        chosen = "id3" if not by_gini else "cart" if algorithm == "cart" else "gini"
        return rules_for(self.tree.table, replace(self.tree.settings, algorithm=chosen))

    @cached_property
    def rows(self) -> Rows:
        return rows_at(self.tree, self.node)

    @cached_property
    def cuts(self) -> Cuts:
        assert self.attribute is not None
        column = self.tree.table.attributes[self.attribute]
        if self.quantity == "threshold" and not column.is_numeric:
            raise InputError("practice.not-numeric", name=column.name)
        cuts = Cuts(self.node.sample, self.attribute, self.rules) if len(self.rows) > 1 else None
        if not cuts:
            raise InputError("practice.cannot-split", name=column.name)
        return cuts

    @cached_property
    def candidate(self) -> Candidate:
        best = self.cuts[self.cuts.best]
        if self.cut is None or best.shape is Shape.PER_VALUE:
            return best
        column = self.tree.table.attributes[best.attribute]
        if column.is_numeric and is_number(self.cut):
            return self.cuts[self.cuts.nearest(number(self.cut))]
        for test in () if column.is_numeric else self.cuts:
            if column.labels[int(test.lower)] == self.cut:
                return test
        raise InputError("practice.no-such-cut", name=column.name, cut=self.cut)

    def calculation(self, rows: Rows | None = None, test: Candidate | None = None) -> Calculation:
        """From these rows and this test, if they are not the question's own."""
        rows, book = self.rows if rows is None else rows, self.tree.settings.book
        notation = Notation(book, self.rules.criterion)
        if self.attribute is None or self.quantity == "entropy":
            return Calculation(notation, (tuple(rows.counts),), (Fraction(0),) * len(rows.counts))
        if self.quantity == "rho":
            known, unknown = (rows.having(self.attribute, known=k) for k in (True, False))
            return Calculation(notation, (tuple(known.counts),), tuple(unknown.counts))
        working = Working(self.rules, rows, test or self.candidate, book)
        table = tuple(tuple(part.counts) for part in working.parts)
        unknown_counts = tuple(working.unknown.counts)
        return Calculation(
            notation, table, unknown_counts, working.column.name, working.shape, working.test
        )

    def worked(self, calculation: Calculation) -> Equation:
        if self.attribute is None or self.quantity == "entropy":
            return calculation.impurity()
        lines = {
            "conditional-entropy": calculation.remaining,
            "gini": calculation.remaining,
            "gain": calculation.gain,
            "gini-gain": calculation.gain,
            "split-information": calculation.split_information,
            "gain-ratio": calculation.gain_ratio,
            "rho": calculation.rho,
        }
        return lines[self.quantity]()

    @cached_property
    def answers(self) -> list[Equation]:
        """More than one where tests tie for the best, and the student may have taken any."""
        if self.quantity == "weight":
            return [self.weight(self.shared_at)]
        if self.attribute is None or self.quantity in ("entropy", "rho"):
            return [self.worked(self.calculation())]
        tests = [self.candidate] if self.cut else self.cuts.some(self.cuts.tied[:20].tolist())
        if self.quantity == "threshold":
            return [midpoint_of(test) for test in tests]
        return [self.worked(self.calculation(test=test)) for test in tests]

    # A row's weight

    @cached_property
    def shared_at(self) -> list[tuple[Working, int]]:
        """Each test on the way here whose value the row lacks, with the branch that leads on."""
        assert self.row is not None
        if self.row not in self.node.sample.rows:
            raise InputError("practice.row-absent", id=self.tree.table.ids[self.row])
        scene = Scene(self.tree, Voice())
        return [
            (scene.working(parent, parent.choice.winner), child.branch)
            for parent, child in pairwise(self.tree.path(self.node))
            if parent.choice
            and self.tree.table.attributes[parent.choice.winner.attribute].label(self.row) is None
        ]

    def weight(self, shared_at: list[tuple[Working, int]], slip: str = "") -> Equation:
        product: Expression = ONE
        for working, branch in shared_at:
            sizes = [part.weight for part in working.parts]
            factors: dict[str, Expression] = {
                "rho-for-share": working.rho,
                "share-of-all-rows": shares_of([*sizes, working.unknown.weight])[branch],
                "equal-shares": Divide(ONE, Count(Fraction(sum(map(bool, sizes))))),
            }
            share = Script(Tilde("r"), working.labels[branch])
            product = Times(product, Named(share, factors.get(slip, working.shares[branch])))
        return Equation("w", product, "rho")

    def text(self, say: Voice) -> str:
        scene, key = Scene(self.tree, say), self.quantity
        told = {"id": "" if self.row is None else self.tree.table.ids[self.row], "test": ""}
        if self.attribute is not None and key not in WITHOUT_ATTRIBUTE:
            named = key in ("threshold", "rho")
            told["test"] = scene.name(self.attribute) if named else scene.test_label(self.candidate)
        elif key == "gini":
            key = "node-gini"
        return say(f"practice.ask-{key}", **told)


def midpoint_of(test: Candidate) -> Equation:
    middle = Divide(add([Given(test.lower), Given(test.upper)]), Count(Fraction(2)))
    return Equation(
        "t", Named(Over((Script("a", sup="i"), "+", Script("a", sup=("i", "+", "1"))), "2"), middle)
    )
