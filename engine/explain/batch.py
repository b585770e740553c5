"""What a tree made of a whole table of new rows."""

from __future__ import annotations

from collections import Counter

import numpy as np

from ..tables.columns import TextColumn
from ..tables.document import typed_frame
from ..tables.reading import Frame, Reading
from ..trees.queries import UNSEEN, Batch, encoded
from ..wording import Voice
from .blocks import Block, Grid, GridRow, Note
from .outcome_steps import score_text

MOST_TRUE_CLASSES = 60


def with_predictions(batch: Batch, say: Voice) -> Frame:
    """The uploaded columns, then the prediction and each class's share."""
    tree, forecast = batch.forecast.tree, batch.forecast
    names = [say("predict.column")]
    columns: list[list[object]] = [forecast.predictions().tolist()]
    if not tree.settings.is_regression:
        columns = [[tree.table.classes[int(k)] for k in forecast.predictions()]]
        names += [f"P({name})" for name in tree.table.classes]
        columns += forecast.totals.T.round(12).tolist()
    return typed_frame([*batch.frame.names, *names], [*batch.frame.columns, *columns])


def report(batch: Batch, say: Voice) -> tuple[str, list[Block]]:
    """A headline, and the confusion matrix if the right answers are known."""
    tree, predictions = batch.forecast.tree, batch.forecast.predictions()
    target = tree.table.target
    said = [say.tell(message) for message in batch.frame.notices]
    said += [say("predict.unseen-in-table", name=n, values=v) for n, v in batch.unseen.items()]
    blocks: list[Block] = [Note(text, "aside") for text in said]
    cells = batch.truth or [""] * len(batch.frame)
    text = TextColumn(target.name, cells, batch.frame.lines, Reading())
    truth = (
        np.append(text.numbers, np.nan)[text.codes]
        if tree.settings.is_regression
        else encoded(target, cells)
    )
    known = np.flatnonzero(~np.isnan(truth))
    if len(known) == 0:
        return say("predict.rows-done", n=len(cells)), [
            *blocks,
            Note(say("predict.no-truth", name=target.name), "aside"),
        ]
    if len(known) < len(cells):
        blocks.append(
            Note(say("predict.some-truth", n=len(cells) - len(known), name=target.name), "aside")
        )
    misses = predictions[known] - truth[known]
    if tree.settings.is_regression:
        score = score_text(say, tree, float(misses @ misses), len(known))
        return say("predict.rows-error", n=len(cells), score=score), blocks
    labels = [
        cells[i] if truth[i] == UNSEEN else target.labels[int(truth[i])] for i in known.tolist()
    ]
    pairs = Counter(zip(labels, predictions[known].astype(int).tolist(), strict=True))
    rows = tuple(
        GridRow(
            (
                label,
                *(_count(pairs[label, k], label == name) for k, name in enumerate(target.labels)),
            )
        )
        for label in list(dict.fromkeys([*target.labels, *labels]))[:MOST_TRUE_CLASSES]
    )
    matrix = Grid((say("predict.confusion-corner"), *target.labels), rows)
    score = score_text(say, tree, float((misses != 0).sum()), len(known))
    return say("predict.rows-accuracy", n=len(cells), score=score), [matrix, *blocks]


def _count(n: int, right: bool) -> str:
    return f"{n} ✓" if right else str(n)
