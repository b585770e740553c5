"""A variant's question sheet and its key, as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from string import ascii_uppercase

from ..steps.blocks import Block, Grid, GridRow, Note, Panel, Slide
from .order import Homework, Order
from .printing import Page, Part, Printout, Room, Together, in_parts
from .record import Entry, Problem, points_text
from .subject import Asked, Item, Subject, question_name

BLANK = "＿" * 6
LINES_A_POINT = 2  # of room to write
MOST_LINES = 24


@dataclass(frozen=True)
class Section:
    """One order's part of a sheet. `first` is the position of its first answer on the form."""

    order: Order
    subject: Subject
    asked: Sequence[Asked]
    items: Sequence[Item]
    letter: str
    first: int

    @classmethod
    def after(cls, earlier: Sequence["Section"], order: Order, subject: Subject) -> "Section":
        asked = subject.asked(order.request.features)
        first = sum(len(section.asked) for section in earlier)
        items = list(map(subject.item, asked))
        return cls(order, subject, asked, items, ascii_uppercase[len(earlier)], first)

    @property
    def problem(self) -> Problem:
        return Problem(self.subject.variant, self.asked, self.order.points)

    @property
    def title(self) -> str:
        """A worksheet's only section has none."""
        if (points := self.order.points) is None:
            return ""
        kind = self.order.say(f"paper.kind-{self.order.kind}")
        return self.order.say("paper.section", letter=self.letter, kind=kind, n=points_text(points))

    @property
    def table_file(self) -> str:
        return self.problem.table_file(self.letter, is_given=self.subject.shows_table)

    def about(self) -> str:
        parts = self.subject.about(is_invented=not self.order.source)
        return self.order.say("worksheet.space").join(parts)

    def tasks(self) -> list[str]:
        return self.subject.tasks(self.order.request.features)

    def groups(self, part: slice = slice(None)) -> list[tuple[str, list[tuple[str, Item]]]]:
        """The questions with their names, by where they are put."""
        named = [(question_name(i), item) for i, item in enumerate(self.items, self.first)][part]
        return [(where, list(its)) for where, its in groupby(named, lambda each: each[1].where)]

    def questions(self, title: str, *, answered: bool, part: slice = slice(None)) -> Panel:
        blocks: list[Note | Grid] = []
        for where, items in self.groups(part):
            rows = (
                GridRow((name, i.label, i.answer() if answered else BLANK)) for name, i in items
            )
            blocks += [Note(where, "aside"), Grid((), tuple(rows), compact=True)]
        return Panel(title, blocks)

    def text(self) -> Panel:
        tasks = self.tasks()
        numbered = [f"{i}. {task}" for i, task in enumerate(tasks, 1)] if tasks[1:] else tasks
        return Panel(self.title, list(map(Note, filter(None, [self.about(), *numbered]))))

    def given(self) -> list[Panel]:
        def printed(block: Block) -> Sequence[Block]:
            return in_parts(block) if isinstance(block, Grid) else [block]

        return [Panel("", printed(block)) for block in self.subject.given()]

    def on_sheet(self) -> list[Part]:
        blanks = self.questions(self.order.say("worksheet.your-answers"), answered=False)
        given = self.given()
        lines = [[self.text()], *([given, [blanks]] if given[1:] else [[*given, blanks]])]
        if self.order.points is None:
            return [*lines]
        height = min(MOST_LINES, round(LINES_A_POINT * self.order.points))
        return [Together(lines), Room(self.order.say("paper.room"), height)]

    def working(self) -> Iterator[Part]:
        yield Together([[self.text()], self.given()])
        for part in self.subject.working(self.order.request.features):
            yield part if isinstance(part, Slide) else [part]


@dataclass(frozen=True)
class Worksheet:
    """One student's variant of the whole homework."""

    homework: Homework
    sections: Sequence[Section]

    @property
    def number(self) -> int:
        return self.sections[0].subject.variant.number

    @property
    def mark(self) -> str:
        return self.homework.say("worksheet.variant", n=f"{self.number:02}")

    @property
    def title(self) -> str:
        return self.homework.title or self.sections[0].subject.title

    @property
    def entry(self) -> Entry:
        return Entry(self.number, [section.problem for section in self.sections])

    def sheet(self) -> Printout:
        """It never shows the seed, from which a student could print the key."""
        say = self.homework.say
        top = [Note(say("worksheet.name-line"))]
        if self.homework.paper:
            total = sum((s.problem.share * len(s.asked) for s in self.sections), Fraction())
            top.append(Note(say("paper.total", n=points_text(total)), "aside"))
        parts = (part for section in self.sections for part in section.on_sheet())
        return Printout(self.title, self.mark, [[[Panel("", top)], *parts]])

    def summary(self) -> Printout:
        """The first page of the key, which is enough to mark by."""
        command = Panel("", (Note(self.homework.command(self.number), "aside"),))
        answers = self._of_paper() if self.homework.paper else self._of_worksheet()
        title = self.homework.say("worksheet.key-title", title=self.title)
        return Printout(title, self.mark, [[[command], *answers]])

    def _of_worksheet(self) -> Page:
        (section,) = self.sections
        half = -(-len(section.items) // 2)
        title = self.homework.say("worksheet.answers")
        halves = (slice(half), slice(half, None))
        answers = [section.questions(title, answered=True, part=part) for part in halves]
        return [answers, section.subject.outcome()]

    def _of_paper(self) -> Page:
        """The trees that were to be drawn come last."""
        panels = [section.questions(section.title, answered=True) for section in self.sections]
        panels += [
            replace(panel, title=f"{section.letter}. {panel.title}")
            for section in self.sections
            for panel in section.subject.outcome()
        ]
        return [panels[i : i + 2] for i in range(0, len(panels), 2)]

    def key(self) -> Printout:
        summary = self.summary()
        if not self.homework.working:
            return summary
        working = [part for section in self.sections for part in section.working()]
        return replace(summary, pages=[*summary.pages, working])
