"""The trace as JSON. docs/reference.md describes each field; a field never changes its meaning."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from ..ensembles import Ensemble
from ..ensembles.ensemble import Round
from ..tables.table import Floats
from ..trees.predict import Forecast
from ..trees.pruning import UNPRUNED
from ..trees.pruning.method import Pruning
from ..trees.splits import Candidate
from ..trees.tree import Node, Tree

FORMAT_VERSION = 1
MOST_CUTS = 200_000

Json = dict[str, Any]


def has_too_many_cuts(*trees: Tree) -> bool:
    nodes = ((tree, node) for tree in trees for node in tree.nodes.values())
    cuts = (
        len(tree.cuts(n, c.attribute)) for tree, n in nodes for c in n.splittable if c.test.signs
    )
    return any(count > MOST_CUTS for count in accumulate(cuts))


def trace_json(pruning: Pruning, *, with_cuts: bool) -> Json:
    tree, table = pruning.tree, pruning.tree.table
    is_pruned = pruning.method is not UNPRUNED or tree.settings.prune
    return {
        "format": FORMAT_VERSION,
        "data": {
            "rows": len(table),
            "missing_cells": table.missing_cells,
            "target": table.target.name,
            "classes": list(tree.rules.target.classes),
            "attributes": [
                {"name": column.name, "type": "numeric" if column.is_numeric else "categorical"}
                for column in table.attributes
            ],
        },
        "algorithm": tree.settings.algorithm,
        "book": tree.settings.book,
        "criterion": tree.rules.criterion.name,
        "nodes": _nodes(tree, with_cuts),
        **({"pruning": pruning.json()} if is_pruned else {}),
    }


def prediction_json(forecast: Forecast, row: int = 0) -> Json:
    target = forecast.target
    return {
        "format": FORMAT_VERSION,
        "prediction": target.outcome(forecast.predictions(slice(row, row + 1)).item()),
        "shares": dict(zip(target.classes, forecast.totals[row].tolist(), strict=False)) or None,
    }


def _nodes(tree: Tree, with_cuts: bool) -> list[Json]:
    return [_node(tree, tree.nodes[id_], with_cuts) for id_ in sorted(tree.nodes)]


def _node(tree: Tree, node: Node, with_cuts: bool) -> Json:
    rules, split, parent = tree.rules, node.split, tree.parent(node)
    ids, above = [tree.table.ids[row] for row in node.sample.rows.tolist()], parent and parent.split
    return {
        "id": node.id,
        "branch": above and above.test.branch_json(above.cut, node.branch),
        "children": [child.id for child in tree.children(node)],
        "rows": dict(zip(ids, node.sample.weights.tolist(), strict=True)),
        "counts": node.tally.tolist() if rules.target.classes else None,
        "impurity": tree.impurity(node),
        "prediction": rules.target.outcome(node.prediction),
        "split": split and rules.split_json(split),
        "leaf_reason": node.stop and str(node.stop),
        "tied": [rules.tests[a].name for a in node.choice.tied] if node.choice else [],
        "mean_gain": node.choice and node.choice.mean_gain,
        "candidates": [_candidate(tree, node, c, with_cuts) for c in node.candidates],
    }


def _candidate(tree: Tree, node: Node, candidate: Candidate, with_cuts: bool) -> Json:
    test, splittable = candidate.test, candidate.gain is not None
    cuts: list[Json] | None = []
    tied: list[Any] | None = []
    if candidate.cut is not None and with_cuts:
        scored = tree.cuts(node, candidate.attribute)
        cuts = [{**test.cut_fields(c.cut), "gain": c.gain} for c in scored]
        tied = [cuts[i]["cut"] for i in scored.tied]
    elif candidate.cut is not None:
        cuts = tied = None
    unchosen = "lower" if splittable else "cannot-split"
    return {
        **test.json(candidate.cut),
        "rho": candidate.rho,
        "gain": candidate.gain,
        "penalty": candidate.penalty,
        "split_information": candidate.split_information if splittable else None,
        "gain_ratio": candidate.gain_ratio,
        "counts": candidate.counts.tolist() if splittable and tree.rules.target.classes else None,
        "verdict": node.choice.verdict(candidate).value if node.choice else unchosen,
        "cuts": cuts,
        "tied_cuts": tied,
    }


def ensemble_json(
    ensemble: Ensemble, *, with_cuts: bool, gather: Callable[[Iterator[Json]], object] = list
) -> Json:
    """With `gather=iter` each round is made only when it is read, since all may not fit."""
    training = ensemble.training
    decided = ensemble.decide(ensemble.totals()[training.rows])
    return {
        "format": FORMAT_VERSION,
        "method": ensemble.name,
        "rounds": gather(_rounds(ensemble, with_cuts)),
        "ended": ensemble.ended and ensemble.ended.key.removeprefix("ensemble.ended-"),
        "predictions": ensemble.by_id(training, [*map(ensemble.target.outcome, decided.tolist())]),
    }


def _rounds(ensemble: Ensemble, with_cuts: bool) -> Iterator[Json]:
    training = ensemble.training
    totals = ensemble.first(len(ensemble.table))
    for round_ in ensemble.rounds:
        totals = ensemble.added(totals, round_, round_.outputs)
        rows = round_.tree.root.sample
        weights = dict.fromkeys(ensemble.by_id(training, training.rows.tolist()), 0.0)
        weights |= ensemble.by_id(rows, rows.weights.tolist())
        each = [{"nodes": _nodes(tree, with_cuts)} for tree in round_.trees]
        named = [
            {"class": k, **tree} for k, tree in zip(ensemble.target.classes, each, strict=False)
        ]
        trees: Json = {"trees": named} if len(each) > 1 else each[0]
        yield {"weights": weights, **trees, **ensemble.round_json(round_, totals)}


def ensemble_predictions_json(ensemble: Ensemble, values: Floats) -> list[Json]:
    """`values[a, i]` is attribute a of row i. `trees` is what each round's tree says of it."""
    totals = ensemble.totals(values=values)
    answers = ensemble.answers_json(totals)
    rounds = [(round_, ensemble.outputs(round_.trees, values)) for round_ in ensemble.rounds]

    def says(round_: Round, outputs: list[float]) -> object:
        each = zip(round_.trees, outputs, strict=False)
        outcomes = [tree.rules.target.outcome(output) for tree, output in each]
        return (
            outcomes[0]
            if len(outcomes) == 1
            else dict(zip(ensemble.target.classes, outcomes, strict=True))
        )

    return [
        {
            "format": FORMAT_VERSION,
            "prediction": ensemble.target.outcome(decided),
            "trees": [says(round_, outputs[i].tolist()) for round_, outputs in rounds],
            **{"score" if name == "scores" else name: each[i] for name, each in answers.items()},
        }
        for i, decided in enumerate(ensemble.decide(totals).tolist())
    ]
