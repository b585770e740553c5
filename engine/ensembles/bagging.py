"""Bagging and random forests, as 周志华's 图 8.5 and 8.3.2.

A seed must give the same draws in every release. Each draw has a stream of its own, named by the
seed, the round and the node, and uses only `random.random`, which Python keeps the same.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np

from ..tables.limits import MOST_ROWS
from ..tables.table import Bools, Floats, Ints, Table
from ..trees.algorithms import criterion_of, rules_for
from ..trees.paths import path_text
from ..trees.predict import Forecast
from ..trees.rules import Candidates, Rules
from ..trees.sample import Sample
from ..trees.settings import Settings
from ..trees.splits import Candidate
from ..trees.targets import TIE, Classes, Target
from ..trees.tree import Tree
from ..wording import InputError
from .ensemble import Ensemble, Round
from .settings import EnsembleSettings


@dataclass(eq=False, kw_only=True)
class BagRound(Round):
    """`is_out` says of each example whether it was never drawn; `out_of_bag` has them by row."""

    is_out: Bools
    out_of_bag: Sample


class Bagging(Ensemble):
    """A row of weight n is n examples in the urn, and each is in a bag or out of it on its own."""

    name = "bagging"
    defaults: ClassVar[dict[str, Any]] = {"rounds": 5, "samples": (), "vote": "classes"}
    is_random = True
    rounds: list[BagRound]  # type: ignore[assignment]
    _so_far: Floats | None = None  # the out-of-bag totals while it is fitted

    @classmethod
    def values_of(
        cls, flag: str, table: Table, settings: Settings, options: EnsembleSettings
    ) -> Sequence[str] | None:
        return () if flag == "vote" and criterion_of(settings).target is not Classes else None

    def target_of(self, settings: Settings) -> Target:
        target = super().target_of(settings)
        if not target.classes:
            self.options = self.options.without("vote")
        return target

    @classmethod
    def options_from(cls, given: EnsembleSettings) -> EnsembleSettings:
        """There is a round for each sample that is given."""
        options = super().options_from(given)
        return options.assuming(rounds=len(options.samples)) if options.samples else options

    def wanted_rounds(self) -> int:
        n, rounds = len(self.options.samples), self.options.rounds
        if n and rounds > n:
            raise InputError("ensemble.few-samples", n=n, rounds=rounds, remedy={"rounds": str(n)})
        return rounds

    @cached_property
    def _copies(self) -> Ints:
        """How many examples each training row is. Past the limit on rows, each stands for more."""
        weights = self.training.weights * min(1.0, MOST_ROWS / self.training.weight)
        return np.ceil(weights - TIE).clip(1).astype(np.intp)

    @cached_property
    def examples(self) -> Sample:
        rows, weights = self.training.rows, self.training.weights / self._copies
        return Sample(self.table, rows.repeat(self._copies), weights.repeat(self._copies))

    def uniform(self, n: int, *name: object) -> Floats:
        stream = random.Random("/".join(map(str, (self.seed, *name))))
        return np.array([stream.random() for _ in range(n)])

    def draws(self, number: int) -> Ints:
        """Positions among the examples."""
        if self.options.samples:
            return self._listed(self.options.samples[number - 1])
        weight, urn = self.training.weight, self.examples.weights.cumsum()
        n = min(max(round(weight), len(self.training)), MOST_ROWS)
        return np.asarray(urn[:-1].searchsorted(self.uniform(n, number) * weight, side="right"))

    def _listed(self, ids: Sequence[str]) -> Ints:
        """An id that stands for many examples draws them in turn."""
        drawn, times = [], Counter[int]()
        for id_ in ids:
            (row,) = self.table.rows([id_]).tolist()
            if not len(own := np.flatnonzero(self.examples.rows == row)):
                raise InputError("ensemble.sample-held-out", id=id_)
            drawn.append(own[times[row] % len(own)])
            times[row] += 1
        return np.array(drawn, dtype=np.intp)

    def by_row(self, examples: Ints | Bools, weights: Floats | None = None) -> Sample:
        """Some examples, each row once."""
        summed = np.bincount(self.examples.rows[examples], weights).astype(float)
        return Sample(self.table, np.arange(len(summed)), summed).only(summed > 0)

    def rules_on(self, bag: Sample) -> Rules:
        return rules_for(bag, self.settings)

    def next_round(self, totals: Floats) -> BagRound:
        drawn = self.draws(len(self.rounds) + 1)
        is_out = np.bincount(drawn, minlength=len(self.examples)) == 0
        out_of_bag = self.by_row(is_out, self.examples.weights[is_out])
        rules = self.rules_on(self.by_row(drawn))
        return BagRound(*self.grown(rules), is_out=is_out, out_of_bag=out_of_bag)

    def first(self, n_rows: int) -> Floats:
        """For a number, the totals are the sum of what the trees say, and how many they are."""
        return np.zeros((n_rows, len(self.target.classes) or 2))

    def outputs(self, trees: Sequence[Tree], values: Floats) -> Floats:
        """Where the vote is by shares, the leaf's share of each class follows its prediction."""
        forecast = Forecast(trees[0], values)
        shares = [forecast.totals] if self.options.vote == "shares" else []
        return np.column_stack([forecast.predictions(), *shares])

    def added(self, totals: Floats, round_: Round, outputs: Floats) -> Floats:
        if not self.target.classes:
            return np.asarray(totals + np.column_stack([outputs, np.ones(len(outputs))]))
        if self.options.vote == "shares":
            return totals + outputs[:, 1:]
        return super().added(totals, round_, outputs)

    def decide(self, totals: Floats) -> Floats:
        return super().decide(totals if self.target.classes else totals / totals[:, 1:].clip(1))

    def out_of_bag_totals(
        self, rounds: Sequence[BagRound], earlier: Floats | None = None
    ) -> Floats:
        """Each example is put only to the trees that did not see it."""
        totals = self.first(len(self.examples)) if earlier is None else earlier.copy()
        for round_ in rounds:
            outputs = round_.outputs[self.examples.rows[round_.is_out]]
            totals[round_.is_out] = self.added(totals[round_.is_out], round_, outputs)
        return totals

    def errors(self, totals: Floats) -> dict[str, tuple[float, float]]:
        self._so_far = unseen = self.out_of_bag_totals(self.rounds[-1:], self._so_far)
        is_judged = np.asarray(unseen.any(axis=1))
        judged = self.examples.only(is_judged)
        wrong = self.target.errors(self.decide(unseen[is_judged]), self.target.truth[judged.rows])
        out_of_bag = {"out-of-bag": (float(wrong @ judged.weights), judged.weight)}
        return super().errors(totals) | (out_of_bag if judged else {})

    def round_json(self, round_: Round, totals: Floats) -> dict[str, Any]:
        assert isinstance(round_, BagRound)
        error, weight = round_.errors.get("out-of-bag", (0.0, 0.0))
        name, score = ("accuracy", weight - error) if self.target.classes else ("mse", error)
        never = np.setdiff1d(self.training.rows, round_.tree.root.sample.rows)
        out = round_.out_of_bag
        return super().round_json(round_, totals) | {
            "out_of_bag": [self.table.ids[row] for row in never.tolist()],
            "out_of_bag_weights": self.by_id(out, out.weights.tolist()),
            f"out_of_bag_{name}": score / weight if weight else None,
        }


class Forest(Bagging):
    name = "forest"
    defaults: ClassVar = {**Bagging.defaults, "features": None}

    @cached_property
    def features(self) -> int:
        d = len(self.table.attributes)
        return min(d, self.options.features or max(1, math.floor(math.log2(d))))

    def rules_on(self, bag: Sample) -> Rules:
        rules = super().rules_on(bag)
        rules.sample_features = partial(self.sample_features, len(self.rounds) + 1)
        return rules

    def sample_features(
        self, number: int, splittable: Sequence[Candidate], path: tuple[int, ...]
    ) -> tuple[Candidates, Candidates]:
        """Each attribute that can split the node draws a number, and the lowest are in."""
        order = self.uniform(len(splittable), number, path_text(path)).argsort()
        left_out, drawn = sorted(order[self.features :]), sorted(order[: self.features])
        return tuple(splittable[i] for i in left_out), tuple(splittable[i] for i in drawn)
