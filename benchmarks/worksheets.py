"""Setting homework and marking it, each as a whole process."""

import math
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from driving import FROM_CHECKOUT

FIVE_FEATURES = "--algorithm c4.5 --rows 14 --with numeric,missing,disagree,empty-branch,pruning"
ORDERS = {"the defaults": "", "C4.5, five features": FIVE_FEATURES}
STUDENTS = 200


def timed(line: str, *more: object) -> str:
    started = time.perf_counter()
    subprocess.run(
        [*FROM_CHECKOUT, *line.split(), *map(str, more)], capture_output=True, check=True
    )
    return f"{time.perf_counter() - started:.1f} s"


def sixty() -> Iterator[tuple[str, str]]:
    for name, flags in ORDERS.items():
        with tempfile.TemporaryDirectory() as folder:
            yield (
                f"60 worksheets, {name}",
                timed(f"worksheet --seed 1 --variants 60 {flags} --out", folder),
            )


def marking() -> Iterator[tuple[str, str]]:
    """There are 200 variants, and three numbers in ten are wrong."""
    stream = random.Random(0)

    def answered(right: str) -> str:
        if not right[-1].isdigit():
            return right
        factor = stream.choices([1, math.log(2), stream.random()], [7, 2, 1])[0]
        return f"{float(right) * factor:.3f}"

    for name, flags in ORDERS.items():
        with tempfile.TemporaryDirectory() as folder:
            timed(f"worksheet --seed 1 --variants {STUDENTS} --no-working {flags} --out", folder)
            answers = pd.read_csv(Path(folder, "answers.csv"), dtype=str)
            for students in (STUDENTS, 10 * STUDENTS):
                forms = (
                    answers.assign(answer=answers.answer.map(answered)).pivot(
                        index="variant", columns="question", values="answer"
                    )
                    for _ in range(students // STUDENTS)
                )
                form = pd.concat(forms).assign(student=range(students))
                form.to_csv(path := Path(folder, "class.csv"))
                yield f"{students:,} students marked, {name}", timed("mark", folder, path)
