"""XGBoost (Chen and Guestrin, 2016): boosting on both derivatives of the loss, g and h."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ..tables.table import Floats
from ..trees.gradients import GradientTable, Objective, XGBoostRules, pruned_by_gamma
from ..trees.grow import grow_by
from ..trees.pruning.method import Decision
from ..trees.settings import Settings
from ..trees.splits import SPLITS
from ..trees.targets import Target
from ..trees.tree import Tree
from ..wording import InputError
from .boosting import Additive
from .ensemble import Round

LEAST_H = 1e-16  # as in the library, so that a row that is certain still has a divisor


@dataclass(eq=False, kw_only=True)
class PrunedRound(Round):
    """The library's convention grows the `full` tree first, and then prunes it by γ."""

    full: Tree
    decisions: tuple[Decision, ...]

    @property
    def as_grown(self) -> Tree:
        return self.full


class XGBoost(Additive):
    name = "xgboost"
    defaults: ClassVar = {
        **{"rounds": 3, "learning_rate": 0.3, "start": None, "convention": "paper"},
        **{"lambda_": 1.0, "gamma": 0.0, "min_child_weight": 0.0},
    }
    depth = 2
    refuses: ClassVar = {
        "split=multiway": ("ensemble.binary-only", {"split": "one-value"}),
        "lines": ("ensemble.one-attribute", {"lines": "0"}),
    }
    rounds: list[PrunedRound]  # type: ignore[assignment]

    @classmethod
    def idle(cls) -> list[str]:
        return [*super().idle(), "criterion", "log-base", "min-cv", "min-purity", "fill"]

    def target_of(self, settings: Settings) -> Target:
        target = super().target_of(settings)
        if len(target.classes) <= 2:
            return target
        if self.table.outcomes is None:
            raise self.unsuited("needs-two-classes", "boosting")
        told = {"name": self.table.target.name, "n": len(target.classes)}
        raise InputError("ensemble.needs-regression", remedy={"algorithm": "regression"}, **told)

    def default_start(self) -> str:
        return "0.5"

    def gradients(self, scores: Floats) -> dict[str, Floats]:
        """The first and the second derivative of each row's loss."""
        g, h = 0.0 - self.loss.residuals(scores), self.loss.hessians(scores)
        return {"g": g[:, 0], "h": np.maximum(h[:, 0], LEAST_H)}

    def next_round(self, totals: Floats) -> PrunedRound:
        options, gradients = self.options, self.gradients(totals)
        table = GradientTable.of(
            self.table,
            gradients,
            rounding_noise=self.loss.noise(gradients["g"]),
            lambda_=options.lambda_,
            gamma=options.gamma,
            least_cover=options.min_child_weight,
            as_library=options.convention == "library",
        )
        training = replace(self.training, table=table)
        test = SPLITS[self.settings.split or "one-value"]
        rules = XGBoostRules(training, self.settings, Objective.of(table), test)
        full = grow_by(rules, training.only(slice(0)))
        decisions = tuple(pruned_by_gamma(full, options.gamma)) if table.as_library else ()
        trees = (full.pruned({decision.node for decision in decisions if decision.pruned}),)
        number, outputs = len(self.rounds) + 1, self.outputs(trees, self.values)
        return PrunedRound(
            number, trees, outputs, options.learning_rate, full=full, decisions=decisions
        )
