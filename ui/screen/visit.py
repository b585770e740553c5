"""One tab's visit: its actions come in, and each leads to a State and its screen.

Nothing here must outlast the connection. The browser has the address, the tables and the place
that each page was left at, and a visit can begin again from those.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from engine.lessons.advice import advice_on, on_target
from engine.render.page.charts import Look
from engine.render.palette import DARK, LIGHT
from engine.tables.packed import unpack
from engine.trees.algorithms import suited_to
from engine.wording import InputError, Language, Message

from ..state.address import address_of, ignoring, link_of, parameters, places_from, state_at
from ..state.changes import changed, with_changes
from ..state.kept import AskTheBrowser
from ..state.state import PAGES, Changes, Setup, State
from ..state.work import WorkCache
from .screen import ANY_TABLE, Body, Screen

MOST_UNDONE = 30
LARGEST_SCALE = 6.0


class Action(NamedTuple):
    number: int
    name: str
    argument: Any


@dataclass(frozen=True)
class Browser:
    """What it has told of itself. Each of its `tables` has a key, a name, a size and a query."""

    dark: bool = False
    scale: float = 1.0  # its window, as a multiple of 1366 × 768
    narrow: bool = False
    storage: Literal["fine", "refused", "full"] = "fine"
    tables: Sequence[dict[str, str]] = ()

    def look(self, lecture: bool) -> Look:
        scale = min(self.scale, LARGEST_SCALE) if lecture else 1.0
        return Look(DARK if self.dark else LIGHT, scale, self.narrow)


class Refusal(NamedTuple):
    """`tried` is the State that was refused, which the message's remedy may yet make possible."""

    message: Message
    tried: State | None = None


