"""How a test is shown: its labels, a rule's condition, and the ledger of its cuts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ....maths.marks import Mark, Words
from ....steps import blocks as b
from ....steps.blocks import Bar, Block, Note
from ....tables.table import Column
from ....trees.sample import Sample
from ....trees.scoring import Cuts
from ....trees.splits import AttributeTest
from ..targets import TargetTelling
from ..working import Measure, Working

MOST_OPTIONS = 24
MOST_TIES_NAMED = 9

Branch = tuple[Any, int]  # a split's cut, and one of its branches


def shown_value(column: Column, value: float, text: str) -> str:
    if math.isnan(value):
        return "?"
    return text if column.is_numeric or value < 0 else column.labels[int(value)]


@dataclass(frozen=True)
class Trial:
    """An attribute's cuts at a node, with one of them worked. `go` names the step of a cut."""

    cuts: Cuts
    index: int
    working: Working
    measure: Measure
    go: Callable[[Any], str]

    @property
    def is_best(self) -> bool:
        return self.index == self.cuts.best


class SplitTelling:
    """The counterpart of an `AttributeTest`. This one suits any test with two branches."""

    signs = ("=", "≠")
    sorts_rows = False  # whether its ledger shows the rows in order, with the cut through them
    is_brief = False  # whether a chart has shown the rows, so that the branches need not
    tie = "grow.value-tie"

    def __init__(self, test: AttributeTest, target: TargetTelling) -> None:
        self.test, self.target, self.say = test, target, target.say
        self.column = target.table.attributes[test.attributes[0]]
        self.name = self.column.name

    def cut_text(self, cut: Any) -> str:
        return self.column.labels[int(cut)]

    def subject(self, cut: Any) -> str:
        """What a node with this test asks about."""
        return self.name

    def value(self, cut: Any, values: Sequence[float], texts: Sequence[str]) -> str:
        """A new row's value of that, given each attribute's value and its text as typed."""
        return shown_value(self.column, values[self.test.attribute], texts[self.test.attribute])

    def working(self, cut: Any, values: Sequence[float]) -> list[Block]:
        """How that value is worked out, where it is not simply looked up."""
        return []

    def label(self, cut: Any) -> str:
        """纹理, or 密度 ≤ 0.3815, or 年龄 = 青年."""
        if cut is None:
            return self.name
        return f"{self.subject(cut)} {self.signs[0]} {self.cut_text(cut)}"

    def branch_label(self, cut: Any, branch: int) -> str:
        return f"{self.signs[branch]} {self.cut_text(cut)}"

    def condition(self, cut: Any, branch: int) -> str:
        return f"{self.subject(cut)} {self.branch_label(cut, branch)}"

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        """The conditions of one rule on this attribute, without those that the others imply."""
        return [self.condition(*branch) for branch in taken]

    def bounds(self, taken: Sequence[Branch]) -> list[str]:
        """`merged` for cuts in an order. A later bound on the same side is the tighter one."""
        bounds = {branch: cut for cut, branch in taken}
        if len(bounds) == 1:
            return [self.condition(*taken[-1])]
        return [f"{self.cut_text(bounds[1])} < {self.condition(bounds[0], 0)}"]

    def mark(self, cut: Any) -> Mark:
        return (Words(self.name), self.signs[0], Words(self.cut_text(cut)))

    @staticmethod
    def stepped(test: Any, sample: Sample, cuts: Callable[[], Cuts], slowly: bool) -> list[Any]:
        """The cuts that get a step each. None stands for the best."""
        return [None]

    def headline(self, trial: Trial) -> str:
        return "grow.test-missing" if trial.working.unknown else "grow.one-against-rest"

    def ledger(self, trial: Trial) -> list[Block]:
        """All its cuts, with their scores."""
        if len(trial.cuts) > MOST_OPTIONS:
            return [self.listing(trial)]
        return [b.Options(self.bars(trial), trial.index)]

    def ties(self, trial: Trial) -> list[Note]:
        if not trial.is_best or len(trial.cuts.tied) < 2:
            return []
        tied = trial.cuts.some(trial.cuts.tied[:MOST_TIES_NAMED])
        return [Note(self.say(self.tie, cuts=[self.cut_text(c.cut) for c in tied]))]

    def bar(self, trial: Trial, i: int) -> Bar:
        score, cut = trial.measure.of(trial.cuts[i]), trial.cuts[i].cut
        state: b.BarState = "best" if i == trial.cuts.best else "plain"
        text = self.target.rounding(score)
        return Bar(self.cut_text(cut), max(score, 0.0), text, state, trial.go(cut))

    def bars(self, trial: Trial) -> tuple[Bar, ...]:
        return tuple(self.bar(trial, i) for i in range(len(trial.cuts)))

    def listing(self, trial: Trial, first: str = "") -> b.Listing:
        say, classes = self.say, self.target.classes

        def row(i: int) -> b.GridRow:
            bar = self.bar(trial, i)
            # A tally of numbers begins with its weight.
            sides = trial.cuts[i].counts[:2, : len(classes) or 1].round(9).tolist()
            counts = (" : ".join(map(self._count, side)) for side in sides)
            star = "★" if bar.state == "best" else ""
            return b.GridRow((bar.label, *counts, bar.text, star), i == trial.index, bar.go)

        names = f" ({' : '.join(chip.text for chip in classes)})" if 0 < len(classes) <= 3 else ""
        term, n = say(f"term.{trial.measure.key}"), len(trial.cuts)
        heads = (first or self.name, *(sign + names for sign in self.signs), term, "")
        return b.Listing(say("grow.all-thresholds", n=n), heads, n, row)

    def _count(self, weight: float) -> str:
        return f"{weight:.0f}" if weight.is_integer() else self.target.count(weight)
