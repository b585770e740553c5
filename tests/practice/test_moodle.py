"""The cloze questions, read by the grammar that Moodle's parser has."""

import csv
import html
import json
import re
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from helpers import csv_of

from engine.homework.marking import parts_of
from engine.homework.record import read_record
from engine.practice.check import check
from engine.wording import Voice

# An option ends at the first ~, # or } that is not escaped; after a # comes its feedback.
TEXT = r".+?(?<![\\&])(?<!&amp;)(?=[~#}]|$)"
OPTION = rf"(=|%-?\d+%)?({TEXT})(#.*?(?<!\\)(?=[~}}]|$))?"
GAP = rf"\{{(\d*):(NUMERICAL|MULTICHOICE):({OPTION}(?:~{OPTION})*)\}}"
REPORT = ["Last name", "First name", "Email address", "Status", "Started", "Completed", "Duration"]
REPORT += ["Grade/9.00", "Question 1", "Response 1"]


def questions_in(folder):
    """Each as its text without the gaps, and the gaps: weight, kind and options."""
    for question in ElementTree.parse(folder / "moodle.xml").getroot()[1:]:
        text = question.findtext("questiontext/text")
        gaps = [(int(g[1]), g[2], re.findall(f"~?{OPTION}", g[3])) for g in re.finditer(GAP, text)]
        yield re.sub(GAP, "", text), gaps


def accepts(options, answer):
    ranges = (map(Decimal, text.split(":")) for _, text, _ in options)
    return any(abs(answer - middle) <= tolerance for middle, tolerance in ranges)


@pytest.mark.parametrize(
    "flags",
    [
        "--seed 77 --variants 20 --table lihang-table-8.2 --rows 8 --method boosting",
        "--seed 3 --algorithm c4.5 --with numeric,missing",
        "--seed 3 --method adaboost",
    ],
)
def test_a_gap_accepts_what_check_does_and_no_near_miss(run, tmp_path, flags):
    run(f"worksheet --no-working --format moodle {flags} --out", tmp_path)
    entries = read_record((tmp_path / "worksheet.json").read_bytes()).values()
    for entry, (_, gaps) in zip(entries, questions_in(tmp_path), strict=True):
        for part, (_, kind, options) in zip(parts_of(entry, Voice("en")), gaps, strict=True):
            question = part.item.question
            if kind == "MULTICHOICE":
                assert [text for right, text, _ in options if right] == [part.item.answer()]
                continue
            exact = Decimal(question.expected)
            assert accepts(options, round(exact, 3)) and not accepts(
                options, exact + Decimal("0.0123")
            )
            near = (
                round(exact, n) + Decimal(k).scaleb(-n) for n in (2, 3, 4) for k in range(-3, 4)
            )
            for answer in near if entry.number < 3 else ():
                assert accepts(options, answer) or not check(question, f"{answer:f}").correct


def test_a_tables_signs_open_no_gap_and_end_no_option(run, tmp_path):
    names = ["a~b}", "{1:NM:=2}#", "R&amp;D\\", "=<b>%50%"]
    cells = ("pqpqppqqpq", "rrssrsrsss", "uvvuuvuvuu", "wwwxxxwxwx")
    columns = {name: list(column) for name, column in zip(names, cells, strict=True)}
    (tmp_path / "own.csv").write_bytes(csv_of(columns | {"y": list("YNYNYNNNYY")}))
    run("worksheet --seed 1 --format moodle --out", tmp_path, "--table", tmp_path / "own.csv")
    ((text, gaps),) = questions_in(tmp_path)
    options = next(options for _, kind, options in gaps if kind == "MULTICHOICE")
    once_decoded = [html.unescape(option) for _, option, _ in options]
    assert list(map(html.unescape, once_decoded)) == names and "<" not in "".join(once_decoded)
    assert "{" not in text and sum(bool(right) for right, _, _ in options) == 1


def test_a_papers_gaps_weigh_as_its_points_and_its_report_is_marked(run, tmp_path):
    questions = (("counts", 4), ("classify", 2), ("prune", 3))
    paper = "".join(f'[[question]]\nkind = "{kind}"\npoints = {n}\n' for kind, n in questions)
    (tmp_path / "quiz.toml").write_text(paper)
    line = "worksheet --seed 1 --variants 2 --format moodle --no-working --out"
    run(line, tmp_path, "--paper", tmp_path / "quiz.toml")
    _, (text, gaps) = questions_in(tmp_path)
    assert [weight for weight, _, _ in gaps] == [16] * 3 + [12] * 2 + [9] * 4
    typed = (next(t for right, t, _ in options if right).split(":")[0] for _, _, options in gaps)
    response = "; ".join(
        f"part {i}: {answer[:5]}" if answer[0] == "0" else f"part {i}: {answer}"
        for i, answer in enumerate(typed, 1)
    )
    with (tmp_path / "report.csv").open("w", encoding="utf-8", newline="") as file:
        shown = html.unescape(re.sub("<[^>]*>", " ", text))
        csv.writer(file).writerows([REPORT, ["Al", *[""] * 7, shown, response]])
    (student,) = json.loads(run("mark --format json", tmp_path, file.name)[1])["students"]
    assert (student["variant"], student["score"], student["of"]) == (2, 9, 9)
