"""Trees that add up to a score: 李航's 算法 8.3 on the residuals, and XGBoost on g and h."""

from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ..tables.table import Floats
from ..trees.algorithms import criterion_of, rules_for
from ..trees.derived import Derived
from ..trees.gradients import GradientTable, Objective, XGBoostRules
from ..trees.rules import Rules
from ..trees.settings import Settings
from ..trees.splits import SPLITS
from ..trees.targets import Classes, Numbers, Target
from ..wording import InputError
from .ensemble import Ensemble, Round

NOISE = 1e-13  # what rounding leaves of a residual that is 0, as a share of the largest y
LEAST_H = 1e-16  # as in the library, so that a row that is certain still has a divisor


class Boosting(Ensemble):
    name = "boosting"
    defaults: ClassVar[dict[str, Any]] = {"rounds": 6, "learning_rate": 1.0, "start": "zero"}
    depth = 1
    fixes = ("algorithm",)

    def target_of(self, settings: Settings) -> Target:
        if self.table.outcomes is None:
            raise self.unsuited("needs-numbers", "adaboost")
        return Numbers(self.table)

    @classmethod
    def tree_settings(cls, given: Settings) -> Settings:
        settings = super().tree_settings(given)
        if criterion_of(settings).target is Numbers:
            return settings
        return settings.but(algorithm="regression", criterion=None)

    @cached_property
    def start(self) -> float:
        """f₀"""
        return self.training.mean if self.options.start == "mean" else 0.0

    def first(self, n_rows: int) -> Floats:
        return np.full((n_rows, 1), self.start)

    def added(self, totals: Floats, round_: Round, predictions: Floats) -> Floats:
        return totals + round_.weight * predictions[:, None]

    def residuals(self, scores: Floats) -> Floats:
        y = self.target.truth
        return np.where(abs(y - scores) > NOISE * abs(y).max(), y - scores, 0.0)

    def rules_at(self, scores: Floats) -> Rules:
        table = Derived.of(self.table, {"r": self.residuals(scores)})
        return rules_for(replace(self.training, table=table), self.settings)

    def next_round(self, totals: Floats) -> Round:
        return Round(*self.grown(self.rules_at(totals[:, 0])), self.options.learning_rate)

    def losses(self, scores: Floats) -> Floats:
        """Of each row."""
        return self.residuals(scores) ** 2

    def loss(self, totals: Floats) -> float:
        return float(self.losses(totals[:, 0])[self.training.rows] @ self.training.weights)

    def round_json(self, round_: Round, totals: Floats) -> dict[str, Any]:
        scores = self.by_id(self.training, totals[self.training.rows, 0].tolist())
        return super().round_json(round_, totals) | {"loss": self.loss(totals), "scores": scores}


class XGBoost(Boosting):
    """On classes, the score is the log odds of the first."""

    name = "xgboost"
    defaults: ClassVar = {"rounds": 3, "learning_rate": 0.3, "lambda_": 1.0, "gamma": 0.0}
    depth = 2
    refuses: ClassVar = {
        "split=multiway": ("ensemble.binary-only", {"split": "one-value"}),
        "lines": ("ensemble.one-attribute", {"lines": "0"}),
    }

    @classmethod
    def idle(cls) -> list[str]:
        return [*super().idle(), "criterion", "min-cv"]

    def target_of(self, settings: Settings) -> Target:
        if criterion_of(settings).target is Numbers:
            return Numbers(self.table)
        if len(self.table.classes) == 2:
            return Classes(self.table)
        if self.table.outcomes is None or len(self.table.classes) == 1:
            raise self.unsuited("needs-two-classes", "adaboost")
        told = {"name": self.table.target.name, "n": len(self.table.classes)}
        raise InputError("ensemble.needs-regression", remedy={"algorithm": "regression"}, **told)

    @cached_property
    def start(self) -> float:
        return 0.0 if self.target.classes else 0.5

    @property
    def y(self) -> Floats:
        return 1 - self.target.truth if self.target.classes else self.target.truth

    def gradients(self, scores: Floats) -> dict[str, Floats]:
        """The first and the second derivative of each row's loss."""
        if not self.target.classes:
            return {"g": 0.0 - self.residuals(scores), "h": np.ones(len(scores))}
        p = sigmoid(scores)
        return {"g": p - self.y, "h": np.maximum(p * (1 - p), LEAST_H)}

    def rules_at(self, scores: Floats) -> Rules:
        penalties = {"lambda_": self.options.lambda_, "gamma": self.options.gamma}
        table = GradientTable.of(self.table, self.gradients(scores), **penalties)
        training, test = replace(self.training, table=table), self.settings.split or "one-value"
        return XGBoostRules(training, self.settings, Objective.of(table), SPLITS[test], False)

    def losses(self, scores: Floats) -> Floats:
        if not self.target.classes:
            return super().losses(scores)
        return np.asarray(np.logaddexp(0, np.where(self.y, -scores, scores)))

    def decide(self, totals: Floats) -> Floats:
        return super().decide(np.hstack([totals, -totals]) if self.target.classes else totals)


def sigmoid(scores: Floats) -> Floats:
    """p = 1 / (1 + exp(−f))"""
    return np.asarray(np.exp(-np.logaddexp(0, -scores)))
