"""Ensembles against scikit-learn's, in the same run."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier

from engine import ensemble

from .growing import against, best_times
from .tables import noisy_table

ROUNDS = 50


def adaboost() -> Iterator[tuple[str, str]]:
    model = AdaBoostClassifier(n_estimators=ROUNDS)
    yield f"{ROUNDS} rounds of AdaBoost, 10,000 rows", _beside(model, "adaboost")


def boosting() -> Iterator[tuple[str, str]]:
    for depth in (1, 3):
        model = GradientBoostingClassifier(n_estimators=ROUNDS, max_depth=depth, learning_rate=0.1)
        found = _beside(model, "boosting", max_depth=depth, learning_rate=0.1)
        yield f"{ROUNDS} rounds of log loss at depth {depth}, 10,000 rows", found


def _beside(model: Any, method: str, **keywords: float) -> str:
    data = noisy_table(10_000)
    x = data.drop(columns="y").apply(lambda c: c.factorize()[0] if c.name[0] == "c" else c)
    ours = partial(ensemble, data, method=method, rounds=ROUNDS, **keywords)
    times = best_times(ours, partial(model.fit, x.to_numpy("float32"), data["y"].factorize()[0]))
    return against(*times)
