"""One tab's visit: its State, what it has been told, and how one State leads to the next.

Nothing here must outlast the connection. The browser has the address, the tables, the place that
each page was left at and what can be undone, and a visit can begin again from those.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from engine.lessons.advice import advice_on, on_target
from engine.tables.packed import unpack
from engine.trees.algorithms import suited_to
from engine.wording import InputError, Language, Message, catalogue

from ..state.address import TREE_TEXT, ignoring, kept_setup, parameters, places_from, state_at
from ..state.changes import changed, with_changes
from ..state.state import Changes, Setup, State
from ..state.trees import with_shared_trees
from ..state.undo import MOST_UNDONE, OF_A_TABLE, Earlier, discarded, mark_of
from ..state.work import WorkCache
from .browser import Browser

ANY_TABLE = ""


class Refusal(NamedTuple):
    """`tried` is the State that was refused, which the message's remedy may yet make possible."""

    message: Message
    tried: State | None = None


class Visit:
    def __init__(self, cache: WorkCache, language: Language, hello: dict[str, Any]) -> None:
        self.cache = cache
        self.language = language
        self.browser = Browser(**hello["browser"])
        self.places = places_from(hello["places"])
        self.to_keep: set[str] = set()  # the places that the browser has yet to be sent
        self.state = State(showing=State().showing.but(lang=language))
        self.notices: list[Message] = []
        self.refusal: Refusal | None = None
        self.done: Message | None = None  # what the last action did, if that cannot be seen
        self.earlier = tuple(Earlier(*each) for each in hello.get("earlier", ()))
        self.replaced: list[str] = []  # the keys of earlier versions of this table
        self.menu = ""
        self.made: dict[object, bytes] = {}  # the last download that took long to make
        self._discarding: tuple[str, State] | None = None
        self._undoing: Earlier | None = None

    # From one State to the next

    def opened(self, address: str, *, is_return: bool) -> State:
        """Back returns to a place, and not to less than was typed or edited since.

        A built-in table is always the book's: an edit of it is a table of its own in the list.
        """
        notices: list[Message] = []
        state = state_at(address, self.language, notices)
        if state.page == "data":
            state = state.at({"draft": self.left_at("data", ANY_TABLE).get("draft")})
        link, setup = parameters(address.partition("?")[2]), state.setup
        setup = with_shared_trees(setup, link.get(TREE_TEXT, ""), self.cache, notices)
        if "table" not in link:
            is_own = setup.builtin is None
            if is_return and is_own and (later := self.browser.later_version(setup.table)):
                setup = self.listed(later)
        elif not self.has_table(setup):
            setup = Setup()
            with ignoring("data", notices):
                name, cells = unpack(link["table"])
                setup = replace(state.setup, table=self.cache.shelf.put(cells), own_name=name)
        self.notices = notices
        self.menu = ""
        return replace(state, setup=setup)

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

    def listed(self, query: str) -> Setup:
        """One of the browser's tables, as it was left."""
        return kept_setup(
            query, lambda s: self.cache.document(s).table if self.has_table(s) else None
        )

    def has_table(self, setup: Setup) -> bool:
        is_kept = self.cache.has_tree if setup.is_tree_alone else self.cache.shelf.__contains__
        return setup.builtin is not None or is_kept(setup.table)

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

    def in_place_of(self, state: State) -> State:
        """Its table is another version of the present one, and no new entry in any list."""
        others = (key for key in self.replaced[-9:] if key != state.setup.table)
        self.replaced = [*others, self.state.setup.table]
        return state

    # Undoing

    def undoable(self, why: str = OF_A_TABLE, before: State | None = None) -> None:
        """The present action discards work. `why` is the key of a sentence that says what."""
        self._discarding = (why, before or self.state)

    def latest(self, why: str) -> Earlier | None:
        return next((each for each in reversed(self.earlier) if each.why == why), None)

    @property
    def offer(self) -> Earlier | None:
        """What the last such action discarded, until the learner does more than step."""
        last = self.earlier[-1] if self.earlier else None
        is_offered = last and last.why in catalogue() and last.led_to == mark_of(self.state)
        return last if is_offered else None

    def undone(self, earlier: Earlier) -> State:
        self._undoing = earlier
        self.notices = []
        before = earlier.state
        return replace(self.state, setup=before.setup, page=before.page, place=before.place)

    def dismiss(self) -> None:
        self.notices = []
        self._undoing = self.offer

    def begin_action(self) -> None:
        self._discarding = self._undoing = None

    def end_action(self, before: State) -> None:
        """Only one that has succeeded changes what can be undone."""
        why, before = self._discarding or (discarded(before, self.state), before)
        if self._undoing:
            self.earlier = tuple(each for each in self.earlier if each is not self._undoing)
        elif why:
            self.earlier = (*self.earlier, Earlier.of(before, why, self.state))[-MOST_UNDONE:]

    # Where each page was left

    @staticmethod
    def scope(setup: Setup) -> str:
        """By name, which an edit does not change."""
        return setup.table if setup.own_name is None else f"own {setup.own_name}"

    def left_at(self, page: str, scope: str) -> dict[str, str]:
        return self.places.get(f"{page} {scope}", {})

    def keep(self, name: str, place: Changes) -> None:
        """In the browser, and so in the file of Save my work. An empty one is forgotten."""
        kept = {parameter: text for parameter, text in place.items() if text}
        if kept != self.places.get(name, {}):
            self.places[name] = kept
            self.to_keep.add(name)

    def resumed(self, state: State, changes: Changes | None = None) -> State:
        """At the place where this page was left with this table."""
        scope = self.scope(state.setup)
        place = self.left_at(state.page, ANY_TABLE) | self.left_at(state.page, scope)
        view = (changes or {}).get("view") or place.get("view")
        place |= self.left_at(state.page, f"{scope} {view}")
        return replace(state, place=place).at(changes or {})
