"""The quantities of one round of an ensemble, and the slips that students make in them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from ...ensembles.adaboost import AdaBoost, AdaRound
from ...lessons.ensembles.adaboost import AdaBoostLesson, RoundWorking
from ...lessons.ensembles.bagging import BaggingLesson
from ...lessons.ensembles.boosting import BoostingLesson
from ...lessons.ensembles.lesson import EnsembleLesson
from ...lessons.ensembles.xgboost import XGBoostLesson
from ...maths import formula as f
from ...maths.formula import ONE, Count, Divide, Equation, Expression, Log, Times
from ...tables.table import Floats
from ...wording import InputError
from ..answers import Answer
from .question import Question, Slip
from .slips import in_base


@dataclass(frozen=True, eq=False, kw_only=True)
class OfRound(Question):
    """Its tree is the table's own target as one leaf. `of_class` picks a tree of the round."""

    lesson: EnsembleLesson
    number: int
    of_class: int | None = None

    @classmethod
    def suits(cls, lesson: EnsembleLesson) -> bool:
        raise NotImplementedError

    def refuse_if_undefined(self) -> None:
        ensemble = self.lesson.ensemble
        self.lesson.round_numbered(self.number)
        if self.row is not None and self.row not in ensemble.training.rows:
            raise InputError("practice.row-absent", id=ensemble.table.ids[self.row])

    @property
    def text(self) -> str:
        id_ = "" if self.row is None else self.tree.table.ids[self.row]
        question = self.say(f"ensemble.ask-{self.quantity}", m=self.number, id=id_)
        return self.lesson.of_class(self.scene, self.of_class, question)

    def own_slips(self) -> Iterator[Slip]:
        return iter(())

    def slips(self) -> Iterator[Slip]:
        yield from self.own_slips()
        for n in (self.number - 1, self.number + 1):
            with suppress(InputError):
                yield Slip("other-round", replace(self, number=n).answers[0], {"n": n})


class WeightedError(OfRound):
    """A slip in e or in α is carried through the later lines, as the student carries it."""

    role = "error"

    @classmethod
    def suits(cls, lesson: EnsembleLesson) -> bool:
        return isinstance(lesson, AdaBoostLesson)

    @cached_property
    def working(self) -> RoundWorking:
        ensemble, round_ = self.lesson.ensemble, self.lesson.round_numbered(self.number)
        assert isinstance(ensemble, AdaBoost) and isinstance(round_, AdaRound)
        return RoundWorking(ensemble, round_, self.say.book)

    def line_of(self, working: RoundWorking) -> Equation:
        line: Equation = getattr(working, self.role)
        return line

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.line_of(self.working)]

    def with_(self, name: str, expression: Expression) -> RoundWorking:
        return self.working.but(
            **{name: replace(getattr(self.working, name), expression=expression)}
        )

    def mistaken(self) -> dict[str, RoundWorking]:
        right = self.working
        found = {"accuracy-instead": self.with_("error", f.minus(ONE, right.error.expression))}
        for earlier in right.ensemble.rounds[: self.number - 1][-1:]:
            found["earlier-not-normalised"] = right.but(weights=right.weights * earlier.z)
        return found

    def own_slips(self) -> Iterator[Slip]:
        counts, wrong = self.lesson.ensemble.training.weights, self.working.round.wrong
        unweighted = Divide(Count(round(counts[wrong].sum())), Count(round(counts.sum())))
        changed = {"error-unweighted": self.with_("error", unweighted), **self.mistaken()}
        return (Slip(code, self.line_of(working)) for code, working in changed.items())


class Alpha(WeightedError):
    role = "alpha"
    upside_down: ClassVar[str] = "ratio-upside-down"

    def refuse_if_undefined(self) -> None:
        super().refuse_if_undefined()
        if "alpha" not in self.lesson.phases_of(self.lesson.round_numbered(self.number)):
            raise InputError("ensemble.no-such-value", m=self.number)

    def mistaken(self) -> dict[str, RoundWorking]:
        right = self.working
        alpha = right.alpha.expression
        odds = next(part for part in alpha.walk() if isinstance(part, Log))
        return {
            "no-half": self.with_("alpha", alpha.parts[1]),
            "log2-for-ln": self.with_("alpha", in_base(2)(alpha)),
            "log10-for-ln": self.with_("alpha", in_base(10)(alpha)),
            "no-classes-term": self.with_("alpha", Times(f.HALF, odds)),
            self.upside_down: self.with_("alpha", f.negative(alpha)),
            "only-wrong-rows": right.but(factors=(ONE, right.factors[1])),
        }


class Normaliser(Alpha):
    role = "z"
    upside_down = "exponent-sign"


