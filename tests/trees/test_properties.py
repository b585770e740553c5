"""Seeded random tables, against a brute-force splitter and scikit-learn."""

from collections import Counter

import brute_force
import numpy as np
import pytest
from comparing import MODELS, numeric_problem, shape_in_the_book, shape_of
from helpers import random_columns, table_of, tree_of

from engine.trees.grow import grow
from engine.trees.paths import HandChoice
from engine.trees.predict import Evaluation, errors_by_depth
from engine.trees.pruning import prune
from engine.trees.pruning.cost_complexity import subtrees
from engine.trees.sample import Sample
from engine.trees.settings import Settings
from engine.trees.textbook import tree_generate

ALGORITHMS = ["id3", "c4.5", "gini", "cart", "regression"]


def random_trees(algorithm, seeds):
    for seed in range(seeds):
        columns = random_columns(
            seed, missing=0.2 * (seed % 2), numeric_target=algorithm == "regression"
        )
        yield columns, tree_of(columns, algorithm=algorithm, book=["zhou", "li"][seed % 3 == 0])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_grower_agrees_with_brute_force(algorithm):
    for columns, tree in random_trees(algorithm, 60):
        brute_force.assert_agrees(tree, list(zip(*columns.values(), strict=True)))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_rows_weight_is_conserved_at_every_split(algorithm):
    for _, tree in random_trees(algorithm, 30):
        for node in (node for node in tree.nodes.values() if node.split):
            below = Counter()
            for child in tree.children(node):
                below.update(dict(zip(child.sample.rows, child.sample.weights, strict=True)))
            assert [below[row] for row in node.sample.rows] == pytest.approx(node.sample.weights)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("limits", [{}, {"max_depth": 2, "min_gain": 0.05, "min_weight": 3}])
def test_the_books_recursion_gives_the_fast_growers_tree(algorithm, limits):
    for _, full in random_trees(algorithm, 30):
        tree = grow(full.table, full.settings.but(**limits))
        attributes = set(range(len(tree.table.attributes)))
        generated = tree_generate(tree.root.sample, attributes, tree.rules)
        assert shape_in_the_book(generated) == shape_of(tree, tree.root)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_row_of_weight_three_counts_as_three_rows(algorithm):
    for seed in range(20):
        columns = random_columns(
            seed, missing=0.1 * (seed % 2), numeric_target=algorithm == "regression"
        )
        table, settings = table_of(columns), Settings(algorithm=algorithm, prune="ccp")
        weights = np.random.default_rng(seed).integers(1, 4, len(table))
        repeated = {
            name: np.repeat(np.array(c, object), weights).tolist() for name, c in columns.items()
        }
        ours = prune(grow(Sample(table, np.arange(len(table)), weights.astype(float)), settings))
        theirs = prune(grow(table_of(repeated), settings))
        assert shape_of(ours.full, ours.full.root) == shape_of(theirs.full, theirs.full.root)
        assert ours.errors == pytest.approx(theirs.errors)


@pytest.mark.parametrize("algorithm", MODELS)
@pytest.mark.parametrize("seed", range(3))
def test_each_split_of_scikit_learn_is_among_the_tied_best(algorithm, seed):
    x, y, columns = numeric_problem(seed, algorithm)
    tree, model = tree_of(columns, algorithm=algorithm, max_depth=0), MODELS[algorithm]().fit(x, y)
    reaches, theirs = model.decision_path(x).toarray(), model.tree_
    for node in np.flatnonzero(theirs.feature >= 0):
        rows = np.flatnonzero(reaches[:, node])
        cuts = [tree.rules.cuts(Sample(tree.table, rows, np.ones(len(rows))), a) for a in range(3)]
        own = cuts[theirs.feature[node]]
        test = own[own.find(str(theirs.threshold[node]))]
        assert test.cut == theirs.threshold[node]
        assert test.gain == pytest.approx(max(c.gains.max(initial=0) for c in cuts))


@pytest.mark.parametrize("algorithm", MODELS)
@pytest.mark.parametrize("seed", range(3))
def test_the_cost_complexity_path_is_scikit_learns(algorithm, seed):
    """Its ties are random, so its tree is rebuilt here, choice by choice, and that is pruned."""
    x, y, columns = numeric_problem(seed, algorithm)
    model = MODELS[algorithm]().fit(x, y)
    theirs, choices, waiting = model.tree_, [], [(0, ())]
    for node, path in waiting:
        if theirs.feature[node] >= 0:
            cut = str(theirs.threshold[node])
            choices.append(HandChoice(path, ("abc"[theirs.feature[node]], cut)))
            waiting += [(theirs.children_left[node], (*path, 0))]
            waiting += [(theirs.children_right[node], (*path, 1))]
    path = subtrees(tree_of(columns, algorithm=algorithm, choices=tuple(choices)))
    expected = model.cost_complexity_pruning_path(x, y)
    last_of_equals = np.append(np.diff(expected.ccp_alphas) > 1e-7, True)
    assert [s.alpha for s in path] == pytest.approx(expected.ccp_alphas[last_of_equals], abs=1e-7)
    assert [s.cost for s in path] == pytest.approx(expected.impurities[last_of_equals], abs=1e-7)


@pytest.mark.parametrize("method", ["pre", "post"])
def test_pruning_reports_the_accuracy_that_a_fresh_prediction_finds(method):
    for seed in range(25):
        columns = random_columns(seed, missing=0.15, rows=30)
        held_out = tuple(map(str, range(3, 31, 3)))
        pruning = prune(tree_of(columns, validation=held_out, prune=method))
        last = pruning.decisions[-1]
        told = last.after if last.pruned == (method == "post") else last.before
        assert Evaluation(pruning.tree, pruning.tree.held_out).error == 10 - round(told * 10)


def test_errors_by_depth_are_those_of_trees_grown_to_each_depth():
    columns, held_out = random_columns(5, missing=0.1, rows=60), tuple(map(str, range(40, 60)))
    tree = tree_of(columns, validation=held_out)
    limited = (tree_of(columns, validation=held_out, max_depth=d) for d in range(tree.depth + 1))
    assert errors_by_depth(tree, tree.held_out) == [
        Evaluation(t, t.held_out).error for t in limited
    ]
