"""Where each node of a tree stands, and which subtrees collapse so that the rest can be read.

Graphviz's own layout cannot measure Chinese text in a browser, and lets branch labels collide.
So the places are worked out here, and Graphviz, or svg.py, draws at them.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from operator import attrgetter

from ...steps.blocks import DrawnNode, TreeView
from ...steps.widths import ems, wrapped

FONT = 17
BODY = 32  # the height of a node
LARGE_RING = 80
LABEL = 23  # the height of a branch's label, or of a caption
EDGE, SHORT_EDGE = 24, 14
GAP = 9
LINE_EMS = (14, 10, 7)  # the width of a label's lines: the first at which the path fits
MOST_DRAWN_NODES = 300
MOST_DRAWN_LEVELS = 16
SMALLEST_SCALE = 16.25 / FONT
LARGEST_SCALE = 1.3
FIRST_STUB = -1_000_000  # an id that no node or trial branch has
MOST_AIRED = 1.45
BY_LEVEL = attrgetter("level")


@dataclass(frozen=True)
class Area:
    width: float = 428
    height: float = 360
    scrolls: bool = True  # whether a whole tree may outgrow it
    largest: float = LARGEST_SCALE
    widths: float = 2  # a wider tree is collapsed: not even its root would be in view


@dataclass
class Placed:
    """`x` is a node's centre, and `y` the top of its body."""

    id: int
    drawn: DrawnNode
    parent: Placed | None
    level: int
    label: list[str]
    branch: list[str]
    caption: str
    collapsed: bool
    width: float
    height: float
    x: float = 0.0
    y: float = 0.0
    stem: float = 0.0  # how far its edges go straight down, to clear what stands beside it
    children: list[Placed] = field(default_factory=list)

    @property
    def bottom(self) -> float:
        return self.y + self.height + LABEL * bool(self.caption)

    @property
    def breadth(self) -> float:
        return max(self.width, width_of(self.branch), ems(self.caption) * FONT)


@dataclass(frozen=True)
class Layout:
    nodes: list[Placed]
    width: float
    height: float

    def scale_in(self, area: Area) -> float:
        fitting = min(area.width / self.width, area.height / self.height)
        return max(SMALLEST_SCALE, min(fitting, area.largest))


