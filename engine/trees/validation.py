"""Validation rows that are drawn at random, and not listed."""

import math
import random

import numpy as np

from ..settings.kinds import AMOUNT, IDS, whole
from ..settings.setting import Group, Setting
from ..spelling.numbers import plain
from ..tables.table import Table
from ..wording import InputError
from .algorithms import rules_for
from .sample import Sample
from .settings import Settings


class ValidationSplit(Group):
    validation_share = Setting[float | None](AMOUNT, None)
    seed = Setting[int](whole(-math.inf), 0)
    validation_swap = Setting[tuple[str, ...]](IDS, ())  # rows that change sides after the draw

    def applied(self, table: Table, settings: Settings) -> Settings:
        if self.validation_share is None:
            return settings
        drawn = set(drawn_validation(table, settings, self.validation_share, self.seed))
        rows = table.rows(drawn.symmetric_difference(self.validation_swap))
        return settings.but(validation=tuple(table.ids[row] for row in rows))


def drawn_validation(table: Table, settings: Settings, share: float, seed: int) -> tuple[str, ...]:
    """The ids of about this share of each class; with no classes, of all rows."""
    if not 0 < share < 1:
        raise InputError("setting.bad-share", value=plain(share))
    by_class = rules_for(Sample.of(table), settings).target.classes
    stream = random.Random(seed)  # `random.random` gives the same stream in every Python
    draws = np.array([stream.random() for _ in table.ids])
    in_order = np.lexsort((draws, table.target.codes) if by_class else (draws,))
    # Walking through the classes, a row is taken whenever the running share passes a whole number.
    quota = np.floor(np.arange(len(table) + 1) * share + 0.5)
    return tuple(table.ids[row] for row in np.sort(in_order[np.diff(quota) > 0]))
