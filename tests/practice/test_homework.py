"""From the worksheets' folder to the class's marks."""

import csv
import html
import io
import json
import math
import re
import shlex

import lxml.html
import openpyxl
import pandas as pd
import pytest
from helpers import INPUTS, MARKUP, csv_of

from engine.commands.main import main
from engine.tables.builtin import builtins

ORDERS = (
    "",
    "--algorithm c4.5 --with numeric,missing,pruning --rows 14",
    "--algorithm cart --book li",
    "--table watermelon-3.0 --algorithm gini",
    "--table han-employees --rows 8",
    "--table hours-played --algorithm regression",
    "--table watermelon-2.0 --prune pep",
    "--method adaboost --with numeric",
    "--table lihang-table-8.2 --method boosting",
)


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def folder(run, tmp_path):
    def made(flags="", *more, name="sheets"):
        status, _, told = run(
            f"worksheet --seed 11 --variants 3 {flags} --out", tmp_path / name, *more
        )
        assert status == 0, told
        return tmp_path / name

    return made


@pytest.fixture
def marked(run, tmp_path):
    def marks(folder, lines, format_="json", *more):
        names = dict.fromkeys(name for line in lines for name in line)
        with (tmp_path / "class.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, names)
            writer.writeheader()
            writer.writerows(lines)
        status, out, told = run("mark", folder, file.name, "--format", format_, *more)
        assert status == 0, told
        return json.loads(out) if format_ == "json" else out, told

    return marks


def perfect(folder, variant, student="Ann"):
    answers = (a for a in rows_in(folder / "answers.csv") if a["variant"] == str(variant))
    return {"student": student, "variant": variant, **{a["question"]: a["answer"] for a in answers}}


@pytest.mark.parametrize("flags", ORDERS)
def test_the_listed_answers_get_full_marks(folder, marked, flags):
    sheets = folder(flags)
    marks, told = marked(sheets, [perfect(sheets, n, f"s{n}") for n in (1, 2, 3)])
    assert (told, marks["format"], marks["slips"]) == ("", 1, {})
    assert [s["variant"] for s in marks["students"]] == [1, 2, 3]
    assert all(s["score"] == s["of"] == len(s["answers"]) > 3 for s in marks["students"])


def entropy(classes):
    return -sum(p * math.log2(p) for p in classes.value_counts(normalize=True))


@pytest.mark.parametrize("flags", ["", "--table watermelon-2.0"])
def test_every_gain_at_the_root_is_asked_and_is_that_of_the_printed_table(folder, run, flags):
    sheets = folder(flags)
    answers = rows_in(sheets / "answers.csv")
    assert list(answers[0]) == ["variant", "question", "quantity", "node", "attribute", "answer"]
    table = pd.read_csv(sheets / "02-table.csv", index_col=0)
    y = table.pop(table.columns[-1])
    own = [a for a in answers if a["variant"] == "2"]
    gains = {
        a["attribute"]: float(a["answer"])
        for a in own
        if (a["quantity"], a["node"]) == ("gain", "r")
    }
    left = {name: sum(len(p) * entropy(p) for _, p in y.groupby(table[name])) for name in table}
    assert gains == pytest.approx({k: entropy(y) - v / len(y) for k, v in left.items()}, abs=1e-6)
    for a in own:
        named = ["--attribute", a["attribute"]] if a["attribute"] else []
        line = f"check --format json --quantity {a['quantity']} --node {a['node']}"
        assert json.loads(run(line, sheets / "02-table.csv", "--answer", a["answer"], *named)[1])[
            "correct"
        ]


def test_variants_of_an_own_table_are_different_samples_that_a_seed_repeats(folder):
    sheets = folder("--table watermelon-2.0 --original")
    whole = pd.read_csv(io.BytesIO(builtins()["watermelon-2.0"].data), index_col=0)
    tables = [pd.read_csv(sheets / f"0{n}-table.csv", index_col=0) for n in (1, 2, 3)]
    assert all(table.equals(whole.loc[table.index]) for table in tables)
    assert [table.index.tolist() for table in tables] == [
        [1, 2, 3, 4, 5, 6, 8, 11, 13, 14, 15, 16],
        [2, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 17],
        [1, 3, 4, 5, 6, 8, 9, 10, 11, 12, 14, 17],
    ]


def test_dates_and_units_stay_as_they_are_written_in_a_sample(folder, tmp_path):
    days, pay = [f"{d}/3/2024" for d in range(8, 20)], [f"{60 + 7 * d % 50}K" for d in range(12)]
    (tmp_path / "own.csv").write_bytes(
        csv_of({"sold": days, "pay": pay, "y": list("YYNYNNNYYNNY")})
    )
    sheets = folder("", "--table", tmp_path / "own.csv")
    rows = rows_in(sheets / "01-table.csv")
    assert all(row["sold"].startswith("2024-03-") and row["pay"] in pay for row in rows)


def test_the_command_on_a_key_makes_the_same_key(folder, tmp_path, monkeypatch):
    key = (folder("--table loan --algorithm c4.5 --no-working") / "03-key.html").read_text("utf-8")
    command = html.unescape(re.search("splitsteps (worksheet[^<]*)", key)[1])
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(command)) == 0
    assert (tmp_path / "worksheets" / "03-key.html").read_text("utf-8") == key
    assert "<math" not in key


