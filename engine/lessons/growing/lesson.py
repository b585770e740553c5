"""The lesson on growing a tree."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate

from ...steps.blocks import Grid, GridRow, Listing, Note, Panel, Slide, grid
from ...steps.later import Later
from ...steps.lesson import Lesson
from ...trees.grow import grow
from ...trees.paths import words_of
from ...trees.tree import Node, Tree
from ...wording import InputError, Voice
from ..plane import plane, trial_fit
from ..pruning.lesson import facts
from ..pseudocode import growing_code
from ..scene import Scene
from ..telling.working import Working
from ..tree_views import tree_around, tree_so_far, unlinked, whole_tree
from .attribute import known_content, ratio_content, trial_content
from .choice import choice_content, ranking, scoreboard, winner_rows
from .node import leaf_content, node_content, split_content
from .places import DONE, Pace, Phase, Place, name_of, place_of, places_at
from .queue import has_queue, queue_panel
from .rows import TABLE, rows_panel, table_step

# What tells each phase, and which stage of the algorithm's outline it belongs to.
PHASES = {
    Phase.NODE: (node_content, 0),
    Phase.KNOWN: (known_content, 1),
    Phase.TEST: (trial_content, 1),
    Phase.RATIO: (ratio_content, 1),
    Phase.CHOICE: (choice_content, 2),
    Phase.SPLIT: (split_content, 3),
    Phase.LEAF: (leaf_content, 4),
}


class Growing(Lesson):
    has_skips = True

    def __init__(self, tree: Tree, pace: Pace = "attribute", *, table_first: bool = False) -> None:
        self.tree, self.pace, self.first_numbered = tree, pace, int(table_first)
        self._places = lru_cache(4)(partial(places_at, tree))
        self._just_named: dict[str, Place] = {}  # a walk tells each step as soon as it is named
        self.place = lru_cache(4)(self._place)
        self._scene = lru_cache(2)(partial(Scene, tree))
        self._nodes = sorted(tree.nodes.values(), key=lambda node: node.id)
        self._starts = list(
            accumulate(
                (len(self._places(node, pace)) for node in self._nodes), initial=self.first_numbered
            )
        )

    def __len__(self) -> int:
        return self._starts[-1] + 1

    def name(self, position: int) -> str:
        i = bisect_right(self._starts, position) - 1
        if i in (-1, len(self._nodes)):
            return TABLE if i < 0 else DONE
        places = self._places(self._nodes[i], self.pace)
        place = places[position - self._starts[i]]
        self._just_named = {(name := name_of(self.tree, place)): place}
        return name

    def _place(self, name: str) -> Place:
        if place := self._just_named.get(name):
            return place
        if (node := self.tree.node_at(words_of(name)[0])) is None:
            forks = sorted(self.tree.forks, key=lambda node: node.depth)[:4]
            names = [*self.names_at(self.tree.root)[:3], *map(self.tree.name, forks[1:]), DONE]
            raise InputError("link.no-step", name=name, names=names)
        return place_of(self.tree, self._places(node, "attribute"), name)

    def find(self, name: str) -> int:
        if name == DONE:
            return len(self) - 1
        if name == TABLE and self.first_numbered:
            return 0
        place = self.place(name)
        places = self._places(place.node, self.pace)
        best = None if place.attribute is None else place.node.candidate(place.attribute)
        stand_ins = (place, place._replace(cut=None), place._replace(cut=best and best.cut))
        offset = next((places.index(p) for p in stand_ins if p in places), 0)
        i = bisect_right(self._nodes, place.node.id, key=lambda node: node.id) - 1
        return self._starts[i] + offset

    def skipped(self, name: str) -> str:
        following = bisect_right(self._starts, self.find(name))
        return self.name(self._starts[min(following, len(self._nodes))])

    def names_at(self, node: Node) -> list[str]:
        return [name_of(self.tree, place) for place in self._places(node, self.pace)]

    def step(self, name: str, say: Voice) -> Slide:
        scene = self._scene(say)
        place = None if name in (TABLE, DONE) else self.place(name)
        code = growing_code(scene, place, is_done=name == DONE)
        return replace(self._told(name, scene), code=code)

    def _told(self, name: str, scene: Scene) -> Slide:
        say = scene.say
        stages = ("score", "choose", "split", "leaf", "done")
        outline = tuple(say(f"outline.{s}") for s in stages)
        first = say(f"outline.measure-{scene.target.kind}", term=scene.term(scene.criterion.term))
        if name == TABLE:
            return replace(table_step(scene), outline=(first, *outline), stage=-1)
        if name == DONE:
            return replace(finished_step(scene), outline=(first, *outline), stage=len(outline))
        place = self.place(name)
        tell, stage = PHASES[place.phase]
        content = tell(scene, place)
        gives_away = place.phase is Phase.CHOICE or content.asked is not None
        slide = Slide(
            name_of(self.tree, place),
            scene.condition(place.node),
            content.headline,
            Later(partial(_beside, scene, place, content.trial, by_node=self.pace == "node")),
            (_with_plane(scene, place, content.panel),),
            scene.legend,
            (first, *outline),
            stage,
            question=content.question,
            left_if_asked=partial(_beside, scene, place, None, asking=True) if gives_away else None,
            changes_tree=place.phase is Phase.SPLIT,
            right_if_asked=content.asked,
            rows=partial(rows_panel, scene, place.node, content.trial)
            if stage < 2 or place.phase is Phase.LEAF
            else None,
            node=place.node.id,
        )
        if place.phase is Phase.CHOICE and place.node.is_by_hand:
            return _beside_greedy(slide, scene, Scene(self._greedy, say), place.node)
        return slide

    @cached_property
    def _greedy(self) -> Tree:
        return grow(self.tree.table, self.tree.settings.but(choices=()))


def _beside_greedy(slide: Slide, own: Scene, greedy: Scene, node: Node) -> Slide:
    """The tree that a choice by hand leads to, and the one that the algorithm grows by itself."""
    say, view = own.say, replace(tree_around(own, node), whole=True)
    own_facts, greedy_facts = facts(own), facts(greedy)
    rows = zip(own_facts, own_facts.values(), greedy_facts.values(), strict=True)
    sizes = grid(("", say("grow.by-you"), say("grow.greedy")), *rows)
    scores = Panel(slide.right[0].title, (ranking(own, node, most=4),), say("grow.greedy-mark"))
    left = (Panel(say("grow.by-you"), (view,)), scores)
    right = (
        Panel(say("grow.greedy"), (unlinked(whole_tree(greedy, weights=False)),)),
        Panel("", (sizes,)),
    )
    return replace(slide, left=left, right=right, layout="pair", question="")


def _beside(
    scene: Scene,
    place: Place,
    trial: Working | None,
    *,
    asking: bool = False,
    by_node: bool = False,
) -> tuple[Panel, ...]:
    """The tree so far, and under it whatever is worth keeping in view."""
    say, node, phase = scene.say, place.node, place.phase
    decided = phase is Phase.SPLIT or (phase is Phase.LEAF and not asking)
    view = tree_so_far(scene, node, decided=decided, trial=trial)
    hint = say("grow.dashed-is-trial" if trial else "grow.click-a-node")
    shows_queue = has_queue(scene) and (by_node or phase in (Phase.NODE, Phase.SPLIT, Phase.LEAF))
    tells = shows_queue or phase in (Phase.NODE, Phase.CHOICE, Phase.LEAF)  # what will split
    if asking and tells:
        under = Panel("", (Note(say("grow.guess-first"), "aside"),))
    elif shows_queue:
        under = queue_panel(scene, node, decided=decided)
    elif phase is Phase.LEAF:
        told = {"target": scene.target.name, "tests": scene.conditions(node)}
        rule = say("grow.rule", outcome=scene.target.outcome(node.prediction).text, **told)
        under = Panel(say("grow.as-rule"), (Note(rule),))
    elif phase is Phase.CHOICE and trial:
        under = winner_rows(scene, trial)
    elif not node.splittable and node.choice:  # a given test, which had no rivals
        under = winner_rows(scene, scene.working(scene.rows(node), node.choice.winner))
    elif phase is Phase.TEST and trial and (fit := trial_fit(scene, trial)):
        under = Panel("", (fit,))
    else:
        under = scoreboard(scene, place, trial)
    return Panel(say("grow.tree-so-far"), (view,), hint), under


def _with_plane(scene: Scene, place: Place, panel: Panel) -> Panel:
    """Where the rows can be drawn in a plane, the cuts appear there as they are made."""
    plot = plane(scene, upto=place.node) if place.phase is Phase.SPLIT else None
    if plot is None or any(isinstance(block, Grid) for block in panel.blocks):
        return panel
    return replace(panel, blocks=(panel.blocks[0], plot, *panel.blocks[1:]))


def finished_step(scene: Scene) -> Slide:
    """The whole tree and its rules."""
    say, tree, leaves = scene.say, scene.tree, scene.tree.leaves

    def rule(i: int) -> GridRow:
        outcome = scene.target.outcome(leaves[i].prediction, hollow=not leaves[i].sample)
        return GridRow((scene.conditions(leaves[i]), outcome), go=tree.name(leaves[i]))

    heads = (say("grow.if"), say("grow.then", target=scene.target.name))
    rules, plot = Listing(say("grow.rules"), heads, len(leaves), rule), plane(scene)
    hint = say("grow.weights" if all(leaf.sample for leaf in leaves) else "grow.weights-and-empty")
    return Slide(
        DONE,
        say("grow.finished"),
        say("grow.done", n=len(leaves)),
        (Panel(say("grow.tree"), (whole_tree(scene),), hint),),
        (Panel("", (plot, rules) if plot else (rules,)),),
        scene.legend,
        layout="even" if plot and len(leaves) <= 8 else "tree",
    )
