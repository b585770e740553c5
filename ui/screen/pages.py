"""A State, drawn by its page."""

from importlib import import_module

from .screen import Body, Screen


def body_of(screen: Screen) -> Body:
    state = screen.state
    page = f"pages.{state.page}" if screen.visit.has_table(state.setup) else "ui.data.lacking"
    body: Body = import_module(page).draw(screen)
    return body
