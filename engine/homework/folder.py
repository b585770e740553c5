"""The files of one homework, by name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from ..tables.export import to_csv, with_roles
from ..wording import Message
from . import moodle, record
from .order import PAPER_FILE, Homework, Map
from .printing import docx_file, html_file, printout_html
from .record import Entry
from .sheets import Section, Worksheet
from .spreadsheets import Rows, as_csv, as_xlsx
from .subject import Variant, question_name
from .variants import invented, samples, subject_of

ANSWER_PLACES = 6
FORM = "blank-form"
OWN = {"questions": Worksheet.sheet, "key": Worksheet.key}
ALL = {"all-sheets": Worksheet.sheet, "all-keys": Worksheet.summary}
HEADS = ("variant", "question", "quantity", "node", "attribute", "answer")

Source = Sequence[Variant | int]  # for each order, its table or the number of the one to invent


class Folder(NamedTuple):
    files: dict[str, bytes]
    notices: list[Message]


@dataclass(frozen=True)
class Made:
    """One variant's own files, and its part of those that all variants share."""

    entry: Entry
    files: dict[str, bytes]
    answers: Rows
    html: dict[str, str]
    cloze: tuple[str, str]


def sources(homework: Homework) -> Iterator[Source]:
    """An invented table takes a while to find, so only its number is passed on."""
    each = (count(1) if o.table is None else samples(o, o.table) for o in homework.orders)
    return islice(zip(*each, strict=False), homework.variants)


def worksheet_of(homework: Homework, source: Source) -> Worksheet:
    sections: list[Section] = []
    for order, given in zip(homework.orders, source, strict=True):
        variant = invented(order, given) if isinstance(given, int) else given
        sections.append(Section.after(sections, order, subject_of(variant, order.say)))
    return Worksheet(homework, sections)


def first_worksheet(homework: Homework) -> Worksheet:
    return worksheet_of(homework, next(sources(homework)))


def _made(homework: Homework, source: Source) -> Made:
    worksheet, say = worksheet_of(homework, source), homework.say
    files = {section.table_file: _table(section) for section in worksheet.sections}
    for name, printout_of in OWN.items():
        printout, stem = printout_of(worksheet), f"{worksheet.number:02}-{name}"
        if homework.format == "docx":
            files[f"{stem}.docx"] = docx_file([printout], say)
        else:
            files[f"{stem}.html"] = html_file(printout.title, [printout_html(printout, say)], say)
    shared = {} if homework.format == "docx" else ALL
    html = {name: printout_html(printout(worksheet), say) for name, printout in shared.items()}
    answers = [row for section in worksheet.sections for row in _answers(section)]
    cloze = moodle.cloze(worksheet) if homework.format == "moodle" else ("", "")
    return Made(worksheet.entry, files, answers, html, cloze)


def _table(section: Section) -> bytes:
    subject = section.subject
    return to_csv(with_roles(subject.document) if section.order.source else subject.variant.frame)


def _answers(section: Section) -> Iterator[Sequence[str | float]]:
    points = [] if section.order.points is None else [f"{float(section.problem.share):.10g}"]
    for i, (asked, item) in enumerate(zip(section.asked, section.items, strict=True)):
        answer = item.answer(ANSWER_PLACES)
        answer = answer if item.question.choices else answer.replace("−", "-")
        name = question_name(section.first + i)
        yield section.subject.variant.number, name, *asked, answer, *points


def _all_in_word(homework: Homework, entries: Sequence[Entry], name: str) -> bytes:
    tables = ([problem.variant for problem in entry.problems] for entry in entries)
    return docx_file((ALL[name](worksheet_of(homework, each)) for each in tables), homework.say)


def folder(homework: Homework, progress: Callable[[float], None], map_: Map = map) -> Folder:
    """`map_` may share the work out among processes. `progress` is told the share that is done."""
    say = homework.say
    made: list[Made] = []
    parts = homework.variants * (1.25 if homework.format == "docx" else 1)
    for one in map_(partial(_made, homework), sources(homework)):
        made.append(one)
        progress(len(made) / parts)
    entries = [one.entry for one in made]
    found = {name: content for one in made for name, content in one.files.items()}
    if homework.format == "docx":
        wholes = map_(partial(_all_in_word, homework, entries), ALL)
        found |= zip((f"{name}.docx" for name in ALL), wholes, strict=True)
        progress(1)
    else:
        for name in ALL:
            printouts = (one.html[name] for one in made)
            found[f"{name}.html"] = html_file(say(f"worksheet.{name}"), printouts, say)
    if homework.format == "moodle":
        category = say("worksheet.category", seed=homework.seed)
        found["moodle.xml"] = moodle.quiz(category, (one.cloze for one in made))
    heads = (*HEADS, "points") if homework.paper else HEADS
    found["answers.csv"] = as_csv([heads, *(row for one in made for row in one.answers)])
    names = list(map(question_name, range(max(entry.n_questions for entry in entries))))
    blank: Rows = [["", entry.number, *[""] * len(names)] for entry in entries]
    form: Rows = [("student", "variant", *names), *blank]
    found |= {f"{FORM}.csv": as_csv(form), f"{FORM}.xlsx": as_xlsx({say("worksheet.form"): form})}
    found |= {PAPER_FILE: homework.paper.encode()} if homework.paper else {}
    found[record.NAME] = record.to_record(entries)
    return Folder(found, _notices(entries, homework))


def _notices(entries: Sequence[Entry], homework: Homework) -> list[Message]:
    firsts = (subject_of(problem.variant, homework.say) for problem in entries[0].problems)
    notices = [message for subject in firsts for message in subject.advice()]
    tables = {repr([problem.variant.frame.columns for problem in e.problems]) for e in entries}
    if len(tables) < len(entries):
        notices.append(Message("worksheet.repeats", n=len(tables)))
    most = max(entry.n_questions for entry in entries)
    if fewer := [entry.number for entry in entries if entry.n_questions < most]:
        notices.append(Message("worksheet.fewer", variants=fewer, most=most))
    return notices
