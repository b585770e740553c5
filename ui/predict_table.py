"""Predicting a whole uploaded table."""

from __future__ import annotations

from functools import partial

import streamlit as st

from engine.lessons.plane import plane
from engine.lessons.predicting.table import report, with_predictions
from engine.lessons.scene import Scene
from engine.render.html import panel_head
from engine.steps.blocks import Panel
from engine.trees.new_rows import predict_table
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
        if plot := plane(Scene(tree, say)):
            stage.draw_chart(session, plot, "regions", 300)
    if file is None:
        with headline:
            stage.title(say("predict.no-table"))
        with right:
            show(panel_head(Panel(say("predict.like-this"), ())))
            preview(session, work.document.frame, most=5)
        return
    with right:
        batch = work.remembered(
            file.file_id, partial(predict_table, tree, file.getvalue(), work.document.reading)
        )
        told, blocks = report(batch, say)
        frame = work.remembered((file.file_id, say), partial(with_predictions, batch, say))
        show(stage.blocks_html(session, blocks))
        downloads(session, frame, "predictions")
        preview(session, frame)
    with headline:
        stage.title(told)
