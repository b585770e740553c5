"""Counts alone: a node and some ways to split it, as a small table that has those counts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..spelling.counts import Group, groups_in
from ..spelling.numbers import plain
from ..tables.limits import MOST_CLASSES
from ..tables.table import Column, Floats, Table
from ..tables.weights import LARGEST_WEIGHT
from ..wording import InputError, Message
from .algorithms import criterion_of
from .given.following import scored
from .grow import grow
from .settings import Settings
from .splits import Candidate
from .splits.written import Condition, Written
from .targets import TIE, Classes
from .tree import Tree

FORMAT_VERSION = 1
SETTINGS = ("criterion", "log-base", "book")  # those that apply to counts
MOST_SPLITS = 12
MOST_BRANCHES = 50
MOST_CHARACTERS = 10_000
MOST_SINGLE_ROWS = 2_000  # past this, a row stands for many
NAMED = re.compile(r"[\s,;]*(.*\S)\s*[=:]\s*")


@dataclass(frozen=True, eq=False)
class CountedSplit:
    """`counts[v, k]` is the weight of class k in branch v."""

    name: str | None
    counts: Floats
    had_parent: bool  # whether its first group was taken as the node, and not as a branch


@dataclass(frozen=True, eq=False)
class Counts:
    """`classes` are as they were written, if they were."""

    node: Floats
    splits: tuple[CountedSplit, ...]
    classes: tuple[str, ...]

    @cached_property
    def names(self) -> list[str]:
        """Of the splits. One with no name gets the first letter that is free."""
        taken = {split.name for split in self.splits}
        letters = (letter for letter in "ABCDEFGHJKLMNPQRSTUVWXYZ" if letter not in taken)
        return [split.name or next(letters) for split in self.splits]

    @cached_property
    def table(self) -> Table:
        """An attribute for each split. A class's rows are dealt to each one's branches in turn."""
        tables = [split.counts for split in self.splits] or [self.node[None]]
        is_few = self.node.sum() <= MOST_SINGLE_ROWS and not any((t % 1).any() for t in tables)
        classes, weights, codes = [], [], []
        for k, n in enumerate(self.node.tolist()):
            ends = [table[:, k].cumsum().round(9) for table in tables]
            edges = np.arange(n + 1) if is_few else np.unique(np.concatenate([[0], *ends]))
            classes += [k] * (len(edges) - 1)
            weights += np.diff(edges).round(9).tolist()
            codes.append([own.searchsorted(edges[1:]).clip(max=len(own) - 1) for own in ends])
        columns = (
            Column(name, np.concatenate(own), [str(v + 1) for v in range(len(table))])
            for name, table, *own in zip(self.names or ["A"], tables, *codes, strict=True)
        )
        labels = self.classes or [f"C{k + 1}" for k in range(len(self.node))]
        return Table(
            [str(i + 1) for i in range(len(classes))],
            None,
            tuple(columns),
            Column("", np.array(classes), labels),
            weights=None if is_few else np.array(weights),
        )

    def tree(self, settings: Settings) -> Tree:
        """A stump, whose root has each split as an attribute."""
        if criterion_of(settings).target is not Classes:
            raise InputError("counts.of-classes")
        return grow(self.table, settings.but(max_depth=1))


def candidates_of(counts: Counts, tree: Tree) -> list[Candidate]:
    """Of every split, even one that the grower passes over because it parts nothing."""
    rows, found = tree.root.sample, []
    for a, split in enumerate(counts.splits):
        cut = tuple(Condition("=", (v,)) for v in range(len(split.counts)))
        taken = tree.table.attributes[a].codes
        found.append(scored(tree.rules, rows, Written(tree.table, a), cut, taken, len(cut)))
    return found


def best_of(scores: Sequence[float]) -> list[int]:
    """The positions of the highest, and of any that tie with it."""
    return [i for i, score in enumerate(scores) if score >= max(scores) - TIE]


def read_counts(texts: str | Sequence[str]) -> Counts:
    """Each text is a split, or a node. Lines, and semicolons, also part one from the next.

    >>> read_counts("[9+,5-] [6+,2-] [3+,3-]").splits[0].counts.tolist()
    [[6.0, 2.0], [3.0, 3.0]]
    """
    text = texts if isinstance(texts, str) else "\n".join(texts)
    if len(text) > MOST_CHARACTERS:
        raise _too_many()
    lines = re.split(r"\n|[;；](?![^\[(（【]*[\])）】])", text)
    written = [own for line in lines for own in _named_runs(list(groups_in(line)))]
    groups = [group for _, own in written for group in own]
    if not groups:
        raise InputError("counts.none")
    classes = tuple(dict.fromkeys(label for group in groups for label in group.classes))
    if classes in (("+",), ("-",)):
        classes = ("+", "-")
    width = len(classes) or len(groups[0].counts)
    tables = [
        (name, np.array([_in_order(g, classes, width) for g in own])) for name, own in written
    ]
    most_branches = max(len(table) for _, table in tables)
    if len(tables) > MOST_SPLITS or most_branches > MOST_BRANCHES or width > MOST_CLASSES:
        raise _too_many()
    return _of_one_node(tables, classes)


def _too_many() -> InputError:
    return InputError("counts.too-many", splits=MOST_SPLITS, branches=MOST_BRANCHES)


def _named_runs(groups: list[Group]) -> list[tuple[str | None, list[Group]]]:
    """A name begins another split, unless the names are those of single branches."""
    runs: list[tuple[str | None, list[Group]]] = []
    for group in groups:
        named = NAMED.fullmatch(group.before)
        if named or not runs:
            runs.append((named and named[1], []))
        runs[-1][1].append(group)
    if len(runs) > 1 and any(len(own) == 1 for _, own in runs[1:]):
        return [(None, groups)]
    return runs


def _in_order(group: Group, classes: tuple[str, ...], width: int) -> list[float]:
    if group.classes:
        by_class = dict(zip(group.classes, group.counts, strict=True))
        return [by_class.get(label, 0.0) for label in classes]
    if len(group.counts) != width:
        raise InputError("counts.widths", counts=_spelled(np.array(group.counts)), n=width)
    return list(group.counts)


def _of_one_node(tables: list[tuple[str | None, Floats]], classes: tuple[str, ...]) -> Counts:
    """Where a first group could be a parent or a branch, the others' totals decide."""

    def totals(table: Floats) -> list[Floats]:
        has_parent = len(table) > 2 and _same(table[0], table[1:].sum(axis=0))
        return [table[0]] * has_parent + [table.sum(axis=0)]

    readings = [totals(table) for _, table in tables]
    shared = (t for t in readings[0] if all(any(_same(t, x) for x in own) for own in readings))
    node = next(shared, None)
    if node is None:
        first = readings[0][0]
        i = next(i for i, own in enumerate(readings) if not _same(first, own[0]))
        told = {"first": _spelled(first), "second": _spelled(readings[i][0])}
        a, b = (tables[j][0] or Message("counts.nth", n=j + 1) for j in (0, i))
        raise InputError("counts.totals-differ", a=a, b=b, **told)
    if not 0 < node.sum() <= LARGEST_WEIGHT:
        raise InputError("counts.size", most=f"{LARGEST_WEIGHT:,.0f}")
    splits = []
    for name, table in tables:
        had_parent = not _same(node, table.sum(axis=0))
        if len(table) > 1:
            splits.append(CountedSplit(name, table[had_parent:], had_parent))
    names = [split.name for split in splits if split.name]
    for name in names:
        if names.count(name) > 1:
            raise InputError("counts.same-name", name=name)
    return Counts(node, tuple(splits), classes)


