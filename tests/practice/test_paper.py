"""A paper is a list of questions. Their keys are worked again here, from what the sheet shows."""

import csv
import json
import math
import shlex
from collections import Counter
from fractions import Fraction

import pytest
from helpers import INPUTS
from sklearn import metrics

from engine.commands.main import main
from engine.homework.folder import sources, worksheet_of
from engine.homework.paper import homework_from, read_paper
from engine.wording import InputError, Voice

PAPER = """
format = 1
title = "Midterm"

[[question]]
kind = "counts"
points = 4

[[question]]
kind = "classify"
points = 3

[[question]]
kind = "evaluate"
points = 7

[[question]]
kind = "prune"
points = 4

[[question]]
kind = "grow"
points = 9
"""


def sections(kind, points, more="", variants=8):
    paper = read_paper(f'[[question]]\nkind = "{kind}"\npoints = {points}\n{more}'.encode())
    homework = homework_from(paper, {"seed": "5", "variants": str(variants)}, Voice("en"), None)
    found = [worksheet_of(homework, source).sections[0] for source in sources(homework)]
    assert len({len(section.items) for section in found}) == 1
    return [(s.subject.given(), [item.expected for item in s.items]) for s in found]


def entropy(counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)


def test_counts():
    for (table,), (*gains, best) in sections("counts", 6):
        whole, *branches = ((row.cells[0], list(map(int, row.cells[1:]))) for row in table.rows)
        left = Counter()
        for label, counts in branches:
            left[label.split(" = ")[0]] += sum(counts) / 16 * entropy(counts)
        assert gains == pytest.approx([entropy(whole[1]) - h for h in left.values()])
        assert best == min(left, key=left.get) and len(branches) == 7
        assert sorted(gains)[-1] - sorted(gains)[-2] >= 0.02


def rows_of(table):
    return [dict(zip(table.heads, row.cells, strict=True)) for row in table.rows]


def counts_in(tree, id_):
    """Of yes and of no."""
    node = tree.node(id_)
    if not node.children:
        return list(map(int, node.caption.split(" : ")))
    return [sum(x) for x in zip(*(counts_in(tree, c) for c in node.children), strict=True)]


def share_of_yes(tree, row, id_=0, pruned=()):
    node = tree.node(id_)
    if not node.children or id_ in pruned:
        return Fraction(counts_in(tree, id_)[0], sum(counts_in(tree, id_)))
    taken = [c for c in node.children if row[node.label] in ("?", tree.node(c).branch)]
    sizes = {c: sum(counts_in(tree, c)) for c in taken}
    return sum(n * share_of_yes(tree, row, c, pruned) for c, n in sizes.items()) / sum(
        sizes.values()
    )


def test_classify():
    for (tree, table), classes in sections("classify", 4):
        shares = [share_of_yes(tree, row) for row in rows_of(table)]
        assert classes == ["yes" if share > 0.5 else "no" for share in shares]
        assert sum("?" in row.cells for row in table.rows) == 1 and len(table.heads) == 4
        assert min(abs(share - 0.5) for share in shares) > 0.06


def test_evaluate():
    for (tree, table), answers in sections("evaluate", 7):

        def leaf(row, id_=0, tree=tree):
            node = tree.node(id_)
            onward = (c for c in node.children if tree.node(c).branch == row[node.label])
            return leaf(row, next(onward)) if node.children else node.label

        pair = [row.cells[-1] for row in table.rows], list(map(leaf, rows_of(table)))
        cells = metrics.confusion_matrix(*pair, labels=["yes", "no"]).ravel()
        rates = metrics.precision_recall_fscore_support(*pair, pos_label="yes", average="binary")
        assert answers == pytest.approx([*cells, *rates[:3]]) and rates[0] != rates[1]


@pytest.mark.parametrize("more", ["", 'prune = "penalty"\nalpha = 1.5'])
def test_prune(more):
    left = set()
    for (tree, *validation), answers in sections("prune", 4, more):

        def cost(pruned, id_=0, tree=tree, validation=validation):
            if validation:
                said = ((share_of_yes(tree, r, 0, pruned) > 0.5, r) for r in rows_of(*validation))
                return sum(is_yes != ([*row.values()][-1] == "yes") for is_yes, row in said)
            if id_ in pruned or not tree.node(id_).children:
                return min(counts_in(tree, id_)) + 1.5
            return sum(cost(pruned, child) for child in tree.node(id_).children)

        tests, pruned = [*(c for c in tree.node(0).children if tree.node(c).children), 0], []
        for id_ in tests:
            assert cost([*pruned, id_]) != cost(pruned)
            pruned += [id_] * (cost([*pruned, id_]) < cost(pruned))
        assert answers == [*("prune" if t in pruned else "keep" for t in tests), 5 - len(pruned)]
        left.add(answers[-1])
    assert left == {3, 4}


@pytest.mark.parametrize("method", ["pre", "loss", "pep", "bound", "chi2"])
def test_every_way_of_pruning_by_decisions_can_be_set(method):
    ((_, answers),) = sections("prune", 4, f'prune = "{method}"', variants=1)
    assert answers[-1] == 5 - answers.count("prune") and "keep" in answers


