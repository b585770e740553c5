"""The same quantity under each slip that students make: its formula, with one part changed."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import compress, permutations, product

import numpy as np

from ...lessons.scene import Scene
from ...lessons.telling.rows import Rows, shares_among
from ...lessons.telling.working import Equations
from ...maths.formula import (
    ONE,
    Count,
    Divide,
    Equation,
    Expression,
    Log,
    Named,
    Sum,
    minus,
)
from ...trees.criteria import TINY, entropy, shares, total
from ...trees.splits import Candidate, OneValue, Ordinal, PerValue, Subset, Threshold
from ...trees.targets import TIE
from ...wording import InputError
from ..answers import Answer
from .question import Slip
from .worked import OfTest, Worked

BASES = {"natural-log": math.e, "log10": 10, "log2": 2}
MOST_CELLS_MISCOUNTED = 24
DRIFT = 0.004  # the most that rounding the earlier lines to three places moves a score
MOST_OTHER_CUTS = 40
MOST_OTHER_THRESHOLDS = 1_000

Change = dict[tuple[int, int], int]  # to the counts, by branch and class


def in_base(base: float) -> Callable[[Expression], Expression]:
    return lambda whole: whole.rewritten(
        lambda e: Log(e.parts[0], base) if isinstance(e, Log) and e.base != base else e
    )


def without_lambda(whole: Expression) -> Expression:
    return whole.rewritten(lambda e: Count(0) if isinstance(e, Named) and e.name == "λ" else e)


def _branch_sum(e: Equations) -> Sum:
    return Sum(line.result("branch") for line in e.branches.values())


def _whole_impurity(e: Equations) -> Equation:
    return e.impurity(e.rows, "D")


# Slips in writing down an impurity. A criterion's telling names those that it is open to.
REWRITTEN: dict[str, Callable[[Expression], Expression]] = {
    **{code: in_base(base) for code, base in BASES.items()},
    "no-lambda": without_lambda,
    "lost-sign": lambda whole: Sum((), [whole]),
    "largest-share": lambda whole: minus(ONE, whole),
    "no-one-minus": lambda whole: minus(ONE, whole),
}
# Slips in putting the lines together. One that does not reach the quantity changes nothing.
CHANGED: dict[str, Callable[[Equations], Equations]] = {
    "unweighted-mean": lambda e: e.but(weighed=Divide(_branch_sum(e), Count(len(e.branches)))),
    "unweighted-sum": lambda e: e.but(weighed=_branch_sum(e)),
    "share-of-all-rows": lambda e: e.but(shares=shares_among([*e.parts, e.unknown])),
    "no-rho": lambda e: e.but(gain=replace(e.gain_on_known, name=e.gain.name)),
    "whole-table-entropy": lambda e: e.but(before=_whole_impurity(e)),
    "missing-share": lambda e: e.but(known_share=shares_among([e.known, e.unknown])[1]),
    "missing-as-branch": lambda e: e.but(unknown_as_branch=True),
}
NEED_MISSING_VALUES = ("share-of-all-rows", "no-rho", "whole-table-entropy", "missing-as-branch")
IN_THE_RATIO: dict[str, Callable[[Equations], Equations]] = {
    "ratio-over-class-entropy": lambda e: e.but(split_information=_whole_impurity(e)),
    "conditional-entropy": lambda e: e.but(gain=e.remaining),
}
# Testing a category in another way: by the kind that was asked for, each such way and its code.
OTHER_SPLITS: dict[type, dict[str, str]] = {
    PerValue: {"one-value": "gini-one-against-rest"},
    OneValue: {"multiway": "gini-by-value"},
    Subset: {"multiway": "by-value", "one-value": "one-value-only"},
    Ordinal: {"multiway": "by-value", "subset": "order-ignored"},
}


def in_writing(question: Worked, codes: Iterable[str]) -> Iterator[Slip]:
    own = question.worked(question.equations())
    for code in codes:
        yield Slip(code, replace(own, expression=REWRITTEN[code](own.expression)))


def of_other_criteria(question: Worked) -> Iterator[Slip]:
    right = question.equations()
    for code, other in right.criterion.mistaken_for().items():
        yield Slip(code, question.worked(right.but(criterion=other)))


def in_putting_together(
    question: Worked, changes: Mapping[str, Callable[[Equations], Equations]]
) -> Iterator[Slip]:
    right = question.equations()
    for code, change in changes.items():
        if right.unknown or code not in NEED_MISSING_VALUES:
            yield Slip(code, question.worked(change(right)))


def from_other_rows(question: Worked) -> Iterator[Slip]:
    scene, node = question.scene, question.node
    above = question.tree.path(node)[:-1]
    for other in dict.fromkeys((*above[-1:], *above[:1])):
        test = None
        if isinstance(question, OfTest) and question.candidate.cut is None:
            test = question.cuts_at(other)[0]  # with all its values
        yield Slip("parent-rows", question.worked(question.equations(scene.rows(other), test)))
    if not question.rows.is_unweighted:
        whole = Rows(replace(node.sample, weights=np.ones(len(node.sample))))
        yield Slip("rows-not-weights", question.worked(question.equations(whole)))


def _at_test(
    question: OfTest,
    code: str,
    other: Candidate,
    scene: Scene | None = None,
    *,
    by_chance: bool = False,
) -> Slip:
    scene = scene or question.scene
    line = question.worked(scene.working(question.rows, other))
    return Slip(code, line, {"test": scene.label(other)}, by_chance)


def from_other_tests(question: OfTest) -> Iterator[Slip]:
    own = question.candidate.test
    slip = partial(_at_test, question)
    if question.cut is None:
        yield from (slip("threshold-by-ratio", other) for other in best_by_ratio(question))
    for split, code in OTHER_SPLITS.get(type(own), {}).items():
        is_of_gini = code.startswith("gini")
        if (question.criterion == "gini" or not is_of_gini) and not question.is_in_round:
            with suppress(InputError):  # there may be too many subsets
                settings = question.scene.tree.settings.but(split=split, ordinal=())
                scene = question.scene_under(settings)
                cuts = scene.tree.cuts(question.node, own.attribute)
                others = range(min(len(cuts), MOST_OTHER_CUTS)) if is_of_gini else [cuts.best]
                yield from (slip(code, other, scene) for other in cuts.some(others))


def other_cuts(question: OfTest) -> Iterator[Slip]:
    if question.candidate.test.signs and len(question.cuts) <= MOST_OTHER_CUTS:
        yield from (_at_test(question, "other-cut", c, by_chance=True) for c in question.cuts)


def best_by_ratio(question: OfTest) -> list[Candidate]:
    """The threshold that C4.5 would take if it compared their ratios, as it does not."""
    cuts = question.cuts
    by_ratio = question.tree.rules.by_ratio or question.role == "gain-ratio"
    if not (by_ratio and isinstance(cuts.test, Threshold) and len(cuts) <= MOST_OTHER_THRESHOLDS):
        return []
    best = max(candidate.gain_ratio or 0.0 for candidate in cuts)
    return [candidate for candidate in cuts if (candidate.gain_ratio or 0.0) >= best - TIE]


def miscounts(question: Worked, answer: Answer | None = None) -> Iterator[Slip]:
    """One row too many or too few in a cell, or one row in the wrong class or branch.

    There are dozens, so a formula is written only for those that come near the `answer`.
    """
    right, table, count = question.equations(), question.tree.table, question.scene.count
    classes = np.unique(table.target.codes).tolist() if question.scene.target.classes else []
    cells = list(product(range(len(right.parts)), classes))
    if not 0 < len(cells) <= MOST_CELLS_MISCOUNTED:
        return
    changes = [{cell: by} for cell in cells for by in (1, -1)]
    changes += [{a: -1, b: 1} for a, b in permutations(cells, 2) if a[0] == b[0] or a[1] == b[1]]
    real = [part.counts for part in right.parts]
    for change in _near(question, right, changes, answer) if answer else changes:
        wrong = [[n + change.get((v, k), 0) for k, n in enumerate(c)] for v, c in enumerate(real)]
        if min(map(min, wrong)) >= 0 and any(map(any, wrong)):
            parts = [Rows.counting(table, counts) for counts in wrong]
            known = Rows.counting(table, [sum(column) for column in zip(*wrong, strict=True)])
            told: dict[str, object] = {
                name: [" : ".join(map(count, counts[v])) for v in sorted({v for v, _ in change})]
                for name, counts in (("wrong", wrong), ("right", real))
            }
            line = question.worked(right.but(parts=parts, known=known))
            yield Slip("miscount", line, told, by_chance=True)


def _near(
    question: Worked, right: Equations, changes: list[Change], answer: Answer
) -> list[Change]:
    """All the count tables are scored at once, as the grower scores them."""
    criterion = question.scene.tree.rules.criterion
    real = np.array([part.counts for part in right.parts], dtype=float)
    tables = np.repeat(real[..., None], 1 + len(changes), axis=2)
    for n, change in enumerate(changes, 1):
        for (v, k), by in change.items():
            tables[v, k, n] = max(0.0, real[v, k] + by)
    sizes = tables.sum(axis=1)
    before = criterion.impurity(tables.sum(axis=0))
    remaining = total(shares(sizes) * criterion.impurity(tables.swapaxes(0, 1)))
    rho = total(sizes) / np.maximum(total(sizes) + float(right.unknown.weight), TINY)
    gain, divisor = rho * (before - remaining), np.maximum(entropy(sizes), TINY)
    lines = {"before": before, "remaining": remaining, "gain": gain, "rho": rho}
    lines |= {"split_information": divisor, "gain_ratio": gain / np.maximum(divisor, 1e-9)}
    own, *values = lines[question.line]
    if not math.isclose(own, question.worked(right).value, abs_tol=1e-12):
        return changes  # its algorithm has terms of its own, as J48 has
    gaps = abs(np.array(values) - float(answer.value)) - answer.unit
    scale = np.minimum(divisor[1:], 1) if question.line == "gain_ratio" else 1
    return list(compress(changes, gaps * scale <= DRIFT))
