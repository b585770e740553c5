"""A quantity that is a line of a node's working under some criterion."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from ...lessons.scene import Scene
from ...lessons.telling.criteria import CRITERION_TELLINGS
from ...lessons.telling.rows import Rows
from ...lessons.telling.working import Equations, Working
from ...maths.formula import Count, Equation
from ...trees.algorithms import rules_for
from ...trees.criteria import CRITERIA
from ...trees.scoring import Cuts
from ...trees.settings import Settings
from ...trees.splits import Candidate
from ...trees.tree import Node, Tree
from ...wording import InputError
from .question import Blank, Question

MOST_TIES = 20


def criteria_of(tree: Tree | None) -> list[str]:
    """Those that can score its rows, its own first."""
    if tree is None:
        return list(CRITERION_TELLINGS)
    fitting = (name for name, c in CRITERIA.items() if isinstance(tree.rules.target, c.target))
    return list(dict.fromkeys([tree.rules.criterion.name, *fitting]))


def groups_in(scene: Scene, worked: Equations) -> dict[str, Rows]:
    groups = {scene.say("grow.known" if worked.unknown else "grow.all"): worked.known}
    if isinstance(worked, Working):
        groups = {scene.branch_label(worked.split, v): rows for v, rows in enumerate(worked.parts)}
    return groups | ({f"{scene.say('grow.missing')} ?": worked.unknown} if worked.unknown else {})


class Worked(Question):
    line: ClassVar[str]  # its name in `Equations`

    @cached_property
    def criterion(self) -> str:
        """The tree's own, unless the quantity is another's."""
        names = criteria_of(self.tree)
        return next(
            (n for n in names if self.quantity in CRITERION_TELLINGS[n].quantities), names[0]
        )

    @cached_property
    def scene(self) -> Scene:
        if self.criterion == self.tree.rules.criterion.name:
            return super().scene
        return self.scene_under(self.tree.settings.but(algorithm="id3", criterion=self.criterion))

    def scene_under(self, settings: Settings) -> Scene:
        rules = rules_for(self.tree.rules.training, settings)
        return Scene(replace(self.tree, rules=rules), self.say)

    def equations(self, rows: Rows | None = None, test: Candidate | None = None) -> Equations:
        """From these rows and this test, if they are not the question's own."""
        scene, rows = self.scene, self.rows if rows is None else rows
        return Equations(scene.criterion, scene.notation, rows, [rows], rows, rows[:0])

    def worked(self, equations: Equations) -> Equation:
        line: Equation = getattr(equations, self.line)
        return line

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.worked(self.equations())]

    def groups(self) -> dict[str, Rows]:
        return groups_in(self.scene, self.equations())

    def blanks(self) -> list[Blank]:
        """The count table row by row, then the working in its order."""
        counts = [
            Blank(f"{label} · {chip.text}", Equation("", Count(rows.counts[k])), is_count=True)
            for label, rows in self.groups().items()
            for k, chip in enumerate(self.scene.target.classes)
        ]
        lines = [*self.branch_lines(), *self.earlier_lines(), self.answers[0]]
        return counts + [Blank(self.scene.term(line.term or ""), line) for line in lines]

    def branch_lines(self) -> list[Equation]:
        """What must be known of each branch before its impurity."""
        return []


class OfTest(Worked):
    """Without `cut`, the attribute's best is meant."""

    needs = ("attribute",)
    has_cuts = True

    @cached_property
    def scene(self) -> Scene:
        """A test that the tree's own rules do not allow is worked by the books'."""
        scene = super().scene
        if scene.is_j48 and self.attribute is not None:
            cuts = scene.tree.cuts(self.node, self.attribute)
            if cuts.find(self.cut) is None:
                return self.scene_under(self.tree.settings.but(algorithm="c4.5"))
        return scene

    def cuts_at(self, node: Node) -> Cuts:
        return self.scratch.once(self.scene.tree.cuts, node, self.attribute)

    @cached_property
    def cuts(self) -> Cuts:
        assert self.attribute is not None
        if not (cuts := self.cuts_at(self.node)):
            raise InputError("practice.cannot-split", name=self.scene.name(self.attribute))
        return cuts

    @property
    def named_cut(self) -> str | None:
        """The one asked for; or, where lines are only given by hand, this node's."""
        own = self.node.candidate(self.cuts.test.attribute)
        return self.cut or (own.test.cut_name(own.cut) if own and not own.test.competes else None)

    @cached_property
    def candidate(self) -> Candidate:
        if (found := self.cuts.find(self.named_cut)) is None:
            some = [self.scene.label(c) for c in self.cuts.some(range(min(len(self.cuts), 9)))]
            told = {"name": self.scene.name(self.cuts.test.attribute), "cut": self.cut}
            raise InputError("practice.no-such-cut", tests=some, **told)
        return self.cuts.some([found])[0]

    @property
    def candidates(self) -> list[Candidate]:
        """Where cuts tie for the best, the student may have taken any."""
        tied = [] if self.named_cut else self.cuts.some(self.cuts.tied[:MOST_TIES])
        return [self.candidate, *(c for c in tied if c.where != self.candidate.where)]

    def equations(self, rows: Rows | None = None, test: Candidate | None = None) -> Equations:
        rows, test = self.rows if rows is None else rows, test or self.candidate
        key = (self.scene, rows, test.test, test.where)
        return self.scratch.kept(key, lambda: self.scene.working(rows, test))

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.worked(self.equations(test=test)) for test in self.candidates]

    @property
    def text(self) -> str:
        scene = self.scene
        test = scene.name(self.candidate.attribute)
        if self.candidate.cut is not None:
            at_best = self.say("practice.at-best", name=test)
            test = scene.label(self.candidate) if self.named_cut else at_best
        return self.say("practice.ask-test", test=test, term=scene.term(self.term))
