"""What goes into reading a file, and what comes out of each stage."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..wording import Message

DEFAULT_MISSING = ("?", "-", "NA", "N/A", "NaN", "NULL")
SPACES = " "  # the separator of text that is lined up in columns

Format = Literal["text", "markdown", "workbook", "arff"]
Role = Literal["id", "target", "categorical", "numeric", "dropped"]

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
    target: str | None = None
    id: str | None = None
    no_id: bool = False
    drop: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    missing: tuple[str, ...] | None = None
    decimal: str | None = None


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
