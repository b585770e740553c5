"""The JSON and the step names of the built-in tables, as commit 90e8273 gave them.

The files beside this one are a record of that release, and are never made again. Each `.txt` sums
up one table under every algorithm, book and pruning. Each `.json` is one whole trace.
"""

import json
from itertools import product
from pathlib import Path

import pytest
from helpers import builtin

from engine import grow
from engine.lessons.growing.lesson import Growing
from engine.lessons.pruning import pruning_lesson
from engine.render.json import trace_json
from engine.trees.pruning import prune

HERE = Path(__file__).parent
REGRESSIONS = ("lihang-table-5.2", "lihang-table-8.2")
WHOLE = {
    "loan-cart-ccp": {"table": "loan", "algorithm": "cart", "prune": "ccp"},
    "missing-j48": {"table": "watermelon-2.0-alpha", "algorithm": "j48"},
    "regression": {"table": "lihang-table-8.2", "max_depth": 1},
}
SCORES = ("rho", "gain", "penalty", "split_information", "gain_ratio", "cut", "verdict")
DECISION = ("node", "before", "after", "folded", "raised")


def words(values):
    """A number has six digits. The offset keeps a half from rounding either way by noise."""
    return " ".join(
        f"{round(x + 1.2345e-11, 9) + 0.0:.6g}" if isinstance(x, float) else str(x)
        for x in values
        if x is not None
    )


def tree_lines(nodes):
    for candidate in nodes[0]["candidates"]:
        scores = words(candidate.get(field) for field in SCORES)
        yield f"root {candidate['attribute']}: {scores}, {len(candidate.get('cuts') or ())} cuts"
    for node in nodes:
        split = node["split"] or {}
        ending = [split.get("attribute"), split.get("cut"), node["leaf_reason"]]
        yield words([node["id"], node["branch"], node["impurity"], node["prediction"], *ending])


def step_lines(table, **settings):
    """Of each pace: the number of steps, the names that are new at the root, and the last two."""
    tree, seen = builtin(table, **settings), set()
    for pace in ("node", "attribute", "threshold"):
        lesson = Growing(tree, pace)
        names = list(map(lesson.name, range(len(lesson))))
        new = [name for name in names if name.startswith("r/") and name not in seen]
        seen.update(names)
        yield f"{len(names)} steps by {pace}: {words(new[:8])} … {words(names[-2:])}"


def pruning_lines(table, **settings):
    held_out = tuple(grow(table, max_depth=0).to_dict()["nodes"][0]["rows"])[2::3]
    ways = [("ccp", {}), ("ccp", {"validation": held_out})]
    if table not in REGRESSIONS:
        ways += [(method, {"validation": held_out}) for method in ("pre", "post")]
        ways += [("loss", {"alpha": 0.9}), ("error", {})]
    for method, more in ways:
        pruned = prune(builtin(table, prune=method, **settings, **more))
        pruning = trace_json(pruned, with_cuts=False)["pruning"]
        lesson = pruning_lesson(pruned)
        each = [words(map(d.get, DECISION)) for d in pruning.get("decisions", ())]
        each += [words([t["alpha"], t["leaves"], t["cost"]]) for t in pruning.get("subtrees", ())]
        names = words(map(lesson.name, range(len(lesson))))
        yield f"{words([method, *more, pruning.get('chosen')])}: {', '.join(each)}; steps {names}"


def record(table):
    """Under the second book stand only the lines that differ from the first's."""
    algorithms = ["regression"] if table in REGRESSIONS else ["id3", "c4.5", "gini", "cart", "j48"]
    lines, first = [], []
    for algorithm, book in product(algorithms, ("zhou", "li")):
        settings = {"algorithm": algorithm, "book": book}
        own = list(tree_lines(grow(table, prune="none", **settings).to_dict()["nodes"]))
        own += [*step_lines(table, **settings), *pruning_lines(table, **settings)]
        lines += [f"## {algorithm} {book}", *(x for x in own if book == "zhou" or x not in first)]
        first = own
    return lines


@pytest.mark.parametrize("file", sorted(HERE.glob("*.txt")), ids=lambda file: file.stem)
def test_trees_and_step_names_are_as_released(file):
    assert record(file.stem) == file.read_text(encoding="utf-8").splitlines()


def kept(now, then):
    """Without the fields that later releases add, and with a number that is as near as noise."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: kept(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(kept, now, then))
    return then if isinstance(then, float) and now == pytest.approx(then) else now


@pytest.mark.parametrize("name", WHOLE)
def test_a_whole_trace_has_every_released_field(name):
    then = json.loads((HERE / f"{name}.json").read_text(encoding="utf-8"))
    settings = dict(WHOLE[name])
    assert kept(grow(settings.pop("table"), **settings).to_dict(), then) == then
