"""A visit's actions come in, and each leads to a State and its screen."""

from __future__ import annotations

import base64
import json
import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from engine.tables.limits import MOST_MEGABYTES
from engine.wording import InputError, Language, Message

from ..lecture import playing
from ..screen.browser import Browser
from ..screen.pages import body_of
from ..screen.screen import Body, Screen
from ..screen.slots import Download, Upload
from ..screen.visit import Refusal, Visit
from ..state.address import address_of, query_of
from ..state.kept import AskTheBrowser
from ..state.state import PAGES, State
from ..state.work import WorkCache
from . import frame

# What the browser finds out by itself, and the page must say.
REFUSALS = ("too-large", "not-work", "newer-work")


class Action(NamedTuple):
    number: int
    name: str
    argument: Any


class Exchange:
    def __init__(self, cache: WorkCache, language: Language, hello: dict[str, Any]) -> None:
        self.epoch = hello["epoch"]
        self.visit = Visit(cache, language, hello)
        self.screen = Screen(self.visit, self.visit.state)
        self.body = Body("", None)
        self._html = ""  # the body in its frame, once that is drawn
        self._seen = 0  # the number of an action
        self._refused = -1
        self._entries = 0  # how many it has added to the browser's history
        self._waiting = [Action(0, "return", hello["address"])]
        if hello.get("opened"):
            self._waiting.append(Action(0, "opened", hello["opened"]))
        # Parts of the reply, by the action that they answer. They repeat until that is heard.
        self._news: list[tuple[int, dict[str, Any]]] = []

    def receive(self, actions: Iterable[Action]) -> dict[str, Any]:
        """Carries them out in order, and tells the browser what to show and to keep.

        They are all those whose answer the browser has not had.
        """
        actions = list(actions)
        unheard = actions[0].number if actions else self._seen
        self._news = [(number, news) for number, news in self._news if number >= unheard]
        for action in actions:
            if action.number > self._seen:
                self._seen = action.number
                if action.name == "found":
                    self.visit.cache.shelf.found(*action.argument)
                else:
                    self._waiting.append(action)
        reply = {"epoch": self.epoch, "seen": self._seen}
        try:
            while self._waiting:  # one that Streamlit interrupts stays, and is tried again
                self._attempt(self._waiting[0])
                del self._waiting[0]
            return reply | self._shown()
        except AskTheBrowser as wanted:
            return reply | {"wanted": str(wanted)}

    def upload(self, slot: str, name: str, content: bytes) -> None:
        if isinstance(box := self.screen.slots.get(slot), Upload):
            self._waiting.append(Action(self._seen, "upload", lambda: box.take(name, content)))

    def cancel(self) -> None:
        """The action that was interrupted is not tried again."""
        self._waiting[:1] = [action._replace(name="cancelled") for action in self._waiting[:1]]

    def _attempt(self, action: Action) -> None:
        """Bad input becomes a message, and the State stays as it was."""
        visit = self.visit
        earlier = visit.earlier
        try:
            self._act(action)
        except AskTheBrowser:
            raise
        except InputError as error:
            visit.refusal = visit.refusal or Refusal(error.message)
            self._refused = action.number
        except Exception:
            logging.getLogger(__name__).exception("The action %s failed", action.name)
            visit.refusal = Refusal(Message("app.fault"))
            self._refused = action.number
        if not self.body.html:  # Back still leads to the address that did not open
            self._entries += action.name == "cancelled"
            self._show(visit.state)
        self._html = ""
        if visit.earlier is not earlier:
            self._tell(earlier=visit.earlier)

    def _act(self, action: Action) -> None:
        _, name, argument = action
        visit, before = self.visit, self.visit.state
        visit.begin_action()
        if name not in ("browser", "kept", "menu", "places"):
            visit.refusal = visit.done = None
        match name:
            case "kept":
                visit.cache.shelf.to_keep.pop(argument, None)
            case "browser":
                self._hear(Browser(**argument))
            case "places":  # as another tab has changed them
                visit.places |= argument
                self._show(before)
            case "menu":
                visit.menu = "" if visit.menu == argument else argument
                self._show(before)
            case "dismiss":
                visit.dismiss()
            case "open" | "return":
                self._open(argument, is_return=name == "return", is_first=not action.number)
            case "page" if argument in PAGES:
                visit.notices = []
                self._show(
                    visit.resumed(replace(before, page=argument), self.body.leads.get(argument))
                )
            case "set":
                changes = json.loads(argument)
                self._show(visit.changed(changes), strictly="view" not in changes)
            case "upload" if callable(argument):
                self._show(argument() or before, strictly=True)
            case "download":
                self._download(argument, action.number)
            case "refused" if argument in REFUSALS:
                raise InputError(f"keeping.{argument}", most=MOST_MEGABYTES)
            case "opened":
                visit.notices.append(Message("keeping.opened", name=str(argument)))
            case "cancelled":
                visit.notices = [Message("keeping.cancelled")]
            case _:
                if name not in self.screen.handlers:
                    self._framed()  # the frame and its menus offer actions too
                if handler := self.screen.handlers.get(name):
                    self._show(handler(argument) or before, strictly=True)
        if name not in ("open", "return"):
            visit.end_action(before)
        is_edit = visit.replaced[-1:] == [before.setup.table]
        other_table = before.setup.table != visit.state.setup.table and not is_edit
        if name in ("open", "return") or other_table or before.page != visit.state.page:
            self._entries += name != "return"
            visit.replaced = []

    def _hear(self, browser: Browser) -> None:
        visit = self.visit
        if browser.storage == "full" != visit.browser.storage:
            visit.notices = [*visit.notices, Message("keeping.full")]
        visit.browser = browser
        self._show(visit.state)

    def _open(self, address: str, *, is_return: bool, is_first: bool) -> None:
        visit = self.visit
        state = visit.opened(address, is_return=is_return)
        if is_return and not is_first:  # Back returns to a place, not to a language
            state = state.in_language(visit.state.showing.lang)
        if not is_return:  # a link may leave a lecture's path, but does not end the lecture
            state = replace(state, playing=state.playing or visit.state.playing)
        self._show(visit.fitted(state))
        faults = self.screen.faults.items()
        visit.notices += [Message("link.ignored", name=name, why=why) for name, why in faults]

    def _download(self, slot: str, number: int) -> None:
        """It is an action like any other, so the file has all that was typed before the click."""
        self._framed()
        if isinstance(file := self.screen.slots.get(slot), Download):
            state = self.visit.state
            request = file.request or (address_of(state), file.label, file.name)
            content = self.visit.cache.file(state.setup, request, file.make, brief=file.brief)
            self._tell(file=[number, file.name, base64.b64encode(content).decode()])

    def _show(self, state: State, *, strictly: bool = False) -> None:
        """`strictly`, a parameter that was just typed is refused if it is not valid."""
        visit = self.visit
        before, menu = visit.state, visit.menu
        visit.state = state
        visit.menu = menu if state.page == before.page else ""
        try:
            screen = Screen(visit, state)
            body = body_of(screen)
            is_typed = strictly and replace(state, place={}) == replace(before, place={})
            for name, why in screen.faults.items() if is_typed else ():
                if state.place.get(name) != before.place.get(name):
                    raise InputError(why.key, **why.values)
            screen.state = replace(state, place=screen.place)
            body = playing.along(screen, body)
        except BaseException:  # Streamlit interrupts with one that is no `Exception`
            visit.state, visit.menu = before, menu
            raise
        visit.state = screen.state
        self.screen, self.body = screen, body
        for scope, read in screen.read.items():
            visit.keep(f"{state.page} {scope}", {**visit.left_at(state.page, scope), **read})

    # The reply

    def _tell(self, **news: Any) -> None:
        self._news.append((self._seen, news))

    def _framed(self) -> str:
        self._html = self._html or frame.page(self.screen, self.body)
        return self._html

    def _shown(self) -> dict[str, Any]:
        visit, state, setup = self.visit, self.visit.state, self.visit.state.setup
        work = visit.cache(setup) if visit.has_table(setup) else None
        reply: dict[str, Any] = {
            "html": self._framed(),
            "address": address_of(state),
            "title": f"{state.say(f'app.page-{state.page}')} · {setup.title(state.showing.lang)}",
            "language": state.showing.lang,
            "scale": self.screen.look.scale,
            "entries": self._entries,
            "refused": self._refused if visit.refusal else -1,
            "replaces": visit.replaced,
            "keep": visit.cache.shelf.to_keep,
            "places": {},
        }
        if visit.to_keep:
            self._tell(places={name: visit.places[name] for name in visit.to_keep})
            visit.to_keep.clear()
        for _, news in self._news:
            reply |= news | {"places": reply["places"] | news.get("places", {})}
        if work and setup.own_name is not None and not setup.is_tree_alone:
            size = f"{len(work.table):,} × {len(work.document.frame.names)}"
            entry = {"key": setup.table, "name": setup.own_name, "size": size}
            reply["table"] = entry | {"query": query_of(replace(setup, tree=""))}
        return reply
