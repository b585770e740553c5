"""How links and flags spell a node, a choice by hand, and words that may hold any text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from ..settings.kinds import Kind
from ..spelling.lists import read_list, write_list
from ..wording import InputError


def path_text(branches: Iterable[int]) -> str:
    """
    >>> path_text(()), path_text((0, 1))
    ('r', 'r.1.2')
    """
    return ".".join(["r", *(str(branch + 1) for branch in branches)])


def branches_in(path: str) -> tuple[int, ...] | None:
    if not re.fullmatch(r"r(\.[1-9][0-9]{0,5})*", path):
        return None
    return tuple(int(branch) - 1 for branch in path.split(".")[1:])


def joined(words: Iterable[str]) -> str:
    return "/".join(word.replace("%", "%25").replace("/", "%2F") for word in words)


def words_of(name: str) -> list[str]:
    """
    >>> words_of(joined(["r", "km/h", "50%"]))
    ['r', 'km/h', '50%']
    """
    return [unquote(word) for word in name.split("/")]


def attribute_and_cut(words: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """Each way to read the words, since someone may type a name's own slash as it is.

    >>> list(attribute_and_cut(["km", "h", "4"]))
    [('km', 'h/4'), ('km/h', '4'), ('km/h/4', None)]
    """
    for n in range(1, len(words) + 1):
        yield "/".join(words[:n]), "/".join(words[n:]) or None


class HandChoice(NamedTuple):
    """A split that the learner chose, at the node reached by these branches (counted from 0).

    `words` name the attribute, and perhaps then its cut.
    """

    path: tuple[int, ...]
    words: tuple[str, ...]


def _read_choices(_: str, text: str) -> tuple[HandChoice, ...]:
    items: list[str] = []
    for item in read_list(text):  # a subset's own commas need no quotes
        goes_on = items and items[-1].count("/") > 1 and branches_in(words_of(item)[0]) is None
        items.append(f"{items.pop()},{item}" if goes_on else item)
    choices = []
    for item in items:
        path, *words = words_of(item)
        if (branches := branches_in(path)) is None or not words:
            raise InputError("setting.bad-choice", value=item)
        choices.append(HandChoice(branches, tuple(words)))
    return tuple(choices)


def choice_text(choice: HandChoice) -> str:
    return joined([path_text(choice.path), *choice.words])


CHOICES = Kind("r/A,r.1/B/T", _read_choices, lambda own: write_list(map(choice_text, own)))
