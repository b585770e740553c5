"""Everything besides the table that decides which tree comes out.

docs/conventions.md says what each does. What is None is off, or left to the algorithm.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self, TypeVar

from ..settings import kinds
from ..settings.kinds import AMOUNT, LISTED_ABOVE, SWITCH, WHOLE, one_of
from ..settings.setting import Group, Setting
from ..tables.table import Floats, Table
from .criteria import CRITERIA, LOG_BASES, standard_deviation
from .filling import FILLS
from .paths import CHOICES, HandChoice
from .sample import Sample
from .splits import SPLITS
from .targets import TIE, Classes, Numbers, Target

BOOKS = ("zhou", "li")
T = TypeVar("T")
Stage = Literal["main", "tests", "limits", "by-hand", "pruning"]


@dataclass(eq=False, kw_only=True)
class TreeSetting(Setting[T]):
    """Its `stage` is when it acts, and its group in a menu."""

    stage: Stage = "main"
    target: type = Target  # what a tree must predict to take it
    suits: Callable[[Table], bool] = lambda _: True  # whether a table has any use for it
    on_paper: bool = True  # whether a worksheet takes it
    names_columns: bool = False
    conventions: tuple[str, ...] = ()  # its values that courses differ in


class Unsplit(NamedTuple):
    """A node as a limit sees it. `rows` is how many of the table's rows its weights stand for."""

    sample: Sample
    tally: Floats
    depth: int
    rows: float


@dataclass(eq=False, kw_only=True)
class Limit(TreeSetting[T]):
    """A node that has `reached` it is a leaf, and the flag is the reason: `stop.<flag>`."""

    stage: Stage = "limits"
    reached: Callable[[Unsplit, Any], bool] = lambda *_: False  # before any split is scored


def _is_even_enough(node: Unsplit, least_cv: float) -> bool:
    return bool(standard_deviation(node.tally) < least_cv * abs(node.sample.mean) * (1 - TIE))


def _is_pure_enough(node: Unsplit, least_share: float) -> bool:
    return bool(node.tally.max() >= least_share * node.tally.sum() * (1 - TIE))


def _numeric(table: Table) -> int:
    return sum(column.is_numeric for column in table.attributes)


def _has_categories(table: Table) -> bool:
    return _numeric(table) < len(table.attributes)


class Settings(Group):
    algorithm = TreeSetting[str](LISTED_ABOVE, "id3", named_by="algorithm.{}")
    book = TreeSetting[str](one_of(BOOKS), "zhou", named_by="option.book-{}", conventions=BOOKS)

    criterion = TreeSetting[str | None](one_of(CRITERIA), None, stage="tests")
    split = TreeSetting[str | None](one_of(SPLITS), None, stage="tests", suits=_has_categories)
    ordinal = TreeSetting[tuple[str, ...]](
        kinds.list_of("A=S<M<L"), (), stage="tests", suits=_has_categories, names_columns=True
    )
    lines = TreeSetting[bool](
        SWITCH, False, stage="tests", suits=lambda table: _numeric(table) >= 2, on_paper=False
    )
    prefer = TreeSetting[str | None](kinds.COLUMN, None, stage="tests", names_columns=True)
    log_base = TreeSetting[str](one_of(LOG_BASES), "2", stage="tests", target=Classes)
    fill = TreeSetting[str | None](
        one_of(FILLS), None, stage="tests", suits=lambda t: t.missing_cells > 0, conventions=FILLS
    )

    min_gain = Limit[float | None](AMOUNT, None)  # it is tried on the winner
    max_depth = Limit[int | None](WHOLE, None, reached=lambda node, most: node.depth >= most)
    min_weight = Limit[float | None](AMOUNT, None, reached=lambda node, n: node.rows < n - TIE)
    min_cv = Limit[float | None](AMOUNT, None, target=Numbers, reached=_is_even_enough)
    min_purity = Limit[float | None](
        kinds.PROPORTION, None, target=Classes, reached=_is_pure_enough
    )
    max_leaves = Limit[int | None](kinds.whole(1), None)  # the grower counts them
    order = TreeSetting[str | None](LISTED_ABOVE, None, stage="limits")

    choices = TreeSetting[tuple[HandChoice, ...]](CHOICES, (), stage="by-hand", on_paper=False)
    validation = TreeSetting[tuple[str, ...]](kinds.IDS, (), on_paper=False)

    prune = TreeSetting[str | None](LISTED_ABOVE, None, stage="pruning", named_by="prune.{}")
    alpha = TreeSetting[float | None](AMOUNT, None, stage="pruning")
    cost = TreeSetting[str](one_of(("impurity", "error")), "impurity", stage="pruning")
    fold_ties = TreeSetting[bool](SWITCH, False, stage="pruning")
    confidence = TreeSetting[float](kinds.probability(0.5), 0.25, stage="pruning")
    significance = TreeSetting[float](kinds.probability(), 0.05, stage="pruning")

    @classmethod
    def of_stage(cls, *stages: Stage) -> dict[str, TreeSetting[Any]]:
        """By flag. With no stage named, all."""
        own = {flag: s for flag, s in cls.declared.items() if isinstance(s, TreeSetting)}
        return {flag: s for flag, s in own.items() if not stages or s.stage in stages}

    @property
    def limits(self) -> list[tuple[Limit[Any], Any]]:
        """Those that are set, each with its value."""
        every = (s for s in self.declared.values() if isinstance(s, Limit))
        return [(limit, self[limit.flag]) for limit in every if self[limit.flag] is not None]

    @property
    def for_growing(self) -> Self:
        """Without the settings that act only on a grown tree."""
        return self.without(*self.of_stage("pruning"))

    @property
    def unlimited(self) -> Self:
        """Without the settings that decide only whether, and when, a node is split."""
        limits = self.of_stage("limits")
        return self.without(*limits).assuming(**{s.keyword: None for s in limits.values()})

    def without_choice(self, path: tuple[int, ...]) -> Self:
        """Choices below the node go too, since their nodes no longer exist."""
        return self.but(choices=tuple(c for c in self.choices if c.path[: len(path)] != path))

    def with_choice(self, new: HandChoice) -> Self:
        return self.but(choices=(*self.without_choice(new.path).choices, new))
