"""The order of the steps that grow a tree, and their names.

A name says what a step is about, so that a link still finds it when steps are added or the pace
changes: `r.1.2/test/密度/0.3815` is a threshold at the second child of the root's first child.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from ..tables.table import MISSING
from ..trees.candidates import Candidate, Cuts
from ..trees.splits import Shape
from ..trees.tree import Node, Tree
from .names import joined, node_at, parts_of, path_name

Pace = Literal["node", "attribute", "threshold"]
PACES: tuple[Pace, ...] = ("node", "attribute", "threshold")

MOST_VALUE_STEPS = 8  # past these, only the best test is a step; the others stay a click away
MOST_THRESHOLD_STEPS = 40


class Phase(StrEnum):
    NODE = "node"
    KNOWN = "known"
    TEST = "test"
    RATIO = "ratio"
    CHOICE = "choice"
    SPLIT = "split"
    LEAF = "leaf"
    DONE = "done"


@dataclass(frozen=True)
class Place:
    """`cut` picks one of the attribute's binary tests; without it, the best is meant."""

    node: int
    phase: Phase
    attribute: int | None = None
    cut: float | None = None


DONE = Place(0, Phase.DONE)


def places_at(tree: Tree, node: Node, pace: Pace) -> list[Place]:
    last = Place(node.id, Phase.LEAF if node.split is None else Phase.SPLIT)
    if all(candidate.gain is None for candidate in node.candidates):
        return [last]
    choice = [Place(node.id, Phase.CHOICE)] if node.choice else []
    if pace == "node":
        return [*choice, last] if node.split is None else choice
    places = [Place(node.id, Phase.NODE)]
    for candidate in node.candidates:
        if candidate.gain is not None:
            a = candidate.attribute
            if candidate.rho < 1 - 1e-12:
                places.append(Place(node.id, Phase.KNOWN, a))
            places += [Place(node.id, Phase.TEST, a, c) for c in _cuts(tree, node, candidate, pace)]
            if tree.rules.by_ratio:
                places.append(Place(node.id, Phase.RATIO, a))
    return [*places, *choice, last]


def _cuts(tree: Tree, node: Node, candidate: Candidate, pace: Pace) -> list[float | None]:
    """Each value against the rest has a step. At the slowest pace, so has each threshold."""
    if candidate.shape is Shape.ONE_VALUE:
        codes = tree.table.attributes[candidate.attribute].codes[node.sample.rows]
        values = sorted(set(codes.tolist()) - {MISSING})
        return list(map(float, values)) if 2 < len(values) <= MOST_VALUE_STEPS else [None]
    few = len(node.sample) <= MOST_THRESHOLD_STEPS + 1
    if candidate.shape is Shape.THRESHOLD and pace == "threshold" and few:
        cuts = tree.cuts(node, candidate.attribute)
        return [*(c.cut for c in cuts if len(cuts) > 1), None]
    return [None]


def index_of(cuts: Cuts, place: Place) -> int:
    return cuts.best if place.cut is None else cuts.nearest(place.cut)


def name_of(tree: Tree, place: Place) -> str:
    if place.phase is Phase.DONE:
        return place.phase.value
    parts = [path_name(tree, tree.nodes[place.node]), place.phase.value]
    if place.attribute is not None:
        column = tree.table.attributes[place.attribute]
        parts.append(column.name)
        if place.cut is not None:
            parts.append(repr(place.cut) if column.is_numeric else column.labels[int(place.cut)])
    return joined(parts)


def place_of(tree: Tree, name: str) -> Place | None:
    """None if this tree has no such step. A bare path names the node's first step."""
    if name == Phase.DONE:
        return DONE
    path, *rest = parts_of(name)
    node = node_at(tree, path)
    if node is None or len(rest) > 3:
        return None
    places = places_at(tree, node, "attribute")
    if not rest:
        return places[0]
    for place in places:
        column = None if place.attribute is None else tree.table.attributes[place.attribute]
        if rest[:2] != [place.phase, *([column.name] if column else [])]:
            continue
        if len(rest) < 3:
            return Place(node.id, place.phase, place.attribute)
        if column and place.attribute is not None and place.phase is Phase.TEST:
            if tree.rules.shapes[place.attribute] is Shape.PER_VALUE:
                return None
            with suppress(ValueError):
                cut = float(rest[2]) if column.is_numeric else column.labels.index(rest[2])
                cuts = tree.cuts(node, place.attribute)
                return Place(node.id, place.phase, place.attribute, cuts[cuts.nearest(cut)].cut)
    return None
