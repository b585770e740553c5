"""The lesson on error-based pruning: at each node, the three estimates and then the verdict."""

from collections import Counter
from fractions import Fraction
from typing import cast

from ...maths import formula as f
from ...maths.formula import ONE, Count, Divide, Equation, Given, Named, Result, Sum, Times, minus
from ...maths.marks import Words, call
from ...maths.numbers import Amount
from ...steps.blocks import Bar, Formulas, GridRow, Listing, Note, Panel, Ranking, Scores, Slide
from ...trees.pruning.estimated_error import CONFIDENCE, MARGIN, Estimate, Pruner, Z
from ...trees.pruning.method import Pruning
from ...trees.tree import Node
from ...wording import Voice
from ..scene import Scene
from ..tree_views import tree_around
from .lesson import PruningLesson, tree_panel

SYMBOLS_EVERY = 3  # leaves


def upper_limit(n: Amount, e: Amount, scene: Scene) -> Equation:
    """U(n, e), by the same three cases as the pruner's."""
    size, wrong, half = Named("n", Count(n)), Named("e", Count(e)), Fraction(1, 2)
    worked: f.Expression
    if e < 1:
        worked = Times(size, minus(ONE, f.Power(Named("CF", Given(CONFIDENCE)), Divide(ONE, size))))
        if e > 0:
            one_error = upper_limit(n, Fraction(1), scene).result()
            worked = Sum([Times(minus(ONE, wrong), worked), Times(wrong, one_error)])
    elif e + half >= n:
        worked = Count(max(n, e))
    else:
        h = Named("h", Given(float(e + half)) if e % 1 == 0 else Count(float(e + half)))
        z, square = Result("z", Given(Z)), Result("z²", Given(Z**2))
        root = f.SquareRoot(Sum([Times(h, minus(ONE, Divide(h, size))), Divide(square, Count(4))]))
        top = Sum([h, Divide(square, f.TWO), Times(z, root)])
        worked = Times(size, Divide(top, Sum([size, square])))
    return Equation(call("U", scene.count(n), scene.count(e)), worked, "estimate")


def charge(scene: Scene, node: Node) -> Equation:
    return upper_limit(scene.rows(node).weight, scene.errors(node), scene)


def _charges(scene: Scene, top: Node, part: str) -> tuple[dict[Node, Equation], Equation]:
    """Of each leaf under the node, and of them all."""
    each = {t: charge(scene, t) for t in scene.tree.subtree(top) if t.split is None and t.sample}
    total = f.abridged([line.result() for line in each.values()])
    return each, Equation(Words(scene.say(f"j48.{part}")), total, "estimate")


class EstimatedErrorLesson(PruningLesson):
    has_skips = True

    def __init__(self, pruning: Pruning) -> None:
        self.estimates = cast(tuple[Estimate, ...], pruning.decisions)
        self._parts: dict[str, tuple[int, str]] = {}
        seen: Counter[int] = Counter()
        for index, estimate in enumerate(self.estimates):
            # A node is named by its place in the unpruned tree; after a raising it comes up again.
            seen[estimate.node] += 1
            path = pruning.full.name(pruning.full.nodes[estimate.node])
            again = f"/{seen[estimate.node]}" if seen[estimate.node] > 1 else ""
            for part in ("tree", "branch", "verdict"):
                if part != "branch" or _can_raise(estimate):
                    self._parts[f"{path}/{part}{again}"] = (index, part)
        super().__init__(pruning, self._parts)

    def skipped(self, name: str) -> str:
        later = self.names[self.find(name) + 1 :]
        return next((n for n in later if self._parts.get(n, (0, "tree"))[1] == "tree"), name)

    def sides(self, node: Node, say: Voice, slip: str = "") -> tuple[Equation, Equation]:
        if (first := self._parts.get(f"{self.pruning.full.name(node)}/tree")) is None:
            return super().sides(node, say)
        scene = Scene(Pruner(self.pruning.full, self.estimates[: first[0]]).tree(), say)
        node = scene.tree.nodes[node.id]
        return _charges(scene, node, "tree")[1], charge(scene, node)

    def decision(self, name: str, say: Voice) -> Slide:
        index, part = self._parts[name]
        estimate, pruner = self.estimates[index], Pruner(self.pruning.full, self.estimates[:index])
        scene = Scene(pruner.tree(), say)
        node, heaviest = scene.tree.nodes[estimate.node], pruner.heaviest(estimate.node)
        assert node.split is not None
        told = {"name": scene.name(node.split.attribute), "branch": scene.condition(heaviest)}
        action = {"tree": "keep", "branch": "raise", "verdict": estimate.verdict}[part]
        pruner.carry_out(node.id, action)
        changed = Scene(pruner.tree(), say)
        if part == "verdict":
            key, panel = f"j48.{estimate.verdict}", _verdict(scene, node, estimate)
        else:
            each, total = _charges(changed, changed.tree.nodes[node.id], part)
            key, panel = f"j48.as-{part}", _leaves(changed, each, total)
            told["value"] = scene.number(total.value)

        def drawn(of: Scene, title: str) -> tuple[Panel]:
            return (tree_panel(of, say(title), tree_around(of, of.tree.nodes[node.id])),)

        return Slide(
            name,
            scene.condition(node),
            say(key, **told),
            drawn(changed, f"j48.{part}-title"),
            (panel,),
            scene.legend,
            question=say("prune.prune?", **told) if part == "verdict" else "",
            left_if_asked=lambda: drawn(scene, "j48.tree-title"),
            changes_tree=action != "keep",
            node=node.id,
        )


def _can_raise(estimate: Estimate) -> bool:
    """Raising a leaf is the same as folding."""
    return estimate.as_branch not in (None, estimate.after)


def _leaves(scene: Scene, each: dict[Node, Equation], total: Equation) -> Panel:
    say, leaves = scene.say, list(each)

    def row(i: int) -> GridRow:
        line = each[leaves[i]].written(scene.number, symbols=i % SYMBOLS_EVERY == 0)
        return GridRow((scene.condition(leaves[i]), line))

    listing = Listing("", (say("j48.each-leaf"), say("j48.its-charge")), len(leaves), row)
    note = Note(say("term.estimate-note"), "aside")
    formula = total.written(scene.number, boxed=True)
    return Panel("", (listing, note, Formulas((formula,))))


def _verdict(scene: Scene, node: Node, estimate: Estimate) -> Panel:
    say, options = scene.say, {"tree": estimate.before, "leaf": estimate.after}
    if _can_raise(estimate):
        options["branch"] = estimate.as_branch or 0.0
    taken = {"keep": "tree", "prune": "leaf", "raise": "branch"}[estimate.verdict]
    bars = tuple(
        Bar(say(f"j48.{key}"), value, scene.number(value), "best" if key == taken else "plain")
        for key, value in options.items()
    )
    blocks = (
        Ranking((Scores(scene.term("estimate"), bars),)),
        Note(say(f"j48.{estimate.verdict}-rule", margin=MARGIN), "verdict"),
        Formulas((charge(scene, node).written(scene.number, symbols=True),)),
    )
    return Panel(say("j48.estimates"), blocks)
