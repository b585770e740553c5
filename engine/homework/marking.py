"""A class's responses, each marked as `check` marks it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from string import ascii_uppercase
from typing import NamedTuple

from ..practice.answers import fits_working
from ..practice.check import ENOUGH_DIGITS, check
from ..practice.following import Given, carried_from
from ..practice.quantities.question import Checked, Question
from ..tables.header import BLANKS
from ..tables.reading import Reading
from ..wording import InputError, Message, Voice
from .order import Map
from .record import Entry, Problem, to_record
from .responses import Response, frame_in, responses_in
from .resubmissions import Clock
from .settings import MarkingSettings
from .subject import Item, Subject, question_name
from .variants import subject_of

NO_SLIP = BLANK, UNREADABLE, MORE_DIGITS, UNKNOWN = "blank", "unreadable", "more-digits", "unknown"
DECIMAL = re.compile(r"([-−+]?\d*)(?:([.,])(\d*?)0*)?")
PLACES_ASKED = 3
BATCH = 50  # students of one variant, who are marked together


class Part(NamedTuple):
    """A numbered question of one variant, worked."""

    name: str
    item: Item
    subject: Subject
    problem: Problem
    table_file: str


@dataclass(frozen=True)
class Marked:
    """One answer. `correct` is None where more digits are needed; `why` it could not be read.

    It `follows` rightly from the student's wrong answers to the questions of these numbers.
    """

    position: int
    label: str
    topic: str
    points: Fraction
    expected: float | str
    shown: str  # the right answer, as the key has it
    text: str
    correct: bool | None = False
    slips: Sequence[str] = ()
    why: Message | None = None
    follows: Sequence[int] = ()

    @property
    def name(self) -> str:
        return question_name(self.position)

    @property
    def has_point(self) -> bool:
        return bool(self.correct or self.follows)

    @property
    def cause(self) -> str:
        """Why it has no point."""
        if self.why or not self.text:
            return UNREADABLE if self.why else BLANK
        return MORE_DIGITS if self.correct is None else [*self.slips, UNKNOWN][0]


@dataclass(frozen=True, eq=False)
class Submission:
    """One student's line of the responses."""

    line: int
    student: str
    entry: Entry
    answers: Sequence[Marked]

    @cached_property
    def score(self) -> Fraction:
        return sum((answer.points for answer in self.answers if answer.has_point), Fraction())

    @cached_property
    def of(self) -> Fraction:
        return sum((answer.points for answer in self.answers), Fraction())

    @property
    def variant(self) -> int:
        return self.entry.number


class Unmarked(NamedTuple):
    line: int
    student: str
    why: Message

    @property
    def reason(self) -> str:
        return self.why.key.removeprefix("mark.")


@dataclass(frozen=True, eq=False)
class Marks:
    """It holds no tree, so that it is quick to pass from one process to another."""

    scripts: list[Submission] = field(default_factory=list)
    unmarked: list[Unmarked] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)  # that were read, by their flags

    @property
    def problems(self) -> list[Message]:
        return [*(line.why for line in self.unmarked), *self.notices]

    @cached_property
    def causes(self) -> Counter[str]:
        """Each missed answer counts once."""
        return Counter(a.cause for s in self.scripts for a in s.answers if not a.has_point)


def mark(
    record: Mapping[int, Entry],
    data: bytes,
    reading: Reading,
    settings: MarkingSettings,
    say: Voice,
    progress: Callable[[float], None] = lambda _: None,
    map_: Map = map,
) -> Marks:
    """A line that cannot be marked is listed with its reason, and the others are still marked."""
    responses = responses_in(frame_in(data, reading), record, settings)
    marks = Marks(notices=responses.notices, columns=responses.columns)
    by_variant: dict[int, list[Response]] = defaultdict(list)
    for response in _counting(responses.lines, record, reading, settings, marks):
        by_variant[response.variant or 0].append(response)
    batches = [
        (record[number], lines[start : start + BATCH])
        for number, lines in by_variant.items()
        for start in range(0, len(lines), BATCH)
    ]
    for done, scripts in enumerate(map_(partial(_of_variant, settings, say), batches), 1):
        marks.scripts.extend(scripts)
        progress(done / len(batches))
    marks.scripts.sort(key=lambda script: script.line)
    marks.unmarked.sort(key=lambda each: each.line)
    marks.notices.extend(
        Message("mark.unreadable", line=s.line, student=s.student, question=a.name, why=a.why)
        for s in marks.scripts
        for a in s.answers
        if a.why
    )
    return marks


