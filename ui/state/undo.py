"""The States that actions have discarded work from. The browser keeps them across a reload."""

from __future__ import annotations

from typing import NamedTuple

from engine.textbook.examples import book_validation

from .address import address_of, link_of, state_at
from .kept import fingerprint
from .state import State

MOST_UNDONE = 50
# Two reasons have a button of their own. Any other is the key of a sentence that offers Undo.
OF_A_TABLE, WHAT_IF = "table", "what-if"
STEPPING = ("at", "beat", "rows")


class Earlier(NamedTuple):
    address: str
    why: str
    led_to: str  # see `mark_of`

    @classmethod
    def of(cls, before: State, why: str, after: State) -> Earlier:
        return cls(address_of(before), why, mark_of(after))

    @property
    def state(self) -> State:
        return state_at(self.address, "zh", [])


def mark_of(state: State) -> str:
    """It stays the same while the learner only steps."""
    place = sorted(item for item in state.place.items() if item[0] not in STEPPING)
    return fingerprint(state.page, link_of(state.setup), place)


def discarded(before: State, after: State) -> str | None:
    """Why a change of settings should be undoable: it has cost something chosen by hand."""
    if before.setup is after.setup or before.setup.table != after.setup.table:
        return None
    old, new = before.setup.settings, after.setup.settings
    if lost := set(old.choices) - set(new.choices):
        is_replaced = bool(set(new.choices) - set(old.choices))
        if is_replaced and old.but(choices=new.choices) == new:
            return WHAT_IF
        # Taking back one choice, at its own node, is itself an Undo.
        is_undo = len(lost) == 1 and before.place.get("at") != after.place.get("at")
        if len(new.choices) < len(old.choices) and not is_undo:
            return "keeping.undo-choices"
    book = book_validation(before.setup.table)
    if len(old.validation) > 1 and not new.validation:
        return None if book and book.validation == old.validation else "keeping.undo-validation"
    return None
