"""A link, and one download: what, and as what."""

from __future__ import annotations

import os
from functools import partial

import segno

from engine.render.page.html import div, escape, tag
from engine.tables.export import to_xlsx
from engine.wording import InputError

from ..screen.controls import aside, button, icon, row
from ..screen.screen import Body, Screen
from ..screen.slots import Download
from ..state.address import address_of
from ..state.state import Changes
from ..state.trees import own_trees, pack_trees
from .exports import exports_of

CHOSEN = "share"  # the place where the browser keeps the last choice


def share_menu(screen: Screen, body: Body) -> str:
    def content() -> str:
        return _link(screen) + _download(screen, body)

    return screen.menu("share", icon("share"), content, screen.say("export.menu"))


def _link(screen: Screen) -> str:
    say, setup = screen.say, screen.state.setup
    others, packed, note = [], None, "all"
    if setup.builtin is None and screen.visit.has_table(setup) and not setup.is_tree_alone:
        document, packed = screen.work.document, screen.work.packed
        note = "table" if packed else "no-table"
        if not packed:
            source, label = document.source, say("export.table-file")
            file = Download(label, "table.xlsx", partial(to_xlsx, document.frame))
            if isinstance(source, bytes):
                file = Download(label, document.name, lambda: source)
            others.append(screen.slots.add(file))
    if os.environ.get("SPLITSTEPS_ROOM"):
        others.append(button(escape(say("export.room")), "menu", "room"))
    notes, trees = [f"export.link-has-{note}"], ""
    if texts := own_trees(screen.state, screen.visit.cache):
        trees = pack_trees(texts)
        notes = [*notes[note == "all" :], "given.in-link" if trees else "given.not-in-link"]
    address = address_of(screen.state, packed, trees)
    copy = button(escape(say("export.copy-link")), "copy-link", address, classes="ss-primary")
    return row(copy, *others) + "".join(aside(say(key)) for key in notes)


def room_dialog() -> str:
    """The address that `splitsteps serve --host` found, large enough to scan from a seat."""
    if not (url := os.environ.get("SPLITSTEPS_ROOM")):
        return ""
    code = segno.make_qr(url).svg_inline(omitsize=True, light="white")
    return tag("b", "", escape(url)) + div("ss-qr", code)


def _download(screen: Screen, body: Body) -> str:
    """The format is remembered for each kind of thing, so a picture's leaves a handout's alone."""
    say, visit, exports = screen.say, screen.visit, exports_of(screen, body)
    chosen = visit.places.get(CHOSEN, {})
    what = next(name for name in (chosen.get("what", ""), "lesson", *exports) if name in exports)
    export = exports[what]
    format_ = next(f for f in (chosen.get(export.kind, ""), *export.formats) if f in export.formats)

    def choose(sent: Changes) -> None:
        changes = {"what": sent["what"]} if "what" in sent else {export.kind: sent.get("as")}
        visit.keep(CHOSEN, {**chosen, **changes})

    controls = screen.controls("share", choose)
    labels = {name: each.label for name, each in exports.items()}
    lists = controls.select("what", say("export.what"), labels, what)
    lists += controls.select("as", say("export.as"), export.formats, format_)
    try:
        go, remarks = export.offer(format_)
    except InputError as error:
        go = tag("button", "ss-button", escape(say("export.download")), disabled="disabled")
        remarks = [say.tell(error.message)]
    return row(lists, div("", go, data_closes="1")) + "".join(map(aside, remarks))
