"""Why two trees of one table part at a node. A cause is found by trying the change."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, pairwise
from typing import Any

from ...settings.setting import DECLARED
from ...trees.algorithms import criterion_of, split_of
from ...trees.grow import grow, rescored, rescored_by
from ...trees.j48 import J48, OWN_RULES, without_rules
from ...trees.order import order_of
from ...trees.pruning import method_of, prune
from ...trees.rules import Stop
from ...trees.settings import Settings
from ...trees.splits import Candidate, PerValue, Subset
from ...trees.tree import Node, Tree
from ...wording import InputError, Message, Voice
from ..scene import Scene
from .difference import division, paired_nodes

# The rules of scoring in which two settings can differ, each with a sentence of its own. Changing
# one at a time, in this order, the rule to blame is the one at which the node's winner changes.
RULES = ("binary", "ordinal", "lines", "impurity", "ratio", "mean-gain", "j48")
TOLD_AS_RULES = ("algorithm", "book", "criterion", "split", "ordinal", "lines", "prefer")


def causes(a: Tree, x: Node, b: Tree, y: Node, say: Voice) -> list[Message]:
    """Why x and y, which hold the same rows, are treated differently."""
    sides = [("left", a, x, b, y), ("right", b, y, a, x)]
    for side, _, node, *_ in sides:
        if node.split is not None and node.is_by_hand:
            return [Message("compare.by-hand", side=Message(f"compare.{side}"))]
    # A node that was pruned had chosen first, and its choice may already have been another.
    has_chosen = all(node.choice or not node.split for node in (x, y))
    rules = _rules_to_blame(a, x, b, say) if has_chosen else []
    sides.sort(key=lambda side: (side[2].split is not None, side[2].choice is not None))
    for side, tree, node, other, twin in sides[: 1 if rules else None]:
        flags = [flag for flag in Settings.declared if not rules or flag not in TOLD_AS_RULES]
        if found := _setting_to_blame(side, tree, node, other, twin, flags, say):
            return [*found, *rules]
    return rules or _why_it_stopped(*sides[0][:3])


def _spelled(settings: Settings) -> dict[str, str]:
    """Each setting that is in force, though it be the algorithm's own."""
    named = {"algorithm": settings.algorithm, "book": settings.book}
    return (
        settings.in_force | named | {"prune": method_of(settings).name, "order": order_of(settings)}
    )


def _setting_to_blame(
    side: str, tree: Tree, node: Node, other: Tree, twin: Node, flags: list[str], say: Voice
) -> list[Message]:
    """The one that, set as on the other side, gives the other's test here, or ends a leaf."""
    ours, theirs = _spelled(tree.settings), _spelled(other.settings)
    given = tree.settings.options | other.settings.options
    differing = [flag for flag in reversed(flags) if ours.get(flag) != theirs.get(flag)]
    # What was given comes first, and what acts last: pruning, and then the limits.
    for flag in sorted(differing, key=lambda flag: flag not in given and flag != "prune"):
        with suppress(InputError):
            settings = tree.settings.without(flag).assuming(**{DECLARED[flag].keyword: None})
            settings = settings.with_options({flag: theirs[flag]} if flag in theirs else {})
            tried = prune(grow(tree.table, settings)).tree
            now = next((n for o, n in paired_nodes(other, tried) if o is twin), None)
            is_undone = now and (division(now) == division(twin) or (now.split and not node.split))
            if now is None or not is_undone:
                continue
            told = {
                "side": Message(f"compare.{side}"),
                "test": Scene(tried, say).label(now.split) if now.split else say("compare.a-leaf"),
                "setting": DECLARED[flag].told(ours.get(flag) or theirs[flag], say),
                "other": DECLARED[flag].told(theirs.get(flag, ""), say),
                "flag": flag,
            }
            change = "without" if flag not in theirs or theirs[flag] == "none" else "instead"
            change = "with" if flag not in ours else change
            return [
                Message(f"compare.setting-{change}", **told),
                *_why_it_stopped(side, tree, node),
            ]
    return []


