"""The instructor's settings: the pace, asking first, and auto-play. Homework and the guides."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.render.page.html import escape

from ..screen.controls import SET, button, group, icon, link, row
from ..screen.screen import Screen
from ..screen.setting_controls import option_name, value_names
from ..state.address import address_of
from ..state.state import HOMEWORK_VIEWS

AUTOPLAY_SECONDS = (2, 5, 10)
LESSON_PAGES = ("warmup", "grow", "prune", "predict", "compare", "ensemble", "textbook")


def teach_menu(screen: Screen) -> str:
    return screen.menu(
        "teach", icon("teach"), lambda: _content(screen), screen.say("app.teach"), closes=True
    )


def _content(screen: Screen) -> str:
    say, state = screen.say, screen.state

    pace = option_name("pace", say)
    speeds = (button(escape("▶ " + say("app.seconds", n=n)), "play", n) for n in AUTOPLAY_SECONDS)
    # Lecture mode hides the navigation.
    pages = (
        button(escape(say(f"app.page-{page}")), "page", page)
        for page in (LESSON_PAGES if state.lecture else LESSON_PAGES[:1])
    )

    def views(page: str, names: Iterable[str]) -> Iterator[str]:
        """Each as it was left."""
        for name in names:
            there = screen.visit.resumed(replace(state, page=page), {"view": name})
            yield link(escape(say(f"{page}.{name}")), address_of(there), "ss-button")

    return (
        group(pace, SET.segments("pace", pace, value_names("pace", say), state.showing.pace))
        + SET.switch("ask", say("app.ask-first"), state.ask)
        + SET.switch("pseudocode", option_name("pseudocode", say), state.showing.pseudocode)
        + group(say("app.autoplay"), row(*speeds))
        + group(say("app.page-homework"), row(*views("homework", HOMEWORK_VIEWS)))
        + group(say("app.go-to"), row(*pages, *views("guide", ("students", "instructors"))))
    )
