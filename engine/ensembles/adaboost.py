"""AdaBoost, as 李航's 算法 8.1. For K classes α gains ln(K − 1), as in Zhu and others' SAMME."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from ..tables.table import Bools, Floats
from ..trees.algorithms import criterion_of, rules_for
from ..trees.criteria import TINY
from ..trees.sample import Sample
from ..trees.settings import Settings
from ..trees.targets import TIE, Classes, Target
from ..wording import Message
from .ensemble import Ensemble, Round


@dataclass(eq=False, kw_only=True)
class AdaRound(Round):
    """Its `weight` is α. `wrong` and `next_weights` are of the training rows."""

    wrong: Bools
    error: float
    z: float
    next_weights: Floats

    @property
    def is_perfect(self) -> bool:
        """Then α would be infinite, and the tree decides alone."""
        return not self.wrong.any()


class AdaBoost(Ensemble):
    name = "adaboost"
    defaults: ClassVar = {"rounds": 3}
    depth = 1
    refuses: ClassVar = {"algorithm=j48": ("ensemble.not-j48", {"method": "bagging"})}
    rounds: list[AdaRound]  # type: ignore[assignment]
    unused: AdaRound | None = None  # a last tree that did no better than guessing

    def target_of(self, settings: Settings) -> Target:
        if criterion_of(settings).target is not Classes:
            raise self.unsuited("needs-classes", "boosting")
        return Classes(self.table)

    @classmethod
    def tree_settings(cls, given: Settings) -> Settings:
        """Unless an algorithm is given, each tree is a binary test with the least error."""
        settings = super().tree_settings(given)
        if "algorithm" in given.options:
            return settings
        return settings.assuming(algorithm="cart", criterion="error")

    def next_round(self, totals: Floats) -> AdaRound | None:
        rows, k = self.training.rows, len(self.target.classes)
        w = self.training.weights / self.training.weight  # (1) equal at first
        w = self.rounds[-1].next_weights if self.rounds else w
        rules = rules_for(Sample(self.table, rows, w), self.settings)
        rules.rows_per_weight = np.bincount(rows, self.training.weights / w).astype(float)
        number, trees, outputs = self.grown(rules)  # (2a) a tree on the weighted rows
        wrong = outputs[rows, 0] != self.target.truth[rows]
        e = float(w[wrong].sum())  # (2b)
        new = AdaRound(number, trees, outputs, wrong=wrong, error=e, z=1.0, next_weights=w)
        if new.is_perfect:
            self.ended = Message("ensemble.ended-perfect", m=number)
            return new
        if e >= 1 - 1 / k - TIE:
            self.ended, self.unused = Message("ensemble.ended-guessing", m=number, k=k), new
            return None
        alpha = (math.log((1 - e) / e) + math.log(k - 1)) / 2  # (2c)
        grown = w * np.exp(np.where(wrong, alpha, -alpha))  # (2d)
        z = float(grown.sum())
        return replace(new, weight=alpha, z=z, next_weights=np.maximum(grown / z, TINY**0.5))

    def added(self, totals: Floats, round_: Round, outputs: Floats) -> Floats:
        assert isinstance(round_, AdaRound)
        return super().added(totals * (not round_.is_perfect), round_, outputs)

    def decide(self, totals: Floats) -> Floats:
        """With no tree in use, every row gets the heaviest class."""
        if self.rounds or self.unused is None:
            return super().decide(totals)
        return np.full(len(totals), self.unused.tree.root.prediction, dtype=float)

    def round_json(self, round_: Round, totals: Floats) -> dict[str, Any]:
        assert isinstance(round_, AdaRound)
        alpha, z = (None, None) if round_.is_perfect else (round_.weight, round_.z)
        return {"error": round_.error, "alpha": alpha, "z": z} | super().round_json(round_, totals)
