"""Numbers as people write them in a table, and typed values as text."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from itertools import chain

import numpy as np
from numpy.typing import NDArray

PLAIN = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
BARE_DIGITS = re.compile("[0-9.+-]*")
DRESSED = re.compile(r"([+-]?)[$¥€£]? ?([+-]?[0-9.,' ]*[0-9][.,]?(?:[eE][+-]?[0-9]+)?) ?[%€元]?")

# 1,234 may be either; each of these can be only one of the two.
ONLY_DECIMAL_COMMA = re.compile(
    r"[^\d.,]*(0,\d+|\d{4,},\d+|\d+,(\d{1,2}|\d{4,})|\d+,\d+[eE].\d+|\d+([. ]\d{3})+,\d+)[^\d.,]*"
)
ONLY_GROUPING_COMMA = re.compile(r"[^\d.,]*(\d{1,3}(,\d{3}){2,}|\d{1,3}(,\d{3})+\.\d+)[^\d.,]*")
EITHER_COMMA = re.compile(r"[^\d.,]*[1-9]\d{0,2},\d{3}[^\d.,]*")
MAYBE_GROUPING_POINT = re.compile(r"[^\d.,]*[1-9]\d{0,2}(\.\d{3})+[^\d.,]*")


def number(text: str, decimal: str = ".") -> float:
    """The number that a cell holds, or NaN. A per cent or currency sign is only a unit.

    >>> number("0,697", decimal=","), number("−1,250.5"), number("４５%"), number("n/a")
    (0.697, -1250.5, 45.0, nan)
    """
    if decimal != "." or not PLAIN.fullmatch(text):
        text = _undressed(text, decimal)
    value = float(text)
    return value if math.isfinite(value) else math.nan


def exact(text: str, decimal: str = ".") -> Decimal | None:
    """With all its digits, of which a float holds only 15 or so."""
    return None if math.isnan(number(text, decimal)) else Decimal(_undressed(text, decimal))


def numbers_in(cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
    """`number` of each cell. A column of bare digits needs no closer look."""
    if decimal == "." and BARE_DIGITS.fullmatch("".join(cells)):
        with suppress(ValueError):
            values = np.fromiter(map(float, cells), float, len(cells))
            return np.where(np.isfinite(values), values, math.nan)
    return np.array([number(cell, decimal) for cell in cells])


def _undressed(text: str, decimal: str) -> str:
    if any(unicodedata.category(character) == "No" for character in text):
        return "nan"  # ① and ½ are labels, though they normalise to digits
    match = DRESSED.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-"))
    if match is None:
        return "nan"
    digits = match[1] + match[2]
    grouping = "[,' ]" if decimal == "." else "[.' ]"
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}({grouping}\d{{3}})+([{decimal}]\d*)?", digits):
        digits = re.sub(grouping, "", digits)
    digits = digits.replace(decimal, ".")
    return digits if PLAIN.fullmatch(digits) else "nan"


def decimal_mark(cells: Iterable[str]) -> tuple[str | None, str | None]:
    """The decimal mark that the cells prove, if any; else a cell that could be read both ways.

    >>> decimal_mark(["1,234", "0,5"]), decimal_mark(["1,234", "7"])
    ((',', None), (None, '1,234'))
    """
    doubtful = None
    for cell in cells:
        if "," in cell and DRESSED.fullmatch(cell):
            if ONLY_DECIMAL_COMMA.fullmatch(cell):
                return ",", None
            if ONLY_GROUPING_COMMA.fullmatch(cell):
                return ".", None
            if EITHER_COMMA.fullmatch(cell):
                doubtful = doubtful or cell
    return None, doubtful


def points_may_group(cells: Iterable[str]) -> bool | None:
    """Whether each point in these numbers could mark thousands. None if they have no point.

    >>> [points_may_group(cells.split()) for cells in ("1.285 980", "1.285 0.980", "7 St.")]
    [True, False, None]
    """
    pointed = (cell for cell in cells if "." in cell and DRESSED.fullmatch(cell))
    if (first := next(pointed, None)) is None:
        return None
    return all(map(MAYBE_GROUPING_POINT.fullmatch, chain([first], pointed)))


def is_number(text: str) -> bool:
    """Under either decimal mark."""
    return not (math.isnan(number(text)) and math.isnan(number(text, ",")))


def plain(value: object, decimal: str | None = None) -> str:
    """A typed value as a spreadsheet shows it.

    >>> [plain(value) for value in (3.0, 0.3815, True, None, math.nan)]
    ['3', '0.3815', 'TRUE', '', '']
    """
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        text = "" if math.isnan(value) else str(value + 0).removesuffix(".0")
        return text.replace(".", decimal or ".")
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
