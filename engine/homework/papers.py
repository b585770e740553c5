"""A variant's question sheet and its key, as blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..steps.blocks import Grid, GridRow, Note, Panel
from ..trees.algorithms import criterion_of
from ..trees.criteria import ENTROPY
from .order import Order
from .printing import Paper
from .record import Entry
from .subject import Asked, Item, Subject, question_name

BLANK = "＿" * 6


@dataclass(frozen=True)
class Worksheet:
    order: Order
    subject: Subject
    asked: Sequence[Asked]
    items: Sequence[Item]

    @property
    def mark(self) -> str:
        return self.order.say("worksheet.variant", n=f"{self.subject.variant.number:02}")

    @property
    def entry(self) -> Entry:
        return Entry(self.subject.variant, self.asked)

    def about(self) -> str:
        say, subject = self.order.say, self.subject
        table, held_out = subject.document.table, subject.settings.validation
        key = "worksheet.about-own" if self.order.source else "worksheet.about"
        parts = [say(key, target=table.target.name)]
        if not self.order.of_ensemble.method and criterion_of(subject.settings) is ENTROPY:
            parts.append(say("worksheet.base-2"))
        parts += [say("worksheet.decimals"), say("worksheet.ties")]
        parts += [say("worksheet.weighted")] * (table.weights is not None)
        parts += [say("worksheet.held-out", ids=held_out)] * bool(held_out)
        return say("worksheet.space").join(parts)

    def table(self) -> Grid:
        frame, held_out = self.subject.variant.frame, self.subject.settings.validation
        rows = (
            GridRow(tuple(cell or "?" for cell in row), lit=row[0] in held_out)
            for row in zip(*frame.columns, strict=True)
        )
        return Grid(frame.names, tuple(rows), compact=True)

    def tasks(self) -> list[str]:
        return self.subject.tasks(self.order.request.features)

    def groups(self, part: slice = slice(None)) -> list[tuple[str, list[tuple[str, Item]]]]:
        """The questions with their names, by where they are put."""
        named = [(question_name(i), item) for i, item in enumerate(self.items)][part]
        return [(where, list(its)) for where, its in groupby(named, lambda each: each[1].where)]

    def _questions(self, title: str, *, answered: bool, part: slice = slice(None)) -> Panel:
        blocks: list[Note | Grid] = []
        for where, items in self.groups(part):
            rows = (
                GridRow((name, i.label, i.answer() if answered else BLANK)) for name, i in items
            )
            blocks += [Note(where, "aside"), Grid((), tuple(rows), compact=True)]
        return Panel(self.order.say(title), blocks)

    def _statement(self) -> list[list[Panel]]:
        tasks = [Note(f"{i}. {task}") for i, task in enumerate(self.tasks(), 1)]
        return [[Panel("", (Note(self.about()), *tasks))], [Panel("", (self.table(),))]]

    def sheet(self) -> Paper:
        """It never shows the seed, from which a student could print the key."""
        text, table = self._statement()
        name = [Panel("", (Note(self.order.say("worksheet.name-line")),))]
        questions = self._questions("worksheet.your-answers", answered=False)
        return Paper(self.subject.title, self.mark, [[name, text, [*table, questions]]])

    def key(self) -> Paper:
        """Its first page is enough to mark by."""
        order, subject = self.order, self.subject
        title = order.say("worksheet.key-title", title=subject.title)
        command = Panel("", (Note(order.command(subject.variant.number), "aside"),))
        half = -(-len(self.items) // 2)
        halves = (slice(half), slice(half, None))
        answers = [
            self._questions("worksheet.answers", answered=True, part=part) for part in halves
        ]
        summary = Paper(title, self.mark, [[[command], answers, subject.outcome()]])
        if not order.working:
            return summary
        steps = list(subject.working(order.request.features))
        return replace(summary, pages=[*summary.pages, self._statement()], steps=steps)
