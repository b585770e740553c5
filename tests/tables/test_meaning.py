"""Cells that are ordered without being bare numbers, and columns that are not attributes."""

import itertools
import random
from datetime import datetime, timedelta

import pandas as pd
import pytest
from helpers import INPUTS, MORE, table_of
from tabular import CLEAN, ROWS, cells, meaning, notices, opened, remedied, written

from engine.tables.builtin import builtins
from engine.tables.columns import typed_values
from engine.tables.document import read
from engine.tables.packed import pack, unpack
from engine.tables.reading import Reading
from engine.wording import InputError

DATE_FORMS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%y", "%d-%b-%y"),
    *("%B %d, %Y", "%d %b %Y", "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p", "%Y-%m", "%b %Y"),
    *("%Y年%m月%d日", "%H:%M"),
]


def column_of(values, **reading):
    rows = [["a", "k", "y"], *([v, "pq"[i % 2], "NYY"[i % 3]] for i, v in enumerate(values))]
    return opened(written(rows, "\t"), **reading).table.attributes[0]


@pytest.mark.parametrize("form", DATE_FORMS)
def test_dates_are_ordered_and_a_threshold_between_two_is_a_date_that_parts_them(form):
    stream = random.Random(form)
    moments = [datetime(1995, 1, 1) + timedelta(minutes=stream.randrange(10**7)) for _ in range(30)]
    texts = [moment.strftime(form) for moment in moments]
    known = [datetime.strptime(text, form) for text in texts]
    column = column_of(texts)
    assert column.codes.tolist() == [sorted(set(known)).index(moment) for moment in known]
    for lower, upper in itertools.pairwise(column.numbers):
        shown = column.scale.write((lower + upper) / 2, "")
        assert lower <= typed_values(column, [shown]).item() < upper


def test_an_axis_of_dates_is_labelled_with_dates():
    assert dict(column_of(["1970-01-05", "1970-01-01"]).ticks) == {
        0: "1970-01-01",
        2: "1970-01-03",
        4: "1970-01-05",
    }


def test_a_date_that_reads_both_ways_is_asked_about():
    document = opened("d,k,y\n01/02/2024,p,Y\n02/01/2024,q,N\n03/04/2024,q,N")
    assert document.table.attributes[0].codes.tolist() == [0, 1, 2]
    assert remedied(document).table.attributes[0].codes.tolist() == [1, 0, 2]


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        ("125K 70K 70K", [70, 125]),
        ("$900K $1.1M $85k", [85, 900, 1100]),
        ("1.2万 8000 3.5万", [8000, 12000, 35000]),
        ("20% 5% 12.5%", [5, 12.5, 20]),
        ("170cm 165cm 181cm 158cm 160", [158, 160, 165, 170, 181]),
        ("31岁 8岁 45岁 22岁 60岁", [8, 22, 31, 45, 60]),
        ("0.5 inf 7 -Inf ∞", [0, 0.5, 7, 8]),
        ("11 12 13 14 15B", [11, 12, 13, 14]),
        ("3G 4G 5G 4G", None),
        ("10-20 20-30 10-20 5-10", None),
        ("inf sup inf", None),
        ("1.2.3 1.10.1 1.2.3", None),
        ("5kg 500g 2kg 300g 1kg 5kg 2kg 5kg", None),
    ],
)
def test_units_and_infinity_are_numbers_and_codes_are_not(texts, numbers):
    column = column_of(texts.split())
    assert (column.numbers.tolist() if column.is_numeric else None) == numbers


def test_a_new_value_is_read_on_its_columns_scale():
    income, ratio = column_of(["125K", "70K"]), column_of(["0.5", "inf", "7"])
    assert typed_values(income, ["80", "80K", "1.5M"]).tolist() == [80, 80, 1500]
    assert typed_values(ratio, ["Infinity", "3"]).tolist() == [ratio.numbers[-1], 3]


def test_infinity_is_no_outcome_for_a_regression():
    assert table_of({"a": "p q p", "y": "1 inf 2"}).outcomes is None


def with_first(name, values):
    rows = ([value, "pq"[i % 2], "NYY"[i % 3]] for i, value in enumerate(values))
    return written([[name, "k", "y"], *rows])


PLANTS = ["pine", "oak", "fir", "birch", "larch", "holly", "maple", "maple", "elm"]
NO_ATTRIBUTE = {
    "a shuffled index": ("", [3, 1, 8, 23, 14, 17]),
    "two frames' indexes": ("", [0, 1, 2, 3, 0, 1, 2]),
    "a mistyped row number": ("Nr", [1, 2, 3, 4, 4, 6, 7]),
    "a deleted row": ("号码编号", [1, 2, 3, 5, 6, 7]),
    "slips in a long count": ("Obs", [i + (i % 50 == 7) for i in range(1, 400)]),
    "shuffled row numbers": ("Case", random.Random(0).sample(range(1, 21), 20)),
    "names with a repeat": ("plant", PLANTS),
    "names with a gap": ("植物", [*"松橡杉桦柏枫", ""]),
    "thousands of names": ("who", [f"user{i % 2900}x" for i in range(3000)]),
    "a count under any name": ("Woche", [1, 2, 3, 4]),
}


@pytest.mark.parametrize("case", NO_ATTRIBUTE)
def test_what_only_tells_rows_apart_is_no_attribute(case):
    document = opened(with_first(*NO_ATTRIBUTE[case]))
    assert [column.name for column in document.table.attributes] == ["k"]
    if case not in ("thousands of names", "a deleted row"):
        assert len(remedied(document).table.attributes) == 2


