"""What if we split on this instead?"""

from __future__ import annotations

from dataclasses import replace

from engine.lessons.growing.lesson import Growing
from engine.lessons.scene import Scene
from engine.render.page.html import div, escape, tag
from engine.trees.paths import HandChoice, path_text
from engine.trees.settings import Settings
from engine.trees.splits import Candidate
from engine.trees.tree import Node

from ..screen.controls import SET, aside, button, link, row
from ..stage.stage import pill
from ..stage.stepping import Stepping
from ..state.address import address_of
from ..state.state import Changes
from ..state.undo import WHAT_IF, mark_of
from .lines import can_have_lines, line_box


def _to(settings: Settings, path: tuple[int, ...]) -> Changes:
    """These choices, seen at the node where they changed."""
    choices = Settings.choices.kind.write(settings.choices)
    return {"choices": choices, "at": f"{path_text(path)}/choice", "beat": "1"}


def offer(stepping: Stepping, lesson: Growing) -> str:
    screen, at = stepping.screen, stepping.slide.node
    label = "✎ " + escape(screen.say("app.what-if"))
    if at is None or (node := lesson.tree.nodes[at]).choice is None:
        return tag("button", "ss-button", label, disabled="disabled")
    return screen.menu("what-if", label, lambda: _tests(stepping, lesson, node))


def _tests(stepping: Stepping, lesson: Growing, node: Node) -> str:
    """Each attribute's best test of this node, and the other test that is on screen."""
    assert node.choice is not None
    say, tree, asking = stepping.screen.say, lesson.tree, stepping.slide.is_asking
    scene, path, place = Scene(tree, say), tree.branches_to(node), lesson.place(stepping.name)
    tests = [*node.splittable, node.choice.winner]
    if place.attribute is not None and place.cut is not None:
        cuts = tree.cuts(node, place.attribute)
        tests.append(cuts[cuts.find(cuts.test.cut_name(place.cut))])

    def words(test: Candidate) -> tuple[str, ...]:
        return test.test.words(test.cut)

    greedy, buttons = words(node.choice.greedy or node.choice.winner), {}
    for test in sorted(tests, key=lambda test: test.attribute):
        settings = tree.settings.with_choice(HandChoice(path, words(test)))
        label = scene.name(test.attribute) if asking else scene.label(test)
        if words(test) == greedy and node.split:  # the algorithm's own is no choice by hand
            settings = tree.settings.without_choice(path) if node.is_by_hand else tree.settings
        if not asking:
            label += f" · {scene.number(scene.measure(node).of(test))}"
            label += " ◇" if words(test) == greedy else ""
        taken = str(words(test) == words(node.choice.winner) and not asking).lower()
        about = {"aria_pressed": taken, "data_closes": "1"}
        buttons[label] = SET.button(escape(label), _to(settings, path), **about)
    title = tag("b", "", escape(say("app.what-if-title", where=scene.condition(node))))
    line = ""
    if stepping.work and can_have_lines(stepping.work):
        screen, name = stepping.screen, path_text(path)
        line = line_box(screen, stepping.work, node, {"at": f"{name}/choice", "beat": "1"})
        dragging = replace(screen.state, page="compare", place={"view": "plane", "node": name})
        line = row(line, link(escape(say("app.drag-it")), address_of(dragging), "ss-button"))
    return title + div("ss-row", "".join(buttons.values())) + line + aside(say("app.what-if-note"))


def undo(stepping: Stepping, lesson: Growing) -> str:
    """What the last choice replaced; or else the choice at this node, or else the latest."""
    say, tree, at = stepping.screen.say, lesson.tree, stepping.slide.node
    if not tree.settings.choices:
        return ""
    screen, label = stepping.screen, escape(say("app.undo"))
    earlier = screen.visit.latest(WHAT_IF)
    if earlier and earlier.led_to == mark_of(screen.state):
        act = screen.on("undo", lambda _: screen.visit.undone(earlier))
        return pill(say("app.by-hand"), button(label, act, data_once="1"))
    here = at is not None and tree.nodes[at].is_by_hand
    path = tree.branches_to(tree.nodes[at or 0]) if here else tree.settings.choices[-1].path
    changes = _to(tree.settings.without_choice(path), path)
    return pill(say("app.by-hand"), SET.button(label, changes, data_once="1"))
