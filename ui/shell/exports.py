"""All that Share can save from a screen."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import lxml.html

from engine.lessons.growing.lesson import Growing
from engine.render import handout
from engine.render.page.html import escape
from engine.render.pictures.sized import drawing
from engine.steps.blocks import Ranking, Slide
from engine.steps.lesson import Lesson
from engine.tables.table import Table
from engine.textbook.site import site_files
from engine.trees.tree import Tree
from engine.wording import Voice

from ..screen.controls import button
from ..screen.screen import Body, Screen
from ..screen.slots import Download, zipped
from ..state.address import address_of
from ..state.pool import report
from ..state.undo import STEPPING

PICTURES = {"png": "PNG", "svg": "SVG"}
RANKING_SIZE = (600, 280)
PANEL_TITLE = "string(ancestor::*[*[@class='ss-head']][1]/*[@class='ss-head']/b)"
Offer = tuple[str, list[str]]  # its button, and what should be known before pressing it


class Export(NamedTuple):
    label: str
    kind: str
    formats: Mapping[str, str]
    offer: Callable[[str], Offer]


def exports_of(screen: Screen, body: Body) -> dict[str, Export]:
    say = screen.say
    exports = _steps(screen, body, body.lesson, body.slide) if body.lesson and body.slide else {}
    exports |= _charts(screen, body)
    if body.tree:
        formats = {**PICTURES, "dot": "DOT"}
        exports["tree"] = Export(
            say("export.tree"), "picture", formats, partial(_tree, screen, body.tree)
        )
    site = partial(_file, screen, "splitsteps-site.zip", lambda: zipped(site_files(say)), say)
    exports["site"] = Export(say("export.site"), "site", {"zip": "ZIP"}, lambda _: (site(), []))
    return exports


def _file(
    screen: Screen, name: str, make: Callable[[], str | bytes], request: Hashable = None
) -> str:
    label = screen.say("export.download")
    return screen.slots.add(Download(label, name, make, request and (name, request), "ss-primary"))


def _steps(screen: Screen, body: Body, lesson: Lesson, slide: Slide) -> dict[str, Export]:
    say, state = screen.say, screen.state
    scopes: dict[str, tuple[str, ...] | None] = {"step": (slide.name,)}
    if isinstance(lesson, Growing) and slide.node is not None:
        scopes["node"] = tuple(lesson.names_at(lesson.tree.nodes[slide.node]))
    scopes["lesson"] = None
    title = say(f"app.page-{state.page}")
    if body.work:
        algorithm = body.title or say(f"algorithm.{body.work.setup.settings.algorithm}")
        title = f"{body.work.setup.title(say.language)} · {algorithm}"

    def offer(names: tuple[str, ...] | None, format_: str) -> Offer:
        chosen = lesson if names is None else handout.Excerpt(lesson, list(names))
        handout.check_length(len(chosen), format_)
        stem = "slides" if format_ in handout.PROJECTED else "handout"
        make = partial(
            _document, format_, title, chosen, say, body.work.table if body.work else None
        )
        request = (address_of(state.at(dict.fromkeys(STEPPING))), names)
        go = _file(screen, f"{stem}.{handout.DOCUMENTS[format_]}", make, request)
        return go, handout.notices(format_, say)

    formats = {"pptx": "PowerPoint", "deck": say("export.deck"), "docx": "Word", "html": "HTML"}
    formats |= {"markdown": "Markdown", "latex": "LaTeX"}
    return {
        name: Export(say(f"export.this-{name}"), "steps", formats, partial(offer, names))
        for name, names in scopes.items()
    }


def _document(
    format_: str, title: str, lesson: Lesson, say: Voice, table: Table | None
) -> str | bytes:
    def steps() -> Iterator[Slide]:
        for done, step in enumerate(lesson.steps(say)):
            report(done / len(lesson))
            yield step

    return handout.file(format_, title, steps(), say, table)


def _charts(screen: Screen, body: Body) -> dict[str, Export]:
    """The browser saves each as it has drawn it. Several are named by their panels."""
    say, exports = screen.say, {}

    def offer(slot: str, format_: str) -> Offer:
        label = escape(say("export.download"))
        return button(label, "save-chart", f"{slot} {format_}", classes="ss-primary"), []

    page = lxml.html.fragment_fromstring(body.html, "div")
    for kind, key in (("plotly", "export.chart"), ("graphviz", "export.shown-tree")):
        slots = page.find_class(f"ss-slot-{kind}")
        for n, slot in enumerate(slots, 1):
            label, name = say(key), slot.get("data-slot")
            if len(slots) > 1:
                label = say("export.which", what=label, which=slot.xpath(PANEL_TITLE) or n)
            exports[name] = Export(label, "picture", PICTURES, partial(offer, name))
    if body.slide and page.find_class("ss-ranking"):
        exports |= _rankings(screen, body.slide)
    return exports


def _rankings(screen: Screen, slide: Slide) -> dict[str, Export]:
    """Where the page draws their bars as text, they are saved as a handout would draw them."""

    def offer(n: int, ranking: Ranking, format_: str) -> Offer:
        return _file(
            screen,
            f"chart.{format_}",
            lambda: drawing(ranking, *RANKING_SIZE).svg,
            (address_of(screen.state), n),
        ), []

    say, panels = screen.say, (*slide.left, *slide.right)
    found = [(p.title, block) for p in panels for block in p.blocks if isinstance(block, Ranking)]
    return {
        f"ranking-{n}": Export(label, "picture", PICTURES, partial(offer, n, ranking))
        for n, (title, ranking) in enumerate(found, 1)
        for label in [say("export.which", what=say("export.chart"), which=title or n)]
    }


def _tree(screen: Screen, tree: Tree, format_: str) -> Offer:
    """For a PNG too the server makes an SVG, since it may have no Chinese font."""
    make = partial(handout.picture, "dot" if format_ == "dot" else "svg", tree, screen.say)
    return _file(screen, f"tree.{format_}", make), []
