"""Given a tree and new rows, of which one lacks a value: their classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from ...lessons.predicting.row import Predicting
from ...practice.quantities.of_node import LeafClass
from ...practice.quantities.question import Checked
from ...steps.blocks import Block, Formulas, Grid, Note, TreeView, grid
from ...trees.new_rows import query_of_row
from ..order import Order
from ..subject import Asked, Item
from .drawing import NO, YES, Leaf, Lots, Values
from .kind import ShortKind

MARGIN = Fraction(1, 8)  # between the two classes' shares


@dataclass(frozen=True, eq=False)
class RowClass(LeafClass):
    role = "row-class"

    @cached_property
    def lesson(self) -> Predicting:
        return Predicting(self.tree, query_of_row(self.tree.table, self.row or 0))

    @property
    def text(self) -> str:
        return self.say("paper.ask-class", id=self.tree.table.ids[self.row or 0])

    @property
    def prediction(self) -> str:
        return self.tree.table.classes[int(self.lesson.forecast.predictions().item())]

    def judged(self, name: str) -> Checked:
        super().judged(name)  # it refuses what is no class
        target = self.tree.table.target
        return Checked(target.code(name) == target.code(self.prediction), self.prediction)

    def rule_hint(self) -> list[Block]:
        is_shared = len(self.lesson.endings) > 1
        return [Note(self.say("paper.hint-missing" if is_shared else "paper.hint-class"), "aside")]

    def counts_hint(self) -> list[Block]:
        scene, say = self.scene, self.say
        lines = (
            (
                scene.conditions(leaf),
                scene.count(self.lesson.weight(scene, leaf)),
                *scene.target.counts(scene.rows(leaf)),
            )
            for leaf in self.lesson.endings
        )
        return [grid((say("predict.ends-at"), say("grow.weight"), *self.count_heads), *lines)]

    def solution(self, *, whole: bool = True) -> list[Block]:
        answer = Note(self.say("practice.answer-is", names=[self.prediction]))
        if len(self.lesson.endings) == 1:
            return [Note(self.scene.conditions(self.lesson.endings[0]), "aside"), answer]
        sums = tuple(line.written(self.scene.number) for line in self.lesson.sums(self.scene))
        return [*(self.counts_hint() if whole else ()), Formulas(sums), answer]


class Classify(ShortKind):
    name = "classify"
    rows = range(2, 7)

    @classmethod
    def rows_for(cls, points: Fraction) -> int:
        return max(2, min(5, round(points)))

    @classmethod
    def draws(cls, order: Order, lots: Lots) -> Iterator[Self]:
        """Each whole row ends in a leaf of its own. The last lacks what the root tests."""
        while True:
            leaves = lots.leaves()
            ends = lots.shuffled(leaves)[: order.request.rows - 1]
            lacking = (None, lots.below(2), lots.below(2))
            if (label := _clear_class(leaves, lacking)) is not None:
                new = [*((lots.row_for(leaf), leaf.label) for leaf in ends), (lacking, label)]
                yield cls(lots.of_tree(leaves, new), order.say)

    def asked(self, features: frozenset[str]) -> list[Asked]:
        return [Asked("row-class", "r", id_) for id_ in self.settings.validation]

    def item(self, asked: Asked) -> Item:
        row = int(self.tree.table.rows([asked.attribute])[0])
        question = RowClass(self.tree, self.tree.root, asked.quantity, row=row, say=self.say)
        label = self.say("paper.label-class", id=asked.attribute)
        query = question.lesson.query
        values = zip(self.tree.table.attributes, query.texts, strict=True)
        place = {"row": ",".join(f"{column.name}={text or '?'}" for column, text in values)}
        return Item(question, "", label, label, "predict", place)

    def about(self, *, is_invented: bool) -> list[str]:
        return [*super().about(is_invented=is_invented), self.counts_note()]

    def given(self) -> list[Grid | TreeView]:
        return [self.tree_view(counts=True), self.new_rows(classes=False)]


def _clear_class(leaves: list[Leaf], lacking: Values) -> int | None:
    """Where the leaves that it reaches disagree, and their shares and their labels vote alike."""
    by_shares = by_labels = Fraction()
    labels = set()
    total = sum(sum(leaf.counts) for leaf in leaves)
    for value in range(3):
        weight = Fraction(sum(sum(x.counts) for x in leaves if x.values[0] == value), total)
        leaf = next(leaf for leaf in leaves if leaf.takes((value, *lacking[1:])))
        by_shares += weight * Fraction(leaf.counts[YES] - leaf.counts[NO], sum(leaf.counts))
        by_labels += weight if leaf.label == YES else -weight
        labels.add(leaf.label)
    if len(labels) == 1 or by_shares * by_labels <= 0 or abs(by_shares) < MARGIN:
        return None
    return YES if by_shares > 0 else NO
