"""The question that the address names, and a picker for each of its parts."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from engine.evaluation.assessment import Assessment
from engine.lessons.ensembles.lesson import EnsembleLesson
from engine.lessons.scene import Scene
from engine.practice.quantities.of_pruning import PruningSide
from engine.practice.quantities.question import Question
from engine.practice.quantities.worked import OfTest
from engine.practice.questions import quantities
from engine.practice.rounds import round_quantities, round_question
from engine.practice.scores import OF_A_TEST, score_question
from engine.trees.tree import Node, Tree
from engine.wording import InputError, Voice, catalogue

from ..screen.controls import SET
from ..screen.screen import Screen
from ..stage.nodes import picked_node

MOST_LISTED = 200


class Asking:
    """`node` is the one whose rows stand beside the question."""

    def __init__(self, screen: Screen, tree: Tree) -> None:
        self.screen = screen
        self.tree = tree
        self.node = tree.root
        self.pickers: list[str] = []

    def pick(self, name: str, options: dict[str, str], default: str | None = None) -> str:
        value = self.screen.choice(name, options, default)
        self.pickers.append(SET.select(name, self.screen.say(f"practice.{name}"), options, value))
        return value

    def about_tree(self) -> Question:
        self._pick_node()
        quantity = self.pick("quantity", self._offered(), self._usual_quantity())
        return self._at_node(quantity, self.screen.say, is_in_round=False)

    def about_round(self, lesson: EnsembleLesson, number: int) -> Question:
        """One of the round's own quantities, or of its tree's."""
        say, table = self.screen.say, lesson.ensemble.table
        rounds = {str(r.number): say("ensemble.round", m=r.number) for r in lesson.rounds}
        self.pickers.append(SET.select("round", say("ensemble.round-head"), rounds, str(number)))
        of_class = None
        if len(lesson.rounds[0].trees) > 1:
            names = dict(zip(table.classes, table.shown(say).classes, strict=True))
            of_class = self.pick("class", names)
        self.tree = lesson.round_numbered(number, of_class).as_grown
        own = round_quantities(lesson)
        offered = {name: say(f"ensemble.quantity-{name}") for name in own}
        quantity = self.pick("quantity", offered | self._offered() | offered)
        if quantity not in own:
            self._pick_node()
            return self._at_node(quantity, lesson.finer(say), is_in_round=True)
        self.tree = lesson.scene(say).tree
        self.node = self.tree.root
        row = self._pick_row(self.node) if own[quantity].needs else None
        return round_question(lesson, say, quantity, number, row=row, of_class=of_class)

    def about_test(self, assessment: Assessment) -> Question:
        """A regression has no matrix to read."""
        say, table = self.screen.say, assessment.table
        offered = OF_A_TEST if assessment.tested.is_classes else ("importance",)
        terms = {name: "test-accuracy" if name == "accuracy" else name for name in offered}
        quantity = self.pick("quantity", {name: say(f"term.{terms[name]}") for name in offered})
        if quantity == "importance":
            pairs = zip(table.attributes, table.shown(say).attributes, strict=True)
            names = {own.name: shown.name for own, shown in pairs}
            first = table.attributes[int(assessment.importance.argmax())].name
            return score_question(assessment, quantity, self.pick("attribute", names, first), say)
        if quantity == "accuracy":
            return score_question(assessment, quantity, None, say)
        names = dict(zip(table.classes, table.shown(say).classes, strict=True))
        positive = self.pick("class", names, table.classes[table.positive])
        return score_question(assessment, quantity, None, say, table.classes.index(positive))

    def _pick_node(self) -> None:
        self.node, picker = picked_node(self.screen, self.tree, leaves=True)
        self.pickers.append(picker)

    def _pick_row(self, node: Node) -> str:
        """The lightest come first, since they are the ones that were shared out."""
        rows = node.sample.rows[node.sample.weights.argsort(kind="stable")][:MOST_LISTED]
        ids = (self.tree.table.ids[row] for row in rows.tolist())
        return self.pick("row", {id_: id_ for id_ in ids})

    def _offered(self) -> dict[str, str]:
        say, tree = self.screen.say, self.tree

        def words(name: str, kind: type[Question]) -> str:
            if kind is PruningSide:
                side = PruningSide(tree, tree.root, name, say=say).side_name
                return say("practice.quantity-pruning", side=side)
            if (key := f"practice.quantity-{name}") in catalogue():
                return say(key)
            return say(f"term.{kind(tree, tree.root, name, 0).term if name == 'gain' else name}")

        kinds = ((name, each[0]) for name, each in quantities(tree).items())
        return {name: words(name, kind) for name, kind in kinds if kind.is_of_use(tree)}

    def _usual_quantity(self) -> str:
        scene = Scene(self.tree, self.screen.say)
        _, remaining, gain = scene.criterion.quantities
        score = remaining if scene.measure(self.node).lower_is_better else gain
        return "gain-ratio" if self.tree.rules.by_ratio else score

    def _at_node(self, quantity: str, say: Voice, *, is_in_round: bool) -> Question:
        tree, node, kinds = self.tree, self.node, quantities(self.tree)[quantity]

        def ask(
            kind: type[Question], attribute: int | None = None, row: int | None = None
        ) -> Question:
            return kind(tree, node, quantity, attribute, None, row, say, is_in_round)

        if "row" in kinds[-1].needs:
            return ask(kinds[-1], row=int(tree.table.rows([self._pick_row(node)])[0]))
        if "attribute" not in kinds[-1].needs:
            return ask(kinds[-1])
        asked: dict[str, Question] = {}
        for test in tree.rules.tests:
            with suppress(InputError):  # as of a threshold, where there are no numbers
                asked[test.name] = ask(kinds[-1], test.attribute)
        names = {name: Scene(tree, say).name(q.attribute or 0) for name, q in asked.items()}
        if len(kinds) > 1:
            asked[" "], names[" "] = ask(kinds[0]), say("practice.node-itself")
        first = node.splittable[0].test.name if node.splittable else None
        question = asked[self.pick("attribute", names, first)]
        if not (isinstance(question, OfTest) and question.has_cuts and question.cuts.test.signs):
            return question
        cuts = question.cuts.some(range(min(len(question.cuts), MOST_LISTED)))
        labels = {c.test.cut_name(c.cut): question.scene.label(c) for c in cuts}
        return replace(
            question, cut=self.pick("cut", {"": say("practice.best-cut"), **labels}) or None
        )
