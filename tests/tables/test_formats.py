"""Tables from elsewhere, written by the programs that really write them wherever that can be."""

import io
import json
import pprint
import random

import docx
import numpy as np
import openpyxl
import pandas as pd
import pptx
import pytest
import xlsxwriter
import xlwt
from odf import opendocument, table, text
from tabular import CLEAN, ROWS, cells, meaning, notices, opened, written

from engine.tables.document import read
from engine.tables.formats.literals import literals_in
from engine.tables.reading import Reading
from engine.wording import InputError

DATA = pd.read_csv(io.StringIO(CLEAN))
NAMES, VALUES = list(DATA), DATA.to_numpy().tolist()


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def filled(grid, rows):
    for row, values in zip(grid.rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    return grid


def word(rows, merged=()):
    document = docx.Document()
    document.add_paragraph("习题 4.3")
    grid = filled(document.add_table(len(rows), len(rows[0])), rows)
    for first, last in merged:
        grid.cell(*first).merge(grid.cell(*last))
    return saved(document)


def slide(rows, merged=()):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    grid = filled(shapes.add_table(len(rows), len(rows[0]), 0, 0, 9000, 9000).table, rows)
    for first, last in merged:
        grid.cell(*first).merge(grid.cell(*last))
    return saved(deck)


def markdown(rows):
    return written([rows[0], [":-:"] * len(rows[0]), *rows[1:]], " | ", "| {} |")


def quoted(row):
    return [cell if cell[0].isdigit() else f'"{cell}"' for cell in row]


SOURCES = {
    "a notebook's HTML": DATA.to_html,
    "HTML with a named index": DATA.set_index("编号").to_html,
    "a web page": lambda: (
        "<!DOCTYPE html><script>let a = '<td>'</script><table><tr><td>menu<td>"
        + DATA.to_html(index=False).replace(">是<", "><b>是</b>&nbsp;<")
        + "</table>"
    ),
    "HTML rows with no end tags": lambda: written(ROWS, "<TD>", "<TR><TD>{}"),
    "Word": lambda: word(ROWS),
    "PowerPoint": lambda: slide(ROWS),
    "pandas' LaTeX": lambda: DATA.to_latex(index=False, caption="西瓜"),
    "a longtable": lambda: DATA.to_latex(index=False, longtable=True, caption="西瓜"),
    "LaTeX by hand": lambda: (
        "\\documentclass{ctexart}\n\\begin{tabularx}{\\textwidth}{|*{9}{c|}p{2cm}|} % 表\n"
        + written(ROWS, "&", r"\hline {}\\[2pt]").replace("是", r"\textbf{是}")
        + "\n\\hline\\end{tabularx}"
    ).replace("0.697", "$0.697$"),
    "LaTeX rows alone": lambda: written(ROWS, " & ", r"{} \\"),
    "Python with a header row": lambda: pprint.pformat([NAMES, *VALUES]),
    "Python 2 in a function": lambda: (
        "def create():\n  # don't [edit\n  dataSet = [\n"
        f"{written([[v] for v in VALUES], '', '{},  # 1')}"
        f"\n  ]\n  labels = {NAMES}\n  print 'ok'\n  return dataSet[:], labels"
    ),
    "Python with curled quotes": lambda: (
        str([NAMES, *VALUES]).replace("['", "[‘").replace(" '", " ‘").replace("'", "’")
    ).replace(", ", "，"),
    "tuples in a DataFrame": lambda: f"df = pd.DataFrame({[*map(tuple, VALUES)]}, columns={NAMES})",
    "columns by name": lambda: f"data = {DATA.to_dict('list')}",
    "X and y": lambda: (
        f"X = np.array({[v[:-1] for v in VALUES]})\n好瓜 = {[v[-1] for v in VALUES]}"
        f"\nnames = {NAMES[:-1]}"
    ),
    "NumPy's print": lambda: str(np.array(ROWS)),
    "rows printed in a loop": lambda: "\n".join(map(str, ROWS)),
    **{
        f"JSON {orient}": lambda orient=orient: DATA.to_json(orient=orient, indent=1)
        for orient in ("records", "columns", "split", "table")
    },
    "JSON lines": lambda: DATA.to_json(orient="records", lines=True),
    "Markdown in an article": lambda: (
        "# 决策树\n\n其中 |D| 是样本数。\n\n"
        + markdown(ROWS).replace("是", "**是**", 3).replace("青绿", "`青绿`", 2)
        + "\n\n于是 $|D^v|/|D|$ 是权重。\n"
    ).replace("凹陷", "<font color=red>凹陷</font>", 1),
    "a boxed table": lambda: "+--+--+\n" + written(ROWS, " | ", "| {} |\n+--+--+"),
    "write.table": lambda: written(
        [quoted(ROWS[0]), *([f'"{i}"', *quoted(row)] for i, row in enumerate(ROWS[1:], 1))], " "
    ),
    "a knitted tibble": lambda: written(
        [["# A tibble: 17 × 10"], ROWS[0], ["<chr>"] * 10, *([r[0], *r] for r in ROWS[1:])],
        " ",
        "## {}",
    ),
    "an R matrix": lambda: written([ROWS[0], *([f"[{r[0]},]", *r] for r in ROWS[1:])], " "),
    "pandas' print": lambda: DATA.to_string(show_dimensions=True),
    "pandas' print with a named index": DATA.set_index("编号").to_string,
    "Orange": lambda: written(
        [r[-1:] + r[:-1] for r in (ROWS[0], "cddddddccd", [*[""] * 9, "class"], *ROWS[1:])], "\t"
    ),
    "Orange's prefixes": lambda: CLEAN.replace("色泽", "D#色泽").replace("好瓜", "cD#好瓜"),
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_table_from_elsewhere_reads_as_the_clean_one(source):
    assert meaning(opened(SOURCES[source]())) == meaning(opened(CLEAN))


WORDS = ["是 否", "猫 狗", "好瓜 坏瓜", "√ ×", "通过 不通过"]
WESTERN = ["été hiver", "groß klein", "sí no", "£5 £9", "€5 €9", "Don’t Do"]
ENCODED = {
    "utf-8": [*WORDS, *WESTERN, "✓ ✗", "α β", "да нет", "はい いいえ", "😀 😞"],
    "utf-8-sig": WORDS,
    "utf-16": [*WORDS, *WESTERN],
    "gbk": WORDS,
    "cp1252": WESTERN,
}


def classes_in(text, encoding):
    reading = Reading().in_language("zh" if encoding == "gbk" else "en")
    return read("test", text.encode(encoding), reading).table.classes


@pytest.mark.parametrize("encoding", ENCODED)
def test_two_words_under_ascii_names_are_decoded_in_a_table_of_any_size(encoding):
    for words in map(str.split, ENCODED[encoding]):
        for rows in (4, 17, 300):
            data = written([["k", "y"], *(("ab"[i % 3 % 2], words[i % 2]) for i in range(rows))])
            assert classes_in(data, encoding) == words


def test_big5_is_told_from_gbk():
    data = "天氣,濕度,結果\n晴天,潮濕,打球\n陰天,乾燥,休息\n雨天,潮濕,休息"
    assert opened(data.encode("big5")).table.classes == ["打球", "休息"]


def test_a_word_far_down_a_file_is_decoded():
    data = "k,y\n" + "a long way down,no\n" * 20_000 + "b,好瓜\n"
    assert classes_in(data, "gbk") == ["no", "好瓜"]


WHOLE = [["sky", "am", "pm", "go"], *(r.split() for r in ("sun a b Y", "sun c c N", "rain b a N"))]
GAPPY = [
    ["Trips", "", "", ""],
    ["sky", "wind", "", "go"],
    ["", "am", "pm", ""],
    ["sun", "a", "b", "Y"],
    ["", "c", "", "N"],
    ["rain", "b", "a", "N"],
]
MERGED = [
    *(((0, 0), (0, 3)), ((1, 0), (2, 0)), ((1, 1), (1, 2))),
    *(((1, 3), (2, 3)), ((3, 0), (4, 0)), ((4, 1), (4, 2))),
]
SPANS = {first: (last[0] - first[0] + 1, last[1] - first[1] + 1) for first, last in MERGED}


def xlsx():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for (i, j), (k, m) in MERGED:
            sheet.merge_range(i + 2, j + 1, k + 2, m + 1, "")
        for i, row in enumerate(GAPPY):
            sheet.write_row(i + 2, 1, row)
    return data.getvalue()


def each_cell():
    return [
        [(value, *SPANS.get((i, j), (1, 1))) for j, value in enumerate(row)]
        for i, row in enumerate(GAPPY)
    ]


def xls():
    sheet = (book := xlwt.Workbook()).add_sheet("a")
    for i, row in enumerate(each_cell()):
        for j, (value, down, across) in enumerate(row):
            if value:
                sheet.write_merge(i, i + down - 1, j, j + across - 1, value)
    return saved(book)


def ods():
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="a")
    sheet.addElement(table.TableRow(numberrowsrepeated=2))
    for row in each_cell():
        sheet.addElement(line := table.TableRow())
        line.addElement(table.TableCell(numbercolumnsrepeated=2))
        for value, down, across in row:
            cell = table.TableCell(
                numberrowsspanned=down, numbercolumnsspanned=across, valuetype="string"
            )
            cell.addElement(text.P(text=value))
            line.addElement(cell if value else table.CoveredTableCell())
    book.spreadsheet.addElement(sheet)
    return saved(book)


def html():
    rows = (
        [f"<td rowspan={d} colspan={a}>{v}</td>" for v, d, a in row if v] for row in each_cell()
    )
    return written(rows, "", "<tr>{}</tr>")


def latex():
    return r"""\begin{tabular}{llll} \multicolumn{4}{c}{Trips} \\
    \multirow{2}{*}{sky} & \multicolumn{2}{|c|}{wind} & \multirow{2}*{go} \\ \cmidrule(lr){2-3}
    & am & pm & \\ \multirow{2}{1cm}{sun} & a & b & Y \\ & \multicolumn{2}{c}{c} & N \\
    rain & b & a & N \end{tabular}"""


@pytest.mark.parametrize(
    "make", [xlsx, xls, ods, html, latex, lambda: word(GAPPY, MERGED), lambda: slide(GAPPY, MERGED)]
)
def test_a_merged_cell_holds_for_every_place_that_it_covers(make):
    assert cells(make()) == WHOLE


def test_a_hidden_sheet_is_read_only_by_name():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for name in ("old", "new"):
            sheet = book.add_worksheet(name)
            for i, row in enumerate([[name, "y"], [0.1 + 0.2, "Y"], [0.3, "N"], [1 / 3, "N"]]):
                sheet.write_row(i, 0, row)
        sheet.activate()
        book.worksheets()[0].hide()
    (column,) = opened(data.getvalue()).table.attributes
    assert (column.name, column.labels) == ("new", ["0.3", "0.333333333333333"])
    assert not notices(data.getvalue()) and cells(data.getvalue(), sheet="old")[0] == ["old", "y"]


def test_words_own_numbering_is_read():
    document = docx.Document()
    grid = filled(
        document.add_table(4, 3), [["No.", "a", "y"], *(["", *r] for r in ("pY", "qN", "pN"))]
    )
    for cell in grid.columns[0].cells[1:]:
        cell.paragraphs[0]._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = 5
    assert opened(saved(document)).frame.columns[0] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "write",
    [
        markdown,
        lambda rows: pd.DataFrame(rows[1:], columns=rows[0]).to_html(index=False),
        lambda rows: pd.DataFrame(rows[1:], columns=rows[0]).to_latex(index=False),
        lambda rows: f"rows = {rows}",
    ],
)
def test_of_several_tables_the_largest_is_read_unless_another_is_named(write):
    both = f"{write(WHOLE)}\n\n{write(ROWS)}"
    assert cells(both) == ROWS and "Of the 2 tables" in notices(both)
    assert cells(both, sheet="1") == WHOLE


