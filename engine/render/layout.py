"""Where each node of a tree stands, and which subtrees fold so that the rest can be read.

Graphviz's own layout cannot measure Chinese text in a browser, and lets branch labels collide.
So the places are worked out here, and Graphviz, or svg.py, draws at them.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

from ..explain.blocks import Sketch, Twig
from ..explain.measure import ems

FONT = 17
BODY = 32  # the height of a node
LARGE_RING = 80
LABEL = 23  # the height of a branch's label, or of a caption
EDGE = 24
GAP = 9
LONGEST_LABEL = 30
MOST_WIDTHS_SCROLLED = 2  # of a wider tree not even the root would be in view, so it is folded
MOST_DRAWN_NODES = 300
MOST_DRAWN_LEVELS = 16
SMALLEST_SCALE = 16.1 / FONT
LARGEST_SCALE = 1.3
FIRST_STUB = -1_000_000  # an id that no node or trial branch has
MOST_AIRED = 1.45


@dataclass(frozen=True)
class Room:
    width: float = 428
    height: float = 360
    scrolls: bool = True  # whether a whole tree may outgrow the room
    largest: float = LARGEST_SCALE


@dataclass
class Placed:
    """`x` is a node's centre, and `y` the top of its body."""

    id: int
    twig: Twig
    parent: Placed | None
    level: int
    label: str
    branch: str
    caption: str
    folded: bool
    width: float
    height: float
    x: float = 0.0
    y: float = 0.0
    children: list[Placed] = field(default_factory=list)

    @property
    def breadth(self) -> float:
        return max(self.width, ems(self.branch) * FONT, ems(self.caption) * FONT)


@dataclass(frozen=True)
class Layout:
    nodes: list[Placed]
    width: float
    height: float

    def scale_in(self, room: Room) -> float:
        fitting = min(room.width / self.width, room.height / self.height)
        return max(SMALLEST_SCALE, min(fitting, room.largest))


