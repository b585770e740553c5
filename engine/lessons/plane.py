"""A tree drawn over its rows: regions in the plane of two numbers, or steps along one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..steps.blocks import Plot, Point, Region, Series
from ..tables.table import Floats, Ints
from ..trees.sample import Sample
from ..trees.splits import Split
from ..trees.tree import Node, Tree
from .scene import Scene
from .telling.working import Working

MOST_POINTS = 1_500
MOST_LABELLED_POINTS = 30
MOST_REGIONS = 600

Span = tuple[float, float]
Polygon = tuple[Point, ...]


def axes(tree: Tree) -> tuple[int, ...]:
    """The table's one or two attributes, or the only ones that the tree uses, if all numeric.

    One is enough where the target is a number, and so can be the other axis.
    """
    used = {a for node in tree.forks if node.split for a in node.split.test.attributes}
    sizes = (2,) if tree.rules.target.classes else (1, 2)
    for chosen in (set(range(len(tree.table.attributes))), used):
        columns = [tree.table.attributes[a] for a in chosen]
        if len(chosen) in sizes and all(c.is_numeric and len(c.labels) for c in columns):
            return tuple(sorted(chosen))
    return ()


def plane(
    scene: Scene, *, upto: Node | None = None, mark: Sequence[float] = (), along: Sequence[int] = ()
) -> Plot | None:
    """With the cuts up to that of the node `upto`. `mark` holds a row to point out.

    A node that tests anything but the attributes that it is drawn `along` stays blank.
    """
    along = along or axes(scene.tree)
    if not along or len(scene.tree.nodes) > MOST_REGIONS:
        return None
    spot = [mark[a] if len(mark) else np.nan for a in along]
    plot = scatter(scene, scene.tree.root.sample, along, spot)
    pieces = list(_pieces(scene.tree, along, frame_of(plot), upto))
    if len(along) == 1:
        ends = [(min(p)[0], max(p)[0], node.prediction) for node, p, is_cut in pieces if not is_cut]
        edges, levels = [low for low, _, _ in ends], [level for _, _, level in ends]
        series = [
            *plot.series,
            Series("steps", [*edges, ends[-1][1]], [*levels, levels[-1]], style=0),
        ]
        if not np.isnan(spot[0]):
            level = next(level for _, high, level in ends if spot[0] <= high)
            series.append(Series("mark", spot, [level], texts=["?"]))
        return replace(plot, series=tuple(series), y_range=None)
    regions = []
    for node, polygon, is_cut in pieces:
        style = None if is_cut or node.split else scene.target.outcome(node.prediction).style
        if is_cut or style is not None:
            regions.append(Region(polygon, style, current=is_cut and node is upto))
    marks = () if np.isnan(spot).any() else (Series("mark", spot[:1], spot[1:], texts=["?"]),)
    return replace(plot, series=(*plot.series, *marks), regions=tuple(regions))


def scatter(scene: Scene, sample: Sample, along: Sequence[int], spot: Sequence[float] = ()) -> Plot:
    """Some rows alone, on axes that hold all of the table's and the `spot`."""
    columns, sample = [scene.table.attributes[a] for a in along], thinned(sample)
    spans = [span_of(np.append(c.by_code, spot[i : i + 1])) for i, c in enumerate(columns)]
    names, values = [c.name for c in columns], [c.values(sample.rows) for c in columns]
    if len(along) == 1:
        title, heights = scene.target.heights()
        names, values, spans = (
            [*names, title],
            [*values, heights[sample.rows]],
            [*spans, span_of(heights)],
        )
    plot = Plot(names[0], names[1], tuple(points(scene, sample, *values)), (), spans[0], spans[1])
    return replace(plot, x_ticks=columns[0].ticks, y_ticks=columns[1].ticks if along[1:] else ())


def frame_of(plot: Plot) -> Polygon:
    assert plot.x_range and plot.y_range
    return box(plot.x_range, plot.y_range)


def box(x: Span, y: Span) -> Polygon:
    (left, right), (low, high) = x, y
    return (left, low), (right, low), (right, high), (left, high)


def edges(corners: Polygon) -> list[Region]:
    """A line round them."""
    return list(map(Region, pairwise((*corners, corners[0]))))


def region_of(tree: Tree, leaf: Node, along: Sequence[int], plot: Plot) -> Polygon:
    pieces = _pieces(tree, along, frame_of(plot), None)
    return next(polygon for node, polygon, _ in pieces if node is leaf)


