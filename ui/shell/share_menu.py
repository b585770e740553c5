"""The link, the handouts and the pictures of the tree."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, partial

import segno

from engine.lessons.growing.lesson import Growing
from engine.render import handout
from engine.render.page.html import div, escape, tag
from engine.steps.blocks import Slide
from engine.steps.lesson import Lesson
from engine.tables.export import to_xlsx
from engine.textbook.site import site_files
from engine.trees.tree import Tree
from engine.wording import InputError, Language, Voice

from ..screen.controls import aside, button, group, icon, row
from ..screen.screen import Body, Screen
from ..screen.slots import Download, zipped

NAMES = {"docx": "Word", "html": "HTML", "markdown": "Markdown", "latex": "LaTeX"}


def share_menu(screen: Screen, body: Body) -> str:
    return screen.menu(
        "share", icon("share"), partial(_content, screen, body), screen.say("export.menu")
    )


def _content(screen: Screen, body: Body) -> str:
    offers: list[Callable[[], str]] = [partial(_link, screen)]
    if body.lesson and body.slide:
        offers.append(partial(_handouts, screen, body, body.lesson, body.slide))
    if body.tree:
        offers.append(partial(_pictures, screen, body.tree))
    offers.append(partial(_site, screen))
    html = ""
    for offer in offers:
        try:
            html += offer()
        except InputError as error:
            html += aside(screen.say.tell(error.message))
    return html


def _link(screen: Screen) -> str:
    say, setup = screen.say, screen.state.setup
    buttons, note = (
        [button(escape(say("export.copy-link")), "copy-link", classes="ss-primary")],
        "all",
    )
    if setup.builtin is None and screen.visit.has_table(setup):
        work = screen.work
        note = "table" if work.packed else "no-table"
        if not work.packed:
            source, label = work.document.source, say("export.table-file")
            file = Download(label, "table.xlsx", partial(to_xlsx, work.document.frame))
            if isinstance(source, bytes):
                file = Download(label, work.document.name, lambda: source)
            buttons.append(screen.slots.add(file))
    if os.environ.get("SPLITSTEPS_ROOM"):
        buttons.append(button(escape(say("export.room")), "menu", "room"))
    return row(*buttons) + aside(say(f"export.link-has-{note}"))


def room_dialog() -> str:
    """The address that `splitsteps serve --host` found, large enough to scan from a seat."""
    if not (url := os.environ.get("SPLITSTEPS_ROOM")):
        return ""
    code = segno.make_qr(url).svg_inline(omitsize=True, light="white")
    return tag("b", "", escape(url)) + div("ss-qr", code)


def _handouts(screen: Screen, body: Body, lesson: Lesson, slide: Slide) -> str:
    say, visit = screen.say, screen.visit
    scopes: dict[str, list[str] | None] = {"this-step": [slide.name]}
    if isinstance(lesson, Growing) and slide.node is not None:
        scopes["this-node"] = lesson.names_at(lesson.tree.nodes[slide.node])
    scopes["all-steps"] = None
    scope = visit.handout if visit.handout in scopes else "all-steps"
    labels = {name: say(f"export.{name}") for name in scopes}
    controls = screen.controls("handout", lambda sent: setattr(visit, "handout", sent["scope"]))
    html = tag("span", "", escape(say("export.steps")))
    html += controls.segments("scope", say("export.steps"), labels, scope)
    names, title = scopes[scope], say(f"app.page-{screen.state.page}")
    chosen, html = (
        lesson if names is None else handout.Excerpt(lesson, names),
        div("ss-labelled", html),
    )
    if body.work:
        algorithm = body.title or say(f"algorithm.{body.work.setup.settings.algorithm}")
        title = f"{body.work.setup.title(say.language)} · {algorithm}"
    remarks = handout.notices("docx", say)

    def offer(stem: str, format_: str, label: str) -> str:
        try:
            handout.check_length(len(chosen), format_)
        except InputError as error:
            remarks.append(say.tell(error.message))
            return ""
        name = f"{stem}.{handout.DOCUMENTS[format_]}"
        file = Download(label, name, lambda: handout.file(format_, title, chosen.steps(say), say))
        return screen.slots.add(file)

    slides = {"pptx": "PowerPoint", "deck": say("export.deck")}
    for stem, labels in (("slides", slides), ("handout", NAMES)):
        if files := "".join(offer(stem, *each) for each in labels.items()):
            html += group(say(f"export.{stem}"), row(files))
    return html + "".join(map(aside, dict.fromkeys(remarks)))


def _site(screen: Screen) -> str:
    say = screen.say
    file = Download("ZIP", "splitsteps-site.zip", partial(_zipped_site, say.language))
    return group(say("export.site"), row(screen.slots.add(file)))


@cache
def _zipped_site(language: Language) -> bytes:
    return zipped(site_files(Voice(language)))


def _pictures(screen: Screen, tree: Tree) -> str:
    say = screen.say
    svg = handout.picture("svg", tree, say)
    files = (
        Download("DOT", "tree.dot", partial(handout.picture, "dot", tree, say)),
        Download("SVG", "tree.svg", lambda: svg),
    )
    buttons = row(*map(screen.slots.add, files), button("PNG", "png", svg))
    return group(say("export.tree"), buttons)
