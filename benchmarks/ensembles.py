"""AdaBoost against scikit-learn's, in the same run."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sklearn.ensemble import AdaBoostClassifier

from engine.ensembles import ensemble_for
from engine.ensembles.settings import EnsembleSettings
from engine.tables.document import read
from engine.tables.reading import Reading
from engine.trees.settings import Settings

from .growing import against, best_times
from .tables import noisy_table

ROUNDS = 50


def adaboost() -> Iterator[tuple[str, str]]:
    data = noisy_table(10_000)
    table = read("", data.to_csv(index=False).encode(), Reading()).table
    x = data.drop(columns="y").apply(lambda c: c.factorize()[0] if c.name[0] == "c" else c)
    model = AdaBoostClassifier(n_estimators=ROUNDS)

    def ours() -> None:
        ensemble = ensemble_for(
            table, Settings(), EnsembleSettings(method="adaboost", rounds=ROUNDS)
        )
        ensemble.fit()
        assert len(ensemble.rounds) == ROUNDS

    times = best_times(ours, partial(model.fit, x.to_numpy("float32"), data["y"].factorize()[0]))
    yield f"{ROUNDS} rounds of AdaBoost, 10,000 rows", against(*times)
