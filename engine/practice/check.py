"""Is this answer right, and if not, which slips would give it?"""

from __future__ import annotations

import math
from dataclasses import dataclass

from ..tables.frame import tidy
from ..trees.predict import voter
from ..trees.rules import TIE, Verdict
from ..wording import InputError, Message
from .answers import Typed, fits_working, read_answer
from .questions import Question
from .slips import Slip, slips

ENOUGH_PLACES = 3  # a right answer this precise is accepted, whatever else it might be
FEWEST_PLACES = 2


@dataclass(frozen=True)
class Checked:
    """`correct` is None where more digits are needed. A wrong name has `reasons`, not `slips`."""

    correct: bool | None
    expected: float | str
    slips: tuple[Slip, ...] = ()
    reasons: tuple[Message, ...] = ()

    @property
    def codes(self) -> list[str]:
        told = [reason.key.removeprefix("slip.") for reason in self.reasons]
        return [slip.code for slip in self.slips] + told


def check(question: Question, answer: str) -> Checked:
    if question.quantity == "attribute":
        return _attribute(question, answer)
    if question.quantity == "class":
        return _class(question, tidy(answer))
    typed, right = read_answer(answer), question.answers
    expected = right[0].value
    if question.quantity == "threshold":
        expected = question.candidate.cut or 0.0
    if any(typed.equals(line.value) for line in right):
        return Checked(True, expected)
    fits = any(fits_working(typed, line.expression) for line in right)
    places = math.inf if typed.places is None else typed.places
    if fits and places >= ENOUGH_PLACES:
        return Checked(True, expected)
    found = _fitting(question, typed)
    likely = [slip for slip in found if not slip.by_chance]
    if places < FEWEST_PLACES:
        exact = tuple(slip for slip in found if typed.equals(slip.line.value))
        unsure = fits or (likely and not exact)
        return Checked(None, expected) if unsure else Checked(False, expected, exact)
    if fits:
        return Checked(None if likely else True, expected)
    return Checked(False, expected, tuple(found))


def _fitting(question: Question, typed: Typed) -> list[Slip]:
    """One of each kind. A slip that changes nothing here is no slip."""
    found: dict[str, Slip] = {}
    for slip in slips(question):
        value = slip.line.value
        harmless = any(abs(value - line.value) <= TIE for line in question.answers)
        if slip.code in found or harmless or not math.isfinite(value):
            continue
        if fits_working(typed, slip.line.expression, thorough=False):
            found[slip.code] = slip
    return list(found.values())


def _attribute(question: Question, answer: str) -> Checked:
    tree, node = question.tree, question.node
    assert node.choice is not None
    choice, picked = node.choice, node.candidate(tree.table.attribute(tidy(answer)))
    expected = tree.table.attributes[(choice.greedy or choice.winner).attribute].name
    if picked is not None and picked.attribute in choice.tied:
        return Checked(True, expected)
    able = [c for c in node.candidates if c.gain is not None]
    scores, codes = list(map(tree.rules.score, able)), []
    if picked is None or picked.gain is None:
        codes.append("cannot-split")
    else:
        score = tree.rules.score(picked)
        if choice.verdict(picked) is Verdict.BELOW_MEAN and score >= max(scores) - TIE:
            codes.append("no-mean-gain-rule")
        if tree.rules.by_ratio and picked.gain >= max(c.gain or 0.0 for c in able) - TIE:
            codes.append("chose-by-gain")
        if score <= min(scores) + TIE:
            codes.append("wrong-end")
    return Checked(False, expected, reasons=tuple(Message(f"slip.{code}") for code in codes))


def _class(question: Question, answer: str) -> Checked:
    tree, node = question.tree, question.node
    classes, votes = list(tree.table.classes), voter(tree, node).tally
    if answer not in classes:
        raise InputError(
            "setting.not-one-of", name=tree.table.target.name, value=answer, allowed=classes
        )
    correct = bool(votes[classes.index(answer)] >= votes.max() * (1 - TIE))
    reasons = () if correct or node.sample else (Message("slip.empty-leaf"),)
    return Checked(correct, classes[int(node.prediction)], reasons=reasons)