def test_slips_are_named_and_counted_and_a_bad_line_costs_only_itself(folder, marked):
    sheets = folder()
    right = perfect(sheets, 1)
    lines = [
        right | {"q1": f"{float(right['q1']) * math.log(2):.3f}", "q2": ""},
        right | {"student": "Bo", "variant": 9},
        right | {"student": "Di"},
        right | {"student": "Cy", "q1": "about one"},
    ]
    marks, told = marked(sheets, lines)
    assert [(s["student"], s["of"] - s["score"]) for s in marks["students"]] == [
        ("Ann", 2),
        ("Di", 0),
        ("Cy", 1),
    ]
    assert marks["slips"] == {"natural-log": 1}
    assert re.findall(r"^Line (\d)", told, re.M) == ["3", "5"]


def test_the_blank_form_is_filled_in_a_spreadsheet(folder, run):
    sheets = folder()
    book = openpyxl.load_workbook(form := sheets / "blank-form.xlsx")
    for column, text in enumerate(perfect(sheets, 1, "007").values(), 1):
        book.active.cell(2, column, text)
    book.save(form)
    (student,) = json.loads(run("mark --format json", folder(), form)[1])["students"]
    assert (student["student"], student["score"]) == ("007", student["of"])


def test_names_and_answers_stay_text_in_every_export(folder, marked, tmp_path):
    sheets, name = folder(), "=1+1<b>"
    lines = [perfect(sheets, 1, name) | {"q1": "=2+2", "q2": "3/4"}]
    marked(sheets, lines, "xlsx", "--out", tmp_path / "marks.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "marks.xlsx").active[2]
    assert [(cells[i].value, cells[i].data_type) for i in (0, 4, 7)] == [
        (name, "s"),
        ("=2+2", "s"),
        ("3/4", "s"),
    ]
    assert not any(
        cell.startswith("=")
        for row in csv.reader(io.StringIO(marked(sheets, lines, "csv")[0]))
        for cell in row
    )
    page = marked(sheets, lines, "html")[0]
    assert html.escape(name) in page and name not in page


def test_a_record_of_format_1_is_still_marked(marked):
    lines = [
        {"student": "Ann", "variant": 1, "q1": "0.918", "q5": "0.323", "q6": "天气", "q7": "0.451"}
    ]
    marks, _ = marked(INPUTS / "worksheet-1.json", lines)
    assert (marks["students"][0]["score"], marks["slips"]) == (3, {"natural-log": 1})


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 1, "variants": [{}]}', b"PK\x03\x04"])
def test_what_is_no_record_is_refused(run, tmp_path, content):
    (tmp_path / "worksheet.json").write_bytes(content)
    status, _, told = run("mark", tmp_path, MARKUP)
    assert status == 2 and "worksheet.json" in told


def test_a_short_line_has_blank_answers_and_a_long_one_is_pointed_out(run, tmp_path):
    lines = "学号,姓名,份,q1,q2,q6\n7,甲,1,0.918\n8,乙,1,0.918,0.012,天气。,迟交\n9,丙,1"
    (table := tmp_path / "class.csv").write_text(lines, encoding="utf-8")
    _, out, told = run("mark --format json", INPUTS / "worksheet-1.json", table)
    scores = [(s["student"], s["score"]) for s in json.loads(out)["students"]]
    assert scores == [("7 甲", 1), ("8 乙", 3), ("9 丙", 0)] and "not marked: 3." in told


def test_check_takes_the_lines_of_an_ensembles_answers(folder, run):
    sheets = folder("--method adaboost --with numeric")
    for a in (a for a in rows_in(sheets / "answers.csv") if a["variant"] == "1"):
        named = ["--attribute", a["attribute"]] if a["attribute"] else []
        line = (
            f"check --method adaboost --format json --quantity {a['quantity']} --node {a['node']}"
        )
        out = run(line, sheets / "01-table.csv", "--answer", a["answer"], *named)[1]
        assert json.loads(out)["correct"]


def test_a_wide_table_prints_in_parts_and_all_keys_are_only_their_summaries(run, tmp_path):
    table = INPUTS / "marking" / "wide-table.csv"
    run("worksheet --seed 1 --rows 6 --max-depth 1 --out", tmp_path, "--table", table)
    sheet = lxml.html.parse(tmp_path / "01-questions.html").getroot()
    parts = [[th.text_content() for th in head] for head in sheet.cssselect(".ss-grid thead tr")]
    names = table.read_text("utf-8").splitlines()[0].split(",")
    assert [name for part in parts for name in part[1:-1]] == names[:-1]
    assert len(parts) > 1 and {(part[0], part[-1]) for part in parts} == {("ID", "Risk")}
    keys = [(tmp_path / name).read_text("utf-8") for name in ("01-key.html", "all-keys.html")]
    assert ["branches: gain" in key for key in keys] == [True, False] and "q2" in keys[1]


def test_a_sample_keeps_apart_what_its_table_does(folder, tmp_path):
    genes = ["AA", "Aa", "aa", "BB"] * 3
    (tmp_path / "own.csv").write_bytes(csv_of({"gene": genes, "y": list("YNNY") * 3}))
    answers = rows_in(folder("--keep-apart gene", "--table", tmp_path / "own.csv") / "answers.csv")
    entropy, gain = (float(row["answer"]) for row in answers[:2])
    assert gain == entropy > 0.9  # the gene tells the class, unless AA and aa are taken for one
