"""Sixty variants, with their question sheets and keys."""

from __future__ import annotations

import time
from collections.abc import Iterator

from engine.practice.draw import Request
from engine.practice.worksheet import files
from engine.wording import Voice

EVERYTHING = frozenset({"numeric", "missing", "disagree", "empty-branch", "pruning"})


def sixty() -> Iterator[tuple[str, str]]:
    for name, request in (
        ("the defaults", Request()),
        ("C4.5, five features", Request("c4.5", 14, EVERYTHING)),
    ):
        started = time.perf_counter()
        made = len(list(files(request, 1, 60, Voice())))
        yield f"{made} worksheets, {name}", f"{time.perf_counter() - started:.1f} s"
