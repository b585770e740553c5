"""ID3 as a student writes it, with each of the usual bugs. It shares no code with the engine."""

from collections import Counter
from itertools import pairwise
from math import log2

BUGS = [
    *("lowest-gain", "unweighted", "shared-attributes", "numeric-once"),
    *("unsorted-thresholds", "number-as-category", "id-column"),
]


def entropy(rows):
    return -sum(n / len(rows) * log2(n / len(rows)) for n in Counter(r["y"] for r in rows).values())


def gain(rows, parts, bug):
    weights = [1 / len(parts) if bug == "unweighted" else len(p) / len(rows) for p in parts]
    return round(
        entropy(rows) - sum(w * entropy(p) for w, p in zip(weights, parts, strict=True)), 10
    )


def splits(rows, name, bug):
    """Each way to split by one attribute, as its branches' rows by their keys."""
    values = [row[name] for row in rows]
    if isinstance(values[0], str) or bug == "number-as-category":
        return [{v: [row for row in rows if row[name] == v] for v in dict.fromkeys(values)}]
    values = values if bug == "unsorted-thresholds" else sorted(set(values))
    return [
        {f"<={t}": [r for r in rows if r[name] <= t], f">{t}": [r for r in rows if r[name] > t]}
        for t in dict.fromkeys(round((a + b) / 2, 9) for a, b in pairwise(values))
    ]


def id3(rows, names, bug=None, ties=None):
    """`ties` is told of each node where two splits, or two classes, are equally good."""
    ties = [] if ties is None else ties
    classes = Counter(row["y"] for row in rows).most_common()
    options = []
    for name in names if len(classes) > 1 else ():
        own = [s for s in splits(rows, name, bug) if sum(map(bool, s.values())) > 1]
        scored = [(gain(rows, list(s.values()), bug), name, s) for s in own]
        options += [found for found in scored if found[0] == max(g for g, *_ in scored)]
    if not options:
        ties += classes[1:]
        return classes[0][0]
    best, name, split = (min if bug == "lowest-gain" else max)(options, key=lambda found: found[0])
    ties += [found for found in options if found[0] == best][1:]
    is_used_up = not str(next(iter(split))).startswith("<=") or bug == "numeric-once"
    left = names if bug == "shared-attributes" else list(names)
    if is_used_up:
        left.remove(name)
    return {name: {key: id3(part, left, bug, ties) for key, part in split.items()}}


def tree_by(frame, bug=None, ties=None):
    """The frame's first column is its id, and its last the class."""
    first, *names, last = frame.columns
    rows = frame.astype({first: str}).rename(columns={last: "y"}).to_dict("records")
    return id3(rows, [first] * (bug == "id-column") + names, bug, ties)
