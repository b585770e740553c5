"""One student's variant, and what the sheets, the keys and the marking need to know of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..maths.numbers import in_full
from ..practice.quantities.question import Question
from ..settings.setting import DECLARED
from ..steps.blocks import Panel, Slide
from ..tables.document import read
from ..tables.reading import Frame, Reading
from ..trees.settings import Settings
from ..wording import Message, Voice


@dataclass(frozen=True, eq=False)
class Variant:
    """`options` are the flags under which the commands read and work its table."""

    number: int
    frame: Frame
    options: dict[str, str]


class Asked(NamedTuple):
    """A question as answers.csv names it. In an ensemble, `attribute` is a row's id."""

    quantity: str
    node: str
    attribute: str = ""


@dataclass(frozen=True, eq=False)
class Item:
    """A question on the sheet. It is put `where` without giving an earlier answer away.

    `topic` is its `label` for any variant, and `step` the step of the app's `page` that works it.
    """

    question: Question
    where: str
    label: str
    topic: str
    page: str
    step: str

    @property
    def names(self) -> dict[str, bool]:
        """If the answer is an attribute: each, with whether it is right."""
        question, choice = self.question, self.question.node.choice
        if question.role != "attribute" or choice is None:
            return {}
        return {test.name: test.attribute in choice.tied for test in question.tree.rules.tests}

    def answer(self, places: int | None = None) -> str:
        """As the working shows it, or to so many places."""
        question, number = self.question, self.question.scene.number
        if question.role == "attribute" and question.node.choice:
            return question.node.choice.winner.test.name
        if question.role == "threshold":
            return in_full(question.expected)
        return number._replace(places=places or number.places)(question.answers[0].value)


def question_name(position: int) -> str:
    """Its column in the form."""
    return f"q{position + 1}"


class Subject(ABC):
    """A variant once it is worked: a tree, or the rounds of an ensemble."""

    def __init__(self, variant: Variant, say: Voice) -> None:
        self.variant, self.settings = variant, Settings().with_options(variant.options)
        self.say = Voice(say.language, self.settings.book)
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

    @abstractmethod
    def outcome(self) -> list[Panel]:
        """What stands beside the answers on the first page of the key."""

    @abstractmethod
    def working(self, features: frozenset[str]) -> Iterator[Slide]: ...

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
