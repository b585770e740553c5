"""What every ensemble has. It calls the one grower, and owns only what happens between rounds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ..settings.setting import flag_of
from ..tables.table import Floats, Table
from ..trees.algorithms import criterion_of
from ..trees.grow import MOST_CANDIDATES, MOST_ROW_VISITS, Progress, grow_by, hold_out
from ..trees.predict import Forecast
from ..trees.rules import Rules
from ..trees.sample import Sample
from ..trees.settings import Settings
from ..trees.targets import Target
from ..trees.tree import Tree
from ..wording import InputError, Message
from .settings import EnsembleSettings


@dataclass(eq=False)
class Round:
    """`outputs[i]` is what its trees say of row i, and `weight` their part in the sum.

    It has one tree, or one for each class. `errors` are the ensemble's after this round, each with
    the weight of the rows that it is of.
    """

    number: int
    trees: tuple[Tree, ...]
    outputs: Floats
    weight: float = 1.0
    errors: dict[str, tuple[float, float]] = field(default_factory=dict)
    of_class: int | None = None  # if it is one class's part of a round

    @property
    def tree(self) -> Tree:
        return self.trees[0]

    @property
    def as_grown(self) -> Tree:
        return self.tree

    @property
    def predictions(self) -> Floats:
        return self.outputs[:, 0]

    @cached_property
    def parts(self) -> list[Round]:
        """A round of its own for each tree."""
        if len(self.trees) == 1:
            return [self]
        return [
            replace(self, trees=(tree,), outputs=self.outputs[:, k : k + 1], of_class=k)
            for k, tree in enumerate(self.trees)
        ]


class Ensemble(ABC):
    """`totals[i]` is what the trees so far add up to for row i: each class's votes, or a score."""

    name: ClassVar[str]
    defaults: ClassVar[dict[str, Any]]  # it takes these of the `EnsembleSettings`
    depth: ClassVar[int | None] = None
    is_random: ClassVar[bool] = False
    # Of the trees' settings: those that it `fixes` itself, and those that it `refuses`. The
    # latter are flags or `flag=value`, each with the wording's key for why, and a remedy.
    fixes: ClassVar[tuple[str, ...]] = ()
    refuses: ClassVar[dict[str, tuple[str, dict[str, str]]]] = {}

    def __init__(
        self, table: Table, settings: Settings, options: EnsembleSettings, seed: int
    ) -> None:
        """Raises `InputError` if it does not suit the table. `fit` then grows the trees."""
        for flag, text in settings.options.items():
            if refusal := self.refuses.get(flag) or self.refuses.get(f"{flag}={text}"):
                raise InputError(refusal[0], remedy=refusal[1])
        self.seed = seed
        self.training, self.held_out = hold_out(table, settings)
        self.table = table = self.training.table
        self.options = self.options_from(options)
        self.target = self.target_of(settings)
        self.settings = self.tree_settings(settings).without("validation")
        used = {"validation": settings.options.get("validation")}
        used |= self.options.options | self.settings.options
        given = options.options | settings.options
        self.set_aside = [flag for flag, text in given.items() if used.get(flag) != text]
        self.values = np.array([column.by_code[column.codes] for column in table.attributes])
        self.rounds: list[Round] = []
        self.ended: Message | None = None  # why it stopped early

    @classmethod
    def takes(cls) -> list[str]:
        return list(map(flag_of, cls.defaults))

    @classmethod
    def idle(cls) -> list[str]:
        """The flags that mean nothing to its trees."""
        return list(Settings.of_stage("pruning", "by-hand"))

    @classmethod
    def options_from(cls, given: EnsembleSettings) -> EnsembleSettings:
        taken = given.without(*(flag for flag in given.declared if flag not in cls.takes()))
        return taken.but(method=cls.name).assuming(**cls.defaults)

    @classmethod
    def tree_settings(cls, given: Settings) -> Settings:
        return given.without(*cls.idle()).assuming(max_depth=cls.depth)

    @classmethod
    def values_of(
        cls, flag: str, table: Table, settings: Settings, options: EnsembleSettings
    ) -> Sequence[str] | None:
        """Those that suit this table, if not all do."""
        return None

    def target_of(self, settings: Settings) -> Target:
        """What the whole ensemble predicts."""
        return criterion_of(settings).target(self.table)

    def unsuited(self, key: str, other: str) -> InputError:
        told = {"name": self.table.target.name, "n": len(self.table.classes), "other": other}
        return InputError(f"ensemble.{key}", remedy={"method": other}, **told)

    # Growing

    def fit(self, progress: Progress = lambda _: None) -> None:
        totals, wanted = self.first(len(self.table)), self.wanted_rounds()
        rows = candidates = 0
        while len(self.rounds) < wanted and not self.ended and (new := self.next_round(totals)):
            self.rounds.append(new)
            totals = self.added(totals, new, new.outputs)
            new.errors = self.errors(totals)
            nodes = [node for tree in new.trees for node in tree.nodes.values()]
            rows += sum(len(node.sample) for node in nodes)
            candidates += sum(len(node.candidates) + len(node.undrawn) for node in nodes)
            fitting = new.number / max(rows / MOST_ROW_VISITS, candidates / MOST_CANDIDATES)
            if fitting < wanted and not self.ended:  # the first round already tells
                remedy = {"rounds": str(max(1, int(fitting * 0.8)))}
                raise InputError("ensemble.too-large", n=wanted, remedy=remedy)
            progress(new.number / wanted)

    def wanted_rounds(self) -> int:
        return self.options.rounds

    @abstractmethod
    def next_round(self, totals: Floats) -> Round | None: ...

    def grown(self, *each: Rules) -> tuple[int, tuple[Tree, ...], Floats]:
        """The next round's number, its trees, and their outputs."""
        trees = tuple(grow_by(rules, rules.training.only(slice(0))) for rules in each)
        return len(self.rounds) + 1, trees, self.outputs(trees, self.values)

    @property
    def trees(self) -> list[Tree]:
        return [tree for round_ in self.rounds for tree in round_.trees]

    # Predicting

    def first(self, n_rows: int) -> Floats:
        """The totals before any tree."""
        return np.zeros((n_rows, len(self.target.classes) or 1))

    def outputs(self, trees: Sequence[Tree], values: Floats) -> Floats:
        """`[i, k]`: what the k-th tree says of the i-th row with these values."""
        return np.column_stack([Forecast(tree, values).predictions() for tree in trees])

    def added(self, totals: Floats, round_: Round, outputs: Floats) -> Floats:
        """A tree votes for a class, with its weight."""
        return np.asarray(totals + round_.weight * (outputs[:, :1] == np.arange(totals.shape[1])))

    def totals(self, upto: int | None = None, values: Floats | None = None) -> Floats:
        """After so many rounds, for the table's rows or for rows with these values."""
        totals = self.first((self.values if values is None else values).shape[1])
        for round_ in self.rounds[:upto]:
            outputs = round_.outputs if values is None else self.outputs(round_.trees, values)
            totals = self.added(totals, round_, outputs)
        return totals

    def decide(self, totals: Floats) -> Floats:
        return self.target.decide(totals)

    def errors(self, totals: Floats) -> dict[str, tuple[float, float]]:
        sets = {"training": self.training, "validation": self.held_out}
        return {name: self.error_on(rows, totals) for name, rows in sets.items() if rows}

    def error_on(self, sample: Sample, totals: Floats) -> tuple[float, float]:
        wrong = self.target.errors(self.decide(totals[sample.rows]), self.target.truth[sample.rows])
        return float(wrong @ sample.weights), sample.weight

    # JSON

    def by_id(self, sample: Sample, values: list[Any]) -> dict[str, Any]:
        return dict(zip((self.table.ids[row] for row in sample.rows.tolist()), values, strict=True))

    def by_class(self, values: Floats) -> list[dict[str, float]]:
        return [dict(zip(self.target.classes, row, strict=True)) for row in values.tolist()]

    def answers_json(self, totals: Floats) -> dict[str, list[Any]]:
        """What the method tells of each row, besides its prediction."""
        return {}

    def round_json(self, round_: Round, totals: Floats) -> dict[str, Any]:
        """What the method adds to a round's weights and nodes."""
        wrong = round_.errors["training"][0]
        if self.target.classes:
            return {"training_errors": int(wrong) if wrong.is_integer() else wrong}
        return {"loss": wrong}
