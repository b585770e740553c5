"""What the steps of growing add when the rules are J48's. For other rules they add nothing."""

from __future__ import annotations

import numpy as np

from ..trees.criteria import errors
from ..trees.j48 import J48
from ..trees.splits import Shape, midpoint
from ..trees.tree import Node
from .blocks import Note
from .formula import Count, Equation, Formula, Given, Result, abridged
from .marks import Words
from .numbers import in_full
from .scene import Scene
from .working import Working


def on_cuts(scene: Scene, working: Working) -> str:
    rules = scene.tree.rules
    if not isinstance(rules, J48):
        return ""
    least = rules.least_side(np.array(float(working.known.weight)))
    return scene.say("j48.least-side", least=in_full(round(float(least), 2)))


def on_ratio(scene: Scene, working: Working) -> list[Note]:
    test, said = working.candidate, []
    if scene.is_j48 and test.shape is Shape.THRESHOLD:
        middle = in_full(midpoint(test.lower, test.upper))
        said.append(scene.say("j48.lowered", midpoint=middle, cut=scene.cut_text(test)))
    if scene.is_j48 and working.unknown:
        said.append(scene.say("j48.missing-branch"))
    return [Note(text, "aside") for text in said]


def on_choice(scene: Scene, node: Node) -> list[Note]:
    rules = scene.tree.rules
    if not isinstance(rules, J48) or node.choice is None:
        return []
    many = [c.attribute for c in rules.valid(node.candidates) if c.attribute in rules.many_valued]
    groups = {"j48.nothing-left": node.choice.penalised, "j48.many-valued": many}
    return [
        Note(scene.say(key, names=[scene.name(a) for a in attributes]), "aside")
        for key, attributes in groups.items()
        if attributes
    ]


def on_collapse(scene: Scene, node: Node) -> list[Formula]:
    if not node.collapsed:
        return []
    say = scene.say
    below = abridged([Result("", Given(errors(tally))) for tally in node.collapsed])
    counts = scene.rows(node).counts
    own = Count(sum(counts[1:], counts[0]) - max(counts))
    return [
        Equation(Words(say("j48.subtree-errors")), below).written(say.digits),
        Equation(Words(say("j48.leaf-errors")), own).written(say.digits),
    ]
