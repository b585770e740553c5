"""A table is read as its author meant it, and a typed row or answer in the same way."""

import json
import random
from fractions import Fraction

import chardet
import numpy as np
import pandas as pd
import pytest
from helpers import INPUTS
from tabular import meaning, notices, opened, remedied, written

from engine import grow
from engine.commands.main import main
from engine.practice.answers import read_answer
from engine.spelling.lists import read_ids
from engine.tables.columns import typed_values
from engine.tables.document import frame_of, read, typed_frame
from engine.tables.earlier import as_first_read
from engine.tables.packed import pack, unpack
from engine.tables.reading import Reading
from engine.wording import InputError

CASES = json.loads((INPUTS / "cases" / "reading.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["args"][1] for case in CASES])
def test_each_known_misreading_gives_its_right_value(case, capsys, monkeypatch):
    command, file, *flags = case["args"]
    monkeypatch.setattr("locale.getlocale", lambda: (None, None))
    assert main([command, str(INPUTS / "cases" / file), *flags, "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    for path, right in case["expect"].items():
        found = result
        for step in path.split("."):
            found = found[int(step) if step.isdecimal() else step]
        assert found == (pytest.approx(right, abs=1e-6) if isinstance(right, float) else right)


def text_of(values, between="\t"):
    rows = ([value, "pq"[i % 2], "NYY"[i % 3]] for i, value in enumerate(values.split()))
    return written([["a", "k", "y"], *rows], between)


def column_of(values, **reading):
    return opened(text_of(values), **reading).table.attributes[0]


def test_spellings_are_merged_into_the_commonest_unless_they_are_kept_apart():
    document = opened(text_of("yes No Yes ＹＥＳ yes. Yes no No"))
    column = document.table.attributes[0]
    assert (column.labels, column.codes.tolist()) == (["Yes", "No"], [0, 1, 0, 0, 0, 0, 1, 1])
    assert typed_values(column, ["YES", "ｎｏ", "no。"]).tolist() == [0, 1, 1]
    apart = remedied(document)
    assert (len(apart.table.attributes[0].labels), apart.notices) == (6, ())
    assert len(column_of("yes No Yes No", keep_apart=("1",)).labels) == 3


def test_ids_and_declared_values_are_never_merged():
    assert opened("ID,k,y\na,p,Y\nA,q,N\nb,p,N").table.ids == ["a", "A", "b"]
    arff = "@relation r\n@attribute a {m,M,x}\n@attribute y {N,Y}\n@data\nm,Y\nM,N\nx,N\n"
    assert opened(arff).table.attributes[0].codes.tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("values", "numbers", "typed"),
    [
        ("15% 0.1 0.07 7% 30%", [7, 10, 15, 30], {"0.2": 20, "20%": 20, "20": 20}),
        ("15% 20 0.5 30%", [0.5, 15, 20, 30], {"20%": 20}),
        ("0.5% 0.8% 0.3", [0.3, 0.5, 0.8], {"0.4": 0.4}),
        ("0.5 0.65 1", [0.5, 0.65, 1], {"65%": 0.65, "0.65": 0.65}),
        ("50 65 100", [50, 65, 100], {"65%": 65}),
    ],
)
def test_per_cents_and_shares_are_on_one_scale(values, numbers, typed):
    column = column_of(values)
    assert column.numbers.tolist() == numbers
    assert typed_values(column, list(typed)).tolist() == list(typed.values())


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [("72.5%", True), ("72.5", True), ("0.725", True), ("≤ 72.5%。", True), ("0.725%", False)],
)
def test_a_threshold_between_per_cents_may_be_typed_on_either_scale(answer, is_right):
    trace = grow(INPUTS / "cases" / "per-cent.xlsx")
    assert trace.check(answer, "threshold", attribute="attendance")["correct"] is is_right


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("a;y\n1,250;N\n2,500;Y", [1.25, 2.5]),
        ("a;b;y\n1,250;0.5;N\n2,500;0.7;Y", [1250, 2500]),
        ("a;y\n1.250;N\n2.500;Y", [1.25, 2.5]),
        ("a;b;y\n1.250;2,125;N\n1.002.500;3,000;Y", [1250, 1002500]),
        ("a\tb\ty\n1.250\t0,5\tN\n980\t0,7\tY", [980, 1250]),
        ("a\tb\ty\n1.250\t0,5\tN\n0.980\t0,7\tY", [0.98, 1.25]),
    ],
)
def test_commas_and_points_follow_the_file_and_do_so_in_a_link_too(text, numbers):
    document = opened(text)
    assert document.table.attributes[0].numbers.tolist() == numbers
    assert meaning(read(*unpack(pack("", document.frame)), Reading())) == meaning(document)


