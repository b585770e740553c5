"""The lessons on pruning by a penalty, by PEP, and by a confidence bound."""

from __future__ import annotations

from fractions import Fraction
from statistics import NormalDist

from ...maths import formula as f
from ...maths.formula import Count, Divide, Equation, Expression, Given, Named, Result, Sum, Times
from ...maths.marks import Over, Script, Under, Words, call, size
from ...steps.blocks import Block, Formulas, grid
from ...trees.pruning.pessimistic import CONFIDENCE, z_of
from ...trees.tree import Node
from ..scene import Scene
from .node_by_node import NodeByNodeLesson

HALF = Count(Fraction(1, 2))
MOST_TERMS = 5


def _errors(scene: Scene, leaf: Node) -> Count:
    rows = scene.rows(leaf)
    return Count(rows.weight - max(rows.counts))


def _leaves(scene: Scene, node: Node) -> list[Node]:
    return [below for below in scene.tree.subtree(node) if below.split is None]


def _all_errors(scene: Scene, node: Node) -> Expression:
    """Σe, or at a leaf its own e."""
    if node.split is None:
        return Named("e", _errors(scene, node))
    terms = [_errors(scene, leaf) for leaf in _leaves(scene, node) if leaf.sample]
    return Named((Under("Σ", "t"), Script("e", "t")), f.abridged(terms, MOST_TERMS))


def _title(scene: Scene, node: Node) -> Words:
    return Words(scene.say("prune.as-leaf" if node.split is None else "prune.as-subtree"))


class PenaltyLesson(NodeByNodeLesson):
    slips = ("no-penalty", "one-penalty")

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        alpha: Expression = Named("α", Given(self.pruning.method.alpha_of(scene.tree)))
        if node.split and slip != "one-penalty":
            alpha = Times(alpha, Named(size("T"), Count(scene.tree.n_leaves(node))))
        terms = [_all_errors(scene, node), *([] if slip == "no-penalty" else [alpha])]
        return Equation(_title(scene, node), Sum(terms), "pessimistic")

    def also_right(self, scene: Scene, node: Node, side: Equation) -> list[Equation]:
        """Tan divides both sides by the number of rows."""
        return [Equation(side.name, Divide(side.expression, Count(scene.rows(node).weight)))]


class PepLesson(NodeByNodeLesson):
    slips = ("no-correction", "no-standard-error")

    def charged(self, scene: Scene, node: Node, slip: str) -> Equation:
        half: Expression = HALF
        if node.split:
            half = Divide(Named(size("T"), Count(scene.tree.n_leaves(node))), f.TWO)
        terms = [_all_errors(scene, node), *([] if slip == "no-correction" else [half])]
        return Equation("E", Sum(terms), "corrected")

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        charged = self.charged(scene, node, slip)
        if node.split is None or slip == "no-standard-error":
            return Equation(_title(scene, node), charged.expression, "pessimistic")
        e, n = Named("E", Count(float(charged.value))), Named("N", Count(scene.rows(node).weight))
        error = f.SquareRoot(Divide(Times(e, f.minus(n, e)), n))
        return Equation(_title(scene, node), Sum([e, error]), "pessimistic")

    def earlier_lines(self, scene: Scene, node: Node) -> list[Block]:
        return [Formulas((scene.target.written(self.charged(scene, node, ""), symbols=True),))]


class BoundLesson(NodeByNodeLesson):
    slips = ("training-error", "unweighted-mean", "two-sided")

    def bound(self, scene: Scene, leaf: Node, slip: str) -> Equation:
        rows, confidence = scene.rows(leaf), scene.tree.settings.confidence or CONFIDENCE
        z = NormalDist().inv_cdf(1 - confidence / 2) if slip == "two-sided" else z_of(scene.tree)
        wrong = _errors(scene, leaf).value
        rate, n = (
            Named("f", f.shares_of([wrong, rows.weight - wrong])[0]),
            Named("N", Count(rows.weight)),
        )
        name = call("U", scene.count(wrong), scene.count(rows.weight))
        if slip == "training-error":
            return Equation(name, rate, "bound")
        square = Result(Script("z", sup="2"), Given(z**2), "z")
        spread = Sum(
            [
                Divide(Times(rate, f.minus(f.ONE, rate)), n),
                Divide(square, Times(Count(4), f.squared(n))),
            ]
        )
        top = Sum(
            [
                rate,
                Divide(square, Times(f.TWO, n)),
                Times(Result("z", Given(z), "z"), f.SquareRoot(spread)),
            ]
        )
        return Equation(name, Divide(top, Sum([f.ONE, Divide(square, n)])), "bound")

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        if node.split is None:
            return self.bound(scene, node, slip)
        leaves = [leaf for leaf in _leaves(scene, node) if leaf.sample]
        weights = [1 if slip == "unweighted-mean" else scene.rows(leaf).weight for leaf in leaves]
        terms = [
            Times(share, self.bound(scene, leaf, slip).result("leaf"))
            for share, leaf in zip(
                f.shares_of([Count(w).value for w in weights]), leaves, strict=True
            )
        ]
        symbols = (Under("Σ", "t"), Over(Script("N", "t"), "N"), Script("U", "t"))
        return Equation(_title(scene, node), Named(symbols, f.abridged(terms, MOST_TERMS)), "bound")

    def earlier_lines(self, scene: Scene, node: Node) -> list[Block]:
        """Each leaf's bound comes from the formula that is written out for the single leaf."""
        leaves = [leaf for leaf in _leaves(scene, node) if leaf.sample][:MOST_TERMS]
        bounds = [self.bound(scene, leaf, "") for leaf in leaves]
        rates = (
            f"{scene.count(_errors(scene, t).value)}/{scene.count(scene.rows(t).weight)}"
            for t in leaves
        )
        return [grid((), ("f", *rates), ("U", *(scene.number(bound.value) for bound in bounds)))]