def lay_out(sketch: Sketch, room: Room) -> Layout:
    """The path to the current node is always open. Other nodes open, top down, while they fit."""
    twig: Callable[[int], Twig] = cache(sketch.twig)
    sketch = Sketch(twig, sketch.path, sketch.whole)
    roomy = sketch.whole and room.scrolls
    levels = (
        MOST_DRAWN_LEVELS
        if roomy
        else int((room.height / SMALLEST_SCALE - BODY) // (BODY + LABEL + EDGE)) + 1
    )
    path = sketch.path[-(levels - bool(twig(sketch.path[-1]).children)) :]
    if len(path) < len(sketch.path):
        path = path[1:] or path  # the top node now needs room for the condition that leads to it
    opened = set(path)
    layout, uncut = _placed(sketch, path[0], opened), sketch
    for most in () if roomy else (12, 8, 6, 4):
        if layout.width > room.width / SMALLEST_SCALE:
            sketch = _with_fewer_branches(uncut, most)
            twig, layout = sketch.twig, _placed(sketch, path[0], opened)
    waiting = deque((node.id, node.level) for node in sorted(layout.nodes, key=lambda n: n.level))
    count = len(layout.nodes)
    while waiting:
        id_, level = waiting.popleft()
        children = twig(id_).children
        if id_ in opened or not children or level + 1 >= levels:
            continue
        if count + len(children) > MOST_DRAWN_NODES:
            continue
        if not roomy:
            wider = _placed(sketch, path[0], opened | {id_})
            too_wide = wider.width > max(room.width / SMALLEST_SCALE, layout.width)
            if too_wide or wider.height > max(room.height / SMALLEST_SCALE, layout.height):
                continue
            layout = wider
        opened.add(id_)
        count += len(children)
        waiting += [(child, level + 1) for child in children]
    if roomy:
        layout = _placed(sketch, path[0], opened)
        if layout.width * SMALLEST_SCALE > MOST_WIDTHS_SCROLLED * room.width:
            return lay_out(sketch, replace(room, scrolls=False))
    return _aired(layout, room)


def _with_fewer_branches(sketch: Sketch, most: int) -> Sketch:
    """Of too many siblings, those near the path stay, and one stub stands for the others."""
    stubs: dict[int, Twig] = {}

    @cache
    def twig(id_: int) -> Twig:
        whole = stubs.get(id_) or sketch.twig(id_)
        children = whole.children
        if len(children) <= most:
            return whole
        at = next((i for i, child in enumerate(children) if child in sketch.path), 0)
        start = min(max(0, at - most // 2), len(children) - most + 1)
        stub = FIRST_STUB - len(stubs)
        stubs[stub] = Twig("test", "⋯", f"+{len(children) - most + 1}", hollow=True)
        kept = children[start : start + most - 1]
        return replace(whole, children=(*kept, stub) if start == 0 else (stub, *kept))

    return replace(sketch, twig=twig)


def _aired(layout: Layout, room: Room) -> Layout:
    """Spare width goes between the nodes."""
    factor = max(1.0, min(room.width / layout.scale_in(room) / layout.width, MOST_AIRED))
    left = min(node.x * factor - node.breadth / 2 for node in layout.nodes)
    for node in layout.nodes:
        node.x = node.x * factor - left
    return replace(layout, width=max(node.x + node.breadth / 2 for node in layout.nodes))


def lay_out_all(sketch: Sketch) -> Layout:
    """With nothing folded, however large."""
    return _placed(sketch, sketch.path[0], None)


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"


def _placed(sketch: Sketch, top: int, opened: set[int] | None) -> Layout:
    nodes: list[Placed] = []
    waiting: list[tuple[int, Placed | None]] = [(top, None)]
    while waiting:
        id_, parent = waiting.pop()
        twig = sketch.twig(id_)
        folded = bool(twig.children) and opened is not None and id_ not in opened
        branch = twig.branch if parent or top == sketch.path[0] else f"⋯ {twig.condition}"
        label = _shortened(twig.label)
        padding = 20 if twig.kind == "test" or len(label) > 2 else 12
        node = Placed(
            id_,
            twig,
            parent,
            parent.level + 1 if parent else 0,
            label,
            _shortened(branch),
            twig.folded_caption if folded else twig.caption,
            folded,
            BODY if twig.kind == "mix" else max(BODY, ems(label) * FONT + padding),
            BODY,
        )
        nodes.append(node)
        if parent:
            parent.children.append(node)
        if not folded:
            waiting += [(child, node) for child in reversed(twig.children)]
    _size_rings(nodes)
    _spread(nodes)
    _stack(nodes)
    width = max(node.x + node.breadth / 2 for node in nodes)
    height = max(node.y + node.height + LABEL * bool(node.caption) for node in nodes)
    return Layout(nodes, width, height)


def _size_rings(nodes: list[Placed]) -> None:
    """While the tree is tiny its rings are large, with their counts inside."""
    tiny = len(nodes) <= 4 and max(node.level for node in nodes) <= 1
    for node in nodes:
        if node.twig.kind == "mix":
            if tiny and ems(node.label) * FONT <= LARGE_RING * 0.62:
                node.width = node.height = LARGE_RING
            else:
                node.caption, node.label = node.label if tiny else "", ""
    rings = [node for node in nodes if node.twig.kind == "mix"]
    if any(ring.caption for ring in rings):
        for ring in rings:
            ring.caption, ring.label = ring.twig.label, ""
            ring.width = ring.height = LARGE_RING * 0.75


def _spread(nodes: list[Placed]) -> None:
    """Subtrees are pushed together until their outlines touch; a parent is centred over them."""
    outlines: dict[int, list[tuple[float, float]]] = {}  # left and right edge at each level
    for node in reversed(nodes):
        merged: list[tuple[float, float]] = []
        for child in node.children:
            outline = outlines.pop(child.id)
            touching = zip(merged, outline, strict=False)
            child.x = max((right - left + GAP for (_, right), (left, _) in touching), default=0.0)
            shifted = [(left + child.x, right + child.x) for left, right in outline]
            shared = [(a[0], b[1]) for a, b in zip(merged, shifted, strict=False)]
            merged = shared + (merged[len(shared) :] or shifted[len(shared) :])
        centre = (node.children[0].x + node.children[-1].x) / 2 if node.children else 0.0
        for child in node.children:
            child.x -= centre
        own = (-node.breadth / 2, node.breadth / 2)
        outlines[node.id] = [own, *((left - centre, right - centre) for left, right in merged)]
    nodes[0].x = -min(left for left, _ in outlines[nodes[0].id])
    for node in nodes[1:]:
        node.x += node.parent.x if node.parent else 0.0


def _stack(nodes: list[Placed]) -> None:
    edge = EDGE * 3 if max(node.level for node in nodes) <= 1 else EDGE
    for node in nodes:
        above = node.parent.y + node.parent.height + edge if node.parent else 0.0
        node.y = above + LABEL * bool(node.branch)
