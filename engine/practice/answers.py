"""A number as a student types it, and whether it is a given value. It is never run as code."""

import math
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from ..maths.formula import Expression, Log, Power, Result, Share, Times
from ..maths.numbers import Rounding, as_read
from ..tables.numbers import decimal_mark, exact
from ..wording import InputError

NUMERAL = r"[^/%]{1,64}"
ANSWER = re.compile(rf"[=≈]?({NUMERAL})(?:/({NUMERAL})|(%))?")
TYPED_SIGNS = str.maketrans({"–": "-", "。": ".", "⁄": "/", "÷": "/", " ": None})
NOISE = 1e-9
MOST_PLACES = 250
INTERMEDIATE_PLACES = (3, 4, 5, 6)
MOST_DRIFT = 0.05  # rounding at three places takes no result further than this
MOST_PARTS_VARIED = 400


@dataclass(frozen=True)
class Answer:
    """`places` is None for a fraction of whole numbers, which claims to be exact.

    With `significant`, the value carries the table's unit, and its precision is its digits.
    """

    value: Fraction
    places: int | None
    significant: bool = False

    def digits(self, value: float) -> float:
        """How precise it is as an answer for this value."""
        size = math.floor(math.log10(abs(value))) + 1 if self.significant and value else 0
        return math.inf if self.places is None else self.places + size

    def equals(self, value: float) -> bool:
        return abs(self.value - value) <= NOISE * max(abs(value), 0.0 if self.significant else 1.0)

    def fits(self, value: float, *, cut_off: bool = True) -> bool:
        """Rounded at the digits typed, or cut off there."""
        if self.places is None or self.equals(value):
            return self.equals(value)
        unit, short = 10.0**-self.places, abs(value) - abs(self.value)
        most = unit * (1 - NOISE if cut_off else 0.5 + NOISE)
        return self.value * value >= 0 and -unit / 2 * (1 + NOISE) <= short < most


def read_answer(text: str, decimal: str = ",", *, percent_is_unit: bool = False) -> Answer:
    """Each numeral is read as a table's cell is. `decimal` settles 1,250 and its like.

    >>> read_answer("１０.８％"), read_answer("14/17").places
    (Answer(value=Fraction(27, 250), places=3, significant=False), None)
    """
    found = ANSWER.fullmatch(unicodedata.normalize("NFKC", text).strip().translate(TYPED_SIGNS))
    numerals = [numeral for numeral in found.groups()[:2] if numeral] if found else [""]
    marks = ((decimal_mark([n])[0] or decimal) if "," in n else "." for n in numerals)
    top, *bottom = map(exact, numerals, marks)
    places = 0 if top is None else -int(top.as_tuple().exponent)
    if found is None or top is None or abs(places) > MOST_PLACES or not all(bottom):
        raise InputError("practice.not-a-number", text=text[:40])
    if found[3] and not percent_is_unit:
        return Answer(Fraction(top) / 100, places + 2)
    if not bottom:
        return Answer(Fraction(top), places)
    value = Fraction(top) / Fraction(float(bottom[0] or 1) or 1)
    if re.search("[.,]", found[0]):  # 0.381/1.447 is as good as its three places
        return Answer(round(value, 3), 3)
    return Answer(value, len(found[2]) - 1 if re.fullmatch("100+", found[2]) else None)


def _stage(expression: Expression) -> str | None:
    """Intermediates of one stage, such as every branch's entropy, are rounded together."""
    if isinstance(expression, Result):
        return expression.stage
    is_written_down = isinstance(expression, Share | Log | Times | Power)
    return type(expression).__name__ if is_written_down else None


def _written_down(expression: Expression, rounding: Rounding, stages: Collection[str]) -> float:
    """The value that a calculator gives when these stages are written down rounded."""
    value = expression.combine(*(_written_down(p, rounding, stages) for p in expression.parts))
    return float(as_read(rounding(value)) if _stage(expression) in stages else value)


def fits_working(answer: Answer, expression: Expression, *, thorough: bool = True) -> bool:
    """Whether the answer is this value, exactly or from intermediates rounded to 3 places or more.

    Unless it is `thorough`, the earlier lines' results are all rounded, and nothing else.
    """
    value = float(expression.value)
    is_far = abs(answer.value - value) > MOST_DRIFT * (abs(value) if answer.significant else 1)
    if answer.fits(value) or answer.places is None or is_far:
        return answer.fits(value)
    parts = list(expression.walk())
    stages = sorted(set(filter(None, map(_stage, parts))))
    ways: list[Collection[str]] = [{part.stage for part in parts if isinstance(part, Result)}]
    if thorough and len(parts) <= MOST_PARTS_VARIED:
        ways += [way for n in range(1, len(stages) + 1) for way in combinations(stages, n)]
    roundings = [Rounding(places, answer.significant) for places in INTERMEDIATE_PLACES]
    values = (_written_down(expression, rounding, way) for rounding in roundings for way in ways)
    return any(math.isfinite(value) and answer.fits(value) for value in values)
