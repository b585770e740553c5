"""What every quantity knows: its prompt, its right formula, its slips, and what it draws on."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from ...lessons.scene import Scene
from ...lessons.telling.rows import Rows
from ...maths.formula import Equation, Expression, Formula, Given, Named, Result
from ...steps.blocks import Block, Formulas, Note, grid
from ...trees.tree import Node, Tree
from ...wording import InputError, Voice
from ..answers import Answer, read_answer

Found = TypeVar("Found")

# Slips that are right in another course, each with the option that follows that course.
CONVENTIONS = {
    "natural-log": {"log-base": "e"},
    "log10": {"log-base": "10"},
    "log2": {"log-base": "2"},
    "mean-for-sum": {"quantity": "mean-squared-error"},
    "sum-for-mean": {"quantity": "squared-error"},
    "library-gain": {"convention": "library"},
    "paper-gain": {"convention": "paper"},
}


@dataclass(frozen=True)
class Slip:
    """One that is `by_chance` is among so many like it that it explains only a precise answer."""

    code: str
    line: Equation
    details: dict[str, object] = field(default_factory=dict)
    by_chance: bool = False

    @property
    def right_under(self) -> dict[str, str]:
        return CONVENTIONS.get(self.code, {})


@dataclass(frozen=True)
class Checked:
    """`correct` is None where more digits are needed. `reasons` are slips with no line to show.

    A wrong answer may be `right_under` other options, such as the other book's.
    """

    correct: bool | None
    expected: float | str
    slips: tuple[Slip, ...] = ()
    reasons: tuple[str, ...] = ()
    right_under: Mapping[str, str] = field(default_factory=dict)

    @property
    def codes(self) -> list[str]:
        """Another convention has a code of its own only where no slip stands for it."""
        codes = [*(slip.code for slip in self.slips), *self.reasons]
        return codes + [f"other-{flag}" for flag in self.right_under if flag == "book" or not codes]

    def json(self) -> dict[str, object]:
        told = {"correct": self.correct, "expected": self.expected, "slips": self.codes}
        return {"format": 1, **told} | (
            {"right_under": self.right_under} if self.right_under else {}
        )


@dataclass(frozen=True)
class Blank:
    """A cell for the student to fill in: a count, or an intermediate value."""

    label: str
    line: Equation
    is_count: bool = False


class Scratch:
    """What has been worked out so far. The questions of one sheet have much of it in common."""

    def __init__(self) -> None:
        self._found: dict[Hashable, Any] = {}

    def once(self, work: Callable[..., Found], *of: Hashable) -> Found:
        return self.kept((work, *of), lambda: work(*of))

    def kept(self, key: Hashable, work: Callable[[], Found]) -> Found:
        if key not in self._found:
            self._found[key] = work()
        found: Found = self._found[key]
        return found


@dataclass(frozen=True, eq=False)
class Question:
    """A subclass is a quantity, and an instance asks for it at one place in one tree.

    Its sentences are `practice.ask-<role>` and, in a menu, `practice.quantity-<name>`.
    """

    tree: Tree
    node: Node
    quantity: str
    attribute: int | None = None
    cut: str | None = None
    row: int | None = None
    say: Voice = field(default_factory=Voice)
    is_in_round: bool = False  # whether an ensemble grew the tree
    scratch: Scratch = field(default_factory=Scratch)

    role: ClassVar[str]  # what it is, whatever a criterion calls it
    needs: ClassVar[tuple[str, ...]] = ()  # "attribute" or "row"
    has_cuts: ClassVar[bool] = False  # whether it is of one cut among the attribute's
    is_hinted_in_words: ClassVar[bool] = False  # and not by its formula
    has_unit: ClassVar[bool] = True  # the target's, so that it may be of any size
    ending: ClassVar[str] = "decimal"

    def __post_init__(self) -> None:
        for part in self.needs:
            if getattr(self, part) is None:
                raise InputError(f"practice.needs-{part}", quantity=self.quantity)
        self.refuse_if_undefined()

    @classmethod
    def names(cls, tree: Tree | None) -> Iterable[str]:
        """As `--quantity` spells it on this tree, or on any; none, if it does not suit the tree."""
        return [cls.role]

    @classmethod
    def is_of_use(cls, tree: Tree) -> bool:
        """Whether a menu should offer it."""
        return True

    def refuse_if_undefined(self) -> None:
        if not self.node.sample:
            raise InputError("practice.empty-node")

    # Asking

    @cached_property
    def scene(self) -> Scene:
        return self.scratch.once(Scene, self.tree, self.say)

    @property
    def rows(self) -> Rows:
        return self.scene.rows(self.node)

    @property
    def term(self) -> str:
        """Its entry in the glossary."""
        return self.role

    @property
    def text(self) -> str:
        id_ = "" if self.row is None else self.tree.table.ids[self.row]
        return self.say(f"practice.ask-{self.role}", id=id_)

    @property
    def choices(self) -> dict[str, str]:
        """Where the answer is a name: each, with the words that show it."""
        return {}

    def read(self, text: str) -> Answer:
        """With the table's decimal mark."""
        table = self.tree.table
        marks = (column.spelling.decimal for column in (table.target, *table.attributes))
        answer = read_answer(text, next(filter(None, marks), ","))
        return replace(answer, significant=self.has_unit and self.scene.number.significant)

    # The right answer, and wrong ones

    @cached_property
    def answers(self) -> list[Equation]:
        """More than one where the student may rightly have taken any."""
        raise NotImplementedError

    @property
    def expected(self) -> float:
        return self.answers[0].value

    def slips(self) -> Iterator[Slip]:
        """Those that fit only by chance come last."""
        return iter(())

    def slips_near(self, answer: Answer) -> Iterator[Slip]:
        """Further ones by chance, which are too many to work out until an answer calls for it."""
        return iter(())

    @cached_property
    def listed_slips(self) -> list[Slip]:
        """A class gives many answers to one question."""
        return list(self.slips())

    def judged(self, name: str) -> Checked:
        """An answer that is one of its `choices`."""
        raise NotImplementedError

    # The earlier answers that it uses

    def _stands_for(self, part: Expression) -> bool:
        """Whether this part of a later formula is this question's answer."""
        if self.choices or not isinstance(part, Result | Named):
            return False
        line = self.answers[0]
        return part.name == line.name and math.isclose(part.value, line.value, rel_tol=1e-9)

    def uses(self, earlier: Question) -> bool:
        return not self.choices and any(map(earlier._stands_for, self.answers[0].expression.walk()))

    def following(self, earlier: Mapping[Question, float]) -> Equation:
        """Its own formula, on a student's answers to these questions."""

        def carried(part: Expression) -> Expression:
            for question, answer in earlier.items():
                if question._stands_for(part):
                    return Result(question.answers[0].name, Given(answer))
            return part.rebuilt(map(carried, part.parts))

        return replace(self.answers[0], expression=carried(self.answers[0].expression))

    # Help

    def written(self, line: Equation) -> Formula:
        how: dict[str, Any] = {"ending": self.ending}
        return self.scene.target.written(line, **how)

    def earlier_lines(self) -> list[Equation]:
        """What the last line's numbers come from."""
        return []

    def solution(self, *, whole: bool = True) -> list[Block]:
        earlier = map(self.scene.target.written, self.earlier_lines() if whole else ())
        return [Formulas((*earlier, self.written(self.answers[0])))]

    def rule_hint(self) -> list[Block]:
        if self.is_hinted_in_words:
            return [self._in_words(f"practice.hint-{self.role}", ratio=False)]
        formulas: dict[object, Formula] = {}
        for line in [*self.earlier_lines(), self.answers[0]]:
            if (symbols := line.expression.marks(None)) != line.name:
                formulas.setdefault(symbols, Formula(line.name, (("=", symbols),), line.term))
        return [Formulas(tuple(formulas.values()))]

    def _in_words(self, key: str, *, ratio: bool) -> Note:
        say, measure = self.say, Scene(self.tree, self.say).measure(self.node, ratio=ratio)
        best = say("grow.lowest" if measure.lower_is_better else "grow.highest")
        return Note(say(key, term=say(f"term.{measure.key}"), best=best), "aside")

    def groups(self) -> dict[str, Rows]:
        """The lines of its count table, by their labels."""
        return {self.say("grow.all"): self.scene.rows(self.tree.voter(self.node))}

    def counts_of(self, rows: Rows) -> tuple[str, ...]:
        scene = self.scene
        if scene.target.counted:
            return scene.target.counts(rows)
        return scene.count(rows.weight), scene.number(rows.sample.mean) if rows else ""

    @property
    def count_heads(self) -> list[str]:
        names = [chip.text for chip in self.scene.target.counted]
        return names or [self.say("grow.weight"), self.say("term.mean")]

    def counts_hint(self) -> list[Block]:
        lines = ((label, *self.counts_of(rows)) for label, rows in self.groups().items())
        return [grid(("", *self.count_heads), *lines)]

    def given(self) -> list[Block]:
        """What earlier answers have found, where the question is to compare them."""
        return []

    def blanks(self) -> list[Blank]:
        return []
