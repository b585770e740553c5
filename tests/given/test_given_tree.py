"""A tree that is given: its forms, its faults, its pruning, and that every print reads back."""

import json
import random
from contextlib import suppress
from itertools import cycle

import numpy as np
import pandas as pd
import pytest
from helpers import builtin, random_columns, table_of
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

from engine import InputError, grow
from engine.lessons.growing.lesson import Growing
from engine.lessons.predicting.row import Predicting
from engine.lessons.pruning import pruning_lesson
from engine.render.json import trace_json
from engine.render.paper.weka import as_weka
from engine.trees.given import given_tree, implied_document, read_tree
from engine.trees.grow import grow as grow_on
from engine.trees.new_rows import query
from engine.trees.predict import Evaluation
from engine.trees.pruning import METHODS, prune
from engine.trees.sample import Sample
from engine.trees.settings import Settings
from engine.wording import LANGUAGES, Voice

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TYPED = """Outlook = Sunny
    Humidity = High: No
    Humidity = Normal: Yes
Outlook = Overcast: Yes
Outlook = Rain
    Wind = Strong: No
    Wind = Weak: Yes
"""
NESTED = {
    "Outlook": {
        "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
        "Overcast": "Yes",
        "Rain": {"Wind": {"Strong": "No", "Weak": "Yes"}},
    }
}
WEKA = """=== Run information ===

Scheme:       weka.classifiers.trees.J48 -C 0.25 -M 2
Attributes:   5
              Outlook
Test mode:10-fold cross-validation

=== Classifier model (full training set) ===

J48 pruned tree
------------------

Outlook = Sunny
|   Humidity = High: No (3.0)
|   Humidity = Normal: Yes (2.0)
Outlook = Overcast: Yes (4.0)
Outlook = Rain
|   Wind = Strong: No (2.0)
|   Wind = Weak: Yes (3.0)

Number of Leaves  : \t5

=== Confusion Matrix ===

 a b   <-- classified as
 5 4 | a = Yes
 3 2 | b = No
"""
EXAM = "A = a1: Yes (Yes 8, No 4)\nA = a2\n    B = b1: Yes (7/3)\n    B = b2: No (5)\n"
# A node with 7 errors has three leaves with 5 in all, in a tree of 60 rows.
CART = """A = a1
    B = b1: Yes (Yes 9, No 2)
    B = b2: No (Yes 1, No 3)
    B = b3: Yes (Yes 3, No 2)
A = a2: No (Yes 4, No 36)
"""


def shape(trace):
    nodes = trace.to_dict()["nodes"]
    return [
        (n["branch"], n["split"]["attribute"] if n["split"] else n["prediction"]) for n in nodes
    ]


def predictions(tree):
    return Evaluation(tree, Sample.of(tree.table)).predictions().tolist()


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        WEKA,
        WEKA.replace("\n", "\r\n"),
        NESTED,
        f"My tree:\n{NESTED}\naccuracy = {{'train': 1.0}}",
        json.dumps(NESTED, indent=2),
        str(NESTED).replace("'No'", "np.str_('No')").replace("'Rain'", "np.str_('Rain')"),
        str(NESTED).replace(":", "：").replace("{", "｛").replace("}", "｝"),
        TYPED.replace(" = ", "＝").replace(": ", "：").replace("    ", "\u3000"),
        TYPED.replace("    ", "\t").replace(": ", " -> ").replace("\n", "\n\n"),
        f"Tree (alpha = 0):\n```\n{TYPED}```\nThat is all.",
        TYPED.replace("    Humidity = N", "   Humidity = N").replace("Wind", "wind"),
    ],
)
def test_each_form_gives_mitchells_tree(text):
    assert shape(grow("play-tennis", tree=text)) == [
        *((None, "Outlook"), ("Sunny", "Humidity"), ("High", "No"), ("Normal", "Yes")),
        *(("Overcast", "Yes"), ("Rain", "Wind"), ("Strong", "No"), ("Weak", "Yes")),
    ]


