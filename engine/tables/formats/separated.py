"""Separated values, and columns that are lined up with spaces."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from clevercsv import Sniffer

from ...wording import InputError
from ..reading import SPACES, Cells, Reading
from ..rows import Rows
from .grids import Line, check_size, collected, first_lines

SEPARATORS = [",", "\t", ";", "，"]
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
SNIFFED_CHARACTERS = 20_000
WHITE_SPACE = "".join(filter(str.isspace, map(chr, range(0x3001))))
WORD = re.compile(r'"((?:[^"\\]|\\.|"")*)"(?!\S)|(\S+)')
QUOTED = re.compile(r'(?<![^,;\t\n])"(?:[^"]|"")*+(?:"|\Z)')  # a whole cell
SIZE_NOTE = re.compile(r"\[?\d+ rows [x×] \d+ columns\]?")  # under a table that pandas prints


def read(text: str, reading: Reading) -> Cells:
    sample = "".join(first_lines(text))[:SNIFFED_CHARACTERS]
    separator, quote = _dialect(sample, reading.separator)
    if separator != SPACES and quote not in text:
        return _unquoted(text, separator, reading)
    lines = in_columns(text) if separator == SPACES else _separated(text, separator, quote)
    return replace(collected(lines, "text", reading), separator=separator)


def _dialect(sample: str, named: str | None) -> tuple[str, str]:
    """The separator and the quotation mark."""
    if named is not None:
        separator = SEPARATOR_NAMES.get(named.lower(), named)
        if len(separator) != 1 or separator in '"\r\n':
            raise InputError("table.bad-separator", separator=named)
        return separator, '"'
    sample = QUOTED.sub(lambda cell: '"text"' if "\n" in cell[0] else cell[0], sample)
    dialect = Sniffer().sniff(sample, delimiters=SEPARATORS)
    if dialect is None or not dialect.delimiter:
        return SPACES, '"'
    return dialect.delimiter, "'" if dialect.quotechar == "'" else '"'


def _unquoted(text: str, separator: str, reading: Reading) -> Cells:
    """With no quotation mark, every line break and separator parts cells, and all go at once."""
    lines = pc.split_pattern(pa.array([text.removesuffix("\n")]), "\n").values
    is_filled = np.asarray(pc.binary_length(pc.utf8_trim(lines, WHITE_SPACE + separator))) > 0
    lines = lines if is_filled.all() else lines.filter(is_filled)
    check_size(len(lines), 0, reading)
    is_full = ~np.asarray(pc.ends_with(pc.ascii_rtrim(lines, " "), separator))
    parts = pc.split_pattern(lines, separator)
    if " " in text:
        parts = pa.ListArray.from_arrays(parts.offsets, pc.ascii_ltrim(parts.values, " "))
    rows = Rows(parts)
    check_size(len(rows), int(rows.lengths[is_full].max(initial=0)), reading)
    filled, blank = ((np.flatnonzero(which) + 1).tolist() for which in (is_filled, ~is_filled))
    return Cells(rows, filled, "text", separator=separator, blank_lines=blank)


def _separated(text: str, separator: str, quote: str) -> Iterator[Line]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True
    )
    number = 1
    try:
        for row in reader:
            # A cell may hold a line break, but one that holds whole rows lost its closing quote.
            if reader.line_num > number and any(
                line.count(separator) >= max(1, len(row) - 1)
                for cell in row
                for line in cell.split("\n")[1:]
            ):
                raise InputError("table.open-quote", line=number)
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise InputError("table.open-quote", line=number) from None


def in_columns(text: str) -> Iterator[Line]:
    """Split at runs of white space, unless another way makes more of the rows even."""
    head = first_lines(text)

    def evenness(split: Callable[[str], list[str]]) -> int:
        return max(
            Counter(len(row) for row in map(split, head) if len(row) > 1).values(), default=0
        )

    ends = [word.end() for line in head[:1] if line[0] == " " for word in WORD.finditer(line)]
    ways: list[Callable[[str], list[str]]] = [_words, _at_wide_gaps, partial(_flush_right, ends)]
    split = max(ways, key=evenness)
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip(" \n-=+") and not SIZE_NOTE.match(line):  # a rule is not a row
            yield number, split(line)


def _words(line: str) -> list[str]:
    r"""
    >>> _words(r'"heavy clay" 12 "5\" wide"')
    ['heavy clay', '12', '5" wide']
    """
    if '"' not in line:
        return line.split()
    return [bare or re.sub(r'[\\"](["\\])', r"\1", quoted) for quoted, bare in WORD.findall(line)]


def _at_wide_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}", line.strip())


def _flush_right(ends: list[int], line: str) -> list[str]:
    """As R and pandas print: each cell ends under the end of its name, after the row's own name.

    >>> _flush_right([12, 16], "1 heavy clay dry")
    ['1', 'heavy clay', 'dry']
    """
    words = line.split()
    if not ends or not set(ends) <= {word.end() for word in WORD.finditer(line)}:
        return words[:1]
    own = [] if line[0].isspace() else [len(words[0])]
    cells = [line[a:b].strip() for a, b in pairwise([0, *own, *ends])]
    return cells if own else ["", *cells]
