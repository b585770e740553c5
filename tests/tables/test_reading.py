import io
import json
import random
import zipfile

import pandas as pd
import pytest
import xlsxwriter
import xlwt
from helpers import INPUTS, MARKUP, MORE, table_of
from tabular import CLEAN, ROWS, meaning, notices, opened

from engine.commands.main import main
from engine.tables.export import to_csv, to_xlsx
from engine.tables.formats import read_cells
from engine.tables.reading import Reading
from engine.wording import InputError

EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
FURTHER = json.loads((MORE / "expected.json").read_text(encoding="utf-8"))
SAVED = [(INPUTS, case) for case in EXPECTED] + [(MORE, case) for case in FURTHER]
NEED_A_FLAG = {
    "class-first.csv": ["--target", "class"],
    "count-column.csv": ["--weight", "count"],
    "transposed.csv": ["--transpose"],
}


@pytest.mark.parametrize(("folder", "case"), SAVED, ids=[case["file"] for _, case in SAVED])
def test_each_saved_form_gives_its_known_result(folder, case, capsys):
    command = ["trace", str(folder / case["file"]), "--format", "json", *case["options"]]
    if flags := NEED_A_FLAG.get(case["file"], []):
        assert main(command) == 0
        assert case["or_notice_naming"] == flags[0] and flags[0] in capsys.readouterr().err
    assert main([*command, *flags]) == 0
    trace = json.loads(capsys.readouterr().out)
    data, best = trace["data"], max(c["gain"] or 0 for c in trace["nodes"][0]["candidates"])
    found = data | {
        "attributes": len(data["attributes"]),
        "numeric": sum(attribute["type"] == "numeric" for attribute in data["attributes"]),
        "best_root_gain": round(best, 6),
    }
    known = {key: case[key] for key in case.keys() & found.keys()}
    assert len(known) >= 4 and {key: found[key] for key in known} == known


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
        (CLEAN.replace("0.634", "O.634"), "“O.634” (line 4)"),
        ("a,y\nHigh,Y\nhigh,N\nLow,N\nLow,Y", "reading “high” as “High”"),
        ("a,y\np,Don't\nq,Don’t\np,Do.\nq,Do", "“Do” as “Do.”"),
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


def test_a_file_is_cut_alike_whether_or_not_it_holds_a_quotation_mark():
    stream = random.Random(0)
    for _ in range(200):
        separator = stream.choice(",;，\t")
        pieces = ["a", "是", " ", "\u3000", separator, separator, "\n"]
        body = "".join(stream.choices(pieces, k=stream.randint(0, 40)))
        bare, quoted = (
            read_cells(f"{first}\n{body}".encode(), Reading(separator=separator, encoding="utf-8"))
            for first in ("x", '"x"')
        )
        assert (list(bare.rows), bare.lines) == (quoted.rows, quoted.lines)
        assert bare.blank_lines == quoted.blank_lines


def test_arbitrary_bytes_give_a_table_or_the_products_own_error():
    stream, outcomes = random.Random(0), set()
    samples = [(folder / case["file"]).read_bytes() for folder, case in SAVED]
    for i in range(900):
        data = bytearray(stream.choice(samples) if i % 4 else stream.randbytes(i % 90))
        for _ in range(stream.randint(1, 6)):
            at = stream.randint(0, len(data))
            piece = stream.choice(
                [stream.randbytes(1), *(c.encode() for c in '",\n|;\t @{}[]<&\\'), b""]
            )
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
