"""The lesson on one prediction: a test a step, and then the sum over where the row ended."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ...maths.formula import Count, Equation, Share, Times, abridged, shares_of
from ...maths.numbers import Amount
from ...steps import blocks as b
from ...steps.blocks import Block, Note, Panel, Slide
from ...steps.lesson import ListedLesson
from ...tables.columns import UNSEEN
from ...trees.implied import Implied
from ...trees.new_rows import Query
from ...trees.splits import UNKNOWN
from ...trees.targets import TIE
from ...trees.tree import Node, Tree
from ...wording import Message, Voice
from ..plane import plane
from ..scene import Scene
from ..telling.splits import shown_value
from ..tree_views import tree_around

RESULT = "result"
MOST_ENDINGS_LISTED = 6
MOST_VALUES_SHOWN = 8
MOST_BRANCHES_LISTED = 5

Told = tuple[str, str, list[Block]]  # a headline, its question, and the working


class Predicting(ListedLesson):
    def __init__(self, tree: Tree, query: Query, row: int | None = None) -> None:
        """`row` is where the query stands in the tree's own table, if it does."""
        self.tree, self.query, self.row = tree, query, row
        self.forecast = query.forecast(tree)
        self.endings = [node for node, _, _ in self.forecast.endings(tree.root)]
        reached = (tree.nodes[id_] for id_ in self.forecast.arrivals)
        self.tests = {node: node.split for node in reached if node.split}
        super().__init__([*map(tree.name, self.tests), RESULT])

    def _about(self, scene: Scene, node: Node) -> dict[str, str]:
        split, texts = self.tests[node], list(self.query.texts)
        told, values = scene.telling(split.test), self._seen_by(node)
        if self._is_filled(node):
            texts[split.attribute] = told.column.shown(values[split.attribute])
        return {"name": told.subject(split.cut), "value": told.value(split.cut, values, texts)}

    def _is_filled(self, node: Node) -> bool:
        split = self.tests[node]
        return split.stand_in is not None and math.isnan(self.query.values[split.attribute])

    def _seen_by(self, node: Node) -> list[float]:
        split, values = self.tests[node], list(self.query.values.tolist())
        if self._is_filled(node):
            values[split.attribute] = split.stand_in
        return values

    def _is_unknown(self, node: Node) -> bool:
        return bool(self.tests[node].branches(lambda a: self.query.values[a : a + 1]) == UNKNOWN)

    def notices(self, scene: Scene, *nodes: Node) -> list[Message]:
        """A value that one of these tests had no branch for, or had never seen."""
        notices = []
        for node in nodes or self.tests:
            test = self.tests[node].test
            if node in self.endings:
                notices.append(Message("predict.no-branch-note", **self._about(scene, node)))
            elif self._is_filled(node):
                notices.append(Message("predict.filled-note", **self._about(scene, node)))
            elif not test.column.is_numeric and self.query.values[test.attribute] == UNSEEN:
                notices.append(Message("predict.unseen-note", **self._about(scene, node)))
        table = self.tree.table
        if isinstance(table, Implied) and table.uncounted and len(self.endings) > 1 and not nodes:
            notices.append(Message("given.leaves-count-once"))
        return notices

    def step(self, name: str, say: Voice) -> Slide:
        scene = Scene(self.tree, say)
        node = None if name == RESULT else list(self.tests)[self.find(name)]
        headline, question, blocks = self._test(scene, node) if node else self._result(scene)
        plot = plane(scene, mark=self.query.values.tolist()) if len(self.endings) == 1 else None
        values = self._values(scene, node)

        def left(*, asking: bool = False) -> tuple[Panel]:
            hint = say("predict.weights-hint") if len(self.endings) > 1 else ""
            return (Panel(say("grow.tree"), (self._view(scene, node, asking),), hint),)

        return Slide(
            name,
            scene.condition(node) if node else say("predict.result"),
            headline,
            left(),
            (Panel("", (values, *([plot] if plot else []), *blocks)),),
            scene.legend,
            layout="even",
            question=question,
            left_if_asked=lambda: left(asking=True),
            right_if_asked=Panel("", (values, self._branches(scene, node))) if node else None,
            node=(node or self.endings[0]).id,
        )

    def _values(self, scene: Scene, node: Node | None) -> b.Grid:
        """The row itself. Of a wide one, the attributes that are tested come first."""
        now = self.tests[node].test.attributes if node else ()
        tested = (a for split in self.tests.values() for a in split.test.attributes)
        ordered = list(dict.fromkeys([*now, *tested, *range(len(self.query.texts))]))
        shown = sorted(ordered[:MOST_VALUES_SHOWN])
        columns, row = scene.table.attributes, self.query
        texts = {a: shown_value(columns[a], row.values[a], row.texts[a]) for a in shown}
        cells = (b.Chip(text, None) if a in now else text for a, text in texts.items())
        return b.grid(map(scene.name, shown), cells)

    def _view(self, scene: Scene, node: Node | None, asking: bool) -> b.TreeView:
        """Lit as far as the row has come."""
        tests = [test.id for test in self.tests]
        passed = {None, *(tests[: tests.index(node.id) + (not asking)] if node else tests)}

        def lit(id_: int, drawn: b.DrawnNode) -> b.DrawnNode:
            here, caption = self.tree.nodes[id_], ""
            reached = id_ in self.forecast.arrivals and here.parent in passed
            if reached and here.split is None and len(self.endings) > 1:
                caption = "×" + scene.count(self.weight(scene, here))
            current = here is node if node else here in self.endings
            return replace(drawn, lit=reached, current=current, caption=caption)

        return tree_around(scene, node or self.endings[0], lit)

    def _shares(self, scene: Scene, node: Node) -> list[Share]:
        sizes = [part.weight for part in scene.rows(node).parts(self.tests[node])[0]]
        return shares_of(sizes if any(sizes) else [Fraction(1)] * len(sizes))

    def weight(self, scene: Scene, node: Node) -> Amount:
        """The product of r̃ᵥ at each test on the way whose value was unknown."""
        weight: Amount = Fraction(1)
        for parent, child in pairwise(self.tree.path(node)):
            if self._is_unknown(parent):
                weight *= self._shares(scene, parent)[child.branch].value
        return weight

    def _test(self, scene: Scene, node: Node) -> Told:
        say, split, told = scene.say, self.tests[node], self._about(scene, node)
        taken = [c for c in self.tree.children(node) if c.id in self.forecast.arrivals]
        question = say("predict.test?", **told)
        notes: list[Block] = [Note(say.tell(m), "verdict") for m in self.notices(scene, node)]
        if not taken:
            return say("predict.no-branch", **told), question, [self._branches(scene, node), *notes]
        if not self._is_unknown(node):
            if taken[0].split is None:
                outcome = scene.target.outcome(taken[0].prediction).text
                note = say("predict.reaches-leaf", outcome=outcome)
            else:
                note = say("predict.reaches-test", name=scene.subject(taken[0].split))
            working = scene.telling(split.test).working(split.cut, self._seen_by(node))
            headline = say(
                "predict.test", branch=scene.branch_label(split, taken[0].branch), **told
            )
            return (
                headline,
                question,
                [self._branches(scene, node, taken), *notes, Note(note, "verdict"), *working],
            )
        here, shares = Count(self.weight(scene, node)), self._shares(scene, node)
        parts, lines = scene.rows(node).parts(split)[0], []
        for v in (child.branch for child in taken):
            there = Equation("w", Times(here, shares[v])).written(scene.number, ending="fraction")
            chips = scene.target.chips(parts[v], most=5)
            lines.append(b.LedgerLine(scene.branch_label(split, v), chips, formulas=(there,)))
        heads = (told["name"], say("predict.training-rows"), say("predict.weight-there"))
        notes = [b.Ledger(heads, (), tuple(lines)), Note(say("predict.fan-note"), "aside")]
        return say("predict.fan", n=len(taken), **told), question, notes

    def _branches(self, scene: Scene, node: Node, taken: Sequence[Node] = ()) -> b.Grid:
        """Of very many, those around the one that is taken."""
        say, children = scene.say, self.tree.children(node)
        start = max(0, (taken[0].branch if taken else 0) + 1 - MOST_BRANCHES_LISTED)
        rows = (
            b.GridRow(
                (
                    scene.branch_label(self.tests[node], child.branch),
                    scene.target.chips(scene.rows(child), most=6),
                    scene.name(child.split.attribute) + "?"
                    if child.split
                    else scene.target.outcome(child.prediction, hollow=not child.sample),
                ),
                lit=child in taken,
            )
            for child in children[start : start + MOST_BRANCHES_LISTED]
        )
        heads = (say("predict.branch"), say("predict.training-rows"), say("predict.leads-to"))
        return b.Grid(heads, tuple(rows), compact=True)

    def _result(self, scene: Scene) -> Told:
        say, prediction, sums = scene.say, self.forecast.predictions().item(), self.sums(scene)
        outcome = scene.target.outcome(prediction).text
        notices = list(map(say.tell, self.notices(scene)))
        if len(self.endings) == 1 and not self.endings[0].sample and not self.tree.is_given:
            notices.append(say("predict.empty-leaf"))
        if sum(e.value >= max(e.value for e in sums) - TIE for e in sums) > 1:
            notices.append(say("predict.class-tie", outcome=outcome))
        formulas = [e.written(scene.number) for e in sums if e.value or len(sums) <= 3]
        if len(self.endings) == 1:
            formulas = [scene.target.says(prediction)]
        truth = None if self.row is None else scene.table.target.label(self.row)
        told = {"target": scene.table.target.name, "outcome": outcome, "truth": truth}
        key = "predict.is" if truth is None else "predict.is-against"
        blocks = [self._endings(scene), *map(Note, notices), b.Formulas(tuple(formulas))]
        return say(key, **told), say("predict.is?", **told), blocks

    def _endings(self, scene: Scene) -> Block:
        say, target, rows = scene.say, scene.target, []
        heaviest = sorted(
            self.endings, key=lambda node: -self.forecast.arrivals[node.id].weights[0]
        )
        for node in sorted(heaviest[:MOST_ENDINGS_LISTED], key=self.endings.index):
            votes = target.counts(scene.rows(self.tree.voter(node)))
            notices = votes or (target.outcome(node.prediction).text,)
            rows.append((scene.conditions(node), scene.count(self.weight(scene, node)), *notices))
        names = [chip.text for chip in target.classes] or [say("term.mean")]
        if len(rows) < len(self.endings):
            rest = say("grow.others", n=len(self.endings) - len(rows))
            rows.append((rest, "⋯", *["⋯"] * len(names)))
        return b.grid((say("predict.ends-at"), say("grow.weight"), *names), *rows)

    def sums(self, scene: Scene) -> list[Equation]:
        """For each class, Σ weight × the class's share at that ending; or Σ weight × mean."""
        weights = [Count(self.weight(scene, node)) for node in self.endings]
        votes = map(scene.votes, self.endings)
        answers = map(scene.target.answers, votes, (node.prediction for node in self.endings))
        return [
            Equation(notices[0][0], abridged(list(map(Times, weights, (a for _, a in notices))), 5))
            for notices in zip(*answers, strict=True)
        ]
