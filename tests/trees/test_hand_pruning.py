"""The methods that need no validation rows, against their formulas written out afresh."""

import math

import pytest
from helpers import random_columns, tree_of
from scipy import stats

from engine.trees.pruning import prune
from engine.trees.pruning.chi_square import critical_value


def errors(node):
    return node.tally.sum() - node.tally.max()


def bound(node, confidence):
    """The upper end of Wilson's interval is the larger root of (f − p)² = z² p (1 − p) / N."""
    n, z = node.tally.sum(), stats.norm.isf(confidence)
    a, b, c = 1 + z * z / n, 2 * errors(node) / n + z * z / n, (errors(node) / n) ** 2
    return (b + math.sqrt(max(0, b * b - 4 * a * c))) / (2 * a)


def sides(method, node, leaves, level):
    """Before and after."""
    n, wrong = node.tally.sum(), sum(map(errors, leaves))
    if method == "penalty":
        return wrong + level * len(leaves), errors(node) + level
    if method == "pep":
        e = wrong + len(leaves) / 2
        return e + math.sqrt(max(0, e * (n - e) / n)), errors(node) + 0.5
    filled = [leaf for leaf in leaves if leaf.tally.any()]
    if method == "bound":
        return sum(t.tally.sum() * bound(t, level) for t in filled) / n, bound(node, level)
    test = stats.chi2_contingency([t.tally[node.tally > 0] for t in filled], correction=False)
    return test.statistic, stats.chi2.isf(level, test.dof)


def leaves_left(tree, node, method, level, decided):
    """By recursion, with each decision put into `decided`."""
    children = tree.children(node)
    if method == "pep":
        leaves = [below for below in tree.subtree(node) if not below.split]
    else:
        leaves = [t for child in children for t in leaves_left(tree, child, method, level, decided)]
    if not children or (method == "chi2" and leaves != children):
        return leaves or [node]
    before, after = decided[node.id] = sides(method, node, leaves, level)
    if (after - before if method == "chi2" else before - after) > -1e-9:
        return [node]
    if method == "pep":
        return [t for child in children for t in leaves_left(tree, child, method, level, decided)]
    return leaves


@pytest.mark.parametrize(
    ("method", "level", "given"),
    [
        ("penalty", 0.5, {}),
        ("penalty", 1, {"alpha": 1}),
        ("pep", None, {}),
        ("bound", 0.25, {}),
        ("bound", 0.1, {"confidence": 0.1}),
        ("chi2", 0.05, {}),
        ("chi2", 0.3, {"significance": 0.3}),
    ],
)
def test_each_decision_and_the_pruned_tree_follow_the_formula(method, level, given):
    verdicts = set()
    for seed in range(8):
        columns = random_columns(seed, missing=0.15 * (seed % 2), rows=20)
        columns["a0"] = [y.lower() if i % 4 else "x" for i, y in enumerate(columns["y"])]
        pruning, decided = prune(tree_of(columns, prune=method, **given)), {}
        leaves = leaves_left(pruning.full, pruning.full.root, method, level, decided)
        assert [leaf.id for leaf in pruning.tree.leaves] == [leaf.id for leaf in leaves]
        assert len(pruning.decisions) == len(decided)
        for decision in pruning.decisions:
            assert (decision.before, decision.after) == pytest.approx(decided[decision.node])
            verdicts.add(decision.pruned)
    assert verdicts == {True, False}


@pytest.mark.parametrize("degrees", [1, 2, 3, 8, 51, 600, 5_001])
def test_critical_values_are_scipys(degrees):
    for level in (1e-12, 0.001, 0.05, 0.5, 0.99):
        assert critical_value(level, degrees) == pytest.approx(stats.chi2.isf(level, degrees))
