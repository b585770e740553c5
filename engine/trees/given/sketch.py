"""A tree as someone wrote it: only words, before any table gives them a meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ...wording import InputError, Message

MOST_NODES = 5_000
MOST_DEPTH = 100
MOST_LINES = 20_000
MOST_COMPARISONS = 50  # branches of one node that are not for a single value
MOST_CHARACTERS = 1_000_000  # our own JSON, which lists rows, may be as large as a table

SIGNS = {
    **dict.fromkeys(["<=", "=<", "≤", "≦", "⩽", "＜＝", "＜=", "<＝"], "<="),
    **dict.fromkeys([">=", "≥", "≧", "⩾", "＞＝", "＞=", ">＝"], ">="),
    **dict.fromkeys(["!=", "<>", "≠", "！＝", "！=", "!＝"], "!="),
    **dict.fromkeys(["==", "＝＝", "=", "＝"], "="),
    **dict.fromkeys(["<", "＜"], "<"),
    **dict.fromkeys([">", "＞"], ">"),
    **dict.fromkeys(["not in", "not-in", "∉"], "not-in"),
    **dict.fromkeys(["in", "∈"], "in"),
}
OPPOSITES = {"<=": ">", "<": ">=", "=": "!=", "in": "not-in"}
OPPOSITES |= {other: sign for sign, other in OPPOSITES.items()}
ORDER_SIGNS = ("<=", "<", ">", ">=")
SET_SIGNS = ("in", "not-in")

_SYMBOL = "|".join(sign for sign in SIGNS if "in" not in sign)
_SIGN_FIRST = re.compile(rf"({_SYMBOL}|(?:not[ -])?in(?= ?[{{｛\[(]))(.+)")
# A name or a value may itself hold a sign, so one that stands between spaces is taken first.
_TESTS = (
    re.compile(rf" ({_SYMBOL}|not-in|in|not in(?= ?[{{｛\[(])|in(?=[{{｛])) (?!in )"),
    re.compile(rf"({_SYMBOL}|(?<= )(?:not[ -])?in(?=[{{｛]))"),
)

Form = Literal["typed", "weka", "scikit-learn", "dictionary", "json"]


@dataclass(frozen=True)
class Leaf:
    """It may have its `counts` by class or, as Weka prints it, a `weight` and how much is `wrong`.

    `weights` are scikit-learn's counts, which do not name their classes.
    """

    label: str
    line: int
    counts: Mapping[str, float] | None = None
    weight: float | None = None
    wrong: float = 0.0
    weights: tuple[float, ...] = ()


@dataclass(frozen=True)
class Branch:
    sign: str
    value: str
    below: Fork | Leaf
    line: int


@dataclass(frozen=True)
class Fork:
    name: str
    line: int
    branches: list[Branch] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Sketch:
    """`classes` are in the order that the print gives them, if it lists them."""

    root: Fork | Leaf
    form: Form
    predicts_numbers: bool = False
    classes: tuple[str, ...] = ()
    target: str = ""

    def __post_init__(self) -> None:
        for fork in self.forks:
            if sum(branch.sign != "=" for branch in fork.branches) > MOST_COMPARISONS:
                raise fault(fork.line, "many-comparisons", most=MOST_COMPARISONS)

    def parts(self) -> Iterator[Fork | Leaf]:
        """In the order written."""
        waiting = [self.root]
        while waiting:
            yield (part := waiting.pop())
            if isinstance(part, Fork):
                waiting += (branch.below for branch in reversed(part.branches))

    @property
    def forks(self) -> list[Fork]:
        return [part for part in self.parts() if isinstance(part, Fork)]

    @property
    def leaves(self) -> list[Leaf]:
        return [part for part in self.parts() if isinstance(part, Leaf)]


def fault(line: int, key: str, /, **values: object) -> InputError:
    """What is wrong with a tree, and on which line. A tree that was no text has none."""
    if not line:
        return InputError(f"given.{key}", **values)
    return InputError("given.at-line", line=line, why=Message(f"given.{key}", **values))


def check_size(nodes: int, depth: int) -> None:
    if nodes > MOST_NODES or depth > MOST_DEPTH:
        raise InputError("given.too-large", nodes=f"{MOST_NODES:,}", depth=MOST_DEPTH)


def comparison_in(text: str) -> tuple[str, str, str] | None:
    """Its name, its sign and its value.

    >>> comparison_in("密度≤0.381"), comparison_in("age = <=30"), comparison_in("Wind")
    (('密度', '<=', '0.381'), ('age', '=', '<=30'), None)
    """
    spaced = list(_TESTS[0].finditer(text))
    # "in" is also a word, as in "days in town <= 3".
    found = next(
        (f for f in spaced if f[1] != "in" or text[f.end() : f.end() + 1] in "{｛[("),
        next(iter(spaced), None) or _TESTS[1].search(text),
    )
    if found is None:
        return None
    name, value = text[: found.start()].strip(), text[found.end() :].strip()
    return (name, SIGNS[found[1]], value) if name and value else None


def condition_in(text: str) -> tuple[str, str]:
    """A branch that does not name its attribute: a sign and a value, or only a value."""
    found = _SIGN_FIRST.fullmatch(text)
    return (SIGNS[found[1]], found[2].strip()) if found else ("=", text)


def unquoted(word: str) -> str:
    is_quoted = len(word) > 2 and word[0] in "'\"‘“" and word[-1] in "'\"’”"
    return word[1:-1] if is_quoted else word
