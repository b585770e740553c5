"""Is this answer right, and if not, which slips would give it?"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from ..tables.frame import tidy
from ..trees.algorithms import other_conventions
from ..trees.grow import grow
from ..trees.sample import Sample
from ..trees.settings import Settings
from ..trees.targets import TIE
from ..trees.tree import Tree
from ..wording import InputError
from .answers import fits_working
from .quantities.question import Checked, Question, Slip

ENOUGH_DIGITS = 3  # a right answer this precise is accepted, whatever else it might be
FEWEST_DIGITS = 2
# A tree as other conventions grow it, for as long as the tree itself is in use.
_UNDER_OTHERS: WeakKeyDictionary[Tree, dict[Settings, Tree]] = WeakKeyDictionary()


def check(question: Question, answer: str, *, likeliest: bool = False) -> Checked:
    """With `likeliest`, as in marking, slips that fit by chance and the other book are tried only
    if nothing else fits, and other courses' conventions not at all: a sheet states its own.
    """
    checked = _checked(question, answer, likeliest)
    if options := next(filter(None, (slip.right_under for slip in checked.slips)), None):
        return replace(checked, right_under=options)
    if checked.correct is not False or (likeliest and any(not s.by_chance for s in checked.slips)):
        return checked
    for options, other in _conventions(question, only_books=likeliest):
        with suppress(InputError):
            if _may_be_right(other, answer) and _checked(other, answer, likeliest=True).correct:
                return replace(checked, right_under=options)
    return checked


def _conventions(
    question: Question, *, only_books: bool
) -> Iterator[tuple[dict[str, str], Question]]:
    """The same question as other courses work it, each with the option that they differ in."""
    tree, node = question.tree, question.node
    for options in () if question.is_in_round or tree.is_given else other_conventions(tree):
        if only_books and "book" not in options:
            continue
        settings = tree.settings.with_options(options)
        if question.role != "pruning" and not settings.max_leaves:  # nothing below then matters
            settings = settings.but(max_depth=node.depth + 1)
        # Both books work a number from the same rows alike.
        is_alike = "book" in options and question.role not in ("attribute", "pruning")
        if is_alike and not node.depth:
            continue
        with suppress(InputError):
            grown = _UNDER_OTHERS.setdefault(tree, {})
            other = grown[settings] = grown.get(settings) or grow(tree.table, settings)
            twin = other.node_at(tree.name(node))
            if twin and not (is_alike and _are_same(twin.sample, node.sample)):
                yield options, replace(question, tree=other, node=twin)


def _are_same(one: Sample, other: Sample) -> bool:
    return np.array_equal(one.rows, other.rows) and np.array_equal(one.weights, other.weights)


def _may_be_right(question: Question, text: str) -> bool:
    if question.choices:
        return True
    answer = question.read(text)
    return any(fits_working(answer, line.expression) for line in question.answers)


def _checked(question: Question, text: str, likeliest: bool) -> Checked:
    if question.choices:
        return question.judged(tidy(text))
    answer, right, expected = question.read(text), question.answers, question.expected
    fits = any(fits_working(answer, line.expression) for line in right)
    digits = answer.digits(expected)
    if any(answer.equals(line.value) for line in right) or (fits and digits >= ENOUGH_DIGITS):
        return Checked(True, expected)
    wrong, fitting = list[Slip](), list[Slip]()

    def tried() -> Iterator[Slip]:
        yield from question.listed_slips
        if not (likeliest and fitting):
            yield from question.slips_near(answer)

    for slip in filter(partial(_changes, question), tried()):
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
