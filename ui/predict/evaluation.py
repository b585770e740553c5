"""How good is the model? The steps of its test, and of any one fold's model."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine.evaluation.models import TreeModel
from engine.lessons.evaluating.lesson import Evaluating
from engine.lessons.evaluating.scene import fold_name, making_of
from engine.render.page.html import escape
from engine.settings.kinds import read_whole
from engine.wording import InputError

from ..data.intake import sheet_picker, uploader
from ..practice.leads import in_test, to_check
from ..screen.controls import button
from ..screen.notices import notice, notices
from ..screen.screen import Body, Screen, card, cards
from ..stage.stage import title
from ..stage.stepping import Stepping
from ..state.state import State
from ..state.work import is_large
from .testing import Testing


def evaluation(screen: Screen, views: str) -> Body:
    testing = Testing(screen)
    say, bar = screen.say, views + testing.menu()
    if testing.way == "file" and not testing.file:
        return Body(
            title(say("evaluate.no-file")) + cards(card(_upload(testing))), screen.work, bar
        )
    try:
        plain, doubts = testing.lesson()
    except InputError as error:
        why = notice(screen, error.message) + (_upload(testing) if testing.way == "file" else "")
        return Body(title(say("evaluate.cannot")) + cards(card(why)), screen.work, bar)

    aside = partial(screen.visit.cache.aside, "evaluate.testing")
    is_heavy = is_large(screen.work.table) or (
        plain.assessment.learner.ensemble and not screen.state.setup.builtin
    )
    lesson = plain.fitting_by(aside) if is_heavy else plain

    def read(text: str) -> int | None:
        return read_whole("fold", text, 1, lesson.assessment.design.k) - 1 if text else None

    if (opened := screen.parameter("fold", "", read)) is not None:
        return _one_model(testing, lesson, opened)
    stepping = Stepping(screen, lesson, screen.work, testing.key)
    remark = more = ""
    if (fold := lesson.fold_at(stepping.name)) is not None:

        def into_model(name: str) -> State:
            return screen.state.at({"fold": str(fold + 1), "at": name, "beat": None})

        stepping.elsewhere = into_model  # a node of the tree names one of its own steps
        remark = button(escape(say("evaluate.open")), screen.on("open-fold", into_model), "")
    elif testing.way == "file" and stepping.name == lesson.name(0):
        more = notices(screen, doubts) + _upload(testing)
    body = stepping.body(bar=bar, remark=remark, more=more)
    leads = to_check(**testing.place, **in_test(screen.work.tree, stepping.name))
    return replace(body, lesson=plain, tree=None, title=say("predict.evaluate"), leads=leads)


def _upload(testing: Testing) -> str:
    screen = testing.screen

    def take(_: str, data: bytes) -> State:
        key = screen.visit.cache.shelf.put(data)
        return screen.state.at({"test": key, "test-sheet": None, "at": None})

    target = screen.work.table.shown(screen.say).target.name
    words = screen.say("evaluate.upload", target=target)
    return uploader(screen, take, words) + sheet_picker(screen, testing.file, "test-sheet")


def _one_model(testing: Testing, lesson: Evaluating, fold: int) -> Body:
    """Grow's own steps, or an ensemble's. Past the last of them, the test goes on."""
    screen, model = testing.screen, lesson.model_of(fold)
    pace = screen.state.showing.pace
    stepping = Stepping(screen, making_of(model, pace), screen.work, (testing.key, fold, pace))

    def back(_: str = "") -> State:
        return screen.state.at({"fold": None, "at": fold_name(fold), "beat": None, "rows": None})

    stepping.after = back
    words = escape("↩ " + screen.say("evaluate.back"))
    leave = button(words, screen.on("leave-fold", back), classes="ss-primary")
    tree = model.tree if isinstance(model, TreeModel) else None
    return replace(stepping.body(remark=leave), tree=tree)
