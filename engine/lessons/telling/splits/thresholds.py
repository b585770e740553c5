"""How a threshold is shown: the rows in order, and a bar under each gap."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from ....maths.marks import Mark, Words
from ....maths.numbers import in_full
from ....steps import blocks as b
from ....steps.blocks import Block, Series
from ....steps.later import Later
from ....tables.columns import typed_number
from ....trees.sample import Sample
from ....trees.scoring import Cuts
from ....trees.splits import Candidate, Threshold
from ....wording import InputError
from ..rows import Rows
from ..working import Working
from .test import Branch, SplitTelling, Trial

MOST_THRESHOLD_STEPS = 40
MOST_ROWS_IN_STRIP = 20
MOST_STRIP_CHARACTERS = 90
MOST_PLOTTED_CUTS = 300


class ThresholdTelling(SplitTelling):
    test: Threshold
    signs, tie = ("≤", ">"), "grow.threshold-tie"
    sorts_rows = is_brief = True

    @property
    def letter(self) -> str:
        return "t" if self.target.classes else "s"

    def cut_text(self, cut: float) -> str:
        return self.column.scale.write(cut, in_full(cut))

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        return self.bounds(taken)

    def mark(self, cut: Any) -> Mark:
        return (Words(self.name), ",", self.letter)

    @staticmethod
    def stepped(test: Any, sample: Sample, cuts: Callable[[], Cuts], slowly: bool) -> list[Any]:
        each = list(cuts()) if slowly and len(sample) <= MOST_THRESHOLD_STEPS + 1 else []
        return [*(candidate.cut for candidate in each if len(each) > 1), None]

    def headline(self, trial: Trial) -> str:
        if len(trial.cuts) == 1:
            return "grow.only-threshold"
        return "grow.best-threshold" if trial.is_best else "grow.other-threshold"

    def ledger(self, trial: Trial) -> list[Block]:
        """A bar under each gap if all rows fit in a line; else those near the cut, and a curve."""
        cuts = trial.cuts
        known = trial.working.known
        values = self.test.values(known.sample)
        order = np.argsort(values, kind="stable")[: (~np.isnan(values)).sum()]
        rows, values = known[order], values[order]  # XGBoost's sides also hold rows with no value

        def left_of(test: Candidate) -> int:
            return int(values.searchsorted(self.test.neighbours(test.where)[0], side="right"))

        def label(i: int) -> str:
            return self.column.label(rows.sample.rows[i]) or f"({self.column.shown(values[i])})"

        n_left = left_of(trial.working.candidate)
        picker = b.Thresholds(
            self.listing(trial, self.say("grow.threshold")),
            trial.index,
            f"{self.letter} = {self.cut_text(trial.working.split.cut)}",
            partial(self._step_near, trial),
        )
        near = range(len(rows))[max(0, n_left - MOST_ROWS_IN_STRIP) : n_left + MOST_ROWS_IN_STRIP]
        ids = rows.sample.table.ids
        texts = [text for i in near for text in (label(i), ids[rows.sample.rows[i]])]
        slots = max(2, min(MOST_ROWS_IN_STRIP, MOST_STRIP_CHARACTERS // max(map(len, texts))))
        start = max(0, min(n_left - slots // 2, len(rows) - slots))
        labels = tuple(map(label, range(len(rows))[start : start + slots]))
        strip = self._strip(trial.working, rows[start : start + slots], labels, n_left - start)
        if len(rows) > slots:
            return [picker, strip, self._curve(trial)]
        after = tuple(map(left_of, cuts))
        bars = Later(partial(self.bars, trial))
        return [picker, strip, b.ThresholdBars(len(rows), after, bars, trial.index)]

    def _step_near(self, trial: Trial, typed: str) -> str:
        if math.isnan(value := typed_number(self.column, typed)):
            raise InputError("predict.word", name=self.name, word=typed[:40])
        return trial.go(trial.cuts[self.test.nearest(trial.cuts, value)].cut)

    def _strip(self, working: Working, rows: Rows, values: tuple[str, ...], n_left: int) -> b.Strip:
        shown = rows.sample.rows.tolist()
        names = ("D⁻", "D⁺") if self.target.classes else ("R₁", "R₂")
        left, right = (
            f"{name}  {self.say('grow.rows', n=len(part))}"
            for name, part in zip(names, working.parts, strict=True)
        )
        chips = tuple(self.target.chip(row, rows.weight_of(i)) for i, row in enumerate(shown))
        return b.Strip(chips, values, n_left, (left, right))

    def _curve(self, trial: Trial) -> b.Plot:
        cuts = trial.cuts
        now, *ends = cuts.some((trial.index, int(cuts.gains.argmin()), int(cuts.gains.argmax())))
        cut = b.Region(((now.cut, 0.0), (now.cut, trial.measure.of(now))), current=True)
        scores = list(map(trial.measure.of, ends))
        span = (min(0.0, *scores), (max(0.0, *scores) or 1.0) * 1.25)
        term = self.say(f"term.{trial.measure.key}")
        series = Later(partial(self._scores, trial))
        return b.Plot(self.name, term, series, (cut,), y_range=span, x_ticks=self.column.ticks)

    def _scores(self, trial: Trial) -> Iterator[Series]:
        """Of very many thresholds, the best of each stretch is drawn, so that no peak is lost."""
        cuts, number = trial.cuts, self.target.rounding
        stretches = np.array_split(np.arange(len(cuts)), min(len(cuts), MOST_PLOTTED_CUTS))
        peaks = {int(part[cuts.gains[part].argmax()]) for part in stretches}
        drawn = sorted(peaks | {trial.index, cuts.best})
        x, y = zip(*((c.cut, trial.measure.of(c)) for c in cuts.some(drawn)), strict=True)
        best, now = drawn.index(cuts.best), drawn.index(trial.index)
        yield Series("line", x, y, go=list(map(trial.go, x)), faint=True)
        for i, text in {now: number(y[now]), best: f"★ {number(y[best])}"}.items():
            yield Series("mark", [x[i]], [y[i]], texts=[text], go=[trial.go(x[i])])
