import io
import json
import random
import zipfile

import pandas as pd
import pytest
import xlsxwriter
import xlwt
from helpers import INPUTS, MARKUP, ROOT, table_of

from engine.cli import main
from engine.tables.document import read
from engine.tables.export import to_csv, to_xlsx
from engine.tables.reading import Reading
from engine.wording import InputError, Voice

EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
CLEAN = (ROOT / "datasets" / "watermelon-3.0.csv").read_text(encoding="utf-8")
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def opened(data, **reading):
    return read("test", data.encode() if isinstance(data, str) else data, Reading(**reading))


def meaning(document):
    table = document.table
    columns = (*table.attributes, table.target)
    return list(table.ids), [
        (c.name, c.codes.tolist(), c.numbers.tolist() if c.is_numeric else list(c.labels))
        for c in columns
    ]


def notices(data, **reading):
    return " ".join(map(Voice("en").tell, opened(data, **reading).notices))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_each_saved_form_gives_its_known_result(case, capsys):
    assert main(["trace", str(INPUTS / case["file"]), "--format", "json", *case["options"]]) == 0
    trace = json.loads(capsys.readouterr().out)
    data, best = trace["data"], max(c["gain"] or 0 for c in trace["nodes"][0]["candidates"])
    found = (data["rows"], len(data["attributes"]), data["missing_cells"], round(best, 6))
    assert found == tuple(
        case[k] for k in ("rows", "attributes", "missing_cells", "best_root_gain")
    )


def workbook(engine):
    data = io.BytesIO()
    pd.read_csv(io.StringIO(CLEAN)).to_excel(
        data, index=False, engine=engine, startrow=2, startcol=1
    )
    return data.getvalue()


def old_workbook():
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("西瓜")
    for i, row in enumerate(ROWS):
        for j, cell in enumerate(row):
            sheet.write(i, j, float(cell) if cell[0].isdigit() else cell)
    book.save(data)
    return data.getvalue()


FORMS = {
    "CRLF": lambda: CLEAN.replace("\n", "\r\n"),
    "CR": lambda: CLEAN.replace("\n", "\r"),
    "tabs": lambda: CLEAN.replace(",", "\t"),
    "decimal commas": lambda: CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda: "\n".join(
        ",".join(f'"{c.replace(".", ",")}"' for c in row) for row in ROWS
    ),
    "padding": lambda: CLEAN.replace(",", " ,\u3000"),
    "a title and a blank line": lambda: "表 4.3 西瓜数据集\n\n" + CLEAN,
    "empty rows": lambda: CLEAN.replace("\n", "\n,,,,,,,,,\n\n"),
    "trailing separators": lambda: CLEAN.replace("\n", ",,\n"),
    "a note underneath": lambda: CLEAN + "资料来源：周志华\n",
    "full-width digits": lambda: CLEAN.replace("0.", "０．"),
    "Excel's hint": lambda: "sep=;\n" + CLEAN.replace(",", ";"),
    "UTF-16": lambda: CLEAN.encode("utf-16"),
    "GBK": lambda: CLEAN.encode("gbk"),
    "xlsx": lambda: workbook("openpyxl"),
    "ods": lambda: workbook("odf"),
    "xls": old_workbook,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it_reads_as_the_clean_one(form):
    assert meaning(opened(FORMS[form]())) == meaning(opened(CLEAN))


@pytest.mark.parametrize(
    ("text", "id_name", "attributes"),
    [
        ("Day,a,y\nD1,p,Y\nD2,q,N\nD3,p,N", "Day", ["a"]),
        ("Day,a,y\nMon,p,Y\nTue,q,N\nMon,p,N\nTue,p,N", None, ["Day", "a"]),
        ("n,a,y\n0,p,Y\n1,q,N\n2,p,N", "n", ["a"]),
        ("x,y\n1,Y\n2,N\n3,N", None, ["x"]),
        ("x,a,y\n7,p,Y\n2,q,N\n5,p,N\n9,q,N\n4,q,Y", None, ["x", "a"]),
        ("name,a,y\nAl,p,Y\nBo,q,N\nCy,p,N\nDi,q,N\nEd,q,Y", None, ["a"]),
    ],
)
def test_ids_names_and_measurements_are_told_apart(text, id_name, attributes):
    table = opened(text).table
    assert (table.id_name, [column.name for column in table.attributes]) == (id_name, attributes)


def test_which_marks_mean_missing():
    columns = {"a": "? - NA N/A NaN NULL None 无 无", "b": "+ - + - + - + - +", "y": "Y " * 9}
    a, b = table_of(columns).attributes
    assert (a.labels, b.labels) == (["None", "无"], ["+", "-"])
    assert table_of(columns, missing=("无",)).missing_cells == 2


def test_integer_codes_stay_numeric_with_an_offer():
    document = opened((INPUTS / "integer-codes.csv").read_bytes())
    assert all(column.is_numeric for column in document.table.attributes)
    assert document.typed.coded == ("年龄", "有工作", "有自己的房子", "信贷情况")


def test_arff_keeps_its_declared_order_and_unused_values():
    text = "@relation r\n@attribute a {z,q,p}\n@attribute y {N,Y}\n@data\np,Y\nq,N\n?,N\n"
    table = opened(text).table
    assert (table.attributes[0].labels, table.classes) == (["z", "q", "p"], ["N", "Y"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN.replace("0.634", "O.634"), "line 4 has “O.634”"),
        ("a,y\nHigh,Y\nhigh,N\nLow,N\nLow,Y", "High, high differ only in letter case"),
        ("a,y\np,Don't\nq,Don’t\np,Do.\nq,Do", "Do., Do differ only in"),
        ("a,y\np,Y\nq,Y", "has a single value"),
        ("a,y,ID\np,Y,1\nq,N,2", "looks like an id"),
        (CLEAN.replace("0.634,", ""), "Line 4 has the wrong length"),
        (CLEAN.replace("根蒂", "色泽"), "“色泽” is repeated"),
        (CLEAN.replace("根蒂", ""), "Column 3 has a blank name"),
        (CLEAN.replace("\n3,", "\n2,"), "repeated or empty on line 3, 4"),
        (CLEAN.replace("0.264,是", "0.264,"), "Line 4 has no value of “好瓜”"),
    ],
    ids=range(10),
)
def test_a_likely_mistake_is_pointed_out(text, said):
    assert said in notices(text)


def bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 201 * 2**20)
    return data.getvalue()


def far_cell():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "a")
        sheet.write(1_000_000, 16_000, "b")
    return data.getvalue()


REFUSED = {
    "is empty": lambda: b" \n",
    "does not look like a table": lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" * 9,
    "Line 3 holds an invisible": lambda: "a,y\np,Y\nq\x00,N",
    "Only one column": lambda: "a\nb\nc",
    "no rows of data": lambda: "a,b,y\n",
    "No attribute is left": lambda: "ID,y\n1,Y\n2,N",
    "never closed": lambda: 'a,y\n"p,Y\nq,N\nq,N\n',
    "not a workbook": lambda: b"PK\x03\x04 broken",
    "20 MB": lambda: b"a,b\n" * (5 * 2**20 + 1),
    "200,000 rows": lambda: "a,y\n" + "p,Y\n" * 200_001,
    "limit of 500": lambda: ("a," * 501 + "y\n") * 3,
    "limit of 200 for": lambda: "a,y\n" + "".join(f"v{i // 2},Y\n" for i in range(500)),
    "unpacks to more": bomb,
    "more than the limit of 200,000": far_cell,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        opened(REFUSED[cause]())


def test_arbitrary_bytes_give_a_table_or_the_products_own_error():
    stream, outcomes = random.Random(0), set()
    samples = [(INPUTS / case["file"]).read_bytes() for case in EXPECTED]
    for i in range(700):
        data = bytearray(stream.choice(samples) if i % 4 else stream.randbytes(i % 90))
        for _ in range(stream.randint(1, 6)):
            at = stream.randint(0, len(data))
            piece = stream.choice([stream.randbytes(1), *(c.encode() for c in '",\n|;\t @{'), b""])
            data[at : at + stream.choice([0, 1, 1, 40])] = piece
        try:
            outcomes.add(len(opened(bytes(data)).table) > 0)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize("save", [to_csv, to_xlsx])
@pytest.mark.parametrize(
    "data", [MARKUP.read_bytes(), CLEAN, "a,b,y\n-3.5,=1+1,+\n007,@x,-\n1e3,-a,-"], ids=range(3)
)
def test_a_download_reads_back_with_the_same_cells(save, data):
    frame = opened(data).frame
    back = opened(save(frame)).frame
    assert (back.names, back.columns) == (frame.names, frame.columns)


def test_a_download_holds_no_formula():
    frame = opened("a,b,y\n-3.5,=1+1,+\n2,x,-").frame
    assert to_csv(frame).decode() == '\ufeffa,b,y\r\n"-3.5","\t=1+1","+"\r\n2,x,-\r\n'
    cells = pd.read_excel(io.BytesIO(to_xlsx(frame)), engine="openpyxl").to_numpy().tolist()
    assert cells == [[-3.5, "=1+1", "+"], [2, "x", "-"]]
