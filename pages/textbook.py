"""Where is 例 5.2, and why does the book print 0.109?"""

from dataclasses import replace
from functools import lru_cache, partial

from engine.lessons.showing import Showing
from engine.render.page.html import div, escape
from engine.textbook.examples import Example, Value, examples
from engine.textbook.site import card
from ui.screen.controls import aside, button, link
from ui.screen.screen import Body, Screen
from ui.shell import router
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
