"""Dates and times of day. Their shape is told here, and dateutil reads them."""

from __future__ import annotations

import math
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LEAP_YEAR = EPOCH.replace(year=2000)  # stands in where a date has no year
DAY = timedelta(days=1)
ISO_DAY, CLOCK = "{0:%Y-%m-%d}", "{0:%H:%M:%S}"

MONTH, DAY_OF_MONTH, YEAR = r"[a-z]{3,9}\.?", r"[0-3]?\d(st|nd|rd|th)?", r"\d\d(\d\d)?"
TIME = r"\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)?"
THEN_TIME = rf"(,?[ T]{TIME} ?(Z|UTC|[+-]\d\d:?\d\d)?)?"
EITHER_ORDER = re.compile(rf"(\d\d?)(?P<by>[/-])(\d\d?)(?P=by){YEAR}{THEN_TIME}", re.I)
DAY_FIRST = re.compile(rf"(\d\d\.\d\d\.\d\d|\d\d?\.\d\d?\.\d{{4}}){THEN_TIME}", re.I)
# dateutil would make a date of 10-20 or 1.2.3 too. So: each shape, and that of its thresholds.
SHAPES = {
    re.compile(shape, re.I): shown
    for shape, shown in {
        rf"\d{{4}}[-/.年년] ?\d\d?[-/.月월] ?\d\d?[日号일]?{THEN_TIME}": ISO_DAY,
        rf"({DAY_OF_MONTH}[ -]{MONTH}|{MONTH} {DAY_OF_MONTH}),?[ -]{YEAR}{THEN_TIME}": ISO_DAY,
        rf"\d{{4}}[-/年] ?\d\d?月?|{MONTH}[ -]\d{{4}}": "{0:%Y-%m}",
        r"(0?\d|1[0-2])月\d\d?[日号]": "{0.month}月{0.day}日",
        rf"{DAY_OF_MONTH}[ -]{MONTH}": "{0.day} {0:%b}",
        rf"{MONTH} {DAY_OF_MONTH}": "{0:%b} {0.day}",
        TIME: CLOCK,
    }.items()
} | {EITHER_ORDER: ISO_DAY, DAY_FIRST: ISO_DAY}
BETWEEN_FIELDS, AFTER_FIELDS = re.compile(r"[年년月월] ?(?=\d)"), re.compile("[月日号일]")
ISO = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?")
WORD = re.compile("[a-z]{3,}", re.I)


class _AsExcel(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """Not by today's date, so that a table means the same in every year."""
        return year if year > 99 or century_specified else year + (2000 if year < 30 else 1900)


WORDS = _AsExcel()


def shape_of(cell: str) -> re.Pattern[str] | None:
    cell = unicodedata.normalize("NFKC", cell)
    if not all(WORDS.month(word) or WORDS.utczone(word) for word in WORD.findall(cell)):
        return None
    return next((shape for shape in SHAPES if shape.fullmatch(cell)), None)


def days_in(cell: str, *, day_first: bool = False) -> float:
    """Since 1 January 1970; NaN if there is no such date.

    >>> [days_in(cell) for cell in ("1970年1月3日", "Jan 2nd, 70 12:00 pm", "1970-02-30", "10-20")]
    [2.0, 1.5, nan, nan]
    """
    if (shape := shape_of(cell)) is None:
        return math.nan
    text = AFTER_FIELDS.sub("", BETWEEN_FIELDS.sub("-", unicodedata.normalize("NFKC", cell)))
    with suppress(ValueError, OverflowError):
        if ISO.fullmatch(text):  # as programs write them, by the hundred thousand
            return (datetime.fromisoformat(text).replace(tzinfo=UTC) - EPOCH) / DAY
        moment = parser.parse(
            text,
            WORDS,
            default=EPOCH if SHAPES[shape] == CLOCK else LEAP_YEAR,
            dayfirst=shape is DAY_FIRST or (shape is EITHER_ORDER and day_first),
            tzinfos=lambda _, ahead: ahead or 0,
        )
        return (moment - EPOCH) / DAY
    return math.nan