def _same(a: Floats, b: Floats) -> bool:
    return bool((np.abs(a - b) < 1e-9).all())


def _spelled(counts: Floats) -> str:
    return "[" + ", ".join(plain(round(n, 9)) for n in counts.tolist()) + "]"


def counts_json(counts: Counts, settings: Settings) -> dict[str, Any]:
    tree = counts.tree(settings)
    candidates = candidates_of(counts, tree)
    splits = [
        {
            "name": split.name,
            "counts": list(map(_whole, split.counts)),
            "branches": [float(tree.rules.criterion.impurity(branch)) for branch in split.counts],
            "gain": candidate.gain,
            "split_information": candidate.split_information,
            "gain_ratio": candidate.gain_ratio,
        }
        for split, candidate in zip(counts.splits, candidates, strict=True)
    ]
    return {
        "format": FORMAT_VERSION,
        "counts": _whole(counts.node),
        "impurity": tree.impurity(tree.root),
        "best": best_of([c.gain or 0.0 for c in candidates])[0] + 1 if candidates else None,
        "splits": splits,
    }


def _whole(counts: Floats) -> list[float]:
    return [int(n) if n.is_integer() else n for n in counts.tolist()]


def are_counts(text: str) -> bool:
    """Whether pasted text is counts, right or mistyped, and no table."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(text) > MOST_CHARACTERS or not lines or re.search(r"\[\s*[\[(]", text):
        return False
    try:
        groups = [list(groups_in(line)) for line in lines]
        is_signed = any(set(g.classes) & set("+-") for own in groups for g in own)
        if is_signed and all(groups):
            return all(len(g.counts) > 1 for g in groups[0][:1])
        is_split = all(len(own) > 1 for own in groups[1:]) and all(groups)
        return is_split and read_counts(text) is not None
    except InputError:
        return False
