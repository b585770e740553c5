"""Where is 例 5.2, and why does the book print 0.109?"""

from dataclasses import replace
from functools import lru_cache, partial

from engine.lessons.showing import Showing
from engine.render.page.html import div
from engine.textbook.examples import Example, Value, examples
from engine.textbook.site import card
from ui.screen.controls import aside, link
from ui.screen.screen import ANY_TABLE, Body, Screen
from ui.shell import router
from ui.stage.stage import title
from ui.state.address import address_of, state_at
from ui.state.state import Setup, State
from ui.textbook.ideas import ideas

BOOKS = ("zhou", "li", "tan", "han", "mitchell", "russell", "kelleher", "witten", "others")


def draw(screen: Screen) -> Body:
    say = screen.say
    screen.scope = ANY_TABLE
    book, views = screen.views(("ideas", *BOOKS))
    if book == "ideas":
        return ideas(screen, views)
    state = screen.state
    cards = cards_of(book, state.showing, state.lecture, state.ask)
    return Body(
        title(say("textbook.title")) + cards + aside(say("textbook.no-printed")),
        None,
        views,
    )


@lru_cache(maxsize=64)
def cards_of(book: str, showing: Showing, lecture: bool, ask: bool) -> str:
    """An example opens as its book has it, but is shown as the learner has set."""
    shown = State(Setup(), showing.without("digits", "pace"), lecture, ask)

    def opener(example: Example, inner: str, value: Value | None) -> str:
        return link(inner, address(example, shown, value), "" if value else "ss-button ss-primary")

    cards = (card(e, shown.say, partial(opener, e)) for e in examples() if e.book == book)
    return div("ss-examples", "".join(cards))


def address(example: Example, shown: State, value: Value | None = None) -> str:
    page = (value and value.page) or example.page
    own = state_at(f"{page}?{example.query(shown.showing.lang, value)}", shown.showing.lang, [])
    return address_of(
        replace(
            own,
            showing=shown.showing.with_options(own.showing.options),
            lecture=shown.lecture,
            ask=shown.ask,
        )
    )


router.page(__name__)
