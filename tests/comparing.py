"""What it takes to hold a tree against another grower's."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine.trees.textbook import Fork

MODELS = {
    "id3": lambda **more: DecisionTreeClassifier(criterion="entropy", random_state=0, **more),
    "cart": lambda **more: DecisionTreeClassifier(random_state=0, **more),
    "regression": lambda **more: DecisionTreeRegressor(random_state=0, **more),
}


def numeric_problem(seed, algorithm, n=120):
    """Eighths are exact in the float32 that scikit-learn casts to."""
    stream = np.random.default_rng(seed)
    x = stream.integers(0, 200, (n, 3)) / 8
    y = x[:, 0] - x[:, 1] + stream.normal(0, 6, n)
    y = y if algorithm == "regression" else np.digitize(y, [-4, 4])
    return (
        x,
        y,
        {"a": x[:, 0].tolist(), "b": x[:, 1].tolist(), "c": x[:, 2].tolist(), "y": y.tolist()},
    )


def shape_of(tree, node):
    if node.split is None:
        return pytest.approx(node.prediction)
    return node.split.test.json(node.split.cut), [shape_of(tree, c) for c in tree.children(node)]


def shape_in_the_book(node):
    if not isinstance(node, Fork):
        return node.prediction
    return node.split.test.json(node.split.cut), list(map(shape_in_the_book, node.branches))
