"""Trees in Graphviz's language: a plain one to keep and edit, and a placed one for the page."""

from __future__ import annotations

import graphviz

from ...steps.blocks import TreeView
from .. import palette
from ..layout.tree_layout import FONT, Layout
from ..palette import Theme
from ..printable import one_line
from . import figure

POINTS_PER_INCH = 72
FONT_NAMES = "Noto Sans CJK SC,PingFang SC,Microsoft YaHei,sans-serif"
SHAPES = {"text": "plaintext", "circle": "ellipse", "wedges": "ellipse", "hexagon": "hexagon"}


def _label(text: str) -> str:
    """Graphviz reads backslashes and HTML entities even inside quotes."""
    return str(graphviz.escape(one_line(text).replace("&", "&amp;")))


def _quoted(text: str) -> str:
    return '"' + _label(text).replace('"', '\\"') + '"'


def to_dot(view: TreeView) -> str:
    """The whole tree, laid out by whichever Graphviz reads it."""
    lines = [
        "digraph tree {",
        "  graph [ordering=out]",
        f'  node [shape=box, style=rounded, fontname="{FONT_NAMES}"]',
        f'  edge [fontname="{FONT_NAMES}"]',
    ]
    waiting: list[tuple[int | None, int]] = [(None, view.path[0])]
    while waiting:
        parent, id_ = waiting.pop()
        drawn = view.node(id_)
        waiting += [(id_, child) for child in reversed(drawn.children)]
        look = ""
        if drawn.kind == "leaf":
            colour = palette.fill(drawn.style)
            shape = SHAPES.get(palette.shape(drawn.style), "box")
            filled = f'filled, fillcolor="{colour}", fontcolor="{palette.text_on(drawn.style)}"'
            look = (
                f', shape={shape}, color="{colour}", style={"dashed" if drawn.hollow else filled}'
            )
        lines.append(f"  {id_} [label={_quoted(drawn.label)}{look}]")
        if parent is not None:
            lines.append(f"  {parent} -> {id_} [label={_quoted(drawn.branch)}]")
    return "\n".join([*lines, "}", ""])


def placed_dot(layout: Layout, theme: Theme, scale: float, *, scrolls: bool) -> str:
    """`nop2` keeps every position as given. A shape's id ends in the step that it opens."""
    scale *= 0.75  # a point is 4/3 of a pixel

    def at(x: float, y: float) -> str:
        return f"{x * scale:.2f},{-y * scale:.2f}"

    lines = [
        "digraph { layout=nop2 bgcolor=transparent pad=0.01 outputorder=edgesfirst",
        f"class={'scrolls' if scrolls else 'fits'}",
        f"node [fixedsize=shape fontsize={FONT * scale:.2f} margin=0] edge [dir=none]",
        f'ends [pos="{at(layout.nodes[0].x, 0)}" shape=point style=invis width=0 class=light]',
    ]
    for i, shape in enumerate(figure.shapes(layout, theme)):
        styles = ["filled", *["dashed"] * shape.dashed, *["rounded"] * (shape.kind == "rounded")]
        fill = shape.fill
        if shape.wedges is not None:
            wedges = [f"{palette.fill(style)};{share:.4f}" for style, share in shape.wedges.parts]
            fill = ":".join(wedges).rpartition(";")[0]  # the last wedge takes what is left
            styles = ["wedged" if len(wedges) > 1 else "filled"]
        width, height = (size * scale / POINTS_PER_INCH for size in (shape.width, shape.height))
        # The browser redraws a node of the same name in place, and cannot change its kind of shape.
        lines.append(
            f"s{i}_{shape.kind}_{'_'.join(styles)} [label={_quoted(shape.text)} "
            f'id="shape{i}:{shape.go}" pos="{at(shape.x, shape.y)}" '
            f"shape={SHAPES.get(shape.kind, 'box')} width={width:.3f} height={height:.3f} "
            f'style="{",".join(styles)}" fillcolor="{fill}" color="{shape.stroke}" '
            f"penwidth={shape.stroke_width * scale:.2f} class={'bold' if shape.bold else 'light'} "
            f'fontcolor="{theme.ink if shape.ink == "none" else shape.ink}"]'
        )
    for curve in figure.curves(layout, theme):
        lines.append(
            f'ends -> ends [pos="{" ".join(at(x, y) for x, y in curve.points)}" '
            f'color="{curve.stroke}" penwidth={curve.stroke_width * scale:.2f} '
            f"style={'dashed' if curve.dashed else 'solid'}]"
        )
    return "\n".join([*lines, "}"])
