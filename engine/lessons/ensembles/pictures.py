"""An ensemble drawn over its rows, and its score against the number of trees."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from ...ensembles import Ensemble
from ...steps.blocks import Plot, Region, Series
from ...tables.table import Floats
from ...trees.sample import Sample
from ..plane import MOST_LABELLED_POINTS, Span, points, scatter, span_of, span_of_scores, thinned
from ..scene import Scene

MOST_IN_A_ROW = 250
MOST_EDGES = {1: 300, 2: 48}  # along each axis; with more cuts than this, the picture is a raster


def enlarged(plot: Plot) -> Plot:
    """Where the points' sizes are the lesson, they must be read from the back row."""
    is_small = sum(len(series.x) for series in plot.series) <= MOST_LABELLED_POINTS
    series = (replace(s, areas=[2 * a for a in s.areas or [1.0] * len(s.x)]) for s in plot.series)
    return replace(plot, series=tuple(series)) if is_small else plot


def axes(ensemble: Ensemble) -> tuple[int, ...]:
    """The table's one or two attributes, or the only ones that any tree uses, if all numeric."""
    columns, trees = ensemble.table.attributes, ensemble.trees
    splits = (node.split for tree in trees for node in tree.forks)
    used = {a for split in splits if split for a in split.test.attributes}
    for chosen in (set(range(len(columns))), used):
        is_numeric = all(columns[a].is_numeric and len(columns[a].labels) for a in chosen)
        if is_numeric and len(chosen) in ((1, 2) if ensemble.target.classes else (1,)):
            return tuple(sorted(chosen))
    return ()


def _edges(ensemble: Ensemble, upto: int, attribute: int, span: Span, most: int) -> Floats:
    """Between two neighbouring edges, every tree says one thing."""
    trees = (tree for round_ in ensemble.rounds[:upto] for tree in round_.trees)
    splits = (node.split for tree in trees for node in tree.forks)
    cuts = [s.test.linear(s.cut) for s in splits if s and attribute in s.test.attributes]
    upright = {cut[1] for cut in cuts if cut and len(cut[0]) == 1}
    if len(upright) > most or any(cut and len(cut[0]) > 1 for cut in cuts):
        return np.linspace(*span, most + 1)
    return np.array([span[0], *sorted(upright), span[1]])


def _cells(
    ensemble: Ensemble, upto: int, along: Sequence[int], spans: Sequence[Span]
) -> tuple[list[Floats], Floats]:
    """The edges along each axis, and the totals at the middle of each cell."""
    most = MOST_EDGES[len(along)]
    edges = [_edges(ensemble, upto, a, span, most) for a, span in zip(along, spans, strict=False)]
    middles = np.meshgrid(*(e[:-1] / 2 + e[1:] / 2 for e in edges), indexing="ij")
    values = np.full((len(ensemble.values), middles[0].size), np.nan)
    values[list(along)] = [middle.ravel() for middle in middles]
    return edges, ensemble.totals(upto, values)


def _regions(scene: Scene, x: Floats, y: Floats, classes: Floats) -> Iterator[Region]:
    """Runs of cells of one class, and the boundary wherever two neighbours differ."""

    def runs(cells: Floats, edges: Floats) -> Iterator[tuple[float, float, float]]:
        for value, run in groupby(range(len(cells)), cells.item):
            first, *rest = run
            yield value, edges.item(first), edges.item(first + len(rest) + 1)

    for left, right, column in zip(x.tolist(), x[1:].tolist(), classes, strict=False):
        for k, low, high in runs(column, y):
            corners = ((left, low), (right, low), (right, high), (left, high))
            yield Region(corners, scene.target.outcome(k).style)
    for at, differ in zip(x[1:].tolist(), classes[1:] != classes[:-1], strict=False):
        yield from (Region(((at, a), (at, b))) for is_cut, a, b in runs(differ, y) if is_cut)
    for at, differ in zip(y[1:].tolist(), classes.T[1:] != classes.T[:-1], strict=False):
        yield from (Region(((a, at), (b, at))) for is_cut, a, b in runs(differ, x) if is_cut)