@pytest.mark.parametrize(
    "tree",
    [
        "密度 ≤ 0.381: 否\n密度 > 0.381: 是",
        "密度≥0.382: 是\n密度<0.382: 否",
        {"密度<=0.381": {"是": "否", "否": "是"}},
        {"密度>0.38": {True: "是", False: "否"}},
        {"密度": {"<=0.3815": "否", ">0.3815": "是"}},
        "|--- feature_6 <= 0.38\n|   |--- class: 否\n|--- feature_6 >  0.38\n|   |--- class: 是",
    ],
)
def test_a_printed_threshold_stands_for_the_books(tree):
    root, *leaves = grow("watermelon-3.0", tree=tree).to_dict()["nodes"]
    assert root["split"] == {"attribute": "密度", "cut": 0.3815}
    assert {leaf["prediction"]: leaf["counts"] for leaf in leaves} == {"否": [0, 4], "是": [8, 5]}


def test_a_whole_number_stands_for_itself():
    frame = pd.DataFrame({"x": [3, 1, 2, 4], "y": list("baab")})
    nodes = grow(frame, tree="x <= 3: a\nx > 3: b").to_dict()["nodes"]
    assert [node["counts"] for node in nodes] == [[2, 2], [1, 2], [1, 0]]


def test_a_leaf_keeps_its_class_against_its_rows():
    trace = grow("play-tennis", tree="Outlook in {Sunny, Rain}: Yes\nOutlook = Overcast: No")
    assert trace.predict({"Outlook": "Overcast"})["prediction"] == "No"
    assert trace.predict({"Outlook": "Rain"})["prediction"] == "Yes"


def test_a_category_may_begin_with_a_sign():
    frame = pd.DataFrame({"age": ["<=30", "31…40", ">40"], "buys": ["no", "yes", "no"]})
    for tree in (
        {"age": {"<=30": "no", "31…40": "yes", ">40": "no"}},
        "age <=30: no\nage = 31…40: yes\nage = >40: no",
    ):
        for data in (frame, None):
            said = grow(data, tree=tree).predict(frame)
            assert [row["prediction"] for row in said] == ["no", "yes", "no"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TYPED.replace("Humidity = Normal", "Humidity Normal"), 3, "cannot be read"),
        (TYPED.replace("Outlook = Sunny", "Outlook Sunny"), 1, "cannot be read"),
        (TYPED.replace("Outlook = Overcast", "Outlook Overcast"), 4, "cannot be read"),
        (TYPED.replace("Weak: Yes", "Weak"), 7, "no “: class”"),
        (TYPED.replace("Overcast: Yes", "Overcast"), 4, "no “: class”"),
        (TYPED.replace("    Wind = Weak", "Wind = Weak"), 7, "Check its indent"),
        (TYPED.replace("Wind", "Gust"), 6, "no attribute “Gust”"),
        (TYPED.replace("Strong", "Strng"), 6, "no value “Strng”"),
        (TYPED.replace("Weak", "Strong"), 7, "twice"),
        (TYPED.replace("Weak: Yes", "Weak: Yess"), 7, "no class “Yess”"),
        (TYPED.replace("Yes", "1").replace("No", "0").replace("0rmal", "Normal"), 2, "class_names"),
        (
            "|--- Wind <= 0.50\n|   |--- class: No\n|--- Wind >  0.50\n|   |--- class: Yes",
            1,
            "get_dummies",
        ),
        ("|--- x <= 1\n|   |--- truncated branch of depth 2", 2, "max_depth"),
        (json.dumps(NESTED, indent=1).replace("Wind", "Gust"), 11, "no attribute"),
        (str(NESTED)[:-1], 1, "not closed"),
        ("{'Wind': {'Weak': open('x'), 'Strong': 'No'}}", 1, "no attribute, value or class"),
    ],
)
def test_a_fault_is_pointed_at(text, line, words):
    with pytest.raises(InputError, match=f"^Line {line} of the tree: .*{words}"):
        grow("play-tennis", tree=text)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{' ' * depth}x = {depth}\n" for depth in range(200)) + " " * 200 + "y",
        "".join(f"x = {i}: a\n" for i in range(5_001)),
        "{'a': " * 5_000 + "1" + "}" * 5_000,
        "x = 1: a\n" * 200_000,
    ],
    ids=["deep", "wide", "nested", "long"],
)
def test_a_tree_past_the_limits_is_refused(text):
    with pytest.raises(InputError, match="may have"):
        read_tree(text)


