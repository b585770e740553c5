"""Choosing the validation rows: the book's, a seeded share, or by hand."""

from __future__ import annotations

from engine.lessons.scene import Scene
from engine.render.page.html import chip, div, escape, tag
from engine.settings.kinds import read_whole
from engine.spelling.lists import read_ids, write_list
from engine.spelling.numbers import plain
from engine.textbook.examples import book_validation

from ..screen.controls import Controls, aside, form, group, labelled, row, submit, text_box
from ..screen.own_settings import changed_here, kept_here
from ..screen.screen import Screen
from ..state.changes import builtin_setup, cleared
from ..state.state import Changes, State
from ..state.work import Work

MOST_ROWS_TO_TICK = 200
SHARE, SEED = 0.3, 1


def validation_menu(screen: Screen, work: Work, controls: Controls) -> str:
    """`controls` act on the work that is on screen."""
    label = screen.say("prune.validation-rows", n=f"{len(work.tree.held_out):,}")
    return screen.menu("validation", escape(label), lambda: _choices(screen, work, controls))


def _choices(screen: Screen, work: Work, controls: Controls) -> str:
    say, validation_split, held_out = (
        screen.say,
        work.setup.validation_split,
        work.tree.settings.validation,
    )

    def use(changes: Changes) -> State:
        return changed_here(screen, work.setup, changes)

    def draw(texts: list[str]) -> State:
        share = read_whole(say("prune.share"), texts[0].removesuffix("%"), 1, 99)
        return use({"validation-share": plain(share / 100), "seed": texts[1]})

    def listed(ids: set[str]) -> State:
        """A change to a draw is kept as a change, so that the link stays short."""
        rows, table = work.table.rows(ids), work.table
        if validation_split.validation_share is None or len(table) <= MOST_ROWS_TO_TICK or not ids:
            return use({"validation": write_list(table.ids[row] for row in rows)})
        swapped = table.rows(ids ^ set(held_out) ^ set(validation_split.validation_swap))
        return use({"validation-swap": write_list(table.ids[row] for row in swapped)})

    share, seed = validation_split.validation_share or SHARE, validation_split.seed
    seed = SEED if validation_split.validation_share is None else seed
    boxes = (
        labelled(say(f"prune.{name}"), text_box(name, plain(value), inputmode="numeric"))
        for name, value in (("share", round(100 * share)), ("seed", seed))
    )
    html = _books(screen, work)
    html += form(screen.on("draw", draw), row(*boxes, submit(say("prune.draw-rows"))))
    if len(work.table) <= MOST_ROWS_TO_TICK:
        screen.on("tick", lambda id_: listed(set(held_out) ^ {id_}))
        html += group(say("prune.tick-rows"), _ticks(screen, work))
    ids = screen.controls(
        "ids", lambda sent: listed(set(read_ids(sent["ids"] or "", work.table.ids)))
    )
    html += ids.field("ids", say("prune.type-rows"), write_list(held_out))
    clear = controls.button(escape(say("prune.clear-rows")), cleared(work, "validation"))
    return html + row(clear if held_out else "")


def _books(screen: Screen, work: Work) -> str:
    """The book's whole example, since any other setting would give another tree."""
    say, book = screen.say, book_validation(work.setup.table)
    if book is None:
        return ""
    setup = builtin_setup(work.setup.table).but(
        validation=book.validation, prefer=book.prefer, prune=work.setup.settings.prune
    )
    act = screen.on("book-rows", lambda _: kept_here(screen, setup))
    note = say("prune.book-rows-note", ids=book.validation)
    translation = work.table.translating(say)
    opener = tag("button", "ss-button ss-primary", escape(say("prune.use-book-rows")), data_act=act)
    return row(opener) + aside(translation.within(note) if translation else note)


def _ticks(screen: Screen, work: Work) -> str:
    scene, held_out = Scene(work.tree, screen.say), set(work.tree.settings.validation)
    ticks = (
        tag(
            "button",
            "ss-tick",
            chip(scene.target.chip(row, hollow=id_ not in held_out)),
            data_act="tick",
            data_with=id_,
            aria_pressed=str(id_ in held_out).lower(),
        )
        for row, id_ in enumerate(scene.table.ids)
    )
    return div("ss-chips", "".join(ticks))
