"""Courses' worked examples, and the libraries that they lean on.

The exact values were computed apart from the engine; datasets/tables.toml credits the tables.
"""

# ruff: noqa: E501
import json
import re

import numpy as np
import pandas as pd
import pytest
import xgboost
from helpers import INPUTS
from pytest import approx
from sklearn.ensemble import GradientBoostingClassifier

from engine import InputError, ensemble, grow
from engine.textbook.examples import examples

DOSAGE = {"method": "xgboost", "convention": "library", "rounds": 1}


def leaves(tree):
    return [node["prediction"] for node in tree["nodes"] if node["split"] is None]


def gains(tree):
    chosen = (c for node in tree["nodes"] if node["split"] for c in node["candidates"])
    return [c["gain"] for c in chosen if c["verdict"] == "chosen"]


def cut(tree):
    return (tree["nodes"][0]["split"] or {}).get("cut")


def rounds(table, **options):
    return ensemble(table, **options).to_dict()["rounds"]


def test_two_class_codes_get_log_loss():
    trace = ensemble("gbdt-binary", method="boosting", rounds=5, learning_rate=0.1)
    values = [leaves(tree)[1] for tree in trace.to_dict()["rounds"]]
    assert values == approx([2, 1.8187, 1.6826, 1.5769, 1.4927], abs=5e-5)
    row = trace.predict({"age": 25, "weight": 65})
    assert (row["prediction"], row["score"]) == ("1", approx(0.8571, abs=5e-5))
    assert row["probabilities"]["1"] == approx(0.7021, abs=5e-5)


def test_each_of_three_classes_has_its_tree():
    trees = rounds("gbdt-multiclass", method="boosting", rounds=1)[0]["trees"]
    assert [(tree["class"], cut(tree)) for tree in trees] == [("0", 25.5), ("1", 4), ("2", 47)]
    expected = [1.0370, -1.0370, 1.8667, -0.3111, -0.9333, 1.6800]
    assert [value for tree in trees for value in leaves(tree)] == approx(expected, abs=5e-5)


def test_statquests_troll():
    options = {"rounds": 2, "learning_rate": 0.8, "max_leaves": 3, "max_depth": 2}
    first, last = rounds("statquest-troll", method="boosting", **options)
    assert sorted(leaves(first)) == approx([-3, -0.75, 1.5])
    expected = [0.9088, 0.8351, 0.1701, 0.2140, 0.9088, 0.9088]
    assert [p["Yes"] for p in last["probabilities"].values()] == approx(expected, abs=5e-5)


def test_absolute_loss_takes_medians():
    each = rounds("parr-rent", method="boosting", loss="absolute", rounds=3)
    assert list(map(cut, each)) == [825, 775, 925]
    assert list(each[0]["scores"].values()) == [1180, 1180, 1450, 1450, 1450]
    assert list(each[2]["scores"].values()) == [1155, 1185, 1455, 1455, 2000]


def test_the_librarys_convention_prunes_upward():
    (tree,) = rounds("statquest-xgboost-dosage", **DOSAGE)
    assert gains(tree) == approx([62.4875, 82.8958], abs=5e-5)
    assert leaves(tree) == approx([-5.25, 4.6667, -3.75], abs=5e-5)
    for gamma, expected in ((130, [-10.5, 7, -7.5]), (150, [-1])):
        (tree,) = rounds("statquest-xgboost-dosage", lambda_=0, gamma=gamma, **DOSAGE)
        assert leaves(tree) == expected


def test_tans_draws_may_be_lists():
    (example,) = (e for e in examples() if e.options["data"] == "tan-ensemble")
    samples = [list(map(int, ids.split(","))) for ids in example.options["samples"].split(";")]
    trace = ensemble("tan-ensemble", method="bagging", max_depth=1, samples=samples)
    assert list(map(cut, trace.to_dict()["rounds"])) == [
        0.35,
        0.7,
        0.35,
        0.3,
        0.35,
        *[0.75] * 4,
        None,
    ]
    sums = [trace.check(0, "vote-sum", round=10, row=row)["expected"] for row in range(1, 11)]
    assert sums == [2, 2, 2, -6, -6, -6, -6, 2, 2, 2]


