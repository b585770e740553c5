"""Check my answer."""

from __future__ import annotations

from dataclasses import replace

from engine.ensembles import ENSEMBLES
from engine.ensembles.settings import MOST_ROUNDS
from engine.lessons.scene import Scene
from engine.maths.formula import Formula
from engine.maths.numbers import counted
from engine.practice.check import check
from engine.practice.feedback import first_wrong, offer, verdict
from engine.practice.quantities.question import Blank, Question
from engine.practice.scores import OF_A_TEST
from engine.render.page.html import div, escape, tag
from engine.render.page.typeset import typeset
from engine.settings.kinds import read_whole
from engine.steps.blocks import Block
from engine.wording import InputError

from ..ensemble.choosing import Choosing
from ..predict.testing import Testing
from ..screen.controls import aside, form, labelled, link, row, submit, text_box
from ..screen.notices import notice
from ..screen.own_settings import HERE, own_work
from ..screen.screen import Body, Screen, card, cards
from ..screen.setting_controls import value_names
from ..stage.rows import node_rows
from ..stage.stage import stage_of, title
from ..state.address import address_of, identity_of, round_identity
from ..state.kept import fingerprint
from ..state.state import Changes, Setup, State
from .asking import Asking
from .leads import first_score, to_check

MOST_BLANKS = 60
TEST = "test"


def draw(screen: Screen) -> Body:
    """Of the tree, of a round of the ensemble that `method` names, or of either one's test."""
    say = screen.say
    is_of_test = screen.state.place.get("quantity") in OF_A_TEST
    testing = Testing(screen, varies=False) if is_of_test else None
    subject = TEST if testing else screen.choice("method", ["", *ENSEMBLES])
    choosing = Choosing(screen) if subject in ENSEMBLES else None
    own = testing or choosing
    work = own.work if own else own_work(screen, lambda setup: setup)
    asking = Asking(screen, work.tree)

    def switched(sent: Changes) -> State:
        changes = {"quantity": first_score(work.tree)} if sent["method"] == TEST else sent
        return screen.state.at({**to_check()["practice"], **changes})

    subjects = {"": say("practice.the-tree")} | value_names("method", say)
    subjects[TEST] = say("practice.the-test")
    controls = screen.controls("subject", switched)
    asking.pickers.append(controls.select("method", say("practice.subject"), subjects, subject))
    told, marked, working = say("practice.check"), None, ""
    try:
        about: object = ""
        if testing:
            question = asking.about_test(testing.lesson()[0].assessment)
            about = testing.place, screen.place.get("class")
        elif choosing:
            question, about, working = _of_a_round(choosing, asking)
        else:
            question = asking.about_tree()
        told, marked = question.text, question.attribute
        answer = answering(screen, question, about, work.setup)
    except InputError as error:
        answer = notice(screen, error.message, "ss-error")
    listed = node_rows(screen, Scene(asking.tree, say), asking.node, marked)
    rows = card(listed, title=say("practice.rows-here"))
    left = card(div("ss-fields", "".join(asking.pickers)), answer, working)
    html = title(told) + cards(left, rows, shape="even")
    if testing:
        return Body(html, work, testing.menu())
    if choosing:
        return Body(html, work, choosing.menu(), form=choosing.form)
    return Body(html, work, tree=work.tree)


def _of_a_round(choosing: Choosing, asking: Asking) -> tuple[Question, object, str]:
    """The question, what else it depends on, and a link to its working."""
    screen, options = choosing.screen, choosing.options
    number = screen.parameter("round", "1", lambda text: read_whole("round", text, 1, MOST_ROUNDS))
    choosing.options = options.reaching(number + 1)
    lesson = choosing.lesson()
    number = min(number, len(lesson.rounds))
    question = asking.about_round(lesson, number)
    place = {**choosing.options.options, "at": lesson.name_in(number)}
    there = replace(screen.state, page="ensemble", place=place).at({HERE: screen.place.get(HERE)})
    working = link(
        escape(screen.say("ensemble.see-round", m=number)), address_of(there), "ss-quiet"
    )
    return question, round_identity(number, options) + screen.place.get("class", ""), working


