"""Numbers for display. Everything is computed at full precision, and rounded once, here."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

# A count or a weight: exact where it could be rebuilt exactly, else a float.
Amount = Fraction | float

LARGEST_DENOMINATOR = 999
LARGEST_NUMERATOR = 9_999
LARGEST_FIXED = 1e15
SMALLEST_FIXED = 1e-6
MOST_DIGITS = 10


class Rounding(NamedTuple):
    """To so many places. A number that carries the table's own unit may be of any size, so with
    `significant` it also keeps that many significant digits.

    >>> [Rounding(3, significant=True)(x) for x in (8.1764, 0.0000123456, 2.5e-10, 0)]
    ['8.176', '0.0000123', '2.50e-10', '0.000']
    """

    places: int = 3
    significant: bool = False

    def __call__(self, value: Amount) -> str:
        size, digits = abs(float(value)), max(self.places, 1)
        if not self.significant or not 0 < size < 1:
            return fixed(float(value), self.places)
        if size < SMALLEST_FIXED:
            return _signed(f"{float(value):.{digits - 1}e}")
        return fixed(float(value), digits - 1 - math.floor(math.log10(size)))

    def percent(self, share: Amount) -> str:
        return fixed(float(100 * share), max(0, self.places - 2)) + "%"


@lru_cache(maxsize=1024)
def fixed(value: float, digits: int) -> str:
    """Halves go up, as on paper, and there is no −0.000.

    >>> fixed(0.0625, 3), fixed(-1e-9, 3), fixed(-2.5, 2)
    ('0.063', '0.000', '−2.50')
    """
    if not abs(value) < LARGEST_FIXED:
        return _signed(f"{value:.{digits}e}")
    clean = Decimal(f"{value:.15g}")  # drops the noise in a float's last place
    rounded = clean.quantize(Decimal(10) ** -digits, ROUND_HALF_UP, Context(prec=40))
    return _signed(f"{rounded if rounded else abs(rounded):f}")


def in_full(value: float) -> str:
    """The shortest text that is exactly this float, so that a threshold routes as it reads.

    >>> in_full(0.3815), in_full(3.0), in_full(0.00002), in_full(1.35e308)
    ('0.3815', '3', '0.00002', '1.35e+308')
    """
    if value and not 1e-9 <= abs(value) < LARGEST_FIXED:
        return _signed(repr(float(value)))
    return _signed(np.format_float_positional(value + 0.0, trim="-"))


def is_handy(amount: Amount) -> bool:
    """Whether a fraction is easier to read than its decimal."""
    return isinstance(amount, Fraction) and (
        amount.denominator == 1
        or (amount.denominator <= LARGEST_DENOMINATOR and amount.numerator <= LARGEST_NUMERATOR)
    )


def counted(amount: Amount, digits: int) -> str:
    """A weight that is not 0 never reads as 0.

    >>> counted(Fraction(7), 3), counted(Fraction(7, 15), 3), counted(0.00004, 3)
    ('7', '7/15', '0.00004')
    """
    if is_handy(amount):
        return _signed(str(amount))
    if 0 < abs(float(amount)) < 10**-digits:
        return in_full(float(f"{float(amount):.1g}"))
    return fixed(float(amount), digits)


@lru_cache(maxsize=1024)
def as_read(text: str) -> float:
    """The number that a reader takes from a text written here."""
    text = text.replace("−", "-")
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


def _signed(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text