def test_shares_can_outvote_classes():
    """At x = 1 two trees say a by 3 to 2, and the third says b outright."""
    frame = pd.DataFrame({"x": [1, 1, 2], "y": ["a", "b", "b"]})
    options = {"method": "bagging", "samples": "1,1,1,2,2,3;1,1,1,2,2,3;2,3", "numeric": "x"}
    votes = [ensemble(frame, vote=v, **options).predict({"x": 1}) for v in ("classes", "shares")]
    assert [vote["prediction"] for vote in votes] == ["a", "b"]


def random_frame(seed, classes):
    stream = np.random.default_rng(seed)
    frame = pd.DataFrame(stream.normal(size=(60, 3)).round(3), columns=["a", "b", "c"])
    signal = (frame.a + frame.b * frame.c + stream.normal(size=60)).to_numpy()
    ranks = signal.argsort().argsort()
    return frame, ranks * classes // 60 if classes else signal.round(3)


@pytest.mark.parametrize("seed", range(6))
def test_probabilities_are_scikit_learns(seed):
    x, y = random_frame(seed, classes=2 + seed % 3)
    weights = np.random.default_rng(seed).uniform(1, 3, len(y)).round(4)  # so that nothing ties
    options = {"max_depth": 1 + seed % 2, "learning_rate": 0.4}
    theirs = GradientBoostingClassifier(n_estimators=4, **options).fit(x, y, weights)
    frame = x.assign(w=weights, y=y)
    ours = rounds(frame, method="boosting", weight="w", rounds=4, **options)[-1]["probabilities"]
    table = [[row[str(k)] for k in theirs.classes_] for row in ours.values()]
    assert np.array(table) == approx(theirs.predict_proba(x), abs=1e-6)


@pytest.mark.parametrize("classes", [0, 2])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"gamma": 0.9, "start": "mean", "max_depth": 3},
        {"convention": "library", "gamma": 1.9, "max_depth": 3, "start": 0.3},
        {"convention": "library", "min_child_weight": 3, "lambda_": 0.5},
    ],
)
def test_the_call_that_the_lesson_offers_gives_the_same_scores(classes, options):
    x, y = random_frame(11, classes)
    weights = np.random.default_rng(1).uniform(1, 2, len(y)).round(4)
    trace = ensemble(x.assign(w=weights, y=y), weight="w", method="xgboost", **options)
    step = next(step for step in trace.steps if step.name == "round-1/leaves")
    call = re.search(r"XGB\w+\(.*?\)", " ".join(repr(step).split()))[0]
    theirs = eval(call, vars(xgboost)).fit(x, y, sample_weight=weights)
    ours = list(trace.to_dict()["rounds"][-1]["scores"].values())
    assert ours == approx(theirs.predict(x, output_margin=True), abs=1e-4)


@pytest.mark.parametrize(
    ("labels", "positive", "is_second"),
    [
        ("01", None, True),
        ("否是", None, True),
        ("10", None, False),
        ("ab", None, False),
        ("ab", "b", True),
    ],
)
def test_the_positive_class_is_the_one_that_a_person_would_take(labels, positive, is_second):
    frame = pd.DataFrame({"x": [0.5, 1.5, 2.5, 3.5], "y": [labels[0]] * 2 + [labels[1]] * 2})
    scores = rounds(frame, method="xgboost", positive=positive)[0]["scores"]
    assert (scores["4"] > 0 > scores["1"]) == is_second


def test_each_example_of_a_line_is_in_or_out_of_the_bag():
    last = rounds(INPUTS / "oob-counts.csv", weight="n", method="bagging")[-1]
    assert last["out_of_bag_accuracy"] == approx(0.944444, abs=1e-6)


def test_a_limit_in_rows_means_rows_in_adaboost():
    options = {"method": "adaboost", "max_depth": 3}
    for tree in rounds("watermelon-3.0", min_weight=6, **options):
        sizes = [
            (len(n["rows"]), n["leaf_reason"]) for n in tree["nodes"] if n["leaf_reason"] != "pure"
        ]
        assert sizes[0] == (17, None)
        assert all(n >= 6 for n, why in sizes if why is None)
        assert all(n < 6 for n, why in sizes if why == "min-weight")


def test_an_ensemble_needs_the_columns_that_it_tests():
    with pytest.raises(InputError, match="x"):
        ensemble("lihang-table-8.1").predict(pd.DataFrame({"other": [1, 2]}))


