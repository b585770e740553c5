"""How a formula looks, in terms that LaTeX and plain text can both print. Nothing here computes.

A plain string is a sign, a numeral, a letter or a function's name. A tuple sets marks in a row.
Text that comes from a table is always wrapped in `Words`, which every renderer escapes.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

Mark: TypeAlias = (
    "str | Words | Script | Tilde | Over | Under | Fenced | Root | Stressed | tuple[Mark, ...]"
)


@dataclass(frozen=True)
class Words:
    text: str


@dataclass(frozen=True)
class Script:
    base: Mark
    sub: Mark = ""
    sup: Mark = ""


@dataclass(frozen=True)
class Tilde:
    letter: str


@dataclass(frozen=True)
class Over:
    """`counts` lists the rows that the top and the bottom count, where they count any."""

    top: Mark
    bottom: Mark
    counts: tuple[str, str] | None = None


@dataclass(frozen=True)
class Under:
    """Σ or argmax, with what it ranges over."""

    operator: str
    index: Mark


@dataclass(frozen=True)
class Fenced:
    """In parentheses that are tall enough."""

    inner: Mark


@dataclass(frozen=True)
class Root:
    inner: Mark


@dataclass(frozen=True)
class Stressed:
    """A result in bold; the result of the whole step is also boxed."""

    inner: Mark
    boxed: bool = False


def call(function: Mark, *arguments: Mark) -> Mark:
    """f(a, b)"""
    listed = [part for argument in arguments for part in (",", argument)][1:]
    return (function, "(", *listed, ")")


def size(of: Mark) -> Mark:
    """|D|"""
    return ("|", of, "|")
