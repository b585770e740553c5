"""A number as a student types it, and whether it is a given value. It is never run as code."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from ..explain.formula import Divide, Expression, Log, Named, Power, Result, Share, Sum, Times
from ..wording import InputError

DECIMAL = r"(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})"
ANSWER = re.compile(rf"[=≈]?([+-]?{DECIMAL})(?:e([+-]?[0-9]{{1,2}}))?(?:/({DECIMAL})|(%))?")
TYPED_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "。": ".", ",": ".", "⁄": "/", "÷": "/", " ": None}
)
NOISE = 1e-9
INTERMEDIATE_PLACES = (3, 4, 5, 6)
MOST_DRIFT = 0.05  # rounding at three places takes no result further than this
MOST_PARTS_VARIED = 400


@dataclass(frozen=True)
class Typed:
    """`places` is None for a fraction of whole numbers, which claims to be exact."""

    value: Fraction
    places: int | None

    def equals(self, value: float) -> bool:
        return abs(self.value - value) <= NOISE * max(1.0, abs(value))

    def fits(self, value: float) -> bool:
        """Rounded, or cut off, at the digits typed."""
        if self.places is None or self.equals(value):
            return self.equals(value)
        unit, short = 10.0**-self.places, abs(value) - abs(self.value)
        same_side = self.value * value >= 0
        return same_side and -unit / 2 * (1 + NOISE) <= short < unit * (1 - NOISE)


def read_answer(text: str) -> Typed:
    """
    >>> read_answer("１０.８％"), read_answer("14/17").places
    (Typed(value=Fraction(27, 250), places=3), None)
    """
    found = ANSWER.fullmatch(
        unicodedata.normalize("NFKC", text).strip().lower().translate(TYPED_SIGNS)
    )
    if found is None or (found[3] and not Fraction(found[3])):
        raise InputError("practice.not-a-number", text=text[:40])
    top, exponent, bottom, percent = found.groups()
    shift = int(exponent or 0) - 2 * bool(percent)
    value, places = Fraction(top) * Fraction(10) ** shift, len(top.partition(".")[2]) - shift
    if bottom is None:
        return Typed(value, places)
    if "." in top + bottom:  # 0.381/1.447 is as good as its three places
        return Typed(round(value / Fraction(bottom), 3), 3)
    return Typed(
        value / Fraction(bottom), len(bottom) - 1 if re.fullmatch("100+", bottom) else None
    )


def _parts(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Result(of=of) | Named(of=of) | Log(of=of) | Power(of=of):
            return (of,)
        case Sum(added, subtracted):
            return (*added, *subtracted)
        case Times(left, right) | Divide(left, right):
            return (left, right)
    return ()


def _stage(expression: Expression) -> str | None:
    """Intermediates of one stage, such as every branch's entropy, are rounded together."""
    if isinstance(expression, Result):
        return expression.stage
    return (
        type(expression).__name__ if isinstance(expression, Share | Log | Times | Power) else None
    )


def _worked(expression: Expression, places: int, stages: Collection[str]) -> float:
    """The value that a calculator gives when these stages are written down rounded."""
    parts = [_worked(part, places, stages) for part in _parts(expression)]
    match expression:
        case Result() | Named():
            value = parts[0]
        case Log(base=base):
            value = math.log(parts[0], base) if parts[0] > 0 else 0.0
        case Power():
            value = parts[0] ** 2
        case Sum(added):
            value = sum(parts[: len(added)]) - sum(parts[len(added) :])
        case Times():
            value = parts[0] * parts[1]
        case Divide():
            value = parts[0] / parts[1] if parts[1] else math.inf
        case _:
            value = float(expression.value())
    return round(value * (1 + 1e-13), places) if _stage(expression) in stages else value


def _everything(expression: Expression) -> Iterator[Expression]:
    yield expression
    for part in _parts(expression):
        yield from _everything(part)


def results_in(expression: Expression) -> Iterator[Result]:
    """The earlier lines that it builds on, each after those that it builds on in turn."""
    for part in _parts(expression):
        yield from results_in(part)
    if isinstance(expression, Result):
        yield expression


def fits_working(typed: Typed, expression: Expression, *, thorough: bool = True) -> bool:
    """Whether the answer is this value, exactly or from intermediates rounded to 3 places or more.

    Unless it is `thorough`, the earlier lines' results are all rounded, and nothing else.
    """
    exact = float(expression.value())
    if typed.fits(exact) or typed.places is None or abs(typed.value - exact) > MOST_DRIFT:
        return typed.fits(exact)
    parts = list(_everything(expression))
    stages = sorted(set(filter(None, map(_stage, parts))))
    ways: list[Collection[str]] = [[result.stage for result in results_in(expression)]]
    if thorough and len(parts) <= MOST_PARTS_VARIED:
        ways += [way for n in range(1, len(stages) + 1) for way in combinations(stages, n)]
    values = (_worked(expression, places, way) for places in INTERMEDIATE_PLACES for way in ways)
    return any(math.isfinite(value) and typed.fits(value) for value in values)