def over_rows(
    scene: Scene,
    ensemble: Ensemble,
    along: Sequence[int],
    sample: Sample,
    upto: int | None,
    height: Callable[[Floats], Floats] | None,
    heights: Floats,
) -> Plot:
    """The rows, as large as their weights, under what the first `upto` trees say together.

    With one attribute, each row stands at its place in `heights`, and the totals' `height` is a
    step function among them.
    """
    plot = scatter(scene, sample, along)
    assert plot.x_range and plot.y_range
    edges, totals = _cells(ensemble, upto or 0, along, (plot.x_range, plot.y_range))
    if len(along) == 1:
        sample, levels = thinned(sample), height(totals) if height and upto is not None else None
        series = list(points(scene, sample, sample.values(along[0]), heights[sample.rows]))
        if levels is not None:
            series.append(Series("steps", edges[0].tolist(), [*levels.tolist(), levels.item(-1)]))
        span = span_of(np.append(heights, [] if levels is None else levels))
        plot, edges = replace(plot, series=tuple(series), y_range=span), [*edges, np.array(span)]
    if not (upto and scene.target.classes):
        return plot
    classes = ensemble.decide(totals).reshape(len(edges[0]) - 1, -1)
    regions = _regions(scene, edges[0], edges[1], classes)
    return replace(
        plot, regions=tuple(r for r in regions if len(along) == 2 or r.style is not None)
    )


def by_row(
    scene: Scene, sample: Sample, title: str, values: Floats, also: Floats | None = None
) -> Plot:
    """Where there is no plane: a number for each row, in order. `also` stays in view."""
    sample = thinned(sample, MOST_IN_A_ROW)
    series = points(scene, sample, sample.rows.astype(float) + 1, values[sample.rows])
    span = span_of(np.hstack([values[sample.rows], 0.0, [] if also is None else also[sample.rows]]))
    return Plot(scene.say("ensemble.row-position"), title, tuple(series), y_range=span)


def curve(scene: Scene, ensemble: Ensemble, upto: int, go: Callable[[int], str]) -> Plot:
    say, target, lines = scene.say, scene.target, dict[str, dict[int, float]]()
    for round_ in ensemble.rounds[:upto]:
        for name, (error, weight) in round_.errors.items():
            lines.setdefault(name, {})[round_.number] = target.plotted_score(error, weight)
    series = (
        Series(
            "line",
            list(line),
            list(line.values()),
            say(f"ensemble.on-{name}"),
            go=list(map(go, line)),
            faint=i < len(lines),
            dashed=i == 1 < len(lines),
        )
        for i, (name, line) in enumerate(lines.items(), 1)
    )
    scores = [score for line in lines.values() for score in line.values()]
    span = span_of_scores(scores, is_percent=bool(target.classes))
    counted = "ensemble.trees" if len(ensemble.rounds[0].trees) == 1 else "option.rounds"
    titles = (say(counted), say(f"prune.plotted-{target.kind}"))
    spans = ((0.7, len(ensemble.rounds) + 0.3), span)
    return Plot(*titles, tuple(series), (), *spans, whole_x=True)


def alpha_by_error(scene: Scene, k: int, error: float, alpha: float, letter: str) -> Plot:
    e = np.linspace(min(error, 0.01), 1 - 1 / k, 80)
    line = Series("line", e.tolist(), (np.log((1 - e) / e * (k - 1)) / 2).tolist(), faint=True)
    here = Series("mark", [error], [alpha], texts=[scene.number(alpha)])
    return Plot(letter, "α", (line, here), y_range=(0, 1.15 * line.y[0]))


def marked(plot: Plot, spot: Sequence[float]) -> Plot:
    """With a new row pointed out, if it is within the picture."""
    assert plot.x_range and plot.y_range
    if not all(
        low <= at <= high
        for at, (low, high) in zip(spot, (plot.x_range, plot.y_range), strict=False)
    ):
        return plot
    if len(spot) == 2:
        return replace(plot, series=(*plot.series, Series("mark", spot[:1], spot[1:], texts=["?"])))
    upright = Region(tuple((spot[0], y) for y in plot.y_range), current=True)
    return replace(plot, regions=(*plot.regions, upright))
