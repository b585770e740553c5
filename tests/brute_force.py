"""A splitter in plain Python that shares no code with the engine. A row is (cells, weight)."""

import math
from collections import Counter
from itertools import pairwise


def weight(rows):
    return sum(w for _, w in rows)


def impurity(rows, algorithm):
    total = weight(rows)
    if algorithm == "regression":
        mean = sum(w * cells[-1] for cells, w in rows) / total
        return sum(w * (cells[-1] - mean) ** 2 for cells, w in rows) / total
    counts = Counter()
    for cells, w in rows:
        counts[cells[-1]] += w / total
    if algorithm in ("gini", "cart"):
        return 1 - sum(p * p for p in counts.values())
    return -sum(p * math.log2(p) for p in counts.values())


def splits(rows, a, algorithm, order):
    """Each test of column a, as (cut, gain, gain ratio). `order` lists the column's values."""
    known = [row for row in rows if row[0][a] is not None]
    values = [v for v in order if any(cells[a] == v for cells, _ in known)]
    if len(values) < 2:
        return []
    if not isinstance(values[0], str):
        middles = [(low + high) / 2 for low, high in pairwise(sorted(values))]
        tests = {t: lambda v, t=t: v <= t for t in middles}
    elif algorithm in ("cart", "regression"):
        tests = {u: lambda v, u=u: v == u for u in values}
    else:
        tests = {None: lambda v: v}
    found = []
    for cut, branch_of in tests.items():
        parts = {}
        for row in known:
            parts.setdefault(branch_of(row[0][a]), []).append(row)
        shares = [(weight(part) / weight(known), part) for part in parts.values()]
        fall = impurity(known, algorithm) - sum(r * impurity(p, algorithm) for r, p in shares)
        gain = weight(known) / weight(rows) * fall
        found.append((cut, gain, gain / -sum(r * math.log2(r) for r, _ in shares)))
    return found


def first_best(items, score):
    best = max(map(score, items))
    return next(item for item in items if score(item) >= best - 1e-9)


def best_split(rows, everything, algorithm, book):
    """(column, cut, gain, ratio), or None."""
    bests = []
    for a in range(len(everything[0]) - 1):
        order = [v for v in dict.fromkeys(cells[a] for cells in everything) if v is not None]
        if found := splits(rows, a, algorithm, order):
            bests.append((a, *first_best(found, lambda test: test[1])))
    if not bests:
        return None
    if algorithm != "c4.5":
        return first_best(bests, lambda test: test[2])
    mean = sum(test[2] for test in bests) / len(bests) if book == "zhou" else 0
    return first_best([test for test in bests if test[2] >= mean - 1e-9], lambda test: test[3])


def assert_agrees(tree, everything):
    """Every node splits as brute force would split its rows."""
    algorithm, book = tree.settings.algorithm, tree.settings.book
    for node in tree.nodes.values():
        pairs = zip(node.sample.rows, node.sample.weights, strict=True)
        rows = [(everything[i], w) for i, w in pairs]
        mixed = len({cells[-1] for cells, _ in rows}) > 1
        expected = best_split(rows, everything, algorithm, book) if mixed else None
        assert (node.split is None) == (expected is None)
        if expected:
            a, cut, gain, ratio = expected
            winner, column = node.choice.winner, tree.table.attributes[a]
            assert winner.attribute == a
            assert abs(winner.gain - gain) < 1e-9 and abs(winner.gain_ratio - ratio) < 1e-7
            if cut is not None:
                own = winner.cut
                assert (
                    abs(own - cut) < 1e-9 if column.is_numeric else column.labels[int(own)] == cut
                )
