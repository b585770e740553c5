"""A workbook's cells as it shows them, and small files that would unfold past every limit."""

import io
import resource
import struct
import subprocess
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from driving import FROM_CHECKOUT
from helpers import INPUTS
from odf import opendocument, table, text
from tabular import cells, opened

from engine.wording import InputError

# A value, its format, and what Excel shows; but digits that the format hides are kept.
SHOWN = [
    (417, "000000", "000417"),
    (0.1, "0.00", "0.10"),
    (-0.5, "0.000_);[Red](0.000)", "-0.500"),
    (0.9183, "0.00", "0.9183"),
    (0.65, "0%", "65%"),
    (0.07, "0.00%", "7.00%"),
    (0.655, "0%", "65.5%"),
    (1250, "#,##0", "1250"),
    (12, '0"%"', "12"),
    (1200, "0.00E+00", "1200"),
    ("text", "0.00", "text"),
]


def xlsx():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        book.add_worksheet("cover").write(0, 0, 1, book.add_format({"num_format": "0%"}))
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["x", "y"])
        for i, (value, code, _) in enumerate(SHOWN, 3):
            sheet.write(i, 1, value, book.add_format({"num_format": code}))
            sheet.write(i, 2, "p")
    return data.getvalue()


def xlsx_by_openpyxl():
    book = openpyxl.Workbook()
    book.active.append(["x", "y"])
    for i, (value, code, _) in enumerate(SHOWN, 2):
        book.active.append([value, "p"])
        book.active.cell(i, 1).number_format = code
    book.save(data := io.BytesIO())
    return data.getvalue()


def xls():
    sheet = (book := xlwt.Workbook()).add_sheet("a")
    for i, (value, code, _) in enumerate([("x", "General", ""), *SHOWN], 1):
        sheet.write(i, 1, value, xlwt.easyxf(num_format_str=code))
        sheet.write(i, 2, "p" if i > 1 else "y")
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods():
    """It records each cell's value, and the text that the cell shows."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="a")
    rounded = {0.9183: "0.92", 0.655: "66%", 1250: "1,250", 12: "12%", 1200: "1.20E+03"}
    for value, _, shown in [("x", "", "x"), *SHOWN]:
        sheet.addElement(row := table.TableRow())
        typed = (
            {"valuetype": "string"} if value == shown else {"valuetype": "float", "value": value}
        )
        row.addElement(cell := table.TableCell(numbercolumnsrepeated=2, **typed))
        cell.addElement(text.P(text=rounded.get(value, shown)))
    book.spreadsheet.addElement(sheet)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("make", [xlsx, xlsx_by_openpyxl, xls, ods])
def test_a_number_is_read_as_its_cell_shows_it(make):
    assert [row[0] for row in cells(make(), header=True)[1:]] == [each[2] for each in SHOWN]


def rewritten(data, part, old, new):
    source = zipfile.ZipFile(io.BytesIO(data))
    assert old.encode() in source.read(part)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            content = source.read(name)
            changed = content.replace(old.encode(), new.encode())
            archive.writestr(name, changed if name == part else content)
    return out.getvalue()


def repeated(rows=1_048_576, columns=20, holds="x"):
    data = (INPUTS / "cases" / "repeated-cell.ods").read_bytes()
    for old, new in (('"1048576"', f'"{rows}"'), ('"20"', f'"{columns}"'), (">x<", f">{holds}<")):
        data = rewritten(data, "content.xml", old, new)
    return data


def far_row_of_unnamed_cells():
    far = '<row r="1000000">' + "<c><v>1</v></c>" * 400 + "</row></sheetData>"
    return rewritten(xlsx(), "xl/worksheets/sheet2.xml", "</sheetData>", far)


def one_long_text_many_times():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["x" * 30_000] * 8_000)
    return data.getvalue()


def sheets_with_a_far_cell():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for sheet in (book.add_worksheet() for _ in range(20)):
            sheet.write(0, 0, "a")
            sheet.write(30_000, 200, "b")
    return data.getvalue()


def xls_sheets_with_a_far_cell():
    book = xlwt.Workbook()
    for sheet in map(book.add_sheet, "abcdefgh"):
        sheet.write(0, 0, "a")
        sheet.write(30_000, 255, "b")
    book.save(data := io.BytesIO())
    return data.getvalue()


def xlsb_with_a_far_cell():
    """The records BrtRowHdr and BrtCellRk of [MS-XLSB]."""
    records = struct.pack("<BBI13x", 0, 17, 1_000_000) + struct.pack("<BBI8x", 2, 12, 400)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/worksheets/sheet1.bin", records)
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (repeated, "200,000 rows"),
        (lambda: repeated(rows=10**30), "200,000 rows"),
        (lambda: repeated(rows=3, columns=2 * 10**9), "limit of 500"),
        (lambda: repeated(rows=150_000, columns=400), "10,000,000 cells"),
        (lambda: repeated(rows=100_000, holds="x" * 9_000), "unpacks to more"),
        (far_row_of_unnamed_cells, "200,000 rows"),
        (one_long_text_many_times, "unpacks to more"),
        (sheets_with_a_far_cell, "10,000,000 cells"),
        (xls_sheets_with_a_far_cell, "10,000,000 cells"),
        (xlsb_with_a_far_cell, "200,000 rows"),
    ],
)
def test_a_small_file_that_would_unfold_past_a_limit_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        opened(make())


def test_the_command_refuses_such_a_file_within_two_gigabytes(tmp_path):
    (path := tmp_path / "repeated.ods").write_bytes(repeated(rows=2 * 10**9, columns=400))
    ended = subprocess.run(
        [*FROM_CHECKOUT, "trace", path, "--lang", "en"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30)),
    )
    assert (ended.returncode, "200,000 rows" in ended.stderr) == (2, True)
