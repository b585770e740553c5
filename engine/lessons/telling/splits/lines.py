"""How a line is shown: as its inequality, and through its rows in the plane."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ....maths.formula import Equation, Given, Sum, Times
from ....maths.marks import Mark, Words
from ....maths.numbers import in_full
from ....steps.blocks import Block, Formulas, Note
from ....trees.splits import AttributeTest, Line, LineCut
from ..targets import TargetTelling
from .test import SplitTelling, Trial


class LineTelling(SplitTelling):
    test: Line
    signs, is_brief = ("≤", ">"), True

    def __init__(self, test: AttributeTest, target: TargetTelling) -> None:
        super().__init__(test, target)
        self._names = [target.table.attributes[a].name for a in test.attributes]
        self.name = " × ".join(self._names)

    def subject(self, cut: LineCut) -> str:
        """−0.8 密度 − 0.044 含糖率"""
        first, second = (
            name if abs(size) == 1 else f"{in_full(abs(size))} {name}"
            for size, name in zip(cut[:2], self._names, strict=True)
        )
        return f"{'−' if cut.a < 0 else ''}{first} {'−' if cut.b < 0 else '+'} {second}"

    def cut_text(self, cut: LineCut) -> str:
        return in_full(cut.cut)

    def mark(self, cut: LineCut) -> Mark:
        return Words(self.say("grow.line"))

    def headline(self, trial: Trial) -> str:
        is_found = self.test.competes and trial.index == 0
        return "grow.best-line" if is_found else "grow.given-line"

    def ledger(self, trial: Trial) -> list[Block]:
        return []

    def ties(self, trial: Trial) -> list[Note]:
        return []

    def _sum(self, cut: LineCut, values: Sequence[float]) -> Equation:
        sizes = zip(cut[:2], self.test.attributes, strict=True)
        terms = (Times(Given(size), Given(values[a])) for size, a in sizes)
        return Equation(Words(self.subject(cut)), Sum(terms))

    def value(self, cut: LineCut, values: Sequence[float], texts: Sequence[str]) -> str:
        value = self._sum(cut, values).value
        return "?" if math.isnan(value) else in_full(float(f"{value:.12g}"))

    def working(self, cut: LineCut, values: Sequence[float]) -> list[Block]:
        return [Formulas((self.target.written(self._sum(cut, values), ending="in-full"),))]
