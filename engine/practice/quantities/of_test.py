"""The quantities of one attribute at a node."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from ...lessons.telling.criteria import CRITERION_TELLINGS
from ...lessons.telling.rows import Rows
from ...lessons.telling.working import Equations
from ...maths.formula import TWO, Divide, Equation, Given, Named, Sum
from ...maths.marks import Over, Script
from ...maths.numbers import in_full
from ...steps.blocks import Block, grid
from ...trees.splits import AttributeTest, Candidate, Threshold, midpoint
from ...trees.tree import Tree
from ...wording import InputError
from ..answers import Answer, read_threshold
from . import slips
from .of_node import MeanError
from .question import Blank, Slip
from .worked import OfTest, Worked, criteria_of

MOST_THRESHOLDS_HINTED = 30


class Score(OfTest):
    """A line of an attribute's working. Its `neighbours` are lines that get given in its place."""

    def written_wrongly(self) -> Iterable[str]:
        return self.scene.criterion.slips

    def neighbours(self) -> dict[str, str]:
        return {}

    def own_slips(self) -> Iterator[Slip]:
        return slips.of_other_criteria(self)

    def slips(self) -> Iterator[Slip]:
        yield from slips.in_writing(self, self.written_wrongly())
        yield from self.own_slips()
        if self.scene.criterion.names_remaining:
            yield from slips.in_putting_together(self, slips.CHANGED)
        for code, line in self.neighbours().items():
            yield Slip(code, getattr(self.equations(), line))
        yield from slips.from_other_rows(self)
        yield from slips.from_other_tests(self)

    def slips_near(self, answer: Answer) -> Iterator[Slip]:
        return chain(slips.other_cuts(self), slips.miscounts(self, answer))


class Remaining(Score):
    role = line = "remaining"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        tellings = map(CRITERION_TELLINGS.__getitem__, criteria_of(tree))
        return (how.quantities[1] for how in tellings if how.names_remaining)

    @property
    def term(self) -> str:
        return self.scene.criterion.remaining_term

    def neighbours(self) -> dict[str, str]:
        return {self.scene.criterion.confusions[0]: "gain"}

    def earlier_lines(self) -> list[Equation]:
        return list(self.equations().branches.values())

    def branch_lines(self) -> list[Equation]:
        worked, before = self.equations(), self.scene.target.before_impurity
        return [
            e for v in worked.branches for e in before(worked.parts[v], worked.notation.label(v))
        ]


class Gain(Remaining):
    role = line = "gain"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return (CRITERION_TELLINGS[name].quantities[2] for name in criteria_of(tree))

    @property
    def term(self) -> str:
        return self.scene.criterion.gain_term

    def written_wrongly(self) -> Iterable[str]:
        carried = (*slips.BASES, "no-lambda")
        return [*(code for code in self.scene.criterion.slips if code in carried), "lost-sign"]

    def neighbours(self) -> dict[str, str]:
        ratio = {"ratio-instead": "gain_ratio"} if self.criterion == "entropy" else {}
        how = self.scene.criterion
        return ({how.confusions[1]: "remaining"} if how.names_remaining else {}) | ratio

    def earlier_lines(self) -> list[Equation]:
        return _up_to_gain(self.equations())


def _up_to_gain(worked: Equations) -> list[Equation]:
    remaining = [worked.remaining] * worked.criterion.names_remaining
    discount = [worked.gain_on_known, worked.rho] if worked.unknown else []
    return [worked.before, *worked.branches.values(), *remaining, *discount]


class RemainingMeanError(MeanError, Remaining):
    pass


class SplitInformation(Score):
    role = "split-information"
    line = "split_information"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return [cls.role] if tree is None or tree.rules.target.classes else []

    @cached_property
    def criterion(self) -> str:
        """A gain ratio is entropy's, unless the tree has one of its own."""
        return self.tree.rules.criterion.name if self.tree.rules.by_ratio else "entropy"

    def own_slips(self) -> Iterator[Slip]:
        return iter(())

    def neighbours(self) -> dict[str, str]:
        return {"class-entropy": "before"}


class GainRatio(SplitInformation):
    role = "gain-ratio"
    line = "gain_ratio"

    def own_slips(self) -> Iterator[Slip]:
        return slips.in_putting_together(self, slips.IN_THE_RATIO)

    def neighbours(self) -> dict[str, str]:
        return {"gain-instead": "gain"}

    def earlier_lines(self) -> list[Equation]:
        worked = self.equations()
        net = [worked.net_gain] * (worked.net_gain is not worked.gain)
        return [*_up_to_gain(worked), worked.gain, *net, worked.split_information]


