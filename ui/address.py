"""The address bar holds the table, the settings and the step, and a cold visit restores them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import cast
from urllib.parse import parse_qsl

import streamlit as st

from engine.advice import advice_on
from engine.lessons.growing.places import PACES, Pace
from engine.maths.numbers import MOST_DIGITS
from engine.options import (
    default_settings,
    flags_of,
    options_of,
    read_one_of,
    read_switch,
    read_whole,
    with_options,
)
from engine.tables.builtin import DEFAULT_TABLE, Builtin, builtins
from engine.tables.document import Document, Source, read
from engine.tables.packed import unpack
from engine.tables.reading import Reading
from engine.trees.algorithms import rules_for
from engine.trees.grow import hold_out
from engine.trees.pruning import method_of
from engine.trees.settings import Settings
from engine.wording import LANGUAGES, InputError, Language, Message

from .session import Session
from .work import Work, builtin_work, grown

LINK_VERSION = "1"
OWN_TABLE = "own"
LEAST_DIGITS = 2
EXTRAS = (
    "step",
    "at",
    "row",
    "pick",
    "view",
    "other",
    "node",
    "sklearn-encoding",
    "sklearn-criterion",
)
# A table travels as cells, so how its file was taken apart no longer matters.
FILE_OPTIONS = ("encoding", "separator", "sheet", "header", "first-line")
MOST_LISTED_CHARACTERS = 1_500


def browser_language() -> Language:
    """Unless `splitsteps serve --lang` has named one."""
    locale = os.environ.get("SPLITSTEPS_LANG") or st.context.locale or "zh"
    return "zh" if locale.lower().startswith("zh") else "en"


class Restoring:
    """Each parameter that is not valid gets a notice and its default; the rest still apply."""

    def __init__(self, link: Mapping[str, str], before: Session | None) -> None:
        self.link, self.before = link, before
        self.notices: list[Message] = []

    @contextmanager
    def checking(self, name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.notices.append(Message("link.ignored", name=name, why=error.message))

    def session(self) -> Session:
        link = self.link
        if link.get("v", LINK_VERSION) != LINK_VERSION:
            self.notices.append(Message("link.newer"))
        work = None
        with self.checking("data"):
            work = self._work()
        session = Session(work or builtin_work(DEFAULT_TABLE), browser_language())
        with self.checking("lang"):
            language = read_one_of("lang", link.get("lang", session.language), LANGUAGES)
            session.language = cast(Language, language)
        with self.checking("digits"):
            session.digits = read_whole(
                "digits", link.get("digits", "3"), LEAST_DIGITS, MOST_DIGITS
            )
        with self.checking("pace"):
            session.pace = cast(Pace, read_one_of("pace", link.get("pace", session.pace), PACES))
        with self.checking("lecture"):
            session.lecture = read_switch("lecture", link.get("lecture", "0"))
        with self.checking("ask"):
            session.ask_first = read_switch("ask", link.get("ask", "0"))
        with self.checking("beat"):
            session.beat = read_whole("beat", link.get("beat", "0"))
        session.extras = {name: link[name] for name in EXTRAS if name in link}
        session.notices = self.notices
        return session

    def _work(self) -> Work:
        name, source, builtin = self._origin()
        document = self._document(name, source)
        settings = default_settings(builtin, self.link)
        for flag in flags_of(Settings):
            if flag in self.link:
                with self.checking(flag):
                    changed = with_options(settings, {flag: self.link[flag]})
                    if flag != "book":  # a table of outcomes has no tree until it is told so
                        rules_for(hold_out(document.table, changed)[0], changed)
                        method_of(changed)
                    settings = changed
        tree = grown(document.table, settings)
        self.notices += advice_on(tree)
        return Work(document, builtin, tree)

    def _origin(self) -> tuple[str, Source, Builtin | None]:
        name = self.link.get("data", OWN_TABLE if "table" in self.link else DEFAULT_TABLE)
        if name != OWN_TABLE:
            builtin = builtins()[read_one_of("data", name, builtins())]
            return name, builtin.data, builtin
        if "table" in self.link:
            return *unpack(self.link["table"]), None
        if self.before is None or self.before.work.builtin is not None:
            raise InputError("link.table-absent")
        return self.before.work.document.name, self.before.work.document.frame, None

    def _document(self, name: str, source: Source) -> Document:
        """Options may make sense only together, so they are tried one by one only if that fails."""
        with suppress(InputError):
            return read(name, source, with_options(Reading(), self.link))
        document = read(name, source, Reading())
        for flag in flags_of(Reading):
            if flag in self.link:
                with self.checking(flag):
                    document = read(
                        name, source, with_options(document.reading, {flag: self.link[flag]})
                    )
        return document


def followed(query: str, before: Session) -> Session:
    """A link within the app, or the browser's Back button. The learner's table can be got back."""
    session = Restoring(dict(parse_qsl(query, keep_blank_values=True)), before).session()
    session.dark, session.screen, session.history = before.dark, before.screen, before.history
    if before.work.builtin is None and session.work.builtin is not None:
        session.history.append(before.work)
    return session


def parameters(session: Session, page: str) -> dict[str, str]:
    work, settings = session.work, session.work.settings
    link = {"data": work.builtin.name if work.builtin else OWN_TABLE}
    reading = options_of(work.document.reading, Reading())
    link |= {k: v for k, v in reading.items() if work.builtin or k not in FILE_OPTIONS}
    link |= {"algorithm": settings.algorithm, "book": settings.book}
    link |= options_of(settings, Settings(algorithm=settings.algorithm, book=settings.book))
    link |= {"lang": session.language, **session.extras}
    if len(link.get("validation", "")) > MOST_LISTED_CHARACTERS and not work.packed:
        del link["validation"]  # the table itself is too large for the link
    shown = {
        "digits": session.digits != 3 and str(session.digits),
        "pace": session.pace != "attribute" and session.pace,
        "lecture": session.lecture and "1",
        "ask": session.ask_first and "1",
        "at": session.at.get(page),
        "beat": session.beat and str(session.beat),
        "v": LINK_VERSION,
        "table": work.builtin is None and work.packed,
    }
    return link | {name: value for name, value in shown.items() if isinstance(value, str)}


def write(session: Session, page: str) -> None:
    link = parameters(session, page)
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)
