"""How a model is tested, and which setting is varied."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from ..ensembles import ENSEMBLES, default_method
from ..ensembles.settings import EnsembleSettings
from ..settings.kinds import Kind, read_one_of, whole
from ..settings.setting import Group, Setting, flag_of
from ..spelling.lists import read_list
from ..spelling.numbers import plain
from ..trees.algorithms import why_not
from ..trees.pruning import UNPRUNED, idle_in_pruning, method_of, methods_for
from ..trees.settings import Settings
from ..wording import InputError
from .models import Learner

MOST_VALUES = 50
EXAMPLE = "max-depth=1..8"


def numbers() -> dict[str, Setting[Any]]:
    """The settings that can be varied, by flag."""
    every = Settings.declared | EnsembleSettings.declared
    return {flag: setting for flag, setting in every.items() if setting.kind.is_number}


class Varied(NamedTuple):
    """`values` rise."""

    flag: str
    values: tuple[float, ...]

    def learner(self, usual: Learner, value: float) -> Learner:
        given = {self.flag: plain(value)}
        ensemble = usual.ensemble and usual.ensemble.with_options(given)
        return replace(usual, settings=usual.settings.with_options(given), ensemble=ensemble)

    def suited(self, learner: Learner) -> Learner:
        """A number that belongs to pruning or to an ensemble brings one, if none was named."""
        settings = learner.settings
        if self.flag in EnsembleSettings.declared:
            learner = replace(learner, ensemble=learner.ensemble or EnsembleSettings())
        elif learner.ensemble is None and self.flag in Settings.of_stage("pruning"):
            taking = [name for name, m in methods_for(settings).items() if self.flag in m.takes]
            if taking and method_of(settings) is UNPRUNED:
                name = taking[0 if settings.book == "li" and settings.algorithm != "cart" else -1]
                learner = replace(learner, settings=settings.but(prune=name))
        if self.flag not in variable(learner):
            raise InputError("evaluate.idle", name=self.flag, names=variable(learner))
        return learner


def variable(learner: Learner) -> list[str]:
    """The numbers that act on this learner's models."""
    settings = learner.settings
    if learner.ensemble is None:
        idle = [*EnsembleSettings.declared, *idle_in_pruning(method_of(settings))]
    else:
        method = ENSEMBLES[learner.ensemble.method or default_method(settings)]
        idle = [*method.idle(), *(set(EnsembleSettings.declared) - set(method.takes()))]
    idle += list(Settings.of_stage("limits")) if learner.sketch else []
    barred = [flag for flag in Settings.declared if why_not(flag, settings)]
    return [flag for flag in numbers() if flag not in (*idle, *barred)]


def _read_varied(_: str, text: str) -> Varied:
    """
    >>> _read_varied("vary", "max-depth=1..3,8"), _read_varied("vary", "alpha=0..0.3").values
    (Varied(flag='max-depth', values=(1, 2, 3, 8)), (0.0, 0.1, 0.2, 0.3))
    """
    name, _, listed = text.replace("＝", "=").partition("=")
    if not read_list(listed):
        raise InputError("evaluate.bad-vary", value=text, example=EXAMPLE)
    setting = numbers()[read_one_of("vary", flag_of(name.strip()), numbers())]
    values: set[float] = set()
    for item in read_list(listed):
        ends = [setting.read(end) for end in item.split("..", 1)]
        if not all(isinstance(end, int | float) and end < float("inf") for end in ends):
            raise InputError("evaluate.bad-vary", value=text, example=EXAMPLE)
        values.update(setting.read(value) for value in _between(min(ends), max(ends)))
        if len(values) > MOST_VALUES:
            raise InputError("evaluate.many-values", most=MOST_VALUES)
    return Varied(setting.flag, tuple(sorted(values)))


def _between(low: float, high: float) -> list[str]:
    """In steps of the last decimal place that either end has."""
    first, last = Decimal(plain(low)), Decimal(plain(high))
    step = Decimal(10) ** min(0, *(int(end.as_tuple().exponent) for end in (first, last)))
    count = min(int((last - first) / step), MOST_VALUES) + 1
    return [str(first + i * step) for i in range(count)]


def write_varied(varied: Varied) -> str:
    """A run of whole numbers is written as a range."""
    texts = list(map(plain, varied.values))
    is_run = len(texts) > 2 and _between(varied.values[0], varied.values[-1]) == texts
    return f"{varied.flag}={f'{texts[0]}..{texts[-1]}' if is_run else ','.join(texts)}"


class EvaluationSettings(Group):
    folds = Setting[int | None](whole(2), None)
    vary = Setting[Varied | None](Kind("FLAG=1..8", _read_varied, write_varied), None)
