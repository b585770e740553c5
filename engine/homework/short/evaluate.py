"""Given a tree and test rows: the confusion matrix, precision, recall and F1."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from ...evaluation.scores import Confusion
from ...lessons.evaluating import formulas
from ...maths.formula import Equation
from ...practice.quantities.question import Question, Slip
from ...practice.scores import Score
from ...steps.blocks import Block, Grid, Note, Panel, Slide, TreeView, grid
from ...trees.predict import Evaluation
from ..order import Order
from ..subject import Asked, Item
from .drawing import NO, YES, Lots
from .kind import ShortKind
from .whole_number import WholeNumber

# Whether the true class, and the predicted one, is the positive one.
CELLS = {"tp": (True, True), "fn": (True, False), "fp": (False, True), "tn": (False, False)}
RATES = ("precision", "recall", "f1")


@dataclass(frozen=True, eq=False, kw_only=True)
class Cell(WholeNumber):
    matrix: Confusion
    positive: int
    role = "cell"

    @property
    def codes(self) -> list[int]:
        return [self.positive if is_ else 1 - self.positive for is_ in CELLS[self.quantity]]

    @property
    def label(self) -> str:
        true, predicted = (self.tree.table.classes[code] for code in self.codes)
        return self.say("paper.label-cell", cell=self.quantity.upper(), true=true, said=predicted)

    @property
    def text(self) -> str:
        return self.say("paper.ask-cell", label=self.label)

    def _line(self, true: int, predicted: int) -> Equation:
        count = formulas.count(self.matrix.weights.item(true, predicted))
        return Equation(self.quantity.upper(), count)

    @cached_property
    def answers(self) -> list[Equation]:
        return [self._line(*self.codes)]

    def slips(self) -> Iterator[Slip]:
        yield Slip("transposed", self._line(*reversed(self.codes)))

    def rule_hint(self) -> list[Block]:
        return [Note(self.say("paper.hint-cell"), "aside")]

    def counts_hint(self) -> list[Block]:
        return [_predictions(self)]


def _predictions(question: Question) -> Grid:
    tree, say = question.tree, question.say
    rows, classes = tree.held_out.rows.tolist(), tree.table.classes
    predicted = Evaluation(tree, tree.held_out).predictions().tolist()
    return grid(
        (tree.table.id_name or "", *(tree.table.ids[row] for row in rows)),
        (say("paper.true"), *(tree.table.target.label(row) or "" for row in rows)),
        (say("paper.predicted"), *(classes[int(code)] for code in predicted)),
    )


class Evaluate(ShortKind):
    name = "evaluate"
    rows = range(7, 21)

    @classmethod
    def rows_for(cls, points: Fraction) -> int:
        return 7 if points < 4 else 10 if points < 8 else 12

    @classmethod
    def draws(cls, order: Order, lots: Lots) -> Iterator[Self]:
        """No cell is empty, and precision differs from recall, so that a slip shows."""
        cells = [(YES, YES), (YES, NO), (NO, YES), (NO, NO)]
        while True:
            rest = (lots.one_of([*cells, *cells[::3]]) for _ in range(order.request.rows - 5))
            outcomes = lots.shuffled([cells[0], *cells, *rest])
            tp, fn, fp, tn = map(outcomes.count, cells)
            if fn != fp and tp != tn and tp + tn > fn + fp:
                leaves = lots.leaves()
                ends = (lots.one_of([x for x in leaves if x.label == said]) for _, said in outcomes)
                new = [(lots.row_for(x), true) for x, (true, _) in zip(ends, outcomes, strict=True)]
                yield cls(lots.of_tree(leaves, new), order.say)

    @cached_property
    def matrix(self) -> Confusion:
        tree, rows = self.tree, self.tree.held_out
        truth, predicted = tree.rules.target.truth[rows.rows], Evaluation(tree, rows).predictions()
        return Confusion.of(tree.table.classes, truth, predicted, rows.weights)

    def asked(self, features: frozenset[str]) -> list[Asked]:
        return [Asked(quantity, "r") for quantity in (*CELLS, *RATES)]

    def item(self, asked: Asked) -> Item:
        kind, tree = Cell if asked.quantity in CELLS else Score, self.tree
        question = kind(
            tree,
            tree.root,
            asked.quantity,
            say=self.say,
            matrix=self.matrix,
            positive=tree.table.positive,
        )
        if isinstance(question, Cell):
            return Item(question, "", question.label, asked.quantity.upper(), "evaluate", {})
        label = self.scene.term(asked.quantity)
        return Item(question, "", label, label, "evaluate", {})

    def in_practice(self, turn: int) -> list[Asked]:
        quantities = [("tp", "fp", "precision"), ("tp", "fn", "recall")][turn % 2]
        return [Asked(quantity, "r") for quantity in quantities]

    def tasks(self, features: frozenset[str]) -> list[str]:
        table = self.tree.table
        return [self.say("paper.task-evaluate", name=table.classes[table.positive])]

    def given(self) -> list[Grid | TreeView]:
        return [self.tree_view(counts=False), self.new_rows(classes=True)]

    def working(self, features: frozenset[str]) -> Iterator[Slide | Panel]:
        rates = [self.item(Asked(quantity, "r")).question for quantity in RATES]
        lines = (block for rate in rates for block in rate.solution(whole=False))
        yield Panel("", [_predictions(rates[0]), *rates[0].counts_hint(), *lines])
