"""A bounded cache whose values are made where they are asked for."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

T = TypeVar("T")


class Memo:
    """It keeps the values that were used last. Several learners' threads may share one."""

    def __init__(self, size: int, size_of: Callable[[Any], int] | None = None) -> None:
        self._arguments = (size, size_of)
        keeping = cached(LRUCache(size, size_of), key=lambda key, _: key, lock=Lock())
        self._made = keeping(lambda _, make: make())

    def __call__(self, key: Hashable, make: Callable[[], T]) -> T:
        return cast(T, self._made(key, make))

    def clear(self) -> None:
        self._made.cache_clear()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets an empty one."""
        return Memo, self._arguments
