"""What a tree made of a whole table of new rows."""

from typing import Any

import numpy as np

from ...steps.blocks import Block, Note
from ...tables.document import typed_frame
from ...tables.reading import Frame
from ...trees.new_rows import Batch
from ...wording import Voice
from ..scene import Scene


def with_predictions(batch: Batch, say: Voice, *, rounded: bool = False) -> Frame:
    """The uploaded columns, then the prediction and each class's share; `rounded`, to be read."""
    forecast, target = batch.forecast, batch.forecast.target
    shown = dict(zip(target.classes, forecast.tree.table.shown(say).classes, strict=False))
    names = [*batch.frame.names, say("predict.column"), *(f"P({c})" for c in shown.values())]
    outcomes = [shown.get(str(x), x) for x in map(target.outcome, forecast.predictions().tolist())]
    shares = forecast.totals.T[: len(target.classes)].round(12).tolist()
    added: list[list[Any]] = [outcomes, *shares]
    if rounded:
        number = Scene(forecast.tree, say).number
        added = [[x if isinstance(x, str) else number(x) for x in column] for column in added]
    return typed_frame(names, [*batch.frame.columns, *added])


def report(batch: Batch, say: Voice) -> tuple[str, list[Block]]:
    """A headline, and the confusion matrix if the right answers are known."""
    scene, n = Scene(batch.forecast.tree, say), len(batch.frame)
    target, name, cells = scene.target, scene.table.target.name, batch.truth or [""] * n
    notices = [scene.tree.table.tell(notice, say) for notice in batch.notices]
    truth = target.truth(cells)
    known = np.flatnonzero(~np.isnan(truth))
    if len(known) < n:
        key = "predict.some-truth" if len(known) else "predict.no-truth"
        notices.append(say(key, n=n - len(known), name=name))
    notes: list[Block] = [Note(text, "aside") for text in notices]
    if len(known) == 0:
        return say("predict.rows-done", n=n), notes
    predictions = batch.forecast.predictions(known)
    score = target.score(float(target.target.errors(predictions, truth[known]).sum()), len(known))
    matrix = target.confusion((cells[i] for i in known.tolist()), predictions)
    return say(f"predict.rows-{target.kind}", n=n, score=score), [*matrix, *notes]
