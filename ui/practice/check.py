"""Check my answer."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from engine.lessons.scene import Scene
from engine.maths.formula import Formula
from engine.maths.numbers import counted
from engine.practice.check import check
from engine.practice.feedback import first_wrong, offer, verdict
from engine.practice.quantities.of_pruning import PruningSide
from engine.practice.quantities.question import Blank, Question
from engine.practice.quantities.worked import OfTest
from engine.practice.questions import quantities
from engine.render.page.html import div, escape, tag
from engine.render.page.typeset import typeset
from engine.steps.blocks import Block
from engine.trees.tree import Tree
from engine.wording import InputError, catalogue

from ..screen.controls import SET, aside, form, labelled, row, submit, text_box
from ..screen.notices import notice
from ..screen.screen import Body, Screen, card, cards
from ..stage.nodes import picked_node
from ..stage.rows import node_rows
from ..stage.stage import stage_of, title
from ..state.address import identity_of
from ..state.kept import fingerprint
from ..state.state import State

MOST_LISTED = 200
MOST_BLANKS = 60


def draw(screen: Screen) -> Body:
    say, work = screen.say, screen.work
    asking = Asking(screen, work.tree)
    told, answer, marked = say("practice.check"), "", None
    try:
        question = asking.question(
            asking.pick("quantity", asking.offered(), asking.usual_quantity())
        )
        told, marked = question.text, question.attribute
        answer = answering(screen, question)
    except InputError as error:
        answer = div("ss-error", escape(say.tell(error.message)), role="alert")
    listed = node_rows(screen, Scene(work.tree, say), asking.node, marked)
    rows = card(listed, title=say("practice.rows-here"))
    left = card(div("ss-fields", "".join(asking.pickers)), answer)
    return Body(title(told) + cards(left, rows, shape="even"), work, tree=work.tree)


class Asking:
    """The question about a tree that the address names, and a picker for each of its parts."""

    def __init__(self, screen: Screen, tree: Tree) -> None:
        self.screen = screen
        self.tree = tree
        self.node, picker = picked_node(screen, tree, leaves=True)
        self.pickers = [picker]

    def pick(self, name: str, options: dict[str, str], default: str | None = None) -> str:
        value = self.screen.choice(name, options, default)
        self.pickers.append(SET.select(name, self.screen.say(f"practice.{name}"), options, value))
        return value

    def offered(self) -> dict[str, str]:
        """The quantities, each with its words."""
        say, tree = self.screen.say, self.tree

        def words(name: str, kind: type[Question]) -> str:
            if kind is PruningSide:
                side = PruningSide(tree, tree.root, name, say=say).side_name
                return say("practice.quantity-pruning", side=side)
            if (key := f"practice.quantity-{name}") in catalogue():
                return say(key)
            return say(f"term.{kind(tree, tree.root, name, 0).term if name == 'gain' else name}")

        kinds = ((name, each[0]) for name, each in quantities(tree).items())
        return {name: words(name, kind) for name, kind in kinds if kind.is_of_use(tree)}

    def usual_quantity(self) -> str:
        scene = Scene(self.tree, self.screen.say)
        _, remaining, gain = scene.criterion.quantities
        score = remaining if scene.measure(self.node).lower_is_better else gain
        return "gain-ratio" if self.tree.rules.by_ratio else score

    def question(self, quantity: str) -> Question:
        say, tree, node = self.screen.say, self.tree, self.node
        of_node, *_, kind = quantities(tree)[quantity] * 2
        if "row" in kind.needs:
            lightest = node.sample.rows[node.sample.weights.argsort(kind="stable")][:MOST_LISTED]
            rows = {tree.table.ids[row]: row for row in lightest.tolist()}
            return kind(
                tree, node, quantity, row=rows[self.pick("row", {k: k for k in rows})], say=say
            )
        if "attribute" not in kind.needs:
            return kind(tree, node, quantity, say=say)
        asked: dict[str, Question] = {}
        for test in tree.rules.tests:
            with suppress(InputError):  # as of a threshold, where there are no numbers
                asked[test.name] = kind(tree, node, quantity, test.attribute, say=say)
        names = {name: Scene(tree, say).name(q.attribute or 0) for name, q in asked.items()}
        if of_node is not kind:
            asked[" "] = of_node(tree, node, quantity, say=say)
            names[" "] = say("practice.node-itself")
        first = node.splittable[0].test.name if node.splittable else None
        question = asked[self.pick("attribute", names, first)]
        if (
            not (isinstance(question, OfTest) and question.has_cuts)
            or question.candidate.cut is None
        ):
            return question
        cuts = question.cuts.some(range(min(len(question.cuts), MOST_LISTED)))
        labels = {c.test.cut_name(c.cut): question.scene.label(c) for c in cuts}
        labels = {"": say("practice.best-cut"), **labels}
        return replace(question, cut=self.pick("cut", labels) or None)


def answering(screen: Screen, question: Question, about: object = "") -> str:
    """An answer belongs to one question under one setup, and goes when either changes."""
    say, tree = screen.say, question.tree
    parts = (question.quantity, question.attribute, question.cut, question.row, about)
    asked = fingerprint(identity_of(screen.state.setup), tree.name(question.node), *parts)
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
