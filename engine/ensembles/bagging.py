"""Bagging and random forests, as 周志华's 图 8.5 and 8.3.2.

A seed must give the same draws in every release. Each draw has a stream of its own, named by the
seed, the round and the node, and uses only `random.random`, which Python keeps the same.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np

from ..tables.limits import MOST_ROWS
from ..tables.table import Floats, Ints
from ..trees.algorithms import rules_for
from ..trees.paths import path_text
from ..trees.rules import Candidates, Rules
from ..trees.sample import Sample
from ..trees.splits import Candidate
from .ensemble import Ensemble, Round


@dataclass(eq=False, kw_only=True)
class BagRound(Round):
    out_of_bag: Sample


class Bagging(Ensemble):
    name = "bagging"
    defaults: ClassVar[dict[str, Any]] = {"rounds": 5}
    is_random = True
    rounds: list[BagRound]  # type: ignore[assignment]
    _so_far: Floats | None = None  # the out-of-bag totals while it is fitted

    def uniform(self, n: int, *name: object) -> Floats:
        stream = random.Random("/".join(map(str, (self.seed, *name))))
        return np.array([stream.random() for _ in range(n)])

    def draws(self, number: int) -> Ints:
        """Positions among the training rows. One that stands for many is as many in the urn."""
        urn = self.training.weights.cumsum()
        n = min(max(round(urn[-1]), len(urn)), MOST_ROWS)
        return np.asarray(urn[:-1].searchsorted(self.uniform(n, number) * urn[-1], side="right"))

    def rules_on(self, bag: Sample) -> Rules:
        return rules_for(bag, self.settings)

    def next_round(self, totals: Floats) -> BagRound:
        times = np.bincount(self.draws(len(self.rounds) + 1), minlength=len(self.training))
        bag = Sample(self.table, self.training.rows, times.astype(float)).only(times > 0)
        return BagRound(*self.grown(self.rules_on(bag)), out_of_bag=self.training.only(times == 0))

    def first(self, n_rows: int) -> Floats:
        """For a number, the totals are the sum of what the trees say, and how many they are."""
        return np.zeros((n_rows, len(self.target.classes) or 2))

    def added(self, totals: Floats, round_: Round, predictions: Floats) -> Floats:
        if self.target.classes:
            return super().added(totals, round_, predictions)
        return np.asarray(totals + np.column_stack([predictions, np.ones(len(predictions))]))

    def decide(self, totals: Floats) -> Floats:
        return super().decide(totals if self.target.classes else totals / totals[:, 1:].clip(1))

    def out_of_bag_totals(
        self, rounds: Sequence[BagRound], earlier: Floats | None = None
    ) -> Floats:
        """Each row is put only to the trees that did not see it."""
        totals = self.first(len(self.table)) if earlier is None else earlier.copy()
        for round_ in rounds:
            rows = round_.out_of_bag.rows
            totals[rows] = self.added(totals[rows], round_, round_.predictions[rows])
        return totals

    def errors(self, totals: Floats) -> dict[str, tuple[float, float]]:
        self._so_far = unseen = self.out_of_bag_totals(self.rounds[-1:], self._so_far)
        judged = self.training.only(np.flatnonzero(unseen[self.training.rows].any(axis=1)))
        out_of_bag = {"out-of-bag": self.error_on(judged, unseen)} if judged else {}
        return super().errors(totals) | out_of_bag

    def round_json(self, round_: Round, totals: Floats) -> dict[str, Any]:
        assert isinstance(round_, BagRound)
        error, weight = round_.errors.get("out-of-bag", (0.0, 0.0))
        name, score = ("accuracy", weight - error) if self.target.classes else ("mse", error)
        return super().round_json(round_, totals) | {
            "out_of_bag": [self.table.ids[row] for row in round_.out_of_bag.rows.tolist()],
            f"out_of_bag_{name}": score / weight if weight else None,
        }


class Forest(Bagging):
    name = "forest"
    defaults: ClassVar = {"rounds": 5, "features": None}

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
