"""Trees as SVG, for files and notebooks, where no Graphviz or Plotly can be assumed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from ...steps.blocks import Mix
from .. import palette
from ..layout.tree_layout import FONT, Layout
from ..palette import LIGHT
from ..printable import one_line
from . import figure
from .figure import Shape

MARGIN = 8


@dataclass(frozen=True)
class Drawing:
    """Some SVG elements, and the size that they take."""

    width: float
    height: float
    elements: str
    font: int = FONT

    @property
    def svg(self) -> str:
        width, height = (f"{size:.0f}" for size in (self.width, self.height))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{palette.FONTS}" '
            f'font-size="{self.font}" text-anchor="middle">'
            f'<rect width="100%" height="100%" fill="{LIGHT.paper}"/>{self.elements}</svg>'
        )


def text(
    x: float, y: float, words: str, ink: str = LIGHT.ink, anchor: str = "", *, bold: bool = False
) -> str:
    look = f' text-anchor="{anchor}"' * bool(anchor) + ' font-weight="bold"' * bold
    return f'<text x="{x:.1f}" y="{y:.1f}" dy="0.35em" fill="{ink}"{look}>{as_xml(words)}</text>'


def as_xml(words: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return escape(one_line(words))


def tree_drawing(layout: Layout) -> Drawing:
    def parts() -> Iterator[str]:
        yield f'<g transform="translate({MARGIN} {MARGIN})">'
        for curve in figure.curves(layout, LIGHT):
            start, *rest = (f"{x:.1f},{y:.1f}" for x, y in curve.points)
            look = stroke(curve.stroke, curve.stroke_width, curve.dashed)
            yield f'<path d="M{start}C{" ".join(rest)}" fill="none"{look}/>'
        for shape in figure.shapes(layout, LIGHT):
            yield outline(shape)
            if shape.text:
                yield text(shape.x, shape.y, shape.text, shape.ink, bold=shape.bold)
        yield "</g>"

    return Drawing(layout.width + 2 * MARGIN, layout.height + 2 * MARGIN, "".join(parts()))


def stroke(colour: str, width: float, dashed: bool = False) -> str:
    return f' stroke="{colour}" stroke-width="{width}"' + ' stroke-dasharray="5 3"' * dashed


def outline(shape: Shape) -> str:
    x, y, w, h = shape.x, shape.y, shape.width, shape.height
    look = f' fill="{shape.fill}"{stroke(shape.stroke, shape.stroke_width, shape.dashed)}'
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
            f'{stroke(palette.fill(style), radius)} stroke-dashoffset="{-done * round_trip:.1f}" '
            f'stroke-dasharray="{share * round_trip:.1f} {round_trip:.1f}"/>'
        )
        done += share
