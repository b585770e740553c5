"""Responses as forms, spreadsheets and Moodle save them."""

import csv
import io
import json

import openpyxl
import pytest
from helpers import INPUTS

CASES = INPUTS / "marking"
# The first variant of the worksheet there, in which the root's entropy is 0.918 and 4 of 12 enrol.
RIGHT = [
    "0.918",
    "4.5",
    "0.377",
    "0.044",
    "0.344",
    "0.323",
    "time",
    "0.811",
    "0.811",
    "weekly hours",
]
ONE_WRONG = ["0.123", *RIGHT[1:]]
Q = [f"q{n}" for n in range(1, 11)]


@pytest.fixture
def marks(run, tmp_path):
    def marked(rows, *flags, record=CASES, name="class.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        status, out, told = run("mark --format json", record, file.name, *flags)
        return json.loads(out) if status == 0 else told

    return marked


def scores(marks):
    return [(student["student"], student["score"]) for student in marks["students"]]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("answer-unit.csv", [("s1", 10), ("s2", 10), ("s3", 10), ("s4", 10)]),
        ("namesakes.csv", [("0041 Sam Example", 10), ("0077 Sam Example", 9)]),
        ("response-headings.csv", [("0041", 10)]),
        ("id-zeros.xlsx", [("000417", 10)]),
        ("numbered-form.xlsx", [("0041", 10), ("0077", 9)]),
        ("resubmitted.csv", [("0041", 10)]),
        ("moodle-responses.csv", [("0041 Example Sam", 10), ("0077 Example Kim", 9)]),
    ],
)
def test_a_real_file_needs_no_editing(run, file, expected):
    assert scores(json.loads(run("mark --format json", CASES, CASES / file)[1])) == expected


def test_a_mixed_number_is_an_answer(run):
    line = "check --quantity threshold --attribute hours --format json"
    assert json.loads(run(line, CASES / "mixed-number.csv", "--answer", "4 1/2")[1])["correct"]


FORMS = {
    "提交者（自动）,提交时间（自动）,姓名（必填）,学号（必填）,第几份（必填）,第#题（必填）": (
        "喵,2026/3/2,甲,07,第 1 份",
        "07 甲",
    ),
    "ID,Start time,Completion time,Email,Name,Your student ID,Variant,Question #": (
        "5,,,anonymous,,07,01",
        "07",
    ),
    "ID,Completion time,Email,Name,Variant,Q#. Answer": ("5,,a@x.test,Al,1", "a@x.test Al"),
    "Timestamp,What is your name?,Variant number *,Response #": (",Al,Variant 01", "Al"),
    "ID,Version,#. A number to find": ("07,v1", "07"),
    "Q1.请填写你的学号,Q2.卷号,Q1#.第#题": ("07,1", "07"),
}


@pytest.mark.parametrize("form", FORMS)
def test_headings_as_forms_write_them(marks, form):
    *heads, question = form.split(",")
    cells, student = FORMS[form]
    header = [*heads, *(question.replace("#", str(n)) for n in range(1, 11))]
    assert scores(marks([header, [*cells.split(","), *RIGHT]])) == [(student, 10)]


def test_columns_are_pointed_at_where_the_headings_do_not_say(marks):
    rows = [["who", "which", *"abcdefghij"], ["07", "1", *RIGHT]]
    flags = []
    for flag, column in (("--student", "who"), ("--variant", "2"), ("--questions", "a")):
        assert f"with {flag}." in marks(rows, *flags)
        flags += [flag, column]
    assert scores(marks(rows, *flags)) == [("07", 10)]


@pytest.mark.parametrize(
    ("times", "flags", "line"),
    [
        (["", ""], [], 3),
        (["", ""], ["--keep", "first"], 2),
        (["2026/3/10 9:00", "2026/3/2 10:00"], [], 2),
        (["2026/3/10 9:00", "2026/3/2 10:00"], ["--keep", "first"], 3),
        (["2026/03/02 下午1:05:00 GMT+8", "2026/03/02 上午11:00:00 GMT+8"], [], 2),
        (["2 April 2026  9:00 AM", "30 March 2026  10:00 PM"], [], 2),
        (["2026年03月2日 星期一 14:00", "2026年03月2日 星期一 09:00"], [], 2),
        (["46095.4229", "46083.4166"], [], 2),
        (["01/04/2026 9:00", "31/03/2026 9:00"], [], 2),
        (["4/1/2026 9:00", "3/31/2026 9:00"], [], 2),
        (["01/04/2026 9:00", "02/03/2026 9:00"], [], 3),  # either order, so the lines decide
        (["01/04/2026 9:00", "02/03/2026 9:00"], ["--day-first"], 2),
    ],
)
def test_which_submission_counts(marks, times, flags, line):
    rows = [
        [time, "07", "1", *given] for time, given in zip(times, (RIGHT, ONE_WRONG), strict=True)
    ]
    found = marks([["Timestamp", "student", "variant", *Q], *rows], *flags)
    assert scores(found) == [("07", 10 if line == 2 else 9)]
    assert found["unmarked"] == [{"line": 5 - line, "student": "07", "reason": "repeated"}]


