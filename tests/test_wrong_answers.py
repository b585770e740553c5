"""Kinds of wrong answer that the product once gave, each with the right one."""

import html
import json
import random
import re
import shlex
from xml.etree import ElementTree

import pandas as pd
import pytest
from helpers import MORE, builtin, random_columns, tree_of

from engine import grow
from engine.commands.main import main
from engine.practice.check import check
from engine.practice.questions import question_about
from engine.wording import InputError


@pytest.fixture
def file(tmp_path):
    def written(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


def result(run, line, *more):
    status, out, err = run(line, *more, "--format", "json")
    assert status == 0, err
    return json.loads(out)


# What is typed is read as the table was


def test_a_row_is_read_with_the_tables_decimal_mark(run, file):
    table = file("x;y\n1,125;a\n1,375;a\n2,125;b\n2,375;b")
    assert result(run, f"predict {table} --decimal , --row x=1,250")["prediction"] == "a"
    rows = result(run, f"predict {table} --decimal , --table", file("x;y\n1,250;a\n2,250;b", "new"))
    assert [row["prediction"] for row in rows["rows"]] == ["a", "b"]
    trace = grow(table, decimal=",")
    assert trace.predict({"x": 1.125})["prediction"] == "a"
    assert trace.predict(pd.DataFrame({"x": [1.125]}))[0]["prediction"] == "a"
    frame = pd.DataFrame({"x": [1.125, 2.125], "y": ["a", "b"]})
    assert grow(frame, decimal=",").to_dict()["nodes"][0]["split"]["cut"] == 1.625
    for cut in ("1,250", "1.25"):
        flags = f"--decimal , --attribute x --cut {cut} --answer 0,311"
        assert result(run, f"check {table} {flags}")["correct"]


@pytest.mark.parametrize("value", ["999", "?"])
def test_a_row_is_read_with_the_tables_marks_for_missing(run, file, value):
    table = file("x,y\n1.5,a\n2.5,a\n3.5,a\n7,b\n999,b")
    shares = result(run, f"predict {table} --missing 999 --row x={value}")["shares"]
    assert shares == pytest.approx({"a": 0.6, "b": 0.4})


@pytest.mark.parametrize("windy", ["TRUE", "true", True])
def test_a_category_may_be_typed_in_another_case(windy):
    assert grow(MORE / "boolean-case.csv").predict({"windy": windy})["shares"]["y"] == 1


def test_a_typed_threshold_takes_the_columns_thousands_and_unit(run, file):
    for cells, answer in (('"1,000.0"|"1,500.0"', "1,250"), ("10%|30%", "20%")):
        table = file("x,y\n{},a\n{},b".format(*cells.split("|")))
        flags = f"--quantity threshold --attribute x --answer {answer}"
        assert result(run, f"check {table} {flags}")["correct"]


def test_the_cut_that_was_typed_is_graded_or_refused(run):
    line = "check watermelon-3.0 --answer 0.262 --attribute"
    assert result(run, line, "密度", "--cut", "0,3815")["expected"] == pytest.approx(0.262439, 1e-5)
    for attribute, cut in (("密度", "9"), ("密度", "0.1"), ("密度", "x"), ("色泽", "青绿")):
        status, _, err = run(line, attribute, "--cut", cut)
        assert status == 2 and f"no test “{cut}”" in err


def test_the_right_rounding_never_fares_worse_than_a_truncation():
    rank, tree = {False: 0, None: 1, True: 2}, builtin("watermelon-2.0")
    assert check(question_about(tree, tree.root, "gain", 0), "0.11").correct
    for seed in range(40):
        tree = tree_of(random_columns(seed, missing=0.1 * (seed % 2)), max_depth=1)
        for candidate in tree.root.splittable[:2]:
            quantity = random.Random(seed).choice(["gain", "gain-ratio", "gini"])
            question = question_about(tree, tree.root, quantity, candidate.attribute)
            value = question.answers[0].value + 1e-12
            rounded, cut_off = (check(question, x) for x in (f"{value:.2f}", f"{value:.9f}"[:4]))
            assert rank[rounded.correct] >= rank[cut_off.correct]


# What is shown


def test_no_decimals_take_no_zeros_off_a_count(run):
    assert re.search(
        r"2\.45 +50 : 0 : 0 +0 : 50 : 50",
        run("trace iris --digits 0 --step", "r/test/petal length")[1],
    )


def test_a_small_target_keeps_its_significant_digits(run):
    table = f"{MORE / 'small-target.csv'} --algorithm regression"
    text = run(f"trace {table} --prune ccp --alpha 0")[1]
    assert "with squared error 2.79e-09" in text and "leaf: 0.0000110" in text
    assert "0.0000130" in run(f"trace {table} --format dot")[1]
    assert "rate = 0.0000580" in run(f"predict {table} --row dose=7,kind=b")[1]
    for answer, correct in (("0.0000335", True), ("0.000", None), ("0.0000435", False)):
        assert result(run, f"check {table} --quantity mean --answer {answer}")["correct"] is correct


def test_long_whole_numbers_are_kept_apart_or_told_of(run, file):
    table = file("x,y\n" + "".join(f"{10**19 + i},{10**19 + i // 2}\n" for i in range(4)))
    assert "differ only past the 15 digits" in run(f"trace {table}")[2]
    trace = result(run, f"trace {table} --categorical x")
    assert (len(trace["nodes"]), len(trace["data"]["classes"])) == (5, 2)


def test_long_labels_wrap_and_lose_nothing(run):
    svg = ElementTree.fromstring(run(f"trace {MORE / 'cut-label.csv'} --format svg")[1])
    lines = list(svg.itertext())
    assert max(map(len, lines)) < 35
    for words in ("that was taught", "set as homework", "autumn term", "without reservation"):
        assert words in " ".join(lines)


def test_a_rule_has_one_condition_for_each_attribute(run, file):
    table = file("x,y\n4,a\n6,b\n6,b\n8,c\n8,c\n8,c\n10,d\n10,d\n10,d\n10,d")
    text = run(f"trace {table} --choices r/x/5,r.2/x/7 --step done")[1]
    rules = [" ".join(line.split()) for line in text.split("then y =")[1].split("\n")]
    assert rules[1:5] == ["x ≤ 5 a", "5 < x ≤ 7 b", "7 < x ≤ 9 c", "x > 9 d"]


# What is asked for


@pytest.mark.parametrize(
    ("flags", "exists"),
    [
        ("--algorithm cart --step r.2/test/纹理/清晰", "r.2/test/纹理/稍糊"),
        ("--step nonsense --format json", "r/node"),
        ("--step r/test/重量 --format svg", "r/test/色泽"),
        ("--node r.9.9 --format dot", "r.1"),
    ],
)
def test_a_step_that_does_not_exist_is_refused_naming_those_that_do(run, flags, exists):
    status, out, err = run(f"trace watermelon-2.0 {flags}")
    assert (status, out) == (2, "") and exists in err.partition("There are")[2]


def test_a_name_may_hold_a_slash(run, file):
    table = file("Speed km/h,Speed km,y\n1.5,p,a\n3,q,b\n5,q,b\n7,p,b")
    for choice in ("r/Speed km/h/4", "r/Speed km%2Fh/4"):
        assert result(run, f"trace {table} --choices", choice)["nodes"][0]["split"]["cut"] == 4
    assert "Cutting Speed km/h at 4" in run(f"trace {table} --step", "r/test/Speed km/h/4")[1]


def test_slivers_are_explained_and_an_ordinary_tree_is_not(run):
    _, out, err = run(f"trace {MORE / 'missing-blowup.csv'} --step done")
    assert "has 381 leaves" in out and "363 of the 381" in err and "--min-weight" in err
    assert run(f"trace {MORE / 'missing-blowup.csv'} --min-weight 2 --step done")[2] == ""
    assert run("trace watermelon-2.0-alpha --algorithm c4.5 --step done")[2] == ""


def test_a_tree_refused_for_its_slivers_offers_the_limit(monkeypatch):
    monkeypatch.setattr("engine.trees.grow.MOST_NODES", 200)
    with pytest.raises(InputError) as refusal:
        builtin(MORE / "missing-blowup.csv")
    assert refusal.value.message.remedy == {"min-weight": "2"}


# What check says


def test_the_threshold_of_best_ratio_is_a_named_slip(run, file):
    # By brute force, 4.5 has gain 0.467 and ratio 0.489; 6.5 has 0.294 and 0.540.
    table = file("x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate("aaaaabab")))
    line = f"check {table} --numeric x --algorithm c4.5 --attribute x --quantity"
    assert result(run, f"{line} threshold --answer 4.5")["correct"]
    assert result(run, f"{line} threshold --answer 6.5")["slips"] == ["threshold-by-ratio"]
    assert "threshold-by-ratio" in result(run, f"{line} gain-ratio --answer 0.540")["slips"]


@pytest.mark.parametrize(
    ("book", "answer", "other"), [("zhou", "Slope", "li"), ("li", "Elevation", "zhou")]
)
def test_an_answer_that_the_other_book_accepts_is_told_so(run, book, answer, other):
    line = f"check {MORE / 'vegetation.csv'} --algorithm c4.5 --book {book} --quantity attribute"
    assert f"--book {other}" in run(line, "--answer", answer)[1]
    assert "--book" not in run(line, "--answer", "Stream")[1]


def test_so_is_a_number_that_belongs_to_the_other_books_tree(run):
    line = "check golf --algorithm c4.5 --node r.1 --quantity entropy --answer 0.890"
    assert result(run, line)["slips"][-1] == "other-book"


def test_the_command_on_a_key_makes_that_key_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = "--seed 7 --variants 2 --algorithm c4.5 --with numeric --lang en --out first"
    assert main(["worksheet", *flags.split()]) == 0
    key = (tmp_path / "first" / "02-key.html").read_text(encoding="utf-8")
    assert "chosen by gain, not by gain ratio" in key
    assert main(shlex.split(html.unescape(re.search("splitsteps (worksheet[^<]*)", key)[1]))) == 0
    assert (tmp_path / "worksheets" / "02-key.html").read_text(encoding="utf-8") == key
