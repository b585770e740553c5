"""The lessons on pruning a node at a time: pre-pruning, post-pruning and 李航's loss."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from ...maths.formula import Count, Equation, Expression, Given, Named, Share, Sum, Times, abridged
from ...maths.marks import Script, Under, Words, call, size
from ...maths.numbers import in_full
from ...steps import blocks as b
from ...steps.blocks import Block, Formulas, Note, Panel, Slide
from ...tables.table import Floats
from ...trees.predict import Evaluation
from ...trees.pruning.method import Decision, Pruning
from ...trees.pruning.node_by_node import Validated
from ...trees.tree import Node
from ...wording import Voice
from ..scene import Scene
from ..telling.criteria import Entropy
from ..telling.notation import Notation
from ..telling.rows import Rows
from ..tree_views import tree_around
from .lesson import PruningLesson, tree_panel

MOST_ROWS_COMPARED = 11


class NodeByNodeLesson(PruningLesson):
    """A step for each decision, with the tree either way. A subclass needs only its `side`."""

    titles, question = ("prune.before", "prune.after"), "prune.fold?"
    bar_titles = ("prune.as-subtree", "prune.as-leaf")

    def __init__(self, pruning: Pruning) -> None:
        full = pruning.full
        super().__init__(pruning, (full.name(full.nodes[d.node]) for d in pruning.decisions))

    @abstractmethod
    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        """The method's score of the tree as it is in this scene, where the node may be a leaf."""

    def earlier_lines(self, scene: Scene, node: Node) -> list[Block]:
        """What the subtree's side draws on."""
        return []

    def folded_by(self, earlier: tuple[Decision, ...]) -> set[int]:
        return {decision.node for decision in earlier if decision.folded}

    def scenes(self, index: int, say: Voice) -> list[Scene]:
        """The tree as the earlier decisions left it, and with this one's change made."""
        full, decisions = self.pruning.full, self.pruning.decisions
        folded = self.folded_by(decisions[:index])
        return [Scene(full.folded(ids), say) for ids in (folded, folded ^ {decisions[index].node})]

    def sides(self, node: Node, say: Voice, slip: str = "") -> tuple[Equation, Equation]:
        if (position := self.position(self.pruning.full.name(node))) is None:
            return super().sides(node, say)
        scenes = self.scenes(position - 1, say)
        before, after = (self.side(scene, scene.tree.nodes[node.id], slip) for scene in scenes)
        return before, after

    def shown(self, scene: Scene, value: float) -> str:
        return scene.number(value)

    def verdict(self, decision: Decision) -> str:
        return "fold" if decision.folded else "keep"

    def panels(self, scene: Scene, decision: Decision, *sides: Equation) -> tuple[Panel, Panel]:
        """What stands under each tree: the working, and a chart of what it comes to."""
        states: list[b.BarState] = ["plain", "best"] if decision.folded else ["best", "plain"]
        bars = tuple(
            b.Bar(scene.say(title), side.value, scene.number(side.value), state)
            for title, side, state in zip(self.bar_titles, sides, states, strict=True)
        )
        before, after = (Formulas((scene.target.written(side, symbols=True),)) for side in sides)
        earlier = self.earlier_lines(scene, scene.tree.nodes[decision.node])
        return Panel("", (*earlier, before)), Panel("", (after, b.Ranking((b.Scores("", bars),))))

    def decision(self, name: str, say: Voice) -> Slide:
        index = self.find(name) - 1
        decision, scenes = self.pruning.decisions[index], self.scenes(index, say)
        scene, node = scenes[0], self.pruning.full.nodes[decision.node]
        assert node.split is not None
        sides = [self.side(each, each.tree.nodes[node.id], "") for each in scenes]
        left, right = self.panels(scene, decision, *sides)
        key = f"prune.{self.method}-{self.verdict(decision)}"
        told = {
            "name": scene.name(node.split.attribute),
            "before": self.shown(scene, sides[0].value),
            "after": self.shown(scene, sides[1].value),
            "alpha": in_full(self.pruning.method.alpha_of(scene.tree)),
        }
        trees = [
            tree_panel(each, say(title), tree_around(each, each.tree.nodes[node.id]))
            for title, each in zip(self.titles, scenes, strict=True)
        ]
        rule = Note(say(f"{key}-rule"), "verdict")
        return Slide(
            name,
            scene.condition(node),
            say(key, **told),
            (trees[0], left),
            (trees[1], replace(right, blocks=(rule, *right.blocks))),
            scene.legend,
            layout="pair",
            question=say(self.question, **told),
            node=node.id,
        )


class PostPruningLesson(NodeByNodeLesson):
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

    def folded_by(self, earlier: tuple[Decision, ...]) -> set[int]:
        return set(self.pruning.full.nodes) - {d.node for d in earlier if not d.folded}


class LossLesson(NodeByNodeLesson):
    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        """C_α(T) = Σ Nₜ Hₜ + α|T|, beginning with the leaves under the node in question."""
        tree, name = scene.tree, Script("T", "B" if node.split else "A")
        under = {below.id for below in tree.subtree(node)}
        leaves = sorted((t for t in tree.leaves if t.sample), key=lambda t: t.id not in under)
        terms: list[Expression] = [
            Times(Count(scene.rows(t).weight), _entropy(scene, t).result()) for t in leaves
        ]
        fit = Named((Under("Σ", "t"), Script("N", "t"), Script("H", "t")), abridged(terms, 4))
        alpha = Named("α", Given(tree.settings.alpha or 0.0))
        penalty = Times(alpha, Named(size(name), Count(len(tree.leaves))))
        return Equation(call(Script("C", "α"), name), Sum([fit, penalty]), "loss")

    def panels(self, scene: Scene, decision: Decision, *sides: Equation) -> tuple[Panel, Panel]:
        written, own = scene.target.written, _entropy(scene, scene.tree.nodes[decision.node])
        left = Formulas((written(sides[0], symbols=True), written(own)))
        return Panel("", (left,)), Panel("", (Formulas((written(sides[1], boxed=True),)),))


def _entropy(scene: Scene, node: Node) -> Equation:
    return Entropy().impurity(scene.rows(node), "t", Notation("li"))
