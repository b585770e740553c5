"""周志华's 4.5: a test by a straight line through the plane of two numeric attributes."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from ...tables.numbers import number, plain
from ...tables.table import Bools, Floats, Ints, Table
from ..counting import Stack
from ..criteria import Criterion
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
    """Such as `-0.8*密度-0.044*含糖率/-0.313`, or with ≤ for the slash. With its attributes."""
    numeric = {name: a for a, c in enumerate(table.attributes) if c.is_numeric for name in c.names}
    numeric = {name.translate(SIGNS): a for name, a in numeric.items()}
    names = "|".join(map(re.escape, sorted(numeric, key=len, reverse=True)))
    term = rf"\s*([+-]?)\s*(?:({NUMBER})\s*\*?\s*)??({names})\s*"
    found = re.fullmatch(
        rf"{term}(?=[+-]){term}(?:/|<=|≤)\s*([+-]?\s*{NUMBER})\s*", text.translate(SIGNS)
    )
    if not (names and found):
        return None
    terms = (found.groups()[i : i + 3] for i in (0, 3))
    (x, a), (y, b) = sorted(
        (numeric[name], number(sign + (size or "1"))) for sign, size, name in terms
    )
    cut = LineCut(a, b, number(found[7].replace(" ", "")))
    return ((x, y), cut) if x != y and not math.isnan(sum(cut)) else None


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
        x, y = (table.attributes[a] for a in pair)
        self.names = tuple(
            f"{first} × {second}" for first, second in zip(x.names, y.names, strict=True)
        )
        self.name = self.names[0]
        self._found: dict[bytes, list[LineCut]] = {}

    @classmethod
    def count(cls, tests: Sequence[Self], stack: Stack, criterion: Criterion) -> Counted:
        cuts, tables = [], []
        for test in tests:
            for s, sample in enumerate(stack.samples):
                points = np.array([sample.values(a) for a in test.attributes])
                known = np.flatnonzero(~np.isnan(points).any(axis=0))
                points, tallies = points[:, known], stack.tallies[:, s, known].astype(float)
                lines = [*test.best(points, tallies, criterion), *test.given]
                sides = {line: test.branches(line, *points) for line in lines}
                cuts.append(
                    [line for line, right in sides.items() if right.any() and not right.all()]
                )
                rights = np.array([sides[line] for line in cuts[-1]], dtype=bool).reshape(
                    len(cuts[-1]), len(known)
                )
                tables.append(np.array([~rights, rights]) @ tallies.T)

        def where(lines: Ints, at: Ints) -> list[LineCut | None]:
            return [
                cuts[line][t] if cuts[line] else None for line, t in zip(lines, at, strict=True)
            ]

        return Counted.of(tables, len(stack.tallies))._replace(where=where)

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
        names = (self.table.attributes[a].name for a in self.attributes)
        return super().cut_fields(cut) | {
            "coefficients": cut and dict(zip(names, cut[:2], strict=True))
        }

    def words(self, cut: LineCut) -> tuple[str, ...]:
        x, y = (self.table.attributes[a].name for a in self.attributes)
        return f"{plain(cut.a)}*{x}{'-' if cut.b < 0 else '+'}{plain(abs(cut.b))}*{y}", plain(
            cut.cut
        )

    def cut_name(self, cut: LineCut) -> str:
        return "<=".join(self.words(cut))

    def find(self, cuts: Sequence[Candidate], name: str) -> int | None:
        written = written_line(self.table, name)
        return next((i for i, c in enumerate(cuts) if (self.attributes, c.cut) == written), None)
