"""周志华's 4.5: a test by a straight line through the plane of two numeric attributes."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from ...spelling.numbers import number, plain
from ...tables.table import Bools, Floats, Ints, Table
from ..counting import Stack
from ..criteria import Criterion
from ..sample import Sample
from .best_line import best_line
from .test import AttributeTest, Candidate, Counted

NOISE = 1e-12  # a row that lies on the line, but for rounding, goes left
SIGNS = str.maketrans("−–＋－×＊·", "--+-***")
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"


class LineCut(NamedTuple):
    """The left branch is a·x + b·y ≤ cut."""

    a: float
    b: float
    cut: float


def written_line(table: Table, text: str) -> tuple[tuple[int, int], LineCut] | None:
    """Such as `-0.8*密度-0.044*含糖率/-0.313`, or with ≤ or > for the slash. With its pair."""
    numeric = {name: a for a, c in enumerate(table.attributes) if c.is_numeric for name in c.names}
    numeric = {name.translate(SIGNS): a for name, a in numeric.items()}
    names = "|".join(map(re.escape, sorted(numeric, key=len, reverse=True)))
    term = rf"\s*([+-]?)\s*(?:({NUMBER})\s*\*?\s*)??({names})\s*"
    inequality = rf"{term}(?=[+-]){term}(?:/|[<>]=?|[≤≥])\s*([+-]?\s*{NUMBER})\s*"
    found = re.fullmatch(inequality, text.translate(SIGNS))
    if not (names and found):
        return None
    terms = (found.groups()[i : i + 3] for i in (0, 3))
    sizes = ((numeric[name], number(sign + (size or "1"))) for sign, size, name in terms)
    (x, a), (y, b) = sorted(sizes)
    cut = LineCut(a, b, number(found[7].replace(" ", "")))
    return ((x, y), cut) if x != y and not math.isnan(sum(cut)) else None


def line_words(cut: LineCut, x: str, y: str) -> tuple[str, str]:
    """Its two sides, as `written_line` reads them."""
    return f"{plain(cut.a)}*{x}{'-' if cut.b < 0 else '+'}{plain(abs(cut.b))}*{y}", plain(cut.cut)


class Line(AttributeTest):
    """It comes after the table's own attributes, so that a single attribute wins a tie.

    Its cuts are the best line, if it is `searched` for, and those that were `given` by hand.
    """

    signs = ("<=", ">")

    def __init__(
        self,
        table: Table,
        attribute: int,
        pair: tuple[int, int],
        given: Sequence[LineCut],
        *,
        searched: bool,
    ) -> None:
        super().__init__(table, pair[0])
        self.attribute, self.attributes, self.table = attribute, pair, table
        self.given, self.competes = given, searched
        self.columns = x, y = [table.attributes[a] for a in pair]
        spellings = list(zip(x.names, y.names, strict=True))
        self.names = tuple(sign.join(both) for sign in (" × ", "×") for both in spellings)
        self.name = self.names[0]
        self._found: dict[bytes, list[LineCut]] = {}

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        each = [
            test.tried(sample, stack.tallies[:, s], criterion)
            for test in tests
            for s, sample in enumerate(stack.samples)
        ]

        def where(lines: Ints, at: Ints) -> list[LineCut | None]:
            return [(each[line][0] or [None])[t] for line, t in zip(lines, at, strict=True)]

        return Counted.of([tables for _, tables in each], where)

    def tried(
        self, sample: Sample, tallies: Floats, criterion: Criterion
    ) -> tuple[Sequence[LineCut | None], Floats]:
        """Its lines that part these rows, and `[side, line, k]`."""
        points = np.array([sample.values(a) for a in self.attributes])
        known = np.flatnonzero(~np.isnan(points).any(axis=0))
        points, tallies = points[:, known], tallies[:, known].astype(float)
        lines = [*self.best(points, tallies, criterion), *self.given]
        sides = {line: self.branches(line, *points) for line in lines}
        sides = {line: right for line, right in sides.items() if right.any() and not right.all()}
        rights = np.array(list(sides.values()), dtype=bool).reshape(len(sides), len(known))
        return list(sides), np.array([~rights, rights]) @ tallies.T

    def best(self, points: Floats, tallies: Floats, criterion: Criterion) -> list[LineCut]:
        """Each step of a node asks again, so the search is remembered."""
        key = points.tobytes() + tallies.tobytes()
        if self.competes and key not in self._found:
            line = best_line(points, tallies, criterion)
            self._found[key] = [LineCut(*line)] if line else []
        return self._found.get(key, [])

    def branches(self, cut: LineCut, *values: Floats) -> Bools:
        first, second = cut.a * values[0], cut.b * values[1]
        return np.asarray(first + second - cut.cut > NOISE * (abs(first) + abs(second)))

    def linear(self, cut: LineCut) -> tuple[dict[int, float], float]:
        return dict(zip(self.attributes, cut[:2], strict=True)), cut.cut

    def cut_json(self, cut: LineCut) -> float:
        return cut.cut

    def cut_fields(self, cut: LineCut | None) -> dict[str, Any]:
        by_name = cut and {self.columns[0].name: cut.a, self.columns[1].name: cut.b}
        return super().cut_fields(cut) | {"coefficients": by_name}

    def words(self, cut: LineCut) -> tuple[str, ...]:
        return line_words(cut, *(column.name for column in self.columns))

    def cut_name(self, cut: LineCut) -> str:
        return "<=".join(self.words(cut))

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        written = written_line(self.table, name)
        return next((i for i, c in enumerate(cuts) if (self.attributes, c.cut) == written), None)
