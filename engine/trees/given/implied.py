"""The rows that a tree implies where there is no table: one for each class at each leaf."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

import numpy as np

from ...spelling.numbers import number, plain
from ...tables.document import Document
from ...tables.reading import Frame, Reading, Role
from ...tables.roles import TypedTable
from ...tables.table import MISSING, Column
from ...tables.weights import LARGEST_WEIGHT
from ...wording import InputError, Message
from ..implied import Implied
from ..splits.written import COMPARISONS, NEGATIONS, Condition
from .meaning import TRANSFORMER, Asked, asked_by, is_indicator, of_indicator
from .sketch import OPPOSITES, ORDER_SIGNS, Fork, Leaf, Sketch, fault

OTHER = "…"  # the value, or the class, that is none of those named
MOST_ATTRIBUTES = 200
Path = dict[str, list[Condition]]


def implied_document(sketch: Sketch, name: str = "") -> Document:
    """A row has some value that leads to its leaf, and none where its path does not ask.

    `table.uncounted` says why their weights are not the tree's own counts, if they are not.
    """
    columns = _Columns(sketch)
    said = np.array([number(leaf.label) for leaf in sketch.leaves])
    are_measures = not np.isnan(said).any() and bool((said % 1).any())
    is_regression = sketch.predicts_numbers or are_measures
    classes = _classes(sketch)
    rows, uncounted = [], None
    for leaf, path in columns.paths(sketch.root, {}):
        counts, why = _counts(leaf, classes)
        uncounted = uncounted or why
        if any(counts.values()):
            values = {name: columns.value(name, own, leaf) for name, own in path.items()}
            rows += [(values, label, n) for label, n in counts.items() if n]
    if not rows or sum(n for *_, n in rows) > LARGEST_WEIGHT:
        raise InputError("given.no-rows")
    if is_regression:
        uncounted = Message("given.regression-alone")
    outcomes = np.array([number(label) for _, label, _ in rows])
    title = sketch.target or next(t for t in ("y", "Y", "class", "y′") if t not in columns.names)
    table = Implied(
        [str(i) for i in range(1, len(rows) + 1)],
        None,
        tuple(columns.column(name, [row[0].get(name) for row in rows]) for name in columns.names),
        Column(title, np.array([classes.index(label) for _, label, _ in rows]), classes),
        None if np.isnan(outcomes).any() else outcomes,
        weights=np.array([float(n) for *_, n in rows]),
        predicts_numbers=is_regression,
        uncounted=uncounted,
    )
    weight = next(t for t in ("n", "N", "rows", "n′") if t not in (*columns.names, title))
    shown = (*table.attributes, table.target)
    cells = [[column.label(row) or "" for row in range(len(table))] for column in shown]
    frame = Frame(
        (*(column.name for column in shown), weight),
        (*cells, [plain(n) for *_, n in rows]),
        range(2, len(rows) + 2),
        1,
        roles={title: "target", weight: "weight"},
    )
    roles: list[Role] = ["numeric" if c.is_numeric else "categorical" for c in table.attributes]
    return Document(
        name, frame, Reading(), frame, TypedTable(table, (*roles, "target", "weight"), (), ())
    )


def _classes(sketch: Sketch) -> list[str]:
    named = (label for leaf in sketch.leaves for label in (*(leaf.counts or ()), leaf.label))
    classes = list(dict.fromkeys([*sketch.classes, *named]))
    if sketch.form == "scikit-learn":  # the order of its weights
        classes.sort(key=lambda label: (number(label) if number(label) < math.inf else 0, label))
    is_lacking = len(classes) == 1 and any(leaf.wrong for leaf in sketch.leaves)
    return [*classes, OTHER] if is_lacking else classes


def _counts(leaf: Leaf, classes: list[str]) -> tuple[dict[str, float], Message | None]:
    if leaf.counts is not None:
        if leaf.label not in leaf.counts and len(leaf.counts) > 1:
            raise fault(leaf.line, "class-not-counted", value=leaf.label, values=list(leaf.counts))
        return dict(leaf.counts), None
    if len(leaf.weights) == len(classes):
        return dict(zip(classes, leaf.weights, strict=True)), None
    if leaf.weight is None:
        return {leaf.label: sum(leaf.weights) or 1}, fault(leaf.line, "no-counts").message
    if leaf.wrong and len(classes) > 2:
        return {leaf.label: leaf.weight}, fault(leaf.line, "which-wrong").message
    counts = dict.fromkeys(classes if leaf.wrong else (), leaf.wrong)
    return counts | {leaf.label: leaf.weight - leaf.wrong}, None


class _Columns:
    """An attribute is a number if it is compared with numbers, and else has the `labels` named."""

    def __init__(self, sketch: Sketch) -> None:
        self._tests = {id(fork): _test(fork, sketch) for fork in sketch.forks}
        named: dict[str, list[Asked]] = {}
        for name, asked in self._tests.values():
            named.setdefault(name, []).extend(asked)
        if len(named) > MOST_ATTRIBUTES:
            raise InputError("given.many-attributes", most=MOST_ATTRIBUTES)
        self.names = list(named) or ["x"]
        self.labels: dict[str, list[str]] = {name: [] for name in self.names}
        for name, asked in named.items():
            are_numbers = not any(math.isnan(number(w)) for own in asked for w in own.words)
            if are_numbers and any(own.sign in ORDER_SIGNS for own in asked):
                del self.labels[name]
                continue
            words = (word for own in asked for word in _as_category(own).words)
            has_rest = any(own.sign in NEGATIONS for own in asked)
            self.labels[name] = list(dict.fromkeys([*words, *[OTHER] * has_rest]))

    def paths(self, part: Fork | Leaf, path: Path) -> Iterator[tuple[Leaf, Path]]:
        """Each leaf, with what must hold on the way. A row takes the first branch that it can."""
        if isinstance(part, Leaf):
            yield part, path
            return
        name, asked = self._tests[id(part)]
        conditions = [self._condition(name, own) for own in asked]
        for v, branch in enumerate(part.branches):
            is_apart = conditions[v].sign == "="
            earlier = [] if is_apart else [_negated(own) for own in conditions[:v]]
            own = [*path.get(name, ()), *earlier, conditions[v]]
            yield from self.paths(branch.below, path | {name: own})

    def _condition(self, name: str, asked: Asked) -> Condition:
        if name not in self.labels:
            return Condition(asked.sign, tuple(map(number, asked.words)))
        asked = _as_category(asked)
        return Condition(asked.sign, tuple(map(self.labels[name].index, asked.words)))

    def value(self, name: str, conditions: list[Condition], leaf: Leaf) -> float:
        if name in self.labels:
            tried = np.arange(len(self.labels[name]), dtype=float)
        else:
            named = np.unique([value for own in conditions for value in own.values])
            beyond = [named[0] - max(1, abs(named[0])), named[-1] + max(1, abs(named[-1]))]
            tried = np.concatenate([named, named[:-1] / 2 + named[1:] / 2, beyond])
        for condition in conditions:
            tried = tried[condition.holds(tried)]
        if not len(tried):
            raise fault(leaf.line, "unreachable", name=name)
        return float(tried[0])

    def column(self, name: str, values: list[float | None]) -> Column:
        spelling = Reading(missing=())
        if name in self.labels:
            codes = np.array([MISSING if value is None else int(value) for value in values])
            return Column(name, codes, self.labels[name], spelling=spelling)
        numbers = np.unique([value for value in values if value is not None])
        codes = np.array([MISSING if v is None else numbers.searchsorted(v) for v in values])
        return Column(name, codes, list(map(plain, numbers.tolist())), numbers, spelling)


def _test(fork: Fork, sketch: Sketch) -> tuple[str, list[Asked]]:
    encoded = re.fullmatch(r"(?!feature_\d+$)(.+)[_=](.+)", TRANSFORMER.sub("", fork.name))
    if sketch.form == "scikit-learn" and encoded and is_indicator(fork):
        return encoded[1], of_indicator(fork, encoded[2])
    return fork.name, list(map(asked_by, fork.branches))


def _as_category(asked: Asked) -> Asked:
    if asked.sign not in COMPARISONS:
        return asked
    if math.isnan(number(asked.words[0])):
        raise fault(asked.line, "order-needs-table", value=asked.words[0])
    return Asked("=", (asked.sign + asked.words[0],), asked.line)


def _negated(condition: Condition) -> Condition:
    return condition._replace(sign=OPPOSITES[condition.sign])
