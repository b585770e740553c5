"""Why do two algorithms, or my library, give different trees?"""

from dataclasses import replace
from functools import partial

from engine.lessons.comparing import scikit
from engine.lessons.comparing.slides import all_criteria, as_scikit_learn, two_settings
from engine.settings.kinds import read_one_of
from engine.steps.lesson import SingleStep
from ui.compare import my_tree
from ui.compare.sides import right_side, side_menus
from ui.grow.lines import can_have_lines, plane_view
from ui.screen.controls import SET, aside
from ui.screen.screen import Body, Screen
from ui.screen.slots import Code, Download
from ui.shell import router
from ui.stage.nodes import picked_node
from ui.stage.stepping import Stepping


def draw(screen: Screen) -> Body:
    views = {
        "settings": settings_view,
        "criteria": criteria_view,
        "plane": plane_view,
        "scikit-learn": scikit_view,
        "my-tree": my_tree.draw,
    }
    if not screen.work.tree.rules.target.classes:
        del views["criteria"]
    if not can_have_lines(screen.work):
        del views["plane"]
    if screen.state.setup.tree:  # the others are about trees that are grown
        views = {"my-tree": my_tree.draw}
        screen.state = screen.state.at({"view": "my-tree"})
    view, switch = screen.views(list(views))
    body = views[view](screen)
    return replace(body, bar=switch + body.bar)


def settings_view(screen: Screen) -> Body:
    left, right = screen.work, right_side(screen)
    step = SingleStep("settings", partial(two_settings, left.pruning.tree, right.pruning.tree))
    body = Stepping(screen, step, left, right.setup).body(bar=side_menus(screen, left, right))
    return replace(body, tree=left.pruning.tree)


def criteria_view(screen: Screen) -> Body:
    work, no_id = screen.work, screen.state.setup.reading.no_id
    node, bar = picked_node(screen, work.tree)
    if work.table.id_name or no_id:
        visit = screen.visit
        at_root = screen.controls("no-id", lambda sent: visit.changed({**sent, "node": None}))
        bar += at_root.switch("no-id", screen.say("option.no-id"), no_id)
    step = SingleStep("criteria", partial(all_criteria, work.tree, node))
    return Stepping(screen, step, work, node.id).body(bar=bar)


def scikit_view(screen: Screen) -> Body:
    say, work = screen.say, screen.work
    criteria = ["entropy", "gini"] if work.tree.rules.target.classes else ["squared_error"]
    criterion = screen.choice("sklearn-criterion", criteria, work.tree.rules.criterion.name)

    def emulation(encoding: str) -> scikit.SklearnEmulation:
        read_one_of("sklearn-encoding", encoding, scikit.ENCODINGS)
        emulated = partial(scikit.emulate, work.tree, encoding, criterion, say)
        return work.remembered((encoding, criterion, say), emulated)

    found = screen.parameter("sklearn-encoding", "integers", emulation)
    encodings = {name: say(f"compare.{name}") for name in scikit.ENCODINGS}
    bar = SET.segments("sklearn-encoding", say("compare.encoding"), encodings, found.encoding)
    named = {name: name for name in criteria}
    bar += SET.segments("sklearn-criterion", say("compare.sklearn-criterion"), named, criterion)
    step = SingleStep("scikit-learn", partial(as_scikit_learn, found))
    body = Stepping(screen, step, work, (found.encoding, criterion)).body(bar=bar)
    html = aside(say("compare.snippet"))
    if found.needs_file:
        label = say("compare.training-file", name=scikit.FILE_NAME)
        html += screen.slots.add(Download(label, scikit.FILE_NAME, found.training_file))
    code = "" if screen.state.lecture else html + screen.slots.add(Code(found.snippet()))
    return replace(body, html=body.html + code, tree=found.tree)


router.page(__name__)