def answering(
    screen: Screen, question: Question, about: object = "", setup: Setup | None = None
) -> str:
    """An answer belongs to one question under one setup, and goes when either changes."""
    say, tree = screen.say, question.tree
    parts = (question.quantity, question.attribute, question.cut, question.row, about)
    asked = fingerprint(identity_of(setup or screen.state.setup), tree.name(question.node), *parts)
    if screen.state.place.get("for", asked) != asked:
        screen.state = screen.state.at({"answer": None, "cells": None})
    checked = screen.parameter("answer", "", lambda text: check(question, text) if text else None)
    answer = screen.place.get("answer", "")
    screen.write("for", asked if answer else None)
    screen.write("cells", None)

    def answered(texts: list[str]) -> State:
        return screen.state.at({"answer": texts[0].strip(), "for": asked, "cells": None})

    act = screen.on(f"answer-{asked}", answered)
    if names := question.choices:
        choices = screen.controls(f"name-{asked}", lambda sent: answered([sent["answer"] or ""]))
        html = choices.segments("answer", say("practice.answer"), names, answer)
    else:
        html = answer_form(screen, act, answer)
    if checked is None:
        return html
    html += verdict_html(screen, *verdict(question, checked), checked.correct)
    html += notice(screen, offered) if (offered := offer(checked)) else ""
    if checked.correct is False and all(slip.by_chance for slip in checked.slips):
        cells = question.blanks()
        html += _fill_in(screen, question, cells, asked) if 0 < len(cells) <= MOST_BLANKS else ""
    return html


def answer_form(screen: Screen, act: str, answer: str = "", more: str = "", box: str = "") -> str:
    """`box` names the box, under which what is typed into it is kept."""
    say = screen.say
    label, forms = say("practice.answer"), say("practice.answer-forms")
    box = text_box(box or act, answer, placeholder=forms, aria_label=label)
    return form(act, row(labelled(label, box), submit(say("practice.submit")), more), "ss-answer")


def verdict_html(screen: Screen, told: str, blocks: list[Block], correct: bool | None) -> str:
    html = div(f"ss-result ss-{str(correct).lower()}", escape(told), role="status")
    return div("ss-feedback", html + stage_of(screen).blocks(blocks))


def _fill_in(screen: Screen, question: Question, cells: list[Blank], asked: str) -> str:
    say, classes = screen.say, len(question.tree.table.classes)
    texts = [*screen.parameter("cells").split("|"), *[""] * len(cells)][: len(cells)]
    wrong, boxes = first_wrong(question, cells, texts), []
    for i, (cell, text) in enumerate(zip(cells, texts, strict=True)):
        symbol = tag("span", "ss-math", typeset(Formula(cell.line.name, ())))
        name, invalid = escape(cell.label) if cell.is_count else symbol, i == wrong and "true"
        box = text_box(f"cell-{asked}-{i}", text, aria_invalid=invalid or None, inputmode="decimal")
        boxes.append(tag("label", "ss-labelled", tag("span", "", name) + box))
    counts = sum(cell.is_count for cell in cells)
    lines = [row(*boxes[i : i + classes]) for i in range(0, counts, classes)]
    lines.append(row(*boxes[counts:]))

    def filled(sent: list[str]) -> State:
        return screen.state.at({"cells": "|".join(text.replace("|", " ") for text in sent)})

    act = screen.on(f"cells-{asked}", filled)
    result = aside(say("practice.all-fine")) if any(texts) else ""
    if wrong is not None:
        cell, amount = cells[wrong], cells[wrong].line.expression.value
        value = counted(amount, say.digits) if cell.is_count else question.scene.number(amount)
        result = div("ss-error", escape(say("practice.first-wrong", label=cell.label, value=value)))
    inner = aside(say("practice.fill-in")) + "".join(lines) + row(submit(say("practice.find-slip")))
    return form(act, inner, "ss-blanks") + result