def test_the_counts_at_the_leaves_are_the_rows(run, tmp_path):
    (path := tmp_path / "tree.txt").write_text(EXAM, encoding="utf-16")
    nodes = json.loads(run(f"trace --tree {path} --format json")[1])["nodes"]
    assert [node["counts"] for node in nodes] == [[12, 12], [8, 4], [4, 8], [4, 3], [0, 5]]
    said = json.loads(run(f"predict --tree {path} --row A=?,B=b2,C=c --format json")[1])
    assert said["shares"] == pytest.approx({"Yes": 1 / 3, "No": 2 / 3})


def test_with_no_counts_a_tree_predicts_and_no_more(run, tmp_path):
    (path := tmp_path / "tree.txt").write_text(TYPED)
    said = run(f"predict --tree {path} --row Outlook=Rain,Wind=Weak --format json")[1]
    assert json.loads(said)["prediction"] == "Yes"
    status, _, error = run(f"trace --tree {path}")
    assert status == 2 and "Line 2" in error and "no counts" in error


def test_breimans_cost_is_the_share_of_rows_that_are_wrong():
    trace = grow(tree=CART, prune="ccp", cost="error", lang="en", digits=4)
    assert trace.to_dict()["pruning"]["alphas"] == pytest.approx([0, 1 / 60, 6 / 60])
    assert "0.01667" in repr(trace.pruning_steps[1])


def test_rows_with_no_branch_are_told_of_and_never_pruned_away():
    lacking = TYPED.replace("Outlook = Overcast: Yes\n", "")
    with pytest.warns(UserWarning, match="Overcast"):
        assert (
            grow("play-tennis", tree=lacking).predict({"Outlook": "Overcast"})["prediction"]
            == "Yes"
        )
    with pytest.raises(InputError, match="add the branch"):
        grow("play-tennis", tree=lacking, prune="pep")


SETTINGS = [
    *({"algorithm": name} for name in ("id3", "c4.5", "cart", "j48")),
    {"algorithm": "cart", "split": "subset"},
    {"book": "li", "prune": "pep"},
    {"fill": "mode"},
    {"algorithm": "regression"},
]


@pytest.mark.parametrize("options", SETTINGS, ids=str)
def test_what_we_print_reads_back(options):
    is_regression = options.get("algorithm") == "regression"
    for seed in range(6):
        table = table_of(random_columns(seed, missing=seed % 2 / 6, numeric_target=is_regression))
        pruning = prune(grow_on(table, settings := Settings(**options)))
        for text in (as_weka(pruning.tree), json.dumps(trace_json(pruning, with_cuts=False))):
            given = given_tree(read_tree(text), table, settings)
            assert predictions(given) == pytest.approx(predictions(pruning.tree), rel=1e-5), text
            again = given_tree(read_tree(as_weka(given)), table, settings)
            assert predictions(again) == pytest.approx(predictions(given), rel=1e-5)


