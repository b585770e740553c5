"""Kinds of fault that tree tools have had."""

import math

import pytest
from helpers import builtin, random_columns, tree_of

from engine.lessons.predicting.row import Predicting
from engine.lessons.scene import Scene
from engine.maths.numbers import as_read, in_full
from engine.textbook.examples import one_line
from engine.trees import grow as grower
from engine.trees.new_rows import query
from engine.trees.paths import HandChoice
from engine.trees.rules import Stop
from engine.wording import InputError, Voice


def predicted(tree, **row):
    return tree.table.classes[int(query(tree.table, row).forecast(tree).predictions()[0])]


def test_an_attribute_with_one_value_cannot_split():
    a, b = tree_of(
        {"a": "k k k k", "b": "p p q q", "y": "Y Y N N"}, algorithm="c4.5"
    ).root.candidates
    assert (a.gain, b.gain_ratio) == (None, 1)


def test_a_pure_branch_has_entropy_plus_zero():
    tree = tree_of({"b": "p p q q", "y": "Y Y N N"})
    assert [repr(tree.impurity(leaf)) for leaf in tree.leaves] == ["0.0", "0.0"]
    assert tree.root.candidates[0].gain == 1


def test_the_ratio_divides_by_the_entropy_of_the_branches():
    (a,) = tree_of({"a": "p q r r", "y": "Y Y N N"}).root.candidates
    assert (a.gain, a.split_information, a.gain_ratio) == pytest.approx((1, 1.5, 2 / 3))


def test_rounding_noise_settles_no_tie():
    columns = {"a": "p p q p p p p q", "b": "p q r p p q r r", "y": "Y Y Y N N N N N"}
    choice = tree_of(columns).root.choice
    assert (choice.tied, choice.winner.attribute) == ((0, 1), 0)
    assert choice.winner.gain == pytest.approx(0.015712, abs=1e-6)
    assert tree_of(columns, prefer="b").root.split.attribute == 1


def test_a_midpoint_is_the_decimal_one():
    tree = tree_of({"x": "0.1 0.7", "y": "N Y"})
    assert one_line(tree) == "x@0.4(≤:N >:Y)" and predicted(tree, x="0.4") == "N"


@pytest.mark.parametrize("x", ["0.00001 0.00003", "1e308 1.7e308", "0.3 0.30000000000000004"])
def test_the_printed_threshold_separates_extreme_values(x):
    tree, (low, high) = tree_of({"x": x, "y": "N Y"}), map(float, x.split())
    assert [len(leaf.sample) for leaf in tree.leaves] == [1, 1]
    assert low <= float(as_read(in_full(tree.root.split.cut))) < high


@pytest.mark.parametrize("y", ["N Y Y Y", "Y N Y Y"])
def test_row_order_changes_no_threshold(y):
    tree = tree_of({"x": "1 1 5 5", "y": y})
    found = [(test.cut, test.gain) for test in tree.cuts(tree.root, 0)]
    assert found == [(3, pytest.approx(0.311278, abs=1e-6))]


def test_an_unseen_value_takes_the_nodes_majority_with_a_notice():
    tree = tree_of({"x": "p p p q q q q", "z": "u u v u u w w", "y": "Y Y N N N N N"})
    assert predicted(tree, x="r") == "N"
    (notice,) = Predicting(tree, query(tree.table, {"x": "r"})).notices(Scene(tree, Voice()))
    assert notice.key == "predict.no-branch-note"


def test_numbers_as_classes_stay_as_typed():
    assert one_line(tree_of({"b": "p p q q", "y": "1 1 0 0"})) == "b(p:1 q:0)"


def test_equal_rows_of_different_classes_make_one_leaf():
    tree = tree_of({"a": "p p p", "y": "Y Y N"})
    assert (one_line(tree), tree.root.stop) == ("Y", Stop.CANNOT_SPLIT)


def test_one_class_grows_one_leaf():
    assert tree_of({"a": "p q p", "y": "Y Y Y"}).root.stop is Stop.PURE


def test_zero_gain_still_splits_unless_limited():
    assert [leaf.stop for leaf in builtin("xor").leaves] == [Stop.PURE] * 4
    assert builtin("xor", min_gain=1e-6).root.stop == "min-gain"


def test_a_numeric_attribute_is_used_again():
    tree = tree_of({"x": "1.0 2 3 4 5 6", "y": "N N Y Y N N"})
    assert one_line(tree) == "x@2.5(≤:N >:x@4.5(≤:Y >:N))"
    assert tree.cuts(tree.root, 0).tied == [1, 3]


def test_li_gives_no_branch_to_an_absent_value():
    assert "浅白" not in one_line(builtin("watermelon-2.0", book="li"))


def test_each_limit_names_itself():
    assert {n.stop for n in builtin("iris", max_depth=1).leaves} == {Stop.PURE, "max-depth"}
    assert builtin("loan", min_weight=15.5).root.stop == "min-weight"
    assert builtin("loan", min_weight=15).root.stop is None


def test_min_gain_compares_the_ratio_under_c45():
    assert builtin("loan", min_gain=0.425).root.stop == "min-gain"
    assert builtin("loan", min_gain=0.425, algorithm="c4.5").root.stop is None


def test_an_unknown_value_fans_out_by_weight():
    tree = builtin("watermelon-2.0")
    (shares,) = query(tree.table, {"根蒂": "蜷缩", "触感": "硬滑"}).forecast(tree).totals
    assert shares.tolist() == pytest.approx([9 / 17, 8 / 17])


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_the_unit_of_a_target_changes_no_regression_split(scale):
    columns = random_columns(3, numeric_target=True, rows=40)
    scaled = {**columns, "y": [(y + 1000) * scale for y in columns["y"]]}
    splits = [
        [n.split and (n.split.attribute, n.split.cut) for n in tree.nodes.values()]
        for tree in (tree_of(c, algorithm="regression") for c in (columns, scaled))
    ]
    assert splits[0] == splits[1]


def test_a_choice_by_hand_regrows_below_it():
    tree = builtin("watermelon-3.0", choices=(HandChoice((), ("密度", "0.42")),))
    assert one_line(tree).startswith("密度@0.42(")
    assert tree.table.attributes[tree.root.choice.greedy.attribute].name == "纹理"
    assert all(math.isclose(tree.impurity(leaf), 0) for leaf in tree.leaves)


def test_a_tree_past_the_limit_is_refused_with_a_way_out(monkeypatch):
    monkeypatch.setattr(grower, "MOST_NODES", 5)
    with pytest.raises(InputError, match="max-depth"):
        builtin("iris")


def test_only_rows_sent_down_several_branches_count_as_repeated(monkeypatch):
    monkeypatch.setattr(grower, "MOST_REPEATED_CELLS", 0)
    assert len(builtin("iris").leaves) > 1
    with pytest.raises(InputError, match="max-depth"):
        builtin("watermelon-2.0-alpha")
