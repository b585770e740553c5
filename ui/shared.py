"""What a class has in common: the steps of a built-in table are drawn once for everyone.

Nothing made from a learner's own table comes here. That lives in their session alone.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from .session import Session

T = TypeVar("T")

MOST_ENTRIES = 2_000

_entries: OrderedDict[Hashable, Any] = OrderedDict()
_lock = Lock()


def shared(session: Session, key: Hashable, make: Callable[[], T]) -> T:
    if session.work.builtin is None:
        return make()
    with _lock:
        value: T | None = _entries.get(key)
    if value is None:
        value = make()
    with _lock:
        _entries[key] = value
        _entries.move_to_end(key)
        if len(_entries) > MOST_ENTRIES:
            _entries.popitem(last=False)
    return value
