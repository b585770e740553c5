"""The lesson on growing a tree."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from ..trees.tree import Node, Tree
from ..wording import Voice
from .attribute_steps import known_content, ratio_content, trial_content
from .blocks import Grid, Note, Panel, Step
from .choice_steps import choice_content, scoreboard, winner_rows
from .lesson import Lesson
from .node_steps import Content, leaf_content, node_content, rule_text, rules_listing, split_content
from .places import DONE, Pace, Phase, Place, name_of, place_of, places_at
from .plane import plane, trial_fit
from .scene import Scene
from .sketch import tree_so_far, whole_tree
from .working import Working

STAGES = {
    Phase.NODE: 0,
    Phase.KNOWN: 1,
    Phase.TEST: 1,
    Phase.RATIO: 1,
    Phase.CHOICE: 2,
    Phase.SPLIT: 3,
    Phase.LEAF: 4,
    Phase.DONE: 5,
}


class Growing(Lesson):
    has_skips = True

    def __init__(self, tree: Tree, pace: Pace = "attribute") -> None:
        self.tree, self.pace = tree, pace
        self._nodes = list(tree.nodes.values())
        self._order = {node.id: i for i, node in enumerate(self._nodes)}
        self._starts = [0, *accumulate(len(self._places(node)) for node in self._nodes)]

    def _places(self, node: Node) -> list[Place]:
        return places_at(self.tree, node, self.pace)

    def __len__(self) -> int:
        return self._starts[-1] + 1

    def name(self, position: int) -> str:
        i = bisect_right(self._starts, position) - 1
        if i == len(self._nodes):
            return name_of(self.tree, DONE)
        return name_of(self.tree, self._places(self._nodes[i])[position - self._starts[i]])

    def position(self, name: str) -> int | None:
        place = place_of(self.tree, name)
        if place is None or place is DONE:
            return None if place is None else len(self) - 1
        node = self.tree.nodes[place.node]
        places = self._places(node)
        best = node.candidate(place.attribute) if place.attribute is not None else None
        stand_ins = (
            place,
            replace(place, cut=None),
            replace(place, cut=best.cut if best else None),
        )
        offset = next((places.index(p) for p in stand_ins if p in places), 0)
        return self._starts[self._order[node.id]] + offset

    def skipped(self, name: str) -> str:
        following = bisect_right(self._starts, self.position(name) or 0)
        return self.name(self._starts[min(following, len(self._nodes))])

    def names_at(self, node: Node) -> list[str]:
        return [name_of(self.tree, place) for place in self._places(node)]

    def step(self, name: str, say: Voice) -> Step:
        scene, place = Scene(self.tree, say), place_of(self.tree, name)
        assert place is not None
        if place is DONE:
            return finished_step(scene, outline(scene))
        node = self.tree.nodes[place.node]
        content = _content(scene, node, place)
        telling = place.phase in (Phase.CHOICE, Phase.LEAF)
        return Step(
            name_of(self.tree, place),
            scene.condition(node),
            content.headline,
            _beside(scene, node, place, content.trial),
            (_with_plane(scene, node, place, content.panel),),
            scene.legend,
            outline(scene),
            STAGES[place.phase],
            question=content.question,
            left_if_asked=(lambda: _beside(scene, node, place, None, asking=True))
            if telling
            else None,
            changes_tree=place.phase is Phase.SPLIT,
            node=node.id,
        )


def _beside(
    scene: Scene, node: Node, place: Place, trial: Working | None, *, asking: bool = False
) -> tuple[Panel, Panel]:
    """The tree so far, and under it whatever is worth keeping in view."""
    say, phase = scene.say, place.phase
    decided = phase in (Phase.SPLIT, Phase.LEAF) and not asking
    sketch = tree_so_far(scene, node, decided=decided, trial=trial)
    hint = say("grow.dashed-is-trial" if trial else "grow.click-a-node")
    if phase is Phase.LEAF:
        under = Panel(say("grow.as-rule"), () if asking else (Note(rule_text(scene, node)),))
    elif phase is Phase.CHOICE and trial:
        under = winner_rows(scene, trial)
    elif phase is Phase.TEST and trial and (fit := trial_fit(scene, trial)):
        under = Panel("", (fit,))
    else:
        under = scoreboard(scene, node, Place(node.id, Phase.NODE) if asking else place, trial)
    return Panel(say("grow.tree-so-far"), (sketch,), hint), under


def _with_plane(scene: Scene, node: Node, place: Place, panel: Panel) -> Panel:
    """Where the rows can be drawn in a plane, the cuts appear there as they are made."""
    if place.phase is not Phase.SPLIT:
        return panel
    plot = plane(scene, upto=node, height=340)
    if plot is None or any(isinstance(block, Grid) for block in panel.blocks):
        return panel
    return replace(panel, blocks=(panel.blocks[0], plot, *panel.blocks[1:]))


def _content(scene: Scene, node: Node, place: Place) -> Content:
    candidate = None if place.attribute is None else node.candidate(place.attribute)
    if candidate is None:
        tell = {
            Phase.NODE: node_content,
            Phase.CHOICE: choice_content,
            Phase.SPLIT: split_content,
            Phase.LEAF: leaf_content,
        }
        return tell[place.phase](scene, node)
    if place.phase is Phase.TEST:
        return trial_content(scene, node, candidate, place)
    return (known_content if place.phase is Phase.KNOWN else ratio_content)(scene, node, candidate)


def outline(scene: Scene) -> tuple[str, ...]:
    first = f"outline.measure-{scene.impurity_term}"
    rest = ("score", "choose", "split", "leaf", "done")
    return (scene.say(first), *(scene.say(f"outline.{stage}") for stage in rest))


def finished_step(scene: Scene, stages: tuple[str, ...]) -> Step:
    """The whole tree and its rules."""
    say, tree = scene.say, scene.tree
    has_empty = any(not leaf.sample for leaf in tree.leaves)
    hint = say("grow.weights-and-empty" if has_empty else "grow.weights")
    plot = plane(scene, height=290)
    return Step(
        name_of(tree, DONE),
        say("grow.finished"),
        say("grow.done", n=len(tree.leaves)),
        (Panel(say("grow.tree"), (whole_tree(scene),), hint),),
        (
            Panel(
                "",
                (
                    *([plot] if plot else []),
                    replace(rules_listing(scene), under=plot.height if plot else 0),
                ),
            ),
        ),
        scene.legend,
        stages,
        len(stages) - 1,
        layout="even" if plot and len(tree.leaves) <= 8 else "tree",
    )
