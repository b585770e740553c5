"""The worked examples of the books, against values computed apart from the engine."""

import pytest
from helpers import TABLE_4_2, builtin, gains

from engine.lessons.telling.rows import rows_at
from engine.tables.reading import Reading
from engine.textbook.examples import one_line
from engine.trees.predict import Evaluation
from engine.trees.pruning import prune


def near(values, places=6):
    return pytest.approx(values, abs=0.6 * 10**-places)


def remaining(tree, tests):
    return [tree.impurity(tree.root) - test.gain for test in tests]


def test_watermelon_gains():
    tree = builtin("watermelon-2.0")
    assert tree.impurity(tree.root) == near(0.997503)
    assert gains(tree.root) == near([0.108125, 0.142675, 0.140781, 0.380592, 0.289159, 0.006046])
    clear = tree.children(tree.root)[0]
    assert gains(clear) == near([0.043068, 0.458106, 0.330856, 0.458106, 0.458106])
    assert [tree.table.attributes[a].name for a in clear.choice.tied] == ["根蒂", "脐部", "触感"]


def test_watermelon_ratios():
    tree = builtin("watermelon-2.0", algorithm="c4.5")
    root = tree.root
    information = [1.579863, 1.402081, 1.332820, 1.446648, 1.548565, 0.873981]
    assert [c.split_information for c in root.candidates] == near(information)
    ratios = [0.068440, 0.101759, 0.105627, 0.263085, 0.186727, 0.006918]
    assert [c.gain_ratio for c in root.candidates] == near(ratios)
    assert root.choice.mean_gain == near(0.177896)
    assert one_line(tree).startswith("纹理(清晰:触感(")


def test_watermelon_gini_indices():
    tree = builtin("watermelon-2.0", algorithm="gini")
    expected = [0.427451, 0.422269, 0.423529, 0.277124, 0.344538, 0.494118]
    assert remaining(tree, tree.root.candidates) == near(expected)


def test_gain_ratio_penalises_an_id_column():
    by_gain = builtin("watermelon-2.0", Reading(no_id=True))
    id_ = by_gain.root.candidates[0]
    assert (id_.gain, id_.split_information) == near((0.997503, 4.087463))
    assert one_line(by_gain).startswith("编号(")
    assert one_line(builtin("watermelon-2.0", Reading(no_id=True), algorithm="c4.5"))[:2] == "纹理"


FIGURES = {
    "watermelon-2.0": "纹理(清晰:根蒂(蜷缩:是 稍蜷:色泽(青绿:是 乌黑:触感(硬滑:是 软粘:否) "
    "浅白:是) 硬挺:否) 稍糊:触感(硬滑:否 软粘:是) 模糊:否)",
    "watermelon-3.0": "纹理(清晰:密度@0.3815(≤:否 >:是) 稍糊:触感(硬滑:否 软粘:是) 模糊:否)",
    "watermelon-2.0-alpha": "纹理(清晰:根蒂(蜷缩:是 稍蜷:色泽(乌黑:触感(硬滑:是 软粘:否) 青绿:是 "
    "浅白:是) 硬挺:否) 稍糊:敲声(浊响:脐部(凹陷:否 稍凹:是 平坦:是) 沉闷:否 清脆:否) "
    "模糊:色泽(乌黑:是 青绿:否 浅白:否))",
    "watermelon-3.0-alpha": "含糖率@0.126(≤:否 >:密度@0.3815(≤:否 >:含糖率@0.2045("
    "≤:密度@0.56(≤:是 >:否) >:是)))",
    "play-tennis": "Outlook(Sunny:Humidity(High:No Normal:Yes) Overcast:Yes "
    "Rain:Wind(Weak:Yes Strong:No))",
}


@pytest.mark.parametrize("name", FIGURES)
def test_the_tree_is_the_books_figure(name):
    assert one_line(builtin(name)) == FIGURES[name]


THRESHOLDS = {
    "密度": "0.244 0.056326 0.294 0.117981 0.3515 0.186138 0.3815 0.262439 0.42 0.093499 0.459 "
    "0.030202 0.5185 0.003585 0.5745 0.002227 0.6005 0.002227 0.621 0.003585 0.6365 0.030202 "
    "0.648 0.006046 0.6615 0.000770 0.6815 0.024086 0.708 0.000333 0.7465 0.066962",
    "含糖率": "0.0495 0.056326 0.074 0.117981 0.095 0.186138 0.101 0.262439 0.126 0.349294 0.155 "
    "0.156185 0.1795 0.235466 0.2045 0.337129 0.213 0.211146 0.226 0.123694 0.2505 0.061500 "
    "0.2655 0.020257 0.2925 0.071550 0.344 0.024086 0.373 0.140781 0.418 0.066962",
}


