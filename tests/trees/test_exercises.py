"""The exercises of other chapters and books, through the command line's JSON."""

import json

import pytest
from helpers import csv_of
from pytest import approx

FIGURE_4_13 = "r/-0.8*密度-0.044*含糖率/-0.313,r.1/-0.365*密度+0.366*含糖率/-0.158"


@pytest.fixture
def trace(run):
    def traced(line, *more):
        status, out, notices = run(f"trace {line} --format json", *more)
        assert (status, notices) == (0, "")
        return json.loads(out)

    return traced


def scores(node, field):
    """By attribute. What is `left` is the impurity after the split."""
    left = field == "left"
    splittable = (c for c in node["candidates"] if c["gain"] is not None)
    return {c["attribute"]: node["impurity"] - c["gain"] if left else c[field] for c in splittable}


# fmt: off
AT_THE_ROOT = [
    ("watermelon-2.0 --criterion error", "left", "纹理",
     {"色泽": 6/17, "根蒂": 6/17, "敲声": 6/17, "纹理": 3/17, "脐部": 5/17, "触感": 8/17}),
    ("watermelon-3.0-alpha --lines", "gain", "密度 × 含糖率", {"密度 × 含糖率": 0.5728}),
    ("tan-customers --algorithm gini", "left", "Car Type",
     {"Gender": 0.48, "Car Type": 0.1625, "Shirt Size": 0.4914}),
    ("tan-customers --algorithm gini --split subset", "left", "Car Type", {"Car Type": 0.1667}),
    ("tan-exercise-3 --criterion error", "left", "a1", {"a1": 2 / 9, "a2": 4 / 9}),
    ("tan-exercise-6 --class-counts C1,C2 --criterion error", "left", "Z",
     {"X": 0.5, "Y": 0.4, "Z": 0.3}),
    ("han-employees --weight count", "gain", "salary",
     {"department": 0.0486, "age": 0.4247, "salary": 0.5375}),
    ("buys-computer --algorithm cart --split subset", "left", "age",
     {"age": 0.3571, "income": 0.4429}),
    ("restaurant --book li", "gain", "Pat", {"Pat": 0.5409}),
    ("vegetation --algorithm c4.5 --book li", "gain_ratio", "Slope",
     {"Stream": 0.3105, "Slope": 0.5026, "Elevation": 0.4762}),
    ("vegetation --algorithm cart --split subset", "left", "Elevation", {"Elevation": 0.4762}),
    ("bike-rentals --criterion sample-variance --split multiway", "left", "Season",
     {"Season": 1_379_331 + 1 / 3, "Work Day": 2_551_813 + 1 / 3}),
    ("hours-played --criterion sd --split multiway --min-cv 0.1", "gain", "Outlook",
     {"Outlook": 1.6622, "Temp": 0.4797, "Humidity": 0.2723, "Windy": 0.2821}),
]
PRUNED = [
    ("tan-pruning --class-counts Yes,No --prune penalty", [(11, 10.5, True)]),
    ("restaurant --book li --prune chi2",
     [(2, 3.8415, True), (2, 5.9915, True), (1.5, 3.8415, True), (6.6667, 5.9915, False)]),
    ("health-plan --prune bound", [(0.5057, 0.4468, True)]),
]
# fmt: on


@pytest.mark.parametrize(("line", "field", "winner", "exact"), AT_THE_ROOT)
def test_the_root_is_scored_as_in_the_book(trace, line, field, winner, exact):
    root = trace(line)["nodes"][0]
    assert {name: scores(root, field)[name] for name in exact} == approx(exact, abs=5e-5)
    assert root["split"]["attribute"] == winner


@pytest.mark.parametrize(("line", "exact"), PRUNED)
def test_pruning_decides_as_in_the_book(trace, line, exact):
    decisions = trace(line)["pruning"]["decisions"]
    told = [(d["before"], d["after"], d["folded"]) for d in decisions]
    assert told == [approx(decision, abs=5e-5) for decision in exact]


def test_a_count_column_weighs_the_root(trace):
    found = trace("han-employees --weight count")
    assert [a["name"] for a in found["data"]["attributes"]] == ["department", "age", "salary"]
    root = found["nodes"][0]
    assert (root["counts"], root["rows"]["1"]) == ([52, 113], 30)
    assert root["impurity"] == approx(0.8990, abs=5e-5)


@pytest.mark.parametrize(("more", "error"), [("", 0.3), ("--choices r/X", 0.1)])
def test_the_greedy_tree_of_tans_exercise_6_is_not_the_best(trace, more, error):
    nodes = trace(f"tan-exercise-6 --criterion error --max-depth 2 {more}")["nodes"]
    assert sum(min(node["counts"]) for node in nodes if not node["split"]) / 200 == error


def test_a_variation_below_a_tenth_stops(trace):
    nodes = trace("hours-played --criterion sd --split multiway --min-cv 0.1")["nodes"]
    overcast = next(node for node in nodes if node["branch"] == "Overcast")
    assert nodes[0]["impurity"] == approx(9.3211, abs=5e-5)
    assert (overcast["leaf_reason"], overcast["prediction"]) == ("min-cv", 46.25)


