"""A table's rows, sent down a given tree. Each node also keeps what we would have done there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ...tables.table import Floats, Ints, Table
from ..algorithms import algorithm_of, criterion_of, rules_for
from ..criteria import shares, total
from ..filling import typical
from ..grow import Allowance, decisions_at, hold_out, new_node, with_levels
from ..implied import Implied, check_has_rows
from ..rules import Choice, Rules, Stop
from ..sample import Sample
from ..settings import Settings
from ..splits import NO_BRANCH, UNKNOWN, AttributeTest, Candidate, Line, Split, Threshold, midpoint
from ..splits.written import COMPARISONS, Condition, Conditions, Written
from ..targets import Classes
from ..tree import Node, Tree
from .meaning import Asked, Meaning
from .sketch import Fork, Leaf, Sketch, fault

WEKA_DECIMALS = 6


def settings_for(sketch: Sketch, settings: Settings) -> Settings:
    """A tree that was printed as a regression is one, unless the settings say what to predict."""
    is_open = not {"algorithm", "criterion"} & set(settings.options)
    is_news = sketch.predicts_numbers and is_open and criterion_of(settings).target is Classes
    return settings.but(algorithm="regression") if is_news else settings


def given_tree(sketch: Sketch, table: Table, settings: Settings) -> Tree:
    """Its tests and its leaves are the sketch's. Where we would differ, a test is one "by hand"."""
    tree = followed(sketch, table, settings)
    if not isinstance(table, Implied):
        _score(tree, frozenset(range(len(table.attributes), len(tree.table.attributes))))
    return tree


def followed(sketch: Sketch, table: Table, settings: Settings) -> Tree:
    """As `given_tree`, but with no other test scored."""
    classes = criterion_of(settings).target is Classes
    meaning = Meaning(sketch, with_levels(table, settings), settings, classes=classes)
    if settings.validation:
        check_has_rows(table)
    training, held_out = hold_out(meaning.table, settings)
    prunes_unasked = algorithm_of(settings).prune != "none"
    rules = rules_for(training, settings.assuming(prune="none") if prunes_unasked else settings)
    nodes: dict[int, Node] = {}
    allowance = Allowance()
    waiting = [(sketch.root, new_node(training, rules))]
    while waiting:
        part, node = waiting.pop()
        node.id = len(nodes)
        nodes[node.id] = node
        if isinstance(part, Leaf):
            _give(node, meaning.prediction(part, classes=classes), rules)
            continue
        test, cut = _test_of(part, node.sample, meaning, rules, sketch)
        node.split, own = _split(rules, node.sample, test, cut, len(part.branches))
        node.choice = Choice(own, ())
        children = [
            new_node(rows, rules, node, v) for v, rows in enumerate(node.split.divide(node.sample))
        ]
        allowance.spend(rows=sum(len(child.sample) for child in children))
        for branch, child in reversed(list(zip(part.branches, children, strict=True))):
            child.parent = node.id
            waiting.append((branch.below, child))
    return Tree(rules, nodes, held_out, is_given=True)


def _give(leaf: Node, prediction: float, rules: Rules) -> None:
    is_own = prediction == leaf.prediction
    leaf.prediction = prediction
    leaf.is_overruled = not is_own
    leaf.stop = Stop.GIVEN
    if is_own and not leaf.sample:
        leaf.stop = Stop.EMPTY
    elif is_own and rules.target.is_pure(leaf.sample, leaf.tally):
        leaf.stop = Stop.PURE


def _test_of(
    fork: Fork, sample: Sample, meaning: Meaning, rules: Rules, sketch: Sketch
) -> tuple[AttributeTest, Any]:
    if line := meaning.lines.get(id(fork)):
        pair, cut = line
        ours = (test.attribute for test in rules.tests if test.attributes == pair)
        return Line(rules.table, next(ours, pair[0]), pair, [cut], searched=False), cut
    attribute, asked = meaning.tests[id(fork)]
    conditions: dict[Condition, Asked] = {}
    meant: dict[float, float] = {}
    for own in asked:
        condition = meaning.condition(attribute, own)
        if condition.sign in COMPARISONS and isinstance(rules.tests[attribute], Threshold):
            (printed,) = condition.values
            if printed not in meant:
                meant[printed] = _meant(printed, own.words[0], sample, attribute, rules, sketch)
            condition = condition._replace(values=(meant[printed],))
        if condition in conditions and condition.values:
            raise fault(own.line, "repeated", name=fork.name, value=own.words[0])
        conditions[condition] = own
    if len(conditions) < len(asked):
        raise fault(fork.line, "repeated", name=fork.name, value=asked[0].words[0])
    test = meaning.written(attribute)
    test.filled = rules.tests[attribute].filled
    return test, tuple(conditions)


