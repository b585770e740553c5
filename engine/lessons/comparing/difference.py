"""The first node where two trees of one table differ, and the cause."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ...trees.algorithms import split_of
from ...trees.criteria import ENTROPY, GINI
from ...trees.grow import rescored
from ...trees.j48 import J48
from ...trees.order import order_of
from ...trees.pruning import method_of
from ...trees.rules import Stop, Verdict
from ...trees.settings import Settings
from ...trees.splits import Candidate, PerValue, Subset, Threshold
from ...trees.tree import Node, Tree
from ...wording import Message, Voice
from ..scene import Scene

# The rules in which two settings can differ. Changing one at a time, in this order, the rule to
# blame is the one at which the node's winner changes.
RULES = ("binary", "ordinal", "lines", "impurity", "ratio", "mean-gain", "j48")

Division = tuple[str, frozenset[bytes]] | None


def _test(node: Node) -> Division:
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
        if x.split is not None and _test(x) == _test(y):
            twins = {child.sample.rows.tobytes(): child for child in b.children(y)}
            pairs += [(c, twins[c.sample.rows.tobytes()]) for c in a.children(x) if c.sample]


def first_difference(a: Tree, b: Tree) -> tuple[Node, Node] | None:
    return next(((x, y) for x, y in paired_nodes(a, b) if _test(x) != _test(y)), None)


def causes(a: Tree, x: Node, b: Tree, y: Node, say: Voice) -> list[Message]:
    """Why x and y, which hold the same rows, are treated differently."""
    stopped = []
    for side, tree, node in (("left", a, x), ("right", b, y)):
        told = {"side": Message(f"compare.{side}")}
        if node.split is not None and node.is_by_hand:
            return [Message("compare.by-hand", **told)]
        if node.stop is Stop.PRUNED:
            method = Message(f"prune.{method_of(tree.settings).name}")
            stopped.append(Message("compare.pruned", method=method, **told))
        elif node.stop == "max-leaves" and a.settings.max_leaves == b.settings.max_leaves:
            key = "leaves-spent" if order_of(a.settings) == order_of(b.settings) else "order"
            stopped.append(Message(f"compare.{key}", most=a.settings.max_leaves, **told))
        elif node.stop is not None:
            why = Message(f"stop.{node.stop}-short")
            if node.stop in (*Settings.declared, Stop.TOO_FEW):
                key = "compare.limit" if node.stop in Settings.declared else "compare.stops"
                return [Message(key, why=why, **told)]
            stopped.append(Message("compare.stops", why=why, **told))
    if any(node.split and not node.choice for node in (x, y)):
        return stopped or [Message("compare.raised")]
    # A node that was folded had chosen first, and its choice may already have been another.
    return _rules_to_blame(a, x, b, say) or stopped


def _rules_to_blame(a: Tree, node: Node, b: Tree, say: Voice) -> list[Message]:
    plain, other = sorted((a, b), key=_rules_of)
    way = [(name, rescored(node, plain, settings)) for name, settings in _way(plain, other)]
    # A change that a later rule undoes is no cause.
    tests = [_test(tree.root) for _, tree in way]
    since = max(i for i, test in enumerate(tests) if test == tests[0])
    return [
        _blamed(rule, before, after, say)
        for (_, before), (rule, after) in pairwise(way[since:])
        if _test(before.root) != _test(after.root)
    ]


def _rules_of(tree: Tree) -> tuple[bool, bool, bool, bool, bool]:
    """Each of `RULES`, last first, as whether it is further from CART's."""
    rules = tree.rules
    by_mean = rules.by_ratio and tree.settings.book == "zhou"
    is_entropy, is_multiway = rules.criterion is ENTROPY, rules.categorical_test is PerValue
    return isinstance(rules, J48), by_mean, rules.by_ratio, is_entropy, is_multiway


def _way(plain: Tree, other: Tree) -> Iterator[tuple[str, Settings]]:
    """From one tree's settings to the other's, with the rule that each step changes."""
    now, end = _spelled_out(plain), _spelled_out(other)
    yield "", now
    changes: tuple[dict[str, Any], ...] = (
        {"split": end.split},
        {"ordinal": end.ordinal},
        {"lines": end.lines},
        {"criterion": end.criterion},
        {"algorithm": "c4.5", "book": "li"} if other.rules.by_ratio > plain.rules.by_ratio else {},
        {"book": "zhou"} if any(_rules_of(other)[:2]) and not _rules_of(plain)[0] else {},
        {"algorithm": end.algorithm},
    )
    for rule, change in zip(RULES, changes, strict=True):
        yield rule, (now := now.but(**change))
    yield "tie", end


def _spelled_out(tree: Tree) -> Settings:
    split = split_of(tree.settings)
    return tree.settings.but(criterion=tree.rules.criterion.name, split=split)


def _winner(tree: Tree) -> Candidate | None:
    return tree.root.choice.winner if tree.root.choice else None


def _blamed(rule: str, plain: Tree, other: Tree, say: Voice) -> Message:
    """`other` differs from `plain` in this one rule."""
    was, now = _winner(plain), _winner(other)
    told = {
        which: Scene(tree, say).label(winner) if winner else say("compare.a-leaf")
        for which, tree, winner in (("first", plain, was), ("second", other, now))
    }
    if rule == "binary" and Subset in (plain.rules.categorical_test, other.rules.categorical_test):
        rule = "subsets"
    if rule == "impurity" and (plain.rules.criterion, other.rules.criterion) != (GINI, ENTROPY):
        one, another = (say(f"term.{Scene(tree, say).criterion.term}") for tree in (plain, other))
        rule, told = "criterion", told | {"one": one, "other": another}
    if was and now and plain.root.choice and other.root.choice and was.attribute != now.attribute:
        tied = (now.attribute in plain.root.choice.tied, was.attribute in other.root.choice.tied)
        if all(tied):
            return Message("compare.tie", **told)
        if any(tied) and not (rule == "j48" and _j48_rule(was, other.root) == "least-rows"):
            return Message("compare.tie-broken", cause=Message(f"compare.{rule}-breaks"), **told)
    if rule == "j48" and was is not None:
        rule = _j48_rule(was, other.root)
    return Message(f"compare.{rule}", **told)


def _j48_rule(was: Candidate, node: Node) -> str:
    """Which of J48's own rules cost C4.5's winner its place."""
    same = node.candidate(was.attribute)
    if same is None or same.gain is None or same.where != was.where:
        return "least-rows"
    if any(c.penalty for c in (same, *([node.choice.winner] if node.choice else []))):
        return "penalty"
    if node.choice is None:
        return "j48"
    if node.choice.verdict(same) is Verdict.BELOW_MEAN:
        return "other-mean"
    return "missing" if any(c.rho < 1 for c in node.candidates) else "other-mean"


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
