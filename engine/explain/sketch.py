"""The tree as it stands at a step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ..trees.tree import Node
from .blocks import Sketch, Twig
from .exact import Rows
from .names import path_name
from .scene import Scene
from .working import Working

MOST_COUNTS_IN_CAPTION = 3


def twig_of(scene: Scene, node: Node, *, weights: bool = False) -> Twig:
    """A node as it ends up: a test, or a leaf, perhaps with its weight under it."""
    tree = scene.tree
    parent = tree.parent(node)
    branch = scene.branch_label(parent.split, node.branch) if parent and parent.split else ""
    place = Twig("test", "", branch, scene.condition(node), go=path_name(tree, node))
    if node.split is not None:
        by_hand = node.choice is not None and node.choice.greedy is not None
        return replace(
            place,
            label="✎ " * by_hand + scene.name(node.split.attribute),
            children=tuple(child.id for child in tree.children(node)),
            folded_caption=scene.say("grow.folded", n=tree.n_leaves(node)),
        )
    outcome = scene.outcome(node.prediction)
    caption = ""
    if weights:
        caption = scene.count(scene.rows(node).weight) if node.sample else scene.say("grow.empty")
    return replace(
        place,
        kind="leaf",
        label=outcome.text,
        style=outcome.style,
        hollow=not node.sample,
        caption=caption,
    )


def undecided(scene: Scene, twig: Twig, rows: Rows) -> Twig:
    """The same place in the tree, showing only the rows that have reached it."""
    counts = scene.counts(rows)
    few = 0 < len(counts) <= MOST_COUNTS_IN_CAPTION
    return replace(
        twig,
        kind="mix",
        label=" : ".join(counts) if few else scene.count(rows.weight),
        mix=scene.mix(scene.tree.rules.tally(rows.sample)),
        children=(),
        style=None,
        hollow=not rows,
    )


def whole_tree(scene: Scene, *, weights: bool = True) -> Sketch:
    return Sketch(lambda id_: twig_of(scene, scene.tree.nodes[id_], weights=weights), whole=True)


def tree_around(
    scene: Scene, at: Node, change: Callable[[int, Twig], Twig] = lambda _, twig: twig
) -> Sketch:
    """A finished tree with one node picked out, and the path to it lit."""
    path = tuple(node.id for node in scene.tree.path(at))

    def twig(id_: int) -> Twig:
        plain = twig_of(scene, scene.tree.nodes[id_])
        return change(id_, replace(plain, lit=id_ in path, current=id_ == at.id))

    return Sketch(twig, path)


def tree_so_far(scene: Scene, at: Node, *, decided: bool, trial: Working | None = None) -> Sketch:
    """Nodes grow in the order of their ids. A trial's branches get the ids −1, −2, …"""
    path = tuple(node.id for node in scene.tree.path(at))

    def twig(id_: int) -> Twig:
        if id_ < 0 and trial is not None:
            label = scene.branch_label(trial.split, ~id_)
            tried = Twig("mix", "", label, lit=True, trial=True)
            return undecided(scene, tried, trial.parts[~id_])
        node = scene.tree.nodes[id_]
        drawn = replace(twig_of(scene, node), lit=id_ in path, current=id_ == at.id)
        if id_ == at.id and trial is not None:
            branches = tuple(~v for v in range(len(trial.parts)))
            label = trial.column.name + "?"
            return replace(drawn, kind="test", label=label, children=branches, hollow=False)
        if id_ > at.id or (id_ == at.id and not decided):
            return undecided(
                scene, replace(drawn, lit=drawn.lit or node.parent == at.id), scene.rows(node)
            )
        return drawn

    return Sketch(twig, path)
