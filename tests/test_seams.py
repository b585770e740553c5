"""A criterion, a limit and a way of pruning that exist only in this file get all that others do."""

import ast
import json
from graphlib import TopologicalSorter

import numpy as np
import plotly.graph_objects as go
import pytest
from helpers import ROOT, builtin
from visiting import Learner

from engine import grow
from engine.lessons.growing.lesson import Growing
from engine.lessons.pruning import LESSONS, pruning_lesson
from engine.lessons.pruning.node_by_node import NodeByNodeLesson
from engine.lessons.telling.criteria import CRITERION_TELLINGS, CriterionTelling
from engine.library.request import OF_A_TREE
from engine.library.trace import signature_of
from engine.maths.formula import Count, Equation, Named, SquareRoot, Sum, Times, shares_of
from engine.render.layout.budget import Chart
from engine.render.page import charts
from engine.render.palette import LIGHT
from engine.settings.kinds import WHOLE
from engine.settings.setting import DECLARED
from engine.trees.criteria import CRITERIA, Criterion, shares
from engine.trees.pruning import METHODS, prune
from engine.trees.pruning.method import Decision
from engine.trees.pruning.node_by_node import NodeByNode
from engine.trees.settings import Limit, Settings
from engine.trees.targets import Classes
from engine.wording import CONTROLS, Voice, catalogue


def root_of_product(counts):
    return np.sqrt(shares(counts).prod(axis=0))


class RootTelling(CriterionTelling):
    term, letters = "toy", "Q"

    def formula(self, rows, notation):
        return Named("√pq", SquareRoot(Times(*shares_of(rows.counts))))


class TwoErrorsALeaf(NodeByNode):
    name = "toy"

    def decide(self, tree, node, leaves):
        before, after = sum(leaf.errors + 2 for leaf in leaves), node.errors + 2
        return Decision(node.id, before, after, pruned=after <= before)


class TwoErrorsLesson(NodeByNodeLesson):
    slips = ("no-rho",)

    def side(self, scene, node, slip):
        leaves = [n for n in scene.tree.subtree(node) if n.split is None]
        charge = [] if slip else [Count(2 * len(leaves))]
        return Equation("cost", Sum([*(Count(int(leaf.errors)) for leaf in leaves), *charge]))


SENTENCES = {
    "term.toy": "toy impurity",
    "prune.toy": "Toy pruning",
    **dict.fromkeys(("prune.toy-idea", "prune.toy-source"), "A leaf costs two errors."),
    **{
        f"prune.toy-{verdict}": "{name}: {before} to {after}, " + verdict
        for verdict in ("prune", "keep")
    },
    **dict.fromkeys(("prune.toy-prune-rule", "prune.toy-keep-rule"), "The cheaper one stays."),
}


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    monkeypatch.setitem(CRITERIA, "toy", Criterion("toy", Classes, root_of_product))
    monkeypatch.setitem(CRITERION_TELLINGS, "toy", RootTelling())
    monkeypatch.setitem(METHODS, "toy", TwoErrorsALeaf())
    monkeypatch.setitem(LESSONS, "toy", TwoErrorsLesson)
    for key, sentence in SENTENCES.items():
        monkeypatch.setitem(catalogue(), key, [sentence, sentence])


# √(6 × 9)/15, less 9/15 × √(6 × 3)/9 for those with no house
GAIN = 54**0.5 / 15 - 18**0.5 / 15


def test_they_get_steps(run):
    text = run("trace loan --criterion toy --prune toy")[1]
    assert "15 rows, with toy impurity 0.490" in text and "Q(D) = √pq = √(6/15 × 9/15)" in text
    assert f"house makes 2 branches: fall in impurity {GAIN:.3f}" in text
    assert "job: 4.000 to 5.000, keep" in text


def test_they_get_charts():
    tree = builtin("watermelon-3.0", criterion="toy", prune="toy")
    for lesson, name in ((Growing(tree), "r/test/密度"), (pruning_lesson(prune(tree)), "r")):
        blocks = [b for panel in lesson.step(name, Voice()).right for b in panel.blocks]
        (chart,) = (block for block in blocks if isinstance(block, Chart))
        assert go.Figure(charts.figure_of(chart, charts.Look(LIGHT), 200)).data


