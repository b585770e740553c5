"""Growing a tree, and pruning it by hand, by answering its steps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ..lessons.scene import Scene
from ..trees.algorithms import algorithm_of
from ..trees.order import order_of
from ..trees.pruning import method_of, prune
from ..trees.splits import UNKNOWN, Line
from ..trees.tree import Node, Tree
from ..wording import InputError, Voice
from .check import check
from .feedback import HINTS
from .following import Given, carried_from
from .quantities.of_pruning import OF_PRUNING
from .quantities.of_test import has_midpoints
from .quantities.question import Checked, Question
from .questions import question_about

HINT = "?"
CARRY = "!"
MOST_ROWS = 60
MOST_NODES = 60


def questions_of(tree: Tree, say: Voice) -> list[Question]:
    scene = Scene(tree, say)
    if not algorithm_of(tree.settings).by_hand:
        raise InputError("practice.books-only")
    if len(tree.root.sample) > MOST_ROWS or len(tree.nodes) > MOST_NODES:
        raise InputError("practice.too-large", rows=MOST_ROWS, nodes=MOST_NODES)
    nodes = sorted(tree.nodes.values(), key=lambda node: node.id)
    questions = [question for node in nodes for question in _at(scene, node)]
    for decision in prune(tree).decisions if method_of(tree.settings).is_local else ():
        questions += [
            question_about(tree, tree.nodes[decision.node], side, say=say) for side in OF_PRUNING
        ]
    return questions


def _at(scene: Scene, node: Node) -> Iterator[Question]:
    tree, (impurity, remaining, gain) = scene.tree, scene.criterion.quantities
    ask, parent = partial(question_about, tree, node, say=scene.say), tree.parent(node)
    if parent and parent.split and node.sample:
        shared = node.sample.rows[parent.split.branches_of(node.sample) == UNKNOWN]
        yield from (ask("weight", row=int(row)) for row in shared[:1])
    if tree.settings.min_cv is not None and len(node.sample) > 1 and node.sample.mean:
        yield ask("cv")
    if node.split is None:
        if scene.target.classes or node.sample:
            yield ask("class" if scene.target.classes else "mean")
        return
    yield ask(impurity)
    for candidate in node.splittable:
        asked = {
            "rho": not candidate.is_complete,
            "threshold": has_midpoints(candidate.test),
            remaining if scene.measure(node).lower_is_better else gain: True,
            "gain-ratio": tree.rules.by_ratio,
        }
        # No one finds the best line by hand, so it is given.
        cut = candidate.test.cut_name(candidate.cut) if isinstance(candidate.test, Line) else None
        yield from (ask(name, candidate.attribute, cut) for name in asked if asked[name])
    if len(node.splittable) > 1:
        yield ask("attribute")
    if parent and order_of(tree.settings) == "best":
        yield ask("priority")


class Attempt(NamedTuple):
    """A wrong answer may rightly `follow` from those to the questions of these numbers."""

    question: Question
    answer: str
    checked: Checked
    follows: tuple[int, ...] = ()


@dataclass(frozen=True)
class Exercise:
    """What some entries have led to. An entry is an answer, a call for the next hint, or the
    decision to carry a wrong answer on.

    `last` is the latest answer, right or wrong, until a hint moves on from its question.
    """

    questions: Sequence[Question]
    position: int = 0
    hints: int = 0
    last: Attempt | None = None
    mistakes: tuple[Attempt, ...] = ()
    hinted: frozenset[int] = frozenset()
    shown: frozenset[int] = frozenset()  # whose answers were given away
    missed: frozenset[int] = frozenset()
    carried: frozenset[int] = frozenset()  # whose wrong answers still stand
    # For each question, the last wrong answer, or else the right one.
    given: Mapping[Question, Given] = field(default_factory=dict)

    @property
    def question(self) -> Question | None:
        return self.questions[self.position] if self.position < len(self.questions) else None

    @property
    def unaided(self) -> int:
        return self.position - len(self.missed | self.hinted)

    @property
    def can_carry(self) -> bool:
        """A wrong number, until the right one has been shown."""
        last = self.last
        is_wrong = last and last.question is self.question and last.checked.correct is False
        return bool(last and is_wrong and not last.question.choices and self.hints < HINTS)

    def after(self, entry: str) -> Exercise:
        if (question := self.question) is None:
            return self
        here = frozenset([self.position])
        onward = replace(self, position=self.position + 1, hints=0, last=None)
        if entry == CARRY and self.can_carry:
            return replace(onward, carried=self.carried | here)
        if entry != HINT:
            return self._answered(question, entry, onward)
        if self.hints == HINTS:  # past the answer itself, there is only the next question
            return onward
        shown = self.shown | here if self.hints + 1 == HINTS else self.shown
        return replace(self, hints=self.hints + 1, hinted=self.hinted | here, shown=shown)

    def _answered(self, question: Question, text: str, onward: Exercise) -> Exercise:
        last = Attempt(question, text, check(question, text))
        if last.checked.correct is None:
            return replace(self, last=last)
        if last.checked.correct:
            return replace(onward, last=last, given={question: Given(text, True), **self.given})
        given = {**self.given, question: Given(text, False)}
        earlier = {
            q: a for q, a in self.given.items() if q.tree is question.tree and q is not question
        }
        sources = [self.questions.index(q) for q in carried_from(question, text, earlier)]
        if not sources:
            missed = self.missed | {self.position}
            mistakes = (*self.mistakes, last)
            return replace(self, last=last, given=given, mistakes=mistakes, missed=missed)
        last = last._replace(follows=tuple(position + 1 for position in sources))
        if self.carried.issuperset(sources):
            return replace(onward, last=last, given=given, carried=self.carried | {self.position})
        return replace(self, last=last, given=given)
