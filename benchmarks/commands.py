"""How soon the command starts, and how much memory a very large result takes."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from driving import FROM_CHECKOUT


def start() -> Iterator[tuple[str, str]]:
    def seconds(line: list[str]) -> float:
        started = time.perf_counter()
        subprocess.run(line, capture_output=True, check=True)
        return time.perf_counter() - started

    lines = ([*FROM_CHECKOUT, "--help"], [sys.executable, "-c", "import pandas"])
    ours, pandas = (min(seconds(line) for _ in range(5)) for line in lines)
    yield "`splitsteps --help`, against importing pandas", f"{ours:.2f} s, {ours / pandas:.2f}×"


def large_json() -> Iterator[tuple[str, str]]:
    stream = random.Random(1)
    rows = ([stream.randrange(20) for _ in range(4)] for _ in range(20_000))
    lines = (f"{a},{b},{c},{d},{a + b + stream.gauss(0, 6) > 19}\n" for a, b, c, d in rows)
    with tempfile.TemporaryDirectory() as folder:
        table, out = Path(folder, "table.csv"), Path(folder, "rounds.json")
        table.write_text("a,b,c,d,y\n" + "".join(lines))
        for rounds in (20, 200):
            flags = f"--method adaboost --rounds {rounds} --format json".split()
            command = subprocess.Popen([*FROM_CHECKOUT, "ensemble", table, *flags, "--out", out])
            usage = os.wait4(command.pid, 0)[2]
            yield (
                f"JSON of {rounds} rounds on 20,000 rows",
                f"{out.stat().st_size / 1e6:.0f} MB written in {usage.ru_maxrss / 1e3:.0f} MB",
            )
