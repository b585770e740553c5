"""The nodes that wait their turn, where the learner has set an order or a limit on leaves."""

from __future__ import annotations

from ...maths.formula import Count, Equation, Given, Named, Result, Times
from ...maths.marks import Words, size
from ...steps.blocks import Note, Panel, grid
from ...trees.order import order_of, priority
from ...trees.tree import Node
from ..scene import Scene

MOST_LISTED = 4


def has_queue(scene: Scene) -> bool:
    settings = scene.tree.settings
    return settings.order is not None or settings.max_leaves is not None


def priority_of(scene: Scene, node: Node) -> Equation:
    """What best-first growth ranks a node by."""
    gain = (node.choice.winner.gain if node.choice else None) or 0.0
    weight = Named(size("D"), Count(scene.rows(node).weight))
    name = Words(scene.term(scene.criterion.gain_term))
    product = Times(weight, Result(name, Given(gain), "gain"))
    return Equation(Words(scene.term("priority")), product, "priority")


def queue_panel(scene: Scene, at: Node, *, decided: bool) -> Panel:
    say, tree, order = scene.say, scene.tree, order_of(scene.tree.settings)
    last = at.id if decided else at.id - 1  # the last node whose children exist
    waiting = [n for n in tree.nodes.values() if n.parent is not None and n.parent <= last < n.id]
    waiting = sorted(waiting or ([] if decided else [at]), key=lambda node: node.id)
    shown = waiting[: MOST_LISTED - (len(waiting) > MOST_LISTED)]

    def note(node: Node) -> str:
        if order != "best":
            return say("grow.rows", n=scene.count(scene.rows(node).weight))
        if node.choice is None or node.stop not in (None, "max-leaves"):
            return say("grow.will-be-leaf")
        factors = (scene.count(scene.rows(node).weight), scene.number(node.choice.winner.gain or 0))
        return f"{' × '.join(factors)} = {scene.number(priority(node, tree.rules))}"

    lines = [
        ("▶" if node is at else str(i), scene.condition(node), note(node))
        for i, node in enumerate(shown, decided)
    ]
    if waiting != shown:
        lines.append(("⋯", say("grow.others", n=len(waiting) - len(shown)), ""))
    leaves = 1 + sum(len(tree.children(fork)) - 1 for fork in tree.forks if fork.id <= last)
    most = tree.settings.max_leaves
    hint = say("grow.leaves-of", n=leaves, most=most) if most else say("prune.leaves", n=leaves)
    block = grid((), *lines) if lines else Note(say("grow.none-wait"), "aside")
    return Panel(say(f"grow.waiting-{order}"), (block,), hint)
