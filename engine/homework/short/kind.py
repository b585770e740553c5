"""What the short kinds share. Each is an ordinary table and tree, of which a part is shown."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, Self

from ...lessons.tree_views import drawn_node
from ...practice.quantities.question import Question
from ...steps.blocks import DrawnNode, Grid, GridRow, Panel, Slide, TreeView
from ...wording import InputError, Message
from ..order import Order
from ..subject import Asked, Variant
from ..trees import OneTree
from .drawing import Lots


class ShortKind(OneTree):
    name: ClassVar[str]
    takes: ClassVar[tuple[str, ...]] = ()  # flags, besides `book` and `rows`
    allowed: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # where only some values will do
    rows: ClassVar[range]  # what `rows` may be
    most_draws = 3_000
    shows_table = False

    @classmethod
    def assumed(cls, flags: Mapping[str, str]) -> dict[str, str]:
        """The flags that it has unless they are given."""
        return {}

    @classmethod
    @abstractmethod
    def rows_for(cls, points: Fraction) -> int:
        """As many as can be worked in the time that these points suggest."""

    @classmethod
    @abstractmethod
    def draws(cls, order: Order, lots: Lots) -> Iterator[Self]:
        """One after another, each a good question unless it has `faults`."""

    @classmethod
    def drawn(cls, order: Order, number: int) -> Variant:
        draws = cls.draws(order, Lots(order, number))
        for _, subject in zip(range(cls.most_draws), draws, strict=False):
            if not subject.faults():
                return subject.variant
        raise InputError("paper.not-found")

    def about(self, *, is_invented: bool) -> list[str]:
        return [self.say(f"paper.about-{self.name}", target=self.tree.table.target.name)]

    def tasks(self, features: frozenset[str]) -> list[str]:
        return [self.say(f"paper.task-{self.name}")]

    def outcome(self) -> list[Panel]:
        return []

    def advice(self) -> list[Message]:
        return []

    def faults(self) -> int:
        return 0

    def working(self, features: frozenset[str]) -> Iterator[Slide | Panel]:
        for item in map(self.item, self.asked(features)):
            yield Panel(item.label, item.question.solution())

    # In Practice

    def in_practice(self, turn: int) -> list[Asked]:
        """What takes a minute or so. `turn` varies it from one time to the next."""
        return self.asked(frozenset())

    def reminder(self) -> list[str]:
        return self.about(is_invented=True)

    def given_for(self, question: Question) -> list[Grid | TreeView]:
        """With the row that the question is about picked out."""
        id_ = None if question.row is None else self.tree.table.ids[question.row]
        return [
            replace(block, rows=tuple(replace(r, lit=r.cells[0] == id_) for r in block.rows))
            if isinstance(block, Grid) and id_
            else block
            for block in self.given()
        ]

    # What is given

    def tree_view(self, *, counts: bool) -> TreeView:
        """With `counts`, each leaf has its training rows by class under it."""
        scene = self.scene

        def drawn(id_: int) -> DrawnNode:
            node = self.tree.nodes[id_]
            plain = replace(drawn_node(scene, node), go="")
            if node.split:
                return replace(plain, label=scene.subject(node.split))
            caption = " : ".join(scene.target.counts(scene.rows(node)))
            return replace(plain, caption=caption) if counts else plain

        return TreeView(drawn, whole=True)

    def counts_note(self) -> str:
        return self.say("paper.leaf-counts", classes=" : ".join(self.tree.table.classes))

    def new_rows(self, *, classes: bool) -> Grid:
        frame, shown = self.variant.frame, slice(None if classes else -1)
        rows = (
            row for row in zip(*frame.columns, strict=True) if row[0] in self.settings.validation
        )
        lines = (GridRow(tuple(cell or "?" for cell in row[shown])) for row in rows)
        return Grid(frame.names[shown], tuple(lines), compact=True)
