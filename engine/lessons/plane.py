"""A tree drawn over its rows: regions in the plane of two numbers, or steps along one."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..steps.blocks import Plot, Region, Series
from ..tables.table import Floats, Ints
from ..trees.tree import Node, Tree
from .scene import Scene
from .telling.working import Working

MOST_POINTS = 1_500
MOST_LABELLED_POINTS = 30
MOST_BOXES = 600

Span = tuple[float, float]


def axes(tree: Tree) -> tuple[int, ...]:
    """The table's one or two attributes, or the only ones that the tree uses, if all numeric.

    One is enough where the target is a number, and so can be the other axis.
    """
    used = {node.split.attribute for node in tree.forks if node.split}
    sizes = (2,) if tree.rules.target.classes else (1, 2)
    for chosen in (set(range(len(tree.table.attributes))), used):
        columns = [tree.table.attributes[a] for a in chosen]
        if len(chosen) in sizes and all(c.is_numeric and len(c.labels) for c in columns):
            return tuple(sorted(chosen))
    return ()


def plane(scene: Scene, *, upto: Node | None = None, mark: Sequence[float] = ()) -> Plot | None:
    """With the cuts up to that of the node `upto`. `mark` holds a row to point out."""
    along = axes(scene.tree)
    if not along or len(scene.tree.nodes) > MOST_BOXES:
        return None
    columns = [scene.table.attributes[a] for a in along]
    spot = [mark[a] if len(mark) else np.nan for a in along]
    spans = [_span(np.append(c.by_code, x)) for c, x in zip(columns, spot, strict=True)]
    boxes = list(_boxes(scene.tree, along, spans, upto))
    rows = _thinned(scene.tree.root.sample.rows)
    x = columns[0].values(rows)
    if len(along) == 1:
        ends = [(box[0], node.prediction) for node, box, is_cut in boxes if not is_cut]
        edges, levels = [span[0] for span, _ in ends], [level for _, level in ends]
        fit = Series("steps", [*edges, spans[0][1]], [*levels, levels[-1]], style=0)
        series = [*_points(scene, rows, x, scene.tree.rules.target.truth[rows]), fit]
        if not np.isnan(spot[0]):
            level = next(level for span, level in ends if spot[0] <= span[1])
            series.append(Series("mark", spot, [level], texts=["?"]))
        return Plot(columns[0].name, scene.table.target.name, tuple(series), x_range=spans[0])
    regions = []
    for node, box, is_cut in boxes:
        style = None if is_cut or node.split else scene.target.outcome(node.prediction).style
        if is_cut or style is not None:
            regions.append(Region(box[0], box[1], style, current=is_cut and node is upto))
    series = list(_points(scene, rows, x, columns[1].values(rows)))
    if not np.isnan(spot).any():
        series.append(Series("mark", spot[:1], spot[1:], texts=["?"]))
    return Plot(columns[0].name, columns[1].name, tuple(series), tuple(regions), spans[0], spans[1])


def trial_fit(scene: Scene, trial: Working) -> Plot | None:
    """The two means of a regression's trial cut, over the node's rows."""
    if len(scene.table.attributes) > 1 or not axes(scene.tree):
        return None
    sample = trial.known.sample
    rows = _thinned(sample.rows)
    x, y = scene.table.attributes[0].values(rows), scene.tree.rules.target.truth[rows]
    (low, high), (left, right) = _span(x), (part.sample.mean for part in trial.parts)
    fit = Series("steps", [low, trial.split.cut, high], [left, right, right], style=0)
    return Plot("", scene.table.target.name, (*_points(scene, rows, x, y), fit))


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
        if node.split is None or (upto and node.id > upto.id):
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
    styles = np.array(list(map(scene.target.style, rows)))
    labelled = len(rows) <= MOST_LABELLED_POINTS and scene.target.classes
    for style in [chip.style for chip in scene.target.classes] or [None]:
        chosen = (styles == style) & ~np.isnan(x) & ~np.isnan(y)
        ids = [scene.table.ids[row] for row in rows[chosen]] if labelled else []
        yield Series("points", x[chosen].tolist(), y[chosen].tolist(), style=style, texts=ids)
