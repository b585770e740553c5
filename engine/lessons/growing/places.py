"""The order of the steps that grow a tree, and their names.

A name says what a step is about, so that a link still finds it when steps are added or the pace
changes: `r.1.2/test/密度/0.3815` is a threshold at the second child of the root's first child.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Any, Literal, NamedTuple

from ...trees.paths import attribute_and_cut, joined, words_of
from ...trees.splits import Line
from ...trees.tree import Node, Tree
from ...wording import InputError
from ..telling.splits import SPLIT_TELLINGS

Pace = Literal["node", "attribute", "threshold"]
PACES: tuple[Pace, ...] = ("node", "attribute", "threshold")
DONE = "done"


class Phase(StrEnum):
    NODE = "node"
    KNOWN = "known"
    TEST = "test"
    RATIO = "ratio"
    CHOICE = "choice"
    SPLIT = "split"
    LEAF = "leaf"


class Place(NamedTuple):
    """`cut` picks one of the attribute's cuts; without it, the best is meant."""

    node: Node
    phase: Phase
    attribute: int | None = None
    cut: Any = None


def places_at(tree: Tree, node: Node, pace: Pace) -> list[Place]:
    last = Place(node, Phase.LEAF if node.split is None else Phase.SPLIT)
    if not (splittable := node.splittable):
        return [last]
    choice = [Place(node, Phase.CHOICE)] if node.choice else []
    if pace == "node":
        return [*choice, last] if node.split is None else choice
    places = [Place(node, Phase.NODE)]
    for candidate in splittable:
        test, a = candidate.test, candidate.attribute
        if not candidate.is_complete:
            places.append(Place(node, Phase.KNOWN, a))
        cuts, slowly = partial(tree.cuts, node, a), pace == "threshold"
        stepped = SPLIT_TELLINGS[type(test)].stepped(test, node.sample, cuts, slowly)
        if node.is_by_hand and node.split and node.split.test is test and isinstance(test, Line):
            stepped = [*(stepped if test.competes else []), node.split.cut]
        places += [Place(node, Phase.TEST, a, cut) for cut in stepped]
        if tree.rules.by_ratio:
            places.append(Place(node, Phase.RATIO, a))
    return [*places, *choice, last]


def name_of(tree: Tree, place: Place) -> str:
    words = [tree.name(place.node), place.phase.value]
    if place.attribute is not None:
        test = tree.rules.tests[place.attribute]
        words += [test.name] if place.cut is None else [test.name, test.cut_name(place.cut)]
    return joined(words)


def namer(tree: Tree, place: Place) -> Callable[[Any], str]:
    """It names the step of any cut of this place's attribute."""
    assert place.attribute is not None
    test, best = tree.rules.tests[place.attribute], name_of(tree, place._replace(cut=None))
    return lambda cut: best if cut is None else f"{best}/{joined([test.cut_name(cut)])}"


def node_named(tree: Tree, name: str) -> Node:
    """By its path, such as r.1.2, or by its id in the JSON."""
    is_id = name.isdecimal() and len(name) < 10
    if node := tree.nodes.get(int(name)) if is_id else tree.node_at(name):
        return node
    nearest = sorted(tree.nodes.values(), key=lambda node: node.depth)[:9]
    raise InputError("export.no-node", name=name, names=list(map(tree.name, nearest)))


def place_of(tree: Tree, places: list[Place], name: str) -> Place:
    """Which of a node's places, or of their other cuts, has this name. A bare path is the first."""
    _, *words = words_of(name)
    if not words:
        return places[0]
    alike = [place for place in places if place.phase == words[0]]
    if alike and alike[0].attribute is None and len(words) == 1:
        return alike[0]
    by_name = {
        name: place
        for place in alike
        if place.attribute is not None
        for name in tree.rules.tests[place.attribute].names
    }
    for attribute, cut in attribute_and_cut(words[1:]):
        if (place := by_name.get(attribute)) and place.attribute is not None:
            if cut is None:
                return place._replace(cut=None)
            cuts = tree.cuts(place.node, place.attribute)
            if place.phase is Phase.TEST and (found := cuts.find(cut)) is not None:
                return place._replace(cut=cuts[found].cut)
            alike = [place._replace(cut=c.cut) for c in cuts.some(range(min(len(cuts), 9)))]
    names = dict.fromkeys(name_of(tree, place) for place in alike or places)
    raise InputError("link.no-step", name=name, names=list(names))
