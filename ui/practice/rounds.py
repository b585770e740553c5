"""Check my answer for a round of AdaBoost or of boosting trees."""

from __future__ import annotations

from dataclasses import replace

from engine.ensembles.settings import MOST_ROUNDS
from engine.lessons.ensembles.lesson import EnsembleLesson
from engine.practice.rounds import OF_A_ROW, QUANTITIES, RoundQuestion
from engine.render.page.html import div, escape
from engine.settings.kinds import read_whole
from engine.wording import InputError

from ..ensemble.choosing import Choosing
from ..screen.controls import SET, link
from ..screen.screen import Body, Screen, card, cards
from ..stage.rows import node_rows
from ..stage.stage import title
from ..state.address import address_of, round_identity
from .check import MOST_LISTED, answering


def draw(screen: Screen) -> Body:
    say, choosing = screen.say, Choosing(screen, list(QUANTITIES))
    number = screen.parameter("round", "1", lambda text: read_whole("round", text, 1, MOST_ROUNDS))
    rounds = min(max(number + 1, choosing.options.rounds), MOST_ROUNDS)
    choosing.options, bar = (
        choosing.options.but(rounds=rounds),
        choosing.method_switch() + choosing.menu(),
    )
    try:
        lesson = choosing.lesson()
    except InputError as error:
        return Body(choosing.refused(error), choosing.work, bar)
    number, told = min(number, len(lesson.rounds)), say("practice.check")
    quantity, row, pickers = _picked(screen, lesson, number)
    try:
        question = RoundQuestion.of(lesson, number, quantity, row, say)
        about = round_identity(number, choosing.options)
        told, form = question.text, answering(screen, question, about)
    except InputError as error:
        form = div("ss-error", escape(say.tell(error.message)), role="alert")
    place = {"method": choosing.method.name, "rounds": str(rounds), "at": lesson.name_in(number)}
    there = replace(screen.state, page="ensemble", place={**screen.place, **place, "round": ""})
    there = there.at(dict.fromkeys(("view", "quantity", "row", "answer", "for")))
    working = link(escape(say("ensemble.see-round", m=number)), address_of(there), "ss-quiet")
    scene = lesson.scene(say)
    rows = card(node_rows(screen, scene, scene.tree.root, None), title=say("grow.table"))
    left = card(div("ss-fields", pickers), form, working)
    return Body(title(told) + cards(left, rows, shape="even"), choosing.work, bar)


def _picked(screen: Screen, lesson: EnsembleLesson, number: int) -> tuple[str, int | None, str]:
    """The quantity, its row, and the pickers."""
    say, table = screen.say, lesson.ensemble.table
    numbers = {str(r.number): say("ensemble.round", m=r.number) for r in lesson.rounds}
    names = {name: say(f"ensemble.quantity-{name}") for name in QUANTITIES[lesson.ensemble.name]}
    quantity = screen.choice("quantity", names)
    html = SET.select("round", say("ensemble.round-head"), numbers, str(number))
    html += SET.select("quantity", say("practice.quantity"), names, quantity)
    if quantity not in OF_A_ROW:
        return quantity, None, html
    rows = {table.ids[row]: row for row in lesson.ensemble.training.rows[:MOST_LISTED].tolist()}
    id_ = screen.choice("row", rows)
    return (
        quantity,
        rows[id_],
        html + SET.select("row", say("practice.row"), {k: k for k in rows}, id_),
    )
