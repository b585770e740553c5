"""Charts as SVG, for files and notebooks. charts.py draws the same blocks for the page."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...steps.blocks import Bar, Plot, Point, Ranking, Series, Strip, ThresholdBars
from ...steps.widths import ems, wrapped
from .. import palette
from ..layout.budget import weight_lines
from ..layout.points import Span, span_of, uncrowded
from ..palette import LIGHT
from .figure import Shape
from .svg import Drawing, outline, stroke, text

FONT, LINE = 16, 22
LABEL_EMS = 14
FILLS = {"best": LIGHT.ink, "tied": LIGHT.soft, "greedy": LIGHT.soft, "out": LIGHT.rule}


def _drawing(width: float, height: float, parts: Iterator[str]) -> Drawing:
    return Drawing(width, height, "".join(parts), FONT)


def _wide(words: str) -> float:
    return ems(words) * FONT


def _path(points: Sequence[Point], look: str, fill: str = "none") -> str:
    return f'<path d="M{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}" fill="{fill}"{look}/>'


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<rect {place} rx="3" fill="{fill}"/>'


def _share(value: float, top: float) -> float:
    return min(1.0, value / top) if value > 0 and top > 0 else 0.0


# Bars


def strip_drawing(strip: Strip, width: float) -> Drawing:
    slot, top = width / len(strip.chips), 0 if strip.cut is None else LINE + 6
    lines = weight_lines(strip)
    height = top + 32 + LINE * (1 + lines)

    def parts() -> Iterator[str]:
        for i, (chip, value) in enumerate(zip(strip.chips, strip.values, strict=True)):
            x, kind, size = (i + 0.5) * slot, palette.shape(chip.style), _wide(chip.text) + 10
            yield outline(
                Shape("", kind, x, top + 15, max(30, size), 30, fill=palette.fill(chip.style))
            )
            yield text(x, top + 15, chip.text, palette.text_on(chip.style), bold=True)
            yield text(x, top + 43, value)
            if chip.weight:
                half, y = _wide("×" + chip.weight) / 2, top + 43 + LINE * (1 + i % lines)
                yield text(min(max(x, half), width - half), y, "×" + chip.weight, LIGHT.soft)
        if strip.cut is not None:
            cut = strip.cut * slot
            for side, (a, b) in zip(strip.sides, ((0, cut), (cut, width)), strict=True):
                half = _wide(side) / 2
                yield text(min(max((a + b) / 2, half), width - half), LINE / 2, side)
                yield _path([(a + 6, LINE), (b - 6, LINE)], stroke(LIGHT.bar, 2))
            yield _path([(cut, LINE - 2), (cut, height)], stroke(LIGHT.ink, 2))

    return _drawing(width, height, parts())


def gaps_drawing(gaps: ThresholdBars, width: float, height: float) -> Drawing:
    """Each bar stands under its gap in a strip of the same width."""
    slot, top = width / gaps.slots, max(bar.value for bar in gaps.bars)
    return upright(gaps.bars, [n * slot for n in gaps.after], gaps.current, top, width, height)


def upright(
    bars: Sequence[Bar], places: Sequence[float], now: int, top: float, width: float, height: float
) -> Drawing:
    """Where bars stand close, their names take turns, and only the numbers that matter show."""
    slot = min(np.diff(places), default=width)
    rows = int(max(_wide(bar.label) for bar in bars) // slot) + 1
    few_names = rows > 3
    rows = 2 if few_names else rows
    crowded = max(_wide(bar.text) for bar in bars) > slot + 4
    base, thick = height - LINE * rows, min(32, slot * 0.6)

    def parts() -> Iterator[str]:
        yield _path([(0, base), (width, base)], stroke(LIGHT.bar, 1))
        for i, (bar, x) in enumerate(zip(bars, places, strict=True)):
            tall, best = _share(bar.value, top) * (base - LINE), bar.state == "best"
            yield _box(
                x - thick / 2, base - tall, thick, tall, LIGHT.ink if i == now else LIGHT.bar
            )
            if i == now or best or not few_names:
                row = i != now if few_names else i % rows
                inside = min(max(x, _wide(bar.label) / 2), width - _wide(bar.label) / 2)
                yield text(inside, base + LINE * (row + 0.55), bar.label, bold=i == now)
            if i == now or best or not crowded:
                yield text(x, base - tall - LINE / 2, bar.text, bold=i == now or best)
            if best and i != now:
                yield text(x, base - LINE / 2, "★")

    return _drawing(width, height, parts())


def ranking_drawing(ranking: Ranking, width: float, height: float) -> Drawing:
    """It is taller than asked if its names need that."""
    columns, last = ranking.columns, ranking.columns[-1].bars
    names = [wrapped(bar.label, min(LABEL_EMS, width / FONT / 3)) for bar in last]
    left = max(_wide(line) for name in names for line in name) + 12
    head, foot = LINE * (len(columns) > 1), LINE * any(column.line for column in columns)
    air = min(36, max(2, (height - head - foot - LINE * sum(map(len, names))) / len(names)))
    edges = head + np.cumsum([0, *(LINE * len(name) + air for name in names)])
    middles, each = (edges[1:] + edges[:-1]) / 2, (width - left) / len(columns)
    thick = min(32, (LINE + air) * 0.66)

    def parts() -> Iterator[str]:
        for bar, name, y in zip(last, names, middles, strict=True):
            for i, line in enumerate(name):
                at = y + LINE * (i + 0.5 - len(name) / 2)
                yield text(left - 8, at, line, anchor="end", bold=bar.state == "best")
        for i, column in enumerate(columns):
            x, top = left + i * each, max(bar.value for bar in column.bars)
            room = max(10, each - max(_wide(bar.marked) for bar in column.bars) - 22)
            mean = _share(column.line[0], top) * room if column.line else 0
            if head:
                yield text(x, LINE / 2, column.title, anchor="start", bold=True)
            if column.line:
                ends = [(x + mean, head), (x + mean, edges[-1])]
                yield _path(ends, stroke(LIGHT.soft, 2, dashed=True))
                yield text(x + mean, edges[-1] + LINE / 2, column.line[1], bold=True)
            for bar, y in zip(column.bars, middles, strict=True):
                long, best = _share(bar.value, top) * room, bar.state == "best"
                yield _box(x, y - thick / 2, long, thick, FILLS.get(bar.state, LIGHT.bar))
                yield text(x + max(long, mean) + 6, y, bar.marked, anchor="start", bold=best)

    return _drawing(width, edges[-1] + foot, parts())


# Plots


def _ticks(span: Span, most: float, *, whole: bool = False) -> list[tuple[float, str]]:
    """
    >>> [name for _, name in _ticks((-0.02, 0.83), 5)]
    ['0', '0.2', '0.4', '0.6', '0.8']
    """
    low, high = span
    least = max(high / max(3, most) - low / max(3, most), whole)
    if not 0 < least < math.inf:
        return []
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n >= least)
    ticks = (n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(tick, f"{tick:.12g}".replace("-", "−")) for tick in ticks]


def _colour(series: Series) -> str:
    plain = LIGHT.soft if series.faint else LIGHT.ink
    return plain if series.style is None else palette.fill(series.style)


def _marks(series: Series, points: list[Point]) -> Iterator[str]:
    return {"label": _labels, "ring": _rings}.get(series.kind, _line_or_points)(series, points)


def _labels(series: Series, points: list[Point]) -> Iterator[str]:
    scale = palette.dot_scale(max(series.areas, default=1.0))
    is_chip = series.style is not None
    ink = LIGHT.soft if series.faint else palette.text_on(series.style)
    yield f'<g font-size="{FONT * scale:.0f}">'
    for (x, y), name in zip(points, series.texts, strict=True):
        if is_chip:
            kind, size = palette.shape(series.style), 29 * scale
            chip = outline(Shape("", kind, x, y, size, size, fill=_colour(series)))
            yield f'<g fill-opacity="{0.3 if series.faint else 1}">{chip}</g>'
        yield text(x, y, name, ink, bold=not series.faint)
    yield "</g>"


def _rings(series: Series, points: list[Point]) -> Iterator[str]:
    for (x, y), area in zip(points, series.areas or [1] * len(points), strict=True):
        size = 24 * palette.dot_scale(area)
        yield outline(
            Shape("", "circle", x, y, size, size, stroke=_colour(series), stroke_width=2.5)
        )


def _line_or_points(series: Series, points: list[Point]) -> Iterator[str]:
    colour, is_line = _colour(series), series.kind in ("line", "steps")
    if is_line and points:
        line = points[:1]
        for x, y in points[1:]:
            line += [(x, line[-1][1])] * (series.kind == "steps") + [(x, y)]
        yield _path(line, stroke(colour, 2.5, series.dashed))
    if not is_line or (len(points) <= 30 and (series.go or series.name)):
        kind = "circle" if series.style is None else palette.shape(series.style)
        usual = {"mark": 14, "points": 12 if len(points) <= 40 else 8}.get(series.kind, 7)
        opacity = 0.3 if series.faint and not is_line else 0.85 if series.areas else 1
        yield f'<g fill-opacity="{opacity}">'
        for (x, y), area in zip(points, series.areas or [1] * len(points), strict=True):
            size = usual * palette.dot_scale(area)
            yield outline(Shape("", kind, x, y, size, size, fill=colour))
        yield "</g>"


def _key(plot: Plot, width: float) -> Iterator[tuple[float, int, Series]]:
    """Where each named series is explained: after the y axis's title, in as many rows as needed."""
    x, row = _wide(plot.y_title) + 20, 0
    for series in plot.series:
        if series.name:
            if x + _wide(series.name) + 28 > width:
                x, row = 0, row + 1
            yield x, row, series
            x += _wide(series.name) + 42


