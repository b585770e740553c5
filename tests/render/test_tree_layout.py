"""Where the parts of a drawn tree, or of a plot, stand."""

import random

import numpy as np
import pytest

from engine.render.layout.points import uncrowded
from engine.render.layout.tree_layout import FONT, SMALLEST_SCALE, Area, lay_out, lay_out_all
from engine.render.palette import LIGHT
from engine.render.pictures.figure import curves
from engine.steps.blocks import DrawnNode, Plot, Series, TreeView
from engine.steps.widths import columns, ems

T = np.linspace(0, 1, 60)[:, None]
BEZIER = np.hstack([(1 - T) ** 3, 3 * T * (1 - T) ** 2, 3 * T**2 * (1 - T), T**3])


def random_tree(stream):
    nodes = [None]

    def grown(id_, depth):
        words = stream.choice(["a", "no", "half curly", "a rather long label, in several words"])
        if depth == 4 or (depth and stream.random() < 0.5):
            nodes[id_] = DrawnNode("leaf", "yes", words, caption=stream.choice(["3", "7/15 empty"]))
            return
        children = tuple(range(len(nodes), len(nodes) + stream.randint(2, 3)))
        nodes.extend(children)
        nodes[id_] = DrawnNode("test", words, "b", children=children, collapsed_caption="+4")
        for child in children:
            grown(child, depth + 1)

    grown(0, 0)
    return TreeView(nodes.__getitem__, whole=True)


@pytest.mark.parametrize("seed", range(12))
def test_no_edge_passes_through_a_caption(seed):
    view = random_tree(random.Random(seed))
    for layout in (lay_out_all(view), lay_out(view, Area(800, 300, scrolls=False))):
        pieces = (
            c.points[i : i + 4]
            for c in curves(layout, LIGHT)
            for i in range(0, len(c.points) - 1, 3)
        )
        x, y = np.vstack([BEZIER @ np.array(piece) for piece in pieces]).T
        for node in (node for node in layout.nodes if node.caption):
            across = abs(x - node.x) < ems(node.caption) * FONT / 2
            assert not (across & (node.y + node.height < y) & (y < node.bottom - 1)).any()


def test_a_path_of_long_labels_takes_narrower_lines_and_stays_legible():
    branches = [DrawnNode("leaf", "yes", f"a branch with many words {i}") for i in range(3)]
    nodes = [DrawnNode("test", "a", children=(1, 2, 3)), *branches]
    layout = lay_out(TreeView(nodes.__getitem__), Area(428, 360, scrolls=False))
    assert [" ".join(node.branch) for node in layout.nodes] == [node.branch for node in nodes]
    assert layout.width * SMALLEST_SCALE <= 428.01


def test_a_terminals_columns():
    assert [columns(text) for text in ("色泽", "e\u0301", "a\u200bb", "👩\u200d🏫")] == [4, 1, 2, 2]


def test_of_labels_that_would_print_over_each_other_the_marks_stays():
    points = Series("points", [0, 0.01, 1], [0, 0, 1], texts=["first", "second", "far"])
    plot = Plot("x", "y", (points, Series("mark", [1], [1], texts=["?"])))
    assert [s.texts for s in uncrowded(plot, 400, 300).series] == [["first", "", ""], ["?"]]
