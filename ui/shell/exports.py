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
from engine.steps.blocks import Ranking, Scoreboard, Slide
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
BARS = (600, 280)  # the size of their picture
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
    exports |= _bars(screen, body.slide) if body.slide else {}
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

    return handout.file(format_, title, steps(), say, [table])


def _charts(screen: Screen, body: Body) -> dict[str, Export]:
    """The browser saves each as it has drawn it."""
    say, exports = screen.say, {}

    def offer(slot: str, format_: str) -> Offer:
        label = escape(say("export.download"))
        return button(label, "save-chart", f"{slot} {format_}", classes="ss-primary"), []

    page = lxml.html.fragment_fromstring(body.html, "div")
    for kind, key in (("plotly", "export.chart"), ("graphviz", "export.shown-tree")):
        slots = page.find_class(f"ss-slot-{kind}")
        for n, slot in enumerate(slots, 1):
            title = slot.xpath(PANEL_TITLE) if kind == "plotly" or len(slots) > 1 else ""
            label = _named(say, key, title or (str(n) if len(slots) > 1 else ""))
            name = slot.get("data-slot")
            exports[name] = Export(label, "picture", PICTURES, partial(offer, name))
    return exports


def _bars(screen: Screen, slide: Slide) -> dict[str, Export]:
    """Those that the page makes of boxes and text are saved as a handout would draw them."""

    def offer(name: str, block: Scoreboard | Ranking, format_: str) -> Offer:
        request = (address_of(screen.state), name)
        return _file(screen, f"chart.{format_}", lambda: drawing(block, *BARS).svg, request), []

    exports: dict[str, Export] = {}
    for panel in (*slide.left, *slide.right):
        for block in panel.blocks:
            if isinstance(block, Scoreboard) or (isinstance(block, Ranking) and screen.look.narrow):
                name = f"bars-{len(exports)}"
                label = _named(screen.say, "export.chart", panel.title)
                exports[name] = Export(label, "picture", PICTURES, partial(offer, name, block))
    return exports


def _named(say: Voice, key: str, title: str) -> str:
    return say("export.which", what=say(key), which=title) if title else say(key)


def _tree(screen: Screen, tree: Tree, format_: str) -> Offer:
    """For a PNG too the server makes an SVG, since it may have no Chinese font."""
    make = partial(handout.picture, "dot" if format_ == "dot" else "svg", tree, screen.say)
    return _file(screen, f"tree.{format_}", make), []
