"""Greedy is not best: on exclusive or, no first split gains anything, yet two levels do."""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import ClassVar

from ...maths.formula import minus
from ...steps import blocks as b
from ...tables.table import Table
from ...trees.grow import grow
from ...trees.paths import HandChoice
from ...trees.settings import Settings
from ...trees.tree import Node, Tree
from ...wording import Voice
from ..scene import Scene
from ..telling.working import Working
from ..tree_views import tree_so_far
from .idea import MOVE, Idea, Told
from .pictures import accuracy, bare, boxes, made_up, panel, percent, rows_alone, tree_picture

SIDE = 6
CUTS = tuple(str(x + 0.5) for x in range(1, SIDE))
MIDDLE = CUTS[len(CUTS) // 2]
POINT_AREA = 3.0


@cache
def _table() -> Table:
    grid = product(range(1, SIDE + 1), repeat=2)
    return made_up((x, y, (2 * x > SIDE) == (2 * y > SIDE)) for x, y in grid)


@cache
def _tree(cut: str | None = None, min_gain: float | None = None) -> Tree:
    """With this first cut made by hand."""
    choices = (HandChoice((), (_table().attributes[0].name, cut)),) if cut else ()
    return grow(_table(), Settings(choices=choices, min_gain=min_gain))


def _winner(scene: Scene, node: Node) -> Working:
    assert node.choice is not None
    return scene.working(scene.rows(node), node.choice.winner)


def _gain(scene: Scene, node: Node) -> b.Formulas:
    working = _winner(scene, node)
    line = replace(working.gain, expression=minus(working.before.result(), working.weighed))
    return b.Formulas((scene.target.written(line, boxed=True),))


def _told(scene: Scene, left: b.Plot, *right: b.Block) -> Told:
    tree, split = scene.tree, scene.tree.root.split
    numbers: dict[str, object] = {
        "test": scene.label(split) if split else "",
        "leaves": len(tree.leaves),
        "fewest": len(_tree(MIDDLE).leaves),
        "greedy": len(_tree().leaves),
        "score": percent(accuracy(tree, tree.root.sample)),
    }
    return Told(panel(left), right, scene.legend, numbers)


class GreedyIsNotBest(Idea):
    key = "greedy"
    order = ("rows", "first-cut", "give-up", "second-cut", "sizes")
    values = CUTS
    moving: ClassVar = {"first-cut": CUTS[1], "sizes": CUTS[0]}
    cover = "second-cut"
    onward = "grow?data=xor"
    terms = ("gain", "gain-ratio", "gini-gain", "gini-index", "fall", "priority")

    def rows(self, say: Voice, _: str) -> Told:
        scene = Scene(_tree(), say)
        line = scene.target.line(
            say("grow.all"), scene.rows(scene.tree.root), bar_in=scene.rows(scene.tree.root)
        )
        entropy = scene.target.written(_winner(scene, scene.tree.root).before, boxed=True)
        right = (b.Ledger(None, scene.target.classes, (line,)), b.Formulas((entropy,)))
        return _told(scene, rows_alone(scene, area=POINT_AREA), *right)

    def first_cut(self, say: Voice, cut: str) -> Told:
        scene = Scene(_tree(cut), say)
        root = scene.tree.root
        view = bare(tree_so_far(scene, root, decided=True))
        return _told(scene, boxes(scene, upto=root, area=POINT_AREA), _gain(scene, root), view)

    def give_up(self, say: Voice, _: str) -> Told:
        scene, full = Scene(_tree(min_gain=1e-6), say), Scene(_tree(), say)
        by_attribute = [full.tree.cuts(full.tree.root, a) for a in range(2)]
        rows = (
            (scene.name(a), *(scene.number(c.gain or 0) for c in cuts))
            for a, cuts in enumerate(by_attribute)
        )
        gains = b.grid((say("term.gain"), *(f"≤ {cut}" for cut in CUTS)), *rows, compact=False)
        return _told(scene, boxes(scene, area=POINT_AREA), gains)

    def second_cut(self, say: Voice, _: str) -> Told:
        scene = Scene(_tree(MIDDLE), say)
        below = scene.tree.children(scene.tree.root)[0]
        return _told(
            scene, boxes(scene, area=POINT_AREA), _gain(scene, below), tree_picture(scene.tree, say)
        )

    def sizes(self, say: Voice, cut: str) -> Told:
        scene = Scene(_tree(cut), say)

        def bar(each: str) -> b.Bar:
            n = len(_tree(each).leaves)
            label = f"{scene.name(0)} ≤ {each}"
            return b.Bar(label, n, say("prune.leaves", n=n), go=MOVE + each)

        bars = tuple(
            replace(bar(each), state="greedy") if each == cut else bar(each) for each in CUTS
        )
        chart = b.Ranking((b.Scores(say("prune.leaf-count"), bars),))
        told = _told(scene, boxes(scene, area=POINT_AREA), chart)
        return told._replace(ending="-best" * (cut == MIDDLE))
