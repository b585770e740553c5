"""A lecture that is being played: the clicker follows its path, from page to page."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine.render.page.html import div, escape, tag
from engine.wording import InputError

from ..screen.controls import button, icon, row
from ..screen.screen import Body, Handler, Screen
from ..state.address import link_of
from ..state.state import Playing, State
from ..state.undo import STEPPING
from .kept import WHICH, Lectures
from .programme import Programme


def at_cue(state: State, name: str, programme: Programme, position: int) -> State:
    """As the room has it: in its language, and in lecture mode or not."""
    there = programme.cues[position].state
    return replace(there, lecture=state.lecture, playing=Playing(name, position + 1))


def along(screen: Screen, body: Body) -> Body:
    """On the path the keys are the lecture's. Off it they are the page's, and one leads back."""
    if (playing := screen.state.playing) is None:
        return body
    try:
        programme = Lectures(screen.visit, screen.say).programme(playing.name)
    except InputError:
        programme = None
    if not (programme and programme.cues):  # as when the link came from another browser
        screen.state = replace(screen.state, playing=None)
        return body
    return replace(body, stepper=Player(screen, playing, programme).stepper(body))


class Player:
    def __init__(self, screen: Screen, playing: Playing, programme: Programme) -> None:
        self.screen = screen
        self.name = playing.name
        self.programme = programme
        self.position = min(playing.cue, len(programme.cues)) - 1
        self.cue = programme.cues[self.position]

    def to(self, position: int) -> State | None:
        if not 0 <= position < len(self.programme.cues):
            return None
        self.screen.visit.notices = []
        return at_cue(self.screen.state, self.name, self.programme, position)

    def is_on_path(self, state: State) -> bool:
        def spot(of: State) -> object:
            if of.page == "lecture":
                return of.place.get("at")
            place = {name: text for name, text in of.place.items() if name not in STEPPING}
            return of.page, link_of(of.setup), place, of.place.get("at")

        return spot(state) == spot(self.cue.state)

    def _move(self, on_the_page: Handler, by: str) -> State | None:
        """A step's own beats come first: its question, and the parts of a long list."""
        if (moved := on_the_page(by)) and self.is_on_path(moved):
            return moved
        there = self.to(self.position + (1 if int(by) > 0 else -1))
        return there.at({"beat": "1"}) if there and there.ask and int(by) < 0 else there

    def _next_part(self, _: object) -> State | None:
        cues = self.programme.cues
        later = (n for n in range(self.position + 1, len(cues)) if cues[n].is_first)
        return self.to(next(later, len(cues) - 1))

    def stepper(self, body: Body) -> str:
        screen, say = self.screen, self.screen.say
        length = len(self.programme.cues)
        counter = escape(f"{self.position + 1} / {length}")
        screen.on("resume", lambda _: self.to(self.position))
        if not self.is_on_path(screen.state):
            words = escape(say("lecture.resume")) + tag("kbd", "", "R")
            return button(words, "resume", classes="ss-primary ss-resume") + body.stepper
        on_the_page = screen.handlers["move"]
        screen.on("move", partial(self._move, on_the_page))
        screen.on("first", lambda _: self.to(0))
        screen.on("last", lambda _: self.to(length - 1))
        screen.on("skip", self._next_part)
        is_asking = body.slide is not None and body.slide.is_asking
        return div(
            "ss-stepper",
            button(icon("back"), "move", -1, say("app.back"))
            + screen.menu("cues", tag("b", "ss-counter", counter) + self._dot(), self._menu)
            + button(icon("next"), "move", 1, say("app.next"), "ss-primary"),
            data_ended=1 if self.position + 1 == length and not is_asking else None,
        )

    @property
    def _note(self) -> str:
        part = self.programme.lecture.parts[self.cue.part]
        return part.said("note", self.screen.say.language).strip()

    def _dot(self) -> str:
        """The room sees only that there is a note."""
        return tag("i", "ss-has-note", "", title=self.screen.say("lecture.note")) * bool(self._note)

    def _menu(self) -> str:
        screen, say, programme = self.screen, self.screen.say, self.programme
        act = screen.on("cue", lambda n: self.to(int(n)))
        headings = (
            button(escape(programme.outlines[cue.part].headline), act, n)
            for n, cue in enumerate(programme.cues)
            if not programme.lecture.parts[cue.part].link
        )
        state = replace(screen.state, playing=None, lecture=False, ask=False)
        the_list = replace(state, page="lecture", place={WHICH: self.name})
        end = screen.on("end-lecture", lambda _: the_list)
        return (
            div("ss-speaker-note", escape(self._note)) * bool(self._note)
            + div("ss-headings", "".join(headings), data_closes="1")
            + row(button(escape(say("lecture.end")), end, data_full_screen="off"))
        )
