"""The confusion matrix: as a table, and as a picture with each row in its cell."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

import numpy as np

from ...evaluation.scores import Confusion
from ...maths.numbers import counted
from ...steps.blocks import Block, Grid, GridRow, Listing, Plot, Point, Region, Series, grid
from ...tables.table import Ints
from ...trees.paths import joined
from ...wording import Voice
from ..plane import box, edges
from .formulas import amount
from .scene import AssessmentScene

MATRIX = "matrix"
MOST_CLASSES_DRAWN = 8
CHIPS_ACROSS = {2: 5, 3: 3}  # by the number of classes; a cell holds two lines of chips
LONGEST_ID = 3
GAP = 0.015
OUTCOMES = {(True, True): "TP", (True, False): "FN", (False, True): "FP", (False, False): "TN"}

Cell = tuple[int, int]  # the true class, and the predicted one


def matrix_grid(matrix: Confusion, say: Voice, order: Sequence[int] = ()) -> Grid:
    """With its totals."""
    codes = list(order) or list(range(len(matrix.classes)))
    names, total = [matrix.classes[k] for k in codes], say("evaluate.total")
    weights = matrix.weights[np.ix_(codes, codes)]
    lines = (
        (name, *(counted(amount(x), say.digits) for x in (*line, line.sum())))
        for name, line in zip([*names, total], [*weights, weights.sum(axis=0)], strict=True)
    )
    return grid((say("predict.confusion-corner"), *names, total), *lines, compact=len(codes) > 3)


def cell_name(scene: AssessmentScene, cell: Cell) -> str:
    return joined((MATRIX, *(scene.assessment.table.classes[k] for k in cell)))


def outcome_in(scene: AssessmentScene, cell: Cell, positive: int | None = None) -> str:
    """TP, FN, FP or TN; of more than two classes, nothing."""
    positive = scene.assessment.table.positive if positive is None else positive
    is_binary = len(scene.target.classes) == 2
    return OUTCOMES[cell[0] == positive, cell[1] == positive] if is_binary else ""


def rows_in(scene: AssessmentScene, cell: Cell, upto: int | None = None) -> Ints:
    """Their positions among the tested rows."""
    tested = scene.tested
    return np.flatnonzero((tested.truth[:upto] == cell[0]) & (tested.predictions[:upto] == cell[1]))


def matrix_picture(
    scene: AssessmentScene,
    upto: int | None = None,
    lit: Collection[Cell] = (),
    newest: int | None = None,
    *,
    positive: int | None = None,
    linked: bool = True,
) -> Block:
    """Of the first `upto` tested rows. The `newest` is ringed, and cells not `lit` fade."""
    order, say = scene.class_order, scene.say
    matrix = scene.tested.only(slice(upto)).scores
    assert isinstance(matrix, Confusion)
    if len(order) > MOST_CLASSES_DRAWN:
        return _cells_listed(scene, matrix, lit)
    with_chips, n = _has_room_for_chips(scene), len(order)
    series: list[Series] = []
    regions: list[Region] = []
    for (i, true), (x, said) in product(enumerate(order), repeat=2):
        cell, y = (true, said), n - 1 - i
        is_faded = bool(lit) and cell not in lit and newest is None
        corners = box((x + GAP, x + 1 - GAP), (y + 2 * GAP, y + 1 - 2 * GAP))
        style = scene.target.classes[true].style if true == said else None
        strength = (1.4 if style is None else 0.9) * (0.35 if is_faded else 1)
        regions.append(Region(corners, style, strength=strength))
        regions += edges(corners) if cell in lit else ()
        text = " = ".join(
            filter(None, (outcome_in(scene, cell, positive), scene.count(matrix.weights[cell])))
        )
        series.append(
            Series(
                "label",
                [x + 0.5],
                [y + (0.8 if with_chips else 0.5)],
                texts=[text],
                go=[cell_name(scene, cell)] * linked,
                faint=is_faded or not matrix.weights[cell],
                areas=[1.6 if with_chips or n > 4 else 2.5],
            )
        )
        if with_chips:
            inside = rows_in(scene, cell, upto).tolist()
            series += _chips(scene, inside, (x, y), newest, faint=is_faded, linked=linked)
    names = [scene.target.classes[k].text for k in order]
    return Plot(
        say("evaluate.predicted"),
        say("evaluate.true"),
        tuple(series),
        tuple(regions),
        (0, n),
        (0, n),
        x_ticks=tuple((i + 0.5, name) for i, name in enumerate(names)),
        y_ticks=tuple((n - i - 0.5, name) for i, name in enumerate(names)),
    )


def _has_room_for_chips(scene: AssessmentScene) -> bool:
    sample, room = scene.tested.sample, 2 * CHIPS_ACROSS.get(len(scene.target.classes), 0)
    if scene.matrix.weights.max() > room or (sample.weights != 1).any():
        return False
    return all(len(scene.table.ids[row]) <= LONGEST_ID for row in sample.rows.tolist())


def _chips(
    scene: AssessmentScene,
    positions: list[int],
    corner: Point,
    newest: int | None,
    *,
    faint: bool,
    linked: bool,
) -> Iterator[Series]:
    """They fill a cell line by line, so that none moves when the next one comes."""
    if not positions:
        return
    across, chips = CHIPS_ACROSS[len(scene.target.classes)], list(map(scene.chip, positions))
    lines, places = np.divmod(np.arange(len(positions)), across)
    x = (corner[0] + 0.06 + 0.88 * (places + 0.5) / across).tolist()
    y = (corner[1] + 0.52 - 0.3 * lines).tolist()
    go = list(map(scene.row_step, positions)) * linked
    texts = [chip.text for chip in chips]
    yield Series("label", x, y, style=chips[0].style, texts=texts, go=go, faint=faint)
    if newest == positions[-1]:
        yield Series("ring", x[-1:], y[-1:], areas=[3.2])


def _cells_listed(scene: AssessmentScene, matrix: Confusion, lit: Collection[Cell]) -> Listing:
    """Of very many classes, the cells that hold any rows."""
    cells = [(true, said) for true, said in np.argwhere(matrix.weights).tolist()]

    def row(i: int) -> GridRow:
        classes = (scene.target.classes[k] for k in cells[i])
        count = scene.count(matrix.weights[cells[i]])
        return GridRow((*classes, count), cells[i] in lit, cell_name(scene, cells[i]))

    heads = map(scene.say, ("evaluate.true", "evaluate.predicted", "grow.count"))
    return Listing("", tuple(heads), len(cells), row)
