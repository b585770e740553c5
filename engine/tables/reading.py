"""What goes into reading a file, and what comes out of each stage."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ..spelling.lists import write_list
from ..wording import Message

DEFAULT_MISSING = ("?", "-", "NA", "N/A", "NaN", "NULL")
SPACES = " "  # the separator of text that is lined up in columns

Format = Literal[
    "text", "markdown", "workbook", "arff", "orange", "html", "office", "latex", "code", "r"
]
Role = Literal["id", "target", "categorical", "numeric", "dropped", "weight", "count"]

# What an ARFF or Orange file says of a column: its values in order, or "numeric", or "text".
Declaration = tuple[str, ...] | Literal["numeric", "text"]
Declared = Mapping[str, Declaration]


@dataclass(frozen=True)
class Reading:
    """The learner's decisions about a file. What is left unset is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header: bool | None = None
    first_line: int | None = None  # where the table starts: its header, if it has one
    transpose: bool = False
    target: str | None = None
    id: str | None = None
    no_id: bool = False
    drop: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    weight: str | None = None
    class_counts: tuple[str, ...] = ()
    missing: tuple[str, ...] | None = None
    decimal: str | None = None
    day_first: bool = False

    def role_of(self, name: str) -> Role | None:
        given: dict[Role, tuple[str | None, ...]] = {
            "target": (self.target,),
            "id": (self.id,),
            "weight": (self.weight,),
            "count": self.class_counts,
            "dropped": self.drop,
            "categorical": self.categorical,
            "numeric": self.numeric,
        }
        return next((role for role, names in given.items() if name in names), None)

    def also(self, flag: Literal["drop", "categorical", "numeric"], *names: str) -> dict[str, str]:
        """The option that adds these columns to one of its lists, as a message's remedy."""
        return {flag: write_list((*getattr(self, flag), *names))}

    def without_columns(self) -> Reading:
        """Only the decisions about the file as a whole."""
        plain = replace(self, target=None, id=None, weight=None, class_counts=())
        return replace(plain, drop=(), categorical=(), numeric=())

    def renamed(self, names: Mapping[str, str | None]) -> Reading:
        """With these columns under new names; what was decided about None is forgotten."""

        def new(old: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(filter(None, (names.get(name, name) for name in old)))

        return replace(
            self,
            target=self.target and names.get(self.target, self.target),
            id=self.id and names.get(self.id, self.id),
            weight=self.weight and names.get(self.weight, self.weight),
            class_counts=new(self.class_counts),
            drop=new(self.drop),
            categorical=new(self.categorical),
            numeric=new(self.numeric),
        )


@dataclass(frozen=True, eq=False)
class Cells:
    """A file as rows of text, each with the number of its line, and how it was taken apart."""

    rows: list[list[str]]
    lines: list[int]
    format: Format
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    declared: Declared = field(default_factory=dict)
    notices: tuple[Message, ...] = ()
    blank_lines: list[int] = field(default_factory=list)
    header: bool | None = None  # whether the first row is names, where the format tells
    roles: Mapping[str, Role] = field(default_factory=dict)  # those that the file itself gives
    is_abridged: bool = False  # printed with some rows or columns left out


@dataclass(frozen=True, eq=False)
class Frame:
    """Named columns of text, all of one length: the table as typed, without its surroundings."""

    names: tuple[str, ...]
    columns: tuple[Sequence[str], ...]
    lines: Sequence[int]
    header_line: int | None = None
    declared: Declared = field(default_factory=dict)
    notices: tuple[Message, ...] = ()
    roles: Mapping[str, Role] = field(default_factory=dict)
    is_transposed: bool = False  # its source had the rows as columns

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def has_names(self) -> bool:
        """Of its own, and not A1, A2, … for want of a header."""
        return any(name != f"A{i}" for i, name in enumerate(self.names, 1))

    def rows(self, most: int | None = None) -> list[tuple[str, ...]]:
        """As its source had them: under its names, if it has any."""
        rows = zip(*(column[:most] for column in self.columns), strict=True)
        stems = (name.rpartition(" (")[0] for name in self.names)  # of a repeated "x (2)"
        names = tuple(s if s in self.names else n for s, n in zip(stems, self.names, strict=True))
        return [names, *rows] if self.has_names else list(rows)