def test_a_measurement_that_nearly_counts_the_rows_stays_with_a_question():
    document = opened(with_first("hours", [1, 2, 3, 4, 4, 6, 7]))
    assert (len(document.table.attributes), len(remedied(document).table.attributes)) == (2, 1)


def test_an_index_beside_an_id_is_left_out():
    shuffled = pd.DataFrame(ROWS[1:], columns=ROWS[0]).sample(frac=1, random_state=0)
    assert meaning(opened(shuffled.to_csv())) == meaning(opened(shuffled.to_csv(index=False)))


@pytest.mark.parametrize("name", ["count", "Freq", "人数", "liczba"])
def test_a_count_column_is_offered_as_the_weight(name):
    document = remedied(opened((MORE / "count-column.csv").read_text().replace("count", name)))
    assert (document.table.target.name, document.table.weights.sum()) == ("result", 150)


@pytest.mark.parametrize(
    "text",
    [
        "car,C0,C1\nfamily,1,3\nsports,8,0\nluxury,1,7",
        "ID,car,C0,C1,Total\n1,family,1,3,4\n2,sports,8,0,8\n3,luxury,1,7,8",
    ],
)
def test_counts_of_each_class_are_read_as_such_unless_a_target_is_chosen(text):
    assert opened(text, target="C1").table.classes == ["3", "0", "7"]
    table = opened(text).table
    assert (table.classes, table.weights.tolist()) == (["C0", "C1"], [1, 3, 8, 1, 7])


@pytest.mark.parametrize("name", ["类别", "Label", "y"])
def test_a_class_that_stands_first_is_offered_as_the_target(name):
    document = opened((MORE / "class-first.csv").read_text().replace("class", name))
    assert remedied(document).table.classes == ["safe", "toxic"]


def test_a_class_before_measurements_is_offered_without_a_header_too():
    _, *rows = cells(builtins()["iris"].data)
    assert len(remedied(opened(written([r[-1], *r[1:-1]] for r in rows))).table.classes) == 3


@pytest.mark.parametrize(
    "top",
    [
        ",外观,,,,,,测量,,结果\n" + CLEAN,
        "编号,属性,属性,属性,属性,属性,属性,属性,属性,类别\n" + CLEAN,
        "编号,属性,,,,,,,,好瓜\n" + CLEAN.replace("编号", "").replace("好瓜", ""),
        "编号,属性,,,,,,,,类别\n,离散,,,,,,连续,,\n" + CLEAN,
    ],
    ids=range(4),
)
def test_headings_above_the_names_are_passed_over(top):
    assert cells(top) == ROWS


def test_a_second_row_of_names_is_asked_about():
    assert meaning(remedied(opened("id,a,b,c,d,e,f,g,h,y\n" + CLEAN))) == meaning(opened(CLEAN))


def on_its_side(rows):
    return written(zip(*rows, strict=True))


@pytest.mark.parametrize("name", ["watermelon-3.0", "loan", "iris", "lihang-table-5.2", "golf"])
@pytest.mark.parametrize("first", [0, 1], ids=["with ids", "without"])
def test_a_table_on_its_side_is_noticed_and_reads_as_the_upright_one(name, first):
    rows = [row[first:] for row in cells(builtins()[name].data)]
    try:
        told = notices(on_its_side(rows))
    except InputError as error:
        told = str(error)
    assert "--transpose" in told
    assert meaning(opened(on_its_side(rows), transpose=True)) == meaning(opened(written(rows)))


def test_a_transposed_table_may_be_longer_than_the_limit_on_columns():
    data = on_its_side([["a", "y"], *[["p", "Y"], ["q", "N"]] * 400])
    assert len(opened("A title\n" + data, transpose=True).table) == 800


@pytest.mark.parametrize(
    ("file", "reading"),
    [
        ("transposed.csv", Reading(transpose=True)),
        ("arff-weights.arff", Reading()),
        ("shuffled-index.csv", Reading()),
    ],
)
def test_a_table_means_the_same_after_travelling_in_a_link(file, reading):
    sent = read(file, (MORE / file).read_bytes(), reading)
    received = read(*unpack(pack(file, sent.frame)), reading)
    assert (meaning(received), received.typed.roles) == (meaning(sent), sent.typed.roles)


def test_a_table_from_a_link_can_be_transposed():
    data = (MORE / "transposed.csv").read_bytes()
    received = read(*unpack(pack("", opened(data).frame)), Reading())
    assert meaning(remedied(received)) == meaning(opened(data, transpose=True))


def test_an_ordinary_table_is_asked_nothing():
    documents = [builtin.read(Reading()) for builtin in builtins().values()]
    documents += [
        opened(path.read_bytes()) for path in INPUTS.glob("*.*") if path.suffix != ".json"
    ]
    documents.append(opened("Class,Sex,Survived\n1st,f,Y\n2nd,m,N\n3rd,m,N\n1st,m,Y"))
    documents.append(opened("name,height,weight,y\nAl,170,60,Y\nBo,160,70,N\nCy,165,80,N"))
    assert [m for document in documents for m in document.notices if m.remedy] == []


@pytest.mark.parametrize(
    ("cells", "cut"),
    [("2024-03-01 2024-03-02 2024-03-06 2024-03-09", "2024-03-04"), ("60K 70K 95K 1.2M", "82.5K")],
)
def test_a_threshold_is_written_as_its_column_is(run, tmp_path, cells, cut):
    rows = (f"{cell},{y}" for cell, y in zip(cells.split(), "YYNN", strict=True))
    (table := tmp_path / "t.csv").write_text("\n".join(["v,y", *rows]))
    assert f"v ≤ {cut}" in run("trace --step done", table)[1]
    assert (
        '"correct": true'
        in run(f"check --attribute v --cut {cut} --answer 1 --format json", table)[1]
    )
