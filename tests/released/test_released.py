"""The JSON and the step names of every built-in table, as commit aa4101b gave them.

digests.json holds a digest of each. It is a record of that release, and is never made again.
"""

import hashlib
import json
from itertools import product
from pathlib import Path

import pytest
from helpers import builtin

from engine import grow
from engine.lessons.growing.lesson import Growing

DIGESTS = json.loads(Path(__file__).with_name("digests.json").read_text(encoding="utf-8"))
REGRESSIONS = ("lihang-table-5.2", "lihang-table-8.2")
FIELDS = {
    *("format", "data", "rows", "missing_cells", "target", "classes", "attributes", "name", "type"),
    *("algorithm", "book", "nodes", "id", "branch", "children", "counts", "impurity", "prediction"),
    *("split", "attribute", "cut", "leaf_reason", "tied", "mean_gain", "candidates", "rho", "gain"),
    *("penalty", "split_information", "gain_ratio", "verdict", "cuts", "tied_cuts", "pruning"),
    *("method", "decisions", "node", "before", "after", "folded", "raised", "alphas", "subtrees"),
    *("alpha", "leaves", "cost", "chosen", "chosen_by"),
}


def released(value, field=""):
    """Without the fields that later releases add, and without the noise in a float's last place."""
    if isinstance(value, dict):
        return {k: released(v, k) for k, v in value.items() if k in FIELDS or field == "rows"}
    if isinstance(value, list):
        return [released(item) for item in value]
    return round(value + 1.2345e-11, 8) + 0.0 if isinstance(value, float) else value


def digest(content):
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:10]


def fingerprint(table, algorithm, book):
    regression = algorithm == "regression"
    methods = [None, "ccp"] if regression else [None, "pre", "post", "loss", "ccp", "error"]
    held_out = list(grow(table, max_depth=0).to_dict()["nodes"][0]["rows"])[2::3]
    traces = [
        grow(table, algorithm=algorithm, book=book, prune=method, **more)
        for method in methods
        for more in ({"validation": held_out}, {"alpha": 0.9 if method == "loss" else None})
        if "validation" in more or method not in ("pre", "post")
    ]
    tree = builtin(table, algorithm=algorithm, book=book)
    lessons = [Growing(tree, pace) for pace in ("node", "attribute", "threshold")]
    names = [[lesson.name(i) for i in range(len(lesson))] for lesson in lessons]
    names += [[step.name for step in trace.pruning_steps] for trace in traces]
    return [digest([released(trace.to_dict()) for trace in traces]), digest(names)]


def fingerprints(table):
    algorithms = ["regression"] if table in REGRESSIONS else ["id3", "c4.5", "gini", "cart", "j48"]
    return {f"{a} {b}": fingerprint(table, a, b) for a, b in product(algorithms, ("zhou", "li"))}


@pytest.mark.parametrize("table", DIGESTS)
def test_json_and_step_names_are_as_released(table):
    assert fingerprints(table) == DIGESTS[table]
