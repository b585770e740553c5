"""A tree drawn over its rows: regions in the plane of two numbers, or steps along one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ..tables.table import Floats, Ints
from ..trees.splits import Shape
from ..trees.tree import Node, Tree
from .blocks import Plot, Region, Series
from .scene import Scene
from .working import Working

MOST_POINTS = 1_500
MOST_LABELLED_POINTS = 30
MOST_BOXES = 600

Span = tuple[float, float]


def axes(tree: Tree) -> tuple[int, ...]:
    """The table's one or two attributes, or the only ones that the tree uses, if all numeric."""
    used = {node.split.attribute for node in tree.nodes.values() if node.split}
    sizes = (1, 2) if tree.settings.is_regression else (2,)
    for chosen in (set(range(len(tree.table.attributes))), used):
        columns = [tree.table.attributes[a] for a in chosen]
        if len(chosen) in sizes and all(c.is_numeric and len(c.labels) for c in columns):
            return tuple(sorted(chosen))
    return ()


def plane(
    scene: Scene, *, upto: Node | None = None, height: int, mark: Sequence[float] = ()
) -> Plot | None:
    """With the cuts up to that of the node `upto`. `mark` holds a row to point out."""
    along = axes(scene.tree)
    if not along or len(scene.tree.nodes) > MOST_BOXES:
        return None
    columns = [scene.table.attributes[a] for a in along]
    spot = [mark[a] for a in along] if len(mark) else [np.nan]
    spans = [
        _span(np.append(c.values(np.arange(len(c.codes))), x))
        for c, x in zip(columns, spot * 2, strict=False)
    ]
    boxes = list(_boxes(scene.tree, along, spans, upto))
    rows = _thinned(scene.tree.root.sample.rows)
    x = columns[0].values(rows)
    if len(along) == 1:
        assert scene.table.outcomes is not None
        ends = [(box[0], node) for node, box, is_cut in boxes if not is_cut]
        levels = [node.prediction for _, node in ends]
        fit = Series(
            "steps", [*(span[0] for span, _ in ends), spans[0][1]], [*levels, levels[-1]], style=0
        )
        series = [*_points(scene, rows, x, scene.table.outcomes[rows]), fit]
        if not np.isnan(spot[0]):
            level = next(node.prediction for span, node in ends if spot[0] <= span[1])
            series.append(Series("mark", spot, [level], texts=["?"]))
        return Plot(
            columns[0].name, scene.table.target.name, tuple(series), x_range=spans[0], height=height
        )
    regions = [
        Region(
            box[0], box[1], None if is_cut else _style(scene, node), current=is_cut and node is upto
        )
        for node, box, is_cut in boxes
        if is_cut or (node.split is None and not scene.is_regression)
    ]
    series = list(_points(scene, rows, x, columns[1].values(rows)))
    if not np.isnan(spot).any():
        series.append(Series("mark", spot[:1], spot[1:], texts=["?"]))
    titles = (columns[0].name, columns[1].name)
    return Plot(*titles, tuple(series), tuple(regions), spans[0], spans[1], height)


def trial_fit(scene: Scene, trial: Working) -> Plot | None:
    """The two means of a regression's trial cut, over the node's rows."""
    only_one = len(scene.table.attributes) == 1
    if not (scene.is_regression and only_one and trial.shape is Shape.THRESHOLD):
        return None
    assert scene.table.outcomes is not None and trial.split.cut is not None
    rows = _thinned(trial.known.sample.rows)
    x = trial.column.values(rows)
    low, high = _span(x)
    left, right = (part.sample.mean for part in trial.parts)
    fit = Series("steps", [low, trial.split.cut, high], [left, right, right], style=0)
    points = Series("points", x.tolist(), scene.table.outcomes[rows].tolist())
    return Plot("", scene.table.target.name, (points, fit), height=156)


def _style(scene: Scene, node: Node) -> int | None:
    return scene.outcome(node.prediction).style


def _thinned(rows: Ints) -> Ints:
    return rows[:: -(-len(rows) // MOST_POINTS)]


def _span(values: Floats) -> Span:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = (high / 12 - low / 12) or 1.0
    return low - margin, min(high + margin, float(np.finfo(float).max))


def _boxes(
    tree: Tree, along: tuple[int, ...], spans: list[Span], upto: Node | None
) -> Iterator[tuple[Node, list[Span], bool]]:
    """Left to right: the box of each node that is not cut, and each cut as a box with no width."""
    waiting = [(tree.root, spans)]
    while waiting:
        node, box = waiting.pop()
        if node.split is None or node.split.cut is None or (upto and node.id > upto.id):
            yield node, box, False
            continue
        axis, cut = along.index(node.split.attribute), node.split.cut
        low, high = box[axis]
        line, *halves = (
            [*box[:axis], s, *box[axis + 1 :]] for s in ((cut, cut), (low, cut), (cut, high))
        )
        yield node, line, True
        waiting += reversed(list(zip(tree.children(node), halves, strict=True)))


def _points(scene: Scene, rows: Ints, x: Floats, y: Floats) -> Iterator[Series]:
    groups = scene.table.target.codes[rows] * (not scene.is_regression)
    for k, style in enumerate([None] if scene.is_regression else scene.styles):
        chosen = (groups == k) & ~np.isnan(x) & ~np.isnan(y)
        labelled = len(rows) <= MOST_LABELLED_POINTS and not scene.is_regression
        ids = [scene.table.ids[row] for row in rows[chosen]] if labelled else []
        yield Series("points", x[chosen].tolist(), y[chosen].tolist(), style=style, texts=ids)
