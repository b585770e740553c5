"""One student's variant, and what the sheets, the keys and the marking need to know of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..maths.numbers import in_full
from ..practice.quantities.question import Question
from ..settings.setting import DECLARED
from ..steps.blocks import Grid, GridRow, Panel, Slide, TreeView
from ..tables.document import read
from ..tables.reading import Frame, Reading
from ..trees.algorithms import criterion_of
from ..trees.settings import Settings
from ..wording import Message, Voice


@dataclass(frozen=True, eq=False)
class Variant:
    """One student's table for one question of this `kind`.

    `options` are the flags under which the commands read and work it.
    """

    number: int
    frame: Frame
    options: dict[str, str]
    kind: str
    limits_are_shares: bool = False  # of AdaBoost's weights, as a record of format 1 has them


class Asked(NamedTuple):
    """A question as answers.csv names it. In an ensemble, `attribute` is a row's id."""

    quantity: str
    node: str
    attribute: str = ""


@dataclass(frozen=True, eq=False)
class Item:
    """A question on the sheet. It is put `where` without giving an earlier answer away.

    `topic` is its `label` for any variant. The app's `page` works it, at the `place` there.
    """

    question: Question
    where: str
    label: str
    topic: str
    page: str
    place: Mapping[str, str]

    @property
    def names(self) -> dict[str, bool]:
        """If the answer is a name: each, with whether it is right."""
        return {name: bool(self.question.judged(name).correct) for name in self.question.choices}

    @cached_property
    def expected(self) -> float | str:
        question = self.question
        names = list(question.choices)
        return question.judged(names[0]).expected if names else question.expected

    def answer(self, places: int | None = None) -> str:
        """As the working shows it, or to so many places."""
        expected, number = self.expected, self.question.scene.number
        if isinstance(expected, str):
            return expected
        if self.question.ending == "in-full":
            return in_full(expected)
        return number._replace(places=places or number.places)(expected)


def question_name(position: int) -> str:
    """Its column in the form."""
    return f"q{position + 1}"


class Subject(ABC):
    """A variant once it is worked: a tree, the rounds of an ensemble, or a short question."""

    shows_table = True  # whether the student is given the variant's table

    def __init__(self, variant: Variant, say: Voice) -> None:
        self.variant = variant
        self.settings = Settings().with_options(variant.options)
        self.say = Voice(say.language, self.settings.book, in_app=say.in_app)
        self.title = self.say("worksheet.title", n=f"{variant.number:02}")
        self.document = read(self.title, variant.frame, Reading().with_options(variant.options))

    @abstractmethod
    def asked(self, features: frozenset[str]) -> list[Asked]:
        """What only some variants have comes last, so that a number means the same in all."""

    @abstractmethod
    def item(self, asked: Asked) -> Item: ...

    @abstractmethod
    def tasks(self, features: frozenset[str]) -> list[str]:
        """What is to be done on paper."""

    def about(self, *, is_invented: bool) -> list[str]:
        """The sentences before the tasks."""
        say, table, held_out = self.say, self.document.table, self.settings.validation
        key = "worksheet.about" if is_invented else "worksheet.about-own"
        parts = [say(key, target=table.target.name)]
        if self.variant.kind == "grow" and criterion_of(self.settings).name == "entropy":
            parts.append(say("worksheet.base", base=self.settings.log_base))
        parts += [say("worksheet.decimals"), say("worksheet.ties")]
        parts += [say("worksheet.weighted")] * (table.weights is not None)
        return parts + [say("worksheet.held-out", ids=held_out)] * bool(held_out)

    def given(self) -> list[Grid | TreeView]:
        """What the student works from."""
        frame, held_out = self.variant.frame, self.settings.validation
        rows = (
            GridRow(tuple(cell or "?" for cell in row), lit=row[0] in held_out)
            for row in zip(*frame.columns, strict=True)
        )
        return [Grid(frame.names, tuple(rows), compact=True)]

    @abstractmethod
    def outcome(self) -> list[Panel]:
        """What stands beside the answers on the first page of the key."""

    @abstractmethod
    def working(self, features: frozenset[str]) -> Iterator[Slide | Panel]: ...

    @abstractmethod
    def faults(self) -> int:
        """How much it lacks of a good exercise."""

    def advice(self) -> list[Message]:
        return []

    def features(self) -> set[str]:
        """Which of the things that can be asked for it exercises."""
        return {"numeric"} if any(c.is_numeric for c in self.document.table.attributes) else set()

    def rules(self, flags: Iterable[str]) -> list[str]:
        """Those of these settings that are in force, in the words of the app's menu."""
        say, options = self.say, self.variant.options
        given = [DECLARED[flag].told(options[flag], say) for flag in flags if flag in options]
        return [say("worksheet.rules", rules=say("worksheet.semicolon").join(given))] * bool(given)
