"""How much room a text takes."""

import re
from functools import lru_cache

from wcwidth import wcswidth, wcwidth


def is_wide(character: str) -> bool:
    return wcwidth(character) == 2


@lru_cache(maxsize=4096)
def columns(text: str) -> int:
    """In a terminal.

    >>> columns("色泽 ok")
    7
    """
    width = len(text) if text.isascii() else wcswidth(text)
    return len(text) if width < 0 else width  # it has no width for a control character


@lru_cache(maxsize=4096)
def ems(text: str) -> float:
    """In a bold sans-serif font, roughly."""
    return sum(
        1.0
        if is_wide(c) or c in "≤≥≠⋯×mwMW" or "①" <= c <= "⓿"
        else 0.32
        if c in " .,:;'|!ijlI"
        else 0.7
        if c.isupper()
        else 0.6
        for c in text
    )


def wrapped(text: str, most_ems: float) -> list[str]:
    """Lines of even length, broken at spaces or between wide characters where that is enough.

    >>> wrapped("Would recommend to a friend", 12), wrapped("色泽", 12)
    (['Would recommend', 'to a friend'], ['色泽'])
    """
    if ems(text) <= most_ems:
        return [text]
    even, lines = min(most_ems, ems(text) / -(-ems(text) // most_ems) + 2.5), [""]
    for word in re.findall(r"[!-~\xa1-\u052f]+ ?|.", text):
        for piece in [word] if ems(word) <= most_ems else word:
            if lines[-1] and ems(lines[-1] + piece.rstrip()) > even:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]
