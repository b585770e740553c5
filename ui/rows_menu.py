"""The data table, one click away, with the rows of the current node lit."""

from __future__ import annotations

import numpy as np
import pandas as pd
import streamlit as st

from engine.explain.blocks import Grid, GridRow
from engine.explain.scene import Scene
from engine.render.html import Writer
from engine.trees.tree import Node

from .session import Session
from .widgets import aside, show

MOST_ROWS_AS_HTML = 200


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
    lines = (
        GridRow(
            (
                scene.chip(row, weights.get(row, 1)),
                *(column.label(row) or "?" for column in columns),
            ),
            lit=row in weights,
        )
        for row in range(len(table))
    )
    grid = Grid((id_name, *(column.name for column in columns)), tuple(lines), compact=True)
    show(Writer(say).grid(grid), "ss-data" + " ss-has-lit" * (node is not None))