def test_the_report_opens_by_accounting_for_every_line(marks, run, tmp_path):
    header = ["student", "variant", *Q]
    rows = [["Week 6"], header, ["A", "1", *RIGHT], ["A", "1"], ["", "1", *RIGHT], header]
    rows += [["B", "9", *RIGHT], ["C", "", *RIGHT], ["", "2"]]
    assert scores(marks(rows)) == [("A", 10)]  # an attempt with no answers displaces none
    first, *rest = run("mark", CASES, tmp_path / "class.csv")[1].split("\n\n")[0].splitlines()
    assert first == "1 student marked, with a mean of 10.0 out of 10; 4 lines not marked"
    assert [line.split()[1] for line in rest[:4]] == ["4", "5", "7", "8"]
    assert [line[-3:] for line in rest[4:]] == [" 1.", " 6.", " 9."]


def test_the_same_answers_score_the_same_from_a_workbook(marks, run, tmp_path):
    """A gain of 0.0954 may be given as 0.10, of which a workbook keeps 0.1."""
    record = json.loads((CASES / "worksheet.json").read_bytes())
    record["variants"][0] |= {
        "names": ["ID", "a", "y"],
        "columns": [list(map(str, range(1, 13))), list("pppppqqqqqqq"), list("YYYYNYYYNNNN")],
        "questions": [["gain", "r", "a"]],
    }
    del record["variants"][1:]
    (tmp_path / "worksheet.json").write_text(json.dumps(record))
    typed = ["0.10", "0.104", "0.100", "0.1040", "0.20", "0.110", "1.0"]
    rows = [["student", "q1"], *([f"s{i}", text] for i, text in enumerate(typed))]
    book = openpyxl.Workbook()
    for row in [rows[0], *([name, float(text)] for name, text in rows[1:])]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    from_book = json.loads(run("mark --format json", tmp_path, tmp_path / "class.xlsx")[1])
    assert scores(from_book) == scores(marks(rows, record=tmp_path))
    assert [score for _, score in scores(from_book)] == [1, 1, 1, 1, 0, 0, 0]


def test_moodle_in_another_language_and_with_its_right_answers_shown(marks):
    """The first release's questions had no number in their text, only their table."""
    columns = json.loads((CASES / "worksheet.json").read_bytes())["variants"][0]["columns"]
    table = "\n".join("\t\t".join(row) for row in zip(*columns, strict=True))

    def parts(answers):
        return "; ".join(f"部件{i}: {answer}" for i, answer in enumerate(answers, 1))

    header = ["姓", "名", "电子邮件地址", "试题 1", "正确答案 1", "答案 1"]
    rows = [
        ["王", "伟", "w1@x.test", f"Predict.\n{table}\n1.", parts(RIGHT), parts(["", *RIGHT[1:]])],
        ["王", "伟", "w2@x.test", "第 01 份 ……", parts(RIGHT), "-"],
        ["李", "娜", "l@x.test", "-", "-", "-"],
    ]
    found = marks([header, *rows])
    assert scores(found) == [("w1@x.test 王 伟", 9), ("w2@x.test 王 伟", 0)]
    assert [line["reason"] for line in found["unmarked"]] == ["no-attempt"]
    assert "question text" in marks([row[:3] + row[5:] for row in (header, *rows)])


def test_a_workbook_of_marks_comes_by_its_name_and_keeps_text_as_text(marks, run, tmp_path):
    marks([["student", "variant", *Q], ["007", "1", "3/4", *RIGHT[1:]]])
    run("mark", CASES, tmp_path / "class.csv", "--out", tmp_path / "marks.xlsx")
    book = openpyxl.load_workbook(io.BytesIO((tmp_path / "marks.xlsx").read_bytes()))
    assert [cell.value for cell in book.active[2][:6]] == ["007", 1, 9, 10, "3/4", 0]
    assert book["Report"]["A1"].value.startswith("1 student marked")


def test_too_many_students_are_refused_before_any_is_marked(marks):
    rows = [["student", "variant", "q1"], *([f"s{i}", "1", "0.9"] for i in range(2_001))]
    assert "at most 2,000" in marks(rows)


RELEASED = json.loads((CASES / "released-worksheets.json").read_bytes())


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_record_is_marked_against_its_printed_keys(marks, tmp_path, name):
    (tmp_path / "worksheet.json").write_text(json.dumps(RELEASED[name]["record"]))
    keys = RELEASED[name]["keys"]
    header = ["student", "variant", *(f"q{n + 1}" for n in range(max(map(len, keys))))]
    found = marks([header, *([n, n, *key] for n, key in enumerate(keys, 1))], record=tmp_path)
    assert [(s["score"], s["of"]) for s in found["students"]] == [(len(key),) * 2 for key in keys]


@pytest.mark.parametrize("name", ["plain", "c45", "boosting", "adaboost"])
def test_a_released_seed_gives_the_same_sheets_and_may_go_into_its_old_folder(run, tmp_path, name):
    old = RELEASED[name]
    (tmp_path / "worksheet.json").write_text(json.dumps(old["record"]))
    assert run(f"worksheet --seed 11 --no-working {old['flags']} --out", tmp_path)[0] == 0
    new = json.loads((tmp_path / "worksheet.json").read_bytes())["variants"]
    for was, (now,) in zip(old["record"]["variants"], (v["problems"] for v in new), strict=True):
        assert all(was[part] == now[part] for part in ("names", "columns", "questions"))
