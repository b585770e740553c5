"""Which nodes go, and why?"""

import math

import streamlit as st

from engine.lessons.pruning import pruning_lesson
from engine.trees import pruning as pruners
from engine.trees.pruning.cost_complexity import CostPath
from engine.trees.pruning.method import Pruning
from engine.trees.pruning.node_by_node import leaf_loss
from engine.trees.settings import Settings
from ui import frame, router, stage, validation_menu
from ui.remarks import remark
from ui.session import Session
from ui.widgets import aside, bound, segments


def method_of(settings: Settings) -> str:
    """Until the learner picks one, the book's own."""
    if (method := pruners.method_of(settings)) is not pruners.UNPRUNED:
        return method.name
    if settings.algorithm == "cart" or "loss" not in pruners.methods_for(settings):
        return "ccp"
    return "loss" if settings.book == "li" else "post"


def draw(session: Session) -> None:
    validation_menu.act(session)
    say, work = session.say, session.work
    method = method_of(work.settings)
    if pruners.METHODS[method].needs_validation and not work.settings.validation:
        frame.top(session)
        controls(session, method, None)
        stage.title(say("prune.need-validation"))
        with st.container(key="card-validation", width=760):
            aside(say("prune.need-validation-note", method=say(f"prune.{method}")))
            validation_menu.choices(session, "first")
        return
    pruning = work.pruning(method)
    frame.lesson_page(
        session,
        "prune",
        work.remembered(("lesson", method), lambda: pruning_lesson(pruning)),
        pruning.tree,
        controls=lambda: controls(session, method, pruning),
        remark=lambda step: remark(session, "prune", step),
    )


def controls(session: Session, method: str, pruning: Pruning | None) -> None:
    say, settings = session.say, session.work.settings
    offered = list(pruners.methods_for(settings))[1:]

    def use(method: str) -> None:
        session.set(prune=method, alpha=None)
        session.at.pop("prune", None)

    with frame.bar():
        names = {name: say(f"prune.{name}") for name in offered}
        segments("method", say("prune.method"), names, method, use, label_visibility="collapsed")
        validation_menu.validation_menu(session)
        if method == "post":
            ties = bound("fold-ties", settings.fold_ties, lambda on: session.set(fold_ties=on))
            st.toggle(say("prune.fold-ties"), **ties)
        if pruning is not None and method in ("loss", "ccp"):
            alpha_slider(session, pruning)


def alpha_slider(session: Session, pruning: Pruning) -> None:
    """It reaches a little past the α that leaves a single node."""
    path, given = pruning if isinstance(pruning, CostPath) else None, session.work.settings.alpha
    if path is None:
        alpha, largest = given or 0.0, leaf_loss(pruning.full.root) * 0.7
    else:
        alpha = path.subtrees[path.chosen].alpha if given is None else given
        largest = path.subtrees[-1].alpha * 1.15
    places = 2 - math.floor(math.log10(max(largest, alpha) or 1.0))
    step = 10.0**-places

    def use(value: float) -> None:
        session.set(prune=pruning.method.name, alpha=round(value, places + 3))

    top = max(math.ceil(largest / step) * step, alpha, step)
    shown = f"α = %.{max(places, 0)}f"
    state = bound(f"alpha-{top}", alpha, use)
    st.slider("α", 0.0, top, step=step, format=shown, label_visibility="collapsed", **state)
    if path is not None:
        st.button(
            session.say("prune.alpha-auto"),
            disabled=given is None,
            on_click=lambda: session.set(alpha=None),
        )


router.page(draw)
