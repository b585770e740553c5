"""The finished confusion matrix, the rows in each cell, and the scores that are read off it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from ...steps import blocks as b
from ...steps.blocks import Block, GridRow, Note, Panel, Slide
from ...trees.paths import joined
from . import formulas
from .formulas import RATES
from .matrix import MATRIX, Cell, cell_name, matrix_grid, matrix_picture, outcome_in, rows_in
from .scene import MOST_VALUES_SHOWN, AssessmentScene

ACCURACY = "accuracy"


def _picture(
    scene: AssessmentScene, lit: Sequence[Cell] = (), positive: int | None = None
) -> Panel:
    blocks = (matrix_picture(scene, lit=lit, positive=positive),)
    return Panel(scene.say("term.confusion"), blocks)


def matrix_step(scene: AssessmentScene) -> Slide:
    say, matrix, order = scene.say, scene.matrix, scene.class_order
    whole, right = matrix.weights.sum(), matrix.weights.trace()
    told = {
        "n": scene.count(whole),
        "right": scene.count(right),
        "wrong": scene.count(whole - right),
    }
    blocks: list[Block] = [
        matrix_grid(replace(matrix, classes=scene.table.classes), say, order),
        Note(say("evaluate.matrix-note"), "aside"),
    ]
    if len(order) == 2:

        def row(cell: Cell) -> GridRow:
            name = say(f"evaluate.{outcome_in(scene, cell)}")
            classes = (scene.target.classes[k] for k in cell)
            count = scene.count(matrix.weights[cell])
            return GridRow((name, *classes, count), go=cell_name(scene, cell))

        positive = say("evaluate.positive-is", name=scene.table.classes[order[0]])
        heads = (positive, *map(say, ("evaluate.true", "evaluate.predicted", "grow.count")))
        blocks.append(b.Grid(heads, tuple(map(row, product(order, order))), compact=True))
    headline = say("evaluate.matrix", **told)
    return scene.slide(MATRIX, say("term.confusion"), headline, _picture(scene), *blocks)


def cell_step(scene: AssessmentScene, cell: Cell) -> Slide:
    say, positions = scene.say, rows_in(scene, cell)
    columns = scene.table.attributes[: MOST_VALUES_SHOWN - 1]

    def row(i: int) -> GridRow:
        position = positions.item(i)
        values = (c.label(scene.tested.sample.rows.item(position)) or "?" for c in columns)
        return GridRow((scene.chip(position), *values), go=scene.row_step(position))

    truth, said = (scene.table.classes[k] for k in cell)
    headline = say(
        "evaluate.cell", n=scene.count(scene.matrix.weights[cell]), truth=truth, said=said
    )
    listing = b.Listing("", ("", *(column.name for column in columns)), len(positions), row)
    blocks = [listing] if len(positions) else [Note(say("evaluate.empty-cell"), "aside")]
    outcome = outcome_in(scene, cell)
    where = say(f"evaluate.{outcome}" if outcome else "term.confusion")
    return scene.slide(cell_name(scene, cell), where, headline, _picture(scene, [cell]), *blocks)


def accuracy_step(scene: AssessmentScene) -> Slide:
    say, matrix, term = scene.say, scene.matrix, scene.say("term.test-accuracy")
    line, sizes = formulas.accuracy(matrix), matrix.weights.sum(axis=1)
    lazy = {
        "name": scene.table.classes[sizes.argmax()],
        "share": scene.score(sizes.max() / sizes.sum()),
    }
    return scene.slide(
        ACCURACY,
        term,
        say("evaluate.accuracy", score=scene.score_of(scene.tested)),
        _picture(scene, [(k, k) for k in scene.class_order]),
        Note(say("evaluate.accuracy-note"), "aside"),
        scene.target.concluding(line),
        Note(say("evaluate.baseline", **lazy), "aside"),
        question=say("evaluate.score?", term=term),
    )


def rate_step(scene: AssessmentScene, rate: str, k: int) -> Slide:
    """Precision, recall or F1, with class k as the positive one."""
    say, matrix, order = scene.say, scene.matrix, scene.class_order
    line, term, positive = RATES[rate](matrix, k), say(f"term.{rate}"), scene.table.classes[k]
    column = [(other, k) for other in order] * (rate != "recall")
    row = [(k, other) for other in order] * (rate != "precision")
    tp, fp, fn = matrix.outcomes(k)
    blocks: list[Block] = [Note(say(f"evaluate.{rate}-note", name=positive), "aside")]
    if line is None:
        headline = say("evaluate.undefined", term=term)
        blocks.append(Note(say(f"evaluate.{rate}-undefined", name=positive)))
    else:
        among = scene.count(tp + (fp if rate == "precision" else fn))
        told = {"name": positive, "tp": scene.count(tp), "n": among}
        headline = say(f"evaluate.{rate}", value=scene.number(line.value), **told)
        macro = [formulas.macro_f1(matrix)] * (rate == "f1" and len(order) > 2)
        blocks.append(scene.target.concluding(line, *macro))
    slide = scene.slide(
        rate_name(scene, rate, k),
        term,
        headline,
        _picture(scene, [*column, *row], k),
        *blocks,
        _by_class(scene, rate, k),
        question=say("evaluate.rate?", term=term, name=positive),
    )
    return replace(slide, right_if_asked=Panel("", blocks))


def rate_name(scene: AssessmentScene, rate: str, k: int) -> str:
    table = scene.assessment.table
    return rate if k == table.positive else joined((rate, table.classes[k]))


def _by_class(scene: AssessmentScene, rate: str, current: int) -> b.Listing:
    """The rates so far, with each class in turn as the positive one."""
    matrix, order = scene.matrix, scene.class_order
    rates = list(RATES)[: list(RATES).index(rate) + 1]

    def row(i: int) -> GridRow:
        k = order[i]
        lines = (RATES[name](matrix, k) for name in rates)
        values = (scene.number(line.value) if line else "—" for line in lines)
        texts = [*map(scene.count, matrix.outcomes(k)), *values]
        return GridRow((scene.target.classes[k], *texts), k == current, rate_name(scene, rate, k))

    heads = (scene.say("evaluate.positive"), "TP", "FP", "FN", *("P", "R", "F1")[: len(rates)])
    return b.Listing("", heads, len(order), row)
