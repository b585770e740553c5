"""What do many trees say together, round by round?"""

from dataclasses import replace
from functools import partial

from engine.ensembles.ensemble import Round
from engine.lessons.ensembles.lesson import START, EnsembleLesson, RoundsTree
from engine.lessons.ensembles.new_row import Following
from engine.lessons.scene import Scene
from engine.render.page.html import div, escape
from engine.settings.kinds import read_whole
from engine.wording import InputError
from ui.ensemble.choosing import Choosing
from ui.practice.leads import in_growing, in_round, to_check
from ui.predict.new_row import chosen_row
from ui.screen.controls import button, link
from ui.screen.own_settings import HERE
from ui.screen.screen import Body, Screen
from ui.shell import router
from ui.stage.remarks import book_note
from ui.stage.stepping import Stepping
from ui.state.address import address_of
from ui.state.state import State


def draw(screen: Screen) -> Body:
    view, views = screen.views(("rounds", "new-row"))
    choosing = Choosing(screen)
    bar = choosing.bar() if view == "rounds" else choosing.menu(whole=True)
    try:
        lesson = choosing.lesson()
        body = (rounds if view == "rounds" else new_row)(choosing, lesson)
    except InputError as error:
        screen.write("at", screen.state.place.get("at"))
        body = Body(choosing.refused(error), choosing.work)
    title = screen.say(f"ensemble.{choosing.method.name}")
    asked = {
        **choosing.options.options,
        HERE: screen.place.get(HERE),
        **body.leads.get("practice", {}),
    }
    body = replace(body, leads=to_check(**asked))
    is_in_tree = isinstance(body.lesson, RoundsTree)
    return replace(
        body, bar="" if is_in_tree else views + bar + body.bar, title=title, form=choosing.form
    )


def rounds(choosing: Choosing, lesson: EnsembleLesson) -> Body:
    screen, say = choosing.screen, choosing.screen.say

    def read(text: str) -> Round | None:
        if not text:
            return None
        round_ = lesson.round_numbered(read_whole("round", text, 1))
        classes = lesson.ensemble.table.classes[: len(round_.trees)]
        return round_.parts[classes.index(screen.choice("class", classes)) if classes[1:] else 0]

    if opened := screen.parameter("round", "", read):
        return one_tree(choosing, lesson, opened)
    first = lesson.nearest(screen.state.place.get("at", ""))
    stepping = Stepping(screen, lesson, choosing.work, choosing.options, first)
    if (round_ := lesson.round_at(stepping.name)) is None:
        start = button(escape(say("app.start")), "move", 1, classes="ss-primary ss-large")
        more = div("ss-go-on", start) if stepping.name == START else ""
        return replace(stepping.body(more=more), tree=None)

    asked = in_round(lesson, stepping.name, say)
    of_tree = {"round": str(round_.number), "class": asked["class"]}

    def into_tree(name: str) -> State:
        return screen.state.at({**of_tree, "at": name, "beat": None})

    # A node or a bar in the picture names one of the tree's own steps.
    stepping.elsewhere = into_tree
    opener = link(escape(say("ensemble.open-tree")), address_of(into_tree("r")), "ss-button")
    remark = book_note(stepping, choosing.options)
    return replace(
        stepping.body(remark=remark, tools=opener), tree=round_.tree, leads={"practice": asked}
    )


def one_tree(choosing: Choosing, lesson: EnsembleLesson, round_: Round) -> Body:
    """Grow's own steps. Past the last of them, the round goes on."""
    screen, pace, m = choosing.screen, choosing.screen.state.showing.pace, round_.number
    tree = RoundsTree(lesson, round_, pace)
    stepping = Stepping(screen, tree, choosing.work, (choosing.options, m, round_.of_class, pace))
    first, following = lesson.around_tree(round_)
    stepping.after = partial(back_in, screen, following)
    act = screen.on("leave-tree", lambda _: back_in(screen, first))
    back = button(escape("↩ " + screen.say("ensemble.back", m=m)), act, classes="ss-primary")
    asked = in_round(lesson, first, screen.say)
    asked |= in_growing(tree, stepping.name, Scene(tree.tree, screen.say))
    return replace(stepping.body(tools=back), tree=round_.tree, leads={"practice": asked})


def back_in(screen: Screen, name: str) -> State:
    return screen.state.at({"round": None, "class": None, "at": name, "beat": None, "rows": None})


def new_row(choosing: Choosing, lesson: EnsembleLesson) -> Body:
    screen, ensemble = choosing.screen, lesson.ensemble
    splits = (node.split for tree in ensemble.trees for node in tree.forks)
    tested = {a for split in splits if split for a in split.test.attributes}
    row, picked, controls = chosen_row(screen, choosing.work.tree, tested)
    key = (choosing.options, row.texts, picked)
    stepping = Stepping(screen, Following(lesson, row, picked), choosing.work, key)
    return replace(stepping.body(bar=controls), tree=None)


router.page(__name__)
