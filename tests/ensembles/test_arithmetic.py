"""Ensembles against the books, scikit-learn and xgboost."""

import json
import math
import warnings

import numpy as np
import pandas as pd
import pytest
import xgboost
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier

from engine import InputError, ensemble, grow


def result(*data, **flags):
    with warnings.catch_warnings(action="ignore"):
        return ensemble(*data, **flags).to_dict(cuts=False)


def each(found, field):
    return [round_[field] for round_ in found["rounds"]]


def roots(found):
    return [nodes[0]["split"] for nodes in each(found, "nodes")]


def cloud(seed, classes=0, missing=0.0, n=90):
    """Its values are exact in 32 bits, which is what the libraries keep."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(n, 3)).astype(np.float32).astype(float)
    y = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(size=n) / 2
    if classes:
        y = np.digitize(y, np.quantile(y, np.arange(1, classes) / classes))
    x[random.random(x.shape) < missing] = np.nan
    return x, y


def test_li_example_8_1_has_its_cuts_errors_and_alphas():
    found = result("lihang-table-8.1", method="adaboost", rounds=3)
    assert [root["cut"] for root in roots(found)] == [2.5, 8.5, 5.5]
    assert each(found, "error") == approx([3 / 10, 3 / 14, 2 / 11])
    assert each(found, "alpha") == approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert each(found, "training_errors") == [3, 3, 0]
    assert list(found["rounds"][1]["weights"].values()) == approx(
        [1 / 14] * 6 + [1 / 6] * 3 + [1 / 14]
    )
    assert list(found["predictions"].values()) == list(map(str, [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]))


def test_the_hiring_exercise_begins_with_a_stump_whose_leaves_agree():
    found = result("lihang-hiring", method="adaboost", rounds=4)
    assert each(found, "alpha") == approx([0.6931, 0.7332, 0.4993, 0.5816], abs=5e-5)
    assert [node["prediction"] for node in found["rounds"][0]["nodes"][1:]] == ["-1", "-1"]


def test_adaboost_on_watermelon_3_0_alpha():
    found = result("watermelon-3.0-alpha", method="adaboost", rounds=3)
    cuts = [("含糖率", 0.2045), ("密度", 0.3815), ("含糖率", 0.373)]
    assert [(root["attribute"], root["cut"]) for root in roots(found)] == cuts
    assert each(found, "alpha") == approx([0.7702, 0.7630, 0.6620], abs=5e-5)


def test_li_example_8_2_has_its_cuts_and_losses():
    found = result("lihang-table-8.2", method="boosting", rounds=6)
    assert [root["cut"] for root in roots(found)] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    assert each(found, "loss") == approx([1.93, 0.8007, 0.4780, 0.3056, 0.2289, 0.1722], abs=5e-5)
    assert found["predictions"] == found["rounds"][-1]["scores"]


@pytest.mark.parametrize(("seed", "classes"), [(0, 2), (1, 2), (2, 3), (4, 4)])
def test_adaboost_with_gini_stumps_is_scikit_learns(seed, classes):
    x, y = cloud(seed, classes)
    theirs = AdaBoostClassifier(DecisionTreeClassifier(max_depth=1), n_estimators=12).fit(x, y)
    found = result(x, y, method="adaboost", rounds=12, algorithm="cart")
    assert each(found, "error") == approx(theirs.estimator_errors_)
    assert each(found, "alpha") == approx(theirs.estimator_weights_ / 2)
    assert list(map(int, found["predictions"].values())) == theirs.predict(x).tolist()


@pytest.mark.parametrize(
    ("start", "rate", "depth"), [("zero", 1, 1), ("mean", 0.1, 3), ("mean", 1, 2)]
)
def test_boosting_is_scikit_learns(start, rate, depth):
    x, y = cloud(depth)
    flags = {"learning_rate": rate, "max_depth": depth}
    theirs = GradientBoostingRegressor(
        n_estimators=8, init=None if start == "mean" else start, **flags
    )
    found = result(x, y, method="boosting", rounds=8, start=start, **flags)
    for ours, scores in zip(found["rounds"], theirs.fit(x, y).staged_predict(x), strict=True):
        assert list(ours["scores"].values()) == approx(scores)
        assert ours["loss"] == approx(((y - scores) ** 2).sum())


@pytest.mark.parametrize("classes", [0, 2])
@pytest.mark.parametrize(("missing", "lambda_", "gamma"), [(0, 1, 0), (0.1, 1, 0), (0, 3.5, 0.8)])
def test_xgboost_is_the_librarys(classes, missing, lambda_, gamma):
    x, y = cloud(5, classes, missing)
    algorithm = None if classes else "regression"
    found = result(
        x, y, method="xgboost", rounds=4, lambda_=lambda_, gamma=gamma, algorithm=algorithm
    )
    settings = {"max_depth": 2, "min_child_weight": 0, "base_score": 0.5, "nthread": 1}
    settings |= {"lambda": lambda_, "gamma": 2 * gamma, "tree_method": "hist" if gamma else "exact"}
    settings["objective"] = "binary:logistic" if classes else "reg:squarederror"
    rows = xgboost.DMatrix(x, y == y[0] if classes else y)
    theirs = xgboost.train(settings, rows, 4)
    scores = list(found["rounds"][-1]["scores"].values())
    assert scores == approx(theirs.predict(rows, output_margin=True), abs=1e-5)
    for nodes, dump in zip(
        each(found, "nodes"), theirs.get_dump(with_stats=True, dump_format="json"), strict=True
    ):
        root = json.loads(dump)
        (chosen,) = (c for c in nodes[0]["candidates"] if c["verdict"] == "chosen")
        assert 2 * (chosen["gain"] + gamma) == approx(root["gain"], rel=1e-5)
        assert not missing or (nodes[0]["split"]["missing"] == "<=") == (
            root["missing"] == root["yes"]
        )


def test_a_perfect_tree_decides_alone_and_a_guessing_one_is_not_used():
    perfect = result([[1], [2], [3]], ["a", "a", "b"], method="adaboost", rounds=5)
    assert (each(perfect, "alpha"), perfect["ended"]) == ([None], "perfect")
    assert list(perfect["predictions"].values()) == ["a", "a", "b"]
    xor = result([[0, 0], [0, 1], [1, 0], [1, 1]], list("abba"), method="adaboost", rounds=5)
    assert (xor["rounds"], xor["ended"]) == ([], "guessing")


@pytest.mark.parametrize("method", ["adaboost", "boosting", "xgboost"])
def test_whole_weights_give_what_repeated_rows_give(method):
    x, y = cloud(7, 0 if method == "boosting" else 2, n=30)
    frame = pd.DataFrame(x, columns=list("abc")).assign(n=np.arange(30) % 3 + 1, y=y)
    repeated = frame.loc[frame.index.repeat(frame.n)].drop(columns="n").reset_index(drop=True)
    field = "alpha" if method == "adaboost" else "loss"
    weighted = result(frame, method=method, rounds=4, weight="n")
    assert each(weighted, field) == approx(each(result(repeated, method=method, rounds=4), field))


def test_bagging_is_a_vote_of_trees_on_repeated_rows_and_judges_by_rows_left_out():
    x, y = cloud(8, 2, n=40)
    frame = pd.DataFrame(x, columns=list("abc")).assign(y=[f"k{k}" for k in y])
    found, votes, unseen = result(frame, method="bagging", rounds=5, max_depth=1), [], []
    for round_ in found["rounds"]:
        times = np.array(list(round_["weights"].values()), dtype=int)
        assert times.sum() == 40 and round_["out_of_bag"] == [
            str(i + 1) for i in np.flatnonzero(times == 0)
        ]
        tree = grow(frame.loc[frame.index.repeat(times)].reset_index(drop=True), max_depth=1)
        votes.append([row["prediction"] == frame.y[0] for row in tree.predict(frame)])
        unseen.append(times == 0)
    votes, unseen, is_first = np.array(votes), np.array(unseen), (frame.y == frame.y[0]).to_numpy()
    assert [p == frame.y[0] for p in found["predictions"].values()] == (
        votes.sum(axis=0) > 2
    ).tolist()
    right = (2 * (votes & unseen).sum(axis=0) >= unseen.sum(axis=0)) == is_first
    assert found["rounds"][-1]["out_of_bag_accuracy"] == approx(right[unseen.any(axis=0)].mean())


def test_bagging_a_number_takes_the_mean():
    trace = ensemble("lihang-table-8.2", method="bagging", rounds=4)
    predictions = trace.predict({"x": 3.2})
    assert (
        predictions["prediction"] == approx(np.mean(predictions["trees"]))
        and len(set(predictions["trees"])) > 1
    )


def test_each_node_of_a_forest_draws_log2_of_the_attributes():
    trees = each(result("watermelon-3.0", method="forest", rounds=20), "nodes")
    drawn = [[c["attribute"] for c in nodes[0]["candidates"]] for nodes in trees]
    assert {len(names) for names in drawn} == {math.floor(math.log2(8))}
    assert len({name for names in drawn for name in names}) == 8
    every = result("watermelon-3.0", method="forest", rounds=3, features=8)
    assert roots(every) == roots(result("watermelon-3.0", method="bagging", rounds=3))


def test_a_seed_gives_the_same_draws_in_every_release():
    found = result("watermelon-3.0", method="forest", rounds=2, seed=7)["rounds"][1]
    assert "".join(f"{n:.0f}" for n in found["weights"].values()) == "00111010310110412"
    assert [c["attribute"] for c in found["nodes"][0]["candidates"]] == ["色泽", "根蒂", "含糖率"]


@pytest.mark.parametrize(
    ("data", "flags", "told"),
    [
        ("watermelon-2.0", {"method": "boosting", "loss": "absolute"}, "needs a numeric target"),
        ("iris", {"method": "xgboost"}, "3 classes.*--method boosting"),
        ("lihang-table-8.2", {"method": "adaboost"}, "--method boosting"),
        ("gbdt-multiclass", {"method": "xgboost"}, "--algorithm regression"),
        ("loan", {"method": "adaboost", "algorithm": "j48"}, "J48"),
        ("loan", {"method": "xgboost", "split": "multiway"}, "a left and a right"),
        ("loan", {"rounds": 501}, "500"),
        ("loan", {"method": "xgboost", "learning_rate": 0}, "above 0"),
    ],
)
def test_what_does_not_fit_says_why(data, flags, told):
    with pytest.raises(InputError, match=told):
        ensemble(data, **flags)


def test_an_ensemble_that_would_not_fit_in_memory_is_refused_after_its_first_tree():
    x, y = np.random.default_rng(0).normal(size=(2000, 20)), np.arange(2000) % 2
    with pytest.raises(InputError, match="Lower --rounds"):
        ensemble(x, y, method="bagging", rounds=500)


def test_a_flag_that_the_method_does_not_take_is_named():
    with pytest.warns(UserWarning, match="--gamma, --prune"):
        ensemble("loan", method="bagging", gamma=1, prune="pep", lang="en")