def _why_it_stopped(side: str, tree: Tree, node: Node) -> list[Message]:
    told = {"side": Message(f"compare.{side}")}
    if node.stop is Stop.PRUNED:
        method = Message(f"prune.{method_of(tree.settings).name}")
        return [Message("compare.pruned", method=method, **told)]
    if node.stop is not None:
        return [Message("compare.stops", why=Message(f"stop.{node.stop}-short"), **told)]
    return [] if node.choice else [Message("compare.raised", **told)]


def _rules_to_blame(a: Tree, node: Node, b: Tree, say: Voice) -> list[Message]:
    plain, other = sorted((a, b), key=_rules_of)
    way: list[tuple[str, Tree]] = []
    for name, settings in _way(plain, other):
        with suppress(InputError):  # a step between the two may be no setting that exists
            way.append((name, rescored(node, plain, settings)))
    # A change that a later rule undoes is no cause.
    tests = [division(tree.root) for _, tree in way]
    since = max(i for i, test in enumerate(tests) if test == tests[0])
    return [
        message
        for (_, before), (rule, after) in pairwise(way[since:])
        if rule and division(before.root) != division(after.root)
        for message in _blamed(rule, before, after, say)
    ]


def _rules_of(tree: Tree) -> tuple[bool, bool, bool, bool, bool]:
    """Each of `RULES`, last first, as whether it is further from CART's."""
    rules = tree.rules
    by_mean = rules.by_ratio and tree.settings.book == "zhou"
    is_entropy, is_multiway = rules.criterion.name == "entropy", rules.categorical_test is PerValue
    return isinstance(rules, J48), by_mean, rules.by_ratio, is_entropy, is_multiway


def _way(plain: Tree, other: Tree) -> Iterator[tuple[str, Settings]]:
    """From one tree's settings to the other's, with the rule that each step changes."""
    now, end = (
        settings.but(criterion=criterion_of(settings).name, split=split_of(settings))
        for settings in (plain.settings, other.settings)
    )
    yield "", now
    rest = (s for flag, s in Settings.of_stage("tests").items() if flag not in TOLD_AS_RULES)
    yield "", (now := now.but(**{setting.keyword: end[setting.flag] for setting in rest}))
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


def _winner(tree: Tree) -> Candidate | None:
    return tree.root.choice.winner if tree.root.choice else None


def _blamed(rule: str, plain: Tree, other: Tree, say: Voice) -> list[Message]:
    """`other` differs from `plain` in this one rule."""
    was, now = _winner(plain), _winner(other)
    told = {
        which: Scene(tree, say).label(winner) if winner else say("compare.a-leaf")
        for which, tree, winner in (("first", plain, was), ("second", other, now))
    }
    if rule == "j48":
        return [Message(f"compare.{name}", **told) for name in _rules_of_j48(plain, other)]
    if rule == "binary" and Subset in (plain.rules.categorical_test, other.rules.categorical_test):
        rule = "subsets"
    criteria = (plain.rules.criterion.name, other.rules.criterion.name)
    if rule == "impurity" and criteria != ("gini", "entropy"):
        one, another = (say(f"term.{Scene(tree, say).criterion.term}") for tree in (plain, other))
        rule, told = "criterion", told | {"one": one, "other": another}
    if was and now and plain.root.choice and other.root.choice and was.attribute != now.attribute:
        tied = (now.attribute in plain.root.choice.tied, was.attribute in other.root.choice.tied)
        if all(tied) or rule == "tie":
            return [Message("compare.tie", **told)]
        if any(tied):
            return [Message("compare.tie-broken", cause=Message(f"compare.{rule}-breaks"), **told)]
    return [Message(f"compare.{rule}", **told)]


def _rules_of_j48(books: Tree, weka: Tree) -> tuple[str, ...]:
    """The fewest of J48's own rules without which it would choose as the books' C4.5 does."""
    assert isinstance(weka.rules, J48)
    for names in (some for n in range(len(OWN_RULES)) for some in combinations(OWN_RULES, n + 1)):
        tried = rescored_by(without_rules(weka.rules, names), weka.root, weka)
        if division(tried.root) == division(books.root):
            return names
    return tuple(OWN_RULES)
