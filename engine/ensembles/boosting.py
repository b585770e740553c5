"""Gradient boosting: 李航's 算法 8.4, which with squared loss is his 算法 8.3."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ..tables.table import Floats, Table
from ..trees.algorithms import criterion_of, rules_for
from ..trees.derived import Derived
from ..trees.rules import Rules
from ..trees.settings import Settings
from ..trees.targets import Numbers, Target
from .ensemble import Ensemble, Round
from .losses import LOSSES, NOISE, Loss, Residuals
from .settings import EnsembleSettings


class Additive(Ensemble):
    """Trees that add up to a score: f = f₀ + η Σ Tₘ."""

    fixes = ("algorithm",)
    loss: Loss

    @staticmethod
    def loss_for(table: Table, settings: Settings, options: EnsembleSettings) -> type[Loss]:
        """Classes have log loss, and a number squared loss, unless one is named."""
        is_number = criterion_of(settings).target is Numbers or table.is_measured
        return LOSSES[options.loss or ("squared" if is_number else "log")]

    @classmethod
    def values_of(
        cls, flag: str, table: Table, settings: Settings, options: EnsembleSettings
    ) -> Sequence[str] | None:
        if flag == "start":
            return cls.loss_for(table, settings, options).starts_for(len(table.classes))
        has_numbers, has_classes = table.outcomes is not None, not table.is_measured
        suiting = [
            n
            for n, loss in LOSSES.items()
            if (has_numbers if loss.predicts is Numbers else has_classes)
        ]
        return (suiting if suiting[1:] else ()) if flag == "loss" else None

    def target_of(self, settings: Settings) -> Target:
        loss = self.loss_for(self.table, settings, self.options)
        target = loss.predicts(self.table)
        if len(target.classes) == 1:
            raise self.unsuited("one-class", "bagging")
        self.loss = loss(target)
        self.options = self.options.assuming(loss=loss.name, start=self.default_start())
        return target

    def default_start(self) -> str:
        return self.loss.start

    @classmethod
    def tree_settings(cls, given: Settings) -> Settings:
        settings = super().tree_settings(given)
        if criterion_of(settings).target is Numbers:
            return settings
        return settings.but(algorithm="regression", criterion=None)

    @cached_property
    def start(self) -> Floats:
        """f₀"""
        return self.loss.first(self.options.start or self.default_start(), self.training)

    def first(self, n_rows: int) -> Floats:
        return np.tile(self.start, (n_rows, 1))

    def added(self, totals: Floats, round_: Round, outputs: Floats) -> Floats:
        scores = totals + round_.weight * outputs
        return np.where(abs(scores) > NOISE * abs(totals), scores, 0.0)

    def decide(self, totals: Floats) -> Floats:
        return self.loss.decide(totals)

    def summed_loss(self, totals: Floats) -> float:
        return float(self.loss.losses(totals)[self.training.rows] @ self.training.weights)

    def answers_json(self, totals: Floats) -> dict[str, list[Any]]:
        classes = self.target.classes
        scores = totals[:, 0].tolist() if totals.shape[1] == 1 else self.by_class(totals)
        probabilities = self.by_class(self.loss.probabilities(totals)) if classes else []
        return {"scores": scores} | ({"probabilities": probabilities} if classes else {})

    def round_json(self, round_: Round, totals: Floats) -> dict[str, Any]:
        answers = self.answers_json(totals[self.training.rows]).items()
        by_row = {name: self.by_id(self.training, values) for name, values in answers}
        return super().round_json(round_, totals) | {"loss": self.summed_loss(totals), **by_row}


class Boosting(Additive):
    name = "boosting"
    defaults: ClassVar = {"rounds": 6, "learning_rate": 1.0, "loss": None, "start": None}
    depth = 1

    def next_round(self, totals: Floats) -> Round:
        residuals, hessians = self.loss.residuals(totals), self.loss.hessians(totals)  # (2a)
        rules = map(self.rules_on, residuals.T, hessians.T)  # (2b) a tree, (2c) its leaves' values
        return Round(*self.grown(*rules), self.options.learning_rate)  # (2d) it is added on

    def rules_on(self, residuals: Floats, hessians: Floats) -> Rules:
        residuals, hessians = residuals.copy(), hessians.copy()  # not views of every class's
        fitted = self.loss.fitted(residuals)
        noise = self.loss.noise(residuals) if fitted is residuals else 0.0
        table = Derived.of(self.table, {"r": fitted}, rounding_noise=noise)
        rules = rules_for(replace(self.training, table=table), self.settings)
        rules.target = Residuals(table, self.loss, residuals, hessians)
        return rules
