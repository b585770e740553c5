"""The lesson on one prediction: a test a step, and then the sum over where the row ended."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ..trees.predict import voter
from ..trees.queries import UNSEEN, Query
from ..trees.rules import TIE
from ..trees.splits import Shape
from ..trees.tree import Node, Tree
from ..wording import Message, Voice
from .blocks import Band, Block, Chip, Grid, GridRow, Ledger, Line, Note, Panel, Sketch, Step, Twig
from .formula import (
    Count,
    Equation,
    Expression,
    Formula,
    Given,
    Result,
    Share,
    Times,
    abridged,
    shares_of,
)
from .lesson import ListedLesson
from .marks import Stressed, Words, call
from .names import path_name
from .node_steps import conditions
from .numbers import Amount
from .plane import plane
from .scene import Scene
from .sketch import tree_around

RESULT = "result"
MOST_ENDINGS_LISTED = 6
MOST_VALUES_SHOWN = 8


class Predicting(ListedLesson):
    def __init__(self, tree: Tree, query: Query, truth: str | None = None) -> None:
        self.tree, self.query, self.truth = tree, query, truth
        self.forecast = query.forecast(tree)
        self.endings = [node for node, _, _ in self.forecast.endings(tree.root)]
        self.tests = [tree.nodes[id_] for id_ in self.forecast.visits if tree.nodes[id_].split]
        super().__init__([*(path_name(tree, node) for node in self.tests), RESULT])

    def notices(self) -> list[Message]:
        """A value that the tree had no branch for, or had never seen."""
        said = []
        for node in self.tests:
            assert node.split is not None
            a = node.split.attribute
            told = {"name": self.tree.table.attributes[a].name, "value": self.query.texts[a]}
            if node in self.endings:
                said.append(Message("predict.no-branch-note", **told))
            elif self.query.values[a] == UNSEEN and node.split.shape is Shape.ONE_VALUE:
                said.append(Message("predict.unseen-note", **told))
        return said

    def step(self, name: str, say: Voice) -> Step:
        scene = Scene(self.tree, say)
        node = None if name == RESULT else self.tests[self.names.index(name)]
        headline, question, blocks = self._test(scene, node) if node else self._result(scene)
        plot = plane(scene, height=250, mark=self.query.values.tolist())
        room_for_it = plot is not None and len(self.endings) == 1
        tree_panel = Panel(
            say("grow.tree"),
            (self._sketch(scene, node),),
            say("predict.weights-hint") * (len(self.endings) > 1),
        )
        values = self._values(scene, node)
        return Step(
            name,
            scene.condition(node) if node else say("predict.result"),
            headline,
            (tree_panel,),
            (Panel("", (values, *([plot] if plot and room_for_it else []), *blocks)),),
            scene.legend,
            layout="even",
            question=question,
            left_if_asked=lambda: (
                replace(tree_panel, blocks=(self._sketch(scene, node, asking=True),)),
            ),
            node=(node or self.endings[0]).id,
        )

    def _values(self, scene: Scene, node: Node | None) -> Grid:
        """The row itself. Of a wide one, the attributes that are tested come first."""
        tested = [test.split.attribute for test in (node, *self.tests) if test and test.split]
        ordered = list(dict.fromkeys([*tested, *range(len(self.query.texts))]))
        shown = sorted(ordered[:MOST_VALUES_SHOWN])
        now = node.split.attribute if node and node.split else None
        texts = {a: "?" if math.isnan(self.query.values[a]) else self.query.texts[a] for a in shown}
        cells = tuple(Chip(text, None) if a == now else text for a, text in texts.items())
        return Grid(tuple(map(scene.name, shown)), (GridRow(cells),), compact=True)

    def _sketch(self, scene: Scene, node: Node | None, *, asking: bool = False) -> Sketch:
        """Lit as far as the row has come."""
        last = node.id if node else math.inf

        def lit(id_: int, twig: Twig) -> Twig:
            here = self.tree.nodes[id_]
            decided = here.parent is None or here.parent < last + (not asking)
            reached = id_ in self.forecast.visits and decided
            ends = reached and node is None and here in self.endings
            caption = ""
            if reached and here.split is None and len(self.endings) > 1:
                caption = "×" + scene.count(self.weight(scene, here))
            return replace(twig, lit=reached, current=id_ == last or ends, caption=caption)

        return tree_around(scene, node or self.endings[0], lit)

    def _shares(self, scene: Scene, node: Node) -> list[Share]:
        assert node.split is not None
        return shares_of([part.weight for part in scene.rows(node).parts(node.split)])

    def weight(self, scene: Scene, node: Node) -> Amount:
        """The product of r̃ᵥ at each test on the way whose value was unknown."""
        weight: Amount = Fraction(1)
        for parent, child in pairwise(self.tree.path(node)):
            if parent.split and math.isnan(self.query.values[parent.split.attribute]):
                weight *= self._shares(scene, parent)[child.branch].value()
        return weight

    def _test(self, scene: Scene, node: Node) -> tuple[str, str, list[Block]]:
        assert node.split is not None
        say, split = scene.say, node.split
        told = {"name": scene.name(split.attribute), "value": self.query.texts[split.attribute]}
        taken = [c for c in self.tree.children(node) if c.id in self.forecast.visits]
        question = say("predict.test?", **told)
        if not taken:
            return (
                say("predict.no-branch", **told),
                question,
                [Note(say("predict.no-branch-note", **told), "verdict")],
            )
        if not math.isnan(self.query.values[split.attribute]):
            told["branch"] = scene.branch_label(split, taken[0].branch)
            unseen = self.query.values[split.attribute] == UNSEEN and split.shape is Shape.ONE_VALUE
            if taken[0].split is None:
                note = say("predict.reaches-leaf", outcome=scene.outcome(taken[0].prediction).text)
            else:
                note = say("predict.reaches-test", name=scene.name(taken[0].split.attribute))
            notes = [say("predict.unseen-note", **told)] * int(unseen) + [note]
            return say("predict.test", **told), question, [Note(text, "verdict") for text in notes]
        here, shares = Count(self.weight(scene, node)), self._shares(scene, node)
        parts = scene.rows(node).parts(split)
        lines = [
            Line(
                scene.branch_label(split, child.branch),
                scene.chips(parts[child.branch], most=5),
                formulas=(
                    Equation("w", Times(here, shares[child.branch])).written(
                        say.digits, ending="fraction"
                    ),
                ),
            )
            for child in taken
        ]
        heads = (told["name"], say("predict.training-rows"), say("predict.weight-there"))
        blocks: list[Block] = [
            Ledger(heads, (), tuple(lines)),
            Note(say("predict.fan-note"), "aside"),
        ]
        return say("predict.fan", n=len(taken), **told), question, blocks

    def _result(self, scene: Scene) -> tuple[str, str, list[Block]]:
        say, prediction = scene.say, float(self.forecast.predictions()[0])
        outcome = scene.outcome(prediction).text
        equations = self.sums(scene)
        blocks: list[Block] = [self._endings(scene)]
        blocks += [Note(say.tell(message)) for message in self.notices()]
        if len(self.endings) == 1 and not self.endings[0].sample:
            blocks.append(Note(say("predict.empty-leaf")))
        best = max(e.value for e in equations)
        if sum(e.value >= best - TIE for e in equations) > 1:
            blocks.append(Note(say("predict.class-tie", outcome=outcome)))
        formulas = [e.written(say.digits) for e in equations if e.value or len(equations) <= 3]
        if len(self.endings) == 1:
            formulas = [
                Formula(Words(scene.table.target.name), (("=", Stressed(Words(outcome), True)),))
            ]
        told = {"target": scene.table.target.name, "outcome": outcome, "truth": self.truth}
        key = "predict.is" if self.truth is None else "predict.is-against"
        return say(key, **told), say("predict.is?", **told), [*blocks, Band(tuple(formulas))]

    def _endings(self, scene: Scene) -> Grid:
        say = scene.say
        heaviest = sorted(self.endings, key=lambda node: -self.forecast.visits[node.id].weights[0])
        shown = sorted(heaviest[:MOST_ENDINGS_LISTED], key=lambda node: node.id)
        rows = []
        for node in shown:
            votes = scene.rows(voter(self.tree, node))
            said = scene.counts(votes) or (scene.number(node.prediction),)
            rows.append(
                GridRow((conditions(scene, node), scene.count(self.weight(scene, node)), *said))
            )
        names = [chip.text for chip in scene.classes] or [say("term.mean")]
        if len(shown) < len(self.endings):
            rest = say("grow.others", n=len(self.endings) - len(shown))
            rows.append(GridRow((rest, *["⋯"] * (len(names) + 1))))
        return Grid((say("predict.ends-at"), say("grow.weight"), *names), tuple(rows), compact=True)

    def sums(self, scene: Scene) -> list[Equation]:
        """For each class, Σ weight × the class's share at that ending; or Σ weight × mean."""
        weights = [Count(self.weight(scene, node)) for node in self.endings]

        def total(answers: Iterable[Expression]) -> Expression:
            return abridged([Times(w, a) for w, a in zip(weights, answers, strict=True)], 5)

        if scene.is_regression:
            means = (Result("c", Given(node.prediction)) for node in self.endings)
            return [Equation(Words(scene.table.target.name), total(means))]
        votes = [shares_of(scene.rows(voter(self.tree, node)).counts) for node in self.endings]
        return [
            Equation(call("P", Words(name)), total(shares[k] for shares in votes))
            for k, name in enumerate(scene.table.classes)
        ]
