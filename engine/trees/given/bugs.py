"""The usual bugs of a hand-written ID3. Each is a small change of `Rules`, in one or more forms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from ...tables.table import Floats, Ints, Table
from ..counting import Stack
from ..criteria import Criterion, total
from ..rules import Rules
from ..sample import Sample
from ..scoring import Scan
from ..splits import AttributeTest, Candidate, Threshold
from ..splits.test import Counted
from ..tree import Node, Tree
from .judging import Judge
from .meaning import with_id


class LowestGain(Rules):
    """Among the attributes, each at its best threshold."""

    @property
    def highest_gain_wins(self) -> bool:
        return False

    def score(self, candidate: Candidate) -> float:
        return -super().score(candidate)


class LowestThresholdToo(LowestGain):
    def best_cuts(self, scan: Scan) -> Ints:
        gains = np.where(np.isfinite(scan.gains), scan.gains, np.inf)
        return np.asarray((gains <= gains.min(axis=1, keepdims=True) + scan.tolerance).argmax(1))


@dataclass(frozen=True)
class Unweighted(Criterion):
    """The plain mean over the branches that have rows."""

    def gain(self, table: Floats, counts: Floats) -> Floats:
        impurities = self.impurity(table.swapaxes(0, 1))
        branches = np.maximum((self.branch_weights(table) > 0).sum(axis=0), 1)
        return np.asarray(self.impurity(counts) - total(impurities) / branches)


class FileOrderThreshold(Threshold):
    """The midpoints of neighbours in the file, which was never sorted."""

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        found = [
            _in_file_order(sample.values(test.attribute), stack.tallies[:, s, : len(sample)])
            for test in tests
            for s, sample in enumerate(stack.samples)
        ]

        def where(lines: Ints, at: Ints) -> list[float]:
            return [(found[line][0] or [0.0])[t] for line, t in zip(lines, at, strict=True)]

        return Counted.of([tables for _, tables in found], where)

    def cut(self, where: float) -> float:  # type: ignore[override]
        return where


def _in_file_order(values: Floats, tallies: Floats) -> tuple[list[float], Floats]:
    known = ~np.isnan(values)
    values, tallies = values[known], tallies[:, known].astype(float)
    # A midpoint that is itself a value must not fall short of it by a rounding error.
    middles = np.unique(values[:-1] / 2 + values[1:] / 2)
    middles += 4 * np.spacing(np.abs(values).max(initial=0.0))
    middles = middles[middles < values.max(initial=-np.inf)]
    order = values.argsort()
    left = tallies[:, order].cumsum(axis=1)[:, values[order].searchsorted(middles, "right") - 1].T
    return middles.tolist(), np.array([left, tallies.sum(axis=1) - left])


class Unsorted(Rules):
    def test_of(self, attribute: int) -> AttributeTest:
        if self.table.attributes[attribute].is_numeric:
            return FileOrderThreshold(self.table, attribute)
        return super().test_of(attribute)


def _changed(
    judge: Judge,
    kind: type[Rules] = Rules,
    *,
    table: Table | None = None,
    criterion: Criterion | None = None,
) -> Judge:
    own = judge.rules
    training = Sample(
        own.table if table is None else table, own.training.rows, own.training.weights
    )
    made = (own.settings, criterion or own.criterion, own.categorical_test, own.by_ratio)
    return replace(judge, rules=kind(training, *made))


def _lowest_gain(judge: Judge) -> Iterator[Judge]:
    yield _changed(judge, LowestGain)
    yield _changed(judge, LowestThresholdToo)


def _unweighted(judge: Judge) -> Iterator[Judge]:
    own = judge.rules.criterion
    parts = {part.name: getattr(own, part.name) for part in fields(Criterion)}
    yield _changed(judge, criterion=Unweighted(**parts))


def _removing(
    judge: Judge, is_removed: Callable[[int], bool], children: Callable[[Node], list[Node]] | None
) -> Judge:
    """With `children`, the order of the recursion, all nodes share one list of attributes."""
    tree, n = judge.tree, len(judge.rules.competing)
    used_up: dict[int, frozenset[int]] = {}
    waiting, shared = [(tree.root, frozenset[int]())], frozenset[int]()
    while waiting:
        node, own = waiting.pop()
        used_up[node.id] = own = shared if children else own
        if node.split and node.split.attribute < n and is_removed(node.split.attribute):
            shared = own = own | {node.split.attribute}
        waiting += ((child, own) for child in reversed((children or tree.children)(node)))
    return replace(judge, used_up=used_up)


def _shared_attributes(judge: Judge) -> Iterator[Judge]:
    """A print may have sorted the branches, so the table's order is tried too."""
    tree, tests = judge.tree, judge.rules.tests
    for children in (tree.children, lambda node: _in_table_order(tree, node)):
        yield _removing(judge, lambda a: tests[a].uses_up, children)


def _in_table_order(tree: Tree, node: Node) -> list[Node]:
    return sorted(tree.children(node), key=lambda child: child.sample.rows[:1].tolist())


def _numeric_once(judge: Judge) -> Iterator[Judge]:
    tests = judge.rules.tests
    yield _removing(judge, lambda a: tests[a].uses_up or tests[a].column.is_numeric, None)


def _number_as_category(judge: Judge) -> Iterator[Judge]:
    table = judge.rules.table
    columns = tuple(replace(column, numbers=None) for column in table.attributes)
    yield _changed(judge, table=replace(table, attributes=columns))


def _id_column(judge: Judge) -> Iterator[Judge]:
    table = judge.rules.table
    if table.id_name is None:
        yield judge
        return
    yield _changed(judge, table=with_id(table))
    yield _changed(judge, table=with_id(table, numeric=True))


BUGS: dict[str, Callable[[Judge], Iterator[Judge]]] = {
    "lowest-gain": _lowest_gain,
    "unweighted": _unweighted,
    "shared-attributes": _shared_attributes,
    "numeric-once": _numeric_once,
    "unsorted-thresholds": lambda judge: iter([_changed(judge, Unsorted)]),
    "number-as-category": _number_as_category,
    "id-column": _id_column,
}