def trial_line(scene: Scene, trial: Working) -> Plot:
    """A line through the rows of its node."""
    along = trial.split.test.attributes
    plot = scatter(scene, trial.known.sample, along)
    _, _, cut = halves(frame_of(plot), trial.split, along) or ((), (), ())
    return replace(plot, regions=(Region(cut, current=True),) if cut else ())


def trial_fit(scene: Scene, trial: Working) -> Plot | None:
    """The two levels of a regression's trial cut, over the node's rows."""
    if len(scene.table.attributes) > 1 or not axes(scene.tree):
        return None
    sample = thinned(trial.known.sample)
    title, heights = scene.target.heights()
    x, y = sample.values(0), heights[sample.rows]
    (low, high), (left, right) = span_of(x), map(scene.target.level, trial.parts)
    fit = Series("steps", [low, trial.split.cut, high], [left, right, right], style=0)
    series, ticks = (*points(scene, sample, x, y), fit), scene.table.attributes[0].ticks
    return Plot("", title, series, x_ticks=ticks)


def thinned(sample: Sample, most: int = MOST_POINTS) -> Sample:
    return sample.only(slice(None, None, -(-len(sample) // most)))


def span_of(values: Floats) -> Span:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = (high / 12 - low / 12) or 1.0
    return low - margin, min(high + margin, float(np.finfo(float).max))


def span_of_scores(scores: Sequence[float], *, is_percent: bool) -> Span:
    """Points, unlike bars, need no axis from 0. Above 100% there is no room for a tick.

    >>> span_of_scores([100.0], is_percent=True)
    (79.0, 101.0)
    """
    if not is_percent:
        return 0, 1.1 * max(scores) or 1
    low = min(min(scores) // 10 * 10, 80.0)
    margin = (100 - low) / 20
    return low - margin, 100 + margin


def halves(
    polygon: Polygon, split: Split, along: Sequence[int]
) -> tuple[Polygon, Polygon, Polygon] | None:
    """Its part in the left branch, its part in the right, and the cut between them."""
    linear = split.test.linear(split.cut)
    if linear is None or not set(linear[0]) <= set(along):
        return None
    a, b = (*(linear[0].get(attribute, 0.0) for attribute in along), 0.0)[:2]
    left: list[Point] = []
    right: list[Point] = []
    cut: list[Point] = []
    for p, q in zip(polygon, (*polygon[1:], *polygon[:1]), strict=True):
        here, there = (a * x / 2 + b * y / 2 - linear[1] / 2 for x, y in (p, q))
        (right if here > 0 else left).append(p)
        if (here > 0) != (there > 0):
            share = here / (here - there)
            crossing = (p[0] * (1 - share) + q[0] * share, p[1] * (1 - share) + q[1] * share)
            for part in (left, right, cut):
                part.append(crossing)
    return tuple(left), tuple(right), tuple(cut[:2])


def _pieces(
    tree: Tree, along: Sequence[int], frame: Polygon, upto: Node | None
) -> Iterator[tuple[Node, Polygon, bool]]:
    """Left to right: the region of each node that is not cut, and each cut."""
    waiting = [(tree.root, frame)]
    while waiting:
        node, polygon = waiting.pop()
        is_made = node.split is not None and not (upto and node.id > upto.id)
        parts = halves(polygon, node.split, along) if node.split and is_made else None
        if piece := parts[2] if parts else polygon:
            yield node, piece, parts is not None
        if parts:
            waiting += reversed(list(zip(tree.children(node), parts[:2], strict=True)))


def points(scene: Scene, sample: Sample, x: Floats, y: Floats) -> Iterator[Series]:
    """A point's area is its row's weight."""
    rows: Ints = sample.rows
    styles, sizes = (
        np.array(list(map(scene.target.style, rows))),
        sample.weights / sample.weights.mean(),
    )
    labelled = len(rows) <= MOST_LABELLED_POINTS and scene.target.classes
    for style in [chip.style for chip in scene.target.classes] or [None]:
        chosen = (styles == style) & ~np.isnan(x) & ~np.isnan(y)
        ids = [scene.table.ids[row] for row in rows[chosen]] if labelled else []
        areas = sizes[chosen].tolist() if np.ptp(sizes) > 1e-9 else []
        yield Series(
            "points", x[chosen].tolist(), y[chosen].tolist(), style=style, texts=ids, areas=areas
        )
