"""The lesson on error-based pruning: at each node, the three estimates and then the verdict."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from ..trees.estimates import CONFIDENCE, MARGIN, Estimate, Pruner, Z
from ..trees.prune import Pruning
from ..trees.tree import Node
from ..wording import Voice
from .blocks import Band, Bar, GridRow, Listing, Note, Panel, Ranking, Scores, Step
from .formula import (
    ONE,
    Count,
    Divide,
    Equation,
    Expression,
    Given,
    Named,
    Power,
    Result,
    SquareRoot,
    Times,
    abridged,
    add,
    minus,
)
from .lesson import ListedLesson
from .marks import Words, call
from .names import path_name
from .numbers import Amount
from .outcome_steps import DEPTH, DONE, FRAME_STEPS, START
from .scene import Scene
from .sketch import tree_around

LEAVES_A_PAGE = 3
PARTS = ("tree", "branch", "verdict")


def upper_limit(n: Amount, e: Amount, digits: int) -> Equation:
    """U(n, e), by the same three cases as the pruner's."""
    size, half = Named("n", Count(n)), Fraction(1, 2)
    wrong = Named("e", Count(e))
    worked: Expression
    if e < 1:
        worked = Times(size, minus(ONE, Power(Named("CF", Given(CONFIDENCE)), Divide(ONE, size))))
        if e > 0:
            one_error = upper_limit(n, Fraction(1), digits).result
            worked = add([Times(minus(ONE, wrong), worked), Times(wrong, one_error)])
    elif e + half >= n:
        worked = Count(max(n, e))
    else:
        h = Named("h", Given(float(e + half)) if e % 1 == 0 else Count(float(e + half)))
        z = Result("z", Given(Z))
        square, two, four = Result("z²", Given(Z**2)), Count(Fraction(2)), Count(Fraction(4))
        root = SquareRoot(add([Times(h, minus(ONE, Divide(h, size))), Divide(square, four)]))
        top = add([h, Divide(square, two), Times(z, root)])
        worked = Times(size, Divide(top, add([size, square])))
    return Equation(call("U", Count(n).text(digits), Count(e).text(digits)), worked, "estimate")


def charge(scene: Scene, node: Node) -> Equation:
    rows = scene.rows(node)
    return upper_limit(rows.weight, rows.weight - max(rows.counts), scene.say.digits)


class ErrorPruning(ListedLesson):
    has_skips = True

    def __init__(self, pruning: Pruning) -> None:
        self.pruning = pruning
        self._parts: dict[str, tuple[int, str]] = {}
        seen: Counter[int] = Counter()
        for index, estimate in enumerate(pruning.estimates):
            # A node is named by its place in the unpruned tree; after a raising it comes up again.
            seen[estimate.node] += 1
            path = path_name(pruning.full, pruning.full.nodes[estimate.node])
            again = f"/{seen[estimate.node]}" * (seen[estimate.node] > 1)
            for part in PARTS:
                # Raising a leaf is the same as folding.
                if part != "branch" or estimate.as_branch not in (None, estimate.as_leaf):
                    self._parts[f"{path}/{part}{again}"] = (index, part)
        super().__init__([START, *self._parts, DONE, DEPTH])

    def skipped(self, name: str) -> str:
        later = self.names[(self.position(name) or 0) + 1 :]
        return next((n for n in later if self._parts.get(n, (0, "tree"))[1] == "tree"), name)

    def step(self, name: str, say: Voice) -> Step:
        if name in FRAME_STEPS:
            return FRAME_STEPS[name](self.pruning, say)
        index, part = self._parts[name]
        estimate = self.pruning.estimates[index]
        pruner = Pruner(self.pruning.full, self.pruning.estimates[:index])
        scene = Scene(pruner.tree(), say)
        node, heaviest = scene.tree.nodes[estimate.node], pruner.heaviest(estimate.node)
        assert node.split is not None
        told = {"name": scene.name(node.split.attribute), "branch": scene.condition(heaviest)}
        where = scene.condition(node)
        pruner.carry_out(
            node.id, {"branch": "raise", "verdict": estimate.verdict}.get(part, "keep")
        )
        changed = Scene(pruner.tree(), say)
        if part == "verdict":
            key, panel = f"j48.{estimate.verdict}", _verdict(scene, node, estimate)
        else:
            key, panel = f"j48.as-{part}", _leaves(changed, changed.tree.nodes[node.id], part)
            told["value"] = scene.number(
                estimate.as_tree if part == "tree" else estimate.as_branch or 0
            )

        def drawn(of: Scene, title: str) -> tuple[Panel]:
            leaves = say("prune.leaves", n=len(of.tree.leaves))
            return (Panel(say(title), (tree_around(of, of.tree.nodes[node.id]),), leaves),)

        return Step(
            name,
            where,
            say(key, **told),
            drawn(changed, f"j48.{part}-title"),
            (panel,),
            scene.legend,
            question=say("prune.fold?", **told) if part == "verdict" else "",
            left_if_asked=lambda: drawn(scene, "j48.tree-title"),
            changes_tree=part == "branch" or (part == "verdict" and estimate.verdict != "keep"),
            node=node.id,
        )


def _leaves(scene: Scene, top: Node, part: str) -> Panel:
    say = scene.say
    leaves = [node for node in scene.tree.subtree(top) if node.split is None and node.sample]
    charges = [charge(scene, leaf) for leaf in leaves]

    def row(i: int) -> GridRow:
        return GridRow(
            (
                scene.condition(leaves[i]),
                charges[i].written(say.digits, symbols=i % LEAVES_A_PAGE == 0),
            )
        )

    total = Equation(Words(say(f"j48.{part}")), abridged([c.result for c in charges]), "estimate")
    listing = Listing(
        "", (say("j48.each-leaf"), say("j48.its-charge")), len(leaves), row, page=LEAVES_A_PAGE
    )
    return Panel(
        "",
        (
            listing,
            Note(say("term.estimate-note"), "aside"),
            Band((total.written(say.digits, boxed=True),)),
        ),
    )


def _verdict(scene: Scene, node: Node, estimate: Estimate) -> Panel:
    say = scene.say
    options = {"tree": estimate.as_tree, "leaf": estimate.as_leaf}
    if estimate.as_branch is not None and estimate.as_branch != estimate.as_leaf:
        options["branch"] = estimate.as_branch
    taken = {"keep": "tree", "fold": "leaf", "raise": "branch"}[estimate.verdict]
    bars = tuple(
        Bar(say(f"j48.{key}"), value, scene.number(value), "best" if key == taken else "plain")
        for key, value in options.items()
    )
    return Panel(
        say("j48.estimates"),
        (
            Ranking((Scores(scene.term("estimate"), bars),), height=220),
            Note(say(f"j48.{estimate.verdict}-rule", margin=MARGIN), "verdict"),
            Band((charge(scene, node).written(say.digits, symbols=True),)),
        ),
    )
