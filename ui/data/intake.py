"""Taking in a table. If it cannot be used, the table and the step that were in use stay."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from urllib.parse import urlencode

from engine.render.page.html import div, escape
from engine.tables.builtin import builtins
from engine.tables.document import Source
from engine.tables.formats import read_cells
from engine.tables.limits import MOST_MEGABYTES
from engine.tables.reading import Reading
from engine.wording import InputError, Message

from ..screen.controls import SET, aside, button
from ..screen.screen import ANY_TABLE, Screen
from ..screen.setting_controls import option_name
from ..screen.slots import Take, Upload
from ..screen.visit import Refusal, Visit
from ..state.address import link_of, parameters, setup_in
from ..state.changes import builtin_setup, first_setup, revised
from ..state.kept import fingerprint
from ..state.state import Setup, State

# The Data page's parameters for what is no table yet: a file, and a grid that is being typed.
REFUSED, DRAFT = "refused", "draft"
DRAFTING = "drafting"  # whether the grid shows that, and not the table in use


def switched_to(visit: Visit, key: str) -> State | None:
    """A built-in table as its book has it, or one of the learner's as they left it."""
    own = {entry["key"]: entry["query"] for entry in visit.browser.tables}
    if key == visit.state.setup.table or key not in (*builtins(), *own):
        return None
    setup = visit.listed(own[key]) if key in own else builtin_setup(key)
    visit.notices = []
    state = visit.fitted(visit.resumed(replace(visit.state, setup=setup)))
    visit.undoable()
    return state


def own_setup(visit: Visit, name: str, source: Source, reading: Reading | None = None) -> Setup:
    return Setup(visit.cache.shelf.put(source), name, reading or Reading())


def unused_name(visit: Visit, name: str, also_used: Iterable[str] = ()) -> str:
    used = {visit.state.setup.own_name, *(e["name"] for e in visit.browser.tables), *also_used}
    return next(n for n in (f"{name} {i}" if i > 1 else name for i in count(1)) if n not in used)


def _is_edit(visit: Visit, new: Setup, waits_as: str) -> bool:
    return waits_as == DRAFT and new.own_name == edited_name(visit)


def _tried(visit: Visit, new: Setup, is_edit: bool, notices: list[Message]) -> Setup | Refusal:
    """An edit keeps the table's settings."""
    now, tried = visit.state.setup, None
    try:
        if is_edit:
            edited = replace(now, table=new.table, own_name=new.own_name, reading=new.reading)
            assumed = {flag: now.settings.in_force.get(flag) for flag in ("algorithm", "book")}
            edited = edited.overridden(assumed | edited.options)  # its book's, if it was built in
            new = revised(now, edited, visit.cache, notices)
        else:
            new = first_setup(new, now.settings, visit.cache, notices)
        tried = replace(visit.state, setup=new, place={})
        visit.cache(new)
    except InputError as error:
        return Refusal(error.message, tried)
    return new


def edited_name(visit: Visit) -> str:
    setup, say = visit.state.setup, visit.state.say
    return setup.own_name or unused_name(visit, say("data.edited", name=setup.title(say.language)))


def drafts(visit: Visit) -> list[str]:
    """The query of every grid that is no table yet. Each is a place of its own."""
    return [p[DRAFT] for name, p in visit.places.items() if name.startswith(f"{DRAFT} ") and p]


def name_in(query: str | None) -> str:
    return parameters(query or "").get("name", "")


def supersede_draft(visit: Visit, name: str | None) -> None:
    """The one in the grid gives way to another version of itself, and to nothing else."""
    if name_in(draft := visit.state.place.get(DRAFT, "")) == name:
        keep_draft(visit, draft, is_over=True)


def keep_draft(visit: Visit, query: str, *, is_over: bool = False) -> None:
    visit.keep(f"{DRAFT} {fingerprint(query)}", {DRAFT: None if is_over else query})


def taken_in(visit: Visit, new: Setup, waits_as: str) -> State:
    """The table in use; or, if it cannot be used, waiting on the Data page."""
    notices: list[Message] = []
    is_edit = _is_edit(visit, new, waits_as)
    setup = _tried(visit, new, is_edit, notices)
    is_drafting = waits_as == DRAFT and DRAFTING in visit.state.place
    if is_drafting:
        supersede_draft(visit, new.own_name)
    if isinstance(setup, Refusal):
        visit.cache.remembered(new, lambda: setup)
        visit.undoable()
        shown = {DRAFTING: "1"} if waits_as == DRAFT else {}
        return visit.state.at({waits_as: urlencode(link_of(new)), **shown})
    visit.notices = notices
    visit.undoable()
    # An edit of the table in use leaves alone the draft of another.
    is_over = waits_as == REFUSED or is_drafting
    over = {DRAFTING: None} | ({waits_as: None} if is_over else {})
    state = visit.grown(visit.resumed(replace(visit.state, setup=setup), over))
    return visit.in_place_of(state) if is_edit else state


def waiting(screen: Screen, name: str) -> tuple[Setup, Refusal | None] | None:
    """What waits under this parameter, and why."""
    visit = screen.visit
    with screen.about(ANY_TABLE):
        new = setup_in(parameters(screen.parameter(name)), [])
        if new.own_name is None or not visit.has_table(new):
            screen.write(name, None)
            return None
    why = visit.cache.remembered(new, lambda: _tried(visit, new, _is_edit(visit, new, name), []))
    return new, why if isinstance(why, Refusal) else None


def uploader(screen: Screen, take: Take, label: str = "") -> str:
    """With a warning beforehand, if the browser will not keep the file."""
    say, storage = screen.say, screen.visit.browser.storage
    slot = screen.slots.add(Upload(say("app.upload"), take))
    warning = div("ss-notice", escape(say(f"app.storage-{storage}"))) if storage != "fine" else ""
    return aside(label or say("data.formats", most=MOST_MEGABYTES)) + slot + warning


def work_file(screen: Screen) -> list[str]:
    """The browser carries out both by itself, since it is the one that has the work."""
    return [button(escape(screen.say(f"keeping.{act}")), act) for act in ("save-work", "open-work")]


def sheet_picker(screen: Screen, key: str, parameter: str) -> str:
    """For a kept file that has more than one sheet."""
    cache, say = screen.visit.cache, screen.say

    def sheets() -> tuple[str, ...]:
        with suppress(InputError):
            if key in cache.shelf and isinstance(source := cache.shelf[key], bytes):
                return cache.aside(
                    "keeping.reading", lambda: read_cells(source, Reading()).sheets, brief=True
                )
        return ()

    if not key or len(names := cache.remembered(key, sheets)) < 2:
        return ""
    options = {"": say("data.auto")} | {name: name for name in names}
    return SET.select(parameter, option_name("sheet", say), options, screen.parameter(parameter))
