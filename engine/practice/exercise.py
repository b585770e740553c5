"""Growing a tree by answering its steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..explain.scene import Scene
from ..trees.criteria import GINI
from ..trees.splits import UNKNOWN, Shape
from ..trees.tree import Node, Tree
from ..wording import InputError, Voice
from .check import Checked, check
from .feedback import HINTS
from .questions import Question

MOST_ROWS = 60
MOST_NODES = 60


def questions_of(tree: Tree) -> list[Question]:
    if tree.settings.algorithm in ("regression", "j48"):
        raise InputError("practice.books-only")
    if len(tree.root.sample) > MOST_ROWS or len(tree.nodes) > MOST_NODES:
        raise InputError("practice.too-large", rows=MOST_ROWS, nodes=MOST_NODES)
    return [question for node in tree.nodes.values() for question in _at(tree, node)]


def _at(tree: Tree, node: Node) -> Iterator[Question]:
    parent = tree.parent(node)
    if parent and parent.split and node.sample:
        shared = node.sample.rows[parent.split.branches_of(node.sample) == UNKNOWN]
        yield from (Question(tree, node, "weight", row=int(row)) for row in shared[:1])
    if node.split is None:
        yield Question(tree, node, "class")
        return
    yield Question(tree, node, "gini" if tree.rules.criterion is GINI else "entropy")
    measure = Scene(tree, Voice()).measure(node, ratio=False).key.removesuffix("-index")
    able = [candidate for candidate in node.candidates if candidate.gain is not None]
    for candidate in able:
        asked = ["rho"] * (candidate.rho < 1 - 1e-12)
        asked += ["threshold"] * (candidate.shape is Shape.THRESHOLD)
        asked += [measure, *["gain-ratio"] * tree.rules.by_ratio]
        yield from (Question(tree, node, quantity, candidate.attribute) for quantity in asked)
    if len(able) > 1:
        yield Question(tree, node, "attribute")


@dataclass
class Exercise:
    """`checked` is the verdict on the last answer, which was to the question `answered`."""

    questions: list[Question]
    position: int = 0
    hints: int = 0
    checked: Checked | None = None
    answered: Question | None = None
    slips: Counter[str] = field(default_factory=Counter)
    missed: set[int] = field(default_factory=set)
    hinted: set[int] = field(default_factory=set)

    @property
    def question(self) -> Question | None:
        return self.questions[self.position] if self.position < len(self.questions) else None

    @property
    def unaided(self) -> int:
        return self.position - len(self.missed | self.hinted)

    def answer(self, text: str) -> None:
        if self.question is None:
            return
        self.checked, self.answered = check(self.question, text), self.question
        if self.checked.correct:
            self.move_on()
        elif self.checked.correct is False:
            self.missed.add(self.position)
            self.slips.update(self.checked.codes or ["unknown"])

    def hint(self) -> None:
        """Past the answer itself, there is only the next question."""
        if self.hints == HINTS:
            self.checked = None
            self.move_on()
        elif self.question is not None:
            self.hints += 1
            self.hinted.add(self.position)

    def move_on(self) -> None:
        self.position, self.hints = self.position + 1, 0