def test_a_mean_residual_of_zero_is_zero_and_a_tiny_target_keeps_its_digits():
    root = ensemble("hours-played", method="boosting").tree_steps(2)[0]
    assert "e-1" not in repr(root)
    assert rounds("hours-played", method="boosting")[1]["nodes"][0]["prediction"] == 0
    tiny = pd.DataFrame({"x": [0.5, 1.5, 2.5, 3.5], "y": [1e-20, 2e-20, 7e-20, 9e-20]})
    assert leaves(rounds(tiny, method="boosting")[0]) == approx([1.5e-20, 8e-20], rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("flags", "answer", "slip", "right_under"),
    [
        ("gbdt-binary --method boosting --quantity leaf-value --node r.2", "2", None, None),
        ("gbdt-binary --method boosting --quantity leaf-value --row 3", "0.5", "mean-residual", None),
        ("gbdt-binary --method boosting --learning-rate 0.1 --quantity probability --row 3", "0.881", "no-learning-rate", None),
        ("gbdt-multiclass --method boosting --quantity residual --row 1 --class 2", "-0.286", None, None),
        ("statquest-xgboost-dosage --method xgboost --quantity gain", "31.244", None, None),
        ("statquest-xgboost-dosage --method xgboost --quantity gain", "62.488", "library-gain", {"convention": "library"}),
        ("statquest-xgboost-dosage --method xgboost --quantity similarity", "4.000", "no-lambda", None),
        ("lmu-cart --quantity mean-squared-error --attribute x --cut 1.5", "19.14", None, None),
        ("lmu-cart --quantity squared-error --attribute x --cut 1.5", "19.138", "mean-for-sum", {"quantity": "mean-squared-error"}),
        ("play-tennis --attribute Humidity", "0.1052", "natural-log", {"log-base": "e"}),
        ("play-tennis --attribute Humidity --log-base e", "0.1052", None, None),
        ("play-tennis --attribute Humidity --log-base e", "0.1518", "log2", {"log-base": "2"}),
        ("tennis-missing --attribute Outlook --fill mode", "0.1946", None, None),
        ("tennis-missing --attribute Outlook", "0.2710", "other-fill", {"fill": "class-mode"}),
        ("play-tennis --quantity attribute", "Yes", "other-min-purity", {"min-purity": "0.64"}),
        ("watermelon-2.0-alpha --algorithm j48 --quantity gain-ratio --attribute 纹理", "0.229", None, None),
    ],
)  # fmt: skip
def test_an_answer_is_checked_and_another_convention_offered(run, flags, answer, slip, right_under):
    found = json.loads(run(f"check {flags} --format json --answer={answer}")[1])
    assert found["correct"] is (slip is None) and found.get("right_under") == right_under
    assert slip is None or slip in found["slips"]


@pytest.mark.parametrize("fill", ["mode", "class-mode"])
def test_a_root_that_fills_values_in_is_that_of_the_filled_table(fill):
    x, y = random_frame(3, classes=2)
    x["c"] = np.where(x.c > 0.4, "p", "q")
    gaps = x.mask(np.random.default_rng(0).random(x.shape) < 0.2)
    filled = gaps.copy()
    for rows in [y == 0, y == 1] if fill == "class-mode" else [y >= 0]:
        own = gaps[rows]
        filled[rows] = own.fillna({"a": own.a.mean(), "b": own.b.mean(), "c": own.c.mode()[0]})
    ours = grow(gaps, y, fill=fill, max_depth=1)
    theirs = grow(filled, y, max_depth=1)
    scored = ([c["gain"] for c in t.to_dict()["nodes"][0]["candidates"]] for t in (ours, theirs))
    assert next(scored) == approx(next(scored))
    assert [n["rows"] for n in ours.to_dict()["nodes"]] == [
        n["rows"] for n in theirs.to_dict()["nodes"]
    ]
    typical = {"a": gaps.a.mean(), "b": gaps.b.mean(), "c": gaps.c.mode()[0]}
    assert ours.predict({}) == ours.predict(typical)


def test_a_declared_level_that_no_row_has_follows_the_order():
    trace = grow(INPUTS / "ordinal-absent.csv", algorithm="cart", ordinal="size=S<M<L<XL")
    assert (
        trace.predict({"size": "XL"})
        == trace.predict({"size": "L"})
        != trace.predict({"size": "S"})
    )


def test_purity_is_set_aside_where_a_node_holds_gradients(run):
    line = "ensemble loan --method xgboost --format json"
    _, printed, notices = run(f"{line} --min-purity 0.05")
    assert printed == run(line)[1] and "--min-purity" in notices
