"""The one button behind which the table, the algorithm and the rare settings wait."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from engine.lessons.comparing.difference import book_difference
from engine.maths.numbers import MOST_DIGITS
from engine.steps.widths import ems
from engine.tables.builtin import builtins
from engine.trees.algorithms import ALGORITHMS
from engine.trees.settings import BOOKS, Settings

from . import intake
from .address import LEAST_DIGITS
from .session import Session
from .widgets import aside, bound, literal, segments, select, setter
from .work import with_algorithm

LONGEST_TITLE_EMS = 9.5


def settings_menu(session: Session) -> None:
    say, work = session.say, session.work
    title = work.title(session.language)
    while ems(title) > LONGEST_TITLE_EMS:
        title = title[:40][:-2] + "…"
    label = f"{literal(title)} · {say(f'algorithm.{work.settings.algorithm}')}"
    menu = st.popover(label, key="settings", on_change="rerun")
    if menu.open:
        with menu, st.container(key="settings-menu"):
            _table(session)
            _algorithm(session)
            with st.expander(say("app.more-settings"), key="more-settings"):
                _rare(session)


def _table(session: Session) -> None:
    say, work = session.say, session.work
    own = session.own_work
    titles: dict[str | None, str] = {None: own.document.name} if own else {}
    titles |= {name: builtin.title[session.language] for name, builtin in builtins().items()}
    chosen = work.builtin.name if work.builtin else None
    select(
        "table",
        say("app.table"),
        titles,
        chosen,
        lambda name: intake.open_builtin(session, name) if name else intake.back_to_own(session),
    )
    if work.builtin:
        aside(say("app.source", source=work.builtin.source[session.language]))
    intake.uploader(session, "menu-upload")


def algorithm_names(session: Session) -> dict[str, str]:
    """Regression is offered only for a numeric target."""
    numeric = session.work.table.outcomes is not None
    return {a: session.say(f"algorithm.{a}") for a in ALGORITHMS if numeric or a != "regression"}


def _algorithm(session: Session) -> None:
    say, settings = session.say, session.work.settings

    def use_book(book: str) -> None:
        before = session.work.tree
        session.set(book=book, choices=())
        session.notices = book_difference(before, session.work.tree)

    segments(
        "algorithm",
        say("app.algorithm"),
        algorithm_names(session),
        settings.algorithm,
        lambda algorithm: session.use(with_algorithm(settings, algorithm)),
    )
    aside(say(f"algorithm.{settings.algorithm}-note"))
    segments(
        "book", say("app.book"), {b: say(f"app.book-{b}") for b in BOOKS}, settings.book, use_book
    )


def _rare(session: Session) -> None:
    say, settings = session.say, session.work.settings
    digits = bound("digits", session.digits, setter("digits"))
    st.number_input(say("app.digits"), LEAST_DIGITS, MOST_DIGITS, **digits)
    limits(session, "own", settings, session.use)


def limits(
    session: Session, name: str, settings: Settings, use: Callable[[Settings], None]
) -> None:
    say = session.say

    def limit(field: str, step: float, **more: Any) -> None:
        st.number_input(
            say(f"app.{field}"),
            min_value=step * 0,
            value=None,
            step=step,
            placeholder=say("app.no-limit"),
            **bound(
                f"{name}-{field}",
                getattr(settings, field),
                lambda v: use(replace(settings, **{field: v})),
            ),
            **more,
        )

    names: dict[str | None, str] = {
        None: say("app.earliest-column"),
        **{c.name: c.name for c in session.work.table.attributes},
    }
    preferred = (
        settings.prefer
        and session.work.table.attributes[session.work.table.attribute(settings.prefer)].name
    )
    select(
        f"{name}-prefer",
        say("app.prefer"),
        names,
        preferred,
        lambda a: use(replace(settings, prefer=a)),
    )
    limit("max_depth", 1)
    limit("min_gain", 0.01, format="%g")
    limit("min_weight", 1.0, format="%g")
