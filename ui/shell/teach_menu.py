"""The instructor's settings: the pace, asking first, and auto-play. And the guides."""

from __future__ import annotations

from dataclasses import replace

from engine.render.page.html import escape

from ..screen.controls import SET, button, group, icon, link, row
from ..screen.screen import Screen
from ..screen.setting_controls import option_name, value_names
from ..state.address import address_of

AUTOPLAY_SECONDS = (2, 5, 10)
LESSON_PAGES = ("warmup", "grow", "prune", "predict", "compare", "ensemble", "textbook")


def teach_menu(screen: Screen) -> str:
    return screen.menu("teach", icon("teach"), lambda: _content(screen), screen.say("app.teach"))


def _content(screen: Screen) -> str:
    say, state = screen.say, screen.state

    pace = option_name("pace", say)
    speeds = (button(escape("▶ " + say("app.seconds", n=n)), "play", n) for n in AUTOPLAY_SECONDS)
    # Lecture mode hides the navigation.
    pages = (
        button(escape(say(f"app.page-{page}")), "page", page)
        for page in (LESSON_PAGES if state.lecture else LESSON_PAGES[:1])
    )
    guides = (
        link(escape(say(f"guide.{name}")), address_of(guide), "ss-button")
        for name in ("students", "instructors")
        for guide in [replace(state, page="guide", place={"view": name})]
    )
    return (
        group(pace, SET.segments("pace", pace, value_names("pace", say), state.showing.pace))
        + SET.switch("ask", say("app.ask-first"), state.ask)
        + group(say("app.autoplay"), row(*speeds))
        + group(say("app.go-to"), row(*pages, *guides))
    )
