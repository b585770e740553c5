"""Where does this row end up, and how often is that right?"""

from dataclasses import replace

from engine.lessons.predicting.row import Predicting
from engine.render.page.html import escape
from engine.trees.algorithms import algorithm_of
from engine.trees.pruning import UNPRUNED
from ui.predict.evaluation import evaluation
from ui.predict.new_row import chosen_row
from ui.predict.whole_table import whole_table
from ui.prune.proposal import proposal
from ui.screen.controls import SET, button
from ui.screen.own_settings import HERE
from ui.screen.screen import Body, Screen
from ui.shell import router
from ui.stage.stage import pill
from ui.stage.stepping import Stepping
from ui.state.address import parameters
from ui.state.state import State


def draw(screen: Screen) -> Body:
    view, views = screen.views(("one-row", "whole-table", "evaluate"))
    if view == "evaluate":
        return evaluation(screen, views)
    work, tree = screen.work, screen.work.pruning.tree
    if view == "whole-table":
        return Body(whole_table(screen, which_tree(screen)), work, views, tree=tree)
    tested = {a for node in tree.forks if node.split for a in node.split.test.attributes}
    row, picked, controls = chosen_row(screen, tree, tested)
    stepping = Stepping(screen, Predicting(tree, row, picked), work, (row.texts, picked))
    return replace(stepping.body(bar=views + controls, remark=which_tree(screen)), tree=tree)


def which_tree(screen: Screen) -> str:
    say, work, cache = screen.say, screen.work, screen.visit.cache
    if work.method is not UNPRUNED:
        full = SET.button(
            escape(say("prune.use-full")),
            {"prune": None if algorithm_of(work.setup.settings).prune == UNPRUNED.name else "none"},
        )
        return pill(say("prune.used", method=say(f"prune.{work.method.name}")), full)

    def pruned(_: str) -> State:
        """As on Prune."""
        here = screen.visit.left_at("prune", screen.scope).get(HERE, "")
        own = cache.fitted(work.setup.overridden(parameters(here)), [])
        return replace(screen.state, setup=proposal(own, cache, insisting=True))

    act = screen.on("pruned", pruned)
    return pill(say("prune.not-used"), button(escape(say("prune.use-pruned")), act))


router.page(__name__)
