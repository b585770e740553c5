"""Version 1 of the worksheet generator: a small table, as codes, from a seed.

A seed must give the same table in every release. So nothing here may change: a better generator
is a new version beside this one. For the same reason it has a little scorer of its own, and
draws only on `random.random`, the one stream that Python promises to keep.
"""

from __future__ import annotations

import math
import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

VERSION = 1
ATTRIBUTES = 4
SIZES = (3, 3, 2, 2)  # the number of values of each categorical attribute
LEVELS = 9  # and of the numeric one, which takes the last place
MARGIN = 0.012  # between a winner and the runner-up
MOST_TRIES = 30_000
PATIENCE = 100
SMALL = 10
VALIDATION_ROWS = 5

Row = list[int | None]  # the attributes' codes, then the class
Weighted = list[tuple[Row, float]]


@dataclass(frozen=True)
class Recipe:
    algorithm: str = "id3"
    rows: int = 12
    features: frozenset[str] = frozenset()
    book: str = "zhou"

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return (*SIZES[:-1], LEVELS) if "numeric" in self.features else SIZES


class Test(NamedTuple):
    attribute: int
    cut: float | None
    gain: float
    ratio: float


@dataclass
class Summary:
    """What a table's tree would have in it. `faults` counts the near ties."""

    faults: int = 0
    ties: int = 0
    empty: int = 0
    disagrees: bool = False
    tests: list[tuple[tuple[tuple[Test, object], ...], Test, int]] = field(default_factory=list)
    leaves: dict[tuple[tuple[Test, object], ...], int] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def _mixing(no: float, yes: float, by_gini: bool) -> float:
    """The impurity times the weight."""
    if min(no, yes) < 1e-12:
        return 0.0
    if by_gini:
        return 2 * no * yes / (no + yes)
    return -sum(n * math.log2(n / (no + yes)) for n in (no, yes))


def branch(test: Test, value: int, request: Recipe) -> object:
    if test.cut is None:
        return value
    return value <= test.cut if request.sizes[test.attribute] == LEVELS else value == test.cut


def _parts(rows: Weighted, test: Test, request: Recipe) -> dict[object, Weighted]:
    parts: dict[object, Weighted] = {}
    for row, weight in rows:
        if (value := row[test.attribute]) is not None:
            parts.setdefault(branch(test, value, request), []).append((row, weight))
    return parts


def _tests(rows: Weighted, a: int, request: Recipe) -> list[Test]:
    """The best first."""
    counts: dict[int, list[float]] = {}
    whole = no = yes = 0.0
    for row, weight in rows:
        whole += weight
        if (value := row[a]) is not None:
            counts.setdefault(value, [0.0, 0.0])[row[-1] or 0] += weight
            no, yes = (no, yes + weight) if row[-1] else (no + weight, yes)
    values = sorted(counts)
    if len(values) < 2:
        return []
    tables: dict[float | None, list[list[float]]] = {}
    if request.sizes[a] == LEVELS:
        left = [0.0, 0.0]
        for low, high in pairwise(values):
            left = [left[0] + counts[low][0], left[1] + counts[low][1]]
            tables[(low + high) / 2] = [left, [no - left[0], yes - left[1]]]
    elif request.algorithm == "cart":
        for value in values if len(values) > 2 else values[:1]:
            tables[value] = [counts[value], [no - counts[value][0], yes - counts[value][1]]]
    else:
        tables[None] = list(counts.values())
    by_gini, found = request.algorithm in ("gini", "cart"), []
    for cut, table in tables.items():
        gain, information = _mixing(no, yes, by_gini) / whole, 0.0
        for n, y in table:
            gain -= _mixing(n, y, by_gini) / whole
            information -= (n + y) / (no + yes) * math.log2((n + y) / (no + yes))
        found.append(Test(a, cut, gain, gain / information))
    return sorted(found, key=lambda test: -round(test.gain, 9)) if len(found) > 1 else found


def _is_close(scores: list[float]) -> bool:
    return len(scores) > 1 and scores[0] - scores[1] < MARGIN


def _winner(rows: Weighted, request: Recipe, summary: Summary, at_root: bool) -> Test | None:
    each = [tests for a in range(ATTRIBUTES) if (tests := _tests(rows, a, request))]
    if not each:
        return None
    bests = [tests[0] for tests in each]
    mean = sum(test.gain for test in bests) / len(bests)
    fair = [test for test in bests if request.book == "li" or test.gain >= mean - 1e-9]
    by_gain = sorted(bests, key=lambda test: -round(test.gain, 9))
    by_ratio = sorted(fair, key=lambda test: -round(test.ratio, 9))
    gains, ratios = [test.gain for test in by_gain], [test.ratio for test in by_ratio]
    is_c45 = request.algorithm == "c4.5"
    scores, winner = (ratios, by_ratio[0]) if is_c45 else (gains, by_gain[0])
    if at_root and "tie" in request.features and len(scores) > 1 and scores[0] - scores[1] < 1e-9:
        summary.ties, scores = 1, scores[1:]
    summary.faults += _is_close(scores) + (winner.gain < MARGIN)
    # Near the mean, rounding would decide whether a rival may compete.
    rivals = (test for test in bests if test.ratio > winner.ratio - MARGIN and len(bests) > 1)
    summary.faults += is_c45 and any(abs(test.gain - mean) < MARGIN for test in rivals)
    summary.faults += any(
        _is_close([t.gain for t in tests]) for tests in each if at_root or tests[0] is winner
    )
    if at_root:
        best_ratio = max(bests, key=lambda test: round(test.ratio, 9))
        clear = not _is_close(gains) and not _is_close(
            sorted((t.ratio for t in bests), reverse=True)
        )
        summary.disagrees = clear and by_gain[0] is not best_ratio and by_ratio[0] is best_ratio
    return winner


