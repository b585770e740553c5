"""Answering an exercise, short or long: the box or the choices, the verdict and the hints."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from engine.practice.exercise import CARRY, HINT, Exercise
from engine.practice.feedback import hints, likely_cause, verdict
from engine.practice.quantities.question import Question
from engine.render.page.html import div, escape
from engine.steps.blocks import Block, Note, grid

from ..screen.controls import aside, button, row
from ..screen.screen import Screen, card
from ..stage.stage import pill, stage_of
from ..state.state import State
from .check import answer_form, verdict_html

BETWEEN = "|"
MOST_ENTRIES = 3_000


class Answering:
    """The `parameter` holds the `log` of entries. `tried` refuses what is no answer at all."""

    def __init__(
        self, screen: Screen, parameter: str, log: Sequence[str], tried: Callable[[str], object]
    ) -> None:
        def enter(entry: str) -> State | None:
            if not (entry := entry.replace(BETWEEN, "¦").strip()):
                return None
            tried(entry)
            return screen.state.at({parameter: BETWEEN.join([*log, entry])})

        self.screen = screen
        # Each action names the entry that it is, so that a doubled one is dropped.
        self.typed = screen.on(f"answer-{len(log)}", lambda texts: enter(texts[0]))
        self.clicked = screen.on(f"entry-{len(log)}", enter)

    def _button(self, text: str, entry: str, classes: str = "") -> str:
        return button(escape(text), self.clicked, entry, classes=classes, data_once=1)

    def html(self, exercise: Exercise, names: Mapping[str, str], box: str) -> str:
        """`names` are the entries to choose from, each with its words."""
        screen, say, question = self.screen, self.screen.say, exercise.question
        assert question is not None
        hint = self._button(say(f"practice.hint-{exercise.hints}"), HINT)
        if names:
            choices = (self._button(text, name, "ss-large") for name, text in names.items())
            html = row(*choices, hint, classes="ss-choices")
        else:
            html = answer_form(screen, self.typed, more=hint, box=box)
        html += self._verdict(exercise)
        if exercise.can_carry:
            html += row(self._button(say("short.carry"), CARRY))
        return html + div("ss-feedback", stage_of(screen).blocks(hints(question, exercise.hints)))

    def _verdict(self, exercise: Exercise) -> str:
        say, last = self.screen.say, exercise.last
        is_past = last is not None and last.question is not exercise.question
        if last is None or (is_past and exercise.hints):
            return ""
        if last.follows:
            advice: list[Block] = [] if is_past else [Note(say("short.redo"), "aside")]
            told = say("short.last-follows" if is_past else "short.follows", numbers=last.follows)
            return verdict_html(self.screen, told, advice, True if is_past else None)
        told, blocks = verdict(last.question, last.checked, reveal=False)
        told = say("practice.last-right") if last.checked.correct else told
        return verdict_html(self.screen, told, blocks, last.checked.correct)


def progress_pill(screen: Screen, exercise: Exercise) -> str:
    return pill(screen.say("practice.progress", i=exercise.position + 1, n=len(exercise.questions)))


def slips_card(screen: Screen, exercise: Exercise, named: Callable[[Question], str]) -> str:
    say = screen.say
    lines = [
        (
            named(slip.question),
            slip.question.choices.get(slip.answer, slip.answer),
            likely_cause(slip.question, slip.checked),
        )
        for slip in exercise.mistakes
    ]
    heads = (say("practice.the-question"), say("practice.answer"), say("practice.the-cause"))
    slips = div("ss-slips", stage_of(screen).blocks([grid(heads, *lines)])) if lines else ""
    if exercise.shown:
        slips += aside(say("practice.were-shown", n=len(exercise.shown)))
    return card(slips or aside(say("practice.no-slips")), title=say("practice.your-slips"))
