"""Arithmetic that remembers its operands.

An expression prints as symbols and as numbers, and computes its own value, so that the working
on the page cannot disagree with the result beside it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from .marks import Fenced, Mark, Over, Root, Script, Stressed
from .numbers import LARGEST_NUMERATOR, Amount, as_read, counted, fixed, in_full, is_handy, percent

SUM, PRODUCT, QUOTIENT, ATOM = range(4)  # how tightly an expression holds together


class Expression:
    """Given `digits`, `value` works from the operands as they are printed, like a student who
    checks the line on a calculator. `marks` gives symbols when `digits` is None, else numbers.
    """

    def value(self, digits: int | None = None) -> Amount:
        raise NotImplementedError

    def marks(self, digits: int | None) -> Mark:
        raise NotImplementedError

    def binding(self, digits: int | None) -> int:
        return ATOM

    def within(self, binding: int, digits: int | None) -> Mark:
        """With parentheses, if it holds together less tightly than this."""
        marks = self.marks(digits)
        return Fenced(marks) if self.binding(digits) < binding else marks


class Numeral(Expression):
    """An expression that prints as one number."""

    def exact(self) -> Amount:
        raise NotImplementedError

    def text(self, digits: int) -> str:
        raise NotImplementedError

    def value(self, digits: int | None = None) -> Amount:
        return self.exact() if digits is None else as_read(self.text(digits))

    def marks(self, digits: int | None) -> Mark:
        top, _, bottom = self.text(3 if digits is None else digits).partition("/")
        return Over(top, bottom) if bottom else top

    def binding(self, digits: int | None) -> int:
        marks = self.marks(digits)
        if isinstance(marks, str) and marks.startswith("−"):
            return SUM
        return QUOTIENT if isinstance(marks, Over) else ATOM


@dataclass(frozen=True)
class Count(Numeral):
    """A weight or a sum of weights: 7, 7/15, or a decimal once a fraction no longer helps."""

    amount: Amount

    def exact(self) -> Amount:
        return self.amount

    def text(self, digits: int) -> str:
        return counted(self.amount, digits)


@dataclass(frozen=True)
class Given(Numeral):
    """A number from the table or the settings, which is never rounded."""

    number: float

    def exact(self) -> Amount:
        return self.number

    def text(self, digits: int) -> str:
        return in_full(self.number)


@dataclass(frozen=True)
class Share(Numeral):
    """A part of a whole as a student counts it: 6/14 stays 6/14.

    Both are multiplied by `scale` to clear their denominators: (4/3) / (14/3) prints as 4/14.
    """

    part: Amount
    whole: Amount
    scale: int = 1

    def exact(self) -> Amount:
        return self.part / self.whole

    @cached_property
    def _as_counted(self) -> str | None:
        part, whole = self.part * self.scale, self.whole * self.scale
        both_whole = all(isinstance(x, Fraction) and x.denominator == 1 for x in (part, whole))
        handy = both_whole and (self.scale == 1 or whole <= LARGEST_NUMERATOR)
        return f"{part}/{whole}" if handy else None

    def text(self, digits: int) -> str:
        return self._as_counted or counted(float(self.exact()), digits)


def shares_of(parts: Sequence[Amount]) -> list[Share]:
    """Each part over their sum, all with one denominator."""
    scale = math.lcm(*(part.denominator for part in parts if isinstance(part, Fraction)))
    whole = sum(parts, Fraction())
    return [Share(part, whole, scale) for part in parts]


@dataclass(frozen=True)
class Result(Numeral):
    """What an earlier line worked out: its name among symbols, its rounded value among numbers."""

    name: Mark
    of: Expression
    stage: str = ""  # a student rounds all the results of one stage alike, or none

    @cached_property
    def _value(self) -> Amount:
        return self.of.value()

    def exact(self) -> Amount:
        return self._value

    def text(self, digits: int) -> str:
        return fixed(self._value, digits)

    def marks(self, digits: int | None) -> Mark:
        return self.name if digits is None else self.text(digits)


@dataclass(frozen=True)
class Named(Expression):
    """A symbol, such as ρ or a Σ, that is written out in full among numbers."""

    name: Mark
    of: Expression

    def value(self, digits: int | None = None) -> Amount:
        return self.of.value(digits)

    def marks(self, digits: int | None) -> Mark:
        return self.name if digits is None else self.of.marks(digits)

    def binding(self, digits: int | None) -> int:
        return ATOM if digits is None else self.of.binding(digits)


@dataclass(frozen=True)
class Omitted(Expression):
    """The middle of a sum that is too long to write out."""

    amount: Amount

    def value(self, digits: int | None = None) -> Amount:
        return self.amount

    def marks(self, digits: int | None) -> Mark:
        return "⋯"


@dataclass(frozen=True)
class Sum(Expression):
    added: tuple[Expression, ...] = ()
    subtracted: tuple[Expression, ...] = ()

    def value(self, digits: int | None = None) -> Amount:
        added = sum((term.value(digits) for term in self.added), Fraction())
        return added - sum((term.value(digits) for term in self.subtracted), Fraction())

    def marks(self, digits: int | None) -> Mark:
        parts: list[Mark] = []
        for term in self.added:
            parts += ["+", term.within(PRODUCT, digits)] if parts else [term.marks(digits)]
        for term in self.subtracted:
            parts += ["−", term.within(PRODUCT, digits)]
        return tuple(parts) or "0"

    def binding(self, digits: int | None) -> int:
        return (
            self.added[0].binding(digits) if len(self.added) == 1 and not self.subtracted else SUM
        )


def add(terms: Iterable[Expression]) -> Sum:
    return Sum(tuple(terms))


def abridged(terms: Sequence[Expression], most: int = 6) -> Sum:
    """a + b + ⋯ + z"""
    if len(terms) <= most:
        return add(terms)
    return add([*terms[: most - 2], Omitted(add(terms[most - 2 : -1]).value()), terms[-1]])


def minus(left: Expression, right: Expression) -> Sum:
    return Sum((left,), (right,))


@dataclass(frozen=True)
class Times(Expression):
    left: Expression
    right: Expression

    def value(self, digits: int | None = None) -> Amount:
        return self.left.value(digits) * self.right.value(digits)

    def marks(self, digits: int | None) -> Mark:
        sign = () if isinstance(self.right, Log) else ("×",)
        return (self.left.within(PRODUCT, digits), *sign, self.right.within(PRODUCT, digits))

    def binding(self, digits: int | None) -> int:
        return PRODUCT


@dataclass(frozen=True)
class Divide(Expression):
    top: Expression
    bottom: Expression

    def value(self, digits: int | None = None) -> Amount:
        bottom = self.bottom.value(digits)
        return self.top.value(digits) / bottom if bottom else math.nan

    def marks(self, digits: int | None) -> Mark:
        top, bottom = (side.marks(digits) for side in (self.top, self.bottom))
        return Over(_flat(top), _flat(bottom))

    def binding(self, digits: int | None) -> int:
        return QUOTIENT


def _flat(mark: Mark) -> Mark:
    """A fraction within a fraction takes a slash, or it would be too small to read."""
    if isinstance(mark, Over):
        bottom = _flat(mark.bottom)
        return (_flat(mark.top), "/", Fenced(bottom) if isinstance(bottom, tuple) else bottom)
    return tuple(map(_flat, mark)) if isinstance(mark, tuple) else mark


@dataclass(frozen=True)
class Log(Expression):
    of: Expression
    base: float = 2

    def value(self, digits: int | None = None) -> Amount:
        return math.log2(self.of.value(digits)) / math.log2(self.base)

    def marks(self, digits: int | None) -> Mark:
        name = "ln" if self.base == math.e else Script("log", in_full(self.base))
        return (name, self.of.within(QUOTIENT, digits))


@dataclass(frozen=True)
class Power(Expression):
    of: Expression
    exponent: Expression = Count(Fraction(2))

    def value(self, digits: int | None = None) -> Amount:
        return self.of.value(digits) ** self.exponent.value(digits)

    def marks(self, digits: int | None) -> Mark:
        return Script(self.of.within(ATOM, digits), sup=_flat(self.exponent.marks(digits)))


@dataclass(frozen=True)
class SquareRoot(Expression):
    of: Expression

    def value(self, digits: int | None = None) -> Amount:
        return math.sqrt(self.of.value(digits))

    def marks(self, digits: int | None) -> Mark:
        return Root(self.of.marks(digits))


ONE = Count(Fraction(1))


@dataclass(frozen=True)
class Formula:
    """A line as it is printed: a name, then each further side with the sign before it."""

    name: Mark
    sides: tuple[tuple[str, Mark], ...]
    term: str | None = None  # the glossary's entry for it
    symbolic: int = 0  # how many of the first sides hold no numbers


@dataclass(frozen=True)
class Equation:
    """name = symbols = numbers = value"""

    name: Mark
    expression: Expression
    term: str | None = None

    @cached_property
    def value(self) -> float:
        return float(self.result.exact())

    @cached_property
    def result(self) -> Result:
        return Result(self.name, self.expression)

    def as_percent(self, digits: int) -> Formula:
        """name = 3/7 = 42.9%"""
        shown = percent(self.expression.value(), digits)
        sides = (("=", self.expression.marks(digits)), ("=", Stressed(shown)))
        return Formula(self.name, sides, self.term)

    def written(
        self,
        digits: int,
        *,
        symbols: bool = False,
        boxed: bool = False,
        ending: Literal["decimal", "fraction", "none"] = "decimal",
    ) -> Formula:
        """The last sign is ≈ where the printed operands do not give the printed result."""
        value = self.result.exact()
        result: Mark = fixed(value, digits)
        checked = self.expression.value(digits)
        sign = "=" if math.isfinite(checked) and fixed(checked, digits) == result else "≈"
        if ending == "fraction" and is_handy(value):
            result = Count(value).marks(digits)
        sides = [self.expression.marks(None)] if symbols else []
        sides.append(self.expression.marks(digits))
        distinct = [side for side in dict.fromkeys(sides) if side != self.name]
        if ending == "none":
            sign, result = "=", distinct.pop()
        working = [("=", side) for side in distinct if side not in (result, (result,))]
        last = (sign if working else "=", Stressed(result, boxed))
        symbolic = int(symbols and bool(working) and working[0][1] == sides[0])
        return Formula(self.name, (*working, last), self.term, symbolic)
