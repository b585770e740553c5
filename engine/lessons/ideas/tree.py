"""What a tree is: one row answers questions down to a leaf; and the same tree, as boxes."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import ClassVar

from ...steps import blocks as b
from ...tables.builtin import builtins
from ...tables.reading import Reading
from ...trees.grow import grow
from ...trees.settings import Settings
from ...trees.tree import Node, Tree
from ...wording import Voice
from ..plane import region_of
from ..scene import Scene
from ..tree_views import tree_around, tree_so_far, unlinked
from .idea import MOVE, Idea, Told
from .pictures import ALONG, boxes, panel, rows_alone, with_rings

TABLE = "watermelon-3.0-alpha"
POINT_AREA = 2.0


@cache
def _tree() -> Tree:
    return grow(builtins()[TABLE].read(Reading()).table, Settings())


class Melon:
    """One row, and its way down the tree."""

    def __init__(self, say: Voice, id_: str) -> None:
        self.say = say
        self.tree = _tree()
        self.scene = Scene(self.tree, say)
        self.sample = self.tree.root.sample.only(self.tree.table.rows([id_]))
        self.row = self.sample.rows.item(0)
        self.leaf = next(leaf for leaf in self.tree.leaves if self.row in leaf.sample.rows)
        self.path = self.tree.path(self.leaf)

    def told(self, left: b.Block, *right: b.Block) -> Told:
        scene, root = self.scene, self.tree.root
        assert root.split is not None
        numbers: dict[str, object] = {
            "id": scene.table.ids[self.row],
            "target": scene.table.target.name,
            "outcome": scene.target.outcome(self.leaf.prediction).text,
            "questions": self.leaf.depth,
            "question": scene.label(root.split),
            "branch": scene.condition(self.path[1]),
            "rows": len(root.sample),
            "leaves": len(self.tree.leaves),
            "x": scene.name(0),
            "y": scene.name(1),
        }
        return Told(panel(left), right, scene.legend, numbers)

    def at(self, node: Node) -> b.TreeView:
        return unlinked(tree_around(self.scene, node))

    @property
    def values(self) -> b.Grid:
        table = self.scene.table
        heads = (
            self.say("idea.tree-melon"),
            *(c.name for c in table.attributes),
            table.target.name,
        )
        known = [column.label(self.row) or "" for column in table.attributes]
        return b.grid(heads, (table.ids[self.row], *known, "?"), compact=False)

    def answers(self, upto: int) -> b.Grid:
        scene, say, rows = self.scene, self.say, []
        for node, child in pairwise(self.path[: upto + 1]):
            assert node.split is not None
            value = scene.table.attributes[node.split.attribute].label(self.row) or ""
            answer = say("idea.no" if child.branch else "idea.yes")
            cells = (say("idea.ask", test=scene.label(node.split)), value, answer)
            rows.append(b.GridRow(cells, lit=child.depth == upto))
        return b.Grid(
            tuple(map(say, ("idea.question", "idea.tree-own", "idea.answer"))), tuple(rows)
        )

    def among(self, plot: b.Plot) -> b.Plot:
        """With this row ringed. A press on another picks that one."""
        every, ids = self.tree.root.sample, self.tree.table.ids
        x, y = (every.values(a).tolist() for a in ALONG)
        pickers = b.Series("label", x, y, texts=[""] * len(x), go=[MOVE + id_ for id_ in ids])
        return with_rings(replace(plot, series=(*plot.series, pickers)), self.sample, 2.2)


class WhatATreeIs(Idea):
    key = "tree"
    order = ("row", "question", "leaf", "points", "cut", "boxes")
    values = tuple(map(str, range(1, 18)))
    moving: ClassVar = dict.fromkeys(order, "7")
    cover = "boxes"
    onward = f"grow?data={TABLE}"

    def row(self, say: Voice, id_: str) -> Told:
        melon = Melon(say, id_)
        return melon.told(melon.at(melon.tree.root), melon.values)

    def question(self, say: Voice, id_: str) -> Told:
        melon = Melon(say, id_)
        return melon.told(melon.at(melon.path[1]), melon.values, melon.answers(1))

    def leaf(self, say: Voice, id_: str) -> Told:
        melon = Melon(say, id_)
        verdict = b.Formulas((melon.scene.target.says(melon.leaf.prediction),))
        return melon.told(
            melon.at(melon.leaf), melon.values, melon.answers(melon.leaf.depth), verdict
        )

    def points(self, say: Voice, id_: str) -> Told:
        melon = Melon(say, id_)
        return melon.told(
            melon.at(melon.leaf), melon.among(rows_alone(melon.scene, area=POINT_AREA))
        )

    def cut(self, say: Voice, id_: str) -> Told:
        melon = Melon(say, id_)
        scene, root = melon.scene, melon.tree.root
        first = unlinked(tree_so_far(scene, root, decided=True))
        plot = boxes(scene, upto=root, area=POINT_AREA)
        cut = tuple(replace(r, current=False) for r in plot.regions if len(r.corners) == 2)
        return melon.told(first, melon.among(replace(plot, regions=cut)))

    def boxes(self, say: Voice, id_: str) -> Told:
        melon = Melon(say, id_)
        plot = boxes(melon.scene, area=POINT_AREA)
        style = melon.scene.target.outcome(melon.leaf.prediction).style
        own = b.Region(region_of(melon.tree, melon.leaf, ALONG, plot), style, strength=1.3)
        return melon.told(
            melon.at(melon.leaf), melon.among(replace(plot, regions=(*plot.regions, own)))
        )
