"""Everything besides the table that decides which tree comes out."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..wording import InputError

ALGORITHMS = ("id3", "c4.5", "gini", "cart", "regression", "j48")
BOOKS = ("zhou", "li")
PRUNINGS = ("none", "pre", "post", "loss", "ccp", "error")
REGRESSION_PRUNINGS = ("none", "ccp")
NEED_VALIDATION = ("pre", "post")


class HandChoice(NamedTuple):
    """A split that the learner chose, at the node reached by these branches (counted from 0)."""

    path: tuple[int, ...]
    attribute: str
    cut: str | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """docs/conventions.md says what each does. A limit that is None is off."""

    algorithm: str = "id3"
    book: str = "zhou"
    prefer: str | None = None
    min_gain: float | None = None
    max_depth: int | None = None
    min_weight: float | None = None
    choices: tuple[HandChoice, ...] = ()
    validation: tuple[str, ...] = ()
    prune: str | None = None
    alpha: float | None = None
    fold_ties: bool = False

    def __post_init__(self) -> None:
        for name, allowed in (("algorithm", ALGORITHMS), ("book", BOOKS), ("prune", PRUNINGS)):
            value = getattr(self, name)
            if value not in allowed and (name, value) != ("prune", None):
                raise InputError("setting.not-one-of", name=name, value=value, allowed=allowed)
        for name in ("min_gain", "max_depth", "min_weight", "alpha"):
            value = getattr(self, name)
            if value is not None and not 0 <= value < math.inf:
                raise InputError("setting.negative", name=name.replace("_", "-"), value=value)
        if self.is_regression and self.pruning not in REGRESSION_PRUNINGS:
            raise InputError("setting.not-for-regression", method=self.prune)

    @property
    def is_regression(self) -> bool:
        return self.algorithm == "regression"

    @property
    def pruning(self) -> str:
        return self.prune or ("error" if self.algorithm == "j48" else "none")

    @property
    def for_growing(self) -> Settings:
        """Without the settings that act only on a grown tree."""
        return replace(self, prune=None, alpha=None, fold_ties=False)
