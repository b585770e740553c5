"""The tree as it stands at a step."""

from collections.abc import Callable
from dataclasses import replace

from ..steps.blocks import DrawnNode, TreeView
from ..trees.implied import Implied
from ..trees.tree import Node
from .scene import Scene
from .telling.rows import Rows
from .telling.working import Working

MOST_COUNTS_IN_CAPTION = 3


def drawn_node(scene: Scene, node: Node, *, weights: bool = False) -> DrawnNode:
    """A node as it ends up: a test, or a leaf, perhaps with its weight under it."""
    tree, parent = scene.tree, scene.tree.parent(node)
    branch = scene.branch_label(parent.split, node.branch) if parent and parent.split else ""
    place = DrawnNode("test", "", branch, scene.condition(node), go=tree.name(node))
    if node.split is not None:
        return replace(
            place,
            label=("✎ " if node.is_by_hand and not tree.is_given else "")
            + scene.subject(node.split),
            children=tuple(child.id for child in tree.children(node)),
            collapsed_caption=scene.say("grow.collapsed", n=tree.n_leaves(node)),
        )
    outcome, caption = scene.target.outcome(node.prediction), ""
    if weights and not (isinstance(tree.table, Implied) and tree.table.uncounted):
        caption = scene.count(scene.rows(node).weight) if node.sample else scene.say("grow.empty")
    leaf = replace(place, kind="leaf", label=outcome.text, style=outcome.style)
    return replace(leaf, hollow=not node.sample, caption=caption)


def undecided(scene: Scene, drawn: DrawnNode, rows: Rows) -> DrawnNode:
    """The same place in the tree, showing only the rows that have reached it."""
    counts, mix = scene.target.counts(rows), scene.target.mix(rows)
    few = 0 < len(counts) <= MOST_COUNTS_IN_CAPTION
    label = " : ".join(counts) if few and scene.target.classes else scene.count(rows.weight)
    return replace(
        drawn, kind="mix", label=label, mix=mix, children=(), style=None, hollow=not rows
    )


def whole_tree(scene: Scene, *, weights: bool = True) -> TreeView:
    nodes = scene.tree.nodes
    return TreeView(lambda id_: drawn_node(scene, nodes[id_], weights=weights), whole=True)


def unlinked(view: TreeView) -> TreeView:
    return replace(view, node=lambda id_: replace(view.node(id_), go=""))


def tree_around(
    scene: Scene, at: Node, change: Callable[[int, DrawnNode], DrawnNode] = lambda _, drawn: drawn
) -> TreeView:
    """A finished tree with one node picked out, and the path to it lit."""
    path = tuple(node.id for node in scene.tree.path(at))

    def draw(id_: int) -> DrawnNode:
        plain = drawn_node(scene, scene.tree.nodes[id_])
        return change(id_, replace(plain, lit=id_ in path, current=id_ == at.id))

    return TreeView(draw, path)


def tree_so_far(scene: Scene, at: Node, *, decided: bool, trial: Working | None = None) -> TreeView:
    """Nodes grow in the order of their ids. A trial's branches get the ids −1, −2, …"""
    finished = tree_around(scene, at)

    def draw(id_: int) -> DrawnNode:
        if id_ < 0 and trial is not None:
            label = scene.branch_label(trial.split, ~id_)
            tried = DrawnNode("mix", "", label, lit=True, trial=True)
            return undecided(scene, tried, trial.parts[~id_])
        node, drawn = scene.tree.nodes[id_], finished.node(id_)
        if id_ == at.id and trial is not None:
            label, branches = (
                scene.subject(trial.split) + "?",
                tuple(~v for v in range(len(trial.parts))),
            )
            return replace(drawn, kind="test", label=label, children=branches, hollow=False)
        if id_ > at.id or (id_ == at.id and not decided):
            lit = drawn.lit or node.parent == at.id
            return undecided(scene, replace(drawn, lit=lit), scene.rows(node))
        return drawn

    return TreeView(draw, finished.path)


def typed_text(scene: Scene) -> str:
    """As someone would type it: a line for each branch, with indents."""
    lines = []
    for node in list(scene.tree.nodes.values())[1:] or [scene.tree.root]:
        test = "    " * (node.depth - 1) + scene.condition(node) if node.depth else ""
        lines.append(
            test + ("" if node.split else f": {scene.target.outcome(node.prediction).text}")
        )
    return "\n".join(lines)
