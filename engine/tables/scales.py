"""How the cells of an ordered column become numbers: as they are, less a unit, or as dates."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from ..spelling.numbers import PLAIN, decimal_mark, exact, is_number, number, numbers_in
from ..spelling.units import POWERS, SURE_POWERS, is_unit
from .dates import CLOCK, DAY, EITHER_ORDER, EPOCH, ISO_DAY, SHAPES, days_in, shape_of

SAMPLED_LABELS = 50
MOST_NAMED_BY_UNIT = 4  # so few, such as 3G, 4G and 5G, are categories

WITH_UNIT = re.compile(r"(.*\d) ?((?:[^\W\d_]{1,4}(?:/[^\W\d_]{1,3})?|°[CF]?|℃|℉))")
DIGIT, SURE_POWER = re.compile(r"\d"), re.compile(f"[{''.join(SURE_POWERS)}]")
INFINITE = re.compile(r"([+−-]?)(?:inf|infinity|∞)", re.I)
PER_CENT = re.compile("[%％]")
DECADE = re.compile(r"(19|20)\d0 ?s|00 ?s")
MONTHS = 12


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
class Percent(Scale):
    """Numbers count in per cent. One with no sign, if no larger than `most_fraction`, is a share.

    >>> Percent(1).read(["15%", "0.1", "20", "0.5%"], ".").tolist()
    [15.0, 10.0, 20.0, 0.5]
    """

    most_fraction: float

    def read(self, cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
        values = super().read(cells, decimal)
        for i in np.flatnonzero(abs(values) <= self.most_fraction).tolist():
            values[i] = values[i] if PER_CENT.search(cells[i]) else _shifted(values.item(i), 2)
        return values

    def fractions(self, labels: Sequence[str]) -> list[str]:
        bare = (label for label in labels if not PER_CENT.search(label))
        return [label for label in bare if 0 < _size(label) <= self.most_fraction]

    def write(self, value: float, digits: str) -> str:
        return digits + "%"


@dataclass(frozen=True)
class Shares(Scale):
    """How a further value is read for a column of bare numbers such as 0.65.

    >>> Shares().read(["65%", "0.7"], ".").tolist()
    [0.65, 0.7]
    """

    def read(self, cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
        values = super().read(cells, decimal)
        for i, cell in enumerate(cells):
            values[i] = _shifted(values.item(i), -2) if PER_CENT.search(cell) else values[i]
        return values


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
        return np.array([days_in(cell, day_first=self.day_first) for cell in cells], dtype=float)

    def write(self, value: float, digits: str) -> str:
        """Rounded down, which leaves each of the column's dates on its side."""
        return self.shown.format(EPOCH + timedelta(seconds=round(value * DAY.total_seconds(), 3)))


def scale_of(labels: Sequence[str], *, day_first: bool, is_numeric: bool) -> Scale:
    """From a column's distinct cells. `is_numeric` if someone has said that it is."""
    sample = [label for label in labels[:SAMPLED_LABELS] if DIGIT.search(label)]
    joined = "".join(labels)
    is_marked = SURE_POWER.search(joined) or PER_CENT.search(joined)
    if all(map(PLAIN.fullmatch, sample)) and not (sample and is_marked):
        return Scale()
    has_many = is_numeric or len(labels) > MOST_NAMED_BY_UNIT
    dates = [shape_of(label) for label in sample if not math.isnan(days_in(label))]
    if len(dates) > len(labels[:SAMPLED_LABELS]) / 2 and dates[0]:
        shown = SHAPES[dates[0]]
        return _dates(labels, shown, day_first) if has_many or shown != CLOCK else Scale()
    if not any(is_number(label) or _suffix_of(label) for label in sample):
        return Scale()
    if signed := [label for label in labels if PER_CENT.search(label) and is_number(label)]:
        return _percent(labels, signed)
    carried = list(filter(None, map(_suffix_of if is_numeric else _unit_in, labels)))
    units, are_most = set(carried), has_many and len(carried) > len(labels) / 2
    is_sure = any(unit[0] in SURE_POWERS for unit in units)
    if None not in map(_power, units) and (is_sure or are_most):
        has_bare = any(is_number(label) for label in labels)
        return Units("" if has_bare else min(sorted(units), key=lambda unit: _power(unit) or 0))
    are_decades = not is_numeric and any(map(DECADE.fullmatch, labels))
    return Units(carried[0]) if are_most and len(units) == 1 and not are_decades else Scale()


def _percent(labels: Sequence[str], signed: Sequence[str]) -> Percent:
    """Bare numbers are shares if they are all far below the per cents: 0.1, not 20, beside 15%."""
    sizes = list(filter(None, map(_size, signed))) or [100.0]
    most = min(max(max(sizes) / 100, min(1, max(sizes) / 10)), 0.9 * min(sizes))
    bare = (_size(label) for label in labels if not PER_CENT.search(label))
    return Percent(0 if any(size > most for size in bare) else most)


def _size(label: str) -> float:
    return abs(number(label, decimal_mark([label])[0] or "."))


def _shifted(value: float, places: int) -> float:
    """0.07 × 100 is 7.000000000000001, which is not the 7 of 7%."""
    return float(Decimal(repr(value)).scaleb(places))


def units_in(labels: Sequence[str]) -> set[str | None]:
    """None stands for a label that is not a number with a unit."""
    return set(map(_unit_in, labels))


def is_measure(cell: str) -> bool:
    """Whether it is a value on some scale, and so hardly a column's name."""
    return is_number(cell) or bool(_suffix_of(cell)) or not math.isnan(days_in(cell))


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
    suffix = _suffix_of(label)
    return suffix if suffix and is_unit(suffix) else None


def _suffix_of(label: str) -> str | None:
    found = WITH_UNIT.fullmatch(label)
    return found[2] if found and not is_number(label) and is_number(found[1]) else None


def _power(unit: str) -> int | None:
    return POWERS.get(unit.removesuffix("元")) if unit else 0


def _dates(labels: Sequence[str], shown: str, day_first: bool) -> Dates:
    if shown == ISO_DAY and any(":" in label for label in labels):
        shown = f"{ISO_DAY} {CLOCK}"
    either = {f[0]: (int(f[1]), int(f[3])) for f in map(EITHER_ORDER.fullmatch, labels) if f}
    if day_first or any(first > MONTHS for first, _ in either.values()):
        return Dates(shown, day_first=True)
    if any(second > MONTHS for _, second in either.values()):
        return Dates(shown)
    return Dates(shown, doubtful=next((cell for cell, (a, b) in either.items() if a != b), None))
