"""A test with too many branches for a line each, such as an id."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .blocks import Grid, GridRow
from .measure import ems

MOST_LINES = 8
LINE_EMS = 44


def side_by_side(name: str, labels: Sequence[str], rows: Mapping[str, Sequence[str]]) -> list[Grid]:
    """A column for each branch, in as many tables as the width calls for."""
    columns = list(zip(labels, *rows.values(), strict=True))
    each = max(1, int(LINE_EMS // (max(ems(cell) for column in columns for cell in column) + 0.8)))
    grids = []
    for start in range(0, len(columns), each):
        heads, *lines = zip((name, *rows), *columns[start : start + each], strict=True)
        grids.append(Grid(heads, tuple(map(GridRow, lines)), compact=True))
    return grids
