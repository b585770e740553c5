"""The data table, one click away, with the rows of the current node lit."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping

import numpy as np
import pandas as pd
import streamlit as st

from engine.lessons.scene import Scene
from engine.maths.numbers import Amount
from engine.render.html import Writer, div, escape
from engine.steps.blocks import Grid, GridRow
from engine.trees.tree import Node

from .session import Session
from .widgets import aside, show

MOST_ROWS_AS_HTML = 200
MOST_ROWS_OF_A_NODE = 60


def rows_menu(session: Session, node: Node | None) -> None:
    menu = st.popover(session.say("app.rows"), key="rows", on_change="rerun")
    if menu.open:
        with menu, st.container(key="rows-menu"):
            _rows(session, node)


def _rows(session: Session, node: Node | None) -> None:
    say, table = session.say, session.work.table
    scene, columns = Scene(session.work.tree, say), (*table.attributes, table.target)
    id_name = table.id_name or say("app.row")
    if len(table) > MOST_ROWS_AS_HTML:
        rows = np.arange(len(table)) if node is None else node.sample.rows
        aside(say("app.node-rows", n=f"{len(rows):,}", all=f"{len(table):,}"))
        cells = {c.name: np.array([*c.labels, "?"], dtype=object)[c.codes[rows]] for c in columns}
        st.dataframe(pd.DataFrame(cells, pd.Index(np.array(table.ids)[rows], name=id_name)))
        return
    weights = {}
    if node is not None:
        here = scene.rows(node)
        weights = {int(row): here.weight_of(i) for i, row in enumerate(here.sample.rows)}
        aside(say("app.lit-rows", where=scene.condition(node)))
    show(
        _grid(scene, range(len(table)), weights, lit=weights),
        "ss-data" + " ss-has-lit" * (node is not None),
    )


def node_rows(session: Session, node: Node, *, weights: bool = True) -> str:
    """Only the node's own rows, as HTML."""
    scene = Scene(session.work.tree, session.say)
    here = scene.rows(node)[:MOST_ROWS_OF_A_NODE]
    rows = here.sample.rows.tolist()
    html = _grid(scene, rows, {row: here.weight_of(i) for i, row in enumerate(rows) if weights})
    more = session.say("grow.others", n=len(node.sample) - len(rows))
    return div("ss-data ss-tight", html) + div("ss-soft", escape(more)) * (
        len(node.sample) > len(rows)
    )


def _grid(
    scene: Scene, rows: Iterable[int], weights: Mapping[int, Amount], lit: Container[int] = ()
) -> str:
    table = scene.table
    columns = (*table.attributes, table.target)
    lines = (
        GridRow(
            (scene.target.chip(row, weights.get(row, 1)), *(c.label(row) or "?" for c in columns)),
            row in lit,
        )
        for row in rows
    )
    heads = (table.id_name or scene.say("app.row"), *(column.name for column in columns))
    return Writer(scene.say).grid(Grid(heads, tuple(lines), compact=True))
