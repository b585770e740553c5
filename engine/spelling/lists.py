"""Several words in one text, as flags and links hold them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from unicodedata import normalize

RANGE = re.compile(r"(\D*)(\d{1,15}) ?(?:[-–—~到至]|\.\.+|…+) ?(?:\1)?(\d{1,15})")
NUMBERED = re.compile(r"(\D*)(\d{1,15})")


def read_list(text: str) -> tuple[str, ...]:
    """Separated by commas. An item that holds a comma is quoted, as in a CSV file.

    >>> read_list('4，5, 8'), read_list('a,"b,c"')
    (('4', '5', '8'), ('a', 'b,c'))
    """
    line = " ".join((text if '"' in text else text.replace("，", ",")).splitlines())
    try:
        items = next(csv.reader([line], skipinitialspace=True), [])
    except csv.Error:  # one item of enormous length
        items = [line]
    return tuple(item.strip() for item in items if item.strip())


def read_ids(text: str, ids: Sequence[str]) -> list[str]:
    """The rows that someone lists. What is an id as it stands is never taken apart.

    >>> ids = [f"D{n}" for n in range(1, 12)]
    >>> read_ids("{D4; D5 D8}", ids), read_ids("D1, D9-D11", ids)
    (['D4', 'D5', 'D8'], ['D1', 'D9', 'D10', 'D11'])
    """
    known = set(ids)
    found: list[str] = []
    for item in read_list(text):
        if item in known:
            found.append(item)
            continue
        for part in re.split("[;、]", normalize("NFKC", item).strip("{}[]()【】.。 ")):
            words = [part.strip()] if part.strip() in known else _words(part)
            found += (id_ for w in words for id_ in ([w] if w in known else _in_range(w, ids)))
    return list(dict.fromkeys(found))


def _words(text: str) -> list[str]:
    return re.sub(" ?([-–—~到至]) ?", r"\1", text).split()


def _in_range(word: str, ids: Sequence[str]) -> list[str]:
    """The word itself, unless it is a range whose ends are both ids."""
    if (ends := RANGE.fullmatch(word)) is None:
        return [word]
    low, high = sorted((int(ends[2]), int(ends[3])))
    numbered = (found for found in map(NUMBERED.fullmatch, ids) if found and found[1] == ends[1])
    within = {found[0]: int(found[2]) for found in numbered if low <= int(found[2]) <= high}
    return list(within) if {low, high} <= set(within.values()) else [word]


def write_list(items: Iterable[str]) -> str:
    line, items = io.StringIO(), list(items)
    dialect = "unix" if re.search("[，、；]", "".join(items)) else "excel"  # unix quotes them all
    csv.writer(line, dialect, lineterminator="").writerow(items)
    return line.getvalue()
