"""A lesson on a page: which step the address names, and where each key and click leads."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from engine.render.page.html import div, escape, tag
from engine.render.page.stage import headline, outline, whole_labels
from engine.settings.kinds import read_switch, read_whole
from engine.steps.asking import asked
from engine.steps.blocks import Listing, Slide, Thresholds
from engine.steps.lesson import Lesson
from engine.trees.paths import words_of
from engine.wording import InputError

from ..screen.controls import SET, button, icon
from ..screen.screen import Body, Screen
from ..screen.slots import Slots
from ..state.state import Changes, State
from ..state.work import Work
from . import listings
from .stage import Stage, shortener_of


@dataclass(eq=False)
class Stepping:
    """`key` tells this lesson from every other that could be made of the same work."""

    screen: Screen
    lesson: Lesson
    work: Work | None
    key: Hashable
    first: str | None = None  # the step that it opens at, if not its first
    elsewhere: Callable[[str], State | None] = lambda _: None  # for a link to no step of its own
    after: Callable[[], State | None] = lambda: None  # where → leads from its last step
    is_private: bool = False  # it holds a learner's own words, whatever the table

    def __post_init__(self) -> None:
        screen, lesson = self.screen, self.lesson
        setup = (self.work or screen.state).setup
        self._memo = screen.visit.cache.memos(setup, is_private=self.is_private).steps
        self._key = (screen.state.page, self.work and self.work.setup, self.key, screen.say)
        self.name = screen.parameter("at", self._fallback(), self._checked)
        self.name = self.told(self.name).name
        screen.write("at", self.name)
        self.beat = screen.parameter("beat", "0", partial(read_whole, "beat"))
        self.beat *= "at" not in screen.faults
        screen.write("beat", str(self.beat) if self.beat else None)
        end = len(lesson) - 1
        screen.on("move", lambda by: self._forward() if int(by) > 0 else self._back())
        screen.on("first", lambda _: self.to(lesson.name(0)))
        screen.on("last", lambda _: self.to(lesson.name(end)))
        screen.on("skip", lambda _: self.to(lesson.skipped(self.name)))
        screen.on("go", self._go)
        screen.controls("jump", self._jump)

    def _checked(self, name: str) -> str:
        self.lesson.find(name)
        return name

    def _fallback(self) -> str:
        """A step by its number; or, for one that the settings did away with, the nearest node."""
        screen, lesson, place = self.screen, self.lesson, self.screen.state.place
        if "step" in place:
            try:
                most = len(lesson) - lesson.first_numbered
                return lesson.name(
                    read_whole("step", place["step"], 1, most) - 1 + lesson.first_numbered
                )
            except InputError as error:
                screen.faults["step"] = error.message
        if "at" in place and lesson.position(place["at"]) is None:
            path = words_of(place["at"])[0].split(".")[:200]
            for n in range(len(path), 0, -1):
                if lesson.position(name := ".".join(path[:n])) is not None:
                    return name
        return self.first or lesson.name(0)

    def told(self, name: str) -> Slide:
        return self._memo((self._key, name), partial(self.lesson.step, name, self.screen.say))

    @property
    def is_asking(self) -> bool:
        return self._asks(self.name) and not self.beat

    @cached_property
    def slide(self) -> Slide:
        return asked(self.told(self.name)) if self.is_asking else self.told(self.name)

    # Moving

    def to(self, name: str, beat: int = 0) -> State:
        return self.screen.state.at({"at": name, "beat": str(beat) if beat else None})

    def _go(self, name: str) -> State | None:
        return self.elsewhere(name) if self.lesson.position(name) is None else self.to(name)

    def _beats(self, name: str) -> int:
        """Its question, if it asks first; and in a lecture, each part of a very long list."""
        blocks = (block for panel in self.told(name).right for block in panel.blocks)
        parts = [listings.parts_of(block) for block in blocks if isinstance(block, Listing)]
        return self._asks(name) + (max(parts, default=1) if self.screen.state.lecture else 1)

    def _asks(self, name: str) -> bool:
        return self.screen.state.ask and bool(self.told(name).question)

    def _forward(self) -> State | None:
        if self.beat + 1 < self._beats(self.name):
            return self.to(self.name, self.beat + 1)
        following = self.lesson.moved(self.name, 1)
        return self.after() if following == self.name else self.to(following)

    def _back(self) -> State | None:
        if 0 < self.beat < self._beats(self.name):
            return self.to(self.name, self.beat - 1)
        before = self.lesson.moved(self.name, -1)
        return None if before == self.name else self.to(before, self._beats(before) - 1)

    def _jump(self, sent: Changes) -> State | None:
        text, blocks = sent["value"] or "", self.slide.right[0].blocks
        pickers = (block for block in blocks if isinstance(block, Thresholds))
        return next((self._go(picker.name_of(text)) for picker in pickers), None)

    # Drawing

    def body(self, *, bar: str = "", remark: str = "", tools: str = "", more: str = "") -> Body:
        """`remark` is HTML for the headline's side, `tools` for the outline's, and `more` for the
        foot of the last panel.
        """
        screen, slide = self.screen, self.slide
        with_rows = screen.parameter(
            "rows", "", lambda text: bool(text) and read_switch("rows", text)
        )
        menu = screen.visit.menu if screen.visit.menu == listings.THRESHOLDS else ""
        first_beat = int(self._asks(self.name))
        stage = Stage(
            screen.say, screen.look, Slots(), screen.state.lecture, self.beat, menu, first_beat
        )

        def drawn() -> tuple[str, Slots]:
            shortened = shortener_of(self.work)
            shown = shortened(slide)
            switch = ""
            if shown.rows is not None:
                say = screen.say
                labels = {"": say("app.beside-tree"), "1": say("app.beside-rows")}
                switch = SET.segments("rows", say("app.rows"), labels, "1" if with_rows else "")
                shown = replace(shown, left=(shown.rows(),)) if with_rows else shown
            panels = stage.panels(shown, switch, more)
            top = headline(shown, remark + whole_labels(shortened.used, screen.say))
            return top + panels, stage.slots

        key = (self._key, self.name, self.is_asking, stage, with_rows, remark, more)
        html, slots = self._memo(key, drawn)
        screen.slots.update(slots)
        html += outline(slide, tools)
        tree = self.work.tree if self.work else None
        return Body(html, self.work, bar, self._stepper(), self.lesson, slide, tree)

    def _stepper(self) -> str:
        say, lesson, position = self.screen.say, self.lesson, self.lesson.find(self.name)
        if len(lesson) == 1:
            return ""
        number, length = (n - lesson.first_numbered for n in (position + 1, len(lesson)))
        skip = button(icon("skip"), "skip", label=say("app.next-node")) if lesson.has_skips else ""
        return div(
            "ss-stepper",
            button(icon("first"), "first", label=say("app.first"))
            + button(icon("back"), "move", -1, say("app.back"))
            + tag("b", "ss-counter", escape(f"{number} / {length}"))
            + button(icon("next"), "move", 1, say("app.next"), "ss-primary")
            + skip
            + button(icon("last"), "last", label=say("app.last")),
            data_ended=1 if number == length and self._forward() is None else None,
        )
