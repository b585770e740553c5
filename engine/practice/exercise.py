"""Growing a tree by answering its steps."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ..lessons.scene import Scene
from ..trees.splits import UNKNOWN, Threshold
from ..trees.tree import Node, Tree
from ..wording import InputError, Voice
from .check import Checked, check
from .feedback import HINTS
from .questions import Question

MOST_ROWS = 60
MOST_NODES = 60


def questions_of(tree: Tree, say: Voice) -> list[Question]:
    scene = Scene(tree, say)
    if scene.is_j48:
        raise InputError("practice.books-only")
    if len(tree.root.sample) > MOST_ROWS or len(tree.nodes) > MOST_NODES:
        raise InputError("practice.too-large", rows=MOST_ROWS, nodes=MOST_NODES)
    nodes = sorted(tree.nodes.values(), key=lambda node: node.id)
    return [question for node in nodes for question in _at(scene, node)]


def _at(scene: Scene, node: Node) -> Iterator[Question]:
    tree, (impurity, remaining, gain) = scene.tree, scene.criterion.quantities
    ask, parent = partial(Question, tree, node, say=scene.say), tree.parent(node)
    if parent and parent.split and node.sample:
        shared = node.sample.rows[parent.split.branches_of(node.sample) == UNKNOWN]
        yield from (ask("weight", row=int(row)) for row in shared[:1])
    if node.split is None:
        if scene.target.classes or node.sample:
            yield ask("class" if scene.target.classes else "mean")
        return
    yield ask(impurity)
    for candidate in node.able:
        asked = {
            "rho": not candidate.is_complete,
            "threshold": isinstance(candidate.test, Threshold),
            remaining if scene.measure(node).lower_is_better else gain: True,
            "gain-ratio": tree.rules.by_ratio,
        }
        yield from (ask(quantity, candidate.attribute) for quantity in asked if asked[quantity])
    if len(node.able) > 1:
        yield ask("attribute")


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