@pytest.mark.parametrize(
    "options", [{"lines": True}, {"ordinal": ("色泽=浅白<青绿<乌黑",), "algorithm": "cart"}]
)
def test_lines_and_orders_read_back(options):
    tree = builtin("watermelon-3.0" if "lines" in options else "watermelon-2.0", **options)
    for text in (as_weka(tree), json.dumps(trace_json(prune(tree), with_cuts=False))):
        assert predictions(given_tree(read_tree(text), tree.table, tree.settings)) == predictions(
            tree
        )


@pytest.mark.parametrize("seed", range(6))
def test_what_scikit_learn_prints_reads_back(seed):
    """Its thresholds keep two decimals, and these rows have three."""
    stream = np.random.default_rng(seed)
    frame = pd.DataFrame(stream.uniform(-0.3, 0.3, (40, 2)).round(3), columns=["u", "v_w"])
    frame["k"] = stream.choice(["p", "q_r", "s"], 40)
    encoded = pd.get_dummies(frame)
    if seed % 3:
        y = stream.choice(["a", "b", "c"], 40)
        model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(encoded, y)
    else:
        y = stream.integers(0, 50, 40) / 4
        model = DecisionTreeRegressor(random_state=0).fit(encoded, y)
    text = export_text(model, feature_names=list(encoded), max_depth=99, show_weights=seed % 2 == 0)
    said = [row["prediction"] for row in grow(frame, y, tree=text).predict(frame)]
    assert said == model.predict(encoded).tolist()


def test_a_mangled_tree_is_read_or_refused():
    table = builtin("play-tennis").table
    texts = [TYPED, WEKA, EXAM, str(NESTED), json.dumps(grow("play-tennis").to_dict(cuts=False))]
    pieces = [
        *"{}[]():,=<>|'\"\n \t-1.",
        "in ",
        "<=",
        "class: ",
        "(3/1)",
        "null",
        "1e999",
        "\0",
        "≠",
    ]
    stream, read = random.Random(0), 0
    for _ in range(500):
        text = stream.choice(texts)
        for _ in range(stream.randint(1, 4)):
            at = stream.randrange(len(text))
            text = text[:at] + stream.choice(["", *pieces]) + text[at + stream.choice([0, 1, 6]) :]
        with suppress(InputError):
            sketch = read_tree(text)
            own = implied_document(sketch).table if stream.random() < 0.5 else table
            read += bool(predictions(given_tree(sketch, own, Settings())))
    assert 50 < read < 450


UNANSWERED = """纹理 = 模糊
    纹理 = 清晰: 是
    纹理 = 稍糊: 否
    纹理 = 模糊: 是
纹理 != 模糊
    色泽 != 青绿: 否
    色泽 = 青绿: 是
"""
AWKWARD = """纹理 != 清晰
    密度 > 0.6
        色泽 = 青绿: 是
        色泽 = 紫: 否
    密度 <= 0.6: 否
纹理 = 清晰
    纹理 = 模糊
        触感 in {硬滑}: 是
        触感 not in {硬滑}: 否
    纹理 = 清晰
        含糖率 < 0.2: 是
        含糖率 >= 0.2: 是
"""


@pytest.mark.parametrize("name", ["exam", "awkward", "missing"])
def test_every_lesson_is_told_of_a_given_tree(name):
    sketch = read_tree(
        {
            "exam": CART,
            "awkward": AWKWARD,
            "missing": UNANSWERED,
        }[name]
    )
    table = {"awkward": "watermelon-3.0", "missing": "watermelon-2.0-alpha"}.get(name)
    table = builtin(table).table if table else implied_document(sketch).table
    tree = given_tree(
        sketch, table, Settings(cost="error", validation=("1", "9") * (name != "exam"))
    )
    lessons = [Growing(tree), Predicting(tree, query(tree.table, {}))]
    for method in list(METHODS.values())[1:]:
        with suppress(InputError):
            lessons.append(pruning_lesson(prune(tree, method)))
    assert len(lessons) >= 4
    for lesson, language in zip(lessons, cycle(LANGUAGES)):
        assert all(step.headline for step in lesson.steps(Voice(language)))