def test_a_queue_stops_at_the_limit_on_leaves(trace):
    nodes = trace("watermelon-2.0 --order breadth --max-leaves 6")["nodes"]
    assert [node["children"] for node in nodes[:3]] == [[1, 2, 3], [4, 5, 6], [7, 8]]
    reasons = [node["leaf_reason"] for node in nodes if node["leaf_reason"]]
    assert (len(reasons), reasons.count("max-leaves")) == (6, 1)


def test_the_lines_of_figure_4_13_give_three_pure_leaves(trace):
    root, _, *leaves = trace(f"watermelon-3.0-alpha --choices {FIGURE_4_13}")["nodes"]
    line = {"密度": -0.8, "含糖率": -0.044}
    assert root["split"] == {"attribute": "密度 × 含糖率", "cut": -0.313, "coefficients": line}
    assert root["candidates"][-1]["coefficients"] == line
    assert scores(root, "gain")["密度 × 含糖率"] == approx(0.2624, abs=5e-5)
    assert [(n["branch"], n["leaf_reason"], " ".join(n["rows"])) for n in leaves] == [
        ("<=", "pure", "9 13 14 16 17"),
        (">", "pure", "1 2 3 4 5 6 7 8"),
        (">", "pure", "10 11 12 15"),
    ]


def test_a_subset_is_its_left_values_in_table_order(trace):
    nodes = trace("buys-computer --algorithm cart --split subset")["nodes"]
    root, income = nodes[0], nodes[0]["candidates"][1]
    assert root["split"] == {"attribute": "age", "cut": ["youth", "senior"]}
    assert [nodes[child]["branch"] for child in root["children"]] == ["in", "not-in"]
    left = {",".join(cut["cut"]): root["impurity"] - cut["gain"] for cut in income["cuts"]}
    assert left == approx({"high": 0.4429, "high,medium": 0.45, "high,low": 0.4583}, abs=5e-5)


def test_an_ordinal_is_cut_at_its_highest_left_value(trace):
    nodes = trace("buys-computer --ordinal age=youth<middle_aged<senior --choices r/age")["nodes"]
    assert [cut["cut"] for cut in nodes[0]["candidates"][0]["cuts"]] == ["youth", "middle_aged"]
    assert nodes[0]["split"] == {"attribute": "age", "cut": "youth"}
    assert [nodes[child]["branch"] for child in nodes[0]["children"]] == ["<=", ">"]


WEIGHED = {"a": "ppq", "n": [1, 2, 3], "y": "XYX"}
WIDE = {f"x{a}": [a, 1, 2.5] for a in range(7)} | {"y": "XYX"}
LONG = {"u": [i / 2 for i in range(501)], "v": [0.5, 1, 3] * 167, "y": "XYY" * 167}
VALUES = {"a": [f"v{i % 13}" for i in range(39)], "y": "XYZ" * 13}


@pytest.mark.parametrize(
    ("table", "flags", "named"),
    [
        ("buys-computer", "--ordinal income=low<high", "omits: medium"),
        ("buys-computer", "--ordinal income=a<b", "omits: high, medium, low"),
        ("buys-computer", "--ordinal income=low<high<low<medium", "repeats: low"),
        ("buys-computer", "--ordinal low<high", "Size=S<M<L"),
        ("buys-computer", "--ordinal wage=low<high", "wage"),
        ("golf", "--ordinal humidity=1<2", "is numeric"),
        ("hours-played", "--algorithm c4.5 --criterion sd", "gain ratio is defined for classes"),
        ("hours-played", "--algorithm regression --criterion gini", "counts classes"),
        ("hours-played", "--prune pep", "counts classes"),
        ("loan", "--criterion sd", "numeric target"),
        ("loan", "--min-cv 0.1", "regression tree"),
        ("loan", "--algorithm j48 --split subset --max-leaves 3", "take --split, --max-leaves"),
        ("loan", "--algorithm j48 --prune chi2", "prune chi2"),
        ("loan", "--max-leaves 0", "1 or more"),
        ("loan", "--prune bound --confidence 0.75", "0 and 0.5"),
        ("loan", "--prune chi2 --significance 1", "0 and 1"),
        ("loan", "--lines", "two numeric attributes"),
        (WIDE, "--lines", "21 pairs"),
        (LONG, "--lines", "501 rows"),
        (VALUES, "--split subset", "13 values"),
        (WEIGHED | {"n": [1, -2, 3]}, "--weight n", "ine 3"),
        (WEIGHED | {"n": [1, 2, ""]}, "--weight n", "ine 4"),
        (WEIGHED | {"n": [1e13, 2, 3]}, "--weight n", "ine 2"),
        (WEIGHED | {"n": [0, 0, 0]}, "--weight n", "0"),
        (WEIGHED, "--class-counts n,y", "ine 2"),
    ],
)
def test_nonsense_and_what_passes_a_limit_are_refused_by_name(run, tmp_path, table, flags, named):
    if isinstance(table, dict):
        (path := tmp_path / "table.csv").write_bytes(csv_of(table))
    status, out, notices = run(f"trace {flags}", table if isinstance(table, str) else path)
    assert (status, out) == (2, "") and named in notices