class Rho(Worked):
    role = line = "rho"
    needs = ("attribute",)
    has_unit = False
    ending = "fraction"

    @property
    def text(self) -> str:
        return self.say("practice.ask-rho", test=self.scene.name(self.attribute or 0))

    def equations(self, rows: Rows | None = None, test: Candidate | None = None) -> Equations:
        scene, rows = self.scene, self.rows if rows is None else rows
        own = scene.tree.rules.tests[self.attribute or 0]
        is_known = ~np.isnan(np.sum([own.values(rows.sample, a) for a in own.attributes], axis=0))
        known = rows[is_known]
        return Equations(scene.criterion, scene.notation, rows, [known], known, rows[~is_known])

    def slips(self) -> Iterator[Slip]:
        yield from slips.in_putting_together(self, slips.CHANGED)
        yield from slips.from_other_rows(self)

    def slips_near(self, answer: Answer) -> Iterator[Slip]:
        return slips.miscounts(self, answer)


def has_midpoints(test: AttributeTest) -> bool:
    """Whether its threshold is a number to work out, as one between two dates is not."""
    return isinstance(test, Threshold) and not test.column.scale.is_dates


def _neighbours(candidate: Candidate) -> tuple[float, float]:
    assert isinstance(candidate.test, Threshold)
    return candidate.test.neighbours(candidate.where)


def midpoint_of(candidate: Candidate) -> Equation:
    middle = Divide(Sum(map(Given, _neighbours(candidate))), TWO)
    symbols = Over((Script("a", sup="i"), "+", Script("a", sup=("i", "+", "1"))), "2")
    return Equation("t", Named(symbols, middle))


class BestThreshold(OfTest):
    role = "threshold"
    has_cuts = False
    is_hinted_in_words = True
    ending = "in-full"

    @classmethod
    def is_of_use(cls, tree: Tree) -> bool:
        return any(map(has_midpoints, tree.rules.tests))

    def refuse_if_undefined(self) -> None:
        super().refuse_if_undefined()
        if not has_midpoints(self.tree.rules.tests[self.attribute or 0]):
            raise InputError("practice.not-numeric", name=self.scene.name(self.attribute or 0))

    @property
    def text(self) -> str:
        return self.say("practice.ask-threshold", test=self.scene.name(self.attribute or 0))

    @cached_property
    def answers(self) -> list[Equation]:
        """J48 lowers the midpoint to a value of the table, and shows both."""
        tests = self.candidates
        lowered = (c.cut for c in tests if c.cut != midpoint(*_neighbours(c)))
        return [*(Equation("t", Given(cut)) for cut in lowered), *map(midpoint_of, tests)]

    @property
    def expected(self) -> float:
        return float(self.candidate.cut)

    def read(self, text: str) -> Answer:
        """As a cell of its column is read."""
        return read_threshold(text, self.cuts.test.column, float(self.answers[0].value))

    def slips(self) -> Iterator[Slip]:
        by_ratio = slips.best_by_ratio(self)
        for value in _neighbours(self.candidate):
            yield Slip("data-value", Equation("t", Given(value)))
        for other in by_ratio:
            yield Slip("threshold-by-ratio", midpoint_of(other), {"test": self.scene.label(other)})
        for other in self.cuts if len(self.cuts) <= slips.MOST_OTHER_THRESHOLDS else ():
            if all(other.where != named.where for named in by_ratio):
                told: dict[str, object] = {"cut": in_full(other.cut)}
                yield Slip("not-best", midpoint_of(other), told, by_chance=True)

    def counts_hint(self) -> list[Block]:
        def line(test: Candidate) -> tuple[str, ...]:
            sides = (" : ".join(self.counts_of(side)) for side in self.equations(test=test).parts)
            return self.scene.test(test.attribute).cut_text(test.cut), *sides

        heads = (f"{sign} ({' : '.join(self.count_heads)})" for sign in "≤>")
        tests = self.cuts.some(range(min(len(self.cuts), MOST_THRESHOLDS_HINTED)))
        return [grid((self.say("grow.threshold"), *heads), *map(line, tests))]

    def blanks(self) -> list[Blank]:
        return []
