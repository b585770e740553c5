import itertools

import numpy as np
import pytest
from helpers import MARKUP, TABLE_4_2, builtin, random_columns, table_of, tree_of

from engine.lessons.comparing.causes import causes
from engine.lessons.comparing.difference import book_difference, first_difference
from engine.lessons.comparing.scikit import FILE_NAME, emulate
from engine.lessons.comparing.slides import all_criteria, as_scikit_learn, two_settings
from engine.tables.reading import Reading
from engine.trees.grow import grow
from engine.trees.pruning import prune
from engine.trees.settings import Settings
from engine.wording import Voice

EN = Voice("en")


def cause_keys(a, b):
    x, y = first_difference(a, b)
    found = (m for m in causes(a, x, b, y, EN) if m.key not in ("compare.stops", "compare.pruned"))
    return [m.values.get("flag") or m.key.removeprefix("compare.") for m in found]


@pytest.mark.parametrize(
    ("table", "left", "right", "cause"),
    [
        ("watermelon-3.0", {}, {"algorithm": "c4.5"}, "ratio"),
        ("watermelon-3.0", {"algorithm": "c4.5"}, {"algorithm": "j48", "prune": "none"}, "penalty"),
        ("golf", {"algorithm": "c4.5"}, {"algorithm": "c4.5", "book": "li"}, "mean-gain"),
        ("watermelon-2.0", {"algorithm": "gini"}, {"algorithm": "cart"}, "binary"),
        ("watermelon-2.0", {}, {"prefer": "脐部"}, "tie"),
        ("watermelon-2.0", {}, {"algorithm": "c4.5"}, "tie-broken"),
        ("watermelon-2.0", {}, {"max_depth": 1}, "max-depth"),
        ("watermelon-3.0", {}, {"algorithm": "j48"}, "least-rows"),
        ("watermelon-3.0-alpha", {}, {"criterion": "error"}, "criterion"),
        ("tan-customers", {}, {"split": "subset"}, "subsets"),
        ("buys-computer", {}, {"ordinal": ("age=youth<middle_aged<senior",)}, "ordinal"),
        ("watermelon-3.0-alpha", {}, {"lines": True}, "lines"),
        ("hours-played", {"split": "multiway"}, {"split": "multiway", "min_cv": 0.1}, "min-cv"),
        ("watermelon-2.0", {}, {"max_leaves": 4}, "max-leaves"),
        ("watermelon-2.0", {"max_leaves": 7, "order": "depth"}, {"max_leaves": 7}, "order"),
        ("health-plan", {}, {"prune": "bound"}, "prune"),
        ("tennis-missing", {}, {"fill": "class-mode"}, "fill"),
        ("play-tennis", {}, {"min_purity": 0.6}, "min-purity"),
        ("xor", {"algorithm": "c4.5"}, {"algorithm": "j48"}, "needs-gain"),
        ("iris", {"prune": "ccp", "alpha": 0.01}, {"prune": "ccp", "alpha": 0.1}, "alpha"),
        (
            "watermelon-2.0",
            {"validation": TABLE_4_2},
            {"validation": TABLE_4_2, "prune": "pre"},
            "prune",
        ),
    ],
)
def test_the_cause_is_named_whichever_side_is_which(table, left, right, cause):
    a, b = (prune(builtin(table, **settings)).tree for settings in (left, right))
    assert cause_keys(a, b) == cause_keys(b, a) == [cause]


def test_a_binary_test_of_two_values_is_no_difference():
    assert first_difference(builtin("loan"), builtin("loan", algorithm="cart")) is None


def test_any_two_algorithms_that_part_get_a_cause():
    partings = 0
    for seed in range(12):
        columns = random_columns(seed, missing=0.1 * (seed % 2))
        names = ["id3", "c4.5", "gini", "cart", "j48"]
        trees = [prune(tree_of(columns, algorithm=name)).tree for name in names]
        for a, b in itertools.permutations(trees, 2):
            step = two_settings(a, b, EN)
            partings += "part" in step.headline
            assert (
                step.lead.startswith("The cause")
                or "part" not in step.headline
                or "tie" in step.lead
            )
    assert partings > 100


def test_switching_book_says_why_the_tree_changed():
    zhou, li = (builtin("golf", algorithm="c4.5", book=book) for book in ("zhou", "li"))
    assert "temperature replaces outlook" in EN.tell(book_difference(zhou, li, EN)[0])
    assert book_difference(builtin("loan", book="zhou"), builtin("loan"), EN) == []


def test_all_criteria_show_the_bias_of_gain():
    tree = builtin("watermelon-2.0", Reading(no_id=True))
    assert (
        all_criteria(tree, tree.root, EN).headline
        == "Gain picks ID, gain ratio texture, and Gini ID"
    )


def test_scikit_learn_under_entropy_takes_sugar():
    step = as_scikit_learn(emulate(builtin("watermelon-3.0"), "integers", "entropy", EN), EN)
    assert step.headline == "scikit-learn would take sugar ≤ 0.126; ID3 takes texture"


@pytest.mark.parametrize("encoding", ["integers", "one-hot"])
@pytest.mark.parametrize(
    "source",
    [
        "watermelon-2.0",
        "watermelon-3.0",
        "watermelon-2.0-alpha",
        "loan",
        "xor",
        "iris",
        MARKUP,
        "lihang-table-5.2",
        1,
        2,
        3,
        400,
    ],
)
def test_each_snippet_runs_and_its_root_split_is_among_the_tied_best(
    source, encoding, tmp_path, monkeypatch
):
    if isinstance(source, int):
        tree = tree_of(random_columns(source, missing=0.2, rows=30 + source), max_depth=3)
    else:
        tree = builtin(source)
    monkeypatch.chdir(tmp_path)
    for criterion in ["entropy", "gini"] if tree.rules.target.classes else ["squared_error"]:
        emulation, ran = emulate(tree, encoding, criterion, EN), {}
        (tmp_path / FILE_NAME).write_bytes(emulation.training_file())
        exec(emulation.snippet(), ran)
        model, x = ran["model"], ran["X"]
        goes_left = model.decision_path(x).toarray()[:, 1].astype(bool)
        ours = []
        for test in emulation.tied_at_root():
            left = (
                emulation.tree.table.attributes[test.attribute].values(np.arange(len(x)))
                <= test.cut
            )
            ours += [(emulation.features[test.attribute], side.tolist()) for side in (left, ~left)]
        assert (x.columns[model.tree_.feature[0]], goes_left.tolist()) in ours


@pytest.mark.parametrize("step", [1, 1e-8, 1000])
@pytest.mark.parametrize("offset", [0, 2**30])
def test_the_emulation_sees_only_what_float32_does(step, offset):
    x = [offset + step * k for k in range(8)]
    columns = {
        "x": list(map(repr, x)),
        "z": [0.5, 1.5, 0.5, 3.5, 2.5, 4.5, 4.5, 5.5],
        "y": "aaaabbbb",
    }
    tree = grow(table_of(columns | {"y": list(columns["y"])}, numeric=("x",)), Settings())
    emulation, ran = emulate(tree, "integers", "entropy", EN), {}
    exec(emulation.snippet(), ran)
    assert emulation.tree.root.split.attribute == ran["model"].tree_.feature[0]
    assert len(emulation.tree.leaves) == ran["model"].get_n_leaves()
