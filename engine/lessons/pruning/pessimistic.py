"""The lessons on pruning by a penalty, by PEP, and by a confidence bound."""

from __future__ import annotations

from fractions import Fraction
from itertools import accumulate
from statistics import NormalDist

from ...maths import formula as f
from ...maths.formula import Count, Divide, Equation, Expression, Given, Named, Result, Sum, Times
from ...maths.marks import Over, Script, Under, Words, call, size
from ...maths.numbers import in_full
from ...steps.blocks import Panel, grid
from ...steps.widths import ems
from ...trees.tree import Node
from ..scene import Scene
from .node_by_node import NodeByNodeLesson

HALF = Count(Fraction(1, 2))
MOST_TERMS = 5
TABLE_EMS = 35


def _errors(scene: Scene, leaf: Node) -> Count:
    return Count(scene.errors(leaf))


def _leaves(scene: Scene, node: Node) -> list[Node]:
    """Those that have rows."""
    return [below for below in scene.tree.subtree(node) if below.split is None and below.sample]


def _all_errors(scene: Scene, node: Node) -> Expression:
    """Σe, or at a leaf its own e."""
    if node.split is None:
        return Named("e", _errors(scene, node))
    terms = [_errors(scene, leaf) for leaf in _leaves(scene, node)]
    return Named((Under("Σ", "t"), Script("e", "t")), f.abridged(terms, MOST_TERMS))


def _title(scene: Scene, node: Node) -> Words:
    return Words(scene.say("prune.as-leaf" if node.split is None else "prune.as-subtree"))


class ByErrorsLesson(NodeByNodeLesson):
    """Both sides are worked from a table of the leaves' errors."""

    worked: tuple[str, ...] = ()  # the table's lines that are results, and no counts

    def column(self, scene: Scene, node: Node) -> dict[str, str]:
        counts = map(scene.count, (scene.rows(node).weight, _errors(scene, node).value))
        return dict(zip(map(scene.say, ("prune.n", "prune.e")), counts, strict=True))

    def table(self, scene: Scene, node: Node, *, asking: bool = False) -> Panel:
        """As many leaves as fit, and then the node as one leaf."""
        own, columns = self.column(scene, node), []
        for leaf in _leaves(scene, node)[: TABLE_EMS // 2]:
            parent = scene.tree.parent(leaf)
            assert parent and parent.split
            label = scene.branch_label(parent.split, leaf.branch)
            columns.append((label, *self.column(scene, leaf).values()))
        first, last = ("", *own), (scene.say("prune.as-one"), *own.values())
        widths = accumulate(max(map(ems, column)) + 1 for column in (first, last, *columns))
        if (room := max(1, sum(width <= TABLE_EMS for width in widths) - 2)) < len(columns):
            columns[room:] = [("⋯",) * len(first)]
        lines = list(zip(first, *columns, last, strict=True))
        if asking:
            lines = [
                (head, *("?" if head in self.worked else c for c in cells))
                for head, *cells in lines
            ]
        empty = scene.tree.n_leaves(node) - len(_leaves(scene, node))
        hint = scene.say("prune.and-empty", n=empty) if empty else ""
        return Panel(scene.say("prune.its-leaves"), (grid(*lines),), hint)


class PenaltyLesson(ByErrorsLesson):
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


class PepLesson(ByErrorsLesson):
    slips = ("no-correction", "no-standard-error")

    def charged(self, scene: Scene, node: Node, slip: str = "") -> Equation:
        half: Expression = HALF
        if node.split:
            half = Divide(Named(size("T"), Count(scene.tree.n_leaves(node))), f.TWO)
        terms = [_all_errors(scene, node), *([] if slip == "no-correction" else [half])]
        return Equation("E", Sum(terms), "corrected")

    def standard_error(self, scene: Scene, node: Node, slip: str = "") -> Equation:
        e, n = self.charged(scene, node, slip).result("E"), Count(scene.rows(node).weight)
        spread = Divide(Times(e, f.minus(Named("N", n), e)), Named("N", n))
        return Equation("s", f.SquareRoot(spread))

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        charged = self.charged(scene, node, slip)
        if node.split is None or slip == "no-standard-error":
            return Equation(_title(scene, node), charged.expression, "pessimistic")
        terms = [charged.result("E"), self.standard_error(scene, node, slip).result("s")]
        return Equation(_title(scene, node), Sum(terms), "pessimistic")

    def earlier_lines(self, scene: Scene, node: Node) -> list[Equation]:
        return [self.charged(scene, node), self.standard_error(scene, node)] if node.split else []


class BoundLesson(ByErrorsLesson):
    slips = ("training-error", "unweighted-mean", "two-sided")
    worked = ("U",)

    def z(self, scene: Scene, slip: str = "") -> Equation:
        tail = scene.tree.settings.confidence / (2 if slip == "two-sided" else 1)
        quantile = call(Script("Φ", sup=("−", "1")), ("1", "−", in_full(tail)))
        return Equation("z", Result(quantile, Given(NormalDist().inv_cdf(1 - tail))))

    def bound(self, scene: Scene, leaf: Node, slip: str = "") -> tuple[Equation, Equation]:
        """The root in U, and U."""
        weight, wrong = scene.rows(leaf).weight, _errors(scene, leaf).value
        share, n = f.shares_of([wrong, weight - wrong])[0], Named("N", Count(weight))
        rate, z = Result("f", share, "f"), self.z(scene, slip).result("z")
        spread = Divide(Times(rate, f.minus(f.ONE, rate)), n)
        margin = Divide(f.squared(z), Times(Count(4), f.squared(n)))
        root = Equation("s", f.SquareRoot(Sum([spread, margin])))
        top = Sum([rate, Divide(f.squared(z), Times(f.TWO, n)), Times(z, root.result("s"))])
        whole = Divide(top, Sum([f.ONE, Divide(f.squared(z), n)]))
        return root, Equation("U", share if slip == "training-error" else whole)

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        if node.split is None:
            return self.bound(scene, node, slip)[1]
        leaves = _leaves(scene, node)
        alike = slip == "unweighted-mean"
        weights = [Fraction(1) if alike else scene.rows(leaf).weight for leaf in leaves]
        bounds = (self.bound(scene, leaf, slip)[1].result("leaf") for leaf in leaves)
        terms = list(map(Times, f.shares_of(weights), bounds))
        symbols = (Under("Σ", "t"), Over(Script("N", "t"), "N"), Script("U", "t"))
        return Equation(_title(scene, node), Named(symbols, f.abridged(terms, 4)), "bound")

    def column(self, scene: Scene, node: Node) -> dict[str, str]:
        """Each leaf's bound comes from the formula that is written out for the single leaf."""
        bound = scene.number(self.bound(scene, node)[1].value)
        weight, wrong = (f"({n})" if "/" in n else n for n in super().column(scene, node).values())
        return {"f = e / N": f"{wrong} / {weight}", "U": bound}

    def earlier_lines(self, scene: Scene, node: Node) -> list[Equation]:
        if node.split:
            return []
        return [self.z(scene), self.bound(scene, node)[0]]
