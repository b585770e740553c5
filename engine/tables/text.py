"""Text files as cells: separated values, columns lined up with spaces, Markdown and ARFF."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import arff
from charset_normalizer import from_bytes
from clevercsv import Sniffer

from ..wording import InputError
from .limits import SPARE_LINES, check_shape
from .numbers import plain
from .reading import SPACES, Cells, Declared, Format, Reading

ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5", "cp1252"]
ANY_MESS = 10.0  # a table is full of punctuation, which the detector would hold against it
SEPARATORS = [",", "\t", ";", "，"]
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
MOST_STRAY_CONTROLS = 4  # a file with more control characters is not text at all
SNIFFED_LINES = 100
SNIFFED_CHARACTERS = 20_000

CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
OTHER_FORMAT = re.compile(
    r"""\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|[\[{]\s*[\[{]|\{\s*")""", re.I
)
MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
ARFF_HEADER = re.compile(r"^[ \t]*@(relation|attribute)\s", re.I | re.M)
# Weka allows a comment after a declaration, and the library does not.
ARFF_END_COMMENT = re.compile(r"""^([ \t]*@(?:[^'"%\n]|'[^'\n]*'|"[^"\n]*")*)[ \t]%.*""", re.M)

Line = tuple[int, list[str]]


def read_text(data: bytes, reading: Reading) -> Cells:
    text, encoding = _decoded(data, reading.encoding)
    controls = [found.start() for found in islice(CONTROL.finditer(text), MOST_STRAY_CONTROLS + 1)]
    if len(controls) > MOST_STRAY_CONTROLS or OTHER_FORMAT.match(text):
        raise InputError("table.not-a-table")
    if controls:
        raise InputError("table.control-character", line=text.count("\n", 0, controls[0]) + 1)
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a")
    head = list(islice(filter(str.strip, io.StringIO(text)), SNIFFED_LINES))
    if reading.separator is None and ARFF_HEADER.search(text):
        cells = _arff(text, reading.decimal)
    elif reading.separator is None and any(MARKDOWN_RULE.fullmatch(line) for line in head[1:]):
        cells = _collected(_markdown(text), "markdown")
    else:
        separator, quote = _dialect("".join(head)[:SNIFFED_CHARACTERS], reading.separator)
        lines = _columns(text, head) if separator == SPACES else _separated(text, separator, quote)
        cells = replace(_collected(lines, "text"), separator=separator)
    return replace(cells, encoding=encoding)


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is not None:
        try:
            return data.decode(encoding), encoding
        except LookupError:
            raise InputError("table.unknown-encoding", encoding=encoding) from None
        except ValueError:
            raise InputError("table.wrong-encoding", encoding=encoding) from None
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=ANY_MESS).best()
    if match is None:
        raise InputError("table.not-a-table")
    return str(match), match.encoding


def _dialect(sample: str, named: str | None) -> tuple[str, str]:
    """The separator and the quotation mark."""
    if named is not None:
        separator = SEPARATOR_NAMES.get(named.lower(), named)
        if len(separator) != 1 or separator in '"\r\n':
            raise InputError("table.bad-separator", separator=named)
        return separator, '"'
    dialect = Sniffer().sniff(sample, delimiters=SEPARATORS)
    if dialect is None or not dialect.delimiter:
        return next((mark for mark in SEPARATORS if sample.count(mark) > 1), SPACES), '"'
    return dialect.delimiter, "'" if dialect.quotechar == "'" else '"'


def _collected(lines: Iterable[Line], format_: Format) -> Cells:
    """Stops at the first line past a limit, so that a huge file is refused at once."""
    cells = Cells([], [], format_)
    for number, row in lines:
        if any(map(str.strip, row)):
            cells.rows.append(row)
            cells.lines.append(number)
            check_shape(len(cells.rows) - SPARE_LINES, len(row) if row[-1] else 0)
        else:
            cells.blank_lines.append(number)
    return cells


def _separated(text: str, separator: str, quote: str) -> Iterator[Line]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True
    )
    number = 1
    try:
        for row in reader:
            # A cell may hold a line break, but one that holds whole rows lost its closing quote.
            if reader.line_num > number and any(
                cell.partition("\n")[2].count(separator) >= max(1, len(row) - 1) for cell in row
            ):
                raise InputError("table.open-quote", line=number)
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise InputError("table.open-quote", line=number) from None


def _columns(text: str, head: list[str]) -> Iterator[Line]:
    """Split at runs of white space; at wide ones only, if that alone makes the rows even."""

    def at_wide_gaps(line: str) -> list[str]:
        return re.split(r"\s{2,}", line.strip())

    def evenness(rows: Iterable[list[str]]) -> int:
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    wide = evenness(map(at_wide_gaps, head)) > evenness(map(str.split, head))
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip(" \n-=+"):  # a rule under the header is not a row
            yield number, at_wide_gaps(line) if wide else line.split()


def _markdown(text: str) -> Iterator[Line]:
    ruled = False
    for number, line in enumerate(io.StringIO(text), 1):
        if not ruled and MARKDOWN_RULE.fullmatch(line):
            ruled = True  # later lines of dashes are rows of missing values
        elif "|" in line:
            inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
            yield number, [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def _arff(text: str, decimal: str | None) -> Cells:
    check_shape(text.count("\n") // 2, 0)
    try:
        content = arff.loads(ARFF_END_COMMENT.sub(r"\1", text))
    except (arff.ArffException, ValueError, IndexError) as error:
        raise InputError("table.bad-arff", line=getattr(error, "line", "?")) from None
    declared: Declared = {
        name: tuple(filter(None, kind))
        if isinstance(kind, list)
        else ("text" if kind == "STRING" else "numeric")
        for name, kind in content["attributes"]
    }
    rows = [list(declared), *([plain(value, decimal) for value in row] for row in content["data"])]
    used = [n for n, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in ("", "%")]
    return Cells(rows, used[-len(rows) :], "arff", declared=declared)
