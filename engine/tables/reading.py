"""What goes into reading a file, and what comes out of each stage."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ..wording import Message

DEFAULT_MISSING = ("?", "-", "NA", "N/A", "NaN", "NULL")
SPACES = " "  # the separator of text that is lined up in columns

Format = Literal["text", "markdown", "workbook", "arff"]
Role = Literal["id", "target", "categorical", "numeric", "dropped", "weight", "count"]

# What an ARFF file says of each column: its values in order, or "numeric", or "text".
Declared = Mapping[str, tuple[str, ...] | Literal["numeric", "text"]]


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


@dataclass(frozen=True, eq=False)
class Frame:
    """Named columns of text, all of one length: the table as typed, without its surroundings."""

    names: tuple[str, ...]
    columns: tuple[Sequence[str], ...]
    lines: Sequence[int]
    header_line: int | None = None
    declared: Declared = field(default_factory=dict)
    notices: tuple[Message, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)
