"""Sixty variants, with their question sheets and keys."""

import subprocess
import tempfile
import time
from collections.abc import Iterator

from driving import FROM_CHECKOUT

FIVE_FEATURES = "--algorithm c4.5 --rows 14 --with numeric,missing,disagree,empty-branch,pruning"


def sixty() -> Iterator[tuple[str, str]]:
    for name, flags in (("the defaults", ""), ("C4.5, five features", FIVE_FEATURES)):
        with tempfile.TemporaryDirectory() as folder:
            words = ["worksheet", "--seed", "1", "--variants", "60", "--out", folder]
            started = time.perf_counter()
            subprocess.run(
                [*FROM_CHECKOUT, *words, *flags.split()], capture_output=True, check=True
            )
        yield f"60 worksheets, {name}", f"{time.perf_counter() - started:.1f} s"
