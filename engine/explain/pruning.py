"""The lesson on pruning node by node: pre-pruning, post-pruning and 李航's loss."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..tables.table import Floats
from ..trees.criteria import ENTROPY
from ..trees.decisions import Decision
from ..trees.prune import Pruning
from ..trees.tree import Node
from ..wording import Voice
from .blocks import Band, Block, Cell, Grid, GridRow, Note, Panel, Step
from .formula import Count, Equation, Expression, Given, Named, Share, Times, abridged, add
from .lesson import ListedLesson
from .marks import Script, Under, Words, call, size
from .names import path_name
from .notation import Notation
from .numbers import in_full, percent
from .outcome_steps import DEPTH, DONE, FRAME_STEPS, START
from .scene import Scene
from .sketch import tree_around
from .working import impurity

MOST_ROWS_COMPARED = 11


class NodePruning(ListedLesson):
    def __init__(self, pruning: Pruning) -> None:
        self.pruning = pruning
        full = pruning.full
        asked = [path_name(full, full.nodes[d.node]) for d in pruning.decisions]
        super().__init__([START, *asked, DONE, DEPTH])

    def step(self, name: str, say: Voice) -> Step:
        if name in FRAME_STEPS:
            return FRAME_STEPS[name](self.pruning, say)
        index = self.names.index(name) - 1
        decision = self.pruning.decisions[index]
        before, after = self._trees(index, say)
        node, method = self.pruning.full.nodes[decision.node], self.pruning.method
        explain = _by_loss if method == "loss" else _by_accuracy
        told, left, right = explain(before, after, node, decision)
        assert node.split is not None
        told["name"] = before.name(node.split.attribute)
        key = f"prune.{method}-{_verdict(method, decision)}"
        titles = (
            ("prune.unsplit", "prune.split") if method == "pre" else ("prune.before", "prune.after")
        )
        trees = [
            Panel(
                say(title),
                (tree_around(scene, scene.tree.nodes[node.id]),),
                say("prune.leaves", n=len(scene.tree.leaves)),
            )
            for title, scene in zip(titles, (before, after), strict=True)
        ]
        rule = Note(say(f"{key}-rule"), "verdict")
        return Step(
            name,
            before.condition(node),
            say(key, **told),
            (trees[0], left),
            (trees[1], replace(right, blocks=(rule, *right.blocks))),
            before.legend,
            layout="pair",
            question=say("prune.split?" if method == "pre" else "prune.fold?", **told),
            node=node.id,
        )

    def _trees(self, index: int, say: Voice) -> tuple[Scene, Scene]:
        """The tree as the earlier decisions left it, and with this one's change made."""
        full, earlier = self.pruning.full, self.pruning.decisions[:index]
        folded = {d.node for d in earlier if d.folded}
        if self.pruning.method == "pre":
            folded = set(full.nodes) - {d.node for d in earlier if not d.folded}
        changed = folded ^ {self.pruning.decisions[index].node}
        return Scene(full.folded(folded), say), Scene(full.folded(changed), say)


def _verdict(method: str, decision: Decision) -> str:
    is_equal = method != "loss" and decision.before == decision.after
    return ("fold" if decision.folded else "keep") + "-equal" * is_equal


def _by_accuracy(
    before: Scene, after: Scene, node: Node, decision: Decision
) -> tuple[dict[str, object], Panel, Panel]:
    say, n = before.say, len(before.tree.held_out)
    is_pre = before.tree.nodes[node.id].split is None
    sides = (
        (say("prune.unsplit"), say("prune.split"))
        if is_pre
        else (say("prune.before"), say("prune.after"))
    )
    shares = (decision.before, decision.after)
    formulas = [
        Equation(
            Words(side), Share(Fraction(round(share * n)), Fraction(n)), "accuracy"
        ).as_percent(say.digits)
        for side, share in zip(sides, shares, strict=True)
    ]
    told: dict[str, object] = dict(
        zip(("before", "after"), (percent(s, say.digits) for s in shares), strict=True)
    )
    return told, _changed_rows(before, decision, sides), Panel("", (Band(tuple(formulas)),))


def _changed_rows(scene: Scene, decision: Decision, sides: tuple[str, str]) -> Panel:
    """Only a row that reaches the node can change. Those that do change come first."""
    say, changes = scene.say, decision.was != decision.now
    title = say("prune.reaching", n=len(decision.rows))
    if len(decision.rows) == 0:
        return Panel(title, (Note(say("prune.none-reach"), "aside"),))
    shown = np.argsort(~changes, kind="stable")[:MOST_ROWS_COMPARED]
    truth = scene.table.target.codes[decision.rows]

    def verdicts(predictions: Floats) -> list[Cell]:
        marks = ["✓" if predictions[i] == truth[i] else "✗" for i in shown]
        chips = [scene.outcome(predictions[i], hollow=not changes[i]) for i in shown]
        return [replace(c, text=f"{c.text} {mark}") for c, mark in zip(chips, marks, strict=True)]

    lines = (
        GridRow((say("prune.true-class"), *(scene.chip(decision.rows[i]) for i in shown))),
        GridRow((sides[0], *verdicts(decision.was))),
        GridRow((sides[1], *verdicts(decision.now))),
    )
    return Panel(
        title, (Grid((), lines, compact=True),), say("prune.changed", n=int(changes.sum()))
    )


def _by_loss(
    before: Scene, after: Scene, node: Node, decision: Decision
) -> tuple[dict[str, object], Panel, Panel]:
    digits = before.say.digits
    losses = [loss(scene, label, first=node) for scene, label in ((before, "B"), (after, "A"))]
    own = impurity(before.rows(node), "t", Notation("li", ENTROPY))
    told: dict[str, object] = {
        "before": before.number(losses[0].value),
        "after": before.number(losses[1].value),
        "alpha": in_full(before.tree.settings.alpha or 0.0),
    }
    left: tuple[Block, ...] = (
        Band((losses[0].written(digits, symbols=True), own.written(digits))),
    )
    return told, Panel("", left), Panel("", (Band((losses[1].written(digits, boxed=True),)),))


def loss(scene: Scene, label: str, first: Node) -> Equation:
    """C_α(T) = Σ Nₜ Hₜ + α|T|, beginning with the leaves under the node in question."""
    tree, notation = scene.tree, Notation("li", ENTROPY)
    under = {node.id for node in tree.subtree(tree.nodes[first.id])}
    leaves = sorted((leaf for leaf in tree.leaves if leaf.sample), key=lambda n: n.id not in under)

    def term(leaf: Node) -> Expression:
        rows = scene.rows(leaf)
        return Times(Count(rows.weight), impurity(rows, "t", notation).result)

    name = Script("T", label)
    fit = Named(
        (Under("Σ", "t"), Script("N", "t"), Script("H", "t")),
        abridged([term(t) for t in leaves], 4),
    )
    alpha = Named("α", Given(tree.settings.alpha or 0.0))
    penalty = Times(alpha, Named(size(name), Count(Fraction(len(tree.leaves)))))
    return Equation(call(Script("C", "α"), name), add([fit, penalty]), "loss")
