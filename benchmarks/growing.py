"""The library's `grow` and the command line, against scikit-learn in the same run."""

from __future__ import annotations

import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from driving import FROM_CHECKOUT
from sklearn.tree import DecisionTreeClassifier

from engine import grow

from .tables import noisy_table, wide_table

REPEATS = 5
THEIR_SCRIPT = """
import sys, pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_graphviz
x = pd.read_csv(sys.argv[1])
y = x.pop("y")
for name in x.columns[10:]:
    x[name] = x[name].astype("category").cat.codes
print(export_graphviz(DecisionTreeClassifier(criterion="entropy", max_depth=6).fit(x, y)))
"""
# A child's peak counts its parent's memory too, so a small process starts it.
PEAK_OF = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def processor_time() -> float:
    """Of this process and of those that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_times(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a busy moment does not fall on one of them alone."""
    times = [[] for _ in jobs]
    for _ in range(REPEATS):
        for job, own in zip(jobs, times, strict=True):
            started = processor_time()
            job()
            own.append(processor_time() - started)
    return list(map(min, times))


def against(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.2f}× ({ours:.2f} s against {theirs:.2f} s)"


def their_tree(data: pd.DataFrame, depth: int | None) -> DecisionTreeClassifier:
    """With the encoding that scikit-learn needs, as in THEIR_SCRIPT."""
    x = data.drop(columns="y")
    for name in x.columns[10:]:
        x[name] = x[name].astype("category").cat.codes
    return DecisionTreeClassifier(criterion="entropy", max_depth=depth).fit(x, data["y"])


def grower() -> Iterator[tuple[str, str]]:
    at_depth_6 = []
    for rows, depth in ((10_000, 6), (100_000, 6), (10_000, None)):
        data = noisy_table(rows)
        job = partial(grow, data, max_depth=depth)
        ours, theirs = best_times(job, partial(their_tree, data, depth))
        nodes = len(job().to_dict(cuts=False)["nodes"])
        sizes = f"; {nodes:,} nodes against {their_tree(data, depth).tree_.node_count:,}"
        name = f"`grow(frame)`, {rows:,} rows, depth {depth or 'unlimited'}"
        yield name, against(ours, theirs) + sizes
        if depth:
            tracemalloc.start()
            job()
            at_depth_6.append((ours, tracemalloc.get_traced_memory()[1] / 2**20))
            tracemalloc.stop()
    (small_time, small), (large_time, large) = at_depth_6
    grew = f"{large_time / small_time:.1f}× the time, {large / small:.1f}× the memory"
    yield "Ten times the rows, depth 6", f"{grew} ({large:.0f} MB against {small:.0f} MB)"


def lines() -> Iterator[tuple[str, str]]:
    """The root is the dearest node. Distinct values leave the search no shortcut."""
    for rows, columns in ((200, 4), (500, 6)):
        stream = np.random.default_rng(0)
        data = pd.DataFrame(stream.normal(size=(rows, columns))).add_prefix("x")
        data["y"] = np.where(data.x0 + data.x1 + stream.normal(size=rows) > 0, "yes", "no")
        (seconds,) = best_times(partial(grow, data, lines=True, max_depth=1))
        yield f"Best lines at one node, {rows} rows, {columns} numbers", f"{seconds:.2f} s"


def command() -> Iterator[tuple[str, str]]:
    def run(*words: object) -> bytes:
        return subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, check=True).stdout

    with tempfile.TemporaryDirectory() as folder:
        noisy_table(100_000).to_csv(path := Path(folder, "table.csv"), index=False)
        ours = (*FROM_CHECKOUT, "trace", path, "--max-depth", 6, "--format", "dot")
        times = best_times(
            partial(run, *ours), partial(run, sys.executable, "-c", THEIR_SCRIPT, path)
        )
        peak = int(run(sys.executable, "-c", PEAK_OF, *ours)) / 1024
    yield "File to DOT, 100,000 rows, whole process", f"{against(*times)}; peak {peak:.0f} MB"


def wide_text() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        wide_table().to_csv(path := Path(folder, "table.csv"), index=False)
        started = time.perf_counter()
        subprocess.run([*FROM_CHECKOUT, "trace", path], stdout=subprocess.DEVNULL, check=True)
    yield "Every step of 50 rows by 500 columns as text", f"{time.perf_counter() - started:.1f} s"