def _counting(
    lines: Sequence[Response],
    record: Mapping[int, Entry],
    reading: Reading,
    settings: MarkingSettings,
    marks: Marks,
) -> Iterator[Response]:
    """One line for each student. All others are entered in the marks."""

    def leave(response: Response, key: str, **more: object) -> None:
        why = Message(key, line=response.line, student=response.student, **more)
        marks.unmarked.append(Unmarked(response.line, response.student, why))

    by_student: dict[str, list[Response]] = defaultdict(list)
    unused = []
    for each in lines:
        if not (each.identity or _has_answers(each)):
            unused.append(each.line)
        elif not each.identity:
            leave(each, "mark.no-student")
        elif each.variant in record:
            by_student[each.identity].append(each)
        elif each.variant_text:
            leave(each, "mark.unknown-variant", variant=each.variant_text[:40], most=max(record))
        else:
            leave(each, "mark.no-variant" if _has_answers(each) else "mark.no-attempt")
    marks.notices.extend([Message("mark.unused", n=len(unused), lines=unused)] * bool(unused))
    clock = None
    for own in by_student.values():
        if len(own) > 1:
            clock = clock or Clock(lines, day_first=reading.day_first)
            answered = clock.in_order(list(filter(_has_answers, own)) or own)
            kept = answered[0 if settings.keep == "first" else -1]
            for other in (other for other in own if other is not kept):
                leave(other, "mark.repeated", n=len(own), kept=kept.line)
            own = [kept]
        yield own[0]


def _has_answers(response: Response) -> bool:
    return any(text not in ("", "-") for text in response.answers)


def parts_of(entry: Entry, say: Voice) -> list[Part]:
    parts: list[Part] = []
    try:
        for letter, problem in zip(ascii_uppercase, entry.problems, strict=False):
            subject = subject_of(problem.variant, say)
            file = problem.table_file(letter, is_given=subject.shows_table)
            for item in map(subject.item, problem.asked):
                parts.append(Part(question_name(len(parts)), item, subject, problem, file))
    except InputError as error:
        raise InputError("mark.bad-variant", n=entry.number, why=error.message) from None
    return parts


def marks_alike(one: Entry, other: Entry) -> bool:
    """Whether they have the same tables, questions and keys, whatever flags they say it with."""

    def tables(entry: Entry) -> list[object]:
        return [(list(p.variant.frame.rows()), list(p.asked), p.points) for p in entry.problems]

    def keys(entry: Entry) -> list[str]:
        return [part.item.answer(6) for part in parts_of(entry, Voice())]

    if to_record([one]) == to_record([other]):
        return True
    return tables(one) == tables(other) and keys(one) == keys(other)


def _of_variant(
    settings: MarkingSettings, say: Voice, batch: tuple[Entry, Sequence[Response]]
) -> list[Submission]:
    entry, responses = batch
    parts = parts_of(entry, say)
    unanswered = [
        partial(Marked, i, item.label, item.topic, problem.share, item.expected, item.answer())
        for i, (_, item, _, problem, _) in enumerate(parts)
    ]
    judge = lru_cache(None)(judged)  # neighbours often give the same answer

    def marked(response: Response) -> Iterator[Marked]:
        earlier: dict[Subject, dict[Question, Given]] = defaultdict(dict)
        numbers = {part.item.question: n for n, part in enumerate(parts, 1)}
        for part, answer, text in zip(parts, unanswered, response.answers, strict=False):
            question, before = part.item.question, earlier[part.subject]
            if text.casefold() in BLANKS and text not in question.choices:
                yield answer("")
                continue
            try:
                checked = judge(question, text)
            except InputError as error:
                yield answer(text, why=error.message)
                continue
            carried = []
            if settings.follow_through and not checked.correct:
                found = (carried_from(question, each, before) for each in spellings(question, text))
                carried = [numbers[slip] for slip in next(filter(None, found), [])]
            yield answer(
                text, False if carried else checked.correct, checked.codes, follows=carried
            )
            before[question] = Given(text, bool(checked.correct))

    return [Submission(each.line, each.student, entry, list(marked(each))) for each in responses]


def spellings(question: Question, text: str) -> list[str]:
    """A spreadsheet saves 0.500 as 0.5, so the zeros at a decimal's end tell nothing."""
    found = None if question.choices else DECIMAL.fullmatch(text)
    if not found or not re.search(r"\d", text):
        return [text]
    whole, mark_, digits = found[1].rstrip() or "0", found[2] or ".", found[3] or ""
    most = max(PLACES_ASKED, len(digits) - len(digits.lstrip("0")) + ENOUGH_DIGITS)
    padded = (digits.ljust(places, "0") for places in range(most, -1, -1))
    return list(dict.fromkeys(f"{whole}{mark_}{each}".rstrip(mark_) for each in padded))


def judged(question: Question, text: str) -> Checked:
    """Right if any of its spellings is, or if it is rounded to as many places as the sheet asks."""
    for spelling in () if question.choices else spellings(question, text):
        answer, lines = question.read(spelling), question.answers
        if answer.places == PLACES_ASKED and any(
            answer.fits(x.value, cut_off=False) for x in lines
        ):
            return Checked(True, question.expected)
        fits = any(fits_working(answer, line.expression) for line in lines)
        if fits and (checked := check(question, spelling, likeliest=True)).correct:
            return checked
    return check(question, text, likeliest=True)