def summary_of(table: list[Row], request: Recipe, most_tests: int) -> Summary:
    summary = Summary()
    waiting: list[tuple[Weighted, tuple[tuple[Test, object], ...]]] = [
        ([(row, 1.0) for row in table], ())
    ]
    while waiting and len(summary.tests) <= most_tests:
        rows, path = waiting.pop()
        lead = sum(weight if row[-1] else -weight for row, weight in rows)
        mixed = len({row[-1] for row, _ in rows}) > 1
        test = _winner(rows, request, summary, not path) if mixed else None
        if test is None:
            summary.faults += mixed
            summary.leaves[path] = int(lead > 0)
            continue
        summary.tests.append((path, test, int(lead > 0)))
        parts = _parts(rows, test, request)
        lacks_a_value = test.cut is None and len(parts) < request.sizes[test.attribute]
        summary.empty += lacks_a_value
        summary.faults += abs(lead) < 0.05 and (lacks_a_value or "pruning" in request.features)
        unknown = [(row, weight) for row, weight in rows if row[test.attribute] is None]
        known = sum(weight for part in parts.values() for _, weight in part)
        for way, part in parts.items():
            share = sum(weight for _, weight in part) / known
            waiting.append((part + [(row, w * share) for row, w in unknown], (*path, (test, way))))
    return summary


def shortfall(table: list[Row], request: Recipe) -> int:
    """How far the table is from what was asked for; 0 if it will do."""
    features = request.features
    wanted = (
        (2 if request.rows < 11 else 3) + (request.algorithm == "cart") + ("missing" in features)
    )
    summary = summary_of(table, request, wanted + 1)
    tested = {test.attribute for _, test, _ in summary.tests}
    columns = [{row[a] for row in table} - {None} for a in range(ATTRIBUTES)]
    wants = {
        "numeric": ATTRIBUTES - 1 in tested,
        "missing": any(row[a] is None for row in table for a in tested)
        and _shares_a_row(table, summary, request),
        "disagree": summary.disagrees,
        "empty-branch": summary.empty > 0,
        "tie": summary.ties > 0,
    }
    return (
        summary.faults
        + abs(len(summary.tests) - wanted)
        + 2 * sum(not met for feature, met in wants.items() if feature in features)
        + (summary.empty > 0 and "empty-branch" not in features)
        + sum(len(seen) < min(size, 5) for seen, size in zip(columns, request.sizes, strict=True))
        + (min(Counter(row[-1] for row in table)[k] for k in (0, 1)) < len(table) // 3)
    )


def _follows(row: Row, path: tuple[tuple[Test, object], ...], request: Recipe) -> bool:
    values = ((test, way, row[test.attribute]) for test, way in path)
    return all(
        value is not None and branch(test, value, request) == way for test, way, value in values
    )


def _shares_a_row(table: list[Row], summary: Summary, request: Recipe) -> bool:
    return any(
        row[test.attribute] is None and _follows(row, path, request)
        for path, test, _ in summary.tests
        for row in table
    )


class Draw:
    def __init__(self, request: Recipe, seed: int, variant: int) -> None:
        self.request, self.stream = request, random.Random(seed * 1000 + variant)
        self.tries = 0

    def below(self, n: int) -> int:
        return int(self.stream.random() * n)

    def row(self) -> Row:
        return [*map(self.below, self.request.sizes), self.below(2)]

    def table(self) -> list[Row] | None:
        """A small table is found first, and then filled up with rows that spoil nothing."""
        while self.tries < MOST_TRIES:
            if (table := self._small_table()) and self._filled(table):
                return table
        return None

    def _shortfall(self, table: list[Row]) -> int:
        self.tries += 1
        return shortfall(table, self.request)

    def _small_table(self) -> list[Row] | None:
        """Start anywhere, change a cell at a time, and keep each change that is no worse."""
        table = [self.row() for _ in range(min(self.request.rows, SMALL))]
        for i in range(2 * ("missing" in self.request.features)):
            table[(i * len(table) + self.below(len(table))) // 2][self.below(ATTRIBUTES)] = None
        score, idle = self._shortfall(table), 0
        while score and idle < PATIENCE:
            row, a = table[self.below(len(table))], self.below(ATTRIBUTES + 1)
            old, new = row[a], self.row()[a]
            if old is not None and old != new:
                row[a] = new
                changed = self._shortfall(table)
                idle = 0 if changed < score else idle + 1
                score, row[a] = (changed, new) if changed <= score else (score, old)
        return None if score else table

    def _filled(self, table: list[Row]) -> bool:
        for _ in range(PATIENCE * self.request.rows // 4):
            if len(table) < self.request.rows:
                row, at = self.row(), self.below(len(table) + 1)
                if table.count(row) < 1 + (len(table) > 14) and not self._shortfall([*table, row]):
                    table.insert(at, row)
        return len(table) == self.request.rows

    def validation(self, table: list[Row]) -> list[Row] | None:
        """Rows that the tree gets right once its deepest test is folded, and not all before."""
        request = self.request
        summary = summary_of(table, request, len(table))
        folded, _, majority = max(summary.tests, key=lambda test: len(test[0]))
        for _ in range(MOST_TRIES // 10):
            rows, mended = [self.row() for _ in range(VALIDATION_ROWS)], 0
            for row in rows:
                ends = (
                    label for path, label in summary.leaves.items() if _follows(row, path, request)
                )
                before = next(ends, None)
                row[-1] = majority if _follows(row, folded, request) else before
                mended += before is not None and before != row[-1]
            if 0 < mended < 3 and {row[-1] for row in rows} == {0, 1}:
                return rows
        return None
