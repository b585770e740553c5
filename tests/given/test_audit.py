"""Checking a tree, against separately written programs that have each bug."""

import json
import random

import pandas as pd
import pytest
from helpers import ROOT
from programs import BUGS, tree_by
from sklearn.tree import DecisionTreeClassifier, export_text

from engine import audit, grow
from engine.trees.given.bugs import BUGS as KNOWN

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TRAP = pd.read_csv(ROOT / "datasets" / "bug-trap.csv")
MELONS = """纹理 = 清晰
    根蒂 = 蜷缩: 是
    根蒂 = 稍蜷
        色泽 = 青绿: 是
        色泽 = 乌黑
            触感 = 硬滑: 是
            触感 = 软粘: 否
        色泽 = 浅白: 是
    根蒂 = 硬挺: 否
纹理 = 稍糊
    触感 = 硬滑: 否
    触感 = 软粘: 是
纹理 = 模糊: 否
"""


def faults(tree, table="watermelon-2.0", **options):
    nodes = audit(table, tree=tree, **options).to_dict()["nodes"]
    return {n["node"]: n["verdict"] for n in nodes if n["verdict"] not in ("best", "leaf")}


def test_on_bug_trap_each_bug_gives_another_tree_and_is_named_alone():
    ties = []
    right = tree_by(TRAP, ties=ties)
    found = audit("bug-trap", tree=right).to_dict()
    assert (ties, found["agrees"], found["unshown"]) == ([], True, [])
    assert list(KNOWN) == BUGS
    trees = {bug: tree_by(TRAP, bug) for bug in BUGS}
    assert len({str(tree) for tree in (right, *trees.values())}) == len(BUGS) + 1
    for bug, tree in trees.items():
        trace = audit("bug-trap", tree=tree)
        assert "正是你的树" in repr(trace) and repr(trace.steps[1])
        assert (trace.to_dict()["agrees"], trace.to_dict()["slips"]) == (False, [bug])


def random_frame(seed):
    stream = random.Random(seed)
    pools = {"a": "pqr", "b": "st", "c": "uvw", "x": range(1, 9), "z": [0.15, 0.4, 1.25, 2.5, 3]}
    cells = {name: stream.choices(pool, k=18) for name, pool in (pools | {"y": "PN"}).items()}
    return pd.DataFrame({"id": range(1, 19), **cells})


@pytest.mark.parametrize("seed", range(5, 10))
def test_a_bug_is_named_when_it_gives_the_tree_and_only_then(seed):
    frame, ties = random_frame(seed), {bug: [] for bug in (None, *BUGS)}
    trees = {bug: tree_by(frame, bug, ties[bug]) for bug in ties}
    for bug, tree in trees.items():
        found = audit(frame, tree=tree, book="li").to_dict()
        assert bug in found["slips"] + found["unshown"] or (bug is None and found["agrees"])
        for named in set(found["slips"]) - {bug}:
            assert ties[named] or trees[named] == tree
        if bug and not ties[None] and tree != trees[None] and "threshold" not in bug:
            assert not found["agrees"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", {}),
        ("        色泽 = 浅白: 是\n", "", {"r.1.2": "missing-branch"}),
        ("色泽 = 浅白: 是", "色泽 = 浅白: 否", {"r.1.2.3": "wrong-class"}),
        ("纹理 = 模糊: 否", "纹理 = 模糊: 是", {"r.3": "wrong-class"}),
        (
            "纹理 = 模糊: 否",
            "纹理 = 模糊\n 触感 = 硬滑: 否\n 触感 = 软粘: 否",
            {"r.3": "splits-on"},
        ),
        ("稍糊\n    触感 = 硬滑: 否\n    触感 = 软粘: 是", "稍糊: 否", {"r.2": "stops-early"}),
        (
            "    触感 = 硬滑: 否\n    触感 = 软粘: 是",
            "    敲声 = 沉闷: 否\n    敲声 = 清脆: 否\n    敲声 = 浊响\n"
            "     触感 = 硬滑: 否\n     触感 = 软粘: 是",
            {"r.2": "lower"},
        ),
    ],
)
def test_one_wrong_turn_condemns_only_its_own_node(old, new, expected):
    tree = MELONS.replace(old, new)
    assert faults(tree) == expected
    steps = audit("watermelon-2.0", tree=tree, lang="en").steps
    assert [step.name for step in steps] == ["verdict", *expected] or "lower" in expected.values()


