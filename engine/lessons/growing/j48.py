"""What the steps of growing add when the rules are J48's. For other rules they add nothing."""

import numpy as np

from ...maths.formula import Count, Equation, Formula, abridged, rounded
from ...maths.marks import Words
from ...maths.numbers import in_full
from ...steps.blocks import Note
from ...trees.criteria import errors
from ...trees.j48 import J48, LoweredThreshold
from ...trees.splits import midpoint
from ...trees.tree import Node
from ..scene import Scene
from ..telling.working import Working


def on_cuts(scene: Scene, working: Working) -> str:
    rules = scene.tree.rules
    if not isinstance(rules, J48):
        return ""
    least = rules.least_side(np.array(float(working.known.weight)))
    return scene.say("j48.least-side", least=in_full(round(float(least), 2)))


def on_ratio(scene: Scene, working: Working) -> list[Note]:
    test, notices = working.split.test, []
    if isinstance(test, LoweredThreshold):
        text = scene.test(test.attribute).cut_text
        middle = text(midpoint(*test.neighbours(working.candidate.where)))
        notices.append(scene.say("j48.lowered", midpoint=middle, cut=text(working.split.cut)))
    if scene.is_j48 and working.unknown:
        notices.append(scene.say("j48.missing-branch"))
    return [Note(text, "aside") for text in notices]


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
    rows = scene.rows(node)
    sides = {
        "j48.subtree-errors": abridged([rounded(errors(tally)) for tally in node.collapsed]),
        "j48.leaf-errors": Count(rows.weight - max(rows.counts)),
    }
    return [Equation(Words(scene.say(key)), e).written(scene.number) for key, e in sides.items()]
