"""New rows, as typed or uploaded, read as the tree's own table was."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ..tables.columns import UNSEEN, typed_values
from ..tables.document import Source, read_frame
from ..tables.frame import tidy
from ..tables.reading import Frame, Reading
from ..tables.table import Floats, Table
from ..wording import InputError
from .predict import Forecast
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Query:
    """One row: each attribute's value as typed, and as a test sees it."""

    texts: tuple[str, ...]
    values: Floats

    def forecast(self, tree: Tree) -> Forecast:
        return Forecast(tree, self.values[:, None])


def query(table: Table, given: Mapping[str, str]) -> Query:
    """An attribute that is not given is unknown. The id and the target are ignored."""
    texts = [""] * len(table.attributes)
    for name, text in given.items():
        if name not in (table.target.name, table.id_name):
            texts[table.attribute(name)] = tidy(text)
    pairs = zip(table.attributes, texts, strict=True)
    return Query(tuple(texts), np.array([typed_values(c, [text])[0] for c, text in pairs]))


def query_of_row(table: Table, row: int) -> Query:
    return query(table, {column.name: column.label(row) or "" for column in table.attributes})


@dataclass(frozen=True, eq=False)
class Batch:
    """A table of new rows with the tree's answers. `truth` is its target column, if it has one."""

    frame: Frame
    forecast: Forecast
    truth: Sequence[str] | None
    unseen: dict[str, list[str]]


def predict_table(tree: Tree, source: Source, own: Reading) -> Batch:
    """Columns are matched by name, in any order. `own` is how the tree's table was read."""
    table = tree.table
    names = [column.name for column in table.attributes]
    frame = _frame_with(names, source, own)
    if absent := [name for name in names if name not in frame.names]:
        raise InputError("predict.lacks-column", absent=absent, names=list(frame.names))
    cells = dict(zip(frame.names, frame.columns, strict=True))
    values = np.array([typed_values(c, cells[c.name], frame.lines) for c in table.attributes])
    unseen = {
        column.name: list(dict.fromkeys(np.array(cells[column.name])[row == UNSEEN].tolist()))
        for column, row in zip(table.attributes, values, strict=True)
        if not column.is_numeric and (row == UNSEEN).any()
    }
    return Batch(frame, Forecast(tree, values), cells.get(table.target.name), unseen)


def _frame_with(names: Sequence[str], source: Source, own: Reading) -> Frame:
    """The file as it reads by itself, or as the tree's was read, or with no header."""
    alone = Reading(header=True, decimal=own.decimal)
    for reading in (alone, own, replace(alone, header=False)):
        with suppress(InputError):
            if set(names) & set((frame := read_frame(source, reading)).names):
                return frame
    return read_frame(source, alone)