@pytest.mark.parametrize("name", THRESHOLDS)
def test_every_threshold_of_table_4_3(name):
    tree, numbers = builtin("watermelon-3.0"), list(map(float, THRESHOLDS[name].split()))
    cuts = list(tree.cuts(tree.root, tree.table.attribute(name)))
    assert [test.cut for test in cuts] == numbers[::2]
    assert [test.gain for test in cuts] == near(numbers[1::2])


def test_gain_ratio_puts_sugar_at_the_root():
    tree = builtin("watermelon-3.0", algorithm="c4.5")
    assert one_line(tree).startswith("含糖率@0.126(")
    assert tree.root.choice.winner.gain_ratio == near(0.399658)


def test_missing_values_of_table_4_4():
    tree = builtin("watermelon-2.0-alpha")
    assert [c.rho for c in tree.root.candidates] == near([14 / 17] + [15 / 17] * 5)
    assert gains(tree.root) == near([0.251966, 0.171178, 0.144803, 0.423560, 0.288825, 0.005713])
    clear, blurred, _ = children = tree.children(tree.root)
    assert gains(clear) == near([0.007088, 0.387776, 0.218632, 0.297223, 0.347732])
    assert gains(blurred) == near([0.305123, 0.040750, 0.381444, 0.215979, 0.297051])
    for row in tree.table.rows(["8", "10"]):
        at = [rows_at(tree, child) for child in children]
        weights = [str(rows[rows.sample.rows == row].weight) for rows in at]
        assert weights == ["7/15", "1/3", "1/5"]


def test_loan_scores():
    tree = builtin("loan")
    root, no_house = tree.root, tree.children(tree.root)[0]
    assert (tree.impurity(root), tree.impurity(no_house)) == near((0.970951, 0.918296))
    assert remaining(tree, root.candidates) == near([0.887943, 0.647300, 0.550978, 0.607961])
    assert gains(root) == near([0.083007, 0.323650, 0.419973, 0.362990])
    assert gains(no_house) == near([0.251629, 0.918296, 0.473851])
    information = [c.split_information for c in root.candidates]
    assert information == near([1.584963, 0.918296, 0.970951, 1.565596])
    assert [c.gain_ratio for c in root.candidates] == near([0.052372, 0.352447, 0.432538, 0.231854])
    gini = builtin("loan", algorithm="gini")
    assert remaining(gini, gini.root.candidates) == near([0.426667, 0.32, 0.266667, 0.284444])


def test_loan_one_value_against_the_rest():
    tree = builtin("loan", algorithm="cart")
    found = [index for a in range(4) for index in remaining(tree, tree.cuts(tree.root, a))]
    assert found == near(
        [0.44, 0.48, 0.44, 0.32, 0.32, 0.266667, 0.266667, 0.32, 0.474074, 0.363636]
    )


@pytest.mark.parametrize("algorithm", ["id3", "c4.5", "gini", "cart"])
def test_all_four_algorithms_give_one_loan_tree(algorithm):
    found = one_line(builtin("loan", algorithm=algorithm)).replace("= ", "")
    assert found == "有自己的房子(否:有工作(否:否 是:是) 是:是)"


@pytest.mark.parametrize("name", ["play-tennis", "buys-computer"])
def test_mitchells_and_hans_gains(name):
    assert gains(builtin(name).root) == near([0.246750, 0.029223, 0.151836, 0.048127])


def test_hans_ratio_and_gini():
    income = builtin("buys-computer").root.candidates[1]
    assert (income.split_information, income.gain_ratio) == near((1.557, 0.019), 3)
    tree = builtin("buys-computer", algorithm="cart")
    assert tree.impurity(tree.root) == near(0.459, 3)
    assert remaining(tree, tree.root.candidates) == near([0.357143, 0.443, 0.367, 0.429], 3)


