"""Trees in Graphviz's language: a plain one to keep and edit, and a placed one for the page."""

from __future__ import annotations

import graphviz

from ..explain.blocks import Sketch
from . import figure, palette
from .layout import FONT, Layout
from .palette import Theme

POINTS_PER_INCH = 72
FONT_NAMES = "Noto Sans CJK SC,PingFang SC,Microsoft YaHei,sans-serif"
SHAPES = {"text": "plaintext", "circle": "ellipse", "wedges": "ellipse", "hexagon": "hexagon"}


def _label(text: str) -> str:
    """Graphviz reads backslashes and HTML entities even inside quotes."""
    return str(graphviz.escape(text.replace("&", "&amp;")))


def _quoted(text: str) -> str:
    return '"' + _label(text).replace('"', '\\"') + '"'


def to_dot(sketch: Sketch) -> str:
    """The whole tree, laid out by whichever Graphviz reads it."""
    lines = [
        "digraph tree {",
        "  graph [ordering=out]",
        f'  node [shape=box, style=rounded, fontname="{FONT_NAMES}"]',
        f'  edge [fontname="{FONT_NAMES}"]',
    ]
    waiting: list[tuple[int | None, int]] = [(None, sketch.path[0])]
    while waiting:
        parent, id_ = waiting.pop()
        twig = sketch.twig(id_)
        waiting += [(id_, child) for child in reversed(twig.children)]
        look = ""
        if twig.kind == "leaf":
            colour = palette.fill(twig.style)
            shape = SHAPES.get(palette.shape(twig.style), "box")
            filled = f'filled, fillcolor="{colour}", fontcolor="{palette.text_on(twig.style)}"'
            look = f', shape={shape}, color="{colour}", style={"dashed" if twig.hollow else filled}'
        lines.append(f"  {id_} [label={_quoted(twig.label)}{look}]")
        if parent is not None:
            lines.append(f"  {parent} -> {id_} [label={_quoted(twig.branch)}]")
    return "\n".join([*lines, "}", ""])


def placed_dot(layout: Layout, theme: Theme, scale: float, *, scrolls: bool) -> str:
    """`nop2` keeps every position as given. A shape's id ends in the step that it opens."""
    scale *= 0.75  # a point is 4/3 of a pixel

    def at(x: float, y: float) -> str:
        return f"{x * scale:.2f},{-y * scale:.2f}"

    graph = graphviz.Digraph(
        graph_attr={
            "layout": "nop2",
            "bgcolor": "transparent",
            "pad": "0.01",
            "class": "scrolls" if scrolls else "fits",
            "outputorder": "edgesfirst",
        },
        node_attr={"fixedsize": "shape", "fontsize": f"{FONT * scale:.2f}", "margin": "0"},
        edge_attr={"dir": "none"},
    )
    for i, shape in enumerate(figure.shapes(layout, theme)):
        styles = ["filled", *["dashed"] * shape.dashed, *["rounded"] * (shape.kind == "rounded")]
        fill = shape.fill
        if shape.wedges is not None:
            wedges = [f"{palette.fill(style)};{share:.4f}" for style, share in shape.wedges.parts]
            fill = ":".join(wedges).rpartition(";")[0]  # the last wedge takes what is left
            styles = ["wedged" if len(wedges) > 1 else "filled"]
        # The browser redraws a node of the same name in place, and cannot change its kind of shape.
        graph.node(
            "_".join([f"s{i}", shape.kind, *styles]),
            graphviz.nohtml(_label(shape.text)),
            id=f"shape{i}:{shape.go}",
            pos=at(shape.x, shape.y),
            shape=SHAPES.get(shape.kind, "box"),
            width=f"{shape.width * scale / POINTS_PER_INCH:.3f}",
            height=f"{shape.height * scale / POINTS_PER_INCH:.3f}",
            style=",".join(styles),
            fillcolor=fill,
            color=shape.stroke,
            penwidth=f"{shape.stroke_width * scale:.2f}",
            fontcolor=theme.ink if shape.ink == "none" else shape.ink,
            _attributes={"class": "bold" if shape.bold else "light"},
        )
    graph.node(
        "ends",
        "",
        pos=at(layout.nodes[0].x, 0),
        shape="point",
        style="invis",
        width="0",
        _attributes={"class": "light"},
    )
    for curve in figure.curves(layout, theme):
        graph.edge(
            "ends",
            "ends",
            pos=" ".join(at(x, y) for x, y in curve.points),
            color=curve.stroke,
            penwidth=f"{curve.stroke_width * scale:.2f}",
            style="dashed" if curve.dashed else "solid",
        )
    return str(graph.source)
