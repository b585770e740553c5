"""Criteria, tests, weights and orders, against brute force, repeated rows and scikit-learn."""

import random
from itertools import combinations

import brute_force
import numpy as np
import pytest
from comparing import MODELS, numeric_problem, shape_in_the_book, shape_of
from helpers import random_columns, table_of, tree_of

from engine.trees.grow import grow
from engine.trees.predict import Evaluation
from engine.trees.pruning import METHODS, prune
from engine.trees.settings import Settings
from engine.trees.splits import Line
from engine.trees.textbook import tree_generate

OF_NUMBERS = ("variance", "sample-variance", "sd")
CRITERIA = ("entropy", "gini", "error", *OF_NUMBERS)


def algorithm_for(criterion, seed=0):
    return "regression" if criterion in OF_NUMBERS else ["id3", "c4.5"][seed % 3 == 2]


def rows_of(columns):
    return list(zip(*columns.values(), strict=True))


@pytest.mark.parametrize("split", ["multiway", "one-value", "subset"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_any_criterion_with_any_test_agrees_with_brute_force_and_the_books_recursion(
    criterion, split
):
    for seed in range(6):
        numbers = criterion in OF_NUMBERS
        columns = random_columns(seed, missing=0.2 * (seed % 2), numeric_target=numbers)
        words = [a for a, name in enumerate(columns) if columns[name][0] == "p"]
        orders = {a: random.Random(seed).sample("pqrs", 4) for a in words[: seed % 3]}
        ordinal = tuple(f"a{a}={'<'.join(order)}" for a, order in orders.items())
        given = {"criterion": criterion, "split": split, "ordinal": ordinal}
        tree = tree_of(columns, algorithm=algorithm_for(criterion, seed), **given)
        brute_force.assert_agrees(tree, rows_of(columns), orders)
        generated = tree_generate(tree.root.sample, set(range(len(columns) - 1)), tree.rules)
        assert shape_in_the_book(generated) == shape_of(tree, tree.root)


@pytest.mark.parametrize("criterion", ["entropy", "gini", "error", "variance"])
def test_sorting_finds_the_best_subset_of_more_than_twelve_values(criterion):
    stream = random.Random(1)
    cells = [f"v{i % 13}" for i in range(26)]
    y = [stream.choice([1, 2, 4.5] if criterion == "variance" else "XY") for _ in cells]
    given = {"algorithm": algorithm_for(criterion), "criterion": criterion, "split": "subset"}
    tree = tree_of({"a": cells, "y": y}, max_depth=1, **given)
    rows = brute_force.rows_at(tree.root, list(zip(cells, y, strict=True)))
    every = brute_force.splits(rows, 0, criterion, "subset", cells[:13])
    assert tree.root.choice.winner.gain == pytest.approx(max(gain for _, gain, _ in every))
    assert tree.root.split.cut[0] == 0


def grid_columns(seed, numbers):
    """On a coarse grid, so that many points coincide or lie in a line."""
    stream = random.Random(seed)
    pool = [0.1, 0.2, 0.3, 0.4, 0.7, *([None] * (seed % 2))]
    columns = {name: [0.1, 0.7, *stream.choices(pool, k=10)] for name in "uvw"[: 2 + seed % 2]}
    return {**columns, "y": stream.choices([1, 2, 4.5, 7] if numbers else "XYZ", k=12)}


@pytest.mark.parametrize("criterion", CRITERIA)
def test_each_line_has_the_highest_gain_of_all_lines(criterion):
    lines_taken = 0
    for seed in range(4):
        columns = grid_columns(seed, criterion in OF_NUMBERS)
        tree = tree_of(columns, algorithm=algorithm_for(criterion), criterion=criterion, lines=True)
        for node in tree.forks[:3]:
            rows, n = brute_force.rows_at(node, rows_of(columns)), len(columns) - 1
            best = [
                brute_force.best_line_gain(rows, a, b, criterion)
                for a, b in combinations(range(n), 2)
            ]
            assert [c.gain for c in node.candidates[n:]] == pytest.approx(best, abs=1e-9)
            if isinstance(node.split.test, Line):
                lines_taken += 1
                assert all(
                    c.gain < node.choice.winner.gain for c in node.splittable if c.attribute < n
                )
        generated = tree_generate(tree.root.sample, set(range(len(tree.rules.tests))), tree.rules)
        assert shape_in_the_book(generated) == shape_of(tree, tree.root)
    assert lines_taken > 1


@pytest.mark.parametrize("scale", [1e-9, 1e12])
def test_the_best_line_does_not_depend_on_an_attributes_unit(scale):
    x, _, columns = numeric_problem(0, "id3", n=40)
    rescaled = columns | {"a": (x[:, 0] * scale).tolist(), "b": (x[:, 1] + 1e6).tolist()}
    one, other = (tree_of(c, lines=True, max_depth=1).root.splittable for c in (columns, rescaled))
    assert [c.gain for c in other] == pytest.approx([c.gain for c in one])


WEIGHED = [
    *({"algorithm": name} for name in ("c4.5", "j48")),
    {"algorithm": "j48", "prune": "none"},
    {"criterion": "error", "split": "subset", "min_weight": 5},
    {"algorithm": "regression", "criterion": "sample-variance", "max_leaves": 4},
    {"algorithm": "regression", "criterion": "sd", "split": "multiway", "min_cv": 0.3},
    {"algorithm": "regression", "prune": "ccp"},
    *({"prune": name, "alpha": 2 if name == "loss" else None} for name in METHODS),
]


@pytest.mark.parametrize("given", WEIGHED, ids=lambda given: "-".join(map(str, given.values())))
def test_a_column_of_whole_weights_gives_the_numbers_of_repeated_rows(given):
    for seed in range(4):
        numbers = given.get("algorithm") == "regression"
        columns = random_columns(seed, missing=0.15 * (seed % 2), numeric_target=numbers, rows=14)
        weights = [1, 2, *random.Random(seed).choices([0, 1, 2, 3, 7], k=11), 3]
        repeated = {name: np.repeat(np.array(c, object), weights) for name, c in columns.items()}
        first_copies = np.cumsum([0, *weights])
        settings, held = Settings(**given), [row for row in (9, 10, 11, 13) if weights[row]]
        held = held if given.get("prune") in ("pre", "post") else []
        copies = [copy for row in held for copy in range(*first_copies[row : row + 2])]
        ours, theirs = (
            prune(grow(table, settings.but(validation=tuple(str(i + 1) for i in rows))))
            for table, rows in (
                (table_of(columns | {"n": weights}, weight="n"), held),
                (table_of(repeated), copies),
            )
        )
        assert shape_of(ours.tree, ours.tree.root) == shape_of(theirs.tree, theirs.tree.root)
        for mine, other in zip(ours.decisions, theirs.decisions, strict=True):
            assert mine.json() == pytest.approx(other.json())


def test_counts_by_class_are_the_rows_that_they_count():
    counted = table_of({"a": "p q r", "X": "2 0 1", "Y": "1 3 0"}, class_counts=("X", "Y"))
    ours = grow(counted, Settings())
    theirs = tree_of({"a": "p p p q q q r", "y": "X X Y Y Y Y X"})
    assert list(counted.ids) == ["1:X", "1:Y", "2:Y", "3:X"]
    assert ours.root.choice.winner.gain == pytest.approx(theirs.root.choice.winner.gain)
    assert shape_of(ours, ours.root) == shape_of(theirs, theirs.root)


@pytest.mark.parametrize("algorithm", MODELS)
@pytest.mark.parametrize("leaves", [2, 5, 9])
def test_best_first_growth_on_weighted_rows_is_scikit_learns(algorithm, leaves):
    """Weights that are all different leave it no ties to break at random."""
    x, y, columns = numeric_problem(leaves, algorithm)
    weights = np.random.default_rng(leaves).uniform(0.2, 3, len(y))
    table = table_of(columns | {"w": weights.tolist()}, weight="w")
    tree = grow(table, Settings(algorithm=algorithm, max_leaves=leaves))
    model = MODELS[algorithm](max_leaf_nodes=leaves).fit(x, y, sample_weight=weights)
    their_leaf = model.apply(x)
    theirs = sorted(np.flatnonzero(their_leaf == leaf).tolist() for leaf in set(their_leaf))
    assert sorted(leaf.sample.rows.tolist() for leaf in tree.leaves) == theirs
    wrong = (model.predict(x) - y) ** 2 if algorithm == "regression" else model.predict(x) != y
    assert Evaluation(tree, tree.root.sample).error == pytest.approx(weights @ wrong)


def grown_by_hand(full, order, most):
    """The names of the nodes that are split, in turn, by a plain list of those that wait."""
    keys = {
        "depth": lambda node: node.depth,
        "breadth": lambda node: -node.depth,
        "best": lambda node: round(node.sample.weight * node.choice.winner.gain, 8),
    }
    waiting, leaves, split = full.forks[:1], 1, []
    while waiting:
        waiting.remove(node := max(waiting, key=keys[order]))
        if leaves + len(children := full.children(node)) - 1 <= (most or 999):
            leaves += len(children) - 1
            split.append(full.name(node))
            waiting += [child for child in children if child.split]
    return split


@pytest.mark.parametrize("order", ["depth", "breadth", "best"])
@pytest.mark.parametrize("most", [None, 1, 4, 7])
def test_nodes_are_split_in_their_order_while_leaves_remain(order, most):
    for seed in range(5):
        full = tree_of(random_columns(seed, missing=0.1 * (seed % 2)))
        tree = grow(full.table, Settings(order=order, max_leaves=most))
        in_turn = sorted(tree.forks, key=lambda node: node.id)
        assert list(map(tree.name, in_turn)) == grown_by_hand(full, order, most)
        passed_over = [leaf for leaf in tree.leaves if full.node_at(tree.name(leaf)).split]
        assert all(leaf.stop == "max-leaves" for leaf in passed_over)
