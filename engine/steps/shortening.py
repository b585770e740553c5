"""A step for a screen, where a very long label is shortened so that it moves nothing else."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from itertools import count
from typing import Any, TypeVar

from .later import Later
from .widths import ems

T = TypeVar("T")
MOST_EMS, HEAD_EMS, TAIL_EMS = 28, 7, 3
PREFIX = 28  # characters, which every label that is shortened has
# These are read by the program, or shown only on demand.
UNSEEN = ("go", "name_of", "tip")


def is_long(label: str) -> bool:
    return len(label) >= PREFIX and ems(label) > MOST_EMS


class Shortener:
    """Each of these long labels keeps its two ends, and no two come out alike.

    >>> label = "Would you " + "really " * 40 + "buy it?"
    >>> Shortener([label])(f"Is “{label}” best?")
    'Is “Would you re…y it?” best?'
    """

    def __init__(self, labels: Iterable[str] = ()) -> None:
        long = dict.fromkeys(labels)
        self.used: dict[str, str] = {}  # by their short forms, the labels in the latest step
        self._by_prefix: dict[str, list[tuple[str, str]]] = {}
        alike: dict[str, count[int]] = {}
        for label in sorted(long, key=len, reverse=True):
            short = f"{_within(label, HEAD_EMS)}…{_within(label[::-1], TAIL_EMS)[::-1]}"
            if (n := next(alike.setdefault(short, count(1)))) > 1:
                short += f"[{n}]"
            self._by_prefix.setdefault(label[:PREFIX], []).append((label, short))

    def __call__(self, part: T) -> T:
        """A step, or any part of one."""
        self.used = {}
        shortened: T = self._part(part) if self._by_prefix else part
        return shortened

    def _part(self, part: Any) -> Any:
        if isinstance(part, str):
            return self._text(part)
        if type(part) in (tuple, list, Later):
            return tuple(map(self._part, part))
        if is_dataclass(part) and not isinstance(part, type):
            unseen = (*UNSEEN, "name") if hasattr(part, "headline") else UNSEEN
            seen = (field.name for field in fields(part) if field.name not in unseen)
            return replace(part, **{name: self._part(getattr(part, name)) for name in seen})
        if callable(part):  # it makes a node or a row when that is shown
            return lambda *arguments: self._part(part(*arguments))
        return part

    def _text(self, text: str) -> str:
        at = 0
        while at <= len(text) - PREFIX:
            for label, short in self._by_prefix.get(text[at : at + PREFIX], ()):
                if text.startswith(label, at):
                    text = text[:at] + short + text[at + len(label) :]
                    self.used[short] = label
                    break
            at += 1
        return text


def _within(text: str, most_ems: float) -> str:
    """Its beginning."""
    return text[: next(n for n in count(1) if ems(text[: n + 1]) > most_ems)].strip()
