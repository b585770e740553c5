"""A large file is read by a process of its own.

Reading is mostly Python, and in a thread it would hold the interpreter's lock against the whole
class. The process also gives back all its memory when it ends.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from threading import Semaphore

from engine.tables.document import Document, Source, read
from engine.tables.reading import Reading
from engine.wording import InputError

LARGE_BYTES = 2**20
_one_at_a_time = Semaphore()


def read_aside(name: str, source: Source, reading: Reading) -> Document:
    if not isinstance(source, bytes) or len(source) < LARGE_BYTES:
        return read(name, source, reading)
    with _one_at_a_time:
        child = subprocess.run(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).resolve().parents[2],
            input=pickle.dumps((name, source, reading)),
            stdout=subprocess.PIPE,
            check=False,
        )
    if child.returncode:
        raise InputError("table.reader-stopped")
    outcome: Document | InputError = pickle.loads(child.stdout)
    if isinstance(outcome, InputError):
        raise outcome
    return replace(outcome, source=source)


def _main() -> None:
    outcome: Document | InputError
    try:
        outcome = replace(read(*pickle.load(sys.stdin.buffer)), source=b"")
    except InputError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