@pytest.mark.parametrize("method", ["to_html", "to_string"])
def test_a_table_that_pandas_has_shortened_is_said_to_be(method):
    document = opened(printed := getattr(DATA, method)(max_rows=10, max_cols=6))
    assert "left out when this table was printed" in notices(printed)
    assert document.table.ids == ["1", "2", "3", "4", "5", "13", "14", "15", "16", "17"]
    assert [c.name for c in document.table.attributes] == ["色泽", "根蒂", "密度", "含糖率"]


def test_r_prints_words_with_spaces_flush_right():
    printed = (
        "        soil air go\n1 heavy clay dry  Y\n2       sand <NA>  N\n3 heavy clay wet  N\n"
    )
    printed = printed.replace(" air", "  air").replace(" dry", "  dry").replace(" wet", "  wet")
    soil, air = opened(printed).table.attributes
    assert (soil.labels, air.codes.tolist()) == (["heavy clay", "sand"], [0, -1, 1])


def test_orange_gives_types_order_and_roles():
    lines = "who\tn\tsize\tgo\tw\nstring\td\tS very\\ big\tdiscrete\tc\nmeta\t\t\tclass\tweight\n"
    data = opened(lines + "Al\t1\tvery big\tY\t2\nBo\t2\tS\tN\t3\nAl\t~\t?\tN\t1\n").table
    assert [(c.name, c.labels) for c in data.attributes] == [
        ("n", ["1", "2"]),
        ("size", ["S", "very big"]),
    ]
    assert (data.target.name, data.weights.tolist(), data.missing_cells) == ("go", [2, 3, 1], 2)


