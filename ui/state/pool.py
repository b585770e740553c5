"""The one pool of processes that all heavy work goes through.

In a thread, such work would hold the interpreter's lock against the whole class, and a reader that
aborts would take the server with it. A process does one job and ends, and so gives back its memory
and keeps nothing of a learner's.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import sys
from collections.abc import Callable, Hashable
from concurrent import futures
from contextlib import suppress
from functools import cache
from itertools import count
from multiprocessing import spawn
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

import psutil
from pebble import ProcessExpired, ProcessPool

from engine.wording import InputError

from . import worker
from .worker import report

__all__ = ["report", "run", "warm_up"]

T = TypeVar("T")

WORKERS = max(3, min(8, os.cpu_count() or 1))
MOST_SECONDS = 600
MOST_BRIEF_SECONDS = 60
MOST_MEGABYTES = 2048
GLANCE = 0.1  # seconds between looks at a job
BOARD_LINES = 1024

# Long jobs leave one process free, so that a small upload never waits for an export.
_long_queue = futures.ThreadPoolExecutor(WORKERS - 1)
_brief_queue = futures.ThreadPoolExecutor(WORKERS)
_lines = count()
_starting = Lock()
_joining = Lock()
_running: dict[Hashable, Job] = {}


def run(
    function: Callable[[], T],
    waiting: Callable[[float], None] = lambda _: None,
    *,
    brief: bool = False,
    key: Hashable = None,
) -> T:
    """Its result. Meanwhile `waiting` is told the share that is done, and cancels by raising.

    Those who ask under one `key` at the same time wait for one job.
    """
    key = object() if key is None else key
    pickled = worker.pickled(function)
    with _joining:
        job = _running[key] = _running.get(key) or Job(pickled, brief)
        job.waiters += 1
    try:
        while not futures.wait([job.outcome], GLANCE).done:
            waiting(job.share)
        return cast(T, pickle.loads(job.outcome.result()))
    finally:
        with _joining:
            job.waiters -= 1
            if not job.waiters:
                job.is_wanted = False
                del _running[key]


def warm_up() -> None:
    """Starts the processes, for work that is likely to come."""
    _brief_queue.submit(_pool)


class Job:
    def __init__(self, function: bytes, brief: bool) -> None:
        self.waiters = 0
        self.is_wanted = True
        self.share = 0.0
        queue = _brief_queue if brief else _long_queue
        self.outcome = queue.submit(self._watched, function, brief)

    def _watched(self, function: bytes, brief: bool) -> bytes:
        seconds = MOST_BRIEF_SECONDS if brief else MOST_SECONDS
        if not self.is_wanted:
            raise futures.CancelledError
        pool, board = _pool()
        line = next(_lines) % BOARD_LINES
        board.processes[line] = 0
        board.shares[line] = 0.0
        future: futures.Future[bytes] = pool.schedule(
            worker.carry_out, (line, function, brief), timeout=seconds
        )
        try:
            while self.is_wanted and not futures.wait([future], GLANCE).done:
                self.share = board.shares[line]
                if _megabytes(board.processes[line]) > MOST_MEGABYTES:
                    raise MemoryError
            return future.result(0)
        except TimeoutError:
            raise InputError("keeping.too-slow", seconds=seconds) from None
        except (MemoryError, ProcessExpired):
            raise InputError("keeping.too-heavy", most=MOST_MEGABYTES // 1024) from None
        finally:
            future.cancel()  # which ends its process, if it is still at work


def _megabytes(process: int) -> float:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process).memory_info().rss / 2**20 if process else 0.0
    return 0.0


def _pool() -> tuple[ProcessPool, worker.Board]:
    """A pool breaks for good when the system ends one of its idle processes."""
    with _starting:
        if not _started()[0].active:
            _started()[0].stop()  # type: ignore[no-untyped-call]
            _started.cache_clear()
        return _started()


@cache
def _started() -> tuple[ProcessPool, worker.Board]:
    context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload([f"{__package__}.preloaded"])
    # Before Python 3.12.8 the fork server is not given `sys.path`.
    paths = (str(Path(__file__).resolve().parents[2]), os.environ.get("PYTHONPATH"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    spawn.get_preparation_data = _without_main
    board = worker.Board(context.RawArray("q", BOARD_LINES), context.RawArray("d", BOARD_LINES))
    return ProcessPool(WORKERS, 1, worker.begin, (board,), context), board


_preparation = spawn.get_preparation_data


def _without_main(name: str) -> dict[str, Any]:
    """A new process would first run `__main__`, which Streamlit sets to whichever page ran last."""
    return {k: value for k, value in _preparation(name).items() if not k.startswith("init_main")}
