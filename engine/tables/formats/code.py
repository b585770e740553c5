"""Tables written as Python or JSON: lists of rows, lists of records, or columns by name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...wording import InputError
from ..reading import Cells, Reading
from .grids import SNIFFED_CHARACTERS, check_size, collected, first_lines, one_of
from .literals import Bare, Call, Value, literals_in

OPENS_TABLE = re.compile(
    r"""^[ \t]*(>>> |return |[\w., ]{1,60}= *(\\\n\s*)?)?([\w.]+\(\s*(data ?= ?)?)*"""
    r"""(\[\s*(\#.*\s*)*[\[({]|\(\s*[\[(]['"]|\{\s*(\#.*\s*)*u?['"‘“].*['"’”]\s*:)""",
    re.M,
)
ROW = re.compile(r"""\s*[\[(]\s*(u?['"‘“].*|[^,]*,[^\[\]()]*)[\])][,，]?\s*""")
NOTHING = {"None", "null", "nan", "np.nan", "np.NaN", "numpy.nan", "math.nan", "pd.NA"}
NOT_DATA = ("index", "target_names", "class_names", "classes")
HAN = re.compile(r"[\u4e00-\u9fff]")

Named = Sequence[tuple[str, Value]]


def is_code(text: str) -> bool:
    head = first_lines(text)
    rows = sum(
        bool(ROW.fullmatch(line)) and not re.search(r"[\])][,;\t] ?\S", line) for line in head
    )
    return rows > max(1, len(head) / 2) or bool(OPENS_TABLE.search(text, 0, SNIFFED_CHARACTERS))


def read(text: str, reading: Reading) -> Cells | None:
    found = literals_in(text)
    for _, value in found[:]:  # such as {"columns": […], "data": […]}
        found += value.items() if isinstance(value, dict) and not _is_columns(value) else ()
    loose = [value for name, value in found if not name and _is_flat(value)]
    tables = list(_tables(found, found, reading)) or _tables([("", loose)], [], reading)
    return one_of(tables, reading)


def _tables(found: Named, beside: Named, reading: Reading) -> Iterator[Cells]:
    for _, value in found:
        names, rows = _rows_of(value, reading)
        if len(rows) > 1:
            lines = [list(map(_cell, row)) for row in rows]
            names = names or _named_beside(lines, beside)
            cells = collected(enumerate([names, *lines] if names else lines, 1), "code", reading)
            yield replace(cells, header=True) if names else cells


def _is_flat(value: Value) -> bool:
    if isinstance(value, str):
        return False
    return all(isinstance(v, str) for v in (value.values() if isinstance(value, dict) else value))


def _is_columns(value: dict[str, Value]) -> bool:
    return all(map(_is_flat, value.values())) and len(set(map(len, value.values()))) == 1


def _rows_of(value: Value, reading: Reading) -> tuple[list[str], Sequence[Sequence[Value]]]:
    """Its names, if it has them, and its rows. It has none if it is no table."""
    if isinstance(value, dict):
        if not value or not all(map(_is_flat, value.values())):
            return [], []
        lengths = {name: len(column) for name, column in value.items()}
        if not _is_columns(value) and min(lengths.values()) > max(5, 0.75 * max(lengths.values())):
            sizes = [f"{name}: {n}" for name, n in lengths.items()]
            raise InputError("table.code-lengths", sizes=sizes)
        columns = (c.values() if isinstance(c, dict) else c for c in value.values())
        return list(value), list(zip(*columns, strict=True)) if _is_columns(value) else []
    rows = [_flattened(row) for row in value if not isinstance(row, str)]
    if len(rows) < len(value) or not all(map(_is_flat, rows)):
        return [], []
    if records := [row for row in rows if isinstance(row, dict)]:
        names = _in_order(records)
        check_size(len(records), len(names), reading)
        return names, [[record.get(name, "") for name in names] for record in records]
    return [], [list(row) for row in rows]


def _flattened(row: Value) -> Value:
    """A pair such as ({"sky": "sun"}, "yes") or (["sun", 3], "yes") is a row and its class."""
    if isinstance(row, list) and len(row) == 2 and _is_flat(row[0]):
        return row[0] | {"class": row[1]} if isinstance(row[0], dict) else [*row[0], row[1]]
    return row


def _in_order(records: list[dict[str, Value]]) -> list[str]:
    """As the fullest record has them, so that one with a gap does not displace the class."""
    fullest = max(records, key=len)
    others = dict.fromkeys(name for record in records for name in record if name not in fullest)
    return [*list(fullest)[:-1], *others, *list(fullest)[-1:]]


def _cell(value: Value) -> str:
    if isinstance(value, Call):
        raise InputError("table.code-call", call=value[:40])
    return "" if isinstance(value, Bare) and value in NOTHING else str(value)


def _named_beside(rows: list[list[str]], found: Named) -> list[str]:
    """The names that another list holds. A list with a value for each row is added as the class."""
    lists = [(n, v) for n, v in found if isinstance(v, list) and _is_flat(v) and n not in NOT_DATA]
    width, cells = len(rows[0]), {cell for row in rows for cell in row}
    names = next(
        (
            list(map(str, words))
            for _, words in lists
            if width - 1 <= len(words) <= width + 1
            and all(type(word) is str and word not in cells for word in words)
            and len(set(map(str, words))) == len(words)
        ),
        [],
    )
    for name, classes in lists:
        if name and len(classes) == len(rows) and classes != names:
            for row, label in zip(rows, classes, strict=True):
                row.append(_cell(label))
            names, width = [*names, name][: width + 1] if len(names) >= width else [], width + 1
            break
    if names and len(names) == width - 1:
        names.append("类别" if HAN.search("".join(names)) else "class")
    return names if len(names) == width else []
