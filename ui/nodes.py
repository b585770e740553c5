"""Picking a node of the tree. The link holds its path."""

from __future__ import annotations

from typing import Any

from engine.lessons.scene import Scene
from engine.trees.tree import Node, Tree

from .session import Session
from .widgets import select

MOST_LISTED = 100


def chosen_node(session: Session, tree: Tree) -> Node:
    node = tree.node_at(session.extras.get("node", "r"))
    return node if node is not None and node.sample else tree.root


def node_picker(
    session: Session, tree: Tree, chosen: Node, *, leaves: bool = False, **more: Any
) -> None:
    """Of a large tree, the nodes nearest the root, and those around the chosen one."""
    scene = Scene(tree, session.say)
    nodes = [node for node in tree.nodes.values() if node.split or (leaves and node.sample)]
    listed = {node.id for node in sorted(nodes, key=lambda node: node.depth)[:MOST_LISTED]}
    listed |= {node.id for node in (*tree.path(chosen), *tree.children(chosen)) if node.sample}
    labels = {
        id_: scene.conditions(tree.nodes[id_]) if id_ else session.say("grow.root")
        for id_ in sorted(listed)
    }

    def use(id_: int) -> None:
        session.extras["node"] = tree.name(tree.nodes[id_])

    select("node", session.say("compare.node"), labels, chosen.id, use, **more)
