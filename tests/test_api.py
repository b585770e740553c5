import inspect
import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

import engine
from engine import InputError, ensemble, grow
from engine.ensembles.settings import EnsembleSettings
from engine.evaluation.settings import EvaluationSettings
from engine.homework.settings import MarkingSettings
from engine.settings.setting import DECLARED

DATA = pd.DataFrame({"x": [1.5, 2.5, None, 4.5], "c": ["p", "p", "q", "q"], "y": [1, 1, 0, 0]})


RELEASED_KEYWORDS = {
    **{"target": "好瓜", "id": "编号", "no_id": False, "drop": ["敲声"], "categorical": "密度"},
    **{"algorithm": "c4.5", "book": "li", "prefer": "脐部", "min_gain": 0.01, "max_depth": 10**9},
    **{"min_weight": 2, "validation": range(4, 9), "prune": "post", "alpha": 0.5},
    **{"fold_ties": True, "lang": "en", "digits": 4},
}


def test_a_program_written_against_the_first_release_still_runs():
    trace = engine.grow("watermelon-3.0", **RELEASED_KEYWORDS)
    assert isinstance(trace, engine.Trace) and isinstance(step := trace.steps[0], engine.Step)
    assert (step.name, step.headline) == ("r/node", "12 rows, with entropy 0.8113")
    assert [step.name for step in trace.pruning_steps] == [
        "start",
        "r.1.2",
        "r.1",
        "r",
        "done",
        "depth",
    ]
    assert trace.predict({"含糖率": 0.4, "色泽": None}) == {
        "format": 1,
        "prediction": "是",
        "shares": {"是": 1.0, "否": 0.0},
    }
    assert trace.to_dict(cuts=False)["data"]["attributes"][5] == {
        "name": "密度",
        "type": "categorical",
    }
    assert trace.to_dot().startswith("digraph") and issubclass(engine.InputError, ValueError)
    with pytest.raises(TypeError, match="depth"):
        engine.grow("loan", depth=2)


def test_every_flag_is_a_keyword(tmp_path):
    (path := tmp_path / "t.csv").write_bytes("note\n1,5|Y\n999|N\n2,5|N\n3,5|N".encode("utf-16-le"))
    keywords = {"encoding": "utf-16-le", "separator": "|", "header": False, "first_line": 2}
    keywords |= {"missing": [999], "decimal": ",", "numeric": [1], "choices": "r/A1/3"}
    root = grow(path, **keywords, pace="node").to_dict()["nodes"][0]
    assert (root["split"], root["candidates"][0]["rho"]) == ({"attribute": "A1", "cut": 3}, 0.75)
    assert len(grow("iris", validation_share=0.2, seed=3).to_dict()["nodes"][0]["rows"]) == 120
    of_others = EnsembleSettings.declared | EvaluationSettings.declared | MarkingSettings.declared
    assert set(inspect.signature(grow).parameters) == {"data", "y", "tree"} | {
        flag.replace("-", "_") for flag in DECLARED if flag not in of_others
    }


@pytest.mark.parametrize(
    "keywords",
    [{"digits": -1}, {"max_depth": 1.5}, {"min_gain": float("nan")}, {"lang": "fr"}, {"prune": 3}],
)
def test_a_keyword_is_checked_as_its_flag_is(keywords):
    with pytest.raises(InputError, match=next(iter(keywords)).replace("_", "-")):
        grow("loan", **keywords)


def test_a_frame_gives_a_prediction_a_row():
    trace = grow(DATA)
    assert [row["prediction"] for row in trace.predict(DATA)] == ["1", "1", "0", "0"]
    assert trace.predict(DATA)[2] == trace.predict(DATA.iloc[2].to_dict())


def test_a_dataframe_grows_a_trace_that_displays_itself():
    trace = grow(DATA, lang="en")
    assert trace.to_dict()["data"]["missing_cells"] == 1
    assert "<svg" in trace._repr_html_() and "c = p → 1" in repr(trace)
    assert trace.steps[1].headline == "x is missing in 1 row, so ρ = 3/4"
    assert "<math" in trace.steps[1]._repr_html_()
    assert [step.name for step in trace.steps[-2:]] == ["r.2/leaf", "done"]
    assert trace.predict({"c": None})["shares"] == {"1": 0.5, "0": 0.5}


