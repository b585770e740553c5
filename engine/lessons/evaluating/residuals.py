"""The scores of a regression, beside the predictions drawn against the truth."""

import numpy as np

from ...evaluation.scores import Residuals
from ...steps.blocks import GridRow, Listing, Note, Panel, Plot, Series, Slide
from ..plane import MOST_LABELLED_POINTS, MOST_POINTS, span_of
from . import formulas
from .scene import AssessmentScene

SCORES = ("mse", "mae", "r2")


def fit_picture(scene: AssessmentScene, start: int = 0, stop: int | None = None) -> Plot:
    """The tested rows from `start` to `stop`, each with its error; those before them are faint."""
    tested = scene.tested
    span = span_of(np.append(tested.truth, tested.predictions))
    shown = np.arange(len(tested))[: stop : -(-len(tested) // MOST_POINTS)]
    series = [Series("line", span, span, faint=True, dashed=True)]
    for positions, faint in ((shown[shown < start], True), (shown[shown >= start], False)):
        x, y = tested.truth[positions].tolist(), tested.predictions[positions].tolist()
        go = []
        if len(tested) <= MOST_LABELLED_POINTS and not faint:
            series += (Series("line", [a, a], [a, b], style=1) for a, b in zip(x, y, strict=True))
            go = list(map(scene.row_step, positions.tolist()))
        series.append(Series("points", x, y, style=0, faint=faint, go=go))
    titles = (scene.say("evaluate.true-value"), scene.say("evaluate.predicted-value"))
    return Plot(*titles, tuple(series), (), span, span)


def score_step(scene: AssessmentScene, name: str) -> Slide:
    say, errors = scene.say, scene.assessment.scores
    assert isinstance(errors, Residuals)
    line = {"mse": formulas.mse, "mae": formulas.mae, "r2": formulas.r2}[name](errors)
    picture = Panel(say("evaluate.fit"), (fit_picture(scene),), say("evaluate.fit-hint"))
    where = say(f"term.{name}")
    if line is None:
        note = Note(say("evaluate.r2-undefined-note"))
        return scene.slide(name, where, say("evaluate.undefined", term=where), picture, note)
    note = Note(say(f"evaluate.{name}-note", mean=scene.number(errors.mean)), "aside")
    earlier = [formulas.variance(errors)] * (name == "r2")
    blocks = (note, scene.target.concluding(*earlier, line))
    return scene.slide(
        name,
        where,
        say(f"evaluate.{name}", value=scene.number(line.value)),
        picture,
        *blocks,
        *([] if earlier else [_errors_listed(scene, squared=name == "mse")]),
        question=say("evaluate.score?", term=where),
    )


def _errors_listed(scene: AssessmentScene, *, squared: bool) -> Listing:
    tested, number = scene.tested, scene.number

    def row(i: int) -> GridRow:
        gap = tested.predictions.item(i) - tested.truth.item(i)
        truth = scene.table.target.label(tested.sample.rows.item(i)) or ""
        error = number(gap**2 if squared else abs(gap))
        cells = (scene.chip(i), number(tested.predictions.item(i)), truth, error)
        return GridRow(cells, go=scene.row_step(i))

    heads = (
        "",
        scene.say("evaluate.predicted-value") + " f",
        scene.say("evaluate.true-value") + " y",
    )
    return Listing("", (*heads, "(f − y)²" if squared else "|f − y|"), len(tested), row)
