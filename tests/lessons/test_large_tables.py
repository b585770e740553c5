"""A step on a large table shows what matters first."""

import random

import pytest
from helpers import tree_of

from engine.lessons.growing.lesson import Growing
from engine.lessons.predicting.row import Predicting
from engine.lessons.scene import Scene
from engine.lessons.tree_views import whole_tree
from engine.render.layout.tree_layout import Area, lay_out
from engine.steps.blocks import Grid, Ledger
from engine.trees.new_rows import query_of_row
from engine.wording import Voice

EN = Voice("en")


@pytest.fixture(scope="module")
def tree():
    stream = random.Random(1)
    columns = {f"x{a}": [round(stream.random(), 3) for _ in range(600)] for a in range(20)}
    classes = ["XY"[(x > 0.5) != (stream.random() < 0.3)] for x in columns["x19"]]
    return tree_of({**columns, "y": classes})


def first(kind, step):
    return next(block for block in step.right[0].blocks if isinstance(block, kind))


def test_a_very_wide_tree_is_folded_into_view(tree):
    room = Area(800, 540)
    layout = lay_out(whole_tree(Scene(tree, EN)), room)
    assert layout.width * layout.scale_in(room) <= room.width + 1
    assert any(node.collapsed for node in layout.nodes)


def test_hundreds_of_rows_are_shown_by_a_few(tree):
    lesson = Growing(tree)
    lines = first(Ledger, lesson.step(lesson.name(0), EN)).lines
    assert [len(line.rows.chips) for line in lines] == [8, 8]
    assert sum(line.rows.more for line in lines) == 600 - 16


def test_a_wide_row_shows_the_attribute_under_test(tree):
    lesson = Predicting(tree, query_of_row(tree.table, 0))
    for name, node in zip(lesson.names, lesson.tests, strict=False):
        heads = first(Grid, lesson.step(name, EN)).heads
        assert f"x{node.split.attribute}" in heads and len(heads) == 8
