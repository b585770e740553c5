"""Everything besides the table that decides which tree comes out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

BOOKS = ("zhou", "li")


class HandChoice(NamedTuple):
    """A split that the learner chose, at the node reached by these branches (counted from 0).

    `words` name the attribute, and perhaps then its cut.
    """

    path: tuple[int, ...]
    words: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """docs/conventions.md says what each does. What is None is off, or left to the algorithm."""

    algorithm: str = "id3"
    book: str = "zhou"
    criterion: str | None = None
    split: str | None = None
    ordinal: tuple[str, ...] = ()
    lines: bool = False
    prefer: str | None = None
    min_gain: float | None = None
    max_depth: int | None = None
    min_weight: float | None = None
    min_cv: float | None = None
    max_leaves: int | None = None
    order: str | None = None
    choices: tuple[HandChoice, ...] = ()
    validation: tuple[str, ...] = ()
    prune: str | None = None
    alpha: float | None = None
    fold_ties: bool = False
    confidence: float | None = None
    significance: float | None = None

    @property
    def for_growing(self) -> Settings:
        """Without the settings that act only on a grown tree."""
        return replace(
            self, prune=None, alpha=None, fold_ties=False, confidence=None, significance=None
        )

    @property
    def unlimited(self) -> Settings:
        """Without the settings that decide only whether, and when, a node is split."""
        unstopped = replace(self, max_depth=None, min_weight=None, min_gain=None, min_cv=None)
        return replace(unstopped, max_leaves=None, order=None)

    def without_choice(self, path: tuple[int, ...]) -> Settings:
        """Choices below the node go too, since their nodes no longer exist."""
        return replace(self, choices=tuple(c for c in self.choices if c.path[: len(path)] != path))

    def with_choice(self, new: HandChoice) -> Settings:
        return replace(self, choices=(*self.without_choice(new.path).choices, new))
