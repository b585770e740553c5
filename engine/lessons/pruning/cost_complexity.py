"""The lesson on cost-complexity pruning: a round a step, then the choice of one subtree."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...maths import formula as f
from ...maths.formula import Count, Equation, Named, minus
from ...maths.marks import Over, Script, call, size
from ...maths.numbers import MOST_DIGITS, Rounding, in_full
from ...steps.blocks import (
    Formulas,
    Grid,
    GridRow,
    Listing,
    Note,
    Panel,
    Plot,
    Region,
    Series,
    Slide,
)
from ...trees.pruning.cost_complexity import (
    FEWEST_DIGITS,
    CostPath,
    Shrinking,
    errors_along,
    squared_error,
    subtree_at,
)
from ...trees.tree import Node
from ...wording import Voice
from ..scene import Scene
from ..tree_views import tree_around, whole_tree
from .lesson import START, PruningLesson, tree_panel

CHOOSE = "choose"
MOST_TESTS_LISTED = 7
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subtree_name(k: int) -> str:
    return f"T{k}".translate(SUBSCRIPTS)


class CostComplexityLesson(PruningLesson):
    """On a large table α is tiny, so its numbers keep their significant digits."""

    has_skips = True
    pruning: CostPath

    def __init__(self, pruning: CostPath) -> None:
        rounds = [f"round-{k}" for k in range(1, len(pruning.subtrees))]
        super().__init__(pruning, [*rounds, CHOOSE])
        self._rounding = lru_cache(2)(self._distinct)

    def _distinct(self, digits: int) -> Rounding:
        """With digits enough that no two subtrees' α read alike, so that each can be typed."""
        alphas = {subtree.alpha for subtree in self.pruning.subtrees}
        tried = [Rounding(n, True) for n in range(max(digits, FEWEST_DIGITS), MOST_DIGITS + 1)]
        return next((r for r in tried if len({r(a) for a in alphas}) == len(alphas)), tried[-1])

    def skipped(self, name: str) -> str:
        return CHOOSE if name.startswith("round") else super().skipped(name)

    def decision(self, name: str, say: Voice) -> Slide:
        return self._choice(say) if name == CHOOSE else self._round(self.find(name), say)

    def _round(self, k: int, say: Voice) -> Slide:
        subtrees = self.pruning.subtrees
        scene = Scene(subtree_at(self.pruning.full, subtrees, k - 1), say)
        tree, weakest = scene.tree, subtrees[k].pruned
        number = self._rounding(say.digits)
        costs = Shrinking(tree).node_costs()
        rows = []
        for i in np.sort(np.argsort(costs.g, kind="stable")[:MOST_TESTS_LISTED]):
            id_, own, below, leaves, g = (column[i].item() for column in costs)
            cells = (scene.node_label(tree.nodes[id_]), number(own), number(below), str(leaves))
            rows.append(GridRow((*cells, number(g)), lit=id_ in weakest))
        grid = Grid((say("prune.node"), "R(t)", "R(Tₜ)", "|Tₜ|", "g(t)"), tuple(rows), compact=True)
        node = tree.nodes[weakest[0]]
        own, below, g = weakness(scene, node)
        working = (own.written(number, symbols=True), below.written(number))
        formulas = Formulas((*working, g.written(number, symbols=True, boxed=True)))
        notes = [Note(say("prune.prune-together", n=len(weakest)))] if len(weakest) > 1 else []
        view = tree_around(scene, node, lambda id_, drawn: replace(drawn, current=id_ in weakest))
        hint = say("prune.least-listed", n=len(costs.g), shown=len(rows))
        sequence = [
            Note(
                say("prune.subtree", tree=subtree_name(j), n=t.leaves, alpha=number(t.alpha)),
                "aside",
            )
            for j, t in list(enumerate(subtrees))[max(0, k - 3) : k + 1]
        ]
        told = {"name": scene.node_label(node), "g": number(g.value), "tree": subtree_name(k)}
        unsaid = tuple(GridRow((*row.cells[:-1], "?")) for row in rows)
        return Slide(
            self.names[k],
            say("prune.round", k=k),
            say("prune.weakest", **told),
            (tree_panel(scene, subtree_name(k - 1), view), Panel(say("prune.sequence"), sequence)),
            (
                Panel(
                    say("prune.links"), (grid, *notes, formulas), hint * (len(rows) < len(costs.g))
                ),
            ),
            scene.legend,
            question=say("prune.weakest?"),
            left_if_asked=lambda: (
                tree_panel(scene, subtree_name(k - 1), whole_tree(scene, weights=False)),
                Panel(say("prune.sequence"), sequence[:-1]),
            ),
            right_if_asked=Panel(
                say("prune.links"), (replace(grid, rows=unsaid), Formulas(formulas.formulas[-1:]))
            ),
            changes_tree=True,
            node=node.id,
        )

    def _choice(self, say: Voice) -> Slide:
        path, scene = self.pruning, Scene(self.pruning.full, say)
        rows, held_out, subtrees = scene.tree.root.sample, scene.tree.held_out, path.subtrees
        # Each subtree's mean error, by the rows that it is measured on.
        errors = {"training": (errors_along(scene.tree, subtrees, rows) / rows.weight).tolist()}
        if path.errors:
            errors["validation" if held_out else "folds"] = list(path.errors)

        def row(k: int) -> GridRow:
            weights = (rows.weight, (held_out or rows).weight)
            scores = (
                scene.target.score(e[k] * n, n)
                for e, n in zip(errors.values(), weights, strict=False)
            )
            alpha = self._rounding(say.digits)(subtrees[k].alpha)
            cells = (subtree_name(k), alpha, str(subtrees[k].leaves), *scores)
            return GridRow(cells, lit=k == path.chosen, go=f"round-{k}" if k else START)

        names = (say(f"prune.{name}-{scene.target.kind}") for name in errors)
        listing = Listing("", ("", "α", say("prune.leaf-count"), *names), len(subtrees), row)
        key, alpha = f"prune.chosen-by-{path.chosen_by}", in_full(scene.tree.settings.alpha or 0.0)
        return Slide(
            CHOOSE,
            say("prune.choose"),
            say(key, tree=subtree_name(path.chosen), n=subtrees[path.chosen].leaves, alpha=alpha),
            (Panel(say("prune.against-alpha"), self._charts(scene, errors)),),
            (Panel(say("prune.sequence"), (Note(say(f"{key}-rule"), "verdict"), listing)),),
            ("", ()),
            layout="even",
        )

    def _charts(self, scene: Scene, errors: dict[str, list[float]]) -> tuple[Plot, Plot]:
        say, path, given = scene.say, self.pruning, scene.tree.settings.alpha
        at = path.subtrees[path.chosen].alpha if given is None else given
        alphas = [subtree.alpha for subtree in path.subtrees]
        alphas.append(max(alphas[-1] * 1.15, at) or 1.0)

        def plot(title: str, lines: dict[str, list[float]]) -> Plot:
            series = [
                Series(
                    "steps", alphas, [*y, y[-1]], name and say(f"prune.{name}"), faint=f, dashed=f
                )
                for name, y in lines.items()
                for f in [name == "training"]
            ]
            top, level = max(map(max, lines.values())) * 1.25 or 1.0, series[-1].y[path.chosen]
            chosen = Series("mark", [at], [level], texts=[subtree_name(path.chosen)])
            line = Region(((at, 0.0), (at, level)), current=True)
            return Plot("α", say(title), (*series, chosen), (line,), y_range=(0.0, top))

        leaves = plot("prune.leaf-count", {"": [subtree.leaves for subtree in path.subtrees]})
        return leaves, plot(f"prune.error-of-{scene.target.kind}", errors)