def test_a_tie_is_no_fault():
    other = grow("watermelon-2.0", prefer="触感").to_dict()
    trace = audit("watermelon-2.0", tree=other, lang="en")
    assert faults(other)["r.1"] == "tied" and trace.to_dict()["agrees"]
    assert "differs only by" in trace.steps[0].headline


@pytest.mark.parametrize(
    ("table", "options", "expected"),
    [
        ("watermelon-2.0", {"book": "li"}, {"book": "li"}),
        ("watermelon-2.0", {"algorithm": "cart"}, {"algorithm": "cart"}),
        ("watermelon-3.0", {"algorithm": "c4.5"}, {"algorithm": "c4.5"}),
        ("watermelon-3.0-alpha", {"criterion": "gini"}, {"criterion": "gini"}),
        ("watermelon-2.0", {"max_depth": 1}, {"max-depth": "1"}),
        ("watermelon-2.0", {"max_depth": 3, "book": "li"}, {"book": "li", "max-depth": "3"}),
        ("watermelon-2.0-alpha", {"fill": "class-mode"}, {"fill": "class-mode"}),
        ("iris", {"algorithm": "j48"}, {"algorithm": "j48"}),
    ],
)
def test_other_conventions_are_named(table, options, expected):
    tree = grow(table, **options).to_dict(cuts=False)
    found = audit(table, tree=tree).to_dict()
    assert not found["agrees"] and expected in found["explained_by"]
    for changes in found["explained_by"]:
        keywords = {flag.replace("-", "_"): text for flag, text in changes.items()}
        assert audit(table, tree=tree, **keywords).to_dict()["agrees"]


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("watermelon-2.0-alpha", {}),
        ("watermelon-2.0-alpha", {"algorithm": "j48"}),
        ("watermelon-2.0", {"validation": [4, 5, 8, 9, 11, 12, 13], "prune": "post"}),
        ("watermelon-3.0-alpha", {"lines": True}),
        ("han-employees", {}),
        ("hours-played", {}),
        ("iris", {"max_leaves": 4}),
    ],
)
def test_our_own_tree_agrees(table, options):
    assert faults(grow(table, **options).to_dict(cuts=False), table, **options) == {}


def test_scikit_learns_tree_is_carts():
    frame = pd.read_csv(ROOT / "datasets" / "watermelon-3.0.csv").iloc[:, 1:]
    encoded = pd.get_dummies(frame.iloc[:, :-1])
    model = DecisionTreeClassifier(random_state=0).fit(encoded, frame.iloc[:, -1])
    found = audit("watermelon-3.0", tree=export_text(model, feature_names=list(encoded))).to_dict()
    assert {"algorithm": "cart"} in found["explained_by"]


def test_the_command_exits_with_0_whatever_it_finds(run, tmp_path):
    (path := tmp_path / "tree.txt").write_text("色泽 = 青绿: 是\n色泽 != 青绿: 否", encoding="gbk")
    status, out, _ = run(f"audit watermelon-2.0 --tree {path} --format json")
    root = json.loads(out)["nodes"][0]
    assert (status, root["verdict"], root["attribute"], root["cut"]) == (0, "lower", "色泽", "青绿")
    assert root["best"] == {
        "attribute": "纹理",
        "cut": None,
        "gain": pytest.approx(0.3806, abs=1e-4),
    }
