import hashlib

import brute_force
import pytest

from engine.commands.main import main
from engine.homework.folder import worksheet_of
from engine.homework.order import homework_of, order_of
from engine.homework.printing import printout_html
from engine.practice.draw import Recipe
from engine.practice.worksheet import check_request, variant
from engine.tables.export import to_csv
from engine.trees.pruning import prune
from engine.wording import InputError, Voice

REQUESTS = [
    Recipe(),
    Recipe("c4.5", 20, frozenset({"numeric"})),
    Recipe("c4.5", 12, frozenset({"disagree"}), "li"),
    Recipe("cart", 10, frozenset({"missing"})),
    Recipe("gini", 12, frozenset({"empty-branch", "pruning"})),
    Recipe("id3", 8, frozenset({"tie"})),
    Recipe("id3", 14, frozenset({"numeric", "missing", "disagree", "empty-branch", "pruning"})),
]


def rows_of(tree):
    columns = (*tree.table.attributes, tree.table.target)
    return [
        tuple(c.label(i) and (float(c.label(i)) if c.is_numeric else c.label(i)) for c in columns)
        for i in range(len(tree.table))
    ]


@pytest.mark.parametrize(
    "request_", REQUESTS, ids=lambda r: "+".join([r.algorithm, *sorted(r.features)])
)
def test_a_key_is_right_and_exercises_what_was_asked(request_):
    flags = {"seed": "5", "algorithm": request_.algorithm, "book": request_.book}
    flags |= {"rows": str(request_.rows), "with": ",".join(request_.features)}
    order = order_of(flags, Voice("en"))
    for number in range(1, 7):
        sheet = worksheet_of(homework_of(flags, [order]), [number])
        tree, features = sheet.sections[0].subject.tree, request_.features
        brute_force.assert_agrees(tree, rows_of(tree))
        tests = [node for node in tree.nodes.values() if node.split]
        assert len(tree.root.sample) == request_.rows and 2 <= len(tests) <= 5
        for node in tests:
            rivals = [c for c in node.candidates if c.gain is not None]
            scores = sorted(
                tree.rules.score(c) for c in rivals if c.attribute not in node.choice.below_mean
            )
            asked_for = node is tree.root and "tie" in features
            assert (len(scores) > 1 and scores[-1] - scores[-2] <= 0.01) == asked_for
        root = [c for c in tree.root.candidates if c.gain is not None]
        pruned = prune(tree).tree
        has = {
            "numeric": any(tree.table.attributes[n.split.attribute].is_numeric for n in tests),
            "missing": any(node.sample.weight % 1 for node in tree.nodes.values()),
            "disagree": max(root, key=lambda c: c.gain)
            is not max(root, key=lambda c: c.gain_ratio),
            "empty-branch": any(not leaf.sample for leaf in tree.leaves),
            "pruning": 1 < len(pruned.leaves) < len(tree.leaves),
            "tie": len(tree.root.choice.tied) > 1,
        }
        assert all(has[feature] for feature in features)
    key = printout_html(sheet.key(), order.say)
    assert f"{tree.impurity(tree.root):.3f}" in key and f"has {len(tree.leaves)} leaves" in key


def test_version_1_of_the_generator_never_changes():
    tables = (
        to_csv(variant(request, 2026, number, Voice(language)).document.frame)
        for request in REQUESTS
        for number, language in ((1, "zh"), (2, "en"))
    )
    assert hashlib.sha256(b"".join(tables)).hexdigest()[:16] == "8d6143e06137888e"


def test_a_question_sheet_hides_the_seed_and_the_answers():
    flags = {"seed": "987654"}
    first = worksheet_of(homework_of(flags, [order_of(flags, Voice())]), [1])
    sheet = printout_html(first.sheet(), Voice())
    assert "987654" not in sheet and "<math" not in sheet and "<table" in sheet


def test_the_command_writes_three_different_files_for_each_student(tmp_path):
    assert main(["worksheet", "--seed", "7", "--variants", "3", "--out", str(tmp_path)]) == 0
    files = {path.name: path.read_bytes() for path in tmp_path.glob("0*")}
    assert set(files) == {
        f"0{n}-{kind}" for n in "123" for kind in ("table.csv", "questions.html", "key.html")
    }
    assert len(set(files.values())) == 9


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (Recipe("cart", 12, frozenset({"empty-branch"})), "CART and Li"),
        (Recipe("gini", 12, frozenset({"disagree"})), "only under ID3"),
        (Recipe("id3", 8, frozenset({"numeric", "missing"})), "from 10 to 20"),
        (Recipe("regression"), "cannot be “regression”"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_with_the_reason(request_, reason):
    with pytest.raises(InputError, match=reason):
        check_request(request_)
