"""Work it yourself."""

from __future__ import annotations

import secrets
from dataclasses import replace

import streamlit as st

from engine.lessons.scene import Scene
from engine.lessons.tree_views import tree_so_far, whole_tree
from engine.practice import worksheet
from engine.practice.draw import Request
from engine.practice.exercise import Exercise, questions_of
from engine.practice.feedback import hints, verdict
from engine.practice.questions import Question
from engine.render.html import div, escape, panel_head
from engine.render.layout import Area
from engine.steps.blocks import Grid, GridRow, Panel
from engine.wording import catalogue

from .. import stage
from ..bridge import button, take
from ..rows_menu import node_rows
from ..session import Session
from ..widgets import aside, bound, cards, show
from ..work import Work
from .check import show_verdict

AREA = Area(428, 330)


def controls(session: Session) -> None:
    say, settings = session.say, session.work.settings
    seed = session.kept.setdefault("exercise-seed", secrets.randbelow(9000) + 1000)

    def fresh(seed: int) -> None:
        algorithm = settings.algorithm if settings.algorithm in worksheet.ALGORITHMS else "id3"
        # No worksheet has a variant 0, so this never gives away a key.
        found = worksheet.variant(Request(algorithm, 10, book=settings.book), seed, 0, say)
        document = replace(found.document, name=say("practice.fresh-name", seed=seed))
        session.start(Work(document, None, found.tree), [])
        session.extras["view"], session.kept["exercise-seed"] = "exercise", seed + 1

    st.button(say("practice.again"), on_click=lambda: session.kept.pop("exercise", None))
    st.button(say("practice.fresh"), on_click=lambda: fresh(session.kept["exercise-seed"]))
    show(escape(say("prune.seed")), "ss-inline-label")
    state = bound("exercise-seed", seed, session.keeper("exercise-seed"))
    st.number_input(
        say("prune.seed"), 0, worksheet.MOST_SEED, label_visibility="collapsed", width=150, **state
    )


def draw(session: Session) -> None:
    say, tree = session.say, session.work.tree
    exercise: Exercise | None = session.kept.get("exercise")
    if exercise is None or exercise.questions[0].tree is not tree:
        exercise = session.kept["exercise"] = Exercise(questions_of(tree, say))
    if exercise.questions[0].say != say:
        exercise.questions = questions_of(tree, say)
    for name in take("pick-name"):
        if exercise.question and exercise.question.quantity in ("attribute", "class"):
            exercise.answer(name)
    question, scene = exercise.question, Scene(tree, say)
    if question is None:
        _summary(session, exercise, scene)
        return
    place = say("practice.progress", i=exercise.position + 1, n=len(exercise.questions))
    stage.title(question.text, stage.pill(place), where=scene.condition(question.node))
    left, right = cards(even=True)
    with left:
        _ask(session, exercise, question)
    with right:
        shown = (
            question.node if question.node.sample else tree.parent(question.node) or question.node
        )
        title = say("practice.rows-here" if shown is question.node else "grow.parent")
        weights = question.quantity != "weight"
        show(panel_head(Panel(title, ())) + node_rows(session, shown, weights=weights))
    with left:
        show(panel_head(Panel(say("grow.tree-so-far"), ())))
        stage.draw_tree(session, tree_so_far(scene, question.node, decided=False), AREA)


def _ask(session: Session, exercise: Exercise, question: Question) -> None:
    say, table = session.say, question.tree.table

    def answer() -> None:
        if text := st.session_state["exercise-answer"].strip():
            with session.attempt():
                exercise.answer(text)

    hint = say(f"practice.hint-{exercise.hints}")
    if question.quantity in ("attribute", "class"):
        names = [table.attributes[c.attribute].name for c in question.node.candidates]
        names = list(table.classes) if question.quantity == "class" else names
        show("".join(button(escape(name), "pick-name", name) for name in names), "ss-choices")
        st.button(hint, on_click=exercise.hint)
    else:
        form = st.form("exercise", clear_on_submit=True, border=False)
        with form, st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input(
                say("practice.answer"),
                key="exercise-answer",
                placeholder=say("practice.answer-forms"),
            )
            st.form_submit_button(say("practice.submit"), type="primary", on_click=answer)
            st.form_submit_button(hint, key="hint", on_click=exercise.hint)
    checked, answered = exercise.checked, exercise.answered
    if checked is not None and answered is not None and not (checked.correct and exercise.hints):
        told, blocks = verdict(answered, checked, reveal=False)
        show_verdict(
            session,
            say("practice.last-right") if checked.correct else told,
            blocks,
            checked.correct,
        )
    show(
        stage.blocks_html(session, hints(question, exercise.hints)),
        "ss-feedback",
    )


def _summary(session: Session, exercise: Exercise, scene: Scene) -> None:
    say = session.say
    stage.title(say("practice.finished", right=exercise.unaided, n=len(exercise.questions)))
    left, right = cards(even=True)
    with left:
        stage.draw_tree(session, whole_tree(scene), Area(600, 480))
    with right:
        show(panel_head(Panel(say("practice.your-slips"), ())))
        rows = []
        for code, n in exercise.slips.most_common():
            key = (
                f"slip.{code}-summary" if f"slip.{code}-summary" in catalogue() else f"slip.{code}"
            )
            rows.append(GridRow((say(key), say("practice.times", n=n))))
        if rows:
            show(div("ss-slips", stage.writer(session).grid(Grid((), tuple(rows)))))
        else:
            aside(say("practice.no-slips"))
