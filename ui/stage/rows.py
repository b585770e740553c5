"""The data table, one click away, with the rows of the current node lit."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.lessons.growing.lesson import Growing
from engine.lessons.growing.rows import id_head, rows_grid
from engine.lessons.scene import Scene
from engine.lessons.telling.rows import Rows
from engine.render.page.html import Writer, div
from engine.trees.sample import Sample
from engine.trees.tree import Node, Tree

from ..screen.controls import aside, icon
from ..screen.screen import Body, Screen

MOST_ROWS_AS_HTML = 200
MOST_ROWS_OF_A_NODE = 60
PHONE_EMS = 23


def rows_menu(screen: Screen, body: Body) -> str:
    """A lesson that grows a tree may be of another than the work's, as in a round."""
    tree = body.lesson.tree if isinstance(body.lesson, Growing) else (body.work or screen.work).tree
    at = body.slide.node if body.slide else None
    node = None if at is None else tree.nodes.get(at)
    return screen.menu(
        "rows", icon("rows"), lambda: _rows(screen, tree, node), screen.say("app.rows")
    )


def _rows(screen: Screen, tree: Tree, node: Node | None) -> str:
    say, scene = screen.say, Scene(tree, screen.say)
    table = scene.table
    if len(table) > MOST_ROWS_AS_HTML:
        rows = np.arange(len(table)) if node is None else node.sample.rows
        columns = (*table.attributes, table.target)
        cells = {c.name: np.array([*c.labels, "?"], dtype=object)[c.codes[rows]] for c in columns}
        index = pd.Index(np.array(table.ids)[rows], name=id_head(table, say))
        note = say("app.node-rows", n=f"{len(rows):,}", all=f"{len(table):,}")
        return aside(note) + screen.slots.add(pd.DataFrame(cells, index))
    grid = rows_grid(scene, [Rows(Sample.of(tree.table))])
    if node is None:
        return Writer(say).grid(grid)
    here = {line.row: replace(line, lit=True) for line in rows_grid(scene, [scene.rows(node)]).rows}
    grid = replace(grid, rows=tuple(here.get(line.row, line) for line in grid.rows))
    note = aside(say("app.lit-rows", where=scene.condition(node)))
    return note + div("ss-has-lit", Writer(say).grid(grid))


def node_rows(
    screen: Screen, scene: Scene, node: Node, marked: int | None, *, weights: bool = True
) -> str:
    """Only the node's own rows, with one attribute marked."""
    rows = scene.rows(node)
    attributes = () if marked is None else scene.tree.rules.tests[marked].attributes
    room = PHONE_EMS if screen.look.narrow and attributes else math.inf
    grid = rows_grid(
        scene, [rows[:MOST_ROWS_OF_A_NODE]], attributes, most_ems=room, weights=weights
    )
    more = len(rows) - len(grid.rows)
    return Writer(scene.say).grid(grid) + (aside(scene.say("grow.others", n=more)) if more else "")