def test_they_get_json_and_keywords():
    trace = grow("loan", criterion="toy", prune="toy").to_dict()
    assert trace["nodes"][0]["candidates"][2]["gain"] == pytest.approx(GAIN)
    assert trace["pruning"]["decisions"][1] == {"node": 0, "before": 6, "after": 8, "folded": False}


@pytest.mark.parametrize(
    ("flags", "correct", "slip"),
    [
        (f"--attribute 有自己的房子 --answer {GAIN:.3f}", True, None),
        ("--attribute 有自己的房子 --answer 0.283", False, "index-instead"),
        ("--quantity impurity --answer 0.490", True, None),
        ("--quantity after --answer 8", True, None),
        ("--quantity after --node r.1 --answer 3", False, "no-rho"),
    ],
)
def test_they_get_check(run, flags, correct, slip):
    found = json.loads(run(f"check loan --criterion toy --prune toy --format json {flags}")[1])
    assert found["correct"] is correct and (slip is None or slip in found["slips"])


@pytest.fixture
def few_errors(monkeypatch):
    """As one more line of `Settings` would declare it, with its four sentences."""
    limit = Limit(WHOLE, None, reached=lambda node, most: node.tally.min() <= most)
    monkeypatch.setattr(Settings, "declared", Settings.declared)
    for registry in (DECLARED, CONTROLS):
        monkeypatch.setitem(registry, "few-errors", limit)
    monkeypatch.setattr(Settings, "few_errors", limit, raising=False)
    limit.__set_name__(Settings, "few_errors")
    monkeypatch.setattr(grow, "__signature__", signature_of(*OF_A_TREE))  # as on import
    for key in ("option.{}", "cli.{}", "stop.{}", "stop.{}-short"):
        monkeypatch.setitem(catalogue(), key.format("few-errors"), ["Few errors"] * 2)


def test_a_limit_gets_its_flag_keyword_link_and_control(few_errors, run):
    by_flag = json.loads(run("trace loan --few-errors 3 --format json")[1])
    assert [node["leaf_reason"] for node in by_flag["nodes"]] == [None, "few-errors", "pure"]
    assert grow("loan", few_errors=3).to_dict() == by_flag
    learner = Learner("?data=loan&few-errors=3&at=r.1")
    assert "Few errors" in learner.text(".ss-body") and learner.chips == ["Few errors: 3"]
    assert learner.menu("settings").type("Few errors", "2").link["few-errors"] == "2"


def test_a_limit_is_in_a_worksheets_record_and_among_compares_causes(few_errors, run, tmp_path):
    assert run(f"worksheet --seed 1 --variants 1 --few-errors 0 --out {tmp_path}")[0] == 0
    assert '"few-errors": "0"' in (tmp_path / "worksheet.json").read_text(encoding="utf-8")
    learner = Learner("compare?data=loan&few-errors=3&right=few-errors%3D2")
    assert "Few errors: 3" in learner.text(".ss-stage, .ss-lead")


LAYERS = [
    "wording",
    "spelling",
    "settings",
    "tables",
    "maths",
    "steps",
    "trees",
    "ensembles",
    "evaluation",
    "lessons",
    "lectures",
    "render",
    "practice",
    "textbook",
    "homework",
    "library",
    "commands",
]


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                files = (base / f"{name.name}.py", base.with_suffix(".py"), base / "__init__.py")
                yield next(file for file in files if file.exists())


def test_imports_point_one_way():
    graph = {path: set(imports_in(path)) for path in (ROOT / "engine").rglob("*.py")}
    TopologicalSorter(graph).prepare()  # raises on a circle

    TopologicalSorter({p: set(imports_in(p)) for p in (ROOT / "ui").rglob("*.py")}).prepare()

    def layer(path):
        folder = path.relative_to(ROOT / "engine").parts[0]
        return LAYERS.index(folder) if folder in LAYERS else len(LAYERS)

    assert [(a, b) for a in graph for b in graph[a] if layer(b) > layer(a)] == []
