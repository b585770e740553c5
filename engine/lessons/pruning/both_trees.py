"""The lessons that weigh two whole trees: pre-pruning, post-pruning and 李航's loss."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from ...maths import formula as f
from ...maths.formula import Count, Equation, Expression, Given, Named, Share, Sum, Times
from ...maths.marks import Script, Under, Words, call, size
from ...steps import blocks as b
from ...steps.blocks import Formulas, Note, Panel
from ...tables.table import Floats
from ...trees.predict import Evaluation
from ...trees.pruning.method import Decision
from ...trees.pruning.node_by_node import Validated
from ...trees.tree import Node
from ..scene import Scene
from ..telling.criteria import Entropy
from ..telling.notation import Notation
from ..telling.rows import Rows
from .node_by_node import Comparison, NodeByNodeLesson

MOST_ROWS_COMPARED = 11


class BothTreesLesson(NodeByNodeLesson):
    """Where the score is the whole tree's, the tree is shown either way."""

    layout = "pair"

    @abstractmethod
    def panels(self, scene: Scene, decision: Decision, *sides: Equation) -> tuple[Panel, Panel]:
        """What stands under each tree."""

    def columns(self, trial: Comparison) -> tuple[tuple[Panel, ...], tuple[Panel, ...]]:
        left, right = self.panels(trial.scenes[0], trial.decision, *trial.sides)
        before, after = map(self.tree_in, trial.scenes, [trial.decision] * 2, self.titles)
        return (before, left), (after, replace(right, blocks=(trial.rule, *right.blocks)))


class PostPruningLesson(BothTreesLesson):
    fork_title, leaf_title = NodeByNodeLesson.titles

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        held_out = Rows(scene.tree.held_out)
        right = held_out[Evaluation(scene.tree, held_out.sample).errors == 0]
        title = self.leaf_title if node.split is None else self.fork_title
        return Equation(Words(scene.say(title)), Share(right.weight, held_out.weight), "accuracy")

    def shown(self, scene: Scene, value: float) -> str:
        return scene.number.percent(value)

    def verdict(self, decision: Decision) -> str:
        return super().verdict(decision) + ("-equal" if decision.before == decision.after else "")

    def panels(self, scene: Scene, decision: Decision, *sides: Equation) -> tuple[Panel, Panel]:
        assert isinstance(decision, Validated)
        formulas = tuple(side.written(scene.number, ending="percent") for side in sides)
        return self._changed_rows(scene, decision), Panel("", (Formulas(formulas),))

    def _changed_rows(self, scene: Scene, decision: Validated) -> Panel:
        """Only a row that reaches the node can change. Those that do change come first."""
        say, changes = scene.say, decision.was != decision.now
        title = say("prune.reaching", n=len(decision.rows))
        if len(decision.rows) == 0:
            return Panel(title, (Note(say("prune.none-reach"), "aside"),))
        shown = np.argsort(~changes, kind="stable")[:MOST_ROWS_COMPARED]
        truth = scene.table.target.codes[decision.rows]

        def verdict(predictions: Floats, i: int) -> b.Chip:
            chip = scene.target.outcome(predictions[i], hollow=not changes[i])
            return replace(chip, text=f"{chip.text} {'✓' if predictions[i] == truth[i] else '✗'}")

        lines = b.grid(
            (),
            (say("prune.true-class"), *(scene.target.chip(decision.rows[i]) for i in shown)),
            (say(self.titles[0]), *(verdict(decision.was, i) for i in shown)),
            (say(self.titles[1]), *(verdict(decision.now, i) for i in shown)),
        )
        return Panel(title, (lines,), say("prune.changed", n=int(changes.sum())))


class PrePruningLesson(PostPruningLesson):
    titles, question = ("prune.unsplit", "prune.split"), "prune.split?"
    leaf_title, fork_title = titles
    side_names = ("prune.as-leaf", "prune.as-subtree")

    def pruned_by(self, earlier: tuple[Decision, ...]) -> set[int]:
        return set(self.pruning.full.nodes) - {d.node for d in earlier if not d.pruned}


class LossLesson(BothTreesLesson):
    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        """C_α(T) = Σ Nₜ Hₜ + α|T|, beginning with the leaves under the node in question."""
        tree, name = scene.tree, Script("T", "B" if node.split else "A")
        under = {below.id for below in tree.subtree(node)}
        leaves = sorted((t for t in tree.leaves if t.sample), key=lambda t: t.id not in under)
        terms: list[Expression] = [
            Times(Count(scene.rows(t).weight), _entropy(scene, t).result()) for t in leaves
        ]
        fit = Named((Under("Σ", "t"), Script("N", "t"), Script("H", "t")), f.abridged(terms, 4))
        alpha = Named("α", Given(tree.settings.alpha or 0.0))
        penalty = Times(alpha, Named(size(name), Count(len(tree.leaves))))
        return Equation(call(Script("C", "α"), name), Sum([fit, penalty]), "loss")

    def panels(self, scene: Scene, decision: Decision, *sides: Equation) -> tuple[Panel, Panel]:
        written, own = scene.target.written, _entropy(scene, scene.tree.nodes[decision.node])
        left = Formulas((written(sides[0], symbols=True), written(own)))
        return Panel("", (left,)), Panel("", (Formulas((written(sides[1], boxed=True),)),))


def _entropy(scene: Scene, node: Node) -> Equation:
    return Entropy().impurity(
        scene.rows(node), "t", Notation("li", log_base=scene.notation.log_base)
    )