def plot_drawing(plot: Plot, width: float, height: float) -> Drawing:
    plot = uncrowded(plot, width, height)
    x_span = span_of([x for series in plot.series for x in series.x], plot.x_range)
    y_span = span_of([y for series in plot.series for y in series.y], plot.y_range)
    key = list(_key(plot, width))
    top = LINE * (1.5 + max((row for _, row, _ in key), default=0))
    bottom = height - LINE * (1 + bool(plot.x_title))
    y_ticks = plot.y_ticks or _ticks(y_span, (bottom - top) / 40)
    left, right = max((_wide(name) for _, name in y_ticks), default=0) + 10, width - 24

    def at(x: float, y: float) -> Point:
        across = np.interp(x / 2, np.divide(x_span, 2), (left, right))
        return float(across), float(np.interp(y / 2, np.divide(y_span, 2), (bottom, top)))

    def parts() -> Iterator[str]:
        for region in sorted(plot.regions, key=lambda region: len(region.corners) == 2):
            corners = [at(*corner) for corner in region.corners]
            if len(corners) == 2:
                yield _path(corners, stroke(LIGHT.ink, 2, region.current))
            else:
                wash = f' fill-opacity="{0.22 * region.strength:.2f}"'
                yield _path(corners, wash, palette.fill(region.style))
        yield _path([(left, top), (left, bottom), (right, bottom)], stroke(LIGHT.bar, 1))
        for x, name in plot.x_ticks or _ticks(x_span, (right - left) / 70, whole=plot.whole_x):
            inside = min(max(at(x, 0)[0], _wide(name) / 2), width - _wide(name) / 2)
            yield text(inside, bottom + LINE * 0.55, name, LIGHT.soft)
        for y, name in y_ticks:
            yield text(left - 6, at(0, y)[1], name, LIGHT.soft, "end")
        yield text((left + right) / 2, bottom + LINE * 1.5, plot.x_title, LIGHT.soft)
        yield text(0, LINE / 2, plot.y_title, LIGHT.soft, "start")
        for x, row, series in key:
            y = LINE * (row + 0.5)
            is_line = series.kind in ("line", "steps")
            ends = [(x, y), (x + 22, y)] if is_line else [(x + 14, y)]
            yield from _marks(replace(series, name="", go=(), areas=()), ends)
            yield text(x + 28, y, series.name, anchor="start")
        placed = [(series, list(map(at, series.x, series.y))) for series in plot.series]
        for series, points in placed:
            yield from _marks(series, points)
        for series, points in placed:
            above = () if series.kind == "label" else series.texts
            for (x, y), name in zip(points, above, strict=False):
                inside = min(x, width - _wide(name) / 2)
                yield text(inside, y - 16, name, bold=series.kind == "mark")

    return _drawing(width, height, parts())
