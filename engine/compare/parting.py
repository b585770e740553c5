"""The first node where two trees of one table part, and the cause."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..explain.scene import Scene
from ..trees.candidates import Candidate
from ..trees.grow import rescored
from ..trees.rules import Stop, Verdict
from ..trees.settings import Settings
from ..trees.splits import Shape
from ..trees.tree import Node, Tree
from ..wording import Message, Voice

# The algorithms in a line, each one rule away from the next. Walking along it from one setting to
# the other, the rule to blame is the one at which the node's winner changes.
LINE = (
    ("cart", "li"),
    ("gini", "li"),
    ("id3", "li"),
    ("c4.5", "li"),
    ("c4.5", "zhou"),
    ("j48", "li"),
)
RULES_BETWEEN = ("binary", "impurity", "ratio", "mean-gain", "j48")

Test = tuple[int, frozenset[bytes]] | None


def _test(node: Node) -> Test:
    """Two tests are the same if they divide the same attribute's rows alike, however written."""
    if node.split is None:
        return None
    parts = node.split.divide(node.sample)
    return node.split.attribute, frozenset(part.rows.tobytes() for part in parts if part)


def paired_nodes(a: Tree, b: Tree) -> Iterator[tuple[Node, Node]]:
    """Nodes that the same tests lead to in both trees, level by level."""
    pairs = [(a.root, b.root)]
    for x, y in pairs:
        yield x, y
        if x.split is not None and _test(x) == _test(y):
            twins = {child.sample.rows.tobytes(): child for child in b.children(y)}
            pairs += [(c, twins[c.sample.rows.tobytes()]) for c in a.children(x) if c.sample]


def first_parting(a: Tree, b: Tree) -> tuple[Node, Node] | None:
    return next(((x, y) for x, y in paired_nodes(a, b) if _test(x) != _test(y)), None)


def causes(a: Tree, x: Node, b: Tree, y: Node) -> list[Message]:
    """Why x and y, which hold the same rows, are treated differently."""
    for side, tree, node in (("left", a, x), ("right", b, y)):
        told = {"side": Message(f"compare.{side}")}
        if node.split is not None and node.choice is not None and node.choice.greedy is not None:
            return [Message("compare.by-hand", **told)]
        if node.stop is Stop.PRUNED:
            return [
                Message("compare.pruned", method=Message(f"prune.{tree.settings.pruning}"), **told)
            ]
        if node.stop is not None:
            kind = (
                "limit"
                if node.stop in (Stop.MAX_DEPTH, Stop.MIN_WEIGHT, Stop.MIN_GAIN)
                else "stops"
            )
            return [Message(f"compare.{kind}", why=Message(f"stop.{node.stop}-short"), **told)]
    if not (x.choice and y.choice):
        return [Message("compare.raised")]
    start, end = _on_line(a.settings), _on_line(b.settings)
    if start == end:
        return [_tie(rescored(a, x, a.settings), rescored(b, y, b.settings))]
    way = range(start, end + 1) if start < end else range(start, end - 1, -1)
    stops = [rescored(a, x, _at(i, b.settings if i == end else a.settings)) for i in way]
    # A change that a later rule undoes is no cause.
    tests = [_test(stop.root) for stop in stops]
    since = max(i for i, test in enumerate(tests) if test == tests[0])
    links = list(zip(pairwise(way), pairwise(stops), pairwise(tests), strict=True))[since:]
    return [
        _link(RULES_BETWEEN[min(i, j)], *(trees if i < j else trees[::-1]))
        for (i, j), trees, (before, after) in links
        if before != after
    ]


def _on_line(settings: Settings) -> int:
    book = settings.book if settings.algorithm == "c4.5" else "li"
    return 0 if settings.is_regression else LINE.index((settings.algorithm, book))


def _at(position: int, settings: Settings) -> Settings:
    algorithm, book = LINE[position]
    return replace(settings, algorithm=algorithm, book=book, prune=None)


def _winner(tree: Tree) -> Candidate | None:
    return tree.root.choice.winner if tree.root.choice else None


def _label(tree: Tree) -> str | Message:
    winner = _winner(tree)
    return Scene(tree, Voice()).test_label(winner) if winner else Message("compare.a-leaf")


def _tie(a: Tree, b: Tree) -> Message:
    return Message("compare.tie", first=_label(a), second=_label(b))


def _link(rule: str, plain: Tree, other: Tree) -> Message:
    """`other` is one rule further along the line."""
    told = {"first": _label(plain), "second": _label(other)}
    was, now = _winner(plain), _winner(other)
    if was and now and plain.root.choice and other.root.choice and was.attribute != now.attribute:
        tied = (now.attribute in plain.root.choice.tied, was.attribute in other.root.choice.tied)
        if all(tied):
            return _tie(plain, other)
        if any(tied):
            return Message("compare.tie-broken", cause=Message(f"compare.{rule}-breaks"), **told)
    if rule == "j48" and was is not None:
        rule = _j48_rule(was, other.root)
    return Message(f"compare.{rule}", **told)


def _j48_rule(was: Candidate, node: Node) -> str:
    """Which of J48's own rules cost C4.5's winner its place."""
    same = node.candidate(was.attribute)
    if (
        same is None
        or same.gain is None
        or (was.shape is Shape.THRESHOLD and same.lower != was.lower)
    ):
        return "least-rows"
    if any(c.penalty for c in (same, *([node.choice.winner] if node.choice else []))):
        return "penalty"
    if node.choice is None or node.choice.verdict(same) is Verdict.BELOW_MEAN:
        return "other-mean"
    return "missing" if any(c.rho < 1 for c in node.candidates) else "other-mean"


def small_differences(a: Tree, b: Tree) -> list[Message]:
    """Of two trees that divide the rows alike."""
    said = []
    if len(a.leaves) != len(b.leaves):
        said.append(Message("compare.empty-leaves", n=abs(len(a.leaves) - len(b.leaves))))
    splits = ((x.split, y.split) for x, y in paired_nodes(a, b))
    if any(s and t and s.shape is Shape.THRESHOLD and s.cut != t.cut for s, t in splits):
        said.append(Message("compare.lowered"))
    return said


def book_difference(before: Tree, after: Tree) -> list[Message]:
    """Why the other book gives another tree; nothing, if only the notation has changed."""
    said, book = [], after.settings.book
    x, y = first_parting(before, after) or (None, None)
    if x and y and x.split and y.split:
        was, now = (after.table.attributes[split.attribute].name for split in (x.split, y.split))
        said.append(Message(f"app.book-selects-{book}", was=was, now=now))
    empty = sum(not leaf.sample for tree in (before, after) for leaf in tree.leaves)
    if empty and before.rules.has_empty_branches != after.rules.has_empty_branches:
        said.append(Message(f"app.book-branches-{book}", n=empty))
    return said
