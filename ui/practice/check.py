"""Check my answer."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import streamlit as st

from engine.lessons.scene import Scene
from engine.maths.numbers import counted
from engine.practice.check import check
from engine.practice.feedback import Blank, blanks, first_wrong, verdict
from engine.practice.questions import OF_PRUNING, Question, quantities
from engine.render import maths
from engine.render.html import div, escape, panel_head
from engine.steps.blocks import Block, Panel
from engine.trees.tree import Node
from engine.wording import InputError

from .. import stage
from ..nodes import chosen_node, node_picker
from ..rows_menu import node_rows
from ..session import Session
from ..widgets import aside, bound, cards, literal, select, show

MOST_LISTED = 200
MOST_BLANKS = 60
NAMES = {
    "rho": "practice.rho",
    "weight": "practice.weight",
    "attribute": "practice.choice",
    "threshold": "grow.threshold",
    "gini": "term.gini-index",
}


def draw(session: Session) -> None:
    say, tree = session.say, session.work.tree
    headline, (left, right) = st.container(), cards()
    node, told = chosen_node(session, tree), say("practice.check")
    try:
        with left:
            question = _question(session, node)
            told = question.text
            answer = _answer(session, question)
        with right:
            if answer:
                _verdict(session, question, answer)
    except InputError as error:
        with right:
            show(div("ss-error", escape(say.tell(error.message)), role="alert"))
    with headline:
        stage.title(told)
    with right:
        show(panel_head(Panel(say("practice.rows-here"), ())) + node_rows(session, node))


def _picked(session: Session, name: str, options: dict[Any, str], default: object = None) -> Any:
    """A new question starts with no answer."""
    kept = session.kept.get(name, default)
    value = kept if kept in options else next(iter(options))

    def use(value: object) -> None:
        session.kept |= {name: value, "answer": ""}

    select(name, session.say(f"practice.{name}"), options, value, use)
    return value


def _question(session: Session, node: Node) -> Question:
    say, tree = session.say, session.work.tree
    scene, columns = Scene(tree, say), tree.table.attributes
    node_picker(session, tree, node, leaves=True)
    offered = {q: say(NAMES.get(q, f"term.{q}")) for q in quantities(tree) if q not in OF_PRUNING}
    if not any(column.is_numeric for column in columns):
        del offered["threshold"]
    usual = {"c4.5": "gain-ratio", "gini": "gini", "cart": "gini"}.get(
        tree.settings.algorithm, "gain"
    )
    quantity = _picked(session, "quantity", offered, usual)
    if quantity == "weight":
        lightest = node.sample.rows[node.sample.weights.argsort(kind="stable")][:MOST_LISTED]
        rows = {row: tree.table.ids[row] for row in lightest.tolist()}
        return Question(tree, node, quantity, row=_picked(session, "row", rows), say=say)
    if quantity in ("entropy", "attribute", "mean"):
        return Question(tree, node, quantity, say=say)
    names: dict[int | None, str] = {
        a: column.name
        for a, column in enumerate(columns)
        if column.is_numeric or quantity != "threshold"
    }
    if quantity == "gini":
        names[None] = say("practice.node-itself")
    able = next((c.attribute for c in node.candidates if c.gain is not None), 0)
    question = Question(tree, node, quantity, _picked(session, "attribute", names, able), say=say)
    if question.attribute is None or quantity in ("threshold", "rho"):
        return question
    if question.candidate.cut is None:
        return question
    cuts: dict[str | None, str] = {None: say("practice.best-cut")}
    tests = question.cuts.some(range(min(len(question.cuts), MOST_LISTED)))
    cuts |= {test.test.cut_name(test.cut): scene.label(test) for test in tests}
    return replace(question, cut=_picked(session, "cut", cuts))


def _answer(session: Session, question: Question) -> str:
    say, keep = session.say, session.keeper("answer")
    answer: str = session.kept.get("answer", "")
    if question.quantity == "attribute":
        names = {"": "—"} | {column.name: column.name for column in question.tree.table.attributes}
        select(
            "answer-name", say("practice.answer"), names, answer if answer in names else "", keep
        )
    else:
        hint = say("practice.answer-forms")
        st.text_input(say("practice.answer"), placeholder=hint, **bound("answer", answer, keep))
        st.button(say("practice.submit"), type="primary")  # leaving the field is what sends it
    return answer.strip()


def _verdict(session: Session, question: Question, answer: str) -> None:
    checked = check(question, answer)
    told, blocks = verdict(question, checked)
    show_verdict(session, told, blocks, checked.correct)
    if checked.correct is False and not any(not slip.by_chance for slip in checked.slips):
        cells = blanks(question)
        if 0 < len(cells) <= MOST_BLANKS:
            _fill_in(session, question, cells)


def show_verdict(session: Session, told: str, blocks: list[Block], correct: bool | None) -> None:
    html = div(f"ss-result ss-{str(correct).lower()}", escape(told), role="status")
    show(html + stage.blocks_html(session, blocks), "ss-feedback")


def _fill_in(session: Session, question: Question, cells: list[Blank]) -> None:
    say = session.say
    stem = f"blank-{question.node.id}-{question.quantity}-{question.attribute}-{hash(question.cut)}"
    answers = [st.session_state.get(f"{stem}-{i}", "") for i in range(len(cells))]
    wrong, classes = first_wrong(question, cells, answers), len(question.tree.table.classes)
    counts = sum(cell.is_count for cell in cells)
    lines = [range(i, i + classes) for i in range(0, counts, classes)] + [range(counts, len(cells))]
    aside(say("practice.fill-in"))
    with st.form(stem, border=False):
        for line in lines:
            with st.container(horizontal=True):
                for i in line:
                    cell = cells[i]
                    label = (
                        literal(cell.label)
                        if cell.is_count
                        else f"${maths.latex(cell.line.name).strip()}$"
                    )
                    with st.container(key=f"{'wrong' if i == wrong else 'cell'}-{i}", width=176):
                        st.text_input(label, key=f"{stem}-{i}")
        st.form_submit_button(say("practice.find-slip"))
    if wrong is not None:
        cell = cells[wrong]
        amount = cell.line.expression.value
        value = counted(amount, say.digits) if cell.is_count else question.scene.number(amount)
        show(div("ss-error", escape(say("practice.first-wrong", label=cell.label, value=value))))
    elif any(answers):
        aside(say("practice.all-fine"))
