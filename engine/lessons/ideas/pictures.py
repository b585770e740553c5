"""Rows and trees in a plane, as the ideas draw them."""

from collections.abc import Iterable
from dataclasses import replace

from ...maths.numbers import Rounding
from ...steps.blocks import Block, DrawnNode, Panel, Plot, Series, TreeView
from ...tables.document import read, typed_frame
from ...tables.reading import Reading
from ...tables.table import Table
from ...trees.predict import Evaluation
from ...trees.sample import Sample
from ...trees.tree import Node, Tree
from ...wording import Voice
from ..plane import plane, scatter
from ..scene import Scene
from ..tree_views import whole_tree

ALONG = (0, 1)
MOST_LARGE_POINTS = 40  # more of one class are drawn smaller, unless they are given an area


def made_up(points: Iterable[tuple[float, float, bool]]) -> Table:
    """Two numbers, and the class A or B."""
    x, y, is_a = zip(*points, strict=True)
    frame = typed_frame(("x₁", "x₂", "y"), (x, y, ["A" if each else "B" for each in is_a]))
    return read("", frame, Reading(no_id=True, numeric=("x₁", "x₂"), positive="A")).table


def rows_alone(scene: Scene, sample: Sample | None = None, area: float = 1.0) -> Plot:
    """All of one size but for their weights, and with no ids."""
    plot = scatter(scene, sample or scene.tree.root.sample, ALONG)

    def sized(series: Series) -> Series:
        usual = area * (2.6 if len(series.x) > MOST_LARGE_POINTS else 1.0)
        return replace(
            series, texts=(), areas=[usual * a for a in series.areas or [1] * len(series.x)]
        )

    return replace(plot, series=tuple(map(sized, plot.series)))


def boxes(
    scene: Scene, sample: Sample | None = None, upto: Node | None = None, area: float = 1.0
) -> Plot:
    """The tree's regions, under its own rows or under others."""
    drawn = plane(scene, upto=upto, along=ALONG)
    assert drawn is not None
    return replace(rows_alone(scene, sample, area), regions=drawn.regions)


def with_rings(plot: Plot, sample: Sample, area: float = 1.0) -> Plot:
    x, y = (sample.values(a).tolist() for a in ALONG)
    return replace(plot, series=(*plot.series, Series("ring", x, y, areas=[area] * len(x))))


def misjudged(tree: Tree, sample: Sample) -> Sample:
    return sample.only(Evaluation(tree, sample).errors > 0)


def accuracy(tree: Tree, sample: Sample) -> float:
    return 1 - Evaluation(tree, sample).error / sample.weight


def percent(share: float) -> str:
    return Rounding(2).percent(share)


def tree_picture(tree: Tree, say: Voice) -> TreeView:
    return bare(whole_tree(Scene(tree, say), weights=False))


def bare(view: TreeView) -> TreeView:
    """With no links, and no mark on a test that was chosen by hand."""

    def node(id_: int) -> DrawnNode:
        drawn = view.node(id_)
        return replace(drawn, label=drawn.label.removeprefix("✎ "), go="")

    return TreeView(node, view.path)


def panel(picture: Block, title: str = "", hint: str = "") -> Panel:
    return Panel(title, (picture,), hint)
