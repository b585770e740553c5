"""The two sides of the pruning decision at a node."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...lessons.pruning import LESSONS, pruning_lesson
from ...lessons.pruning.lesson import PruningLesson
from ...maths.formula import Equation
from ...trees.pruning import UNPRUNED, method_of, prune
from ...trees.tree import Tree
from ...wording import InputError
from .question import Question, Slip

OF_PRUNING = ("before", "after")


class PruningSide(Question):
    role = "pruning"

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        return OF_PRUNING

    @classmethod
    def is_of_use(cls, tree: Tree) -> bool:
        method = method_of(tree.settings)
        return method is not UNPRUNED and bool(tree.held_out or not method.needs_validation)

    @cached_property
    def pruning(self) -> PruningLesson:
        if (pruning := self.scratch.once(prune, self.tree)).method is UNPRUNED:
            raise InputError("practice.needs-pruning", quantity=self.quantity)
        return self.scratch.once(pruning_lesson, pruning)

    @property
    def is_after(self) -> bool:
        return self.quantity == "after"

    @property
    def side_name(self) -> str:
        return self.say(LESSONS[method_of(self.tree.settings).name].side_names[self.is_after])

    @property
    def text(self) -> str:
        method = self.say(f"prune.{self.pruning.method}")
        return self.say("practice.ask-pruning", method=method, side=self.side_name)

    def side(self, slip: str = "", *, other: bool = False) -> Equation:
        sides = self.pruning.sides(self.node, self.say, slip) if slip else self._right_sides
        return sides[self.is_after != other]

    @cached_property
    def _right_sides(self) -> tuple[Equation, Equation]:
        return self.scratch.once(self.pruning.sides, self.node, self.say)

    @cached_property
    def answers(self) -> list[Equation]:
        return [self.side(), *self.pruning.also_right(self.scene, self.node, self.side())]

    def earlier_lines(self) -> list[Equation]:
        return self.pruning.lines_before(self.node, self.say, self.is_after)

    def slips(self) -> Iterator[Slip]:
        yield from (Slip(code, self.side(code)) for code in self.pruning.slips)
        yield Slip("other-side", self.side(other=True))
