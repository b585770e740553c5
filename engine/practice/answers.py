"""A number as a student types it, and whether it is a given value. It is never run as code."""

import math
import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ..maths.formula import Expression
from ..spelling.numbers import decimal_mark, exact
from ..spelling.units import POWERS, is_unit
from ..tables.scales import Percent
from ..tables.table import Column
from ..wording import InputError
from .rounded_working import rounded_values

NUMERAL = r"[^/%]{1,64}"
ANSWER = re.compile(rf"({NUMERAL})(?:/({NUMERAL})|(%))?")
MIXED = re.compile(r"([-−–]?)(\d{1,15})(?: +| *又 *| +and +)([1-9]\d{0,15}) *[/⁄÷] *(\d{1,15})")
BEFORE_VULGAR = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
# What may stand before the number: Gain(D, a) =, ≤, 答案：, 约为, it is about.
LABEL = re.compile(
    r".*(?:[=≈≃≤≥<>~]|[^\d ] *:|[为是约]|等于|\b(?:is|about|approx\.?|approximately|roughly)\b)"
    r"|(?:[a-z]+ )*(?:gain|entropy|gini|index|ratio|threshold|answer) "
    r"|[^\d.]*(?:增益率?|熵|指数|答案)",
    re.I | re.S,
)
SUFFIX = re.compile(r"(?<=[\d%]) *\(?([^\W\d_][^\d()]{0,11}|°[CF]?)\)?$")
LONGEST_ANSWER = 400
TYPED_SIGNS = str.maketrans({"–": "-", "。": ".", "⁄": "/", "÷": "/", " ": None})
NOISE = 1e-9
MOST_PLACES = 250
MOST_DRIFT = 0.05  # rounding at three places takes no result further than this


@dataclass(frozen=True)
class Answer:
    """`places` is None for a fraction of whole numbers, which claims to be exact.

    With `significant`, the value carries the table's unit, and its precision is its digits.
    """

    value: Fraction
    places: int | None
    significant: bool = False

    @cached_property
    def number(self) -> float:
        return float(self.value)

    @property
    def unit(self) -> float:
        """Of its last place."""
        return 0.0 if self.places is None else 10.0**-self.places

    def digits(self, value: float) -> float:
        """How precise it is as an answer for this value."""
        size = math.floor(math.log10(abs(value))) + 1 if self.significant and value else 0
        return math.inf if self.places is None else self.places + size

    def equals(self, value: float) -> bool:
        return abs(self.number - value) <= NOISE * max(abs(value), 0.0 if self.significant else 1.0)

    def fits(self, value: float, *, cut_off: bool = True) -> bool:
        """Rounded at the digits typed, or cut off there."""
        if self.places is None or self.equals(value):
            return self.equals(value)
        unit, typed = self.unit, self.number
        short = abs(value) - abs(typed)
        most = unit * (1 - NOISE if cut_off else 0.5 + NOISE)
        return typed * value >= 0 and -unit / 2 * (1 + NOISE) <= short < most


def read_answer(text: str, decimal: str = ",", *, percent_is_unit: bool = False) -> Answer:
    """Each numeral is read as a table's cell is. `decimal` settles 1,250 and its like.

    >>> read_answer("１０.８％"), read_answer("14/17").places
    (Answer(value=Fraction(27, 250), places=3, significant=False), None)
    """
    typed = _without_unit(_without_label(text))
    if (mixed := MIXED.fullmatch(typed)) and int(mixed[3]) < int(mixed[4]):
        value = int(mixed[2]) + Fraction(int(mixed[3]), int(mixed[4]))
        return Answer(-value if mixed[1] else value, None)
    found = ANSWER.fullmatch(typed.translate(TYPED_SIGNS))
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


def read_threshold(text: str, column: Column, right: float) -> Answer:
    """On the column's scale. Between 65% and 80%, it is 72.5%, or 72.5, or 0.725."""
    typed = column.scale.bare(_without_label(text))
    in_percent = isinstance(column.scale, Percent)
    answer = read_answer(typed, column.spelling.decimal or ".", percent_is_unit=in_percent)
    is_nearer = abs(100 * answer.value - right) < abs(answer.value - right)
    if in_percent and "%" not in typed and is_nearer:
        places = None if answer.places is None else answer.places - 2
        answer = Answer(100 * answer.value, places)
    return replace(answer, significant=abs(right) < 0.1)


def _without_label(text: str) -> str:
    """
    >>> [_without_label(text) for text in ("Gain(D, a) = 0.25.", "≈0.92。", "t 为 4½")]
    ['0.25', '0.92', '4 1⁄2']
    """
    if len(text) > LONGEST_ANSWER:
        return ""
    text = unicodedata.normalize("NFKC", BEFORE_VULGAR.sub(" ", text)).strip()
    label = LABEL.match(text)
    return text[label.end() if label else 0 :].strip().rstrip(".。;,! ")


def _without_unit(text: str) -> str:
    """3万 is not 3, and nor is 3π, so only a known unit that multiplies nothing is read past."""
    suffix = SUFFIX.search(text)
    if (
        suffix
        and is_unit(suffix[1])
        and suffix[1][0] not in "百千万萬亿億"
        and suffix[1] not in POWERS
    ):
        return text[: suffix.start()]
    return text


def fits_working(answer: Answer, expression: Expression, *, thorough: bool = True) -> bool:
    """Whether the answer is this value, exactly or from intermediates rounded to 3 places or more.

    Unless it is `thorough`, the earlier lines' results are all rounded, and nothing else.
    """
    value = float(expression.value)
    gap = abs(answer.number - value) - answer.unit
    if gap <= NOISE * max(1.0, abs(value)) and answer.fits(value):
        return True
    if answer.places is None or gap + answer.unit > MOST_DRIFT * (
        abs(value) if answer.significant else 1
    ):
        return False
    values = rounded_values(expression, significant=answer.significant, thorough=thorough, gap=gap)
    return any(map(answer.fits, values))
