"""Trees and plots as SVG, for files and notebooks, where no Graphviz or Plotly can be assumed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from html import escape

import numpy as np

from ..steps.blocks import Mix, Plot
from . import figure, palette
from .figure import Shape
from .layout import FONT, Layout
from .palette import LIGHT

MARGIN = 8
PLOT_WIDTH, PLOT_HEIGHT = 640, 280
AXIS = 58  # the room for an axis's numbers and title


def _document(width: float, height: float, parts: Iterator[str], font: int = FONT) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="{palette.FONTS}" '
        f'font-size="{font}" text-anchor="middle">'
        f'<rect width="100%" height="100%" fill="{LIGHT.paper}"/>{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, text: str, ink: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" dy="0.35em" fill="{ink}"{more}>{escape(text)}</text>'


def tree_svg(layout: Layout) -> str:
    def parts() -> Iterator[str]:
        yield f'<g transform="translate({MARGIN} {MARGIN})">'
        for curve in figure.curves(layout, LIGHT):
            start, *rest = (f"{x:.1f},{y:.1f}" for x, y in curve.points)
            stroke = _stroke(curve.stroke, curve.stroke_width, curve.dashed)
            yield f'<path d="M{start}C{" ".join(rest)}" fill="none"{stroke}/>'
        for shape in figure.shapes(layout, LIGHT):
            yield _outline(shape)
            if shape.text:
                weight = ' font-weight="bold"' if shape.bold else ""
                yield _text(shape.x, shape.y, shape.text, shape.ink, weight)
        yield "</g>"

    return _document(layout.width + 2 * MARGIN, layout.height + 2 * MARGIN, parts())


def _stroke(colour: str, width: float, dashed: bool = False) -> str:
    return f' stroke="{colour}" stroke-width="{width}"' + ' stroke-dasharray="5 3"' * dashed


def _outline(shape: Shape) -> str:
    x, y, w, h = shape.x, shape.y, shape.width, shape.height
    look = f' fill="{shape.fill}"{_stroke(shape.stroke, shape.stroke_width, shape.dashed)}'
    if shape.wedges is not None:
        return "".join(_wedges(x, y, w / 2, shape.wedges))
    if shape.kind == "hexagon":
        a, b = w / 2, w / 2 - h / 4
        corners = ((-a, 0), (-b, -h / 2), (b, -h / 2), (a, 0), (b, h / 2), (-b, h / 2))
        return f'<path d="M{" ".join(f"{x + dx:.1f},{y + dy:.1f}" for dx, dy in corners)}Z"{look}/>'
    radius = {"circle": h / 2, "rounded": 12, "square": h / 10}.get(shape.kind)
    box = f'x="{x - w / 2:.1f}" y="{y - h / 2:.1f}" width="{w:.1f}" height="{h:.1f}"'
    return "" if radius is None else f'<rect {box} rx="{radius:.1f}"{look}/>'


def _wedges(x: float, y: float, radius: float, mix: Mix) -> Iterator[str]:
    """Each wedge is one dash of a stroke as wide as the disc's radius."""
    round_trip, done = math.pi * radius, 0.0
    for style, share in mix.parts:
        yield (
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius / 2:.1f}" fill="none"'
            f'{_stroke(palette.fill(style), radius)} stroke-dashoffset="{-done * round_trip:.1f}" '
            f'stroke-dasharray="{share * round_trip:.1f} {round_trip:.1f}"/>'
        )
        done += share


def _span(values: list[float], given: tuple[float, float] | None) -> tuple[float, float]:
    low, high = min(values, default=0.0), max(values, default=1.0)
    margin = (high / 20 - low / 20) or 1.0
    return given or (low - margin, high + margin)


def plot_svg(plot: Plot) -> str:
    height = PLOT_HEIGHT + AXIS
    x_span = _span([x for series in plot.series for x in series.x], plot.x_range)
    y_span = _span([y for series in plot.series for y in series.y], plot.y_range)

    def at(x: float, y: float) -> tuple[float, float]:
        across = np.interp(x / 2, np.divide(x_span, 2), (AXIS + MARGIN, PLOT_WIDTH - 3 * MARGIN))
        return float(across), float(np.interp(y, y_span, (PLOT_HEIGHT, 3 * MARGIN)))

    def parts() -> Iterator[str]:
        for region in plot.regions:
            path = "L".join("{:.1f},{:.1f}".format(*at(*corner)) for corner in region.corners)
            is_cut = len(region.corners) == 2
            look = _stroke(LIGHT.ink, 1.5, region.current) if is_cut else ' fill-opacity="0.2"'
            yield f'<path d="M{path}" fill="{palette.fill(region.style)}"{look}/>'
        (left, bottom), (right, top) = at(x_span[0], y_span[0]), at(x_span[1], y_span[1])
        yield f'<path d="M{left},{top}V{bottom}H{right}" fill="none"{_stroke(LIGHT.soft, 1)}/>'
        for share in (0, 0.25, 0.5, 0.75, 1):
            x, y = (low * (1 - share) + high * share for low, high in (x_span, y_span))
            x = round(x) if plot.whole_x else x
            yield _text(at(x, y)[0], bottom + 14, f"{x:.3g}", LIGHT.soft)
            yield _text(left - 5, at(x, y)[1], f"{y:.3g}", LIGHT.soft, ' text-anchor="end"')
        yield _text((left + right) / 2, bottom + 38, plot.x_title, LIGHT.ink)
        yield _text(left, MARGIN, plot.y_title, LIGHT.ink, ' text-anchor="start"')
        for series in plot.series:
            points = list(map(at, series.x, series.y))
            plain = LIGHT.soft if series.faint else LIGHT.ink
            colour = plain if series.style is None else palette.fill(series.style)
            if series.kind in ("line", "steps"):
                joint = "H{:.1f}V{:.1f}" if series.kind == "steps" else "L{:.1f},{:.1f}"
                path = "M{:.1f},{:.1f}".format(*points[0]) + "".join(
                    joint.format(*p) for p in points
                )
                yield f'<path d="{path}" fill="none"{_stroke(colour, 2, series.dashed)}/>'
                yield _text(
                    points[-1][0], points[-1][1] - 12, series.name, colour, ' text-anchor="end"'
                )
            else:
                kind = "circle" if series.style is None else palette.shape(series.style)
                for (x, y), area in zip(points, series.areas or [1] * len(points), strict=True):
                    width = 10 * palette.dot_scale(area)
                    yield _outline(Shape("", kind, x, y, width, width, fill=colour))
            for (x, y), text in zip(points, series.texts, strict=False):
                yield _text(x, y - 14, text, LIGHT.ink)

    return _document(PLOT_WIDTH, height, parts(), font=14)