def test_pruning_has_steps_of_its_own():
    trace = grow("watermelon-2.0", validation=[4, 5, 8, 9, 11, 12, 13], prefer="脐部", prune="pre")
    assert "42.9% → 71.4%" in trace.pruning_steps[1].headline
    assert trace.to_dot().count("->") == 3


def test_bad_input_raises_the_products_own_error():
    with pytest.raises(InputError, match="no column “z”"):
        grow(DATA, target="z")


def test_x_and_y_grow_scikit_learns_tree():
    x, y = load_iris(return_X_y=True)
    theirs = DecisionTreeClassifier(max_depth=2, random_state=0).fit(x, y).predict(x)
    trace = grow(x, y, algorithm="cart", max_depth=2)
    assert [int(row["prediction"]) for row in trace.predict(x)] == theirs.tolist()
    assert trace.to_dict()["nodes"][0]["split"] == {"attribute": "x2", "cut": 2.45}


@pytest.mark.parametrize(
    "y", [DATA["y"], DATA[["y"]], DATA["y"].set_axis([3, 2, 1, 0]), [1, 1, 0, 0], np.c_[DATA["y"]]]
)
def test_y_is_matched_to_x_by_position_and_x_is_left_alone(y):
    x = DATA[["x", "c"]]
    assert grow(x, y).to_dict() == grow(DATA).to_dict() and list(x) == ["x", "c"]


@pytest.mark.parametrize(("name", "attributes"), [("x", ["x", "c"]), ("ID", ["c"])])
def test_a_column_of_x_that_counts_up_is_an_id_only_by_its_name(name, attributes):
    x = pd.DataFrame({name: range(1, 9), "c": list("pq" * 4)})
    found = grow(x, list("aaaabbbb")).to_dict()["data"]["attributes"]
    assert [attribute["name"] for attribute in found] == attributes


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: grow(DATA[["x"]], [1, 0]), "each of the 4 rows"),
        (lambda: grow([1, 2], [1, 0]), "two dimensions"),
        (lambda: grow(DATA, DATA["y"]), "also holds the target"),
        (lambda: grow("loan", [1, 0]), "DataFrame or an array"),
        (lambda: grow(DATA).predict([[1, "p", 1]]), "2 columns"),
    ],
)
def test_x_and_y_that_do_not_fit_are_refused(call, reason):
    with pytest.raises(InputError, match=reason):
        call()


def test_check_gives_the_commands_json_and_displays_its_feedback(run):
    trace = grow("watermelon-2.0-alpha", lang="en")
    found = trace.check(0.306, attribute="色泽")
    line = "check watermelon-2.0-alpha --attribute 色泽 --answer 0.306 --format json"
    assert found == json.loads(run(line)[1]) and found["slips"][0] == "no-rho"
    assert "multiply by ρ" in str(found) and "<math" in found._repr_html_()
    assert trace.check(Fraction(7, 15), "weight", node="r.1", row=8)["correct"]


def test_steps_display_as_their_headlines():
    steps = grow("loan", lang="en").steps
    lines = repr(steps).splitlines()
    assert len(lines) == 17 and lines[0].split(None, 2) == ["0", "r/node", steps[0].headline]
    assert steps._repr_html_().count("<tr") == 17
    many = grow("iris", pace="threshold").steps
    assert len(many) > 61 and len(lines := repr(many).splitlines()) == 61
    assert lines[-1].split()[:2] == [str(len(many) - 1), "done"]


def test_an_ensemble_has_steps_and_checks_and_predicts():
    boosted = ensemble("lihang-table-8.1", method="adaboost", rounds=3, lang="en")
    assert "8.5" in boosted.tree_steps(2)[1].headline and "<svg" in boosted._repr_html_()
    assert boosted.check("0.6496", "alpha", round=2)["correct"]
    assert boosted.check("0.1667", "weight", row=7)["correct"]
    assert [each["prediction"] for each in boosted.predict(pd.DataFrame({"x": [4, 7]}))] == [
        "-1",
        "1",
    ]
