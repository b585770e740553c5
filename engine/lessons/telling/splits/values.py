"""How the tests of a category are shown."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ....maths.marks import Mark, Words
from ....steps import blocks as b
from ....steps.blocks import Block, Note
from ....tables.table import MISSING
from ....trees.sample import Sample
from ....trees.scoring import Cuts
from ....trees.splits import Ordinal
from .test import Branch, SplitTelling, Trial

MOST_VALUE_STEPS = 8  # past these, only the best cut is a step; the others stay a click away
MOST_ORDER_SHOWN = 12
MOST_SUBSETS_SHOWN = 3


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


class FewCutsTelling(SplitTelling):
    """Each cut is a step, while they are few."""

    @staticmethod
    def stepped(test: Any, sample: Sample, cuts: Callable[[], Cuts], slowly: bool) -> list[Any]:
        each = cuts()
        return [c.cut for c in each] if 1 < len(each) <= MOST_VALUE_STEPS else [None]

    def headline(self, trial: Trial) -> str:
        return "grow.test-missing" if trial.working.unknown else "grow.two-sides"


class OrdinalTelling(FewCutsTelling):
    test: Ordinal
    signs, tie = ("≤", ">"), "grow.threshold-tie"

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        return self.bounds(taken)

    def ledger(self, trial: Trial) -> list[Block]:
        values = list(map(self.cut_text, self.test.order))
        shown = values if len(values) <= MOST_ORDER_SHOWN else [*values[:3], "⋯", values[-1]]
        note = Note(self.say("grow.in-order", order=" < ".join(shown)), "aside")
        return [note, *super().ledger(trial)]

    def bar(self, trial: Trial, i: int) -> b.Bar:
        return replace(bar := super().bar(trial, i), label=f"≤ {bar.label}")


class SubsetTelling(FewCutsTelling):
    signs, tie = ("∈", "∉"), "grow.subset-tie"

    def cut_text(self, cut: Sequence[int]) -> str:
        return "{" + ", ".join(self.column.labels[code] for code in cut) + "}"

    def _others(self, codes: Collection[int]) -> list[int]:
        return [code for code in range(len(self.column.labels)) if code not in codes]

    def _shorter(self, codes: Sequence[int]) -> str:
        """∈ these values, or ∉ the others if those are far fewer."""
        if len(codes) > max(3, len(others := self._others(codes))):
            return f"∉ {self.cut_text(others)}"
        return self._among(codes)

    def _among(self, codes: Sequence[int]) -> str:
        if len(self.column.labels) == 2:
            return f"= {self.column.labels[codes[0]]}"
        return f"∈ {self.cut_text(codes)}"

    def label(self, cut: Sequence[int] | None) -> str:
        return f"{self.name} {self._among(cut)}" if cut else self.name

    def branch_label(self, cut: Sequence[int], branch: int) -> str:
        return self._shorter(self._others(cut)) if branch else self._among(cut)

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        barred = {code for cut, branch in taken for code in (cut if branch else self._others(cut))}
        return [f"{self.name} {self._shorter(self._others(barred))}"]

    def mark(self, cut: Sequence[int]) -> Mark:
        return (Words(self.name), "∈", "S")

    def ledger(self, trial: Trial) -> list[Block]:
        if len(trial.cuts) <= MOST_VALUE_STEPS:
            return super().ledger(trial) if len(trial.cuts) > 1 else []
        best = np.argsort(-trial.cuts.gains.round(9), kind="stable")[:MOST_SUBSETS_SHOWN].tolist()
        shown = best if trial.index in best else [*best[:-1], trial.index]
        options = b.Options(tuple(self.bar(trial, i) for i in shown), shown.index(trial.index))
        return [Note(self.say("grow.best-subsets", n=len(trial.cuts)), "aside"), options]
