"""What goes into reading a file, and what comes out of each stage."""

from __future__ import annotations

import locale
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..settings.kinds import COLUMN, COLUMNS, ENCODING, SWITCH, WHOLE, free_text, list_of, one_of
from ..settings.setting import Group, Setting
from ..spelling.lists import write_list
from ..wording import Message

DEFAULT_MISSING = ("?", "-", "NA", "N/A", "NaN", "NULL")
SPACES = " "  # the separator of text that is lined up in columns
CHINESE = "chinese"  # as an encoding: whichever of the Chinese ones and the UTF forms fits

Format = Literal[
    "text", "markdown", "workbook", "arff", "orange", "html", "office", "latex", "code", "r"
]
Role = Literal["id", "target", "categorical", "numeric", "dropped", "weight", "count"]

# What an ARFF or Orange file says of a column: its values in order, or "numeric", or "text".
Declaration = tuple[str, ...] | Literal["numeric", "text"]
Declared = Mapping[str, Declaration]


class Reading(Group):
    """The learner's decisions about a file. What is left unset is worked out from the file."""

    encoding = Setting[str | None](ENCODING, None)
    separator = Setting[str | None](free_text("S"), None)
    sheet = Setting[str | None](free_text("S"), None)
    header = Setting[bool | None](SWITCH, None)
    first_line = Setting[int | None](WHOLE, None)  # where the table, with any header, starts
    transpose = Setting[bool](SWITCH, False)
    target = Setting[str | None](COLUMN, None)
    id = Setting[str | None](COLUMN, None)
    no_id = Setting[bool](SWITCH, False)
    drop = Setting[tuple[str, ...]](COLUMNS, ())
    categorical = Setting[tuple[str, ...]](COLUMNS, ())
    numeric = Setting[tuple[str, ...]](COLUMNS, ())
    keep_apart = Setting[tuple[str, ...]](COLUMNS, ())  # where Yes and yes are two values
    weight = Setting[str | None](COLUMN, None)
    class_counts = Setting[tuple[str, ...]](COLUMNS, ())
    missing = Setting[tuple[str, ...] | None](list_of("M"), None)
    decimal = Setting[str | None](one_of((".", ",")), None)
    day_first = Setting[bool](SWITCH, False)
    positive = Setting[str | None](free_text("CLASS"), None)

    def in_language(self, language: str | None) -> Reading:
        """For a reader of Chinese, a file that is not Unicode is in a Chinese encoding.

        Where no language was chosen, the system's counts. Windows spells it out.
        """
        is_chinese = (language or locale.getlocale()[0] or "").startswith(("zh", "Chinese"))
        return self.assuming(encoding=CHINESE if is_chinese else None)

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

    def also(self, flag: str, *names: str) -> dict[str, str]:
        """The option that adds these columns to one of its lists, as a message's remedy."""
        return {flag: write_list((*self[flag], *names))}

    def without_columns(self) -> Reading:
        """Only the decisions about the file as a whole."""
        return self.without(*self._of_columns())

    def _of_columns(self) -> list[str]:
        return [flag for flag, s in self.declared.items() if s.kind in (COLUMN, COLUMNS)]

    def renamed(self, names: Mapping[str, str | None]) -> Reading:
        """With these columns under new names; what was decided about None is forgotten."""

        def new(old: str | tuple[str, ...] | None) -> object:
            if isinstance(old, tuple):
                return tuple(filter(None, map(new, old)))
            return old and names.get(old, old)

        return self.but(**{self.declared[f].keyword: new(self[f]) for f in self._of_columns()})


@dataclass(frozen=True, eq=False)
class Cells:
    """A file as rows of text, each with the number of its line, and how it was taken apart."""

    rows: Sequence[list[str]]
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
    decimal: str | None = None  # the decimal mark that its source suggests, where no cell tells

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
