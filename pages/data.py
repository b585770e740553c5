"""Can I use my own table?"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.render.page.html import div, escape, tag
from engine.tables.builtin import builtins
from engine.tables.reading import CHINESE, Frame, Reading
from engine.trees.counts import are_counts
from engine.wording import InputError, Message
from ui.data import editor, intake
from ui.data.frames import downloads, partly_read, preview, shown_frame, with_roles_kept
from ui.data.intake import DRAFT, REFUSED
from ui.data.reading_form import ReadingForm, how_read
from ui.practice import counts
from ui.screen.controls import SET, aside, button, form, row, submit
from ui.screen.notices import notice, notices
from ui.screen.screen import Body, Screen, card, cards
from ui.screen.visit import Refusal
from ui.shell import router
from ui.stage.stage import title
from ui.state.state import Setup, State
from ui.state.undo import OF_A_TABLE

FEWEST_NUMBERS_TO_OFFER_REGRESSION = 3
OTHER_TARGET = {"target", "weight", "class-counts", "transpose"}

IN_SIGHT = 12  # of the built-in tables


def draw(screen: Screen) -> Body:
    say, work = screen.say, screen.work
    view, views = screen.views(("table", "reading", "edit"))
    draft, refused = intake.waiting(screen, DRAFT), intake.waiting(screen, REFUSED)
    is_drafting = bool(screen.parameter(intake.DRAFTING)) and draft is not None
    frame, roles = shown_frame(work, say), work.document.typed.roles
    target = roles.index("target") if "target" in roles else None
    summary = say(
        "data.summary",
        name=work.setup.title(say.language),
        rows=f"{len(work.table):,}",
        attributes=len(work.table.attributes),
        leaves=len(work.tree.leaves),
    )
    about = row(
        aside(how_read(work, say)),
        downloads(screen, frame, "table", work.document),
        classes="ss-apart-ends",
    )
    told, content = notices(screen, doubts(screen)), preview(frame, say, marked=target)
    if view == "reading":
        content = present_form(screen, frame).html() + content
    elif view == "edit" and not is_drafting:
        small = len(frame) * len(frame.names) <= editor.MOST_CELLS
        too_large = aside(say("data.cannot-edit", most=f"{editor.MOST_CELLS:,}"))
        content = (
            editor.grid(screen, editor.sheet_of(screen, work)) if small else too_large + content
        )
    shown = ""  # the draft that is in the grid
    if draft is not None:
        new, why = draft
        query, source = screen.state.place[DRAFT], screen.visit.cache.source(new)
        intake.keep_draft(screen.visit, query)
        if view == "edit" and is_drafting and isinstance(source, Frame):
            shown, name = query, new.own_name or ""
            summary = say("data.draft", name=name)
            about = row(aside(still_on(screen)), discard(screen, query), classes="ss-apart-ends")
            told = why_not(screen, new, why, DRAFT) if why and any(map(any, source.columns)) else ""
            content = editor.grid(screen, editor.Sheet.of(name, source, new.reading))
    told += "".join(unfinished(screen, q) for q in intake.drafts(screen.visit) if q != shown)
    # The notices stand under a grid, which would otherwise move while it is typed into.
    parts = (content, div("ss-at-foot", told)) if view == "edit" else (div("", told), content)
    left = div("", refusal(screen, *refused) if refused else "") + card(about, *parts)
    grow = button(escape(say("data.to-grow")), "page", "grow", classes="ss-primary")
    html = title(summary, row(undo(screen), grow)) + cards(
        div("", left), ways_in(screen), shape="wide-first"
    )
    return Body(html, work, views, tree=work.tree)


def unfinished(screen: Screen, query: str) -> str:
    say = screen.say
    words = escape(say("data.unfinished", name=intake.name_in(query)))
    there = {"view": "edit", DRAFT: query, intake.DRAFTING: "1"}
    resume = SET.button(escape(say("data.resume")), there)
    return div("ss-notice", tag("span", "", words) + resume + discard(screen, query))


def discard(screen: Screen, query: str) -> str:
    visit = screen.visit

    def discarded(query: str) -> State:
        intake.keep_draft(visit, query, is_over=True)
        visit.undoable(before=screen.state.at({DRAFT: query}))
        is_present = screen.state.place.get(DRAFT) == query
        return screen.state.at({DRAFT: None, intake.DRAFTING: None} if is_present else {})

    return button(escape(screen.say("data.discard")), screen.on("discard", discarded), query)


def why_not(screen: Screen, new: Setup, why: Refusal, waits_as: str) -> str:
    """Its remedy applies to the table that waits, and not to the one in use."""
    kind, remedy = "ss-error" if waits_as == REFUSED else "ss-notice", why.message.remedy
    html = notice(screen, why.message, kind, why.tried or replace(screen.state, setup=new))
    if why.tried is None and remedy:
        mended = replace(new, reading=new.reading.with_options(remedy))
        screen.on("mend", lambda _: intake.taken_in(screen.visit, mended, waits_as))
    return html


def still_on(screen: Screen) -> str:
    return screen.say("app.work-kept", name=screen.state.setup.title(screen.say.language))


def doubts(screen: Screen) -> list[Message]:
    """What the reader noticed stands beside the table, for as long as it holds."""
    work, told = screen.work, list(screen.work.document.notices)
    if any(message.remedy.keys() & OTHER_TARGET for message in told):
        return told  # the rest would be about a table that is not the one meant
    if (coded := work.document.typed.coded) and not work.setup.builtin:
        remedy = work.setup.reading.also("categorical", *coded)
        told.append(Message("data.coded", names=coded, remedy=remedy))
    many = len(work.tree.rules.target.classes) >= FEWEST_NUMBERS_TO_OFFER_REGRESSION
    is_told = any(message.remedy.get("algorithm") for message in screen.visit.notices)
    if many and work.table.outcomes is not None and not is_told:
        remedy = {"algorithm": "regression"}
        told.append(Message("data.numeric-target", name=work.table.target.name, remedy=remedy))
    return told


def present_form(screen: Screen, shown: Frame) -> ReadingForm:
    document, before = screen.work.document, screen.work.setup.reading.options

    def use(reading: Reading) -> State:
        after = with_roles_kept(
            screen.visit.cache, screen.work.setup, document.frame, reading
        ).options
        return screen.visit.changed(
            {f: after.get(f) for f in Reading.declared if after.get(f) != before.get(f)}
        )

    is_file = isinstance(document.source, bytes) and not screen.work.setup.builtin
    known = (document.layout, document.frame, document.typed.roles, shown.names)
    return ReadingForm(screen, "read", document.reading, use, is_file, *known)


def refusal(screen: Screen, new: Setup, why: Refusal | None) -> str:
    """A file that could not be used, and the decisions that may yet make it a table."""
    say, visit = screen.say, screen.visit

    def use(reading: Reading) -> State:
        return intake.taken_in(visit, replace(new, reading=reading), REFUSED)

    def as_far_as_it_goes() -> ReadingForm:
        source, cells, frame = visit.cache.source(new), None, None
        if isinstance(source, bytes):
            reading = partial(partly_read, source, new.reading)
            with suppress(InputError):
                cells, frame = visit.cache.aside("keeping.reading", reading, brief=True)
        return ReadingForm(screen, "retry", new.reading, use, True, cells, frame)

    reading_form = replace(visit.cache.remembered((REFUSED, new), as_far_as_it_goes), screen=screen)
    close = SET.button(escape(say("data.discard")), {REFUSED: None})
    error = why_not(screen, new, why, REFUSED) if why else ""
    rest = tag("summary", "", escape(say("data.read-otherwise"))) + reading_form.html()
    parts = (
        error,
        tag("details", "", rest),
        row(aside(still_on(screen)), close, classes="ss-apart-ends"),
    )
    return card(*parts, title=say("data.refused", name=new.own_name))


def undo(screen: Screen) -> str:
    visit, now = screen.visit, screen.state
    if (earlier := visit.latest(OF_A_TABLE)) is None:
        return ""

    def undone(_: str) -> State:
        before = visit.undone(earlier)
        visit.has_table(before.setup)  # it may have to be fetched, and then this is tried again
        waiting = {k: before.place.get(k) for k in (DRAFT, intake.DRAFTING, REFUSED)}
        intake.supersede_draft(visit, intake.name_in(waiting[DRAFT]) or intake.edited_name(visit))
        state = replace(now, setup=before.setup).at(waiting)
        name = before.setup.own_name
        is_edit = bool(visit.replaced) if name is None else name == now.setup.own_name
        return visit.in_place_of(state) if is_edit else state

    return button(escape(screen.say("app.undo")), screen.on("undo", undone))


def ways_in(screen: Screen) -> str:
    say, visit = screen.say, screen.visit

    def take(name: str, data: bytes, reading: Reading | None = None) -> State:
        reading = reading or Reading(encoding=CHINESE if say.language == "zh" else None)
        return intake.taken_in(visit, intake.own_setup(visit, name, data, reading), REFUSED)

    def pasted(texts: list[str]) -> State:
        name, visit.menu = intake.unused_name(visit, say("data.pasted")), ""
        if are_counts(texts[0]):
            return counts.opened(screen, texts[0])
        return take(name, texts[0].encode(errors="replace"), Reading(encoding="utf_8"))

    def paste_box() -> str:
        box = tag(
            "textarea", "", name="pasted", rows=12, aria_label=say("data.paste-here"), autofocus="1"
        )
        return form(
            "paste", aside(say("data.paste-here")) + box + row(submit(say("data.use-pasted")))
        )

    screen.on("paste", pasted)
    new = button(escape(say("data.new")), screen.on("new", lambda _: editor.started(screen)))
    buttons = row(screen.menu("paste", escape(say("data.paste")), paste_box), new)
    screen.on("choose", lambda key: intake.switched_to(visit, key))
    own = card(intake.uploader(screen, take), buttons, title=say("data.own"))
    return div("", own + recent(screen) + card(gallery(screen), title=say("data.gallery")))


def entry(screen: Screen, key: str, name: str, *notes: str) -> str:
    inner = tag("b", "", escape(name)) + "".join(div("ss-soft", escape(note)) for note in notes)
    current = "ss-current" if key == screen.state.setup.table else ""
    return tag("button", current, inner, data_act="choose", data_with=key)


def recent(screen: Screen) -> str:
    say, tables = screen.say, screen.visit.browser.tables
    entries = (entry(screen, each["key"], each["name"], each["size"]) for each in tables)
    inner = aside(say("keeping.work-note")) + row(*intake.work_file(screen))
    inner += aside(say("data.forget-note")) + row(button(escape(say("data.forget-now")), "forget"))
    menu = screen.menu("work", escape(say("keeping.work")), lambda: inner, closes=True)
    return card(
        div("ss-gallery ss-recent", "".join(entries)),
        row(menu),
        title=say("data.recent" if tables else "data.none-recent"),
    )


def gallery(screen: Screen) -> str:
    language, entries = screen.say.language, []
    for name, builtin in builtins().items():
        notes = [builtin.teaches[language]]
        if builtin is screen.state.setup.builtin:
            notes.append(screen.say("app.source", source=builtin.source[language]))
        entries.append(entry(screen, name, builtin.title[language], *notes))
    more = tag("summary", "", escape(screen.say("data.more-tables", n=len(entries) - IN_SIGHT)))
    is_open = "open" if screen.state.setup.table in list(builtins())[IN_SIGHT:] else None
    first, rest = (div("ss-gallery", "".join(x)) for x in (entries[:IN_SIGHT], entries[IN_SIGHT:]))
    return first + tag("details", "", more + rest, open=is_open)


router.page(__name__)
