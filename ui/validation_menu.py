"""Choosing the validation rows: the book's, a seeded share, or by hand."""

from __future__ import annotations

import streamlit as st

from engine.examples import book_validation
from engine.lessons.scene import Scene
from engine.options import read_list, write_list
from engine.render.html import chip, div, escape, tag
from engine.trees.grow import drawn_validation

from .bridge import take
from .session import Session
from .widgets import aside, bound, deferred, show

MOST_ROWS_TO_TICK = 200


def act(session: Session) -> None:
    table = session.work.table
    for id_ in take("tick"):
        ticked = set(session.work.settings.validation) ^ {id_}
        session.set(validation=tuple(i for i in table.ids if i in ticked))


def validation_menu(session: Session) -> None:
    # The count stands beside the button, since a new label would close the menu at each tick.
    menu = st.popover(session.say("prune.validation"), key="validation", on_change="rerun")
    with st.container(width="content"):
        count = session.say("grow.rows", n=len(session.work.settings.validation))
        show(escape(count), "ss-inline-label")
    if menu.open:
        with menu, st.container(key="validation-menu"):
            choices(session, "menu")


def choices(session: Session, name: str) -> None:
    say, work = session.say, session.work
    if work.builtin and (book := book_validation(work.builtin.name)):
        st.button(
            say("prune.use-book-rows"),
            key=f"{name}-book-rows",
            type="primary",
            on_click=deferred(
                lambda: session.set(validation=book.validation, prefer=book.prefer, choices=())
            ),
        )
        aside(say("prune.book-rows-note", ids=book.validation))
    share, seed = session.kept.get("share", 30), session.kept.get("seed", 1)

    def draw() -> None:
        share, seed = session.kept.get("share", 30), session.kept.get("seed", 1)
        session.set(validation=drawn_validation(work.table, work.settings, share / 100, seed))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        keep = session.keeper
        st.number_input(say("prune.share"), 5, 90, **bound(f"{name}-share", share, keep("share")))
        st.number_input(say("prune.seed"), 0, 10**6, **bound(f"{name}-seed", seed, keep("seed")))
        st.button(say("prune.draw-rows"), key=f"{name}-draw", on_click=deferred(draw))
    if len(work.table) <= MOST_ROWS_TO_TICK:
        show(escape(say("prune.tick-rows")) + _ticks(session))
    else:
        listed = write_list(work.settings.validation[:MOST_ROWS_TO_TICK])
        typed = bound(f"{name}-ids", listed, lambda text: session.set(validation=read_list(text)))
        st.text_input(say("prune.type-rows"), **typed)
    if work.settings.validation:
        clear = say("prune.clear-rows")
        st.button(clear, key=f"{name}-clear", on_click=deferred(lambda: session.set(validation=())))


def _ticks(session: Session) -> str:
    scene, held_out = Scene(session.work.tree, session.say), set(session.work.settings.validation)
    ticks = (
        tag(
            "button",
            "ss-tick",
            chip(scene.target.chip(row, hollow=id_ not in held_out)),
            data_act="tick",
            data_with=id_,
            aria_pressed=str(id_ in held_out).lower(),
        )
        for row, id_ in enumerate(scene.table.ids)
    )
    return div("ss-chips", "".join(ticks))
