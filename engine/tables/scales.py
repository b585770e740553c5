"""How the cells of an ordered column become numbers: as they are, less a unit, or as dates."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from ..spelling.numbers import PLAIN, exact, is_number, numbers_in

SAMPLED_LABELS = 50
MOST_NAMED_BY_UNIT = 4  # so few, such as 3G, 4G and 5G, are categories

WITH_UNIT = re.compile(r"(.*\d) ?((?:[^\W\d_]{1,4}(?:/[^\W\d_]{1,3})?|°[CF]?|℃|℉))")
SURE_POWERS = {"K": 3, "k": 3, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8}
POWERS = {**SURE_POWERS, "w": 4, "W": 4, "M": 6, "B": 9}  # these may be other units too
DIGIT, SURE_POWER = re.compile(r"\d"), re.compile(f"[{''.join(SURE_POWERS)}]")
INFINITE = re.compile(r"([+−-]?)(?:inf|infinity|∞)", re.I)

EPOCH, DAY = datetime(1970, 1, 1), timedelta(days=1)
LEAP_YEAR = 2000  # stands in where a date has no year
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<m>{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
YEAR, DAY_OF_MONTH = r"(?P<y>\d{4}|\d\d)", r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
TIME = r"(?P<H>\d\d?):(?P<M>\d\d)(?::(?P<S>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
THEN_TIME = rf"(?:,?[ T]{TIME} ?(?:Z|UTC|(?P<zone>[+-]\d\d):?(?P<zone_minutes>\d\d))?)?"
ISO_DAY, CLOCK = "{0:%Y-%m-%d}", "{0:%H:%M:%S}"
YEAR_FIRST = r"(?P<y>\d{4})[-/.年년] ?(?P<m>\d\d?)[-/.月월] ?(?P<d>\d\d?)[日号일]?"
# Of a and b, one is the month and the other the day.
EITHER_ORDER = re.compile(rf"(?P<a>\d\d?)(?P<by>[/-])(?P<b>\d\d?)(?P=by){YEAR}{THEN_TIME}", re.I)
# Each way to write a date, and how a threshold between such dates is written.
FORMS = {
    re.compile(form, re.I): shown
    for form, shown in {
        YEAR_FIRST + THEN_TIME: ISO_DAY,
        rf"(?P<d>\d\d|\d(?=.*\d{{4}}))\.(?P<m>\d\d|\d(?=.\d{{4}}))\.{YEAR}{THEN_TIME}": ISO_DAY,
        rf"{DAY_OF_MONTH}[ -]{MONTH},?[ -]{YEAR}{THEN_TIME}": ISO_DAY,
        rf"{MONTH} {DAY_OF_MONTH},? {YEAR}{THEN_TIME}": ISO_DAY,
        r"(?P<y>\d{4})[-/年] ?(?P<m>\d\d?)月?": "{0:%Y-%m}",
        rf"{MONTH}[ -](?P<y>\d{{4}})": "{0:%Y-%m}",
        r"(?P<m>\d\d?)月(?P<d>\d\d?)[日号]": "{0.month}月{0.day}日",
        rf"{DAY_OF_MONTH}[ -]{MONTH}": "{0.day} {0:%b}",
        rf"{MONTH} {DAY_OF_MONTH}": "{0:%b} {0.day}",
        TIME: CLOCK,
    }.items()
} | {EITHER_ORDER: ISO_DAY}


@dataclass(frozen=True)
class Scale:
    """Numbers as they stand. A subclass is another way of writing an ordered value."""

    is_dates = False

    def read(self, cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
        """NaN for a word."""
        values = numbers_in(cells, decimal)
        for i in np.flatnonzero(np.isnan(values)).tolist():
            if found := INFINITE.fullmatch(cells[i]):
                values[i] = math.inf if found[1] in "+" else -math.inf
        return values

    def write(self, value: float, digits: str) -> str:
        """A threshold as the column would have it. `digits` is the same value as a number."""
        return digits

    def bare(self, text: str) -> str:
        """A typed number without the column's unit."""
        return text


