"""The quantities of a node as a whole."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from ...lessons.growing.queue import priority_of
from ...lessons.scene import Scene
from ...lessons.telling.criteria import (
    CRITERION_TELLINGS,
    MeanSquaredError,
    StandardDeviation,
    mean,
    variation,
)
from ...lessons.telling.gradients import summed
from ...lessons.telling.rows import Rows, shares_among
from ...lessons.telling.working import Equations, Working
from ...maths.formula import ONE, Count, Divide, Equation, Expression, Named, Times, negative
from ...maths.marks import Script, Tilde
from ...spelling.numbers import plain
from ...steps.blocks import Block, Note, grid
from ...trees.derived import Derived
from ...trees.gradients import GradientTable
from ...trees.order import order_of
from ...trees.rules import Choice, Verdict
from ...trees.targets import Numbers, heaviest
from ...trees.tree import Tree
from ...wording import InputError
from ..answers import Answer
from . import slips
from .question import Checked, Question, Slip
from .worked import Worked, criteria_of, groups_in


class Impurity(Worked):
    role = "impurity"
    line = "before"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return (CRITERION_TELLINGS[name].quantities[0] for name in criteria_of(tree))

    @property
    def term(self) -> str:
        return self.scene.criterion.term

    @property
    def text(self) -> str:
        return self.say("practice.ask-impurity", term=self.scene.term(self.term))

    def slips(self) -> Iterator[Slip]:
        yield from slips.in_writing(self, self.scene.criterion.slips)
        yield from slips.of_other_criteria(self)
        yield from slips.from_other_rows(self)

    def slips_near(self, answer: Answer) -> Iterator[Slip]:
        return slips.miscounts(self, answer)


class MeanError(Worked):
    """The squared error over the weight."""

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return ["mean-squared-error"] if "variance" in criteria_of(tree) else []

    @cached_property
    def criterion(self) -> str:
        return "variance"

    @cached_property
    def scene(self) -> Scene:
        scene = Scene(super().scene.tree, self.say)
        scene.criterion = MeanSquaredError()
        return scene


class OwnMeanError(MeanError, Impurity):
    pass


class LeafValue(Question):
    """What the node would say as a leaf, before any learning rate."""

    role = "leaf-value"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return [cls.role] if tree is None or isinstance(tree.table, Derived) else []

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.scene.target.leaf_value(self.rows)]

    def slips(self) -> Iterator[Slip]:
        own = self.answers[0]
        yield Slip("no-lambda", replace(own, expression=slips.without_lambda(own.expression)))
        if isinstance(self.tree.rules.target, Numbers):
            yield Slip("mean-residual", mean(self.rows))
        yield Slip("leaf-sign", replace(own, expression=negative(own.expression)))


class Cover(Question):
    role = "cover"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return [cls.role] if tree is None or isinstance(tree.table, GradientTable) else []

    @cached_property
    def answers(self) -> list[Equation]:
        return [summed("h", self.rows)]

    def slips(self) -> Iterator[Slip]:
        yield Slip("rows-for-cover", Equation("H", Count(self.rows.weight)))


class Mean(Worked):
    role = "mean"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return [cls.role] if tree is None or isinstance(tree.rules.target, Numbers) else []

    def worked(self, equations: Equations) -> Equation:
        return mean(equations.rows)

    def slips(self) -> Iterator[Slip]:
        return slips.from_other_rows(self)


class Variation(Mean):
    role = "cv"
    has_unit = False

    def refuse_if_undefined(self) -> None:
        super().refuse_if_undefined()
        if not self.node.sample.mean:
            raise InputError("practice.zero-mean")

    def worked(self, equations: Equations) -> Equation:
        return variation(equations.rows, equations.notation)

    def earlier_lines(self) -> list[Equation]:
        return [mean(self.rows), StandardDeviation().impurity(self.rows, "D", self.scene.notation)]

    def slips(self) -> Iterator[Slip]:
        for code, how in StandardDeviation().mistaken_for().items():
            yield Slip(code, variation(self.rows, self.scene.notation, how))


class RowWeight(Question):
    role = "weight"
    needs = ("row",)
    is_hinted_in_words = True
    ending = "fraction"

    @cached_property
    def shared_at(self) -> list[tuple[Working, int]]:
        """Each test on the way here whose value the row lacks, with the branch that leads on."""
        assert self.row is not None
        if self.row not in self.node.sample.rows:
            raise InputError("practice.row-absent", id=self.tree.table.ids[self.row])
        ways = (
            (self.scene.working(self.scene.rows(parent), parent.choice.winner), child.branch)
            for parent, child in pairwise(self.tree.path(self.node))
            if parent.choice
        )
        return [way for way in ways if self.row in way[0].unknown.sample.rows]

    def after(self, shared_at: list[tuple[Working, int]]) -> Equation:
        """The row's first weight, times the share r̃ of each branch that it took without a value."""
        first = self.scene.rows(self.tree.root)
        weight: Expression = Count(first[first.sample.rows == self.row].weight)
        for working, branch in shared_at:
            name = Script(Tilde("r"), working.notation.label(branch))
            weight = Times(weight, Named(name, working.shares[branch]))
        return Equation("w", weight, "rho")

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.after(self.shared_at)]

    def groups(self) -> dict[str, Rows]:
        return groups_in(self.scene, self.shared_at[-1][0]) if self.shared_at else super().groups()

    def slips(self) -> Iterator[Slip]:
        def shares(w: Working) -> dict[str, list[Expression]]:
            return {
                "rho-for-share": [w.known_share] * len(w.parts),
                "share-of-all-rows": [*shares_among([*w.parts, w.unknown])],
                "equal-shares": [Divide(ONE, Count(len(w.branches)))] * len(w.parts),
            }

        for code in shares(self.shared_at[0][0]) if self.shared_at else ():
            wrongly = [(w.but(shares=shares(w)[code]), v) for w, v in self.shared_at]
            yield Slip(code, self.after(wrongly))
        yield Slip("weight-kept", self.after([]))
        yield Slip("earlier-weight-lost", self.after(self.shared_at[-1:]))


