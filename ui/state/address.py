"""A State as an address such as `prune?data=loan&at=done`, and back with nothing lost."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from engine.ensembles.settings import EnsembleSettings
from engine.lessons.showing import Showing
from engine.maths.numbers import MOST_DIGITS
from engine.settings.kinds import read_one_of, read_switch, read_whole
from engine.settings.setting import Group
from engine.tables.builtin import DEFAULT_TABLE, builtins
from engine.tables.reading import Reading
from engine.tables.table import Table
from engine.trees.algorithms import settings_from
from engine.trees.settings import Settings
from engine.trees.validation import ValidationSplit
from engine.wording import InputError, Language, Message

from .state import HOMEWORK_VIEWS, PAGES, Playing, Setup, State

LINK_VERSION = "2"
OWN, NO_TABLE = "own", "none"
OF_A_TREE = TREE, TREE_TEXT = "tree", "tree-text"  # its key; and in a shared link, the tree itself
LEAST_DIGITS = 2
SWITCHES = ("lecture", "ask")
G = TypeVar("G", bound=Group)


def is_of_a_page(name: str) -> bool:
    """Whether a parameter is a page's own, and so changes no other."""
    of_all = (Reading, Settings, ValidationSplit, Showing)
    is_setting = any(name in group.declared for group in of_all)
    return not is_setting and name not in (
        *SWITCHES,
        "v",
        "playing",
        "cue",
        "data",
        "kept",
        "name",
        "table",
        *OF_A_TREE,
    )


def link_of(setup: Setup) -> dict[str, str]:
    options = setup.options | ({TREE: setup.tree} if setup.tree else {})
    if setup.own_name is None or setup.is_tree_alone:
        return {"data": NO_TABLE if setup.is_tree_alone else setup.table, **options}
    return {"data": OWN, "kept": setup.table, "name": setup.own_name, **options}


def identity_of(setup: Setup) -> dict[str, str]:
    """The same for every setup that gives this tree. Kept answers are filed under its hash."""
    settings = setup.settings
    return link_of(setup.but(algorithm=settings.algorithm, book=settings.book))


def round_identity(number: int, options: EnsembleSettings) -> str:
    """Kept answers are filed under the hash of this text too, so its spelling is frozen."""
    given = {flag: options[flag] for flag in options.without("rounds").options}
    always = ("method", "rounds", "learning-rate", "start", "lambda", "gamma", "features")
    values = dict.fromkeys(always) | given
    listed = ", ".join(f"{options.declared[flag].keyword}={values[flag]!r}" for flag in values)
    return f"({number}, Plan({listed}))"


def address_of(state: State, packed: str | None = None, trees: str = "") -> str:
    """The learner's `packed` table and `trees` stand after the #, which no server is sent."""
    link = link_of(state.setup) | {"lang": state.showing.lang}
    link |= state.showing.options
    link |= {name: "1" for name in SWITCHES if getattr(state, name)}
    if state.playing:
        link |= {"playing": state.playing.name, "cue": str(state.playing.cue)}
    link |= {**state.place, "v": LINK_VERSION}
    own = "&".join(f"{k}={text}" for k, text in (("table", packed), (TREE_TEXT, trees)) if text)
    return f"{state.page.removeprefix('grow')}?{urlencode(link, safe='/,')}{own and '#'}{own}"


def parameters(query: str) -> dict[str, str]:
    return dict(parse_qsl(re.sub(f"#(?=table=|{TREE_TEXT}=)", "&", query), keep_blank_values=True))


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
    if link.get("v") == "1":
        link = _from_version_1(link)
    elif link.get("v", LINK_VERSION) != LINK_VERSION:
        notices.append(Message("link.newer"))
    showing, switches = _each(Showing(lang=language), link, notices), dict.fromkeys(SWITCHES, False)
    if showing.digits < LEAST_DIGITS:
        showing = showing.without("digits")
        with ignoring("digits", notices):
            read_whole("digits", link["digits"], LEAST_DIGITS, MOST_DIGITS)
    for name in SWITCHES:
        with ignoring(name, notices):
            switches[name] = read_switch(name, link.get(name, "0"))
    place = {name: value for name, value in link.items() if is_of_a_page(name)}
    page = page if page in PAGES else "grow"
    if page == "practice" and place.get("view") in HOMEWORK_VIEWS:  # as in links of format 1
        page = "homework"
    if page == "practice" and place.get("view") == "rounds":
        place = {"method": "adaboost", **place, "view": "check"}
        place.pop("for", None)
    playing = None
    if "playing" in link:
        with ignoring("cue", notices):
            playing = Playing(link["playing"], read_whole("cue", link.get("cue", "1"), 1))
    setup = setup_in(link, notices)
    return State(setup, showing, switches["lecture"], switches["ask"], page, place, playing)


def setup_in(link: Mapping[str, str], notices: list[Message]) -> Setup:
    name, setup = link.get("data", OWN if "table" in link else DEFAULT_TABLE), Setup()
    if name == OWN:
        setup = Setup(link.get("kept", ""), link.get("name", ""))
    elif name == NO_TABLE and link.get(TREE):
        setup = Setup.of_tree(link[TREE])
    else:
        with ignoring("data", notices):
            setup = Setup(read_one_of("data", name, builtins()))
    return replace(
        setup,
        reading=_each(Reading(), link, notices),
        settings=settings_from(_each(Settings(), link, notices).options, setup.builtin),
        validation_split=_each(ValidationSplit(), link, notices),
        tree=link.get(TREE, ""),
    )


def _each(group: G, link: Mapping[str, str], notices: list[Message]) -> G:
    for flag in filter(link.__contains__, group.declared):
        with ignoring(flag, notices):
            group = group.with_options({flag: link[flag]})
    return group


def query_of(setup: Setup) -> str:
    """As the browser keeps it."""
    return urlencode(link_of(setup) | {"v": LINK_VERSION})


def kept_setup(query: str, table_of: Callable[[Setup], Table | None]) -> Setup:
    """One with no version is of format 1, where the usual algorithm counted as none."""
    link = parameters(query)
    setup = setup_in(link, [])
    is_usual = link.get("algorithm") == Settings().algorithm and "criterion" not in link
    if "v" not in link and is_usual and (table := table_of(setup)) and not table.is_measured:
        return setup.overridden({"algorithm": None})
    return setup


def places_from(kept: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    """A browser may have kept its worksheets' choices and its marking as a part of Practice."""
    return {"homework ": kept.get("practice ", {})} | kept


def _from_version_1(link: dict[str, str]) -> dict[str, str]:
    """It always named an algorithm, and to an ensemble the table's own counted as none."""
    builtin = builtins().get(link.get("data", DEFAULT_TABLE))
    is_own = link.get("algorithm") == settings_from({}, builtin).algorithm
    is_unsaid = is_own and ("method" in link or (builtin and "criterion" not in link))
    return {k: text for k, text in link.items() if not (k == "algorithm" and is_unsaid)}
