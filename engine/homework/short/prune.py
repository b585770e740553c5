"""Given a tree with its counts, and perhaps validation rows: each decision, and the leaves left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Self

from ...lessons.scene import Scene
from ...lessons.tree_views import unlinked, whole_tree
from ...maths.formula import Count, Equation
from ...maths.marks import size
from ...practice.following import Earlier, follows
from ...practice.quantities.of_pruning import OF_PRUNING, PruningSide
from ...practice.quantities.question import Checked, Question
from ...steps.blocks import Block, Grid, Note, TreeView, grid
from ...trees.pruning import METHODS, method_of
from ...trees.pruning.method import Pruning
from ...trees.pruning.node_by_node import deepest_first
from ...wording import LANGUAGES, InputError, Voice
from ..order import Order
from ..subject import Asked, Item
from .drawing import NO, YES, Leaf, Lots
from .kind import ShortKind
from .whole_number import WholeNumber

MARGIN = 0.02  # between the two sides of a decision, as a share of the greater
PATIENCE = 100  # draws, after which any number of tests may go
ALSO_TYPED = {
    True: ("剪", "剪掉", "要剪", "是", "pruned", "cut", "leaf", "叶结点", "yes", "y"),
    False: ("不剪", "不剪枝", "划分", "否", "kept", "split", "no", "n"),
}


def _word(is_pruned: bool, say: Voice) -> str:
    return say("paper.pruned" if is_pruned else "paper.kept")


def _is_pruned(text: str, say: Voice) -> bool:
    """A sheet may be answered, or marked, in the other language."""
    for is_pruned, others in ALSO_TYPED.items():
        words = [_word(is_pruned, Voice(language)) for language in LANGUAGES]
        if text.casefold().strip(" .。") in (*words, *others):
            return is_pruned
    raise InputError(
        "paper.no-decision", text=text[:40], one=_word(True, say), other=_word(False, say)
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Decided(Question):
    pruning: Pruning
    role = "decision"

    @property
    def is_pruned(self) -> bool:
        return any(d.pruned for d in self.pruning.decisions if d.node == self.node.id)

    @property
    def text(self) -> str:
        assert self.node.split is not None
        return self.say("paper.ask-decision", name=self.scene.subject(self.node.split))

    @property
    def choices(self) -> dict[str, str]:
        return {word: word for word in (_word(True, self.say), _word(False, self.say))}

    def judged(self, name: str) -> Checked:
        expected = _word(self.is_pruned, self.say)
        return Checked(_is_pruned(name, self.say) == self.is_pruned, expected)

    @cached_property
    def sides(self) -> list[PruningSide]:
        """None, where the method leaves a node alone for the tests below it."""
        is_weighed = any(d.node == self.node.id for d in self.pruning.decisions)
        return [PruningSide(self.tree, self.node, s, say=self.say) for s in OF_PRUNING] * is_weighed

    def rule_hint(self) -> list[Block]:
        return [Note(self.say("paper.hint-decision"), "aside")]

    def counts_hint(self) -> list[Block]:
        if not self.sides:
            return [Note(self.say("paper.not-weighed"), "aside")]
        return [grid((), *((side.side_name, side.written(side.answers[0])) for side in self.sides))]

    def solution(self, *, whole: bool = True) -> list[Block]:
        answer = self.say("practice.answer-is", names=[_word(self.is_pruned, self.say)])
        return [*self.counts_hint(), Note(answer)]


@dataclass(frozen=True, eq=False, kw_only=True)
class LeavesLeft(WholeNumber):
    pruning: Pruning
    role = "leaves"

    @property
    def text(self) -> str:
        return self.say("paper.ask-leaves")

    @cached_property
    def answers(self) -> list[Equation]:
        return [Equation(size("T"), Count(len(self.pruning.tree.leaves)))]

    def rule_hint(self) -> list[Block]:
        return [Note(self.say("paper.hint-leaves"), "aside")]

    def counts_hint(self) -> list[Block]:
        return [unlinked(whole_tree(Scene(self.pruning.tree, self.say), weights=False))]


@follows.register
def _(question: LeavesLeft, text: str, earlier: Earlier) -> bool:
    decided = {d.node: d.pruned for d in question.pruning.decisions}
    for other, given in earlier.items():
        if isinstance(other, Decided):
            decided[other.node.id] = _is_pruned(given.text, question.say)
    left = question.tree.pruned({node for node, is_pruned in decided.items() if is_pruned})
    return question.read(text).equals(len(left.leaves))


def _lead(leaves: Sequence[Leaf]) -> int:
    """Of one class over the other, among their training rows."""
    return sum(leaf.counts[YES] - leaf.counts[NO] for leaf in leaves)


def _worth(subtree: Sequence[Leaf], rows: Sequence[tuple[Leaf, int]]) -> int:
    """How many more of these rows it gets right than a leaf in its place would."""
    as_leaf = YES if _lead(subtree) > 0 else NO
    return sum((label == x.label) - (label == as_leaf) for x, label in rows if x in subtree)


class Prune(ShortKind):
    name = "prune"
    takes = ("prune", "alpha", "fold-ties", "confidence", "significance")
    allowed: ClassVar[Mapping[str, tuple[str, ...]]] = {
        # Cost complexity decides no node alone, and C4.5 may also raise a subtree.
        "prune": tuple(name for name in METHODS if name not in ("none", "ccp", "error"))
    }
    rows = range(5, 13)
    most_draws = 200

    @classmethod
    def assumed(cls, flags: Mapping[str, str]) -> dict[str, str]:
        """With no price on a leaf, 李航's loss would prune nothing."""
        return {"prune": "post"} | ({"alpha": "3"} if flags.get("prune") == "loss" else {})

    @classmethod
    def rows_for(cls, points: Fraction) -> int:
        return 5 if points < 4 else 7

    @classmethod
    def draws(cls, order: Order, lots: Lots) -> Iterator[Self]:
        """How many tests are to go is drawn first, or most students would get the same."""
        is_validated = method_of(order.settings).needs_validation
        to_go = lots.between(1, 2)
        misses = 0
        while True:
            leaves = lots.leaves(siblings_differ=is_validated)
            below = [[x for x in leaves if x.values[0] == value] for value in range(3)]
            ends = [lots.one_of(leaves) for _ in range(order.request.rows * is_validated)]
            labelled = [(x, x.label if lots.below(3) else 1 - x.label) for x in ends]
            if not all(map(_lead, (leaves, *below))):
                continue
            worth = [_worth(subtree, labelled) for subtree in below if len(subtree) > 1]
            if is_validated and (0 in worth or sum(w < 0 for w in worth) != to_go):
                continue  # it would be refused below, but only after growing its tree
            new = [(lots.row_for(leaf), label) for leaf, label in labelled]
            subject = cls(lots.of_tree(leaves, new), order.say)
            misses += 1
            if 3 - len(subject.pruning.tree.forks) == to_go or misses > PATIENCE:
                yield subject

    def faults(self) -> int:
        """The root stays, so that every decision counts; and no two sides are near a tie."""
        decisions = self.pruning.decisions
        is_close = any(
            abs(d.before - d.after) <= MARGIN * max(d.before, d.after) for d in decisions
        )
        return is_close + (len(self.tree.forks) != 3) + (len(self.pruning.tree.forks) not in (1, 2))

    def asked(self, features: frozenset[str]) -> list[Asked]:
        """In the order in which the method comes to them."""
        weighed = (self.tree.nodes[decision.node] for decision in self.pruning.decisions)
        nodes = dict.fromkeys([*weighed, *deepest_first(self.tree)])
        return [*(Asked("decision", self.tree.name(node)) for node in nodes), Asked("leaves", "r")]

    def in_practice(self, turn: int) -> list[Asked]:
        return self.asked(frozenset())[:2]

    def reminder(self) -> list[str]:
        return [*super().reminder(), self.pruning_task()]

    def item(self, asked: Asked) -> Item:
        say, tree = self.say, self.tree
        if asked.quantity == "leaves":
            leaves = LeavesLeft(tree, tree.root, asked.quantity, say=say, pruning=self.pruning)
            label = say("paper.label-leaves")
            return Item(leaves, "", label, label, "prune", {"at": "done"})
        node = tree.node_at(asked.node)
        if node is None or node.split is None:
            raise InputError("practice.no-decision")
        question = Decided(tree, node, asked.quantity, say=say, pruning=self.pruning)
        label = say("paper.label-decision", name=self.scene.subject(node.split))
        place = {"at": asked.node if question.sides else "done"}
        return Item(question, "", label, say("paper.topic-decision"), "prune", place)

    def about(self, *, is_invented: bool) -> list[str]:
        parts = [*super().about(is_invented=is_invented), self.counts_note()]
        return parts + [self.say("paper.about-validation")] * bool(self.tree.held_out)

    def tasks(self, features: frozenset[str]) -> list[str]:
        return [self.say("worksheet.space").join([self.pruning_task(), *super().tasks(features)])]

    def given(self) -> list[Grid | TreeView]:
        rows = [self.new_rows(classes=True)] if self.tree.held_out else []
        return [self.tree_view(counts=True), *rows]
