"""The link, the handouts and the pictures of the tree."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial

import segno

from engine.lessons.growing.lesson import Growing
from engine.render import handout
from engine.render.html import div, escape, tag
from engine.steps.blocks import Slide
from engine.steps.lesson import Lesson
from engine.tables.export import to_xlsx
from engine.trees.tree import Tree
from engine.wording import InputError

from .controls import aside, button, group, icon, row
from .screen import Body, Screen
from .slots import Download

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
    html = tag("span", "", escape(say("export.handout")))
    html += controls.segments("scope", say("export.handout"), labels, scope)
    names, title = scopes[scope], say(f"app.page-{screen.state.page}")
    if body.work:
        algorithm = say(f"algorithm.{body.work.setup.settings.algorithm}")
        title = f"{body.work.setup.title(say.language)} · {algorithm}"

    def written(format_: str) -> bytes:
        steps = lesson.steps(say) if names is None else (lesson.step(n, say) for n in names)
        return handout.file(format_, title, steps, say)

    try:
        handout.check_length(len(names or lesson))
    except InputError as error:
        return div("ss-labelled", html) + aside(say.tell(error.message))
    files = (
        Download(name, f"handout.{handout.DOCUMENTS[format_]}", partial(written, format_))
        for format_, name in NAMES.items()
    )
    return div("ss-labelled", html) + row(*map(screen.slots.add, files))


def _pictures(screen: Screen, tree: Tree) -> str:
    say = screen.say
    svg = handout.picture("svg", tree, say)
    files = (
        Download("DOT", "tree.dot", partial(handout.picture, "dot", tree, say)),
        Download("SVG", "tree.svg", lambda: svg),
    )
    buttons = row(*map(screen.slots.add, files), button("PNG", "png", svg))
    return group(say("export.tree"), buttons)
