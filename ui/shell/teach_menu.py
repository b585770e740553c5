"""For the instructor: the pace, asking first and auto-play; lectures, homework and the guides."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from engine.render.page.html import escape

from ..lecture import collecting
from ..screen.controls import SET, button, group, icon, link, row
from ..screen.screen import Body, Screen
from ..screen.setting_controls import option_name, value_names
from ..state.address import address_of
from ..state.state import HOMEWORK_VIEWS, LESSON_PAGES

AUTOPLAY_SECONDS = (2, 5, 10)


def teach_menu(screen: Screen, body: Body) -> str:
    content = partial(_content, screen, collecting.offer(screen, body))
    return screen.menu("teach", icon("teach"), content, screen.say("app.teach"), closes=True)


def _content(screen: Screen, adding: list[str]) -> str:
    say, state = screen.say, screen.state

    pace = option_name("pace", say)
    speeds = (button(escape("▶ " + say("app.seconds", n=n)), "play", n) for n in AUTOPLAY_SECONDS)
    # Lecture mode hides the navigation.
    pages = (
        button(escape(say(f"app.page-{page}")), "page", page)
        for page in (LESSON_PAGES if state.lecture else LESSON_PAGES[:1])
    )

    lectures = button(escape(say("lecture.all")), "page", "lecture")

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
        + group(say("app.page-lecture"), row(*adding, lectures))
        + group(say("app.page-homework"), row(*views("homework", HOMEWORK_VIEWS)))
        + group(say("app.go-to"), row(*pages, *views("guide", ("students", "instructors"))))
    )
