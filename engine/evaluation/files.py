"""A file of test rows, read as the model's own table was."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..tables.columns import UNSEEN, TextColumn, typed_values
from ..tables.document import Document, Source
from ..tables.reading import Frame, Role
from ..tables.table import MISSING, Column, Floats, Table
from ..tables.weights import by_class, weights_in
from ..trees.new_rows import cells_of, frame_with
from ..trees.sample import Sample
from ..wording import InputError, Message
from .models import Learner


def read_test_rows(
    document: Document, learner: Learner, source: Source, sheet: str | None
) -> tuple[Table, list[Message]]:
    """Columns are matched by name. The table's own values and classes keep their codes."""
    own = learner.table_for(document.table)
    is_classes = bool(learner.unfitted(own).target.classes)
    frame, notices = frame_with(own.attributes, source, document.reading.but(sheet=sheet))

    def cells(role: Role) -> list[Sequence[str] | None]:
        pairs = zip(document.frame.names, document.typed.roles, strict=True)
        return [_named(name, frame) for name, its_role in pairs if its_role == role]

    def amounts(name: str, texts: Sequence[str]) -> Floats:
        return weights_in(TextColumn(name, texts, frame.lines, document.reading), texts)

    found = {column.name: cells_of(column, frame) for column in own.attributes}
    truth = cells_of(own.target, frame)
    is_counted = truth is None and "count" in document.typed.roles
    wanted = {k: _named(k, frame) for k in own.classes} if is_counted else {own.target.name: truth}
    if absent := [name for name, texts in (found | wanted).items() if texts is None]:
        raise InputError("evaluate.lacks-column", absent=absent, names=list(frame.names))

    ids = next(filter(None, cells("id")), None)
    is_named = ids is not None and all(ids) and len(set(ids)) == len(ids)
    weighing = next(filter(None, cells("weight")), None)
    weights = amounts(document.reading.weight or "", weighing) if weighing else None
    table = replace(
        own,
        ids=ids if ids and is_named else [str(i + 1) for i in range(len(frame))],
        attributes=tuple(_column(c, found[c.name] or (), frame, notices) for c in own.attributes),
        outcomes=None,
        unclassed=(),
        inherited_places=own.class_places,
        weights=weights,
    )
    if is_counted:
        counts = np.array([amounts(name, texts or ()) for name, texts in wanted.items()])
        counted = by_class(table, own.classes, (counts * Sample.of(table).weights).T)
        target = replace(own.target, codes=counted.target.codes)
        parts = {"ids": counted.ids, "attributes": counted.attributes, "weights": counted.weights}
        table = replace(table, target=target, **parts)  # type: ignore[arg-type]
    else:
        column = own.target if is_classes else replace(own.target, labels=(), numbers=np.empty(0))
        target = _column(column, truth or (), frame, notices)
        outcomes = None if is_classes else target.by_code[target.codes]
        places = (*own.class_places, *range(len(own.classes), len(target.labels)))
        table = replace(table, target=target, outcomes=outcomes, inherited_places=places)
    if is_classes:  # a class that is new here is not the positive one
        table = replace(table, named_positive=own.classes[own.positive])
    return _answerable(table, notices), notices


def _named(name: str, frame: Frame) -> Sequence[str] | None:
    return cells_of(Column(name, np.empty(0, np.intp), ()), frame)


def _column(own: Column, cells: Sequence[str], frame: Frame, notices: list[Message]) -> Column:
    values = typed_values(own, cells, frame.lines, notices)
    codes = np.full(len(cells), MISSING)
    known = np.flatnonzero(~np.isnan(values))
    if own.is_numeric:
        numbers, first, codes[known] = np.unique(
            values[known], return_index=True, return_inverse=True
        )
        labels = [cells[i] for i in known[first].tolist()]
    else:
        codes[known] = values[known]
        new: dict[str, int] = {}
        for i in np.flatnonzero(values == UNSEEN).tolist():
            codes[i] = new.setdefault(cells[i], len(own.labels) + len(new))
        if new:
            notices.append(Message("evaluate.unseen", name=own.name, values=list(new)))
        numbers, labels = None, [*own.labels, *new]
    column = replace(own, codes=codes, labels=labels, numbers=numbers, translated=None)
    if (other := own.translated) is None:
        return column
    words = labels if own.is_numeric else [*other.labels, *labels[len(other.labels) :]]
    return replace(column, translated=replace(column, name=other.name, labels=words))


def _answerable(table: Table, notices: list[Message]) -> Table:
    """Without the rows that have no right answer, or no weight."""
    is_known = table.target.codes != MISSING
    if not is_known.all():
        n = int((~is_known).sum())
        notices.append(Message("predict.some-truth", n=n, name=table.target.name))
    rows = np.flatnonzero(is_known & (Sample.of(table).weights > 0))
    if not len(rows):
        raise InputError("predict.no-truth", name=table.target.name)

    def kept(column: Column) -> Column:
        translated = column.translated and replace(column.translated, codes=column.codes[rows])
        return replace(column, codes=column.codes[rows], translated=translated)

    return replace(
        table,
        ids=[table.ids[row] for row in rows.tolist()],
        attributes=tuple(map(kept, table.attributes)),
        target=kept(table.target),
        outcomes=None if table.outcomes is None else table.outcomes[rows],
        weights=None if table.weights is None else table.weights[rows],
    )
