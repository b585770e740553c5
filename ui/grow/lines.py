"""A line by hand: typed, or dragged across the plane."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine.lessons.comparing.stairs import line_through, pair_at, stairs_and_lines
from engine.lessons.scene import Scene
from engine.steps.lesson import SingleStep
from engine.trees.algorithms import why_not
from engine.trees.paths import HandChoice
from engine.trees.settings import Settings
from engine.trees.splits import Line
from engine.trees.splits.lines import line_words, written_line
from engine.trees.tree import Node
from engine.wording import InputError

from ..screen.screen import Body, Screen
from ..stage.nodes import picked_node
from ..stage.stepping import Stepping
from ..state.state import Changes, State
from ..state.work import Work


def can_have_lines(work: Work) -> bool:
    return Settings.lines.suits(work.table) and not why_not("lines", work.setup.settings)


def line_box(screen: Screen, work: Work, node: Node, also: Changes) -> str:
    """It sets the node's test. A line that is dragged comes as its two ends."""
    tree, say = work.tree, screen.say

    def use(text: str) -> State:
        if (written := written_line(tree.table, text)) is None:
            raise InputError("setting.bad-line", value=text)
        words = line_words(written[1], *(tree.table.attributes[a].name for a in written[0]))
        settings = work.setup.settings.with_choice(HandChoice(tree.branches_to(node), words))
        grown = screen.visit.cache(replace(work.setup, settings=settings)).tree
        chosen = grown.node_at(tree.name(node))
        if not (chosen and chosen.is_by_hand):
            raise InputError("setting.line-misses")
        changes = {"choices": Settings.choices.kind.write(settings.choices), **also}
        return screen.visit.changed(changes, replace(screen.state, setup=work.setup))

    screen.on("dragged", lambda ends: use(line_through(tree, node, *ends)))
    x, y = (tree.table.shown(say).attributes[a].name for a in pair_at(tree, node))
    text, label = "", say("compare.the-line")
    if node.split and isinstance(node.split.test, Line):
        text = Scene(tree, say).label(node.split)
    controls = screen.controls("line", lambda sent: use(sent["line"]) if sent["line"] else None)
    return controls.field("line", label, text, placeholder=f"0.8 {x} + {y} <= 0.5", size=34)


def plane_view(screen: Screen) -> Body:
    """The tree that may use lines, beside the one that may not."""
    cache, own = screen.visit.cache, screen.state.setup
    has_line = any(written_line(screen.work.table, "/".join(c.words)) for c in own.settings.choices)
    stairs = cache(own.but(lines=False, choices=() if has_line else own.settings.choices))
    try:
        slanted = cache(own.but(lines=True))
    except InputError as error:  # too large to search, but a line can still be given
        slanted = screen.work
        screen.visit.notices = screen.visit.notices or [error.message]
    node, picker = picked_node(screen, slanted.tree)
    step = SingleStep("plane", partial(stairs_and_lines, stairs.tree, slanted.tree, node))
    bar = picker + (line_box(screen, slanted, node, {}) if node.choice else "")
    return Stepping(screen, step, slanted, node.id).body(bar=bar)
