"""A lesson on a page: which step the address names, and where each key and click leads."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from engine.render.layout.budget import budgets
from engine.render.page.html import div, escape, tag
from engine.render.page.stage import headline, outline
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
from .stage import Stage


@dataclass(eq=False)
class Stepping:
    """`key` tells this lesson from every other that could be made of the same work."""

    screen: Screen
    lesson: Lesson
    work: Work | None
    key: Hashable
    first: str | None = None  # the step that it opens at, if not its first
    under_bar: bool = False  # whether it has a bar above as well as its outline below
    elsewhere: Callable[[str], State | None] = lambda _: None  # for a link to no step of its own
    after: Callable[[], State | None] = lambda: None  # where → leads from its last step

    def __post_init__(self) -> None:
        screen, lesson = self.screen, self.lesson
        self._memo = screen.visit.cache.memos(screen.state.setup).steps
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
        return self.screen.state.ask and bool(self.told(self.name).question) and not self.beat

    @cached_property
    def slide(self) -> Slide:
        return asked(self.told(self.name)) if self.is_asking else self.told(self.name)

    def _staged(self, slide: Slide) -> Slide:
        """A step with no outline is given the room that a bar leaves."""
        return replace(slide, outline=()) if self.under_bar else slide

    # Moving

    def to(self, name: str, beat: int = 0) -> State:
        return self.screen.state.at({"at": name, "beat": str(beat) if beat else None})

    def _go(self, name: str) -> State | None:
        return self.elsewhere(name) if self.lesson.position(name) is None else self.to(name)

    def _beats(self, name: str) -> int:
        """How many presses a step takes: two if it asks first, or one for each page of its list."""
        state = self.screen.state
        if state.ask and self.told(name).question:
            return 2
        for budget in budgets(self._staged(self.told(name)), "right") if state.lecture else ():
            for block in budget.panel.blocks:
                if isinstance(block, Listing):
                    return len(listings.page_starts(block, budget, lecture=True))
        return 1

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
        stage = Stage(screen.say, screen.look, Slots(), screen.state.lecture, self.beat, menu)

        def drawn() -> tuple[str, Slots]:
            if (shown := self._staged(slide)).rows is None:
                return stage.panels(shown, more=more), stage.slots
            labels = {"": screen.say("app.beside-tree"), "1": screen.say("app.beside-rows")}
            switch = SET.segments("rows", screen.say("app.rows"), labels, "1" if with_rows else "")
            shown = replace(shown, left=(shown.rows(),)) if with_rows else shown
            return stage.panels(shown, switch, more), stage.slots

        key = (self._key, self.name, self.is_asking, stage, with_rows, more)
        panels, slots = self._memo(key, drawn)
        screen.slots.update(slots)
        html = headline(slide, remark) + panels + outline(slide, tools)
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
