"""Numbers for display. Everything is computed at full precision, and rounded once, here."""

from __future__ import annotations

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

# A count or a weight: exact where it could be rebuilt exactly, else a float.
Amount = Fraction | float

LARGEST_DENOMINATOR = 999
LARGEST_NUMERATOR = 9_999
LARGEST_FIXED = 1e15
MOST_DIGITS = 10


@lru_cache(maxsize=1024)
def fixed(value: Amount, digits: int) -> str:
    """Halves go up, as on paper, and there is no −0.000.

    >>> fixed(0.0625, 3), fixed(-1e-9, 3), fixed(-2.5, 2)
    ('0.063', '0.000', '−2.50')
    """
    if abs(float(value)) >= LARGEST_FIXED:
        return _signed(f"{float(value):.{digits}e}")
    clean = Decimal(f"{float(value):.15g}")  # drops the noise in a float's last place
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
    return fixed(amount, digits)


def percent(share: Amount, digits: int) -> str:
    """
    >>> percent(Fraction(3, 7), 3)
    '42.9%'
    """
    return fixed(100 * share, max(0, digits - 2)) + "%"


@lru_cache(maxsize=1024)
def as_read(text: str) -> Amount:
    """The number that a reader takes from a text written here."""
    return Fraction(text.replace("−", "-"))


def _signed(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text