def _meant(
    printed: float, text: str, sample: Sample, attribute: int, rules: Rules, sketch: Sketch
) -> float:
    """The best of the node's thresholds that rounds or cuts off to the printed one; else that.

    Nobody rounds to a whole number, and Weka drops the last zeros of its six decimals.
    """
    decimals = re.fullmatch(r"[-+−]?[0-9]*(?:\.([0-9]*))?", text)
    if decimals is None or sketch.form == "json" or isinstance(rules.table, Implied):
        return printed
    places = WEKA_DECIMALS if sketch.form == "weka" else len(decimals[1] or "")
    known = rules.tests[attribute].values(sample)
    values = np.unique(known[~np.isnan(known)])
    if not places or len(values) < 2:
        return printed
    unit = 10.0**-places
    slack = 1e-7 * abs(printed) if sketch.form == "scikit-learn" else unit * 1e-6  # its float32

    def fits(thresholds: Floats) -> Ints:
        beyond = (thresholds - printed) * (-1 if text[0] in "-−" else 1)
        return np.flatnonzero((beyond >= -unit / 2 - slack) & (beyond < unit - slack))

    every = rules.table.attributes[attribute].by_code
    if sketch.form == "weka" and len(same := every[fits(every)]):  # it cuts at a value of the table
        return float(same[np.abs(same - printed).argmin()])
    fitting = fits(values[:-1] / 2 + values[1:] / 2)
    if len(fitting) < 2:
        return midpoint(*values[fitting[0] :][:2].tolist()) if len(fitting) else printed
    plain = Rules(
        rules.training,
        Settings(fill=rules.settings.fill),
        rules.criterion,
        rules.categorical_test,
        False,
    )
    cuts = plain.cuts(sample, attribute)
    gains = cuts.gains[fitting]
    best = fitting[(gains >= gains.max() - plain.tolerance(plain.target.tally(sample))).argmax()]
    return float(cuts.some([best])[0].cut)


def _split(
    rules: Rules, sample: Sample, test: AttributeTest, cut: Any, n: int
) -> tuple[Split, Candidate]:
    """A value that was given no branch is scored as if it had one of its own."""
    taken = Split(test, cut, np.ones(n)).branches_of(sample)
    sizes = np.bincount(taken[taken >= 0], sample.weights[taken >= 0], n).astype(float)
    split = Split(test, cut, shares(sizes) if sizes.any() else np.full(n, 1 / n))
    if rules.settings.fill and sample:
        split.stand_in = typical(sample, test.attribute)
    if isinstance(test, Written) and (taken == NO_BRANCH).any():
        cut = _completed(cut, test.values(sample)[taken == NO_BRANCH])
        n = len(cut)
        taken = Split(test, cut, np.ones(n)).branches_of(sample)
    return split, scored(rules, sample, test, cut, taken, n)


def _completed(cut: Conditions, stranded: Floats) -> Conditions:
    values = np.unique(stranded).tolist()
    if all(condition.sign == "=" for condition in cut):
        return (*cut, *(Condition("=", (value,)) for value in values))
    opposite = {"<=": ">", "<": ">=", ">": "<=", ">=": "<"}.get(cut[0].sign)
    if opposite and len(cut) == 1 and cut[0].holding is None:
        return (*cut, Condition(opposite, cut[0].values))
    return (*cut, Condition("in", tuple(values)))


def scored(
    rules: Rules, sample: Sample, test: AttributeTest, cut: Any, taken: Ints, n: int
) -> Candidate:
    """The evidence for one test, which sends each row to the branch `taken`, of `n`."""
    known = taken != UNKNOWN
    counts = np.zeros((n, rules.target.width))
    if not known.any():
        return Candidate(test, cut, counts, 0.0, 0.0, 0.0, 0.0)
    np.add.at(counts, taken[known], rules.target.row_tallies([sample]).T[known])
    rho = min(1.0, float(sample.weights[known].sum()) / sample.weight)
    gain = rho * float(rules.criterion.gain(counts, total(counts)))
    information = rules.split_information(counts[..., None], np.array([sample.weight]))
    return Candidate(test, cut, counts, rho, gain, information.item(), 0.0)


def parting(split: Split, sample: Sample) -> bytes:
    """The same for two tests that part these rows alike, in whatever order their branches come."""
    taken = split.branches_of(sample)
    _, first, inverse = np.unique(taken, return_index=True, return_inverse=True)
    return np.where(taken == UNKNOWN, UNKNOWN, first[inverse]).tobytes()


def own_split(node: Node) -> Split:
    """A given node's test, with a branch for every row."""
    assert node.choice is not None
    own = node.choice.winner
    return Split(own.test, own.where, np.ones(len(own.counts)))


def used_up_above(
    tree: Tree, rules: Rules, barred: frozenset[int] = frozenset()
) -> dict[int, frozenset[int]]:
    """By node: the categories that a test on its path has given a branch for each value."""
    spendable = {test.attribute for test in rules.competing if test.uses_up}
    used = {0: barred}
    for node in tree.forks:
        assert node.split is not None
        test, cut = node.split.test, node.split.cut
        is_by_value = isinstance(test, Written) and all(own.sign == "=" for own in cut)
        spent = spendable & {test.attribute} if is_by_value else set()
        used |= dict.fromkeys((child.id for child in tree.children(node)), used[node.id] | spent)
    return used


def levels_of(tree: Tree) -> Iterator[list[Node]]:
    level = [tree.root]
    while level:
        yield level
        level = [child for node in level for child in tree.children(node)]


def _score(tree: Tree, barred: frozenset[int]) -> None:
    used, allowance = used_up_above(tree, tree.rules, barred), Allowance()
    for level in levels_of(tree):
        ours = [replace(node, split=None, choice=None) for node in level]
        decisions_at(ours, [used[node.id] for node in level], tree.rules, allowance)
        for node, twin in zip(level, ours, strict=True):
            _compare(node, twin)


def _compare(node: Node, ours: Node) -> None:
    if node.split is None:
        node.candidates, node.choice = ours.candidates, ours.choice
        if ours.stop and not node.is_overruled:
            node.stop = ours.stop
    elif ours.choice is not None and node.choice is not None:
        own, greedy = node.choice.winner, ours.choice.winner
        our_parts = ours.split and parting(ours.split, node.sample)
        if greedy.attribute == own.attribute and our_parts == parting(own_split(node), node.sample):
            node.choice = replace(ours.choice, winner=own._replace(penalty=greedy.penalty))
        else:
            node.choice = replace(ours.choice, winner=own, greedy=greedy)
        node.candidates = ours.candidates