@dataclass(frozen=True)
class Units(Scale):
    """Numbers count in the column's `unit`, which may be left off.

    >>> Units("K").read(["125K", "1.1M", "80", "5kg"], ".").tolist()
    [125.0, 1100.0, 80.0, nan]
    """

    unit: str

    def read(self, cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
        return super().read([self._converted(cell, decimal) for cell in cells], decimal)

    def _converted(self, cell: str, decimal: str) -> str:
        if not (found := WITH_UNIT.fullmatch(cell)):
            return cell
        if found[2] == self.unit:
            return found[1]
        own, given, value = _power(self.unit), _power(found[2]), exact(found[1], decimal)
        if own is None or given is None or value is None:
            return cell
        return str(value * Decimal(10) ** (given - own)).replace(".", decimal)

    def write(self, value: float, digits: str) -> str:
        return digits + self.unit

    def bare(self, text: str) -> str:
        return re.sub(f"{re.escape(self.unit)}$", "", text.strip(), flags=re.I)


@dataclass(frozen=True)
class Dates(Scale):
    """A date is the number of days since 1 January 1970, and a time of day is a fraction.

    >>> dates = Dates(ISO_DAY, day_first=True)
    >>> dates.read(["1970-01-03", "2/1/1970 12:00", "1970-02-30"], ".").tolist()
    [2.0, 1.5, nan]
    >>> dates.write(2.5, "2.5")
    '1970-01-03'
    """

    shown: str
    day_first: bool = False
    doubtful: str | None = None  # a date that reads both ways, if none of them settles it
    is_dates = True

    def read(self, cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
        return np.array([_days(_date_in(cell), self.day_first) for cell in cells], dtype=float)

    def write(self, value: float, digits: str) -> str:
        """Rounded down, which leaves each of the column's dates on its side."""
        return self.shown.format(EPOCH + timedelta(seconds=round(value * DAY.total_seconds(), 3)))


def scale_of(labels: Sequence[str], *, day_first: bool, is_numeric: bool) -> Scale:
    """From a column's distinct cells. `is_numeric` if someone has said that it is."""
    sample = [label for label in labels[:SAMPLED_LABELS] if DIGIT.search(label)]
    if all(map(PLAIN.fullmatch, sample)) and not (sample and SURE_POWER.search("".join(labels))):
        return Scale()
    has_many = is_numeric or len(labels) > MOST_NAMED_BY_UNIT
    dates = [
        found for found in map(_date_in, sample) if found and not math.isnan(_days(found, None))
    ]
    if len(dates) > len(labels[:SAMPLED_LABELS]) / 2:
        form = dates[0].re
        return _dates(labels, form, day_first) if has_many or FORMS[form] != CLOCK else Scale()
    if not any(is_number(label) or _unit_in(label) for label in sample):
        return Scale()
    carried = list(filter(None, map(_unit_in, labels)))
    units, are_most = set(carried), has_many and len(carried) > len(labels) / 2
    is_sure = any(unit[0] in SURE_POWERS for unit in units)
    if None not in map(_power, units) and (is_sure or are_most):
        has_bare = any(is_number(label) for label in labels)
        return Units("" if has_bare else min(sorted(units), key=lambda unit: _power(unit) or 0))
    return Units(carried[0]) if are_most and len(units) == 1 else Scale()


def units_in(labels: Sequence[str]) -> set[str | None]:
    """None stands for a label that is not a number with a unit."""
    return set(map(_unit_in, labels))


def is_measure(cell: str) -> bool:
    """Whether it is a value on some scale, and so hardly a column's name."""
    return is_number(cell) or bool(_unit_in(cell)) or not math.isnan(_days(_date_in(cell), None))


def within_reach(values: NDArray[np.float64], finite: NDArray[np.float64]) -> NDArray[np.float64]:
    """Only order matters to a tree, so ±∞ becomes the first round number past the `finite` ones.

    >>> within_reach(np.array([-np.inf, 0.5, np.inf]), np.array([0.1, 7.0])).tolist()
    [0.0, 0.5, 8.0]
    """
    if not np.isinf(values).any():
        return values
    low, high = (
        Decimal(repr(float(end))) for end in np.sort(finite if len(finite) else [0])[[0, -1]]
    )
    step = Decimal(10) ** max(abs(low), abs(high)).adjusted()
    ends = (math.ceil(low / step) - 1) * step, (math.floor(high / step) + 1) * step
    below, above = np.nan_to_num(np.array(ends, dtype=float))
    return np.nan_to_num(values, nan=math.nan, posinf=above, neginf=below)


def _unit_in(label: str) -> str | None:
    found = WITH_UNIT.fullmatch(label)
    return found[2] if found and not is_number(label) and is_number(found[1]) else None


def _power(unit: str) -> int | None:
    return POWERS.get(unit.removesuffix("元")) if unit else 0


def _dates(labels: Sequence[str], form: re.Pattern[str], day_first: bool) -> Dates:
    has_time = FORMS[form] == ISO_DAY and any(":" in label for label in labels)
    shown = f"{ISO_DAY} {CLOCK}" if has_time else FORMS[form]
    either = [found for found in map(EITHER_ORDER.fullmatch, labels) if found]
    if day_first or any(int(found["a"]) > len(MONTHS) for found in either):
        return Dates(shown, day_first=True)
    if any(int(found["b"]) > len(MONTHS) for found in either):
        return Dates(shown)
    return Dates(shown, doubtful=next((f[0] for f in either if int(f["a"]) != int(f["b"])), None))


def _date_in(cell: str) -> re.Match[str] | None:
    cell = unicodedata.normalize("NFKC", cell)
    return next(filter(None, (form.fullmatch(cell) for form in FORMS)), None)


def _days(found: re.Match[str] | None, day_first: bool | None) -> float:
    """NaN if there is no such date. With no `day_first`, either order will do."""
    if found is None:
        return math.nan
    part = {name: text.lower() for name, text in found.groupdict().items() if text}
    if "a" in part:
        swapped = int(part["a"]) > len(MONTHS) if day_first is None else day_first
        part["m"], part["d"] = (part["b"], part["a"]) if swapped else (part["a"], part["b"])
    year, month = int(part.get("y", LEAP_YEAR if "m" in part else EPOCH.year)), part.get("m", "1")
    if len(part.get("y", "")) == 2:
        year += 2000 if year < 30 else 1900  # as Excel has it
    hour = int(part.get("H", 0))
    if "half" in part:
        hour = hour % 12 + (12 if part["half"] == "pm" else 0)
    zone = part.get("zone", "+0")
    ahead = timedelta(hours=int(zone), minutes=int(zone[0] + part.get("zone_minutes", "0")))
    try:
        day = (
            year,
            MONTHS.index(month) + 1 if month in MONTHS else int(month),
            int(part.get("d", 1)),
        )
        moment = datetime(*day, hour, int(part.get("M", 0)))
        return (moment - ahead + timedelta(seconds=float(part.get("S", 0))) - EPOCH) / DAY
    except (ValueError, OverflowError):
        return math.nan
