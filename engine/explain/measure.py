"""How much room a text takes."""

from __future__ import annotations

import unicodedata


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def columns(text: str) -> int:
    """In a terminal.

    >>> columns("色泽 ok")
    7
    """
    return sum(0 if unicodedata.combining(c) else 2 if is_wide(c) else 1 for c in text)


def ems(text: str) -> float:
    """In a bold sans-serif font, roughly."""
    return sum(
        1.0
        if is_wide(c) or c in "≤≥≠⋯×mwMW"
        else 0.32
        if c in " .,:;'|!ijlI"
        else 0.7
        if c.isupper()
        else 0.6
        for c in text
    )
