"""A number as a student types it, and whether it is a given value. It is never run as code."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from ..maths.formula import Expression, Log, Power, Result, Share, Times
from ..maths.numbers import Rounding, as_read
from ..spelling.numbers import decimal_mark, exact
from ..spelling.units import POWERS, is_unit
from ..tables.scales import Percent
from ..tables.table import Column
from ..wording import InputError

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


def _stage(expression: Expression) -> str | None:
    """Intermediates of one stage, such as every branch's entropy, are rounded together."""
    if isinstance(expression, Result):
        return expression.stage
    is_written_down = isinstance(expression, Share | Log | Times | Power)
    return type(expression).__name__ if is_written_down else None


class _WrittenDown:
    """An expression on a calculator, with some of its stages written down rounded."""

    def __init__(self, expression: Expression, rounding: Rounding) -> None:
        self.expression, self.rounding, self.stage = expression, rounding, _stage(expression)
        self.parts = [_WrittenDown(part, rounding) for part in expression.parts]
        own = frozenset([self.stage] if self.stage else [])
        self.stages: frozenset[str] = own.union(*(part.stages for part in self.parts))
        self._values: dict[frozenset[str], float] = {}  # most parts have few stages, so few values

    def value(self, stages: frozenset[str]) -> float:
        if (stages := stages & self.stages) not in self._values:
            value = self.expression.combine(*[part.value(stages) for part in self.parts])
            self._values[stages] = float(
                as_read(self.rounding(value)) if self.stage in stages else value
            )
        return self._values[stages]


def fits_working(answer: Answer, expression: Expression, *, thorough: bool = True) -> bool:
    """Whether the answer is this value, exactly or from intermediates rounded to 3 places or more.

    Unless it is `thorough`, the earlier lines' results are all rounded, and nothing else.
    """
    value = float(expression.value)
    is_far = abs(answer.value - value) > MOST_DRIFT * (abs(value) if answer.significant else 1)
    if answer.fits(value) or answer.places is None or is_far:
        return answer.fits(value)
    worked = values_as_worked(expression, significant=answer.significant, thorough=thorough)
    return any(map(answer.fits, worked))


def values_as_worked(
    expression: Expression, *, significant: bool, thorough: bool = True
) -> Iterator[float]:
    """What it comes to in each way of writing its intermediates down rounded."""
    parts = list(expression.walk())
    stages = sorted(set(filter(None, map(_stage, parts))))
    ways = [frozenset(part.stage for part in parts if isinstance(part, Result))]
    if thorough and len(parts) <= MOST_PARTS_VARIED:
        ways += [
            frozenset(way) for n in range(1, len(stages) + 1) for way in combinations(stages, n)
        ]
    for places in INTERMEDIATE_PLACES:
        written = _WrittenDown(expression, Rounding(places, significant))
        yield from filter(math.isfinite, set(map(written.value, ways)))
