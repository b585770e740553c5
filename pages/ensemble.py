"""What do many trees say together, round by round?"""

from dataclasses import replace
from functools import partial

from engine.ensembles.ensemble import Round
from engine.lessons.ensembles.lesson import START, EnsembleLesson, RoundsTree
from engine.lessons.ensembles.new_row import Following
from engine.library.options import read_whole
from engine.render.page.html import div, escape
from engine.wording import InputError
from ui.ensemble.choosing import Planning
from ui.predict.new_row import chosen_row
from ui.screen.controls import button, link
from ui.screen.screen import Body, Screen
from ui.shell import router
from ui.stage.remarks import book_note
from ui.stage.stepping import Stepping
from ui.state.address import address_of
from ui.state.state import State


def draw(screen: Screen) -> Body:
    view, views = screen.views(("rounds", "new-row"))
    planning = Planning(screen)
    bar = planning.bar() if view == "rounds" else planning.menu(whole=True)
    try:
        lesson = planning.lesson()
        body = (rounds if view == "rounds" else new_row)(planning, lesson)
    except InputError as error:
        screen.write("at", screen.state.place.get("at"))
        body = Body(planning.refused(error), planning.work)
    title = screen.say(f"ensemble.{planning.method.name}")
    is_in_tree = isinstance(body.lesson, RoundsTree)
    return replace(body, bar="" if is_in_tree else views + bar + body.bar, title=title)


def rounds(planning: Planning, lesson: EnsembleLesson) -> Body:
    screen, say = planning.screen, planning.screen.say

    def read(text: str) -> Round | None:
        return lesson.round_numbered(read_whole("round", text, 1)) if text else None

    if opened := screen.parameter("round", "", read):
        return one_tree(planning, lesson, opened)
    first = lesson.nearest(screen.state.place.get("at", ""))
    stepping = Stepping(screen, lesson, planning.work, planning.plan, first, under_bar=True)
    if (round_ := lesson.round_at(stepping.name)) is None:
        start = button(escape(say("app.start")), "move", 1, classes="ss-primary ss-large")
        more = div("ss-go-on", start) if stepping.name == START else ""
        return replace(stepping.body(more=more), tree=None)

    def into_tree(name: str) -> State:
        return screen.state.at({"round": str(round_.number), "at": name, "beat": None})

    # A node or a bar in the picture names one of the tree's own steps.
    stepping.elsewhere = into_tree
    opener = link(escape(say("ensemble.open-tree")), address_of(into_tree("r")), "ss-button")
    remark = book_note(stepping, planning.plan)
    return replace(stepping.body(remark=remark, tools=opener), tree=round_.tree)


def one_tree(planning: Planning, lesson: EnsembleLesson, round_: Round) -> Body:
    """Grow's own steps. Past the last of them, the round goes on."""
    screen, pace, m = planning.screen, planning.screen.state.showing.pace, round_.number
    tree = RoundsTree(lesson, round_, pace)
    stepping = Stepping(screen, tree, planning.work, (planning.plan, m, pace))
    stepping.after = partial(back_in, screen, lesson.after_tree(round_))
    act = screen.on("leave-tree", lambda _: back_in(screen, lesson.name_in(m, 1)))
    back = button(escape("↩ " + screen.say("ensemble.back", m=m)), act, classes="ss-primary")
    return replace(stepping.body(tools=back), tree=round_.tree)


def back_in(screen: Screen, name: str) -> State:
    return screen.state.at({"round": None, "at": name, "beat": None, "rows": None})


def new_row(planning: Planning, lesson: EnsembleLesson) -> Body:
    screen, ensemble = planning.screen, lesson.ensemble
    splits = (node.split for round_ in ensemble.rounds for node in round_.tree.forks)
    tested = {a for split in splits if split for a in split.test.attributes}
    row, picked, controls = chosen_row(screen, planning.work.tree, tested)
    key = (planning.plan, row.texts, picked)
    stepping = Stepping(screen, Following(lesson, row, picked), planning.work, key)
    return replace(stepping.body(bar=controls), tree=None)


router.page(__name__)
