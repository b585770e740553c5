"""A class's responses, each marked as `check` marks it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from ..practice.check import check
from ..practice.quantities.question import Checked
from ..tables.formats import read_cells
from ..tables.frame import find_frame
from ..tables.header import BLANKS, reach
from ..tables.reading import Frame, Reading
from ..wording import InputError, Message, Voice
from .record import Entry
from .subject import Item, Subject, question_name
from .variants import subject_of

MOST_STUDENTS = 2_000
# What a column may be called, the likeliest first.
STUDENT = ("student", "学生", "学号", "student number", "姓名", "name")
VARIANT = ("variant", "份", "第几份", "卷号")
QUESTION = re.compile(r"(?:q|question|第)\s*(\d{1,3})(?!\d).*|(\d{1,3})")
VARIANT_NUMBER = re.compile(r"(?:v|variant|第)?\s*(\d{1,6})(?:\.0*)?\s*份?")
SHORT_DECIMAL = re.compile(r"-?\d+(\.\d{1,2})?")
NO_SLIP = BLANK, UNREADABLE, MORE_DIGITS, UNKNOWN = "blank", "unreadable", "more-digits", "unknown"


@dataclass(frozen=True, eq=False)
class Marked:
    """One answer. It is not `checked` if it is blank, or cannot be read for the reason `why`."""

    name: str
    item: Item
    text: str
    checked: Checked | None = None
    why: Message | None = None

    @property
    def is_right(self) -> bool:
        return bool(self.checked and self.checked.correct)

    @property
    def slips(self) -> list[str]:
        return self.checked.codes if self.checked else []

    @property
    def cause(self) -> str:
        """Why it has no point."""
        if self.checked is None:
            return UNREADABLE if self.why else BLANK
        return MORE_DIGITS if self.checked.correct is None else [*self.slips, UNKNOWN][0]


@dataclass(frozen=True, eq=False)
class Submission:
    """One student's line of the responses."""

    line: int
    student: str
    subject: Subject
    answers: Sequence[Marked]

    @property
    def score(self) -> int:
        return sum(answer.is_right for answer in self.answers)

    @property
    def variant(self) -> int:
        return self.subject.variant.number


@dataclass(frozen=True, eq=False)
class Marks:
    scripts: list[Submission] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)

    @property
    def causes(self) -> Counter[str]:
        """Each missed answer counts once."""
        return Counter(a.cause for s in self.scripts for a in s.answers if not a.is_right)


def mark(
    record: Mapping[int, Entry],
    responses: bytes,
    reading: Reading,
    say: Voice,
    progress: Callable[[float], None] = lambda _: None,
) -> Marks:
    """A line that cannot be marked is among the problems, and the others are still marked."""
    frame = responses_in(responses, reading)
    marks = Marks(problems=list(frame.notices))
    students, variants, *columns = columns_of(frame, record, marks.problems)

    @cache
    def worked(number: int) -> tuple[Subject, list[Item]]:
        try:
            subject = subject_of(record[number].variant, say)
            return subject, list(map(subject.item, record[number].asked))
        except InputError as error:
            raise InputError("mark.bad-variant", n=number, why=error.message) from None

    first_lines: dict[str, int] = {}
    marked = cache(_marked)  # neighbours often give the same answer
    for i, line in enumerate(frame.lines):
        student, texts = students[i], [column[i] for column in columns]
        found = VARIANT_NUMBER.fullmatch(_folded(variants[i]))
        told = {"line": line, "student": student}
        if not student:  # with no answers either, it is a line of the form that no one used
            marks.problems.extend([Message("mark.no-student", **told)] * any(texts))
        elif not found or int(found[1]) not in record:
            key = "mark.unknown-variant" if variants[i] else "mark.no-variant"
            marks.problems.append(Message(key, variant=variants[i], most=max(record), **told))
        elif first_lines.setdefault(student, line) != line:
            marks.problems.append(Message("mark.repeated", first=first_lines[student], **told))
        else:
            subject, items = worked(int(found[1]))
            answers = [marked(question_name(q), item, texts[q]) for q, item in enumerate(items)]
            marks.scripts.append(Submission(line, student, subject, answers))
            marks.problems.extend(
                Message("mark.unreadable", question=a.name, why=a.why, **told)
                for a in answers
                if a.why
            )
        progress((i + 1) / len(frame))
    return marks


def responses_in(data: bytes, reading: Reading) -> Frame:
    """A line that stops short has blank answers. One that runs on is pointed out."""
    cells = read_cells(data, reading := reading.but(header=True))
    widths = dict(zip(cells.lines, map(reach, cells.rows), strict=True))
    most = max(widths.values(), default=0)
    frame = find_frame(
        replace(cells, rows=[(row + [""] * most)[:most] for row in cells.rows]), reading
    )
    named = widths.get(frame.header_line or 0, most)
    if longer := [line for line in frame.lines if widths.get(line, 0) > named]:
        return replace(frame, notices=(*cells.notices, Message("mark.runs-on", lines=longer)))
    return frame


def columns_of(
    frame: Frame, record: Mapping[int, Entry], problems: list[Message]
) -> list[Sequence[str]]:
    """The students, their variants, and the answers to each question."""
    if len(frame) > MOST_STUDENTS:
        raise InputError("mark.too-many", n=f"{len(frame):,}", most=f"{MOST_STUDENTS:,}")
    n = max(len(entry.asked) for entry in record.values())
    named = zip(*_columns(frame, STUDENT), strict=True)
    students = [" ".join(filter(None, parts)) for parts in named]  # such as a number and a name
    return [students, _columns(frame, VARIANT)[0], *_questions(frame, n, problems)]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _columns(frame: Frame, names: Sequence[str]) -> list[Sequence[str]]:
    """The first name is the form's own, and stands alone."""
    own = dict(zip(map(_folded, frame.names), frame.columns, strict=True))
    if not (found := [name for name in names if name in own]):
        raise InputError("mark.no-column", name=names[0], names=list(frame.names))
    return [own[name] for name in (found[:1] if names[0] in own else found)]


def _questions(frame: Frame, n: int, problems: list[Message]) -> list[Sequence[str]]:
    """A heading may go on after its number, as a survey's does."""
    found: dict[int, Sequence[str]] = {}
    spare = []
    for name, column in zip(frame.names, frame.columns, strict=True):
        if heading := QUESTION.fullmatch(_folded(name)):
            position = int(heading[1] or heading[2]) - 1
            if position in found or not 0 <= position < n:
                spare.append(name)
            else:
                found[position] = column
    if not found:
        raise InputError("mark.no-questions", last=question_name(n - 1), names=list(frame.names))
    absent = [question_name(position) for position in range(n) if position not in found]
    for key, names in (("mark.absent", absent), ("mark.spare", spare)):
        problems.extend([Message(key, names=names)] * bool(names))
    return [found.get(position, [""] * len(frame)) for position in range(n)]


def _marked(name: str, item: Item, text: str) -> Marked:
    if text.casefold() in BLANKS and text not in item.names:
        return Marked(name, item, text)
    try:
        checked = check(item.question, text, likeliest=True)
    except InputError as error:
        return Marked(name, item, text, why=error.message)
    if checked.correct is None and SHORT_DECIMAL.fullmatch(text):
        # A spreadsheet saves 0.500 as 0.5, and that is not the student's doing.
        restored = check(item.question, f"{float(text):.3f}", likeliest=True)
        checked = restored if restored.correct else checked
    return Marked(name, item, text, checked)
