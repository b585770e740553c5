"""A State as an address such as `prune?data=loan&at=done`, and back with nothing lost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from engine.library.options import (
    OPTIONS,
    Group,
    Showing,
    ValidationSplit,
    default_settings,
    flags_of,
    options_of,
    read_one_of,
    read_switch,
    read_whole,
    with_options,
)
from engine.maths.numbers import MOST_DIGITS
from engine.tables.builtin import DEFAULT_TABLE, builtins
from engine.tables.reading import Reading
from engine.trees.settings import Settings
from engine.wording import InputError, Language, Message

from .state import PAGES, Setup, State

LINK_VERSION = "1"
OWN = "own"
LEAST_DIGITS = 2
SWITCHES = ("lecture", "ask")
NOT_OF_A_PAGE = {*OPTIONS, *SWITCHES, "v", "data", "kept", "name", "table"}


def link_of(setup: Setup) -> dict[str, str]:
    """The algorithm and the book are always named, since their defaults depend on the table."""
    link, settings = {"data": setup.table}, setup.settings
    if setup.own_name is not None:
        link = {"data": OWN, "kept": setup.table, "name": setup.own_name}
    link |= options_of(setup.reading, Reading())
    link |= {"algorithm": settings.algorithm, "book": settings.book}
    return (
        link
        | options_of(settings, Settings())
        | options_of(setup.validation_split, ValidationSplit())
    )


def address_of(state: State, packed: str | None = None) -> str:
    """`packed` is the learner's table, if it is small enough to travel in the link."""
    link = link_of(state.setup) | {"lang": state.showing.lang}
    link |= options_of(state.showing, Showing())
    link |= {name: "1" for name in SWITCHES if getattr(state, name)}
    link |= {**state.place, "v": LINK_VERSION} | ({"table": packed} if packed else {})
    return f"{state.page.removeprefix('grow')}?{urlencode(link, safe='/,')}"


def parameters(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


@contextmanager
def ignoring(name: str, notices: list[Message]) -> Iterator[None]:
    """A parameter that is not valid gets a notice and its default. The rest still apply."""
    try:
        yield
    except InputError as error:
        notices.append(Message("link.ignored", name=name, why=error.message))


def state_at(address: str, language: Language, notices: list[Message]) -> State:
    """Whether it suits its table is found out when the table is read."""
    page, _, query = address.partition("?")
    link = parameters(query)
    if link.get("v", LINK_VERSION) != LINK_VERSION:
        notices.append(Message("link.newer"))
    showing, switches = _each(Showing(lang=language), link, notices), dict.fromkeys(SWITCHES, False)
    if showing.digits < LEAST_DIGITS:
        showing = replace(showing, digits=Showing.digits)
        with ignoring("digits", notices):
            read_whole("digits", link["digits"], LEAST_DIGITS, MOST_DIGITS)
    for name in SWITCHES:
        with ignoring(name, notices):
            switches[name] = read_switch(name, link.get(name, "0"))
    place = {name: value for name, value in link.items() if name not in NOT_OF_A_PAGE}
    page = page if page in PAGES else "grow"
    return State(
        setup_in(link, notices), showing, switches["lecture"], switches["ask"], page, place
    )


def setup_in(link: Mapping[str, str], notices: list[Message]) -> Setup:
    name, setup = link.get("data", OWN if "table" in link else DEFAULT_TABLE), Setup()
    if name == OWN:
        setup = Setup(link.get("kept", ""), link.get("name", ""))
    else:
        with ignoring("data", notices):
            setup = Setup(read_one_of("data", name, builtins()))
    return replace(
        setup,
        reading=_each(Reading(), link, notices),
        settings=_each(default_settings(setup.builtin, link), link, notices),
        validation_split=_each(ValidationSplit(), link, notices),
    )


def _each(group: Group, link: Mapping[str, str], notices: list[Message]) -> Group:
    for flag in flags_of(type(group)):
        if flag in link:
            with ignoring(flag, notices):
                group = with_options(group, {flag: link[flag]})
    return group
