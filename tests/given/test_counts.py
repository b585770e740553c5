"""Counts alone, against Mitchell's figure 3.3 and against sums done here."""

import json
import random
from math import log2

import pytest

from engine import InputError, counts
from engine.trees.counts import are_counts

MITCHELL = ("Humidity=[3+,4-] [6+,1-]", "Wind=[6+,2-] [3+,3-]")


def entropy(row):
    return -sum(n / sum(row) * log2(n / sum(row)) for n in row if n)


def gini(row):
    return 1 - sum((n / sum(row)) ** 2 for n in row if n) if sum(row) else 0


def test_mitchells_figure(run):
    found = json.loads(run("counts --format json", *MITCHELL)[1])
    assert (found["counts"], found["best"]) == ([9, 5], 1)
    assert [round(split["gain"], 4) for split in found["splits"]] == [0.1518, 0.0481]
    in_nats = json.loads(run("counts --format json --log-base e", *MITCHELL)[1])
    assert [round(split["gain"], 4) for split in in_nats["splits"]] == [0.1052, 0.0334]
    assert in_nats["splits"][1]["gain_ratio"] == pytest.approx(0.048849, abs=1e-6)
    assert found["splits"][1] == {
        "name": "Wind",
        "counts": [[6, 2], [3, 3]],
        "branches": pytest.approx([0.811278, 1.0], abs=1e-6),
        "gain": pytest.approx(0.048127, abs=1e-6),
        "split_information": pytest.approx(0.985228, abs=1e-6),
        "gain_ratio": pytest.approx(0.048849, abs=1e-6),
    }


@pytest.mark.parametrize(
    "text",
    [
        "6:2 3:3",
        "6：2，3：3",
        "[6,2] [3,3]",
        "(6+,2-)(3-,3+)",
        "6正2负、3负3正",
        "【6＋，2－】 【3＋，3－】",
        "6+,2- 3+,3-",
        "(Yes 6, No 2) (No 3, Yes 3)",
        "[9+,5−] splits into [6+,2−] and [3+,3−].",
        "S = [9+,5-], S1 = [6+,2-], S2 = [3+,3-]",
        "D有9正5负，按风力分成6正2负和3正3负",
        "9:5\n6:2 3:3",
        "6个好瓜，2个坏瓜 3好瓜3坏瓜",
        "6正例2反例 [3+,3-]",
    ],
)
def test_counts_as_they_are_printed(text):
    assert [split["counts"] for split in counts(text).to_dict()["splits"]] == [[[6, 2], [3, 3]]]


def test_a_first_group_is_the_parent_and_the_working_says_so():
    assert "parent" in repr(counts("2:2 2:0 0:2", lang="en").steps[1])
    both = counts("2:2 2:0 0:2", "3:1 1:3").to_dict()  # the other's total says that it is not
    assert both["splits"][0]["counts"] == [[2, 2], [2, 0], [0, 2]]


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["6:2 3:3", "B=3:4 6:2"], r"split 1 has \[9, 5\], but B has \[9, 6\]"),
        (["6:2 3:3:1"], "each should have 2"),
        (["6:2 3 3"], "cannot be read"),
        (["[-6,2] [3,3]"], "cannot be read"),
        (["-6:2 3:3"], "cannot be read"),
        (["(8晴天,9雨天) 3晴天3雨天"], "cannot be read"),
        (["0:0"], "more than 0"),
        (["A=1:2 2:1", "A=1:1 2:2"], "both called"),
        (["hello"], "No counts"),
        (["1:1 " * 51], "50 branches"),
    ],
)
def test_what_is_wrong_is_named(texts, words):
    with pytest.raises(InputError, match=words):
        counts(*texts)


@pytest.mark.parametrize("seed", range(8))
def test_random_counts_give_the_sums_done_by_hand(seed):
    stream, scale = random.Random(seed), (1, 1, 1_000, 0.25)[seed % 4]
    node = [stream.randint(1, 9) for _ in range(stream.randint(2, 4))]
    splits = []
    for n in (2, stream.randint(2, 10)):
        table = [[0] * len(node) for _ in range(n)]
        for k in (k for k, size in enumerate(node) for _ in range(size)):
            stream.choice(table)[k] += scale
        splits.append(table)
    for name, impurity in (("entropy", entropy), ("gini", gini)):
        trace = counts([n * scale for n in node], *splits, criterion=name, lang="en")
        left = [sum(sum(row) * impurity(row) for row in table) for table in splits]
        gains = [impurity(node) - x / scale / sum(node) for x in left]
        assert [s["gain"] for s in trace.to_dict()["splits"]] == pytest.approx(gains, abs=1e-9)
        headlines = {step.name: step.headline for step in trace.steps}
        assert float(headlines[f"2/{name}"].split()[-1]) == pytest.approx(gains[1], abs=5.1e-4)


@pytest.mark.parametrize("text", ["9:5", "[4+]", "4:0 3:0", "4:2 0:0", "[7,3] [3,0] [4,3]"])
def test_a_lone_node_and_a_split_that_parts_nothing_are_told(text):
    assert all(repr(step) for step in counts(text).steps)
    assert counts(text).to_dict()["best"] == (1 if " " in text else None)


def test_an_answer_is_checked_with_its_slips(run):
    def checked(*more):
        return json.loads(run("counts --format json", *MITCHELL, *more)[1])

    assert checked("--quantity", "gain", "--answer", "0.152")["correct"]
    assert "natural-log" in checked("--answer", "0.1052")["slips"]
    assert checked("--quantity", "gini", "--answer", "18/49")["correct"]
    assert checked("--quantity", "attribute", "--answer", "Wind")["expected"] == "Humidity"
    assert counts("9:5").check("0.940")["correct"]


def test_a_table_is_not_taken_for_counts():
    assert all(
        map(are_counts, ["[9+,5-] [6+,2-] [3+,3-]", "A=6:2 3:3\nB=3:4 6:1", "[9+,5-]\n[6+,1-]"])
    )
    tables = [
        "[[1,2],[3,4]]",
        "[1,2]\n[2,1]",
        "10:30,yes\n11:00,no",
        "x,y\n1,+\n2,-",
        "1,+\n2,-",
        "1 +\n2 -",
    ]
    assert not any(map(are_counts, tables))