def test_the_mean_gain_rule_restores_outlook():
    plain = builtin("golf", algorithm="c4.5", book="li")
    assert one_line(plain).startswith("temperature@84(")
    assert plain.root.choice.winner.gain_ratio == near(0.305471)
    assert one_line(builtin("golf", algorithm="c4.5")).startswith("outlook(sunny:humidity@77.5(")


def test_tans_income_ties_with_married():
    tree = builtin("tan-loan-default", algorithm="cart")
    printed = [0.400, 0.375, 0.343, 0.417, 0.400, 0.300, 0.343, 0.375, 0.400]
    assert remaining(tree, tree.cuts(tree.root, 2)) == near(printed, 3)
    assert tree.root.choice.tied == (1, 2) and tree.root.candidates[2].cut == 97.5


def table_4_2(**settings):
    return builtin("watermelon-2.0", **{"validation": TABLE_4_2, "prefer": "脐部", **settings})


def decisions(pruning):
    return [(round(d.before * 7), round(d.after * 7), d.pruned) for d in pruning.decisions]


def test_figure_4_5():
    tree = table_4_2()
    assert one_line(tree) == (
        "脐部(凹陷:色泽(青绿:是 乌黑:是 浅白:否) 稍凹:根蒂(蜷缩:否 稍蜷:色泽(青绿:是 "
        "乌黑:纹理(清晰:否 稍糊:是 模糊:是) 浅白:是) 硬挺:是) 平坦:否)"
    )
    assert tree.root.choice.tied == (0, 4) and tree.root.choice.winner.gain == near(0.275489)
    assert list(tree.held_out.rows[Evaluation(tree, tree.held_out).errors == 0] + 1) == [4, 11, 12]


def test_figure_4_6():
    pruning = prune(table_4_2(prune="pre"))
    assert decisions(pruning) == [(3, 5, False), (5, 4, True), (5, 5, True)]
    assert one_line(pruning.tree) == "脐部(凹陷:是 稍凹:是 平坦:否)"


def test_figure_4_7():
    pruning = prune(table_4_2(prune="post"))
    expected = [(3, 4, True), (4, 4, False), (4, 5, True), (5, 5, False), (5, 3, False)]
    assert decisions(pruning) == expected
    assert one_line(pruning.tree) == (
        "脐部(凹陷:是 稍凹:根蒂(蜷缩:否 稍蜷:色泽(青绿:是 乌黑:是 浅白:是) 硬挺:是) 平坦:否)"
    )


def test_folding_on_equality_prunes_further():
    pruned = prune(table_4_2(prune="post", fold_ties=True)).tree
    assert one_line(pruned) == "脐部(凹陷:是 稍凹:是 平坦:否)"


def test_the_other_side_of_the_tie_does_worse():
    pruning = prune(table_4_2(prefer=None, prune="post"))
    assert [Evaluation(t, t.held_out).error for t in (pruning.full, pruning.tree)] == [5, 3]


@pytest.mark.parametrize(("alpha", "leaves"), [(0, 3), (8.26466, 3), (8.26467, 1)])
def test_loss_pruning_of_the_loan_tree(alpha, leaves):
    assert len(prune(builtin("loan", prune="loss", alpha=alpha)).tree.leaves) == leaves


def test_the_loan_trees_weakest_link_is_its_root():
    subtrees = prune(builtin("loan", algorithm="cart", prune="ccp")).subtrees
    assert [(s.alpha, s.pruned) for s in subtrees] == [(0, ()), (near(0.24), (0,))]


SQUARED_ERRORS = {
    "lihang-table-5.2": "22.6480 17.7022 12.1935 7.3787 3.3587 5.0740 10.0525 15.1778 21.3280",
    "lihang-table-8.2": "15.7231 12.0834 8.3656 5.7755 3.9113 1.9300 8.0098 11.7354 15.7386",
}


@pytest.mark.parametrize(
    ("name", "cut", "means"),
    [("lihang-table-5.2", 5.5, [5.06, 8.176]), ("lihang-table-8.2", 6.5, [6.24, 8.91])],
)
def test_lis_regression_tables(name, cut, means):
    tree = builtin(name)
    errors = [10 * variance for variance in remaining(tree, tree.cuts(tree.root, 0))]
    assert errors == near(list(map(float, SQUARED_ERRORS[name].split())), 4)
    assert tree.root.split.cut == cut
    assert [child.prediction for child in tree.children(tree.root)] == near(means, 2)
