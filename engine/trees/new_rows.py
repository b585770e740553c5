"""New rows, as typed or uploaded, read as the tree's own table was."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..spelling.lists import read_list
from ..tables.columns import UNSEEN, typed_values
from ..tables.document import Source
from ..tables.doubts import looks_transposed
from ..tables.formats import read_cells
from ..tables.frame import find_frame, tidy
from ..tables.reading import CHINESE, Frame, Reading
from ..tables.spellings import loosely
from ..tables.table import Column, Floats, Table
from ..wording import InputError, Message
from .implied import Implied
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
    tested = {loosely(column.name) for column in table.attributes}
    for name, text in given.items():
        is_untested = isinstance(table, Implied) and loosely(name) not in tested
        if name not in (*table.target.names, table.id_name) and not is_untested:
            texts[table.attribute(name)] = tidy(text)
    pairs = zip(table.attributes, texts, strict=True)
    return Query(tuple(texts), np.array([typed_values(c, [text])[0] for c, text in pairs]))


def read_row(text: str, table: Table) -> dict[str, str]:
    """`A=v,B=?`. A name may itself hold an equals sign, and a value that or a decimal comma."""
    names = sorted(
        (name for column in table.attributes for name in column.names), key=len, reverse=True
    )
    row: dict[str, str] = {}
    for item in read_list(text):
        name = next((name for name in names if item.startswith(name + "=")), None)
        if name is None and "=" not in (item := item.replace("＝", "=")):
            if not (row and item[0].isdigit()):
                raise InputError("predict.bad-row", item=item)
            row[next(reversed(row))] += f",{item}"
            continue
        name = name or item.partition("=")[0]
        row[name.strip()] = item[len(name) + 1 :]
    return row


def query_of_row(table: Table, row: int) -> Query:
    return query(table, {column.name: column.label(row) or "" for column in table.attributes})


@dataclass(frozen=True, eq=False)
class Batch:
    """A table of new rows with the tree's answers. `truth` is its target column, if it has one."""

    frame: Frame
    forecast: Forecast
    truth: Sequence[str] | None
    notices: list[Message]


class NewRows(NamedTuple):
    frame: Frame
    values: Floats
    notices: list[Message]


def new_rows(
    table: Table, trees: Iterable[Tree], source: Source, own: Reading, sheet: str | None = None
) -> NewRows:
    """Columns are matched by name, in any order. `own` is how the trees' table was read.

    Only the columns that the trees test are needed.
    """
    splits = (node.split for tree in trees for node in tree.forks)
    tested = sorted({a for split in splits if split for a in split.test.attributes})
    frame, notices = frame_with(table.attributes, source, own.but(sheet=sheet))
    cells = [cells_of(column, frame) for column in table.attributes]
    if absent := [table.attributes[a].name for a in tested if cells[a] is None]:
        raise InputError("predict.lacks-column", absent=absent, names=list(frame.names))
    values = np.full((len(cells), len(frame)), np.nan)
    for a in tested:
        column, texts = table.attributes[a], cells[a] or ()
        values[a] = typed_values(column, texts, frame.lines, notices)
        if not column.is_numeric and (is_unseen := values[a] == UNSEEN).any():
            unseen = list(dict.fromkeys(texts[i] for i in np.flatnonzero(is_unseen).tolist()))
            notices.append(Message("predict.unseen-in-table", name=column.name, values=unseen))
    return NewRows(frame, values, notices)


def predict_table(tree: Tree, source: Source, own: Reading, sheet: str | None = None) -> Batch:
    frame, values, notices = new_rows(tree.table, [tree], source, own, sheet)
    return Batch(frame, Forecast(tree, values), cells_of(tree.table.target, frame), notices)


def cells_of(column: Column, frame: Frame) -> Sequence[str] | None:
    """Under its own name, or else under the only one that is spelled alike."""
    found = dict(zip(frame.names, frame.columns, strict=True))
    alike = [name for name in found if loosely(name) in map(loosely, column.names)]
    return found.get(column.name) or (found[alike[0]] if len(alike) == 1 else None)


def frame_with(
    columns: Sequence[Column], source: Source, own: Reading
) -> tuple[Frame, list[Message]]:
    """The file as it reads by itself, or as the tree's was read, or with no header."""
    if isinstance(source, Frame):
        return source, list(source.notices)
    alone = Reading(header=True, decimal=own.decimal, sheet=own.sheet)
    alone = alone.but(encoding=CHINESE) if own.encoding == CHINESE else alone
    for reading in (alone, own, alone.but(header=False)):
        with suppress(InputError):
            frame = find_frame(cells := read_cells(source, reading), reading)
            is_on_its_side = own.transpose and reading is alone and looks_transposed(frame)
            if any(cells_of(column, frame) for column in columns) and not is_on_its_side:
                break
    else:
        frame = find_frame(cells := read_cells(source, alone), alone)
    blank = [line for line in cells.blank_lines if frame.lines[0] < line < frame.lines[-1]]
    notices = [Message("predict.blank-lines", lines=blank)] if blank else []
    return frame, [*frame.notices, *notices]
