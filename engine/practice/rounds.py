"""A number of one round of boosting as a question, and the slips that students make in it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ..ensembles.adaboost import AdaBoost, AdaRound
from ..lessons.ensembles.adaboost import RoundWorking
from ..lessons.ensembles.boosting import BoostingLesson
from ..lessons.ensembles.lesson import EnsembleLesson
from ..maths import formula as f
from ..maths.formula import ONE, Count, Divide, Equation, Expression, Log, Times
from ..wording import InputError, Voice
from .answers import Answer
from .quantities.question import Question, Slip
from .quantities.slips import in_base

QUANTITIES = {"adaboost": ("error", "alpha", "z", "weight"), "boosting": ("residual",)}
OF_A_ROW = ("weight", "residual")


@dataclass(frozen=True, eq=False, kw_only=True)
class RoundQuestion(Question):
    """`weight` is a row's after the round's update, and `residual` the one that its tree fits."""

    lesson: EnsembleLesson
    number: int
    role = "round"

    @classmethod
    def of(
        cls, lesson: EnsembleLesson, number: int, quantity: str, row: int | None, say: Voice
    ) -> Self:
        leaf = lesson.scene(say).tree
        told = {
            "row": row,
            "say": lesson.finer(say),
            "lesson": lesson,
            "number": number,
            "is_in_round": True,
        }
        return cls(leaf, leaf.root, quantity, **told)  # type: ignore[arg-type]

    def __post_init__(self) -> None:
        ensemble, round_ = self.lesson.ensemble, self.lesson.round_numbered(self.number)
        if (suiting := QUANTITIES.get(ensemble.name)) is None:
            raise InputError("ensemble.nothing-to-check")
        if self.quantity not in suiting:
            told = {"name": "quantity", "value": self.quantity, "allowed": suiting}
            raise InputError("setting.not-one-of", **told)
        if self.quantity in suiting[1:] and "alpha" not in self.lesson.phases_of(round_):
            raise InputError("ensemble.no-such-value", m=self.number)
        if self.quantity in OF_A_ROW and self.row is None:
            raise InputError("practice.needs-row")
        if self.row is not None and self.row not in ensemble.training.rows:
            raise InputError("practice.row-absent", id=ensemble.table.ids[self.row])

    @property
    def text(self) -> str:
        id_ = "" if self.row is None else self.tree.table.ids[self.row]
        return self.say(f"ensemble.ask-{self.quantity}", m=self.number, id=id_)

    def read(self, text: str) -> Answer:
        """A weight among many rows is small, and its digits begin late."""
        answer = super().read(text)
        is_small = self.quantity == "weight" and self.answers[0].value < 0.01
        return replace(answer, significant=answer.significant or is_small)

    @cached_property
    def working(self) -> RoundWorking:
        ensemble, round_ = self.lesson.ensemble, self.lesson.round_numbered(self.number)
        assert isinstance(ensemble, AdaBoost) and isinstance(round_, AdaRound)
        return RoundWorking(ensemble, round_)

    def line_of(self, working: RoundWorking) -> Equation:
        if self.row is not None and self.quantity == "weight":
            return working.next_weight(int(working.ensemble.training.rows.searchsorted(self.row)))
        line: Equation = getattr(working, self.quantity)
        return line

    @cached_property
    def answers(self) -> list[Equation]:
        if isinstance(self.lesson, BoostingLesson) and self.row is not None:
            return [self.lesson.residual(self.scene, self.row, self.number)]
        return [self.line_of(self.working)]

    def slips(self) -> Iterator[Slip]:
        yield from _of_residual(self) if self.quantity == "residual" else _of_adaboost(self)
        for n in (self.number - 1, self.number + 1):
            with suppress(InputError):
                yield Slip("other-round", replace(self, number=n).answers[0], {"n": n})


def _of_adaboost(question: RoundQuestion) -> Iterator[Slip]:
    """A slip in e or in α is carried through the later lines, as the student carries it."""
    right, own = question.working, question.answers[0]
    round_, earlier = right.round, right.ensemble.rounds[: question.number - 1]
    counts = right.ensemble.training.weights

    def with_(name: str, expression: Expression) -> RoundWorking:
        return right.but(**{name: replace(getattr(right, name), expression=expression)})

    unweighted = Divide(Count(round(counts[round_.wrong].sum())), Count(round(counts.sum())))
    changed = {"error-unweighted": with_("error", unweighted)}
    if question.quantity == "error":
        changed["accuracy-instead"] = with_("error", f.minus(ONE, right.error.expression))
        if earlier:
            changed["earlier-not-normalised"] = right.but(weights=right.weights * earlier[-1].z)
    else:
        alpha = right.alpha.expression
        odds = next(part for part in alpha.walk() if isinstance(part, Log))
        upside_down = "ratio-upside-down" if question.quantity == "alpha" else "exponent-sign"
        changed |= {
            "no-half": with_("alpha", alpha.parts[1]),
            "log2-for-ln": with_("alpha", in_base(2)(alpha)),
            "log10-for-ln": with_("alpha", in_base(10)(alpha)),
            "no-classes-term": with_("alpha", Times(f.HALF, odds)),
            upside_down: with_("alpha", f.negative(alpha)),
            "only-wrong-rows": right.but(factors=(ONE, right.factors[1])),
        }
    yield from (Slip(code, question.line_of(working)) for code, working in changed.items())
    if question.quantity == "weight":
        yield Slip("not-normalised", replace(own, expression=own.expression.parts[0]))


def _of_residual(question: RoundQuestion) -> Iterator[Slip]:
    own, ensemble, row = question.answers[0], question.lesson.ensemble, question.row
    assert isinstance(question.lesson, BoostingLesson) and row is not None
    y, score = own.expression.parts
    predictions = [
        round_.predictions.item(row) for round_ in ensemble.rounds[: question.number - 1]
    ]
    start, rate = question.lesson.ensemble.start, ensemble.options.learning_rate
    wrong = {
        "residual-sign": f.minus(score, y),
        "prediction-instead": score,
        "no-learning-rate": f.minus(y, f.rounded(start + math.fsum(predictions))),
        **(
            {"last-tree-only": f.minus(y, f.rounded(rate * predictions[-1]))}
            if len(predictions) > 1
            else {}
        ),
    }
    yield from (Slip(code, replace(own, expression=line)) for code, line in wrong.items())
