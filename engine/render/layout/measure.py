"""How much room a formula takes, in ems, and where it breaks into lines.

Office sets the type after the file is written, so these are estimates, and err on the large side.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ...maths.formula import Formula
from ...maths.marks import Fenced, Mark, Over, Root, Script, Stressed, Tilde, Under, Words
from ...steps.widths import ems, wrapped
from ..maths import SPACED, scientific

SMALL = 0.72  # of a script
Row = tuple[Mark, ...]


@lru_cache(maxsize=4096)
def extent(mark: Mark) -> tuple[float, float]:
    """Its width and height."""
    match mark:
        case str():
            if number := scientific(mark):
                return extent(number)
            return (
                1.25 if mark in SPACED else 0.42 if mark in (*"()|,",) else ems(mark) * 0.93
            ), 1.2
        case Words(text) | Tilde(text):
            return ems(text) + 0.1, 1.2
        case ("|", inner, "|"):
            width, height = extent(inner)
            return width + 0.7, height + 0.2
        case tuple():
            sizes = [*map(extent, mark), (0, 0)]
            return sum(width for width, _ in sizes), max(height for _, height in sizes)
        case Over(top, bottom):
            (a, above), (b, below) = extent(top), extent(bottom)
            return max(a, b) + 0.3, above + below
        case Root(inner) | Fenced(inner):
            width, height = extent(inner)
            return width + 1, height + 0.1
        case Under(operator, index):
            return extent(Script(Words(operator + " "), index))
        case Script(base, sub, sup):
            (width, height), scripts = extent(base), [extent(s)[0] for s in (sub, sup) if s]
            return width + SMALL * max(scripts, default=0) + 0.15, height + 0.12 * len(scripts)
        case Stressed(inner, boxed):
            width, height = extent(inner)
            return width * 1.1 + 0.4 * boxed, height + 0.2 * boxed


def lines_of(formula: Formula, most: float) -> list[Row]:
    """It breaks between its sides if that is enough, then at + and −, and then anywhere."""
    lines: list[Row] = []
    first, *rest = formula.sides
    for side in ((formula.name, *first), *rest):
        for piece in _pieces(side, most):
            if lines and extent(lines[-1] + piece)[0] <= most:
                lines[-1] += piece
            else:
                lines.append(piece)
    return lines


def _pieces(side: Row, most: float) -> Iterator[Row]:
    if extent(side)[0] <= most:
        yield side
        return
    for term in _cut(tuple(_opened(side, most)), ("+", "−", "=", "≈")):
        for factor in [term] if extent(term)[0] <= most else _cut(term, SPACED):
            yield from [factor] if extent(factor)[0] <= most else _cut(factor, None)


def _cut(row: Row, signs: Row | None) -> Iterator[Row]:
    """Before each of these signs, or before any mark; never after a sign."""
    start = 0
    for i in range(1, len(row)):
        if (signs is None or row[i] in signs) and row[i - 1] not in SPACED:
            yield row[start:i]
            start = i
    yield row[start:]


def _opened(mark: Mark, most: float) -> Iterator[Mark]:
    """What is too long for a line with a sign before it falls into its parts."""
    is_long = extent(mark)[0] + 1.25 > most
    match mark:
        case tuple() if is_long or any(part in ("+", "−") for part in mark):
            yield from (part for inner in mark for part in _opened(inner, most))
        case Fenced(inner) if is_long:
            yield from (Words("("), *_opened(inner, most), Words(")"))
        case Over(top, bottom) if is_long:
            yield from _opened((Fenced(top), "/", Fenced(bottom)), most)
        case Words(text) if is_long:
            yield from map(Words, wrapped(text, max(4, most - 2)))
        case Stressed(inner) if is_long:
            yield from (m if m in SPACED else Stressed(m) for m in _opened(inner, most))
        case _:
            yield mark
