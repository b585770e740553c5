"""The lesson on cost-complexity pruning: a round a step, then the choice of one subtree."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..trees.complexity import Shrinking, errors_along
from ..trees.prune import Pruning
from ..trees.tree import Node
from ..wording import Voice
from .blocks import Band, Grid, GridRow, Listing, Note, Panel, Plot, Region, Series, Step
from .formula import (
    ONE,
    Count,
    Divide,
    Equation,
    Given,
    Named,
    Result,
    Times,
    abridged,
    minus,
    shares_of,
)
from .lesson import ListedLesson
from .marks import Over, Script, call, size
from .numbers import in_full
from .outcome_steps import (
    DEPTH,
    DONE,
    FRAME_STEPS,
    START,
    score_names,
    score_text,
)
from .scene import Scene
from .sketch import tree_around

CHOOSE = "choose"
MOST_LINKS_LISTED = 7
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subtree_name(k: int) -> str:
    return f"T{k}".translate(SUBSCRIPTS)


def telling_apart(say: Voice, alpha: float) -> Voice:
    """On a large table α is tiny, and three places would show every link as 0.001.

    >>> [telling_apart(Voice("en"), alpha).digits for alpha in (0.054, 0.00123, 0.0)]
    [3, 5, 3]
    """
    if not 1e-8 < alpha < 0.01:
        return say
    return replace(say, digits=max(say.digits, min(2 - math.floor(math.log10(alpha)), 8)))


class CostPruning(ListedLesson):
    has_skips = True

    def __init__(self, pruning: Pruning) -> None:
        assert pruning.path is not None
        self.pruning, self.path = pruning, pruning.path
        rounds = [f"round-{k}" for k in range(1, len(self.path.subtrees))]
        super().__init__([START, *rounds, CHOOSE, DONE, DEPTH])

    def skipped(self, name: str) -> str:
        return CHOOSE if name.startswith("round") else super().skipped(name)

    def step(self, name: str, say: Voice) -> Step:
        if name in FRAME_STEPS:
            return FRAME_STEPS[name](self.pruning, say)
        k = self.path.chosen if name == CHOOSE else self.names.index(name)
        say = telling_apart(say, self.path.subtrees[k].alpha)
        return self._choice(say) if name == CHOOSE else self._round(k, say)

    def _round(self, k: int, say: Voice) -> Step:
        scene = Scene(self.pruning.full.folded(self.path.folded(k - 1)), say)
        tree, weakest = scene.tree, self.path.subtrees[k].folded
        links = Shrinking(tree).links()
        listed = np.sort(np.argsort(links.g, kind="stable")[:MOST_LINKS_LISTED])
        rows = tuple(
            GridRow(
                (
                    _label(scene, tree.nodes[int(links.nodes[i])]),
                    scene.number(links.own_cost[i]),
                    scene.number(links.subtree_cost[i]),
                    str(links.leaves[i]),
                    scene.number(links.g[i]),
                ),
                lit=links.nodes[i] in weakest,
            )
            for i in listed
        )
        node = tree.nodes[weakest[0]]
        equations = link_equations(scene, node)
        band = Band(
            tuple(
                e.written(say.digits, symbols=e is not equations[1], boxed=e is equations[2])
                for e in equations
            )
        )
        grid = Grid((say("prune.node"), "R(t)", "R(Tₜ)", "|Tₜ|", "g(t)"), rows, compact=True)
        notes = [Note(say("prune.fold-together", n=len(weakest)))] * (len(weakest) > 1)
        sketch = tree_around(scene, node, lambda id_, twig: replace(twig, current=id_ in weakest))
        told = {
            "k": k,
            "name": _label(scene, node),
            "g": scene.number(equations[2].value),
            "tree": subtree_name(k),
        }
        hint = (
            say("prune.least-listed", n=len(links.g), shown=len(rows))
            if len(rows) < len(links.g)
            else ""
        )
        sizes = [
            say(
                "prune.subtree",
                tree=subtree_name(j),
                n=self.path.subtrees[j].leaves,
                alpha=scene.number(self.path.subtrees[j].alpha),
            )
            for j in range(max(0, k - 3), k + 1)
        ]
        return Step(
            self.names[k],
            say("prune.round", k=k),
            say("prune.weakest", **told),
            (
                Panel(subtree_name(k - 1), (sketch,), say("prune.leaves", n=len(tree.leaves))),
                Panel(say("prune.sequence"), tuple(Note(size, "aside") for size in sizes)),
            ),
            (Panel(say("prune.links"), (grid, *notes, band), hint),),
            scene.legend,
            changes_tree=True,
            node=node.id,
        )

    def _choice(self, say: Voice) -> Step:
        tree, path = self.pruning.full, self.path
        scene, subtrees = Scene(tree, say), path.subtrees
        rows = tree.root.sample.rows
        training = errors_along(tree, subtrees, rows)
        judges = len(tree.table) if path.chosen_by == "folds" else len(tree.held_out)
        names = score_names(say, tree)
        if path.chosen_by == "folds":
            names = (
                names[0],
                say("prune.folds-error" if scene.is_regression else "prune.folds-accuracy"),
            )

        def row(k: int) -> GridRow:
            scores = [score_text(say, tree, training[k], len(rows))]
            scores += (
                [score_text(say, tree, path.errors[k] * judges, judges)] if path.errors else []
            )
            cells = (
                subtree_name(k),
                scene.number(subtrees[k].alpha),
                str(subtrees[k].leaves),
                *scores,
            )
            return GridRow(cells, lit=k == path.chosen, go=f"round-{k}" if k else START)

        heads = ("", "α", say("prune.leaf-count"), *names[: 1 + bool(path.errors)])
        told = {
            "tree": subtree_name(path.chosen),
            "n": subtrees[path.chosen].leaves,
            "alpha": in_full(tree.settings.alpha or 0.0),
        }
        errors = [(training / len(rows)).tolist(), list(path.errors)]
        return Step(
            CHOOSE,
            say("prune.choose"),
            say(f"prune.chosen-by-{path.chosen_by}", **told),
            (Panel(say("prune.against-alpha"), self._charts(say, errors)),),
            (
                Panel(
                    say("prune.sequence"),
                    (
                        Note(say(f"prune.chosen-by-{path.chosen_by}-rule"), "verdict"),
                        Listing("", heads, len(subtrees), row, page=11),
                    ),
                ),
            ),
            ("", ()),
            layout="even",
        )

    def _charts(self, say: Voice, errors: list[list[float]]) -> tuple[Plot, Plot]:
        path, given = self.path, self.pruning.full.settings.alpha
        at = path.subtrees[path.chosen].alpha if given is None else given
        alphas = [subtree.alpha for subtree in path.subtrees]
        alphas.append(max(alphas[-1] * 1.15, at) or 1.0)

        def steps(values: list[float], name: str = "", *, faint: bool = False) -> Series:
            return Series("steps", alphas, [*values, values[-1]], name, faint=faint, dashed=faint)

        def plot(title: str, series: list[Series]) -> Plot:
            top = max(max(s.y) for s in series) * 1.25 or 1.0
            chosen = Series(
                "mark", [at], [series[-1].y[path.chosen]], texts=[subtree_name(path.chosen)]
            )
            line = Region((at, at), (0.0, chosen.y[0]), current=True)
            return Plot("α", title, (*series, chosen), (line,), y_range=(0.0, top), height=272)

        judged = say("prune.folds" if path.chosen_by == "folds" else "prune.validation")
        lines = [steps(errors[0], say("prune.training"), faint=True)]
        lines += [steps(errors[1], judged)] if errors[1] else []
        is_regression = self.pruning.full.settings.is_regression
        return (
            plot(say("prune.leaf-count"), [steps([float(s.leaves) for s in path.subtrees])]),
            plot(say("prune.mean-squared-error" if is_regression else "prune.error-rate"), lines),
        )


def _label(scene: Scene, node: Node) -> str:
    """Two nodes may test the same attribute, so each is told by the branch that leads to it."""
    assert node.split is not None
    return scene.say(
        "prune.node-label", name=scene.name(node.split.attribute), where=scene.condition(node)
    )


def link_equations(scene: Scene, node: Node) -> tuple[Equation, Equation, Equation]:
    """R(t), R(Tₜ) and g(t)."""
    tree, total = scene.tree, scene.rows(scene.tree.root).weight
    kind = "Var" if scene.is_regression else None
    spread = call(kind, "t") if kind else scene.notation.impurity("t")

    def cost(of: Node) -> Times:
        weight = scene.rows(of).weight
        share = Named(Over(Script("W", "t"), "W"), shares_of([weight, total - weight])[0])
        return Times(share, Result(spread, Given(tree.impurity(of))))

    below = Script("T", "t")
    leaves = [n for n in tree.subtree(node) if n.split is None and n.sample]
    own = Equation(call("R", "t"), cost(node), "cost")
    subtree = Equation(call("R", below), abridged([cost(leaf) for leaf in leaves], 4), "cost")
    count = Named(size(below), Count(Fraction(tree.n_leaves(node))))
    g = Divide(minus(own.result, subtree.result), minus(count, ONE))
    return own, subtree, Equation(call("g", "t"), g, "link")