@pytest.mark.parametrize(
    "data",
    [
        "a,b,y\nd,c,d\nc,m,c\nd,c,c",
        "a,b,y\n<tr>,<table>,Y\n[[1]],\\\\&,N\n<td>,x = [[2]],N",
        "age,b,y\n[0,p,Y\n(5],q,N\n[0,q,N",
        "C#,F#,y\np,q,Y\nq,q,N\np,p,N",
    ],
)
def test_separated_values_that_resemble_another_format_stay_as_typed(data):
    assert cells(data) == [line.split(",") for line in data.split("\n")]


def test_json_is_taken_apart_as_the_standard_library_does_it():
    stream = random.Random(0)

    def word():
        return "".join(stream.choices("a\"'\\#[]{},:= 是“’😀\n", k=stream.randint(0, 6)))

    for _ in range(200):
        records = [
            {word() + key: stream.choice([word(), -1.5e-7, 12]) for key in "ab"} for _ in "ab"
        ]
        source = json.dumps(records, ensure_ascii=stream.random() < 0.5)
        assert literals_in(source) == [("", json.loads(source, parse_int=str, parse_float=str))]


def test_a_record_with_a_gap_keeps_the_class_last():
    records = '[{"a": null, "y": true}, {"a": "p", "b": 1, "y": false}, {"b": 2, "y": true}]'
    assert cells(records) == [
        ["a", "b", "y"],
        ["", "", "true"],
        ["p", "1", "false"],
        ["", "2", "true"],
    ]


