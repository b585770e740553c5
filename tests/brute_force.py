"""A splitter in plain Python that shares no code with the engine. A row is (cells, weight)."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

PRESETS = {
    "id3": ("entropy", "multiway"),
    "c4.5": ("entropy", "multiway"),
    "gini": ("gini", "multiway"),
    "cart": ("gini", "one-value"),
    "regression": ("variance", "one-value"),
}


def weight(rows):
    return sum(w for _, w in rows)


def impurity(rows, criterion):
    total = weight(rows)
    if criterion in ("variance", "sample-variance", "sd"):
        first = rows[0][0][-1]
        mean = first + sum(w * (cells[-1] - first) for cells, w in rows) / total
        squares = sum(w * (cells[-1] - mean) ** 2 for cells, w in rows)
        if criterion == "sample-variance":
            return squares / (total - 1) if total > 1 + 1e-9 else 0
        return math.sqrt(squares / total) if criterion == "sd" else squares / total
    counts = Counter()
    for cells, w in rows:
        counts[cells[-1]] += w / total
    if criterion == "error":
        return 1 - max(counts.values())
    if criterion == "gini":
        return 1 - sum(p * p for p in counts.values())
    return -sum(p * math.log2(p) for p in counts.values())


def scored(rows, known, branch_of, criterion):
    """The gain and the gain ratio."""
    parts = {}
    for row in known:
        parts.setdefault(branch_of(row[0]), []).append(row)
    shares = [(weight(part) / weight(known), part) for part in parts.values()]
    fall = impurity(known, criterion) - sum(r * impurity(p, criterion) for r, p in shares)
    gain = weight(known) / weight(rows) * fall
    return gain, gain / -sum(r * math.log2(r) for r, _ in shares)


def tests_of(values, split):
    """(cut, the branch of a value), in the order that wins a tie."""
    if not isinstance(values[0], str):
        middles = [(low + high) / 2 for low, high in pairwise(sorted(values))]
        return [(t, lambda v, t=t: v <= t) for t in middles]
    if split == "ordinal":
        return [(u, values[: i + 1].__contains__) for i, u in enumerate(values[:-1])]
    if split == "subset":
        sizes = range(len(values) - 1)
        lefts = [[values[0], *more] for k in sizes for more in combinations(values[1:], k)]
        return [(left, left.__contains__) for left in lefts]
    return [(u, u.__eq__) for u in values] if split == "one-value" else [(None, str)]


def splits(rows, a, criterion, split, order):
    """Each test of column a, as (cut, gain, gain ratio). `order` lists the column's values."""
    known = [row for row in rows if row[0][a] is not None]
    values = [v for v in order if any(cells[a] == v for cells, _ in known)]
    return [
        (cut, *scored(rows, known, lambda cells, side=side: side(cells[a]), criterion))
        for cut, side in (tests_of(values, split) if len(values) > 1 else ())
    ]


def partings_by_lines(points):
    """Every set of these points that a straight line parts from the rest, in exact arithmetic.

    Such a line can be moved until it meets two points, and then tilted about any place along it.
    """
    exact = {p: (int(Fraction(str(p[0])) * 100), int(Fraction(str(p[1])) * 100)) for p in points}
    found = set()
    for (px, py), (qx, qy) in combinations(exact.values(), 2):
        side = {r: (qx - px) * (y - py) - (qy - py) * (x - px) for r, (x, y) in exact.items()}
        left, on = {r for r in side if side[r] > 0}, sorted(r for r in side if side[r] == 0)
        found |= {frozenset(left.union(x)) for k in range(len(on) + 1) for x in (on[:k], on[k:])}
    return [left for left in found if 0 < len(left) < len(exact)]


def best_line_gain(rows, a, b, criterion):
    known = [row for row in rows if None not in (row[0][a], row[0][b])]
    gains = (
        scored(rows, known, lambda cells, left=left: (cells[a], cells[b]) in left, criterion)[0]
        for left in partings_by_lines({(cells[a], cells[b]) for cells, _ in known})
    )
    return max(gains, default=None)


def first_best(items, score):
    best = max(map(score, items))
    return next(item for item in items if score(item) >= best - 1e-9)


def best_split(rows, everything, settings, orders):
    """(column, cut, gain, ratio), or None. `orders` has the values of each ordinal column."""
    criterion, split = PRESETS[settings.algorithm]
    bests = []
    for a in range(len(everything[0]) - 1):
        order = [v for v in dict.fromkeys(cells[a] for cells in everything) if v is not None]
        kind = "ordinal" if a in orders else settings.split or split
        if found := splits(rows, a, settings.criterion or criterion, kind, orders.get(a, order)):
            bests.append((a, *first_best(found, lambda test: test[1])))
    if not bests:
        return None
    if settings.algorithm != "c4.5":
        return first_best(bests, lambda test: test[2])
    mean = sum(test[2] for test in bests) / len(bests) if settings.book == "zhou" else 0
    return first_best([test for test in bests if test[2] >= mean - 1e-9], lambda test: test[3])


def rows_at(node, everything):
    pairs = zip(node.sample.rows, node.sample.weights.tolist(), strict=True)
    return [(everything[i], w) for i, w in pairs]


def assert_agrees(tree, everything, orders=None):
    """Every node splits as brute force would split its rows."""
    for node in tree.nodes.values():
        rows = rows_at(node, everything)
        mixed = len({cells[-1] for cells, _ in rows}) > 1
        expected = best_split(rows, everything, tree.settings, orders or {}) if mixed else None
        assert (node.split is None) == (expected is None)
        if expected:
            a, cut, gain, ratio = expected
            winner = node.choice.winner
            assert winner.attribute == a
            assert abs(winner.gain - gain) < 1e-9 and abs(winner.gain_ratio - ratio) < 1e-7
            own = winner.test.json(winner.cut)["cut"]
            assert abs(own - cut) < 1e-9 if isinstance(cut, float) else own == cut
