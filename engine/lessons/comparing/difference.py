"""The first node where two trees of one table differ."""

from collections.abc import Iterator

from ...trees.splits import Threshold
from ...trees.tree import Node, Tree
from ...wording import Message, Voice
from ..scene import Scene

Division = tuple[str, frozenset[bytes]] | None


def division(node: Node) -> Division:
    """Two tests are the same if they divide the same attribute's rows alike, however written."""
    if node.split is None:
        return None
    parts = node.split.divide(node.sample)
    return node.split.test.name, frozenset(part.rows.tobytes() for part in parts if part)


def paired_nodes(a: Tree, b: Tree) -> Iterator[tuple[Node, Node]]:
    """Nodes that the same tests lead to in both trees, level by level."""
    pairs = [(a.root, b.root)]
    for x, y in pairs:
        yield x, y
        if x.split is not None and division(x) == division(y):
            twins = {child.sample.rows.tobytes(): child for child in b.children(y)}
            pairs += [(c, twins[c.sample.rows.tobytes()]) for c in a.children(x) if c.sample]


def first_difference(a: Tree, b: Tree) -> tuple[Node, Node] | None:
    return next(((x, y) for x, y in paired_nodes(a, b) if division(x) != division(y)), None)


def small_differences(a: Tree, b: Tree) -> list[Message]:
    """Of two trees that divide the rows alike."""
    notices = []
    if len(a.leaves) != len(b.leaves):
        notices.append(Message("compare.empty-leaves", n=abs(len(a.leaves) - len(b.leaves))))
    splits = ((x.split, y.split) for x, y in paired_nodes(a, b))
    if any(s and t and isinstance(s.test, Threshold) and s.cut != t.cut for s, t in splits):
        notices.append(Message("compare.lowered"))
    return notices


def book_difference(before: Tree, after: Tree, say: Voice) -> list[Message]:
    """Why the other book gives another tree; nothing, if only the notation has changed."""
    notices, book = [], after.settings.book
    x, y = first_difference(before, after) or (None, None)
    if x and y and x.split and y.split and after.rules.by_ratio:
        was, now = map(Scene(after, say).name, (x.split.attribute, y.split.attribute))
        notices.append(Message(f"app.book-selects-{book}", was=was, now=now))
    empty = sum(not leaf.sample for tree in (before, after) for leaf in tree.leaves)
    if empty and before.rules.has_empty_branches != after.rules.has_empty_branches:
        notices.append(Message(f"app.book-branches-{book}", n=empty))
    return notices
