"""Tables and trees for the tests."""

import os
import random
from pathlib import Path

import pytest

from engine.tables.builtin import open_table
from engine.tables.document import read
from engine.tables.reading import Reading
from engine.trees.algorithms import settings_from
from engine.trees.grow import grow
from engine.trees.settings import Settings

ROOT = Path(__file__).parents[1]
INPUTS = ROOT / "tests" / "inputs"
MORE = INPUTS / "more"
TABLE_4_2 = ("4", "5", "8", "9", "11", "12", "13")
MARKUP = INPUTS / "markup-in-labels.csv"
MARKUP_LABELS = [
    *("a_b 50%", "$price$ {x}", "<b>y</b> & z", '5"', "R&D", "=1+1", "![x](y)"),
    *("a\\", "<30>", "#^~|", "**yes**", ":red[no]"),
]


def builtin(name, reading=None, **settings):
    document, entry = open_table(str(name), reading or Reading())
    return grow(document.table, settings_from({}, entry).but(**settings))


def csv_of(columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join("?" if c is None else str(c) for c in row) for row in rows).encode()


def table_of(columns, **reading):
    """Each column is a list, or its cells with spaces between them."""
    lists = {k: v.split() if isinstance(v, str) else v for k, v in columns.items()}
    return read("test", csv_of(lists), Reading(header=True, **reading)).table


def tree_of(columns, **settings):
    return grow(table_of(columns), Settings(**settings))


def random_columns(seed, *, missing=0.0, numeric_target=False, rows=None):
    """Few distinct values, so that ties and empty branches are common."""
    stream = random.Random(seed)
    n = rows or stream.randint(6, 24)
    columns = {}
    for a in range(stream.randint(2, 4)):
        words = list("pqrs"[: stream.randint(2, 4)])
        pool = words if stream.random() < 0.5 else [k / 4 + 0.1 for k in range(9)]
        cells = [None if stream.random() < missing else stream.choice(pool) for _ in range(n)]
        columns[f"a{a}"] = [pool[0], pool[0], *cells[2:]]
    classes = [k / 2 for k in range(12)] if numeric_target else "XYZ"[: stream.randint(2, 3)]
    return {**columns, "y": [stream.choice(classes) for _ in range(n)]}


def gains(node):
    return [candidate.gain for candidate in node.candidates]


def require(present, what):
    """A tool may be absent from a user's machine, but never from CI."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
