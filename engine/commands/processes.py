"""Sharing a command's work out among the machine's cores."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from ..homework.order import Map

MOST_PROCESSES = 8
TASKS_EACH = 8  # fewer do not repay starting a process


@contextmanager
def shared_out(tasks: int) -> Iterator[Map]:
    n = min(tasks // TASKS_EACH, os.cpu_count() or 1, MOST_PROCESSES)
    if n < 2:
        yield map
        return
    # Ctrl-C is for this process to act on.
    pool = ProcessPoolExecutor(
        n, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)