def test_code_and_markup_are_never_run(tmp_path):
    (secret := tmp_path / "secret").write_text("leaked")
    with pytest.raises(InputError, match="no code is run"):
        opened(f"rows = [['a', 'y'], [open({str(tmp_path / 'made')!r}, 'w'), 'Y'], ['q', 'N']]")
    assert list(tmp_path.iterdir()) == [secret]
    assert "leaked" not in str(cells(rf"a & y \\ p\input{{{secret}}} & Y \\" + "\nq & N \\\\"))


REFUSED = {
    "line 2 is never closed": "rows = [['p', 'Y'],\n ['q', 'N'",
    "a: 7, y: 6": "{'a': [1, 2, 3, 4, 5, 6, 7], 'y': [0, 0, 0, 1, 1, 1]}",
    "No table of at least two rows": '{"name": "x", "version": 2}',
    "does not look like a table": "<html><p>a, b</p>\n<p>c, d</p></html>",
    "limit of 500": "<table>" + "<tr><td colspan=99999999>a<td>b" * 2,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_source_with_no_whole_table_is_refused_with_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        opened(REFUSED[cause])


def test_a_number_that_is_formatted_as_a_date_is_read():
    """20240101 is far past the last day that a spreadsheet has."""
    book = openpyxl.Workbook()
    for row in (["when", "y"], [20240101, "Y"], [20240105, "N"]):
        book.active.append(row)
    book.active["A2"].number_format = book.active["A3"].number_format = "yyyy-mm-dd"
    book.save(data := io.BytesIO())
    assert opened(data.getvalue()).table.attributes[0].labels == ["20240101", "20240105"]
