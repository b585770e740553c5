"""周志华's 4.5: the staircase that cuts along the axes need, beside a tree of straight lines."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...steps.blocks import Note, Panel, Plot, Slide
from ...trees.splits import Line, LineCut
from ...trees.splits.lines import line_words
from ...trees.tree import Node, Tree
from ...wording import InputError, Voice
from ..plane import frame_of, plane, scatter
from ..pruning.lesson import facts
from ..scene import Scene

DRAGGED_DIGITS = 3


def pair_at(tree: Tree, node: Node) -> tuple[int, ...]:
    """The attributes of the node's line, or of its best one; or else the first two numbers."""
    lines = [c for c in node.splittable if isinstance(c.test, Line)]
    if node.split and isinstance(node.split.test, Line):
        return node.split.test.attributes
    if lines:
        return max(lines, key=tree.rules.score).test.attributes
    return tuple(a for a, column in enumerate(tree.table.attributes) if column.is_numeric)[:2]


def line_through(tree: Tree, node: Node, x0: float, y0: float, x1: float, y1: float) -> str:
    """As it would be typed, with no more digits than a hand can mean."""
    x, y = (tree.table.attributes[a] for a in pair_at(tree, node))
    normal = np.array([y0 - y1, x1 - x0])
    weights = np.abs(normal) * [np.ptp(c.by_code[:-1]) or 1.0 for c in (x, y)]
    if not weights.any():
        raise InputError("setting.line-misses")
    a, b = (float(f"{c:.{DRAGGED_DIGITS}g}") for c in normal / normal[weights.argmax()])
    reach = np.ptp((x if weights.argmax() == 0 else y).by_code[:-1]) or 1.0
    places = DRAGGED_DIGITS - int(np.ceil(np.log10(reach)))
    cut = round(a * (x0 + x1) / 2 + b * (y0 + y1) / 2, places)
    return "<=".join(line_words(LineCut(a, b, cut), x.name, y.name))


def _with_handle(plot: Plot, scene: Scene, node: Node, along: tuple[int, ...]) -> Plot:
    """On the node's own cut if that lies in this plane, and a little short of its ends."""
    so_far = plane(scene, upto=node, along=along) or plot
    cuts = (region.corners for region in so_far.regions if region.current)
    start, end = np.array(next(cuts, frame_of(plot)[::2]))
    ends = (start + (end - start) * share for share in (0.08, 0.92))
    return replace(plot, handle=tuple((float(x), float(y)) for x, y in ends))


def stairs_and_lines(stairs: Tree, slanted: Tree, node: Node, say: Voice) -> Slide:
    along, sides = pair_at(slanted, node), []
    for tree, title in ((stairs, "compare.stairs"), (slanted, "compare.slanted")):
        scene = Scene(tree, say)
        plot = plane(scene, along=along) or scatter(scene, tree.root.sample, along)
        told = " · ".join(f"{name} {value}" for name, value in facts(scene).items())
        is_dragged = title == "compare.slanted" and node.choice is not None
        shown = _with_handle(plot, scene, node, along) if is_dragged else plot
        hint = say("compare.drag") if is_dragged else ""
        sides.append(Panel(say(title), (shown, Note(told, "aside")), hint))
    lead = ""
    if node.choice is not None:
        measure, winner = scene.measure(node), node.choice.winner
        score = {"term": scene.term(measure.key), "value": scene.number(measure.of(winner))}
        lead = say("compare.line-scores", test=scene.label(winner), **score)
    headline = say("compare.plane-headline", stairs=len(stairs.leaves), lines=len(slanted.leaves))
    return Slide(
        "plane",
        scene.condition(node),
        headline,
        (sides[0],),
        (sides[1],),
        scene.legend,
        layout="even",
        node=node.id,
        lead=lead,
    )
