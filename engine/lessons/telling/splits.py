"""How each kind of test is shown: its labels, a rule's condition, and the ledger of its cuts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...maths.marks import Mark, Words
from ...maths.numbers import in_full
from ...steps import blocks as b
from ...steps.blocks import Bar, Block, Note, Series
from ...tables.table import MISSING
from ...trees.j48 import LoweredThreshold
from ...trees.sample import Sample
from ...trees.scoring import Cuts
from ...trees.splits import AttributeTest, OneValue, PerValue, Threshold
from .rows import Rows
from .targets import TargetTelling
from .working import Measure, Working

MOST_VALUE_STEPS = 8  # past these, only the best cut is a step; the others stay a click away
MOST_THRESHOLD_STEPS = 40
MOST_ROWS_IN_STRIP = 20
MOST_STRIP_CHARACTERS = 90
MOST_PLOTTED_CUTS = 300
MOST_OPTIONS = 24
MOST_TIES_NAMED = 9

Branch = tuple[Any, int]  # a split's cut, and one of its branches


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
    tie = "grow.value-tie"

    def __init__(self, test: AttributeTest, target: TargetTelling) -> None:
        self.test, self.target, self.say = test, target, target.say
        self.column = target.table.attributes[test.attribute]
        self.name = self.column.name

    def cut_text(self, cut: Any) -> str:
        return self.column.labels[int(cut)]

    def label(self, cut: Any) -> str:
        """纹理, or 密度 ≤ 0.3815, or 年龄 = 青年."""
        return self.name if cut is None else f"{self.name} {self.signs[0]} {self.cut_text(cut)}"

    def branch_label(self, cut: Any, branch: int) -> str:
        return f"{self.signs[branch]} {self.cut_text(cut)}"

    def condition(self, cut: Any, branch: int) -> str:
        return f"{self.name} {self.branch_label(cut, branch)}"

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        """The conditions of one rule on this attribute, without those that the others imply."""
        return [self.condition(*branch) for branch in taken]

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
        return Bar(self.cut_text(cut), score, self.target.rounding(score), state, trial.go(cut))

    def bars(self, trial: Trial) -> tuple[Bar, ...]:
        return tuple(self.bar(trial, i) for i in range(len(trial.cuts)))

    def listing(self, trial: Trial, first: str = "") -> b.Listing:
        say, classes = self.say, self.target.classes

        def row(i: int) -> b.GridRow:
            bar = self.bar(trial, i)
            # A tally of numbers begins with its weight.
            sides = trial.cuts[i].counts[:, : len(classes) or 1].round(9).tolist()
            counts = (" : ".join(map(self._count, side)) for side in sides)
            star = "★" if bar.state == "best" else ""
            return b.GridRow((bar.label, *counts, bar.text, star), i == trial.index, bar.go)

        names = f" ({' : '.join(chip.text for chip in classes)})" if 0 < len(classes) <= 3 else ""
        term, n = say(f"term.{trial.measure.key}"), len(trial.cuts)
        heads = (first or self.name, *(sign + names for sign in self.signs), term, "")
        return b.Listing(say("grow.all-thresholds", n=n), heads, n, row)

    def _count(self, weight: float) -> str:
        return f"{weight:.0f}" if weight.is_integer() else self.target.count(weight)


class PerValueTelling(SplitTelling):
    def label(self, cut: Any) -> str:
        return self.name

    def branch_label(self, cut: Any, branch: int) -> str:
        return self.column.labels[int(cut[branch])]

    def condition(self, cut: Any, branch: int) -> str:
        return f"{self.name} = {self.branch_label(cut, branch)}"

    def mark(self, cut: Any) -> Mark:
        return Words(self.name)

    def headline(self, trial: Trial) -> str:
        return "grow.test-missing" if trial.working.unknown else "grow.test"

    def ledger(self, trial: Trial) -> list[Block]:
        return []


class OneValueTelling(SplitTelling):
    def branch_label(self, cut: int, branch: int) -> str:
        if len(self.column.labels) == 2:
            return f"= {self.column.labels[cut ^ branch]}"  # easier to read than ≠ 否
        return super().branch_label(cut, branch)

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        return super().merged([branch for branch in taken if branch[1] == 0] or taken)

    @staticmethod
    def stepped(test: Any, sample: Sample, cuts: Callable[[], Cuts], slowly: bool) -> list[Any]:
        values = sorted(set(test.column.codes[sample.rows].tolist()) - {MISSING})
        return values if 2 < len(values) <= MOST_VALUE_STEPS else [None]

    def ledger(self, trial: Trial) -> list[Block]:
        if len(trial.cuts) == 2:
            return [Note(self.say("grow.two-values"), "aside")]
        return super().ledger(trial)

    def ties(self, trial: Trial) -> list[Note]:
        """With two values, either against the rest is the same split, and no tie worth telling."""
        return [] if len(trial.cuts) == 2 else super().ties(trial)


class ThresholdTelling(SplitTelling):
    test: Threshold
    signs, sorts_rows, tie = ("≤", ">"), True, "grow.threshold-tie"

    @property
    def letter(self) -> str:
        return "t" if self.target.classes else "s"

    def cut_text(self, cut: float) -> str:
        return in_full(cut)

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        """A later bound on the same side is always the tighter one."""
        bounds = {branch: cut for cut, branch in taken}
        if len(bounds) == 1:
            return [self.condition(*taken[-1])]
        return [f"{self.cut_text(bounds[1])} < {self.condition(bounds[0], 0)}"]

    def mark(self, cut: Any) -> Mark:
        return (Words(self.name), ",", self.letter)

    @staticmethod
    def stepped(test: Any, sample: Sample, cuts: Callable[[], Cuts], slowly: bool) -> list[Any]:
        each = list(cuts()) if slowly and len(sample) <= MOST_THRESHOLD_STEPS + 1 else []
        return [*(candidate.cut for candidate in each if len(each) > 1), None]

    def headline(self, trial: Trial) -> str:
        return "grow.best-threshold" if trial.is_best else "grow.other-threshold"

    def ledger(self, trial: Trial) -> list[Block]:
        """A bar under each gap if all rows fit in a line; else those near the cut, and a curve."""
        cuts, known, n_left = trial.cuts, trial.working.known, len(trial.working.parts[0])
        picker = b.Thresholds(
            self.listing(trial, self.say("grow.threshold")),
            trial.index,
            f"{self.letter} = {self.cut_text(trial.working.split.cut)}",
            lambda value: trial.go(cuts[self.test.nearest(cuts, value)].cut),
        )
        rows = known[np.argsort(self.column.codes[known.sample.rows], kind="stable")]
        near = rows.sample.rows[max(0, n_left - MOST_ROWS_IN_STRIP) : n_left + MOST_ROWS_IN_STRIP]
        texts = [
            t or "" for row in near for t in (self.column.label(row), rows.sample.table.ids[row])
        ]
        slots = max(2, min(MOST_ROWS_IN_STRIP, MOST_STRIP_CHARACTERS // max(map(len, texts))))
        start = max(0, min(n_left - slots // 2, len(rows) - slots))
        strip = self._strip(trial.working, rows[start : start + slots], n_left - start)
        if len(rows) > slots:
            return [picker, strip, self._curve(trial)]
        codes = self.column.codes[rows.sample.rows]
        after = codes.searchsorted([candidate.where[0] for candidate in cuts], side="right")
        bars = self.bars(trial)
        return [picker, strip, b.ThresholdBars(len(rows), tuple(after.tolist()), bars, trial.index)]

    def _strip(self, working: Working, rows: Rows, n_left: int) -> b.Strip:
        shown, names = (
            rows.sample.rows.tolist(),
            ("D⁻", "D⁺") if self.target.classes else ("R₁", "R₂"),
        )
        left, right = (
            f"{name}  {self.say('grow.rows', n=len(part))}"
            for name, part in zip(names, working.parts, strict=True)
        )
        chips = tuple(self.target.chip(row, rows.weight_of(i)) for i, row in enumerate(shown))
        return b.Strip(
            chips, tuple(self.column.label(r) or "" for r in shown), n_left, (left, right)
        )

    def _curve(self, trial: Trial) -> b.Plot:
        """Of very many thresholds, the best of each stretch is drawn, so that no peak is lost."""
        cuts, number = trial.cuts, self.target.rounding
        stretches = np.array_split(np.arange(len(cuts)), min(len(cuts), MOST_PLOTTED_CUTS))
        peaks = {int(part[cuts.gains[part].argmax()]) for part in stretches}
        drawn = sorted(peaks | {trial.index, cuts.best})
        x, y = zip(*((c.cut, trial.measure.of(c)) for c in cuts.some(drawn)), strict=True)
        best, now = drawn.index(cuts.best), drawn.index(trial.index)
        marks = {now: number(y[now]), best: f"★ {number(y[best])}"}
        series = (
            Series("line", x, y, go=list(map(trial.go, x)), faint=True),
            *(
                Series("mark", [x[i]], [y[i]], texts=[t], go=[trial.go(x[i])])
                for i, t in marks.items()
            ),
        )
        cut = b.Region((x[now], x[now]), (0.0, y[now]), current=True)
        span = (min(0.0, *y), (max(0.0, *y) or 1.0) * 1.25)
        return b.Plot(
            self.name, self.say(f"term.{trial.measure.key}"), series, (cut,), y_range=span
        )


SPLIT_TELLINGS: dict[type[AttributeTest], type[SplitTelling]] = {
    PerValue: PerValueTelling,
    OneValue: OneValueTelling,
    Threshold: ThresholdTelling,
    LoweredThreshold: ThresholdTelling,
}
