"""The benchmarks' table: 10 numeric and 10 categorical columns, 3 classes, 10% label noise."""

from __future__ import annotations

import numpy as np
import pandas as pd


def noisy_table(rows: int) -> pd.DataFrame:
    stream = np.random.default_rng(0)
    numbers, codes = stream.normal(size=(10, rows)).round(4), stream.integers(0, 4, (10, rows))
    score = numbers[0] + 0.7 * numbers[1] - 0.5 * numbers[2] + (codes[0] == 1) - (codes[1] == 2)
    classes = np.digitize(score, [-0.6, 0.6])
    classes = np.where(stream.random(rows) < 0.1, stream.integers(0, 3, rows), classes)
    return pd.DataFrame(
        {
            **{f"x{i}": column for i, column in enumerate(numbers)},
            **{f"c{i}": np.array(list("pqrs"))[column] for i, column in enumerate(codes)},
            "y": np.array(list("ABC"))[classes],
        }
    )


def wide_table() -> pd.DataFrame:
    """50 rows of noise, in 500 columns of which half are numeric."""
    stream = np.random.default_rng(0)
    columns = {
        f"x{i}": stream.normal(size=50).round(2) if i % 2 else stream.choice(list("pqr"), 50)
        for i in range(499)
    }
    return pd.DataFrame({**columns, "y": stream.choice(list("AB"), 50)})
