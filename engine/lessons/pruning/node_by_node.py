"""What the lessons on pruning a node at a time share."""

from abc import abstractmethod
from typing import Literal, NamedTuple

from ...maths.formula import Equation, Formula
from ...maths.numbers import in_full
from ...steps import blocks as b
from ...steps.blocks import Formulas, Note, Panel, Slide
from ...trees.pruning.method import Decision, Pruning
from ...trees.tree import Node
from ...wording import Voice
from ..scene import Scene
from ..tree_views import tree_around
from .lesson import PruningLesson, tree_panel


class Comparison(NamedTuple):
    """One decision: the tree and the score before the change and after it, and the verdict."""

    decision: Decision
    scenes: list[Scene]
    sides: list[Equation]
    rule: Note


class NodeByNodeLesson(PruningLesson):
    """A step for each decision. A subclass needs only its `side`."""

    titles, question = ("prune.before", "prune.after"), "prune.prune?"
    layout: Literal["even", "pair"] = "even"

    def __init__(self, pruning: Pruning) -> None:
        full = pruning.full
        super().__init__(pruning, (full.name(full.nodes[d.node]) for d in pruning.decisions))

    @abstractmethod
    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        """The method's score of the tree as it is in this scene, where the node may be a leaf."""

    def earlier_lines(self, scene: Scene, node: Node) -> list[Equation]:
        """What the side of this scene draws on."""
        return []

    def table(self, scene: Scene, node: Node, *, asking: bool = False) -> Panel | None:
        """The counts that both sides are worked from. When `asking`, nothing but the counts."""
        return None

    def pruned_by(self, earlier: tuple[Decision, ...]) -> set[int]:
        return {decision.node for decision in earlier if decision.pruned}

    def scenes(self, index: int, say: Voice) -> list[Scene]:
        """The tree as the earlier decisions left it, and with this one's change made."""
        full, decisions = self.pruning.full, self.pruning.decisions
        pruned = self.pruned_by(decisions[:index])
        return [Scene(full.pruned(ids), say) for ids in (pruned, pruned ^ {decisions[index].node})]

    def sides(self, node: Node, say: Voice, slip: str = "") -> tuple[Equation, Equation]:
        if (position := self.position(self.pruning.full.name(node))) is None:
            return super().sides(node, say)
        scenes = self.scenes(position - 1, say)
        before, after = (self.side(scene, scene.tree.nodes[node.id], slip) for scene in scenes)
        return before, after

    def standing(self, node: Node, say: Voice, side: int = 0) -> Scene:
        return self.scenes(self.find(self.pruning.full.name(node)) - 1, say)[side]

    def lines_before(self, node: Node, say: Voice, side: int) -> list[Equation]:
        scene = self.standing(node, say, side)
        return self.earlier_lines(scene, scene.tree.nodes[node.id])

    def written(self, scene: Scene, line: Equation) -> Formula:
        """A count, such as the degrees of freedom, needs no decimals."""
        is_count = line.term is None and not line.expression.value % 1
        return scene.target.written(line, symbols=True, ending="in-full" if is_count else "decimal")

    def shown(self, scene: Scene, value: float) -> str:
        return scene.number(value)

    def verdict(self, decision: Decision) -> str:
        return "prune" if decision.pruned else "keep"

    def columns(self, trial: Comparison) -> tuple[tuple[Panel, ...], tuple[Panel, ...]]:
        """The tree and its counts; and beside them the working, and what it comes to."""
        scene, decision, worked = trial.scenes[0], trial.decision, []
        for each, side in zip(trial.scenes, trial.sides, strict=True):
            lines = (*self.earlier_lines(each, each.tree.nodes[decision.node]), side)
            worked.append(Formulas(tuple(self.written(each, line) for line in lines)))
        states: list[b.BarState] = ["plain", "best"] if decision.pruned else ["best", "plain"]
        bars = tuple(
            b.Bar(scene.say(name), side.value, scene.number(side.value), state)
            for name, side, state in zip(self.side_names, trial.sides, states, strict=True)
        )
        table = self.table(scene, scene.tree.nodes[decision.node])
        verdict = Panel("", (trial.rule, b.Ranking((b.Scores("", bars),))))
        left = (self.tree_in(scene, decision, self.titles[0]), *([table] if table else []))
        return left, (Panel("", worked), verdict)

    def tree_in(self, scene: Scene, decision: Decision, title: str) -> Panel:
        view = tree_around(scene, scene.tree.nodes[decision.node])
        return tree_panel(scene, scene.say(title), view)

    def decision(self, name: str, say: Voice) -> Slide:
        index = self.find(name) - 1
        decision, scenes = self.pruning.decisions[index], self.scenes(index, say)
        scene, node = scenes[0], self.pruning.full.nodes[decision.node]
        assert node.split is not None
        sides = [self.side(each, each.tree.nodes[node.id], "") for each in scenes]
        key = f"prune.{self.method}-{self.verdict(decision)}"
        told = {
            "name": scene.name(node.split.attribute),
            "before": self.shown(scene, sides[0].value),
            "after": self.shown(scene, sides[1].value),
            "alpha": in_full(self.pruning.method.alpha_of(scene.tree)),
        }
        rule = Note(say(f"{key}-rule"), "verdict")
        left, right = self.columns(Comparison(decision, scenes, sides, rule))
        counts = self.table(scene, scene.tree.nodes[node.id], asking=True)
        return Slide(
            name,
            scene.condition(node),
            say(key, **told),
            left,
            right,
            scene.legend,
            layout=self.layout,
            question=say(self.question, **told),
            left_if_asked=(lambda: (left[0], counts)) if counts else None,
            right_if_asked=right[0] if self.layout == "even" else None,  # without the bars
            node=node.id,
        )
