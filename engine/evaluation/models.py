"""A fitted tree or ensemble, as far as testing it goes; and how to fit one on any table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..ensembles import Ensemble, ensemble_for
from ..ensembles.adaboost import AdaRound
from ..ensembles.settings import EnsembleSettings
from ..tables.columns import UNSEEN
from ..tables.table import Column, Floats, Ints, Table
from ..trees.algorithms import rules_for
from ..trees.given.following import followed, given_tree
from ..trees.given.sketch import Sketch
from ..trees.grow import grow
from ..trees.predict import Forecast
from ..trees.pruning import method_of, prune
from ..trees.pruning.method import Pruning
from ..trees.sample import Sample
from ..trees.settings import Settings
from ..trees.targets import Target
from ..trees.tree import Tree
from ..trees.validation import drawn_validation
from ..wording import InputError

PRUNING_SHARE = 0.3  # of the training rows, for a way of pruning that needs rows and has none


class Model(ABC):
    table: Table
    target: Target
    training: Sample
    pruning_rows: Sample | None = None

    @abstractmethod
    def decide(self, values: Floats) -> Floats:
        """`values[a, i]` is attribute a of row i, in the codes of the model's own table."""

    @property
    @abstractmethod
    def trees(self) -> list[tuple[Tree, float]]:
        """Each with its weight."""

    def values_of(self, table: Table, rows: Ints) -> Floats:
        """Of rows of another table with the same attributes."""
        pairs = zip(table.attributes, self.table.attributes, strict=True)
        return np.array([_recoded(theirs, ours)[theirs.codes[rows]] for theirs, ours in pairs])

    def predict(self, sample: Sample) -> Floats:
        """A class is given by its code in the sample's table."""
        decided = self.decide(self.values_of(sample.table, sample.rows))
        if not self.target.classes:
            return decided
        return _recoded(self.table.target, sample.table.target)[decided.astype(np.intp)]


def _recoded(source: Column, wanted: Column) -> Floats:
    """What each code of one column is in the other. The last entry serves MISSING."""
    if source.is_numeric or source.labels is wanted.labels:
        return source.by_code
    codes = {label: code for code, label in enumerate(wanted.labels)}
    return np.array([*(codes.get(label, UNSEEN) for label in source.labels), np.nan])


def _prunes_by_rows(settings: Settings) -> bool:
    method = method_of(settings)
    chooses_alpha = method.name == "ccp" and settings.alpha is None
    return method.needs_validation or (chooses_alpha and bool(settings.validation))


class TreeModel(Model):
    def __init__(self, pruning: Pruning) -> None:
        self.pruning = pruning
        self.tree = pruning.tree
        self.table = self.tree.table
        self.target = self.tree.rules.target
        self.training = self.tree.root.sample
        if _prunes_by_rows(self.tree.settings):
            self.pruning_rows = self.tree.held_out

    def decide(self, values: Floats) -> Floats:
        return Forecast(self.tree, values).predictions()

    @property
    def trees(self) -> list[tuple[Tree, float]]:
        return [(self.tree, 1.0)]


class EnsembleModel(Model):
    def __init__(self, ensemble: Ensemble) -> None:
        self.ensemble = ensemble
        self.table = ensemble.table
        self.target = ensemble.target
        self.training = ensemble.training

    def decide(self, values: Floats) -> Floats:
        return self.ensemble.decide(self.ensemble.totals(values=values))

    @property
    def trees(self) -> list[tuple[Tree, float]]:
        """A tree of AdaBoost's that makes no error decides alone."""
        rounds = self.ensemble.rounds
        alone = [each for each in rounds if isinstance(each, AdaRound) and each.is_perfect]
        return [(tree, each.weight) for each in alone or rounds for tree in each.trees]


class Unfitted(NamedTuple):
    """What is known of a model before any tree is grown."""

    target: Target
    n_trees: int


@dataclass(frozen=True)
class Learner:
    """Everything besides the rows that decides a model. With no `ensemble`, it is one tree.

    A `sketch` is a given tree, which is not grown, though it may be pruned.
    """

    settings: Settings
    ensemble: EnsembleSettings | None = None
    seed: int = 0
    sketch: Sketch | None = None
    has_drawn_rows: bool = False  # whether its validation rows were drawn, and not listed

    def table_for(self, table: Table) -> Table:
        """A given tree may add values and classes of its own."""
        return followed(self.sketch, table, self.settings).table if self.sketch else table

    def unfitted(self, table: Table) -> Unfitted:
        """Raises `InputError` if it does not suit the table."""
        if self.ensemble is None:
            method_of(self.settings)
            return Unfitted(rules_for(Sample.of(table), self.settings).target, 1)
        if self.sketch:
            raise InputError("given.not-for-ensembles")
        ensemble = ensemble_for(table, self.settings, self.ensemble, self.seed)
        return Unfitted(ensemble.target, ensemble.options.rounds)

    @property
    def prunes_by_rows(self) -> bool:
        """Whether validation rows shape the model, and so cannot also test it."""
        return self.ensemble is None and _prunes_by_rows(self.settings)

    def on_all_of(self, table: Table, whole: Table) -> Learner:
        """For a part of the whole: any rows that pruning needs are drawn from that part alone."""
        settings = self.settings.without("validation")
        if self.prunes_by_rows:
            share = len(self.settings.validation) / len(whole) or PRUNING_SHARE
            drawn = drawn_validation(table, settings, share, self.seed) or table.ids[-1:]
            settings = settings.but(validation=tuple(drawn[: len(table) - 1]))
        return replace(self, settings=settings)

    def fit(self, table: Table) -> Model:
        if self.sketch:
            return TreeModel(prune(given_tree(self.sketch, table, self.settings)))
        if self.ensemble is None:
            return TreeModel(prune(grow(table, self.settings)))
        ensemble = ensemble_for(table, self.settings, self.ensemble, self.seed)
        ensemble.fit()
        return EnsembleModel(ensemble)
