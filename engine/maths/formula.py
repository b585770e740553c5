"""Arithmetic that remembers its operands.

An expression prints as symbols and as numbers, and computes its own value, so that the working
on the page cannot disagree with the result beside it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from .marks import Fenced, Mark, Over, Root, Script, Stressed
from .numbers import LARGEST_NUMERATOR, Amount, Rounding, as_read, counted, in_full, is_handy

SUM, PRODUCT, QUOTIENT, ATOM = range(4)  # how tightly an expression holds together
LARGEST_EXPONENT = 700
CANCELLED = 1e-12  # a difference this small a share of its operands is rounding noise


class Expression:
    """`combine` is its arithmetic. `marks` gives its numbers, or with no rounding its symbols."""

    binding = ATOM
    value: Amount

    def __init__(self, *parts: Expression) -> None:
        self.parts = parts
        self.value = self.combine(*[part.value for part in parts])

    def combine(self, *values: Amount) -> Amount:
        return values[0]

    def marks(self, rounding: Rounding | None) -> Mark:
        raise NotImplementedError

    def holds(self, marks: Mark, rounding: Rounding | None) -> int:
        return self.binding

    def within(self, binding: int, rounding: Rounding | None) -> Mark:
        """With parentheses, if it holds together less tightly than this."""
        marks = self.marks(rounding)
        return Fenced(marks) if self.holds(marks, rounding) < binding else marks

    def as_printed(self, rounding: Rounding) -> Amount:
        """What a student gets who types the printed operands into a calculator."""
        return self.combine(*[part.as_printed(rounding) for part in self.parts])

    def walk(self) -> Iterator[Expression]:
        """Everything in it, each part before the whole."""
        for part in self.parts:
            yield from part.walk()
        yield self

    def rewritten(self, change: Callable[[Expression], Expression]) -> Expression:
        """With each part changed, from the inside out, and worked out again."""
        return change(self.rebuilt([part.rewritten(change) for part in self.parts]))

    def rebuilt(self, parts: Iterable[Expression]) -> Expression:
        """With these in place of its parts."""
        if (parts := tuple(parts)) == self.parts:
            return self
        whole = object.__new__(type(self))
        vars(whole).update(vars(self))
        Expression.__init__(whole, *parts)
        return whole


class Numeral(Expression):
    """An expression that prints as one number."""

    counts: tuple[str, str] | None = None

    def __init__(self, value: Amount) -> None:
        self.parts, self.value = (), value

    def combine(self, *values: Amount) -> Amount:
        return values[0] if values else self.value

    def text(self, rounding: Rounding) -> str:
        raise NotImplementedError

    def as_printed(self, rounding: Rounding) -> Amount:
        return as_read(self.text(rounding))

    def marks(self, rounding: Rounding | None) -> Mark:
        top, _, bottom = self.text(rounding or Rounding()).partition("/")
        return Over(top, bottom, self.counts) if bottom else top

    def holds(self, marks: Mark, rounding: Rounding | None) -> int:
        if isinstance(marks, str) and (marks.startswith("−") or marks[-4:-3] == "e"):
            return SUM
        return QUOTIENT if isinstance(marks, Over) else ATOM


class Count(Numeral):
    """A weight or a sum of weights: 7, 7/15, or a decimal once a fraction no longer helps."""

    def __init__(self, value: Amount | int) -> None:
        super().__init__(Fraction(value) if isinstance(value, int) else value)

    def text(self, rounding: Rounding) -> str:
        return counted(self.value, rounding.places)


class Given(Numeral):
    """A number from the table or the settings, which is never rounded."""

    def text(self, rounding: Rounding) -> str:
        return in_full(float(self.value))


class Share(Numeral):
    """A part of a whole as a student counts it: 6/14 stays 6/14.

    Both are multiplied by `scale` to clear their denominators: (4/3) / (14/3) prints as 4/14.
    """

    def __init__(self, part: Amount, whole: Amount, scale: int = 1) -> None:
        super().__init__(part / whole)
        self.part, self.whole, self.scale = part, whole, scale

    @cached_property
    def _as_counted(self) -> str | None:
        part, whole = self.part * self.scale, self.whole * self.scale
        both_whole = all(type(x) is Fraction and x.denominator == 1 for x in (part, whole))
        handy = both_whole and (self.scale == 1 or whole <= LARGEST_NUMERATOR)
        return f"{part}/{whole}" if handy else None

    def text(self, rounding: Rounding) -> str:
        return self._as_counted or counted(float(self.value), rounding.places)


def shares_of(parts: Sequence[Amount]) -> list[Share]:
    """Each part over their sum, all with one denominator."""
    scale = math.lcm(*(part.denominator for part in parts if isinstance(part, Fraction)))
    whole = sum(parts[1:], parts[0])
    return [Share(part, whole, scale) for part in parts]


class Result(Numeral):
    """What an earlier line worked out: its name among symbols, its rounded value among numbers."""

    def __init__(self, name: Mark, of: Expression, stage: str = "") -> None:
        Expression.__init__(self, of)
        self.name, self.stage = name, stage  # a student rounds the results of one stage alike

    def text(self, rounding: Rounding) -> str:
        return rounding(self.value)

    def marks(self, rounding: Rounding | None) -> Mark:
        return self.name if rounding is None else self.text(rounding)


def rounded(value: float) -> Result:
    """A number that was worked out elsewhere."""
    return Result("", Given(value))


def as_typed(value: float) -> Numeral:
    """In full, unless it has more digits than anyone would type, as a residual has."""
    return Given(value) if float(f"{value:.9g}") == value else rounded(value)


class Omitted(Numeral):
    """The middle of a sum that is too long to write out."""

    def __init__(self, terms: Expression) -> None:
        Expression.__init__(self, terms)

    def text(self, rounding: Rounding) -> str:
        return "⋯"

    def as_printed(self, rounding: Rounding) -> Amount:
        return self.value


class Named(Expression):
    """A symbol, such as ρ or a Σ, that is written out in full among numbers."""

    def __init__(self, name: Mark, of: Expression) -> None:
        super().__init__(of)
        self.name = name

    def marks(self, rounding: Rounding | None) -> Mark:
        return self.name if rounding is None else self.parts[0].marks(rounding)

    def holds(self, marks: Mark, rounding: Rounding | None) -> int:
        return ATOM if rounding is None else self.parts[0].holds(marks, rounding)


class Sum(Expression):
    """A total no further from 0 than `noise`, or than rounding leaves of its terms, is 0."""

    def __init__(
        self, added: Iterable[Expression], subtracted: Iterable[Expression] = (), noise: float = 0.0
    ) -> None:
        self.n_added = len(added := list(added))
        self.noise = noise
        super().__init__(*added, *subtracted)

    def combine(self, *values: Amount) -> Amount:
        total: Amount = sum(values[: self.n_added]) - sum(values[self.n_added :])
        if not isinstance(total, float):
            return total
        largest = max(map(abs, map(float, values)))
        return Fraction() if abs(total) <= CANCELLED * largest + self.noise else total

    def marks(self, rounding: Rounding | None) -> Mark:
        marks: list[Mark] = []
        for i, term in enumerate(self.parts):
            sign = "+" if i < self.n_added else "−"
            is_first = (i, sign) == (0, "+")
            marks += [term.marks(rounding)] if is_first else [sign, term.within(PRODUCT, rounding)]
        return tuple(marks) or "0"

    def holds(self, marks: Mark, rounding: Rounding | None) -> int:
        if len(self.parts) == self.n_added == 1:
            return self.parts[0].holds(self.parts[0].marks(rounding), rounding)
        return SUM


def abridged(terms: Sequence[Expression], most: int = 6) -> Sum:
    """a + b + ⋯ + z"""
    if len(terms) <= most:
        return Sum(terms)
    return Sum([*terms[: most - 2], Omitted(Sum(terms[most - 2 : -1])), terms[-1]])


def long_sum(
    values: Sequence[float], term: Callable[[int], Expression], most: int, noise: float = 0.0
) -> Sum:
    """a + ⋯ + z, where the terms are too many even to be made. `values` are what they come to."""
    if len(values) <= most:
        return Sum(map(term, range(len(values))), noise=noise)
    between = Omitted(Given(math.fsum(values[1:-1])))
    return Sum([term(0), between, term(len(values) - 1)], noise=noise)


def minus(left: Expression, right: Expression) -> Sum:
    return Sum([left], [right])


def negative(of: Expression) -> Sum:
    return Sum((), [of])


class Times(Expression):
    binding = PRODUCT

    def combine(self, *values: Amount) -> Amount:
        return values[0] * values[1]

    def marks(self, rounding: Rounding | None) -> Mark:
        left, right = (part.within(PRODUCT, rounding) for part in self.parts)
        return (left, right) if isinstance(self.parts[1], Log) else (left, "×", right)


class Divide(Expression):
    binding = QUOTIENT

    def combine(self, *values: Amount) -> Amount:
        return values[0] / values[1] if values[1] else math.nan

    def marks(self, rounding: Rounding | None) -> Mark:
        top, bottom = (_flat(part.marks(rounding)) for part in self.parts)
        return Over(top, bottom)


def _flat(mark: Mark) -> Mark:
    """A fraction within a fraction takes a slash, or it would be too small to read."""
    if isinstance(mark, Over):
        bottom = _flat(mark.bottom)
        return (_flat(mark.top), "/", Fenced(bottom) if isinstance(bottom, tuple) else bottom)
    return tuple(map(_flat, mark)) if isinstance(mark, tuple) else mark


class Log(Expression):
    def __init__(self, of: Expression, base: float = 2) -> None:
        self.base = base
        super().__init__(of)

    def combine(self, *values: Amount) -> Amount:
        """A share that was rounded to 0 has no term, since 0 log 0 = 0."""
        of = float(values[0])
        return math.log2(of) / math.log2(self.base) if of > 0 else 0.0

    def marks(self, rounding: Rounding | None) -> Mark:
        name = "ln" if self.base == math.e else Script("log", f"{self.base:g}")
        return (name, self.parts[0].within(QUOTIENT, rounding))


class Exp(Expression):
    def combine(self, *values: Amount) -> Amount:
        return math.exp(min(values[0], LARGEST_EXPONENT))

    def marks(self, rounding: Rounding | None) -> Mark:
        return ("exp", "(", _flat(self.parts[0].marks(rounding)), ")")


class Power(Expression):
    def combine(self, *values: Amount) -> Amount:
        return values[0] ** values[1]

    def marks(self, rounding: Rounding | None) -> Mark:
        base, exponent = self.parts
        return Script(base.within(ATOM, rounding), sup=_flat(exponent.marks(rounding)))


def squared(base: Expression) -> Power:
    return Power(base, TWO)


class SquareRoot(Expression):
    def combine(self, *values: Amount) -> Amount:
        return math.sqrt(max(values[0], 0))

    def marks(self, rounding: Rounding | None) -> Mark:
        return Root(self.parts[0].marks(rounding))


ONE, TWO, HALF = Count(1), Count(2), Count(Fraction(1, 2))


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

    @property
    def value(self) -> float:
        return float(self.expression.value)

    def result(self, stage: str = "") -> Result:
        return Result(self.name, self.expression, stage)

    def written(
        self,
        rounding: Rounding,
        *,
        symbols: bool = False,
        boxed: bool = False,
        ending: Literal["decimal", "fraction", "percent", "in-full", "none"] = "decimal",
    ) -> Formula:
        """The last sign is ≈ where the printed operands do not give the printed result."""
        value, checked = self.expression.value, self.expression.as_printed(rounding)
        result: Mark = rounding(value)
        sign = "=" if math.isfinite(checked) and rounding(checked) == result else "≈"
        if ending == "fraction" and is_handy(value):
            result = Count(value).marks(rounding)
        elif ending == "percent":
            result = rounding.percent(value)
        elif ending == "in-full":
            result = in_full(float(f"{self.value:.15g}"))
        sides = [self.expression.marks(None)] if symbols else []
        sides.append(self.expression.marks(rounding))
        distinct = [side for side in dict.fromkeys(sides) if side != self.name]
        if ending == "none":
            sign, result = "=", distinct.pop()
        working = [("=", side) for side in distinct if side not in (result, (result,))]
        last = (sign if working else "=", Stressed(result, boxed))
        symbolic = int(bool(working) and working[0][1] == sides[0] != sides[-1])
        return Formula(self.name, (*working, last), self.term, symbolic)
