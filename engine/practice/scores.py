"""A model's scores as questions, and the slips that students make in them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..evaluation.assessment import Assessment, predicted
from ..evaluation.importance import attributes_at, gain_at
from ..evaluation.models import Model, TreeModel
from ..evaluation.scores import Confusion
from ..lessons.evaluating import formulas
from ..lessons.evaluating.importance import attribute_share, attribute_sum
from ..lessons.evaluating.matrix import matrix_grid
from ..maths import formula as f
from ..maths.formula import ONE, TWO, Divide, Equation, Sum
from ..steps.blocks import Block
from ..wording import InputError, Voice
from .quantities.question import Question, Slip

OF_A_MATRIX = ("accuracy", *formulas.RATES)
OF_A_TEST = (*OF_A_MATRIX, "importance")


def score_question(
    assessment: Assessment,
    quantity: str,
    attribute: str | None,
    say: Voice,
    positive: int | None = None,
) -> Question:
    model, matrix = assessment.model, assessment.scores
    if quantity not in OF_A_TEST:
        raise InputError("setting.not-one-of", name="quantity", value=quantity, allowed=OF_A_TEST)
    if not model.trees:
        raise InputError("ensemble.no-trees")
    tree = model.trees[0][0]
    if quantity == "importance":
        tested = None if attribute is None else model.table.attribute(attribute)
        return Importance(tree, tree.root, quantity, tested, say=say, model=model)
    training = predicted(model, model.training).scores
    if not (isinstance(matrix, Confusion) and isinstance(training, Confusion)):
        raise InputError("evaluate.needs-classes", quantity=quantity)
    is_alike = list(training.classes) == list(matrix.classes[: len(training.classes)])
    return Score(
        tree,
        tree.root,
        quantity,
        say=say,
        matrix=replace(matrix, classes=assessment.table.shown(say).classes),
        positive=assessment.table.positive if positive is None else positive,
        training=training if is_alike else None,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Score(Question):
    """Read off `matrix`. That of the `training` rows has its classes in the same order."""

    matrix: Confusion
    positive: int
    training: Confusion | None = None
    is_in_round: bool = True  # no other convention grows the same trees
    role = "score"
    has_unit = False

    def refuse_if_undefined(self) -> None:
        if self._line(self.matrix, self.positive) is None:
            name = self.matrix.classes[self.positive]
            raise InputError(f"evaluate.{self.quantity}-undefined", name=name)

    def _line(self, matrix: Confusion, positive: int, quantity: str = "") -> Equation | None:
        rate = formulas.RATES.get(quantity or self.quantity)
        return rate(matrix, positive) if rate else formulas.accuracy(matrix)

    @property
    def term(self) -> str:
        return "test-accuracy" if self.quantity == "accuracy" else self.quantity

    @property
    def text(self) -> str:
        key = "evaluate.score?" if self.quantity == "accuracy" else "evaluate.rate?"
        name = self.matrix.classes[self.positive]
        return self.say(key, term=self.say(f"term.{self.term}"), name=name)

    @cached_property
    def answers(self) -> list[Equation]:
        return list(filter(None, [self._line(self.matrix, self.positive)]))

    def earlier_lines(self) -> list[Equation]:
        rates = ("precision", "recall") if self.quantity == "f1" else ()
        return list(filter(None, (self._line(self.matrix, self.positive, r) for r in rates)))

    def counts_hint(self) -> list[Block]:
        return [matrix_grid(self.matrix, self.say)]

    def slips(self) -> Iterator[Slip]:
        for code, line, details in self._wrong_lines():
            if line is not None:
                yield Slip(code, replace(line, name=self.answers[0].name), details)

    def _wrong_lines(self) -> Iterator[tuple[str, Equation | None, dict[str, object]]]:
        matrix, k, right = self.matrix, self.positive, self.answers[0]
        if other := {"precision": "recall", "recall": "precision"}.get(self.quantity):
            yield f"{other}-instead", self._line(matrix, k, other), {}
            yield "transposed", self._line(replace(matrix, weights=matrix.weights.T), k), {}
        for code, name in enumerate(matrix.classes):
            yield "other-positive", self._line(matrix, code), {"name": name}
        if self.training is not None and k < len(self.training.classes):
            yield "training-rows", self._line(self.training, k), {}
        if self.quantity == "accuracy":
            yield "error-rate", replace(right, expression=f.minus(ONE, right.expression)), {}
        if len(rates := self.earlier_lines()) == 2:
            mean = Divide(Sum(rate.result("rate") for rate in rates), TWO)
            yield "mean-of-rates", replace(right, expression=mean), {}


@dataclass(frozen=True, eq=False, kw_only=True)
class Importance(Question):
    model: Model
    is_in_round: bool = True
    role = "importance"
    needs = ("attribute",)
    has_unit = False

    @property
    def text(self) -> str:
        name = self.model.table.shown(self.say).attributes[self.attribute or 0].name
        return self.say("evaluate.importance?", name=name)

    @cached_property
    def answers(self) -> list[Equation]:
        return [attribute_share(self.model, self.attribute or 0, self.say)]

    def earlier_lines(self) -> list[Equation]:
        return [attribute_sum(self.model, self.attribute or 0, self.say)]

    def slips(self) -> Iterator[Slip]:
        right = self.answers[0]
        yield Slip("not-scaled", replace(right, expression=self.earlier_lines()[0].expression))
        if isinstance(self.model, TreeModel) and self.tree.forks:
            gains = {node: f.rounded(gain_at(node)) for node in self.tree.forks}
            own = [gain for node, gain in gains.items() if self.attribute in attributes_at(node)]
            share = Divide(f.abridged(own), f.abridged(list(gains.values())))
            yield Slip("unweighted-nodes", replace(right, expression=share))