class OfChoice(Question):
    """It is asked only where attributes were compared."""

    @property
    def choice(self) -> Choice:
        if self.node.choice is None:
            raise InputError("practice.no-choice")
        return self.node.choice

    def refuse_if_undefined(self) -> None:
        super().refuse_if_undefined()
        assert self.choice

    def counts_hint(self) -> list[Block]:
        scene, tests = self.scene, self.node.splittable
        measure = scene.measure(self.node)
        scores = (scene.term(measure.key), *(scene.number(measure.of(c)) for c in tests))
        return [grid(("", *map(scene.label, tests)), scores)]


class Priority(OfChoice):
    role = "priority"

    @classmethod
    def is_of_use(cls, tree: Tree) -> bool:
        return order_of(tree.settings) == "best"

    @cached_property
    def answers(self) -> list[Equation]:
        return [priority_of(self.scene, self.node)]

    def slips(self) -> Iterator[Slip]:
        line = self.answers[0]
        yield Slip("gain-alone", replace(line, expression=line.expression.parts[1]))


class Winner(OfChoice):
    role = "attribute"

    @property
    def choices(self) -> dict[str, str]:
        return {test.name: self.scene.name(test.attribute) for test in self.tree.rules.tests}

    def judged(self, name: str) -> Checked:
        rules, node, choice = self.tree.rules, self.node, self.choice
        expected = (choice.greedy or choice.winner).test.name
        if rules.target.classes and name not in self.choices:  # a leaf, in a course that stops
            purity = math.floor(100 * node.tally.max() / node.tally.sum()) / 100
            if purity and self.tree.table.target.code(name) in heaviest(node.tally):
                return Checked(False, expected, right_under={"min-purity": plain(purity)})
        picked = node.candidate(rules.attribute(name))
        if picked is not None and picked.attribute in choice.tied:
            return Checked(True, expected)
        if picked is None or picked.gain is None:
            return Checked(False, expected, reasons=("cannot-split",))
        scores, score = list(map(rules.score, node.splittable)), rules.score(picked)
        near = rules.tolerance(node.tally)
        is_out = choice.verdict(picked) is Verdict.BELOW_MEAN
        gains_most = all(picked.gain >= (c.gain or 0) - near for c in node.splittable)
        reasons = {
            "no-mean-gain-rule": is_out and score >= max(scores) - near,
            "chose-by-gain": rules.by_ratio and gains_most,
            "wrong-end": score <= min(scores) + near,
        }
        return Checked(False, expected, reasons=tuple(filter(reasons.__getitem__, reasons)))

    def solution(self, *, whole: bool = True) -> list[Block]:
        names = list(map(self.scene.name, self.choice.tied))
        if len(names) > 1 and self.node.split:
            taken = self.scene.name(self.node.split.attribute)
            return [Note(self.say("practice.tied-answers", names=names, name=taken))]
        return [Note(self.say("practice.answer-is", names=names))]

    def rule_hint(self) -> list[Block]:
        key = "attribute" if self.choice.mean_gain is None else "mean-gain"
        return [self._in_words(f"practice.hint-{key}", ratio=True)]

    def given(self) -> list[Block]:
        return self.counts_hint()


class LeafClass(Question):
    role = "class"
    is_hinted_in_words = True

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return [cls.role] if tree is None or tree.rules.target.classes else []

    def refuse_if_undefined(self) -> None:
        """An empty leaf has a class too."""

    @property
    def choices(self) -> dict[str, str]:
        return dict(zip(self.tree.table.classes, self.scene.table.classes, strict=True))

    def judged(self, name: str) -> Checked:
        node, target = self.node, self.tree.table.target
        if (code := target.code(name)) is None:
            told = {"name": target.name, "value": name, "allowed": target.labels}
            raise InputError("setting.not-one-of", **told)
        correct = code in heaviest(self.tree.voter(node).tally)
        reasons = () if correct or node.sample else ("empty-leaf",)
        return Checked(correct, target.labels[int(node.prediction)], reasons=reasons)

    def solution(self, *, whole: bool = True) -> list[Block]:
        name = self.scene.target.outcome(self.node.prediction).text
        return [Note(self.say("practice.answer-is", names=[name]))]
