"""Predicting a whole uploaded table."""

from __future__ import annotations

from functools import partial

import streamlit as st

from engine.explain.batch import report, with_predictions
from engine.explain.blocks import Panel
from engine.explain.plane import plane
from engine.explain.scene import Scene
from engine.render.html import panel_head
from engine.trees.queries import predict_table
from engine.trees.tree import Tree

from . import stage
from .frames import downloads, preview
from .session import Session
from .widgets import cards, literal, show


def whole_table(session: Session, tree: Tree) -> None:
    say, work = session.say, session.work
    headline, left, right = st.container(), *cards()
    with left:
        label = literal(say("predict.upload", target=tree.table.target.name))
        file = st.file_uploader(label, key="to-predict")
        if plot := plane(Scene(tree, say), height=300):
            stage.draw_chart(session, plot, "regions")
    if file is None:
        with headline:
            stage.title(say("predict.no-table"))
        with right:
            show(panel_head(Panel(say("predict.like-this"), ())))
            preview(session, work.document.frame, most=5)
        return
    with right:
        batch = work.remembered(file.file_id, partial(predict_table, tree, file.getvalue()))
        told, blocks = report(batch, say)
        frame = work.remembered((file.file_id, say), partial(with_predictions, batch, say))
        show(stage.blocks_html(session, blocks))
        downloads(session, frame, "predictions")
        preview(session, frame)
    with headline:
        stage.title(told)
