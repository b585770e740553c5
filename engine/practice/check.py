"""Is this answer right, and if not, which slips would give it?"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from ..render.json import FORMAT_VERSION
from ..tables.frame import tidy
from ..trees.algorithms import algorithm_of
from ..trees.grow import grow
from ..trees.rules import Verdict
from ..trees.settings import BOOKS
from ..trees.targets import TIE, heaviest
from ..wording import InputError
from .answers import fits_working
from .questions import OF_PRUNING, Question
from .slips import Slip, slips

ENOUGH_DIGITS = 3  # a right answer this precise is accepted, whatever else it might be
FEWEST_DIGITS = 2


@dataclass(frozen=True)
class Checked:
    """`correct` is None where more digits are needed. `reasons` are slips with no line to show.

    `other_book` is the book by whose conventions a wrong answer would be right.
    """

    correct: bool | None
    expected: float | str
    slips: tuple[Slip, ...] = ()
    reasons: tuple[str, ...] = ()
    other_book: str | None = None

    @property
    def codes(self) -> list[str]:
        codes = [*(slip.code for slip in self.slips), *self.reasons]
        return [*codes, "other-book"] if self.other_book else codes

    def json(self) -> dict[str, object]:
        told = {"correct": self.correct, "expected": self.expected, "slips": self.codes}
        return {"format": FORMAT_VERSION, **told}


def check(question: Question, answer: str, *, likeliest: bool = False) -> Checked:
    """With `likeliest`, slips that fit by chance are tried only if no other fits."""
    checked = _checked(question, answer, likeliest)
    if checked.correct is not False or question.role == "class":
        return checked
    tree, node = question.tree, question.node
    (book,) = set(BOOKS) - {tree.settings.book}
    settings = tree.settings.but(book=book)
    if question.role not in OF_PRUNING and not settings.max_leaves:  # nothing below then matters
        settings = settings.but(max_depth=node.depth + 1)
    # J48 follows neither book, and both work a number from the same rows alike.
    may_differ = node.depth > 0 or question.role in ("attribute", *OF_PRUNING)
    with suppress(InputError):
        if may_differ and algorithm_of(tree.settings).by_hand:
            other = grow(tree.table, settings)
            twin = other.node_at(tree.name(node))
            if twin and _checked(replace(question, tree=other, node=twin), answer, True).correct:
                return replace(checked, other_book=book)
    return checked


def _checked(question: Question, text: str, likeliest: bool) -> Checked:
    if question.role == "attribute":
        return _attribute(question, tidy(text))
    if question.role == "class":
        return _class(question, tidy(text))
    answer, right = question.read(text), question.answers
    expected = question.candidate.cut if question.role == "threshold" else right[0].value
    fits = any(fits_working(answer, line.expression) for line in right)
    digits = answer.digits(expected)
    if any(answer.equals(line.value) for line in right) or (fits and digits >= ENOUGH_DIGITS):
        return Checked(True, expected)
    wrong, fitting = list[Slip](), list[Slip]()
    for slip in filter(partial(_changes, question), slips(question)):
        if likeliest and slip.by_chance and fitting:
            break
        wrong.append(slip)
        if fits_working(answer, slip.line.expression, thorough=False):
            fitting.append(slip)
    found = _one_of_each(fitting)
    likely = [slip for slip in found if not slip.by_chance]
    if digits < FEWEST_DIGITS:
        exact = tuple(slip for slip in found if answer.equals(slip.line.value))
        unsure = fits or (likely and not exact)
        return Checked(None, expected) if unsure else Checked(False, expected, exact)
    if not fits:
        return Checked(False, expected, tuple(found))
    # Only a slip that rounds alike puts the right rounding in doubt, and then any other too.
    rounded = replace(answer, value=round(Fraction(expected), answer.places or 0))
    in_doubt = any(rounded.fits(s.line.value, cut_off=False) for s in wrong if not s.by_chance)
    is_rounded = any(answer.fits(line.value, cut_off=False) for line in right)
    return Checked(None if in_doubt or (likely and not is_rounded) else True, expected)


def _changes(question: Question, slip: Slip) -> bool:
    """A slip that changes nothing here is no slip."""
    value = slip.line.value
    same = (math.isclose(value, line.value, rel_tol=TIE, abs_tol=0) for line in question.answers)
    return math.isfinite(value) and not any(same)


def _one_of_each(found: list[Slip]) -> list[Slip]:
    first: dict[str, Slip] = {}
    return [slip for slip in found if first.setdefault(slip.code, slip) is slip]


def _attribute(question: Question, answer: str) -> Checked:
    rules, node, choice = question.tree.rules, question.node, question.node.choice
    assert choice is not None
    picked = node.candidate(rules.attribute(answer))
    expected = (choice.greedy or choice.winner).test.name
    if picked is not None and picked.attribute in choice.tied:
        return Checked(True, expected)
    if picked is None or picked.gain is None:
        return Checked(False, expected, reasons=("cannot-split",))
    scores, score = list(map(rules.score, node.splittable)), rules.score(picked)
    near, is_out = rules.tolerance(node.tally), choice.verdict(picked) is Verdict.BELOW_MEAN
    gains_most = all(picked.gain >= (c.gain or 0) - near for c in node.splittable)
    reasons = {
        "no-mean-gain-rule": is_out and score >= max(scores) - near,
        "chose-by-gain": rules.by_ratio and gains_most,
        "wrong-end": score <= min(scores) + near,
    }
    return Checked(False, expected, reasons=tuple(code for code, fits in reasons.items() if fits))


def _class(question: Question, answer: str) -> Checked:
    tree, node, target = question.tree, question.node, question.tree.table.target
    if (code := target.code(answer)) is None:
        told = {"name": target.name, "value": answer, "allowed": target.labels}
        raise InputError("setting.not-one-of", **told)
    correct = code in heaviest(tree.voter(node).tally)
    reasons = () if correct or node.sample else ("empty-leaf",)
    return Checked(correct, target.labels[int(node.prediction)], reasons=reasons)
