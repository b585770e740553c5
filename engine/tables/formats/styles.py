"""A workbook's number as its cell shows it: 000417, 0.10 or 65%. No digit is rounded away."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ...spelling.numbers import number, plain

EXCEL_DIGITS = 15
LARGEST = 10**EXCEL_DIGITS
MOST_ZEROS = 30
# Of the formats that every workbook has, by their number, those that matter here.
BUILT_IN = {"2": "0.00", "4": "#,##0.00", "9": "0%", "10": "0.00%", "39": "0.00", "40": "0.00"}
# Text in quotes, a colour or a currency, an escaped character, padding, and signs.
DECORATION = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].|[ $¥￥€£()+,#]')
CODE = re.compile(r"(0*)(?:\.(0*))?(%?)")
TEXT = re.compile(r"[-−]?(\d+)(?:[.,](\d+))?")


class Style(NamedTuple):
    """The fewest digits before the point and after it."""

    whole: int
    places: int
    is_percent: bool


@lru_cache(1024)
def style_of_code(code: str) -> Style | None:
    """From Excel's format code. None if it adds nothing to the bare number.

    >>> style_of_code("0.0%"), style_of_code("#,##0"), style_of_code("yyyy-mm-dd")
    (Style(whole=1, places=1, is_percent=True), None, None)
    """
    found = CODE.fullmatch(DECORATION.sub("", code).partition(";")[0])
    if found is None:
        return None
    return _style(len(found[1]), len(found[2] or ""), is_percent=bool(found[3]))


def style_of_text(text: str, value: str | None) -> Style | None:
    """From what a cell of this value shows, which an ods file records."""
    text = text.strip()
    is_percent = text.endswith("%")
    found = TEXT.fullmatch(text.removesuffix("%").rstrip())
    if value is None or found is None:
        return None
    whole, places = found[1], found[2] or ""
    if not abs(float(whole) - abs(number(value)) * (100 if is_percent else 1)) <= 1:
        return None  # its comma marks thousands, or its sign is only a label
    return _style(len(whole) if whole[0] == "0" else 1, len(places), is_percent=is_percent)


def _style(whole: int, places: int, *, is_percent: bool) -> Style | None:
    if whole <= 1 and not places and not is_percent:
        return None
    return Style(min(whole, MOST_ZEROS), min(places, MOST_ZEROS), is_percent)


def shown(value: object, decimal: str | None, style: Style | None = None) -> str:
    """Past the digits that a spreadsheet shows and compares, a formula's result is noise.

    >>> 1.3 - 1, shown(1.3 - 1, None), shown(0.655, None, Style(1, 0, True))
    (0.30000000000000004, '0.3', '65.5%')
    """
    if isinstance(value, bool) or not (isinstance(value, float | int) and abs(value) < LARGEST):
        return plain(value, decimal)
    text = f"{value + 0:.{EXCEL_DIGITS}g}"
    if style:
        exact = Decimal(text).scaleb(2 if style.is_percent else 0)
        whole, _, places = f"{abs(exact):f}".partition(".")
        places = places.rstrip("0").ljust(style.places, "0")
        text = "-" * (exact < 0) + whole.zfill(style.whole) + "." * bool(places) + places
        text += "%" * style.is_percent
    return text.replace(".", decimal or ".")