@pytest.fixture(scope="module")
def midterm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("midterm")
    (folder / "midterm.toml").write_text(PAPER)
    line = f"worksheet --lang en --seed 9 --variants 2 --paper {folder}/midterm.toml --out {folder}"
    assert main(line.split()) == 0
    return folder


def answers_in(folder, variant="1"):
    with (folder / "answers.csv").open(encoding="utf-8-sig") as file:
        return [row for row in csv.DictReader(file) if row["variant"] == variant]


def marked(run, folder, changes, *flags):
    given = {row["question"]: row["answer"] for row in answers_in(folder)} | changes
    with (folder / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["student", "variant", *given], ["Al", 1, *given.values()]])
    return run("mark", folder, file.name, *flags)[1]


def student(*arguments):
    return json.loads(marked(*arguments, "--format", "json"))["students"][0]


def test_a_paper_is_marked_in_points(run, midterm):
    points = [float(row["points"]) for row in answers_in(midterm)]
    assert points == pytest.approx([4 / 3] * 3 + [1] * 23)
    assert (student(run, midterm, {})["score"], student(run, midterm, {})["of"]) == (27, 27)
    assert student(run, midterm, {"q1": "", "q7": "99"})["score"] == pytest.approx(27 - 4 / 3 - 1)
    assert "24.67/27" in marked(run, midterm, {"q1": "", "q7": "99"})


def test_a_papers_seed_gives_the_same_for_good(midterm):
    first = [row["answer"] for row in answers_in(midterm)]
    assert first == (INPUTS / "marking" / "midterm-key.txt").read_text().splitlines()


@pytest.mark.parametrize("missed", ["q1", "q6", "q11", "q14", "q17"])
def test_the_step_to_teach_again_can_be_run(run, midterm, monkeypatch, capsys, missed):
    command = shlex.split(marked(run, midterm, {missed: ""}).splitlines()[-1])
    assert missed in marked(run, midterm, {missed: ""}, "--format", "html")
    monkeypatch.chdir(midterm)
    assert main(command[1:]) == 0 and capsys.readouterr().out


def test_counts_and_decisions_are_followed_through(run, midterm):
    key = {row["question"]: row["answer"] for row in answers_in(midterm)}
    tp, fn, fp = (int(key[q]) + more for q, more in (("q7", 1), ("q8", 0), ("q9", 0)))
    p, r = round(tp / (tp + fp), 3), round(tp / (tp + fn), 3)
    changes = {"q7": tp, "q11": p, "q12": f"{tp}/{tp + fn}", "q13": round(2 * p * r / (p + r), 3)}
    is_pruned = key["q14"] == "prune"
    changes |= {"q14": "不剪" if is_pruned else "剪枝", "q17": int(key["q17"]) + (is_pruned or -1)}
    assert student(run, midterm, changes)["score"] == 27 - 6
    found = student(run, midterm, changes, "--follow-through")
    following = [answer["question"] for answer in found["answers"] if answer.get("follows")]
    assert (found["score"], following) == (27 - 2, ["q11", "q12", "q13", "q17"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no questions"),
        ("kind = ", "not a TOML file"),
        ("format = 2", "format is not 1"),
        ("[[questions]]", "Unknown keys: questions"),
        ("question = [1]", "no questions"),
        ("[[question]]\nkind = 'essay'", "Question 1 of the paper: Its kind cannot be “essay”"),
        ("[[question]]\nkind = 'counts'", "points must be"),
        ("[[question]]\nkind = 'counts'\npoints = nan", "points must be"),
        ("[[question]]\nkind = 'counts'\npoints = 1\nout = '/'", "does not take out"),
        ("[[question]]\nkind = 'counts'\npoints = 1\nalgorithm = 'j48'", "cannot be “j48”"),
        ("[[question]]\nkind = 'prune'\npoints = 1\nprune = 'ccp'", "cannot be “ccp”"),
        ("[[question]]\nkind = 'grow'\npoints = 1\nrows = {a = 1}", "whole number"),
        ("[[question]]\nkind = 'counts'\npoints = 1\n" * 21, "at most 20"),
    ],
)
def test_a_bad_paper_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        homework_from(read_paper(text.encode()), {"seed": "1"}, Voice("en"), None)


def test_a_question_takes_any_flag_of_a_worksheet_and_a_table_beside_the_paper(run, tmp_path):
    (tmp_path / "own.csv").write_bytes((INPUTS / "marking" / "wide-table.csv").read_bytes())
    lines = ['kind = "grow"\ntable = "own.csv"\nrows = 6\nmax_depth = 1\ndrop = ["Job", "Purpose"]']
    lines += ['kind = "adaboost"\nwith = ["numeric"]', 'kind = "boosting"']
    text = "".join(f"[[question]]\npoints = 2.5\n{line}\n" for line in lines)
    (tmp_path / "quiz.toml").write_text(text, encoding="utf-8-sig")
    line = "worksheet --seed 1 --no-working --format docx --out"
    assert run(line, tmp_path, "--paper", tmp_path / "quiz.toml")[0] == 0
    table = (tmp_path / "01-table-A.csv").read_text("utf-8-sig")
    assert "Job" not in table and len(table.splitlines()) == 7
    assert student(run, tmp_path, {})["score"] == 7.5