def weakness(scene: Scene, node: Node) -> tuple[Equation, Equation, Equation]:
    """R(t), R(Tₜ) and g(t)."""
    tree, total, below = scene.tree, scene.rows(scene.tree.root).weight, Script("T", "t")

    def cost(of: Node) -> f.Expression:
        weight, by_error = scene.rows(of).weight, tree.settings.cost == "error"
        if by_error and scene.target.classes:
            wrong = scene.errors(of)
            return Named(Over(call("e", "t"), "W"), f.shares_of([wrong, total - wrong])[0])
        share = Named(Over(Script("W", "t"), "W"), f.shares_of([weight, total - weight])[0])
        if by_error:
            return f.Times(share, f.Result(call("MSE", "t"), f.Given(squared_error(of))))
        name = scene.criterion.symbol_per_row("t", scene.notation)
        return f.Times(share, f.Result(name, f.Given(tree.impurity(of))))

    leaves = [n for n in tree.subtree(node) if n.split is None and n.sample]
    own = Equation(call("R", "t"), cost(node), "cost")
    subtree = Equation(call("R", below), f.abridged([cost(leaf) for leaf in leaves], 4), "cost")
    saved = minus(Named(size(below), Count(tree.n_leaves(node))), f.ONE)
    g = f.Divide(minus(own.result(), subtree.result()), saved)
    return own, subtree, Equation(call("g", "t"), g, "link")