@pytest.mark.parametrize("suffix", ["后", "班", "号线", "s", "th"])
def test_a_suffix_that_is_no_unit_makes_categories_unless_the_column_is_called_numeric(suffix):
    values = " ".join(f"{n}{suffix}" for n in ["60", "70", "80", "90", "00"] * 2)
    assert not column_of(values).is_numeric
    assert column_of(values, numeric=("a",)).numbers.tolist() == [0, 60, 70, 80, 90]


@pytest.mark.parametrize("unit", ["kg", "km/h", "°C", "℃", "Days", "s", "小时", "万人", "元"])
def test_a_known_unit_makes_numbers(unit):
    assert column_of(" ".join(f"{n}{unit}" for n in (9, 70, 8, 11, 5))).numbers[0] == 5


def test_na_is_a_value_only_among_codes_like_it():
    codes = opened(text_of("NA EU ? AS NA"))
    assert codes.table.attributes[0].labels == ["NA", "EU", "AS"]
    assert remedied(codes).table.missing_cells == 3
    assert column_of("NA Europe AS NA").labels == ["Europe", "AS"]


@pytest.mark.parametrize(
    ("values", "is_measured"),
    [("-10 7 8 -7", True), ("1160 1200 1280 1450 2000", True), ("0 0 0 1 1 1 2 2 2 2", False)],
)
def test_a_measured_target_is_a_regression_in_the_library(values, is_measured):
    y = list(map(int, values.split()))
    with pytest.warns() if is_measured else np.errstate():
        trace = grow(pd.DataFrame({"x": [10 * i + 7 for i in range(len(y))], "y": y}))
    assert trace.predict({"x": 7})["prediction"] == (y[0] if is_measured else "0")


def test_people_are_a_likely_count_though_not_every_combination_is_there():
    rows = ["青,高,否,差,64,不买", "中,低,是,良,32,买", "老,中,否,优,60,买", "青,低,是,优,4,买"]
    document = remedied(opened("\n".join(["年龄,收入,学生,信誉,人数,归类", *rows])))
    assert document.table.weights.sum() == 160


@pytest.mark.parametrize(
    "last",
    [lambda i: f"plant {i}x", lambda i: "2024A", lambda i: "odd" * (i == 3) + "wet" * (i == 5)],
    ids=["names", "one value", "remarks"],
)
def test_where_the_last_column_cannot_be_the_class_another_is_offered(last):
    rows = [["k", "edible", "note"], *(["pq"[i % 2], "NYY"[i % 3], last(i)] for i in range(12))]
    document = opened(written(rows))
    assert "“note” can hardly be the class" in notices(written(rows))
    assert remedied(document).table.classes == ["N", "Y"]


@pytest.mark.parametrize("last", ["plant {}x", ""])
def test_a_refusal_of_the_last_column_offers_another(last):
    rows = [["k", "go", "note"], *(["pq"[i % 2], "NYY"[i % 3], last.format(i)] for i in range(60))]
    with pytest.raises(InputError) as refusal:
        opened(written(rows))
    assert refusal.value.message.remedy == {"target": "go"}


def test_short_gbk_files_are_all_read_in_chinese():
    stream = random.Random(0)
    pairs = ["是 否", "好 坏", "高 低", "男 女", "有 无", "晴 雨", "买 不买", "大 小", "猫 狗"]
    for _ in range(60):
        a, y = (stream.choice(pairs).split() for _ in "ay")
        rows = [[stream.choice(a), y[i % 2]] for i in range(stream.randint(4, 15))]
        data = written([["a", "y"], *rows]).encode("gbk")
        assert read("", data, Reading().in_language("zh")).table.classes == y


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp932", "天気,風,試合\n晴れ,強い,する\n曇り,弱い,しない\n雨,強い,しない"),
        ("cp1251", "погода,ветер,игра\nсолнце,сильный,да\nдождь,слабый,нет\nтуман,слабый,нет"),
        ("cp1250", "pogoda,wilgotność,gra\nsłońce,duża,można\ndeszcz,mała,źle\nmgła,duża,źle"),
        ("cp1252", "météo,humidité,jouer\nensoleillé,élevée,oui\npluie,très basse,non"),
    ],
)
def test_other_windows_encodings_are_read_outside_chinese(encoding, text):
    assert opened(text.encode(encoding)).frame.rows() == opened(text).frame.rows()


