"""What stands in for any page whose link names a table that this browser does not have."""

from __future__ import annotations

from dataclasses import replace

from engine.render.page.html import escape
from engine.wording import Message

from ..screen.controls import link, row
from ..screen.screen import Body, Screen, card, cards
from ..stage.stage import title
from ..state.address import address_of
from ..state.state import State
from .intake import own_setup, uploader, work_file


def draw(screen: Screen) -> Body:
    say, state, visit = screen.say, screen.state, screen.visit
    for parameter in state.place:
        screen.parameter(parameter)

    def take(name: str, data: bytes) -> State:
        key = own_setup(visit, name, data).table
        visit.notices = [] if state.setup.table in (key, "") else [Message("link.other-file")]
        setup = replace(state.setup, table=key, own_name=name)
        return visit.in_place_of(visit.fitted(replace(screen.state, setup=setup)))

    name = state.setup.own_name
    headline = title(say("link.needs-file", name=name) if name else say("link.table-absent"))
    home = link(
        escape(say("link.without-it")), address_of(State(showing=state.showing)), "ss-button"
    )
    return Body(
        headline
        + cards(
            card(uploader(screen, take, say("link.ask-file")), row(home, work_file(screen)[1]))
        ),
        None,
    )