class NextWeight(Normaliser):
    """A row's, after the round's update."""

    role = "weight"
    needs = ("row",)

    def line_of(self, working: RoundWorking) -> Equation:
        return working.next_weight(int(working.ensemble.training.rows.searchsorted(self.row or 0)))

    def read(self, text: str) -> Answer:
        """A weight among many rows is small, and its digits begin late."""
        return replace(super().read(text), significant=self.expected < 0.01)

    def own_slips(self) -> Iterator[Slip]:
        yield from super().own_slips()
        own = self.answers[0]
        yield Slip("not-normalised", replace(own, expression=own.expression.parts[0]))


class Score(OfRound):
    """A row's, after the round."""

    role = "score"
    needs = ("row",)
    lesson: BoostingLesson
    rounds_back: ClassVar[int] = 0  # 1, where it is worked from the scores before the round

    @classmethod
    def suits(cls, lesson: EnsembleLesson) -> bool:
        return isinstance(lesson, BoostingLesson)

    @property
    def which(self) -> int:
        return self.lesson.own_tree(self.row or 0) if self.of_class is None else self.of_class

    def line_from(self, outputs: Floats) -> Equation:
        return self.lesson.score(self.scene, outputs, self.which)

    @property
    def outputs(self) -> Floats:
        return self.lesson.outputs_of(self.row or 0, self.number - self.rounds_back)

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.line_from(self.outputs)]

    def own_slips(self) -> Iterator[Slip]:
        outputs, rate = self.outputs, self.lesson.ensemble.options.learning_rate
        own = self.answers[0]
        unshrunk = own.expression.rewritten(
            lambda part: ONE if isinstance(part, f.Named) and part.name == "η" else part
        )
        yield from [Slip("no-learning-rate", replace(own, expression=unshrunk))] * (rate != 1)
        if len(outputs) > 1:
            last = np.vstack([0 * outputs[:-1], outputs[-1:]])
            yield Slip("last-tree-only", self.line_from(last))


class Probability(Score):
    role = "probability"

    @classmethod
    def suits(cls, lesson: EnsembleLesson) -> bool:
        return super().suits(lesson) and bool(lesson.ensemble.target.classes)

    def line_from(self, outputs: Floats) -> Equation:
        return self.lesson.probability(self.scene, outputs, self.which)

    def own_slips(self) -> Iterator[Slip]:
        yield from super().own_slips()
        own = self.answers[0]
        yield Slip("score-instead", self.lesson.score(self.scene, self.outputs, self.which))
        yield Slip("other-class", replace(own, expression=f.minus(ONE, own.result())))


class Residual(Score):
    """The one that the round's tree fits."""

    role = "residual"
    rounds_back = 1

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.lesson.residual(self.scene, self.row or 0, self.number, self.which)]

    def line_from(self, outputs: Floats) -> Equation:
        y = f.as_typed(self.lesson.loss.y.item(self.row or 0, self.which))
        predicted = self.lesson.predicted(self.scene, outputs, self.which).result("score")
        return replace(self.answers[0], expression=f.minus(y, predicted))

    def own_slips(self) -> Iterator[Slip]:
        own = self.line_from(self.outputs)
        y, predicted = own.expression.parts
        yield Slip("residual-sign", replace(own, expression=f.minus(predicted, y)))
        yield Slip("prediction-instead", replace(own, expression=predicted))
        if self.scene.target.classes:
            score = self.lesson.score(self.scene, self.outputs, self.which).result()
            yield Slip("score-for-probability", replace(own, expression=f.minus(y, score)))
        yield from super().own_slips()


class Gradient(OfRound):
    role = "gradient"
    needs = ("row",)
    lesson: XGBoostLesson

    @classmethod
    def suits(cls, lesson: EnsembleLesson) -> bool:
        return isinstance(lesson, XGBoostLesson)

    @cached_property
    def answers(self) -> list[Equation]:
        lines = self.lesson.derivatives(self.scene, self.row or 0, self.number)
        return [line for line in lines if line.term == self.role]

    def own_slips(self) -> Iterator[Slip]:
        own = self.answers[0]
        yield Slip("gradient-sign", replace(own, expression=f.negative(own.expression)))


class Hessian(Gradient):
    role = "hessian"

    def own_slips(self) -> Iterator[Slip]:
        return iter(())


class VoteSum(OfRound):
    """Of two classes, the votes for the positive one less those against."""

    role = "vote-sum"
    needs = ("row",)

    @classmethod
    def suits(cls, lesson: EnsembleLesson) -> bool:
        ensemble = lesson.ensemble
        is_by_class = len(ensemble.target.classes) == 2 and ensemble.options.vote == "classes"
        return isinstance(lesson, BaggingLesson) and is_by_class

    @cached_property
    def answers(self) -> list[Equation]:
        votes = self.lesson.outputs_of(self.row or 0, self.number)[:, 0]
        n = int((votes == self.lesson.ensemble.target.positive).sum())
        return [Equation("Σ", f.minus(Count(n), Count(len(votes) - n)))]
