"""Predicting a whole uploaded table."""

from __future__ import annotations

from functools import partial

from engine.lessons.plane import plane
from engine.lessons.predicting.table import report, with_predictions
from engine.lessons.scene import Scene
from engine.lessons.tree_views import unlinked, whole_tree
from engine.render.layout.tree_layout import Area
from engine.render.page.html import div, escape
from engine.trees.new_rows import Batch, predict_table
from engine.wording import InputError

from ..data.frames import downloads, preview, shown_frame
from ..data.intake import sheet_picker, uploader
from ..screen.controls import row
from ..screen.screen import Screen, card, cards
from ..stage.stage import stage_of, title
from ..state.state import State
from ..state.work import LARGE_BYTES


def whole_table(screen: Screen, remark: str) -> str:
    """`remark` says which tree predicts."""
    say, work, cache, stage = screen.say, screen.work, screen.visit.cache, stage_of(screen)
    scene = Scene(work.pruning.tree, say)

    def batch_of(key: str, sheet: str) -> Batch:
        source = cache.shelf[key]
        job = partial(predict_table, scene.tree, source, work.document.reading, sheet or None)
        make = partial(cache.aside, "keeping.reading", job, brief=len(source) < LARGE_BYTES)
        return cache.remembered((work.setup, key, sheet), make)

    def take(name: str, data: bytes) -> State:
        return screen.state.at(
            {"file": cache.shelf.put(data), "file-name": name, "file-sheet": None}
        )

    key, name, sheet = map(screen.parameter, ("file", "file-name", "file-sheet"))
    plot = plane(scene)
    picture = (
        stage.chart(plot, 300)
        if plot
        else stage.tree(unlinked(whole_tree(scene)), Area(428, 330, False))
    )
    left = card(
        uploader(screen, take, say("predict.upload", target=scene.table.target.name)), picture
    )
    problem = ""
    try:
        batch = batch_of(key, sheet) if key else None
    except InputError as error:
        told = work.table.tell(error.message, say)
        batch, problem = None, div("ss-error", escape(f"{name}: {told}"), role="alert")
    picker = sheet_picker(screen, key, "file-sheet")
    if batch is None:
        example = card(
            problem,
            picker,
            preview(shown_frame(work, say), say, most=5),
            title=say("predict.like-this"),
        )
        return title(say("predict.no-table"), remark) + cards(left, example)
    told, blocks = report(batch, say)
    exact, rounded = (
        cache.remembered((batch, say, r), partial(with_predictions, batch, say, rounded=r))
        for r in (False, True)
    )
    table = preview(rounded, say, marked=len(batch.frame.names))
    right = card(
        stage.blocks(blocks),
        row(picker, downloads(screen, exact, "predictions")),
        table,
        title=name,
    )
    return title(told, remark) + cards(left, right)