class Visit:
    def __init__(
        self,
        cache: WorkCache,
        language: Language,
        hello: dict[str, Any],
        frame: Callable[[Screen, Body], str],
    ) -> None:
        self._frame = frame
        self.cache, self.language, self.epoch = cache, language, hello["epoch"]
        self.browser = Browser(**hello["browser"])
        self.places = places_from(hello["places"])
        self.state = State(showing=State().showing.but(lang=language))
        self.notices: list[Message] = []
        self.refusal: Refusal | None = None
        self.earlier: list[State] = []  # for undoing what was done to a table
        self.replaced: list[str] = []  # the keys of earlier versions of this table
        self.menu = self.handout = ""
        self.made: dict[object, bytes] = {}  # the last download that took long to make
        self.seen, self.refused = 0, -1  # each the number of an action
        self.entries = 0  # how many it has added to the browser's history
        self._waiting = [Action(0, "return", hello["address"])]
        self.screen, self.body = Screen(self, self.state), Body("", None)

    def receive(self, actions: Iterable[Action]) -> dict[str, Any]:
        """Carries them out in order, and tells the browser what to show and to keep."""
        for action in actions:
            if action.number > self.seen:
                self.seen = action.number
                if action.name == "found":
                    self.cache.shelf.found(*action.argument)
                else:
                    self._waiting.append(action)
        reply = {"epoch": self.epoch, "seen": self.seen}
        try:
            while self._waiting:  # one that Streamlit interrupts stays, and is tried again
                self._attempt(self._waiting[0])
                del self._waiting[0]
            return reply | self._shown()
        except AskTheBrowser as wanted:
            return reply | {"wanted": str(wanted)}

    def later(self, step: Callable[[], State | None]) -> None:
        """An action that comes from one of Streamlit's own elements."""
        self._waiting.append(Action(self.seen, "upload", step))

    def _attempt(self, action: Action) -> None:
        """Bad input becomes a message, and the State stays as it was."""
        try:
            self._act(action)
        except AskTheBrowser:
            raise
        except InputError as error:
            self.refusal = self.refusal or Refusal(error.message)
            self.refused = action.number
        except Exception:
            logging.getLogger(__name__).exception("The action %s failed", action.name)
            self.refusal, self.refused = Refusal(Message("app.fault")), action.number
        if not self.body.html:
            self._show(self.state)

    def _act(self, action: Action) -> None:
        _, name, argument = action
        before = self.state
        if name not in ("browser", "kept", "menu"):
            self.refusal = None
        match name:
            case "kept":
                self.cache.shelf.to_keep.pop(argument, None)
            case "browser":
                self.browser = Browser(**argument)
                self._show(before)
            case "menu":
                self.menu = "" if self.menu == argument else argument
                self._show(before)
            case "dismiss":
                self.notices = []
            case "open" | "return":
                self.open(argument, in_same_language=name == "return" and action.number > 0)
            case "page" if argument in PAGES:
                self.notices = []
                self._show(self.resumed(replace(before, page=argument)))
            case "set":
                changes = json.loads(argument)
                self._show(self.changed(changes), strictly="view" not in changes)
            case _ if name in self.screen.handlers:
                self._show(self.screen.handlers[name](argument) or before, strictly=True)
            case "upload" if callable(argument):
                self._show(argument() or before, strictly=True)
        is_edit = self.replaced[-1:] == [before.setup.table]
        other_table = before.setup.table != self.state.setup.table and not is_edit
        if name in ("open", "return") or other_table or before.page != self.state.page:
            self.entries, self.replaced = self.entries + (name != "return"), []

    # From one State to the next

    def open(self, address: str, *, in_same_language: bool) -> None:
        notices: list[Message] = []
        state = state_at(address, self.language, notices)
        if in_same_language:  # Back returns to a place, not to a language
            state = replace(state, showing=state.showing.but(lang=self.state.showing.lang))
        if state.page == "data":  # nor to less than was typed
            state = state.at({"draft": self.left_at("data", ANY_TABLE).get("draft")})
        link, setup = parameters(address.partition("?")[2]), state.setup
        if not self.has_table(setup) and "table" in link:
            setup = Setup()
            with ignoring("data", notices):
                name, cells = unpack(link["table"])
                setup = replace(state.setup, table=self.cache.shelf.put(cells), own_name=name)
        self.notices, self.menu = notices, ""
        self._show(self.fitted(replace(state, setup=setup)))
        notices += [
            Message("link.ignored", name=k, why=why) for k, why in self.screen.faults.items()
        ]

    def fitted(self, state: State) -> State:
        if not self.has_table(state.setup):
            return state
        setup = self.cache.fitted(state.setup, self.notices)
        table = self.cache.document(setup).table
        suited = suited_to(table, setup.settings)
        self.notices += on_target(table, setup.settings, suited)
        return self.grown(replace(state, setup=replace(setup, settings=suited)))

    def grown(self, state: State) -> State:
        """The same State, once its tree is known to grow."""
        try:
            self.notices += advice_on(self.cache(state.setup).tree, state.setup.validation_split)
        except InputError as error:
            self.refusal = Refusal(error.message, state)
            raise
        return state

    def has_table(self, setup: Setup) -> bool:
        return setup.builtin is not None or setup.table in self.cache.shelf

    def changed(self, changes: Changes, state: State | None = None) -> State:
        state, notices = state or self.state, list[Message]()
        try:
            after = changed(state, changes, self.cache, notices)
        except InputError as error:
            if error.message.remedy:
                tried = replace(state, setup=with_changes(state.setup, changes))
                self.refusal = Refusal(error.message, tried)
            raise
        if after.setup != state.setup:
            self.notices = notices
        if after.setup.reading != state.setup.reading:
            self.undoable()
        return self.resumed(after, changes) if "view" in changes else after

    def undoable(self) -> None:
        self.earlier = [*self.earlier[-MOST_UNDONE:], self.state]

    def in_place_of(self, state: State) -> State:
        """Its table is another version of the present one, and no new entry in any list."""
        others = (key for key in self.replaced[-9:] if key != state.setup.table)
        self.replaced = [*others, self.state.setup.table]
        return state

    def _show(self, state: State, *, strictly: bool = False) -> None:
        """`strictly`, a parameter that was just typed is refused if it is not valid."""
        before, menu = self.state, self.menu
        self.state, self.menu = state, menu if state.page == before.page else ""
        try:
            screen = Screen(self, state)
            page = f"pages.{state.page}" if self.has_table(state.setup) else "ui.data.lacking"
            body: Body = import_module(page).draw(screen)
            is_typed = strictly and replace(state, place={}) == replace(before, place={})
            for name, why in screen.faults.items() if is_typed else ():
                if state.place.get(name) != before.place.get(name):
                    raise InputError(why.key, **why.values)
        except BaseException:  # Streamlit interrupts with one that is no `Exception`
            self.state, self.menu = before, menu
            raise
        self.state = screen.state = replace(state, place=screen.place)
        self.screen, self.body = screen, body
        for scope, read in screen.read.items():
            place = {**self.left_at(state.page, scope), **read}
            self.places[f"{state.page} {scope}"] = {k: text for k, text in place.items() if text}

    # Where each page was left

    @staticmethod
    def scope(setup: Setup) -> str:
        """By name, which an edit does not change."""
        return setup.table if setup.own_name is None else f"own {setup.own_name}"

    def left_at(self, page: str, scope: str) -> dict[str, str]:
        return self.places.get(f"{page} {scope}", {})

    def resumed(self, state: State, changes: Changes | None = None) -> State:
        """At the place where this page was left with this table."""
        scope = self.scope(state.setup)
        place = self.left_at(state.page, ANY_TABLE) | self.left_at(state.page, scope)
        view = (changes or {}).get("view") or place.get("view")
        place |= self.left_at(state.page, f"{scope} {view}")
        return replace(state, place=place).at(changes or {})

    # The reply

    def _shown(self) -> dict[str, Any]:
        state, setup = self.state, self.state.setup
        work = self.cache(setup) if self.has_table(setup) else None
        reply = {
            "html": self._frame(self.screen, self.body),
            "address": address_of(state, work.packed if work else None),
            "title": f"{state.say(f'app.page-{state.page}')} · {setup.title(state.showing.lang)}",
            "language": state.showing.lang,
            "scale": self.screen.look.scale,
            "entries": self.entries,
            "refused": self.refused if self.refusal else -1,
            "places": {
                f"{state.page} {scope}": self.left_at(state.page, scope)
                for scope in self.screen.read
            },
            "replaces": self.replaced,
            "keep": self.cache.shelf.to_keep,
        }
        if work and setup.own_name is not None:
            size = f"{len(work.table):,} × {len(work.document.frame.names)}"
            entry = {"key": setup.table, "name": setup.own_name, "size": size}
            reply["table"] = entry | {"query": urlencode(link_of(setup))}
        return reply
