"""Lessons as files: how long the usual one takes, and how each format grows with its tree."""

from __future__ import annotations

import io
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from driving import FROM_CHECKOUT

from engine.lessons.growing.lesson import DONE, Growing
from engine.library.request import Request
from engine.render import handout

from .tables import noisy_table

ROWS = (10, 300, 3_000)  # the first loads a format's libraries, and shows the size of an empty file


def powerpoint() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--format", "pptx", "--out", str(Path(folder, "lesson.pptx"))]
        started = time.perf_counter()
        subprocess.run([*FROM_CHECKOUT, "trace", "watermelon-3.0", *flags], check=True)
    yield "PowerPoint for 西瓜 3.0, whole process", f"{time.perf_counter() - started:.1f} s"


def growth() -> Iterator[tuple[str, str]]:
    """Of the finished tree with all its rules, at ten times the rows."""
    requests = [Request(noisy_table(rows), {}, lambda _: None) for rows in ROWS]
    trees = [request.tree() for request in requests]
    say = requests[0].say
    for format_ in (*handout.DOCUMENTS, "dot", "svg", "j48"):
        found = []
        for tree in trees:
            started = time.process_time()
            if format_ in handout.DOCUMENTS:
                file = handout.file(format_, "", [Growing(tree).step(DONE, say)], say)
            else:
                file = handout.picture(format_, tree, say)
            found.append((time.process_time() - started, _size(file)))
        (_, empty), (short, small), (long, large) = found
        what = f"{format_}, from {len(trees[1].leaves):,} to {len(trees[2].leaves):,} leaves"
        size = (large - empty) / (small - empty)
        yield what, f"{long / short:.1f}× the time ({long:.2f} s) for {size:.1f}× the size"


def _size(file: str | bytes) -> int:
    """Of an Office file, unzipped."""
    if isinstance(file, str):
        return len(file)
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return sum(part.file_size for part in archive.infolist())
