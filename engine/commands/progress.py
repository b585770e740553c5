"""The line on a terminal that shows a long command at work."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO, TypeVar

from ..wording import Voice

T = TypeVar("T")
PATIENCE = 1.0  # seconds of silence before it appears
TICK = 0.2
BAR_WIDTH = 24


class Meter:
    """It shows the time taken, and a bar once the command tells it the share that is done."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._share: float | None = None
        self._last_output = 0.0
        self._drawn = 0  # columns

    def report(self, share: float) -> None:
        """Once one part of the work is done, nothing is known of the next."""
        self._share = share if share < 1 else None

    @contextmanager
    def running(self, say: Voice) -> Iterator[None]:
        if not (sys.stderr and sys.stderr.isatty()):
            yield
            return
        self._share = None
        self._last_output = time.monotonic()
        done = threading.Event()
        ticking = threading.Thread(target=self._tick, args=(done, say), daemon=True)
        ticking.start()
        try:
            yield
        finally:
            done.set()
            ticking.join()
            self._draw("")

    @contextmanager
    def making_way(self, stream: TextIO) -> Iterator[None]:
        """For other output. Nothing is drawn over a pager, which keeps the writer waiting."""
        with self._lock:
            if stream.isatty():
                self._draw("")
                self._last_output = time.monotonic()
            yield

    def _tick(self, done: threading.Event, say: Voice) -> None:
        start = time.monotonic()
        while not done.wait(TICK):
            with self._lock:
                if time.monotonic() - self._last_output >= PATIENCE:
                    seconds = round(time.monotonic() - start)
                    self._draw(say("files.working", seconds=seconds) + self._bar())

    def _bar(self) -> str:
        if (share := self._share) is None:
            return ""
        return f" [{'#' * int(BAR_WIDTH * share):{BAR_WIDTH}}] {share:.0%}"

    def _draw(self, line: str) -> None:
        if line or self._drawn:
            print(f"\r{' ' * self._drawn}\r{line}\r", end="", file=sys.stderr, flush=True)
        self._drawn = len(line.encode())  # no character is wider than it has bytes


METER = Meter()
show_progress = METER.report


def counted(items: Iterable[T], total: int) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        yield item
        show_progress(done / total)
