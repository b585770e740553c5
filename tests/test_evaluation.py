"""Testing a model, against scikit-learn and against trees grown apart."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from helpers import MARKUP, TABLE_4_2, csv_of, random_columns, table_of
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import InputError, ensemble, evaluate, grow
from engine.ensembles.settings import EnsembleSettings
from engine.evaluation.assessment import assess
from engine.evaluation.models import Learner
from engine.evaluation.settings import EvaluationSettings
from engine.lessons.evaluating import formulas
from engine.lessons.evaluating.importance import attribute_share
from engine.lessons.evaluating.lesson import Evaluating
from engine.render.json import trace_json
from engine.render.paper.text import to_text
from engine.steps.blocks import Grid, Listing, Plot, Ranking
from engine.trees.pruning import prune
from engine.trees.settings import Settings
from engine.wording import Voice

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
BOOK = f"watermelon-2.0 --validation {','.join(TABLE_4_2)} --prefer 脐部"


def noisy(n=90, seed=0):
    stream = np.random.default_rng(seed)
    data = pd.DataFrame(stream.normal(size=(n, 3)).round(5), columns=list("abc"))
    data["y"] = (data.a + data.b**2 + stream.normal(size=n)).round(5)
    return data


def classed(n=90):
    data = noisy(n)
    return data.assign(y=np.array(list("PQR"))[np.digitize(data.y, [0.3, 1.6])])


def found(run, line, *more):
    status, output, notices = run(f"{line} --format json", *more)
    assert status == 0, notices
    return json.loads(output)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_scores_of_classes_are_scikit_learns(weighted):
    data = classed().assign(w=np.linspace(0.25, 3, 90) if weighted else 1)
    ours = evaluate(data, target="y", weight="w", max_depth=2).to_dict()
    pair, classes = (data.y, list(ours["predictions"].values())), ours["classes"]
    told = {"labels": classes, "sample_weight": data.w}
    assert np.allclose(ours["confusion"], metrics.confusion_matrix(*pair, **told))
    assert ours["accuracy"] == pytest.approx(metrics.accuracy_score(*pair, sample_weight=data.w))
    theirs = metrics.precision_recall_fscore_support(*pair, **told)
    for name, values in zip(("precision", "recall", "f1"), theirs, strict=False):
        assert ours[name] == pytest.approx(dict(zip(classes, values, strict=True)))
    assert ours["macro_f1"] == pytest.approx(metrics.f1_score(*pair, average="macro", **told))


def test_a_regression_and_its_curve_are_scikit_learns():
    data = noisy()
    ours = evaluate(data, max_depth=1, min_weight=15, folds=3, vary={"max_depth": [1, 2]}).to_dict()
    x, y = data[list("abc")].to_numpy(), data.y.to_numpy()
    for point in reversed(ours["curve"]):
        said, training = np.empty(90), []
        for fold in ours["folds"]:
            rows = np.array(fold["rows"], dtype=int) - 1
            rest = np.delete(x, rows, axis=0), np.delete(y, rows)
            limits = {"max_depth": point["value"], "min_samples_split": 15}  # tiny nodes have ties
            model = DecisionTreeRegressor(**limits).fit(*rest)
            said[rows] = model.predict(x[rows])
            training.append(metrics.mean_squared_error(rest[1], model.predict(rest[0])))
        assert point["test"] == pytest.approx(metrics.mean_squared_error(y, said))
        assert point["training"] == pytest.approx(np.mean(training))
    assert list(ours["predictions"].values()) == pytest.approx(said)
    assert ours["mse"] == pytest.approx(metrics.mean_squared_error(y, said))
    assert ours["mae"] == pytest.approx(metrics.mean_absolute_error(y, said))
    assert ours["r2"] == pytest.approx(metrics.r2_score(y, said))


def test_importance_is_scikit_learns():
    data = classed()
    theirs = DecisionTreeClassifier(max_depth=2).fit(data[list("abc")], data.y)
    ours = evaluate(data, algorithm="cart", max_depth=2).to_dict()["importance"]
    assert list(ours.values()) == pytest.approx(theirs.feature_importances_)


def test_adaboosts_importance_is_the_mean_by_alpha():
    rounds = ensemble("watermelon-3.0-alpha", method="adaboost", rounds=5).to_dict()["rounds"]
    alphas = Counter()
    for each in rounds:
        root = each["nodes"][0]
        if max(candidate["gain"] for candidate in root["candidates"]) > 1e-12:
            alphas[root["split"]["attribute"]] += each["alpha"]
    ours = evaluate("watermelon-3.0-alpha", method="adaboost", rounds=5, folds=2).to_dict()
    assert ours["importance"] == pytest.approx({k: v / alphas.total() for k, v in alphas.items()})


def test_the_books_validation_rows(run):
    assert found(run, f"evaluate {BOOK}")["accuracy"] == pytest.approx(3 / 7)
    assert found(run, f"evaluate {BOOK} --prune post")["accuracy"] == pytest.approx(5 / 7)
    assert "validation score" in run(f"evaluate {BOOK} --prune post")[2]


def test_a_given_tree_is_tested_on_all_rows_or_on_a_file(run, tmp_path):
    (tree := tmp_path / "tree.txt").write_text("有工作 = 是: 是\n有工作 = 否: 否", encoding="utf-8")
    ours = found(run, "evaluate loan", "--tree", tree)
    assert ours["confusion"] == [[6, 0], [4, 5]] and ours["importance"]["有工作"] == 1
    text = run("evaluate loan --tree", tree)[1]
    assert "Each of 15 rows is put to this tree" in text and "Trained on" not in text
    assert "not trained again" in run("evaluate loan --folds 3 --tree", tree)[2]
    test = pd.DataFrame({"a": list("pqq"), "y": list("XXX")})
    assert evaluate(test, tree={"a": {"p": "X", "q": "Y"}}).to_dict()["accuracy"] == 1 / 3


def test_zero_over_zero_is_null():
    ours = evaluate(pd.DataFrame({"a": list("pppp"), "y": list("XXXY")})).to_dict()
    assert ours["precision"] == {"X": 0.75, "Y": None} and ours["recall"] == {"X": 1, "Y": 0}
    assert ours["macro_f1"] == pytest.approx(3 / 7) and ours["importance"] == {"a": 0}


def test_folds_are_stratified_even_and_fixed_for_good():
    folds = [fold["rows"] for fold in evaluate("iris", folds=7, max_depth=1).to_dict()["folds"]]
    assert sorted(int(id_) for fold in folds for id_ in fold) == list(range(1, 151))
    assert {len(fold) for fold in folds} == {21, 22}
    assert {n for fold in folds for n in Counter((int(i) - 1) // 50 for i in fold).values()} == {
        7,
        8,
    }
    assert evaluate("loan", folds=5, seed=3).to_dict()["folds"][0]["rows"] == ["6", "10", "15"]
    assert len(evaluate("loan").to_dict()["folds"]) == 15
    assert len(evaluate(classed(20)).to_dict()["folds"]) == 5


LEARNERS = [
    Learner(Settings()),
    Learner(Settings(algorithm="j48")),
    Learner(Settings(algorithm="cart", prune="ccp")),
    Learner(Settings(prune="post")),
    Learner(Settings(), EnsembleSettings(method="adaboost", rounds=2)),
    Learner(Settings(), EnsembleSettings(method="forest", rounds=2)),
]


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("seed", range(2))
def test_nothing_of_a_test_row_reaches_its_tree(learner, seed):
    """The first row, since the order of values and classes would come from it."""

    def trees(columns, folds):
        assessment = assess(table_of(columns), learner, EvaluationSettings(folds=folds))
        fold = assessment.tested.folds[assessment.tested.sample.rows == 0].item()
        return [
            trace_json(prune(tree), with_cuts=True) for tree, _ in assessment.model_of(fold).trees
        ]

    columns = random_columns(seed, missing=0.1, rows=9)
    new = {k: ["new" if isinstance(v[0], str) else 0.47, *v[1:]] for k, v in columns.items()}
    assert trees(new, 9) == trees(columns, 9) != []
    assert trees(new | {"y": columns["y"]}, 3) == trees(columns, 3)


def test_drawn_test_rows_do_not_choose_the_pruning():
    def tested(data):
        trace = evaluate(data, validation_share=0.3, prune="post")
        return (
            trace.to_dict()["folds"][0]["rows"],
            repr(trace.fold_steps(1)[-1]),
            trace.to_dict()["importance"],
        )

    data = classed()
    before = tested(data)
    data.loc[[int(id_) - 1 for id_ in before[0]], list("abc")] = 0.0
    assert tested(data) == before


def test_a_folds_tree_is_that_of_a_file_of_its_rows():
    data = pd.DataFrame(random_columns(4, missing=0.1, rows=24))
    ours = evaluate(data, no_id=True, folds=4).to_dict()
    for fold in ours["folds"]:
        rows = [int(id_) - 1 for id_ in fold["rows"]]
        apart = grow(data.drop(rows), no_id=True).predict(data.iloc[rows])
        assert [ours["predictions"][id_] for id_ in fold["rows"]] == [
            p["prediction"] for p in apart
        ]


def test_counts_are_dealt_as_the_rows_that_they_stand_for():
    counts = pd.DataFrame({"a": list("ppqq"), "y": list("XYXY"), "n": [40, 10, 5, 45]})
    ours = evaluate(counts, target="y", weight="n").to_dict()
    assert ours["confusion"] == [[40, 5], [10, 45]] and len(ours["folds"]) == 5


def test_a_test_file_is_read_as_the_table_was(run, tmp_path):
    table, test = tmp_path / "table.csv", tmp_path / "test.csv"
    table.write_bytes(csv_of({"a": "pq", "X": [9, 1], "Y": [2, 6]}))
    test.write_bytes(csv_of({"Y": [3, 4, 0], "a": "pqr", "X": [5, 0, 7]}))
    ours = found(run, "evaluate --class-counts X,Y", table, "--test", test)
    assert ours["confusion"] == [[12, 0], [3, 4]]
    test.write_bytes(csv_of({"a": "p", "X": [1]}))
    assert "lacks Y" in run("evaluate --class-counts X,Y", table, "--test", test)[2]


def test_a_test_frame_may_have_new_classes_and_no_answers():
    table = pd.DataFrame({"a": [1.5, 2.5, 7.5, 8.5], "y": ["no", "no", "yes", "yes"]})
    test = pd.DataFrame({"y": ["yes", "maybe", None, "no"], "a": [9, 0, 3, 6]})
    ours = evaluate(table, test=test).to_dict()
    assert ours["classes"] == ["no", "yes", "maybe"] and ours["positive"] == "yes"
    assert ours["predictions"] == {"1": "yes", "2": "no", "4": "yes"}
    numbers = evaluate(
        table.assign(y=[1, 1, 5, 5]), algorithm="regression", test=test.assign(y=[6, 1, None, 2])
    )
    assert numbers.to_dict()["mse"] == pytest.approx(10 / 3)


@pytest.mark.parametrize(
    ("keywords", "told"),
    [
        ({"folds": 16}, "15 rows cannot be dealt into 16"),
        ({"vary": "depth=1..3"}, "max-depth"),
        ({"vary": "max-depth"}, "max-depth=1..8"),
        ({"vary": "max-depth=1..1000000000000"}, "at most 50"),
        ({"vary": "max-depth=1.5"}, "--max-depth"),
        ({"vary": "alpha=1,2", "method": "bagging"}, "no effect"),
        ({"vary": "rounds=460..500"}, "the limit"),
    ],
)
def test_what_cannot_be_done_is_refused(keywords, told):
    with pytest.raises(InputError, match=told):
        evaluate("loan", **keywords)


@pytest.mark.parametrize("vary", ["alpha=0,100", "rounds=1,9"])
def test_a_varied_setting_brings_what_it_acts_on(vary):
    first, last = evaluate("watermelon-3.0-alpha", folds=2, vary=vary).to_dict()["curve"]
    assert first["training"] != last["training"]


def links_in(step):
    for block in step.right[0].blocks + (
        () if step.name.startswith("fold-") else tuple(step.left[0].blocks)
    ):
        block = block.grid(0, 2) if isinstance(block, Listing) else block
        if isinstance(block, Grid):
            yield from (row.go for row in block.rows)
        elif isinstance(block, Plot):
            yield from (go for series in block.series for go in series.go[:1])
        elif isinstance(block, Ranking):
            yield from (bar.go for bar in block.columns[0].bars)


@pytest.mark.parametrize(
    ("data", "keywords"),
    [
        ("watermelon-2.0-alpha", {"folds": 3, "prune": "post", "vary": "max-depth=1,2"}),
        ("watermelon-3.0-alpha", {"folds": 2, "method": "adaboost", "vary": "rounds=1,2"}),
        ("iris", {"validation_share": 0.3, "lang": "en"}),
        ("hours-played", {"folds": 3, "lang": "en"}),
        ("lihang-table-8.2", {"folds": 2, "method": "boosting", "rounds": 2}),
        ("iris", {"folds": 2, "method": "boosting", "rounds": 1}),
        ("han-employees", {"folds": 2}),
        ("xor", {"max_depth": 0}),
        (MARKUP, {"folds": 2}),
    ],
)
def test_every_step_is_told_and_agrees_with_the_json(data, keywords):
    trace = evaluate(data, **keywords)
    lesson, say, ours = trace._lesson, Voice(keywords.get("lang", "zh")), trace.to_dict()
    steps = list(lesson.steps(say))
    for name in {go for step in steps for go in links_in(step) if go} - set(lesson.names):
        steps.append(lesson.step(name, say))
        assert 0 <= lesson.find(name) < len(lesson)
    assert "nan" not in "".join(to_text(steps)) and all(
        step._repr_html_() for step in trace.steps[-6:]
    )
    scores, model = lesson.assessment.scores, lesson.assessment.model
    shares = [attribute_share(model, a, say).value for a in range(len(ours["importance"]))]
    assert shares == pytest.approx(list(ours["importance"].values()))
    for name in ("mse", "mae", "r2", "accuracy", "macro_f1"):
        assert name not in ours or getattr(formulas, name)(scores).value == pytest.approx(
            ours[name]
        )
    for name, rate in formulas.RATES.items():
        lines = (rate(scores, k) for k in range(len(ours["classes"])))
        assert [line and line.value for line in lines] == pytest.approx(
            [*ours.get(name, {}).values()]
        )


def test_a_class_keeps_its_colour_in_every_fold():
    table = table_of({"a": "p q p q", "y": "X Y Z Y"})
    lesson = Evaluating(assess(table, Learner(Settings()), EvaluationSettings()))
    (view,) = lesson.step("fold-1/row/1", Voice()).left[0].blocks
    assert {view.node(i).label: view.node(i).style for i in (1, 2)} == {"Y": 1, "Z": 2}


# The book's tree has TP 1, FN 2, FP 2 and TN 2. The loans' five folds have TP 8, FN 1 and FP 0.
@pytest.mark.parametrize(
    ("flags", "slips"),
    [
        (f"{BOOK} --quantity accuracy --answer 42.9%", []),
        (f"{BOOK} --quantity accuracy --answer 1.000", ["training-rows"]),
        (f"{BOOK} --quantity accuracy --answer 4/7", ["error-rate"]),
        (f"{BOOK} --quantity recall --answer 0.500", ["other-positive"]),
        (f"{BOOK} --quantity recall --answer 0.500 --positive 否", []),
        (
            "loan --folds 5 --seed 3 --quantity precision --answer 8/9",
            ["recall-instead", "transposed"],
        ),
        ("loan --quantity importance --attribute 有自己的房子 --answer 0.433", []),
        ("loan --quantity importance --attribute 有自己的房子 --answer 0.420", ["not-scaled"]),
        (
            "loan --quantity importance --attribute 有自己的房子 --answer 0.314",
            ["unweighted-nodes"],
        ),
    ],
)
def test_check(run, flags, slips):
    checked = found(run, f"check {flags}")
    assert checked["slips"] == slips and checked["correct"] is (not slips)