def lay_out(view: TreeView, area: Area) -> Layout:
    """The path to the current node is always open. Other nodes open, top down, while they fit."""
    drawn: Callable[[int], DrawnNode] = cache(view.node)
    view = TreeView(drawn, view.path, view.whole)
    roomy = view.whole and area.scrolls
    levels = (
        MOST_DRAWN_LEVELS
        if roomy
        else int((area.height / SMALLEST_SCALE - BODY) // (BODY + LABEL + EDGE)) + 1
    )
    path = view.path[-(levels - bool(drawn(view.path[-1]).children)) :]
    if len(path) < len(view.path):
        path = path[1:] or path  # the top node now needs room for the condition that leads to it
    line: float = LINE_EMS[0]
    if not roomy:
        path, line = _fitted_path(view, path, area)
    opened = set(path)
    layout = _placed(view, path[0], opened, line)
    uncut = view
    for most in () if roomy else (12, 8, 6, 4, 3):
        if layout.width > area.width / SMALLEST_SCALE:
            view = _with_fewer_branches(uncut, most)
            drawn, layout = view.node, _placed(view, path[0], opened, line)
    waiting = deque((node.id, node.level) for node in sorted(layout.nodes, key=BY_LEVEL))
    count = len(layout.nodes)
    while waiting:
        id_, level = waiting.popleft()
        children = drawn(id_).children
        if id_ in opened or not children or level + 1 >= levels:
            continue
        if count + len(children) > MOST_DRAWN_NODES:
            continue
        if not roomy:
            wider = _placed(view, path[0], opened | {id_}, line)
            too_wide = wider.width > max(area.width / SMALLEST_SCALE, layout.width)
            if too_wide or wider.height > max(area.height / SMALLEST_SCALE, layout.height):
                continue
            layout = wider
        opened.add(id_)
        count += len(children)
        waiting += [(child, level + 1) for child in children]
    if roomy:
        layout = _placed(view, path[0], opened, line)
        if layout.width * SMALLEST_SCALE > area.widths * area.width:
            return lay_out(view, replace(area, scrolls=False))
    return _aired(_squeezed(layout, area), area)


def _fitted_path(
    view: TreeView, path: tuple[int, ...], area: Area
) -> tuple[tuple[int, ...], float]:
    """Its labels take narrower lines, and then it begins further down, until it fits."""
    tried = {}
    for start in range(max(1, len(path) - 1)):
        for line in LINE_EMS:
            layout = _squeezed(_placed(view, path[start], set(path), line), area)
            tried[path[start:], line] = excess = _excess(layout, area)
            if excess == 1:
                return path[start:], line
    return min(tried, key=tried.__getitem__)


def _squeezed(layout: Layout, area: Area) -> Layout:
    """A tree that is too tall has shorter edges."""
    if layout.height * SMALLEST_SCALE <= area.height:
        return layout
    _stack(layout.nodes, SHORT_EDGE)
    return replace(layout, height=max(node.bottom for node in layout.nodes))


def _excess(layout: Layout, area: Area) -> float:
    """How many times too large it is; 1 if it fits."""
    return max(1, SMALLEST_SCALE * max(layout.width / area.width, layout.height / area.height))


def _with_fewer_branches(view: TreeView, most: int) -> TreeView:
    """Of too many siblings, those near the path stay, and one stub stands for the others."""
    stubs: dict[int, DrawnNode] = {}

    @cache
    def drawn(id_: int) -> DrawnNode:
        whole = stubs.get(id_) or view.node(id_)
        children = whole.children
        if len(children) <= most:
            return whole
        at = next((i for i, child in enumerate(children) if child in view.path), 0)
        start = min(max(0, at - most // 2), len(children) - most + 1)
        stub = FIRST_STUB - len(stubs)
        stubs[stub] = DrawnNode("test", "⋯", f"+{len(children) - most + 1}", hollow=True)
        kept = children[start : start + most - 1]
        return replace(whole, children=(*kept, stub) if start == 0 else (stub, *kept))

    return replace(view, node=drawn)


def _aired(layout: Layout, area: Area) -> Layout:
    """Spare width goes between the nodes."""
    factor = max(1.0, min(area.width / layout.scale_in(area) / layout.width, MOST_AIRED))
    left = min(node.x * factor - node.breadth / 2 for node in layout.nodes)
    for node in layout.nodes:
        node.x = node.x * factor - left
    return replace(layout, width=max(node.x + node.breadth / 2 for node in layout.nodes))


def lay_out_all(view: TreeView) -> Layout:
    """With nothing collapsed, however large."""
    return _placed(view, view.path[0], None, LINE_EMS[0])


def _lines(label: str, line: float) -> list[str]:
    """A label is never cut, or two that differ could look the same. A huge one grows both ways."""
    return wrapped(label, max(line, (3 * ems(label)) ** 0.5)) if label else []


def width_of(lines: list[str]) -> float:
    return max(map(ems, lines), default=0.0) * FONT


def _placed(view: TreeView, top: int, opened: set[int] | None, line: float) -> Layout:
    nodes: list[Placed] = []
    waiting: list[tuple[int, Placed | None]] = [(top, None)]
    while waiting:
        id_, parent = waiting.pop()
        drawn = view.node(id_)
        collapsed = bool(drawn.children) and opened is not None and id_ not in opened
        branch = drawn.branch if parent or top == view.path[0] else f"⋯ {drawn.condition}"
        label = _lines(drawn.label, line)
        padding = 20 if drawn.kind == "test" or len(drawn.label) > 2 else 12
        node = Placed(
            id_,
            drawn,
            parent,
            parent.level + 1 if parent else 0,
            label,
            _lines(branch, line),
            drawn.collapsed_caption if collapsed else drawn.caption,
            collapsed,
            BODY if drawn.kind == "mix" else max(BODY, width_of(label) + padding),
            BODY + LABEL * (len(label[1:]) if drawn.kind != "mix" else 0),
        )
        nodes.append(node)
        if parent:
            parent.children.append(node)
        if not collapsed:
            waiting += [(child, node) for child in reversed(drawn.children)]
    _size_rings(nodes)
    _spread(nodes)
    _stack(nodes, EDGE * 3 if max(map(BY_LEVEL, nodes)) < 2 else EDGE)
    width = max(node.x + node.breadth / 2 for node in nodes)
    height = max(node.bottom for node in nodes)
    return Layout(nodes, width, height)


def _size_rings(nodes: list[Placed]) -> None:
    """While the tree is tiny its rings are large, with their counts inside."""
    tiny = len(nodes) <= 4 and max(node.level for node in nodes) <= 1
    for node in nodes:
        if node.drawn.kind == "mix":
            if tiny and width_of(node.label) <= LARGE_RING * 0.62:
                node.width = node.height = LARGE_RING
            else:
                node.caption, node.label = node.drawn.label if tiny else "", []
    rings = [node for node in nodes if node.drawn.kind == "mix"]
    if any(ring.caption for ring in rings):
        for ring in rings:
            ring.caption, ring.label = ring.drawn.label, []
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


def _stack(nodes: list[Placed], edge: float) -> None:
    """Each level stands clear of the tallest node above it, and of its own longest label."""
    levels = [list(level) for _, level in groupby(sorted(nodes, key=BY_LEVEL), key=BY_LEVEL)]
    above = 0.0
    for level in levels:
        y = above + LABEL * max(len(node.branch) for node in level)
        for node in level:
            node.y = y
        for i, node in enumerate(level):
            node.stem = max(x.bottom for x in (node, *_passed(level, i))) - y - node.height
        forks = [node for node in level if node.children]
        stems = (y + node.height + node.stem + SHORT_EDGE for node in forks)
        above = max(
            y + max(node.height for node in level) + edge, *(node.bottom for node in level), *stems
        )


def _passed(level: list[Placed], i: int) -> Iterator[Placed]:
    """The nodes of its level that a node's edges pass under."""
    children = level[i].children
    for way, end in ((-1, children[0]), (1, children[-1])) if children else ():
        for k in range(i + way, len(level) if way > 0 else -1, way):
            other = level[k]
            if way * (other.x - end.x) > max(other.width, ems(other.caption) * FONT) / 2:
                break
            yield other
