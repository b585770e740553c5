"""Weka's ARFF, cut into words as Weka does it: a comma is a space, and % starts a comment."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from typing import cast

from ...spelling.numbers import plain
from ...wording import InputError
from ..frame import tidy, unique_names
from ..reading import Cells, Declaration, Reading
from .grids import SNIFFED_CHARACTERS, Line, collected

HEADER = re.compile(r"^[ \t]*@(relation|attribute)\s", re.I | re.M)
WORD = re.compile(r"""'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|[{}]|%.*|[^\0- ,'"{}%]+""")
ESCAPE = re.compile(r"\\([0-3][0-7]{2}|.)")
ISO_TIME = "yyyy-MM-dd'T'HH:mm:ss"
JAVA_FIELD = re.compile(r"'([^']*)'|([A-Za-z])\2*")
STRPTIME = {"yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d", "H": "%H"}
STRPTIME |= {"h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p", "EEEE": "%A", "E": "%a"}
STRPTIME |= {"Z": "%z", "X": "%z", "z": "%Z", "D": "%j"}
WEIGHT = "instance weight"


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Declaration
    date_format: str | None = None

    @property
    def zero(self) -> str:
        """What a sparse row means by leaving it out."""
        if isinstance(self.kind, tuple):
            return "".join(self.kind[:1])
        return "1970-01-01" if self.date_format else "0"

    def cell(self, word: str, decimal: str | None) -> str | None:
        """None if it cannot have this value."""
        if word == "?":
            return ""
        text = _text(word)
        if self.kind != "numeric":
            return text if self.kind == "text" or text in self.kind else None
        with suppress(ValueError, re.error):
            if self.date_format:
                return plain(datetime.strptime(text, self.date_format))
            return plain(
                float(text[:-1] if text[-1:] in "dDfF" and text != "inf" else text), decimal
            )
        return None


def is_arff(text: str) -> bool:
    return bool(HEADER.search(text, 0, SNIFFED_CHARACTERS))


def read(text: str, reading: Reading) -> Cells:
    lines = _words(text)
    attributes: list[Attribute] = []
    for number, (first, *rest) in lines:
        if first.lower() == "@data":
            break
        if first.lower() == "@attribute":
            attributes.append(_attribute(number, rest))
        elif first.lower() != "@relation":
            raise InputError("table.arff-word", line=number, word=first)
    else:
        raise InputError("table.arff-no-data")
    columns = [*attributes, Attribute(WEIGHT, "numeric")]
    cells = collected(_rows(lines, columns, reading.decimal), "arff", reading)
    if all(row[-1] == "1" for row in cells.rows):
        columns.pop()
        for row in cells.rows:
            row.pop()
    names = unique_names([column.name for column in columns], [])
    return replace(
        cells,
        rows=[list(names), *cells.rows],
        lines=[number, *cells.lines],
        header=True,
        declared={name: column.kind for name, column in zip(names, columns, strict=True)},
        roles={names[-1]: "weight"} if len(columns) > len(attributes) else {},
    )


def _words(text: str) -> Iterator[Line]:
    for number, line in enumerate(io.StringIO(text), 1):
        words = WORD.findall(line)
        if words := words[:-1] if words and words[-1][0] == "%" else words:
            yield number, words


def _text(word: str) -> str:
    r"""
    >>> _text(r"'Don\'t\tplay'")
    "Don't play"
    """

    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 8)) if len(found[1]) > 1 else re.sub("[tnr]", " ", found[1])

    if word[0] in "'\"":
        word = ESCAPE.sub(unescaped, word[1:].removesuffix(word[0]))
    return tidy(word)


def _attribute(line: int, words: list[str]) -> Attribute:
    name, kind, *rest = (*map(_text, words), "", "")
    if kind == "{" and "}" in words:
        return Attribute(name, tuple(filter(None, rest[: words.index("}") - 2])))
    match kind.lower().partition("[")[0]:  # a range may follow, which Weka passes over
        case "numeric" | "real" | "integer":
            return Attribute(name, "numeric")
        case "string":
            return Attribute(name, "text")
        case "date":
            return Attribute(name, "numeric", JAVA_FIELD.sub(_strptime, rest[0] or ISO_TIME))
    raise InputError("table.arff-type", line=line, name=name, kind=" ".join(words[1:])[:40])


def _strptime(field: re.Match[str]) -> str:
    return field[1] if field[2] is None else STRPTIME.get(field[0], STRPTIME.get(field[2], "?"))


def _rows(lines: Iterator[Line], columns: list[Attribute], decimal: str | None) -> Iterator[Line]:
    """The last column is the row's weight, which stands in braces or else is 1."""
    width = len(columns) - 1
    readers = [cache(lambda word, c=column: c.cell(word, decimal)) for column in columns]
    for number, words in lines:
        weight = "1"
        if len(words) > 3 and words[-3] == "{" and words[-1] == "}":
            words, weight = words[:-3], words[-2]
        given = _sparse(number, words, width) if words[0] == "{" else None
        if given is None:
            if len(words) != width:
                raise InputError("table.arff-length", line=number, n=len(words), width=width)
            words.append(weight)
            row = [read(word) for read, word in zip(readers, words, strict=True)]
        else:
            words = [*(given.get(j, "") for j in range(width)), weight]
            row = [r(w) if w else c.zero for r, w, c in zip(readers, words, columns, strict=True)]
        if None in row:
            column, word = columns[j := row.index(None)], _text(words[j])
            kind = (
                "date" if column.date_format else "number" if column.kind == "numeric" else "value"
            )
            told = {"line": number, "name": column.name, "word": word, "values": column.kind}
            raise InputError(f"table.arff-{kind}", **told)
        yield number, cast(list[str], row)


def _sparse(line: int, words: list[str], width: int) -> dict[int, str]:
    """`{1 a, 4 b}` gives the values of attributes 1 and 4, counted from 0."""
    places, values = words[1:-1:2], words[2:-1:2]
    faulty = [place for place in places if not (place.isdecimal() and float(place) < width)]
    if faulty or words[-1] != "}" or len(places) != len(values):
        raise InputError("table.arff-word", line=line, word=(faulty or words[-1:])[0])
    return dict(zip(map(int, places), values, strict=True))
