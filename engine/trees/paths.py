"""How links and flags spell a node, and a list of words that may hold any text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote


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
