"""A laid-out tree as shapes and curves, ready for Graphviz or SVG. y grows downward."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..explain.blocks import Mix
from ..explain.measure import ems
from . import palette
from .layout import FONT, LABEL, Layout, Placed
from .palette import Theme


@dataclass(frozen=True)
class Shape:
    """`kind` is text, circle, square, hexagon, rounded or wedges. `x`, `y` is the centre."""

    go: str
    kind: str
    x: float
    y: float
    width: float
    height: float
    text: str = ""
    ink: str = "none"
    fill: str = "none"
    stroke: str = "none"
    stroke_width: float = 1.5
    dashed: bool = False
    bold: bool = True
    wedges: Mix | None = None


@dataclass(frozen=True)
class Curve:
    points: tuple[tuple[float, float], ...]  # a cubic Bézier
    stroke: str
    stroke_width: float
    dashed: bool


def curves(layout: Layout, theme: Theme) -> Iterator[Curve]:
    for node in layout.nodes:
        if node.parent is not None:
            x0, y0 = node.parent.x, node.parent.y + node.parent.height
            x1, y1 = node.x, node.y - LABEL
            bend = (y0 + y1) / 2
            points = ((x0, y0), (x0 + (x1 - x0) * 0.15, bend + 2), (x1, bend - 2), (x1, y1))
            lit = node.twig.lit
            yield Curve(points, theme.ink if lit else theme.bar, 2 if lit else 1.5, node.twig.trial)


def shapes(layout: Layout, theme: Theme) -> Iterator[Shape]:
    for node in layout.nodes:
        lit = node.twig.lit
        for text, y, ink, bold in (
            (node.branch, node.y - LABEL / 2, theme.ink if lit else theme.soft, lit),
            (node.caption, node.y + node.height + LABEL / 2, theme.soft, False),
        ):
            if text:
                yield Shape(
                    node.twig.go, "text", node.x, y, ems(text) * FONT, LABEL, text, ink, bold=bold
                )
        yield from _body(node, theme)


def _body(node: Placed, theme: Theme) -> Iterator[Shape]:
    twig = node.twig
    kind = {"test": "rounded", "mix": "circle"}.get(twig.kind) or palette.shape(twig.style)
    if kind == "circle" and node.width > node.height * 1.15:
        kind = "rounded"
    blank = Shape(twig.go, kind, node.x, node.y + node.height / 2, node.width, node.height)
    body = replace(blank, text=node.label, ink=theme.ink, fill=theme.paper)
    colour = palette.fill(twig.style)
    if twig.kind == "test":
        if node.folded:
            yield replace(blank, x=blank.x + 3, y=blank.y + 3, fill=theme.paper, stroke=theme.soft)
        body = replace(body, stroke=theme.ink, dashed=twig.hollow)
        yield replace(body, ink=theme.paper, fill=theme.ink) if twig.current else body
        return
    if twig.current:
        halo = replace(blank, width=node.width + 7, height=node.height + 7)
        yield replace(halo, stroke=theme.ink, stroke_width=2.5)
    if twig.hollow:
        yield replace(body, stroke=colour, stroke_width=2, dashed=True)
    elif twig.kind == "leaf":
        yield replace(body, ink=palette.text_on(twig.style), fill=colour)
    else:
        yield replace(blank, kind="wedges", wedges=twig.mix)
        hole = node.width * (0.68 if node.label else 0.48)
        yield replace(body, width=hole, height=hole)
