"""Where is 例 5.2, and why does the book print 0.109?"""

from dataclasses import replace
from functools import lru_cache

from engine.examples import Example, Value, compared, examples
from engine.options import Showing
from engine.render.html import div, escape, tag
from engine.wording import Voice
from ui.shell import router
from ui.shell.controls import aside, button, link
from ui.shell.screen import Body, Screen
from ui.stage.stage import title
from ui.state.address import address_of, state_at
from ui.state.state import Setup, State

BOOKS = ("zhou", "li", "tan", "han", "mitchell", "russell", "kelleher", "witten", "others")


def draw(screen: Screen) -> Body:
    say = screen.say
    book, views = screen.views(BOOKS)
    warm_up = button(escape(say("app.page-warmup")), "page", "warmup")
    state = screen.state
    cards = cards_of(book, state.showing, state.lecture, state.ask)
    return Body(
        title(say("textbook.title"), warm_up) + cards + aside(say("textbook.no-printed")),
        None,
        views,
    )


@lru_cache(maxsize=64)
def cards_of(book: str, showing: Showing, lecture: bool, ask: bool) -> str:
    """An example opens as its book has it, but is shown as the learner has set."""
    shown = State(Setup(), replace(showing, digits=3, pace="attribute"), lecture, ask)
    return div("ss-examples", "".join(card(e, shown) for e in examples() if e.book == book))


def address(example: Example, shown: State, value: Value | None = None) -> str:
    page = (value and value.page) or example.page
    own = state_at(f"{page}?{example.query(shown.showing.lang, value)}", shown.showing.lang, [])
    return address_of(
        replace(
            own,
            showing=replace(shown.showing, pace=own.showing.pace),
            lecture=shown.lecture,
            ask=shown.ask,
        )
    )


def card(example: Example, shown: State) -> str:
    say = shown.say
    name = div("ss-soft", escape(example.section[say.language]))
    name += tag("b", "", escape(example.told(example.title, say)))
    opener = link(escape(say("textbook.open")), address(example, shown), "ss-button ss-primary")
    about = aside(example.told(example.about, say)) if example.about else ""
    heads = ("", say("textbook.printed"), say("textbook.computed"), "")
    head = tag("tr", "", "".join(tag("th", "", escape(text)) for text in heads))
    rows = "".join(
        row(example, value, say, address(example, shown, value)) for value in example.values
    )
    table = tag("table", "", tag("thead", "", head) + tag("tbody", "", rows))
    header = tag("header", "", div("", name) + opener)
    return div("ss-example", header + about + div("ss-grid ss-compact", table))


def row(example: Example, value: Value, say: Voice, address: str) -> str:
    found = compared(example, value, say)
    printed = say("textbook.figure") if value.what.endswith("tree") else value.printed
    cells = (
        link(escape(found.label), address),
        escape(printed if value.printed else "—"),
        escape(found.computed),
        "✓" if found.agrees else "≠" if value.printed else "",
    )
    differs = bool(value.printed) and not found.agrees
    html = tag("tr", "ss-lit" if differs else "", "".join(tag("td", "", cell) for cell in cells))
    if value.note:
        html += tag("tr", "", tag("td", "ss-why", escape(example.told(value.note, say)), colspan=4))
    return html


router.page(__name__)
