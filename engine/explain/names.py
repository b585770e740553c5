"""How links and flags spell a node, and a list of parts that may hold any text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from urllib.parse import unquote

from ..trees.tree import Node, Tree


def path_text(branches: Iterable[int]) -> str:
    """
    >>> path_text(()), path_text((0, 1))
    ('r', 'r.1.2')
    """
    return ".".join(["r", *(str(branch + 1) for branch in branches)])


def branches_in(path: str) -> tuple[int, ...] | None:
    if not re.fullmatch(r"r(\.[1-9][0-9]{0,5})*", path):
        return None
    return tuple(int(branch) - 1 for branch in path.split(".")[1:])


def branches_to(tree: Tree, node: Node) -> tuple[int, ...]:
    return tuple(step.branch for step in tree.path(node)[1:])


def path_name(tree: Tree, node: Node) -> str:
    return path_text(branches_to(tree, node))


def node_at(tree: Tree, path: str) -> Node | None:
    branches, node = branches_in(path), tree.root
    for branch in branches or ():
        children = tree.children(node)
        if branch >= len(children):
            return None
        node = children[branch]
    return None if branches is None else node


def joined(parts: Iterable[str]) -> str:
    return "/".join(part.replace("%", "%25").replace("/", "%2F") for part in parts)


def parts_of(name: str) -> list[str]:
    """
    >>> parts_of(joined(["r", "km/h", "50%"]))
    ['r', 'km/h', '50%']
    """
    return [unquote(part) for part in name.split("/")]
