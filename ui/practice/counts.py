"""Counts alone: one field, and the working or a check of an answer."""

from __future__ import annotations

from dataclasses import replace

from engine.lessons.counts import NODE, CountsLesson
from engine.practice.counts import quantities_of, question_on
from engine.render.page.html import div, escape
from engine.trees.algorithms import criterion_of
from engine.trees.counts import SETTINGS, read_counts
from engine.trees.settings import Settings
from engine.trees.targets import Classes
from engine.wording import InputError, catalogue

from ..screen.controls import SET, form, submit, text_area
from ..screen.screen import Body, Screen, card, cards
from ..stage.stage import stage_of, title
from ..stage.stepping import Stepping
from ..state.state import State
from .check import answering

COUNTS = "counts"


def opened(screen: Screen, text: str | None = None) -> State:
    """From another page. Text that cannot be read stays in the field, with the reason."""
    state = screen.visit.resumed(replace(screen.state, page="practice"), {"view": COUNTS})
    return state.at({COUNTS: text.strip(), "at": None, "mode": None}) if text else state


def draw(screen: Screen) -> Body:
    say, screen.scope = screen.say, f" {COUNTS}"  # whatever the table
    modes = {mode: say(f"counts.{mode}") for mode in ("working", "check")}
    mode = screen.choice("mode", modes)
    show = working if mode == "working" else _checking
    body = show(screen, say("counts.example"))
    return replace(body, bar=body.bar + SET.segments("mode", say("counts.title"), modes, mode))


def _settings(screen: Screen) -> Settings:
    """Those of every page, as far as they apply to counts."""
    given = screen.state.setup.settings
    options = {flag: text for flag, text in given.in_force.items() if flag in SETTINGS}
    criterion = criterion_of(given)
    name = criterion.name if criterion.target is Classes else None
    return Settings().with_options(options).but(criterion=name)


def _field(screen: Screen, example: str) -> tuple[str, str]:
    """Its text, and its HTML."""
    say, text = screen.say, screen.parameter(COUNTS) or example

    def sent(texts: list[str]) -> State:
        read_counts(texts[0] or example)
        return screen.state.at({COUNTS: texts[0].strip(), "at": None, "beat": None})

    about = {"aria_label": say("counts.field"), "placeholder": say("counts.forms"), "rows": 1}
    box = text_area(
        COUNTS, text, "", data_enter="1", enterkeyhint="go", title=say("counts.forms"), **about
    )
    return text, form(screen.on(COUNTS, sent), box + submit(say("counts.work-out")), "ss-counts")


def _refused(screen: Screen, error: InputError, field: str) -> Body:
    why = div("ss-error", escape(screen.say.tell(error.message)), role="alert")
    return Body(title(screen.say("counts.title")) + cards(card(why)), None, field)


def working(screen: Screen, example: str, opens_at: str | None = None) -> Body:
    text, field = _field(screen, example)
    try:
        lesson = CountsLesson(read_counts(text), settings := _settings(screen))
    except InputError as error:
        return _refused(screen, error, field)
    first = opens_at if opens_at in lesson.names else lesson.moved(NODE, 1)
    return Stepping(screen, lesson, None, (text, settings), first).body(bar=field)


def _checking(screen: Screen, example: str) -> Body:
    say, settings = screen.say, _settings(screen)
    text, field = _field(screen, example)
    try:
        counts = read_counts(text)
    except InputError as error:
        return _refused(screen, error, field)
    names = {name: _quantity_name(screen, name) for name in quantities_of(counts)}
    quantity = screen.choice("quantity", names)
    pickers = SET.select("quantity", say("practice.quantity"), names, quantity)
    split: int | None = None
    if counts.splits and quantity not in ("entropy", "attribute"):
        splits = {str(i): name for i, name in enumerate(counts.names, 1)}
        splits |= {"0": say("counts.the-node")} if quantity in ("gini", "error") else {}
        chosen = screen.choice("of", splits)
        pickers += SET.select("of", say("counts.split"), splits, chosen)
        split = int(chosen) - 1 if chosen != "0" else None
    try:
        question = question_on(counts, settings, say, quantity, split)
        told, answer = question.text, answering(screen, question, text)
    except InputError as error:
        told = say("counts.title")
        answer = div("ss-error", escape(say.tell(error.message)), role="alert")
    listed = stage_of(screen).blocks(CountsLesson(counts, settings).given(say))
    both = cards(card(div("ss-fields", pickers), answer), card(listed), shape="even")
    return Body(title(told) + both, None, field)


def _quantity_name(screen: Screen, name: str) -> str:
    key = f"practice.quantity-{name}"
    return screen.say(key if key in catalogue() else f"term.{name}")
