"""What runs in a process of the pool."""

from __future__ import annotations

import io
import os
import pickle
import sys
from collections.abc import Callable, MutableSequence
from dataclasses import dataclass
from functools import lru_cache
from types import FunctionType
from typing import Any

import cloudpickle
import psutil

CACHED: Any = type(lru_cache(print))
if sys.platform == "win32":
    LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    LOW_PRIORITY = 5


@dataclass
class Board:
    """Memory that the server reads. A job's line has its process, and its share that is done."""

    processes: MutableSequence[int]
    shares: MutableSequence[float]


_board = Board([0], [0.0])
_line = 0


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """An object's own cache of a method arrives empty. One of a module goes by its name."""

    def reducer_override(self, value: Any) -> Any:
        if type(value) is CACHED and not isinstance(value.__wrapped__, FunctionType):
            return _cached, (value.__wrapped__, value.cache_info().maxsize)
        return super().reducer_override(value)


def _cached(function: Callable[..., object], size: int | None) -> Callable[..., object]:
    return lru_cache(size)(function)


def pickled(value: object) -> bytes:
    _Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def begin(board: Board) -> None:
    global _board
    _board = board


def carry_out(line: int, function: bytes, is_brief: bool) -> bytes:
    """The class's steps come before a long job."""
    global _line
    _line = line
    _board.processes[line] = os.getpid()
    if not is_brief:
        psutil.Process().nice(LOW_PRIORITY)
    return pickled(pickle.loads(function)())


def report(share: float) -> None:
    """A job calls this with the share of it that is done."""
    _board.shares[_line] = share
