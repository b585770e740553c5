"""Picking a node of the tree. The link holds its path."""

from __future__ import annotations

from engine.lessons.growing.places import node_named
from engine.lessons.scene import Scene
from engine.trees.tree import Node, Tree
from engine.wording import InputError

from ..screen.controls import SET
from ..screen.screen import Screen

MOST_LISTED = 100


def picked_node(screen: Screen, tree: Tree, *, leaves: bool = False) -> tuple[Node, str]:
    """With its picker. Of a large tree, that lists the nodes near the root and near this one."""

    def read(name: str) -> Node:
        if not (node := node_named(tree, name)).sample:
            raise InputError("practice.empty-node")
        return node

    say, scene, chosen = screen.say, Scene(tree, screen.say), screen.parameter("node", "r", read)
    nodes = [node for node in tree.nodes.values() if node.split or (leaves and node.sample)]
    listed = {node.id for node in sorted(nodes, key=lambda node: node.depth)[:MOST_LISTED]}
    listed |= {node.id for node in (*tree.path(chosen), *tree.children(chosen)) if node.sample}
    labels = {
        tree.name(node): scene.conditions(node) if node.depth else say("grow.root")
        for node in tree.nodes.values()
        if node.id in listed
    }
    return chosen, SET.select("node", say("compare.node"), labels, tree.name(chosen))