def test_a_named_encoding_is_not_detected(monkeypatch):
    monkeypatch.delattr(chardet, "detect_all")
    assert opened("a,y\np,是\nq,否".encode("gbk"), encoding="gbk").table.classes == ["是", "否"]


def test_a_table_recorded_under_the_first_rules_is_read_as_it_was():
    """The codes are those that version 0.1.0 gives."""
    columns = {
        "ID": "1 2 3 4 5 6",
        "born": "60后 70后 80后 90后 00后 60后",
        "rate": "15% 0.1 20% 0.3 15% 40%",
        "region": "NA EU AS NA EU EU",
        "y": "Yes yes No No Yes no",
    }
    frame = typed_frame(list(columns), [cells.split() for cells in columns.values()])
    table = read("", *as_first_read(frame, Reading())).table
    assert [c.codes.tolist() for c in (*table.attributes, table.target)] == [
        [1, 2, 3, 4, 0, 1],
        [2, 0, 3, 1, 2, 4],
        [-1, 0, 1, -1, 0, 0],
        [0, 1, 2, 2, 0, 3],
    ]


@pytest.mark.parametrize("reading", [Reading(), Reading(missing=("3", "p"), decimal=",")])
def test_a_data_frame_is_read_as_its_cells_typed_out_are(reading):
    data = pd.DataFrame(
        {
            "float": [0.1 + 0.2, 0.3, np.nan, -0.0, 0.0, 3],
            "single": np.float32([0.1, 0.2, 0.1, 3, 1e-7, 5]),
            "whole": pd.array([3, None, 2**60, 2**60 + 1, 3, 4], dtype="Int64"),
            "infinite": [1, np.inf, 2, 3, 2, 1],
            "mixed": [1, True, None, " p ", "p", [2]],
            "truth": [True, False] * 3,
            "day": pd.to_datetime(["2024-01-02", None, "2023-05-06"] * 2),
            "y": [1.0, 2, 1, None, 2, 1],
        }
    )
    cells = [
        "0.30000000000000004|0.3||0|0|3",
        "0.1|0.2|0.1|3|1e-07|5",
        f"3||{2**60}|{2**60 + 1}|3|4",
        "1|inf|2|3|2|1",
        "1|TRUE||p|p|[2]",
        "TRUE|FALSE|TRUE|FALSE|TRUE|FALSE",
        "2024-01-02||2023-05-06|2024-01-02||2023-05-06",
        "1|2|1||2|1",
    ]
    typed = typed_frame(
        list(data), [c.replace(".", reading.decimal or ".").split("|") for c in cells]
    )
    frame = frame_of(data, lambda _: reading.decimal)
    assert frame.rows() == typed.rows()
    assert meaning(read("", frame, reading)) == meaning(read("", typed, reading))


@pytest.mark.parametrize(
    ("texts", "value", "places"),
    [
        ("4 1/2|4½|4 ½|4又1/2|t = 4 1/2 hours|４　１／２", "9/2", None),
        ("-1 1/4", "-5/4", None),
        ("41/2", "41/2", None),
        (
            "0.918 bits|0.918bit|0.918 (bits)|H=0.918|0.918.|0.918比特。|0。918|熵为0.918",
            "0.918",
            3,
        ),
        ("Gain = 0.25|Gain(D, x1)：0.25|gain 0.25|0.998 − 0.748 = 0.25|about 25%", "0.25", 2),
        ("≈0.92。|约0.92|答案：0.92|it is 0.92!", "0.92", 2),
        ("≤4.5|hours <= 4.5|4.5 小时", "4.5", 1),
    ],
)
def test_what_stands_around_a_number_is_read_past(texts, value, places):
    answers = map(read_answer, texts.split("|"))
    assert {(answer.value, answer.places) for answer in answers} == {(Fraction(value), places)}


@pytest.mark.parametrize(
    "text", ["3万", "5k", "2π", "log 2", "负0.3", "0.3 or 0.4", "1:2", "Gain =", "1 1/0", "2e"]
)
def test_what_would_change_a_number_is_not_read_past(text):
    with pytest.raises(InputError):
        read_answer(text)


def test_rows_are_listed_in_any_usual_way():
    ids = [str(n) for n in (*range(1, 10), "1-3")]
    for text in (
        "4;5;8",
        "{4,5,8}",
        "｛４，５，８｝",
        "4 5 8",
        "[4, 5, 8]",
        "4、5、8。",
        "4 - 5; 8",
    ):
        assert read_ids(text, ids) == ["4", "5", "8"]
    assert read_ids("1-5", ids) == list("12345")
    assert read_ids("1-3, 8-99", ids) == ["1-3", "8-99"]
