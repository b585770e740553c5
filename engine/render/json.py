"""The trace as JSON. docs/reference.md describes each field; a field never changes its meaning."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..trees.candidates import Candidate
from ..trees.predict import Forecast
from ..trees.prune import Pruning
from ..trees.splits import Shape, Split
from ..trees.tree import Node, Tree

FORMAT_VERSION = 1
MOST_CUTS = 200_000

Json = dict[str, Any]


def has_too_many_cuts(tree: Tree) -> bool:
    count = 0
    for node in tree.nodes.values():
        for candidate in node.candidates:
            if candidate.cut is not None:
                count += len(tree.cuts(node, candidate.attribute))
                if count > MOST_CUTS:
                    return True
    return False


def trace_json(pruning: Pruning, *, with_cuts: bool) -> Json:
    tree, table = pruning.tree, pruning.tree.table
    return {
        "format": FORMAT_VERSION,
        "data": {
            "rows": len(table),
            "missing_cells": table.missing_cells,
            "target": table.target.name,
            "classes": [] if tree.settings.is_regression else list(table.classes),
            "attributes": [
                {"name": column.name, "type": "numeric" if column.is_numeric else "categorical"}
                for column in table.attributes
            ],
        },
        "algorithm": tree.settings.algorithm,
        "book": tree.settings.book,
        "nodes": [_node(tree, node, with_cuts) for node in tree.nodes.values()],
        **(
            {}
            if pruning.method == "none" and not tree.settings.prune
            else {"pruning": _pruning(pruning)}
        ),
    }


def _pruning(pruning: Pruning) -> Json:
    decisions: list[Json] = [
        {"node": d.node, "before": d.before, "after": d.after, "folded": bool(d.folded)}
        for d in pruning.decisions
    ]
    told: Json = {"method": pruning.method, "decisions": decisions}
    if pruning.method == "error":
        for decision, estimate in zip(decisions, pruning.estimates, strict=True):
            decision |= {"branch": estimate.as_branch, "raised": estimate.verdict == "raise"}
    if (path := pruning.path) is not None:
        told["alphas"] = sorted({subtree.alpha for subtree in path.subtrees})
        told["subtrees"] = [
            {**subtree._asdict(), "folded": list(subtree.folded)} for subtree in path.subtrees
        ]
        told |= {"chosen": path.chosen, "chosen_by": path.chosen_by}
    return told


def prediction_json(forecast: Forecast, row: int = 0) -> Json:
    tree = forecast.tree
    shares = dict(zip(tree.table.classes, forecast.totals[row].tolist(), strict=False))
    return {
        "format": FORMAT_VERSION,
        "prediction": outcome(tree, float(forecast.predictions(np.array([row]))[0])),
        "shares": None if tree.settings.is_regression else shares,
    }


def outcome(tree: Tree, prediction: float) -> str | float:
    return prediction if tree.settings.is_regression else tree.table.classes[int(prediction)]


def _node(tree: Tree, node: Node, with_cuts: bool) -> Json:
    table, sample, split = tree.table, node.sample, node.split
    ids = [table.ids[row] for row in sample.rows.tolist()]
    return {
        "id": node.id,
        "branch": _branch(tree, node),
        "children": [child.id for child in tree.children(node)],
        "rows": dict(zip(ids, sample.weights.tolist(), strict=True)),
        "counts": None if tree.settings.is_regression else node.tally.tolist(),
        "impurity": tree.impurity(node),
        "prediction": outcome(tree, node.prediction),
        "split": split
        and {"attribute": table.attributes[split.attribute].name, "cut": _cut(tree, split)},
        "leaf_reason": node.stop and node.stop.value,
        "tied": [table.attributes[a].name for a in node.choice.tied] if node.choice else [],
        "mean_gain": node.choice and node.choice.mean_gain,
        "candidates": [_candidate(tree, node, c, with_cuts) for c in node.candidates],
    }


def _branch(tree: Tree, node: Node) -> str | None:
    parent = tree.parent(node)
    if parent is None or parent.split is None:
        return None
    split = parent.split
    if split.shape is Shape.PER_VALUE:
        return tree.table.attributes[split.attribute].labels[split.values[node.branch]]
    return (("<=", ">") if split.shape is Shape.THRESHOLD else ("=", "!="))[node.branch]


def _cut(tree: Tree, test: Split | Candidate) -> float | str | None:
    cut = test.cut
    if cut is not None and test.shape is Shape.ONE_VALUE:
        return tree.table.attributes[test.attribute].labels[int(cut)]
    return cut


def _candidate(tree: Tree, node: Node, candidate: Candidate, with_cuts: bool) -> Json:
    able = candidate.gain is not None
    cuts: list[Json] | None = []
    tied: list[float | str | None] | None = []
    if candidate.cut is not None and with_cuts:
        scored = tree.cuts(node, candidate.attribute)
        cuts = [{"cut": _cut(tree, test), "gain": test.gain} for test in scored]
        tied = [cuts[i]["cut"] for i in scored.tied]
    elif candidate.cut is not None:
        cuts = tied = None
    return {
        "attribute": tree.table.attributes[candidate.attribute].name,
        "cut": _cut(tree, candidate),
        "rho": candidate.rho,
        "gain": candidate.gain,
        "penalty": candidate.penalty,
        "split_information": candidate.split_information if able else None,
        "gain_ratio": candidate.gain_ratio,
        "counts": candidate.counts.tolist() if able and not tree.settings.is_regression else None,
        "verdict": node.choice.verdict(candidate).value
        if node.choice
        else "lower"
        if able
        else "cannot-split",
        "cuts": cuts,
        "tied_cuts": tied,
    }
