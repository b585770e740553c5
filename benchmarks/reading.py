"""Each format at some size and at ten times that: the time must grow no faster than the file."""

from __future__ import annotations

import copy
import io
import tempfile
import time
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import docx
import pandas as pd
import xlwt

from engine import grow

from .tables import noisy_table

ROWS = 2_000
ODS = "urn:oasis:names:tc:opendocument:xmlns"


def _lines(data: pd.DataFrame, between: str, line: str = "{}") -> str:
    rows = [data.columns, *data.to_numpy()]
    return "\n".join(line.format(between.join(map(str, row))) for row in rows)


def _xlsx(data: pd.DataFrame) -> bytes:
    data.to_excel(file := io.BytesIO(), index=False, engine="xlsxwriter")
    return file.getvalue()


def _xls(data: pd.DataFrame) -> bytes:
    sheet = (book := xlwt.Workbook()).add_sheet("a")
    for i, row in enumerate([data.columns, *data.to_numpy()]):
        for j, value in enumerate(row):
            sheet.write(i, j, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _ods(data: pd.DataFrame) -> bytes:
    start = '<table:table-cell office:value-type="string"><text:p>'
    end = "</text:p></table:table-cell>"
    rows = _lines(data, end + start, f"<table:table-row>{start}{{}}{end}</table:table-row>")
    spaces = " ".join(f'xmlns:{name}="{ODS}:{name}:1.0"' for name in ("office", "table", "text"))
    sheet = f'<table:table table:name="a">{rows.replace(chr(10), "")}</table:table>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        content = f"<office:document-content {spaces}>{sheet}</office:document-content>"
        archive.writestr("content.xml", content)
    return file.getvalue()


def _word(data: pd.DataFrame) -> bytes:
    table = (document := docx.Document()).add_table(1, data.shape[1])
    for cell, name in zip(table.rows[0].cells, data.columns, strict=True):
        cell.text = name
    head = table.rows[0]._tr
    for values in data.to_numpy():
        head.getparent().append(row := copy.deepcopy(head))
        for text, value in zip(row.iter("{*}t"), values, strict=True):
            text.text = str(value)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _arff(data: pd.DataFrame) -> str:
    kinds = ("real" if data[name].dtype == float else "string" for name in data)
    head = "".join(f"@attribute {name} {kind}\n" for name, kind in zip(data, kinds, strict=True))
    return f"@relation r\n{head}@data\n{data.to_csv(index=False, header=False)}"


def _dated(data: pd.DataFrame) -> str:
    hours = pd.date_range("2020-01-01", periods=len(data), freq="h")
    return data.assign(x1=hours).to_csv(index=False)


FORMATS: dict[str, Callable[[pd.DataFrame], str | bytes]] = {
    "CSV": lambda data: data.to_csv(index=False),
    "quoted CSV": lambda data: data.to_csv(index=False, quoting=1),
    "CSV with dates": _dated,
    "aligned text": lambda data: _lines(data, "  "),
    "Markdown": lambda data: _lines(data, " | ", "| {} |"),
    "HTML": lambda data: _lines(data, '</b><td><b style="color: red">', "<tr><td><b>{}</b>"),
    "LaTeX": lambda data: _lines(data, " & ", r"{} \\"),
    "JSON": lambda data: data.to_json(orient="records"),
    "R": lambda data: _lines(data, " ", "## {}"),
    "ARFF": _arff,
    "xlsx": _xlsx,
    "xls": _xls,
    "ods": _ods,
    "docx": _word,
}


def readers() -> Iterator[tuple[str, str]]:
    data = noisy_table(10 * ROWS)[["x0", "x1", "c0", "c1", "y"]]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for name, write in FORMATS.items():
            times = []
            for rows in (ROWS, ROWS, 10 * ROWS):  # the first time, modules are loaded
                content = write(data[:rows])
                path = Path(folder, "table")
                path.write_bytes(content.encode() if isinstance(content, str) else content)
                started = time.process_time()
                grow(path, max_depth=0)
                times.append(time.process_time() - started)
            growth = f"{times[2] / times[1]:.1f}× the time of {ROWS:,} rows"
            yield f"Reading {name}, {10 * ROWS:,} rows by 5", f"{times[2]:.2f} s; {growth}"
