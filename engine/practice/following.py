"""Follow-through: is a wrong answer right, given the student's own earlier answers?"""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import singledispatch
from typing import NamedTuple

from ..tables.frame import tidy
from ..trees.targets import TIE
from ..wording import InputError
from .answers import fits_working
from .check import FEWEST_DIGITS, check
from .quantities.of_node import Winner
from .quantities.of_test import BestThreshold, Score
from .quantities.question import Question


class Given(NamedTuple):
    """A student's answer, which could be read."""

    text: str
    is_right: bool


Earlier = Mapping[Question, Given]


def carried_from(question: Question, text: str, earlier: Earlier) -> list[Question]:
    """The wrong answers from which this wrong one rightly follows; none, if it does not."""
    wrong = [q for q, given in earlier.items() if not given.is_right]
    if not wrong or not follows(question, text, earlier):
        return []

    def is_needed(slip: Question) -> bool:
        return not follows(question, text, {q: a for q, a in earlier.items() if q is not slip})

    needed = list(filter(is_needed, wrong))
    return needed or [q for q in wrong if follows(question, text, {q: earlier[q]})]


def _values(question: Question, earlier: Earlier) -> dict[Question, float]:
    """Two nodes may well have the same entropy, so only this one's numbers are its own."""
    own = (q for q in earlier if not q.choices and q.node.id == question.node.id)
    return {q: float(q.read(earlier[q].text).value) for q in own}


@singledispatch
def follows(question: Question, text: str, earlier: Earlier) -> bool:
    """Its own formula gives this answer, with those of the earlier ones that it uses."""
    used = {q: value for q, value in _values(question, earlier).items() if question.uses(q)}
    if not used:
        return False
    try:
        line = question.following(used)
    except (ArithmeticError, ValueError):  # a student's number may be outside its domain
        return False
    answer = question.read(text)
    if not math.isfinite(line.value):
        return False
    is_precise = answer.equals(line.value) or answer.digits(line.value) >= FEWEST_DIGITS
    return is_precise and fits_working(answer, line.expression)


@follows.register
def _(question: Score, text: str, earlier: Earlier) -> bool:
    """A student who took another threshold scores the attribute there."""
    place = (question.node.id, question.attribute)
    for other, given in earlier.items():
        is_its_cut = isinstance(other, BestThreshold) and (other.node.id, other.attribute) == place
        if is_its_cut and not given.is_right:
            typed = other.read(given.text)
            cuts = (c.test.cut_name(c.cut) for c in question.cuts if typed.equals(c.cut))
            for at_cut in (replace(question, cut=cut) for cut in cuts):
                with suppress(InputError):
                    if check(at_cut, text, likeliest=True).correct:
                        return True
    return follows.dispatch(Question)(question, text, earlier)


@follows.register
def _(question: Winner, text: str, earlier: Earlier) -> bool:
    """It is the best by the student's own scores. Those that were not asked count as right."""
    scene, node, rules = question.scene, question.node, question.tree.rules
    own = {(q.role, q.attribute): value for q, value in _values(question, earlier).items()}
    measure = scene.measure(node, ratio=False)
    role, sign = ("remaining", -1) if measure.lower_is_better else ("gain", 1)
    gains = {
        c.attribute: sign * own.get((role, c.attribute), measure.of(c)) for c in node.splittable
    }
    scores = gains
    if rules.by_ratio:
        has_mean_rule = question.choice.mean_gain is not None
        least = sum(gains.values()) / len(gains) - TIE if has_mean_rule else -math.inf
        fair = (c for c in node.splittable if gains[c.attribute] >= least)
        scores = {
            c.attribute: own.get(("gain-ratio", c.attribute), c.gain_ratio or 0) for c in fair
        }
    picked = scores.get(rules.attribute(tidy(text)))
    is_all_alike = len(scores) > 1 and len(set(scores.values())) == 1  # such as 0 for each
    return picked is not None and picked >= max(scores.values()) - TIE and not is_all_alike
