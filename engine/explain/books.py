"""Why the same table and algorithm can give a different tree in the other book."""

from __future__ import annotations

from collections.abc import Iterator

from ..trees.tree import Node, Tree
from ..wording import Message


def _test(node: Node) -> tuple[int, float | None] | None:
    return (node.split.attribute, node.split.cut) if node.split else None


def paired_nodes(a: Tree, b: Tree) -> Iterator[tuple[Node, Node]]:
    """Nodes that the same tests lead to in both trees, in the order of growth."""
    waiting = [(a.root, b.root)]
    while waiting:
        x, y = waiting.pop()
        yield x, y
        if x.split is not None and _test(x) == _test(y):
            with_rows = ([c for c in tree.children(n) if c.sample] for tree, n in ((a, x), (b, y)))
            waiting += reversed(list(zip(*with_rows, strict=False)))


def book_difference(before: Tree, after: Tree) -> list[Message]:
    """Nothing, if only the notation has changed."""
    said = []
    names = [column.name for column in after.table.attributes]
    for x, y in paired_nodes(before, after):
        if x.split and y.split and _test(x) != _test(y):
            was, now = names[x.split.attribute], names[y.split.attribute]
            said.append(Message(f"app.book-selects-{after.settings.book}", was=was, now=now))
            break
    empty = sum(not leaf.sample for tree in (before, after) for leaf in tree.leaves)
    if empty:
        said.append(Message(f"app.book-branches-{after.settings.book}", n=empty))
    return said
