"""New rows, as typed or uploaded, in the form that a tree's tests read."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..tables.columns import TextColumn
from ..tables.document import Source, read_frame
from ..tables.frame import tidy
from ..tables.numbers import number
from ..tables.reading import Frame, Reading
from ..tables.table import MISSING, Column, Floats, Table
from ..wording import InputError
from .predict import Forecast
from .tree import Tree

UNSEEN = -2.0  # stands for a category that the table does not have


def encoded(column: Column, cells: Sequence[str], lines: Sequence[int] = ()) -> Floats:
    """Numbers, or codes; NaN where a value is missing."""
    text = TextColumn(column.name, cells, lines, Reading())
    if column.is_numeric:
        if len(text.word_rows):
            row = int(text.word_rows[0])
            key = "predict.word-on-line" if lines else "predict.word"
            raise InputError(key, name=column.name, word=cells[row], line=lines and lines[row])
        return np.append(text.numbers, math.nan)[text.codes]
    by_label = {label: float(code) for code, label in enumerate(column.labels)}
    by_number = {number(label): code for label, code in by_label.items()}  # 1.0 is the category 1
    return np.array(
        [
            by_label[cell]
            if cell in by_label
            else math.nan
            if code == MISSING
            else by_number.get(text.numbers[code], UNSEEN)
            for cell, code in zip(cells, text.codes.tolist(), strict=True)
        ]
    )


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
    values = [
        encoded(column, [text])[0] for column, text in zip(table.attributes, texts, strict=True)
    ]
    return Query(tuple(texts), np.array(values))


def query_of_row(table: Table, row: int) -> Query:
    return query(table, {column.name: column.label(row) or "" for column in table.attributes})


@dataclass(frozen=True, eq=False)
class Batch:
    """A table of new rows with the tree's answers. `truth` is its target column, if it has one."""

    frame: Frame
    forecast: Forecast
    truth: Sequence[str] | None
    unseen: dict[str, list[str]]


def predict_table(tree: Tree, source: Source) -> Batch:
    """Columns are matched by name, in any order."""
    table, reading = tree.table, Reading(header=True)
    frame = read_frame(source, reading)
    names = [column.name for column in table.attributes]
    if not set(names) & set(frame.names):
        frame = read_frame(source, replace(reading, header=False))
    if absent := [name for name in names if name not in frame.names]:
        raise InputError("predict.lacks-column", absent=absent, names=list(frame.names))
    cells = dict(zip(frame.names, frame.columns, strict=True))
    values = np.array([encoded(c, cells[c.name], frame.lines) for c in table.attributes])
    unseen = {
        column.name: list(
            dict.fromkeys(cells[column.name][i] for i in np.flatnonzero(row == UNSEEN).tolist())
        )
        for column, row in zip(table.attributes, values, strict=True)
        if not column.is_numeric and (row == UNSEEN).any()
    }
    return Batch(frame, Forecast(tree, values), cells.get(table.target.name), unseen)
