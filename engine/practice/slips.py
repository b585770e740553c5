"""The same quantity, recomputed under each slip that students make."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import permutations, product

import numpy as np

from ..explain.exact import Rows, rows_at
from ..explain.formula import ONE, Equation, Given, minus
from ..explain.numbers import counted, in_full
from ..explain.scene import Scene
from ..trees.candidates import Cuts
from ..trees.grow import rules_for
from ..trees.sample import Sample
from ..trees.splits import Shape
from ..wording import Voice
from .calculation import BASES, Calculation, negated
from .questions import Question, midpoint_of

MOST_CELLS_MISCOUNTED = 24
MOST_OTHER_CUTS = 40

WEIGHING = ("unweighted-mean", "unweighted-sum", "share-of-all-rows")
OF_GAIN = (*WEIGHING, "no-rho", "whole-table-entropy", "missing-share")
IN_THE_FORMULA = {
    "entropy": (*BASES,),
    "conditional-entropy": (*BASES, *WEIGHING),
    "gain": (*BASES, *OF_GAIN),
    "gini-gain": OF_GAIN,
    "split-information": (*BASES, "missing-as-branch"),
    "gain-ratio": (
        *OF_GAIN,
        "missing-as-branch",
        "ratio-over-class-entropy",
        "conditional-entropy",
    ),
    "gini": WEIGHING,
    "rho": ("missing-share",),
}
# Answering with a neighbouring quantity: the slip's code, and the line that was given instead.
ANOTHER_LINE = {
    "conditional-entropy": {"gain-instead": Calculation.gain},
    "gain": {"conditional-entropy": Calculation.remaining, "ratio-instead": Calculation.gain_ratio},
    "gini-gain": {"index-instead": Calculation.remaining},
    "split-information": {"class-entropy": Calculation.impurity},
    "gain-ratio": {"gain-instead": Calculation.gain},
    "gini": {"fall-instead": Calculation.gain},
}


@dataclass(frozen=True)
class Slip:
    """One that is `by_chance` is among so many like it that it explains only a precise answer."""

    code: str
    line: Equation
    details: dict[str, object] = field(default_factory=dict)
    by_chance: bool = False


def slips(question: Question) -> Iterator[Slip]:
    if question.quantity == "weight":
        yield from _of_weight(question)
    elif question.quantity == "threshold":
        yield from _of_threshold(question)
    else:
        yield from _in_the_working(question)
        yield from _from_other_rows(question)
        if question.attribute is not None and question.quantity not in ("entropy", "rho"):
            yield from _from_other_tests(question)
        yield from _miscounts(question)


def _in_the_working(question: Question) -> Iterator[Slip]:
    right, quantity = question.calculation(), question.quantity
    for code in IN_THE_FORMULA[quantity]:
        yield Slip(code, question.worked(replace(right, slip=code)))
    if question.attribute is not None:
        for code, line in ANOTHER_LINE.get(quantity, {}).items():
            yield Slip(code, line(right))
    own = question.worked(right)
    if quantity == "gini":
        yield Slip("no-one-minus", replace(own, expression=minus(ONE, own.expression)))
    elif quantity != "rho":
        yield Slip("lost-sign", negated(own))


def _from_other_rows(question: Question) -> Iterator[Slip]:
    tree, node = question.tree, question.node
    above = tree.path(node)[:-1]
    for other in {n.id: n for n in (*above[-1:], *above[:1])}.values():
        test = None
        if question.attribute is not None and question.quantity not in ("entropy", "rho"):
            test = question.candidate
            if test.shape is Shape.PER_VALUE:  # the parent may have values that this node lacks
                test = Cuts(other.sample, question.attribute, question.rules)[0]
        wrong = question.calculation(rows_at(tree, other), test)
        yield Slip("parent-rows", question.worked(wrong))
    if not question.rows.is_whole:
        whole = Rows(Sample(tree.table, node.sample.rows, np.ones(len(node.sample))))
        yield Slip("rows-not-weights", question.worked(question.calculation(whole)))


def _from_other_tests(question: Question) -> Iterator[Slip]:
    test, scene = question.candidate, Scene(question.tree, Voice())
    if question.quantity.startswith("gini") and test.shape is not Shape.THRESHOLD:
        by_value = test.shape is Shape.ONE_VALUE
        settings = replace(question.tree.settings, algorithm="gini" if by_value else "cart")
        cuts = Cuts(question.node.sample, test.attribute, rules_for(question.tree.table, settings))
        for other in list(cuts)[:MOST_OTHER_CUTS]:
            line = question.worked(question.calculation(test=other))
            code = "gini-by-value" if by_value else "gini-one-against-rest"
            yield Slip(code, line, {"test": scene.test_label(other)})
    if test.shape is not Shape.PER_VALUE and len(question.cuts) <= MOST_OTHER_CUTS:
        for other in question.cuts:
            line = question.worked(question.calculation(test=other))
            yield Slip("other-cut", line, {"test": scene.test_label(other)}, by_chance=True)


def _miscounts(question: Question) -> Iterator[Slip]:
    """One row too many or too few in a cell, or one row in the wrong class or branch."""
    right = question.calculation()
    cells = list(product(range(len(right.table)), range(len(right.unknown))))
    if len(cells) > MOST_CELLS_MISCOUNTED:
        return
    changes = [{cell: by} for cell in cells for by in (1, -1)]
    changes += [{a: -1, b: 1} for a, b in permutations(cells, 2) if a[0] == b[0] or a[1] == b[1]]
    for change in changes:
        table = tuple(
            tuple(count + change.get((v, k), 0) for k, count in enumerate(counts))
            for v, counts in enumerate(right.table)
        )
        if min(map(min, table)) >= 0 and any(map(any, table)):
            branches = sorted({v for v, _ in change})
            wrong, real = (
                [" : ".join(counted(n, 3) for n in t[v]) for v in branches]
                for t in (table, right.table)
            )
            line = question.worked(replace(right, table=table))
            yield Slip("miscount", line, {"wrong": wrong, "right": real}, by_chance=True)


def _of_threshold(question: Question) -> Iterator[Slip]:
    best = question.candidate
    for value in (best.lower, best.upper):
        yield Slip("data-value", Equation("t", Given(value)))
    if len(question.cuts) <= 25 * MOST_OTHER_CUTS:
        for other in question.cuts:
            yield Slip(
                "not-best", midpoint_of(other), {"cut": in_full(other.cut or 0)}, by_chance=True
            )


def _of_weight(question: Question) -> Iterator[Slip]:
    shared_at = question.shared_at
    for code in ("rho-for-share", "share-of-all-rows", "equal-shares"):
        yield Slip(code, question.weight(shared_at, code))
    yield Slip("weight-kept", question.weight([]))
    yield Slip("earlier-weight-lost", question.weight(shared_at[-1:]))
