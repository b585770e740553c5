"""A laid-out tree as shapes and curves, ready for Graphviz or SVG. y grows downward."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...steps.blocks import Mix
from ...steps.widths import ems
from .. import palette
from ..layout.tree_layout import FONT, LABEL, Layout, Placed
from ..palette import Theme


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
    points: tuple[tuple[float, float], ...]  # cubic Béziers, end to end
    stroke: str
    stroke_width: float
    dashed: bool


def curves(layout: Layout, theme: Theme) -> Iterator[Curve]:
    for node in layout.nodes:
        if node.parent is not None:
            x0, y0 = node.parent.x, node.parent.y + node.parent.height + node.parent.stem
            x1, y1 = node.x, node.y - LABEL * max(len(c.branch) for c in node.parent.children)
            bend = (y0 + y1) / 2
            points: tuple[tuple[float, float], ...] = (
                (x0, y0),
                (x0 + (x1 - x0) * 0.15, bend + 2),
                (x1, bend - 2),
                (x1, y1),
            )
            if node.parent.bottom < y0:
                top = (x0, node.parent.bottom)
                points = (top, top, points[0], *points)
            lit = node.drawn.lit
            if (
                end := node.y - LABEL * len(node.branch)
            ) > y1:  # on past its siblings' longer labels
                points += ((x1, y1), (x1, end), (x1, end))
            yield Curve(
                points, theme.ink if lit else theme.bar, 2 if lit else 1.5, node.drawn.trial
            )


def shapes(layout: Layout, theme: Theme) -> Iterator[Shape]:
    for node in layout.nodes:
        lit, top = node.drawn.lit, node.y - LABEL * len(node.branch)
        yield from _lines(node, node.branch, top, theme.ink if lit else theme.soft, bold=lit)
        yield from _lines(node, [node.caption], node.y + node.height, theme.soft, bold=False)
        *behind, body = _body(node, theme)
        if len(node.label) > 1:
            yield from (*behind, replace(body, text=""))
            yield from _lines(node, node.label, body.y - LABEL * len(node.label) / 2, body.ink)
        else:
            yield from (*behind, body)


def _lines(
    node: Placed, lines: list[str], top: float, ink: str, *, bold: bool = True
) -> Iterator[Shape]:
    for i, text in enumerate(filter(None, lines)):
        box = (node.x, top + LABEL * (i + 0.5), ems(text) * FONT, LABEL)
        yield Shape(node.drawn.go, "text", *box, text, ink, bold=bold)


def _body(node: Placed, theme: Theme) -> Iterator[Shape]:
    drawn = node.drawn
    kind = {"test": "rounded", "mix": "circle"}.get(drawn.kind) or palette.shape(drawn.style)
    if kind == "circle" and node.width > node.height * 1.15:
        kind = "rounded"
    blank = Shape(drawn.go, kind, node.x, node.y + node.height / 2, node.width, node.height)
    body = replace(blank, text="".join(node.label), ink=theme.ink, fill=theme.paper)
    colour = palette.fill(drawn.style)
    if drawn.kind == "test":
        if node.collapsed:
            yield replace(blank, x=blank.x + 3, y=blank.y + 3, fill=theme.paper, stroke=theme.soft)
        body = replace(body, stroke=theme.ink, dashed=drawn.hollow)
        yield replace(body, ink=theme.paper, fill=theme.ink) if drawn.current else body
        return
    if drawn.current:
        halo = replace(blank, width=node.width + 7, height=node.height + 7)
        yield replace(halo, stroke=theme.ink, stroke_width=2.5)
    if drawn.hollow:
        yield replace(body, stroke=colour, stroke_width=2, dashed=True)
    elif drawn.kind == "leaf":
        yield replace(body, ink=palette.text_on(drawn.style), fill=colour)
    else:
        yield replace(blank, kind="wedges", wedges=drawn.mix)
        hole = node.width * (0.68 if node.label else 0.48)
        yield replace(body, width=hole, height=hole)
