"""The files of one homework, by name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ..tables.export import to_csv
from ..tables.table import Table
from ..wording import Message
from . import moodle, record
from .order import Order
from .papers import Worksheet
from .printing import docx_file, html_file, paper_html
from .record import Entry
from .spreadsheets import Rows, as_csv, as_xlsx
from .subject import Variant, question_name
from .variants import invented, samples, subject_of

ANSWER_PLACES = 6
FORM = "blank-form"
PAPERS = {"questions": Worksheet.sheet, "key": Worksheet.key}
ALL = {"questions": "all-sheets", "key": "all-keys"}

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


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


def sources(order: Order, table: Table | None) -> Iterator[Variant | int]:
    """An invented table takes a while to find, so only its number is passed on."""
    numbers = range(1, order.variants + 1)
    return iter(numbers) if table is None else islice(samples(order, table), order.variants)


def worksheet_of(order: Order, source: Variant | int) -> Worksheet:
    variant = invented(order, source) if isinstance(source, int) else source
    subject = subject_of(variant, order.say)
    asked = subject.asked(order.request.features)
    return Worksheet(order, subject, asked, list(map(subject.item, asked)))


def _made(order: Order, source: Variant | int) -> Made:
    worksheet, say = worksheet_of(order, source), order.say
    variant, html = worksheet.subject.variant, {}
    files = {f"{variant.number:02}-table.csv": to_csv(variant.frame)}
    for kind, paper_of in PAPERS.items():
        paper, stem = paper_of(worksheet), f"{variant.number:02}-{kind}"
        if order.format == "docx":
            files[f"{stem}.docx"] = docx_file([paper], say)
        else:
            html[kind] = paper_html(paper, say)
            files[f"{stem}.html"] = html_file(paper.title, [html[kind]], say)
    answers = [
        (
            variant.number,
            question_name(i),
            *asked,
            answer if item.names else answer.replace("−", "-"),
        )
        for i, (asked, item) in enumerate(zip(worksheet.asked, worksheet.items, strict=True))
        for answer in [item.answer(ANSWER_PLACES)]
    ]
    cloze = moodle.cloze(worksheet) if order.format == "moodle" else ""
    return Made(worksheet.entry, files, answers, html, (worksheet.subject.title, cloze))


def _all_in_word(order: Order, variants: Sequence[Variant], kind: str) -> bytes:
    return docx_file((PAPERS[kind](worksheet_of(order, v)) for v in variants), order.say)


def folder(
    order: Order, table: Table | None, progress: Callable[[float], None], map_: Map = map
) -> Folder:
    """`map_` may share the work out among processes. `progress` is told the share that is done."""
    say, made, parts = order.say, list[Made](), order.variants * (1 + (order.format == "docx"))
    for one in map_(partial(_made, order), sources(order, table)):
        made.append(one)
        progress(len(made) / parts)
    found = {name: content for one in made for name, content in one.files.items()}
    if order.format == "docx":
        wholes = map_(partial(_all_in_word, order, [one.entry.variant for one in made]), ALL)
        found |= zip((f"{name}.docx" for name in ALL.values()), wholes, strict=True)
        progress(1)
    else:
        for kind, name in ALL.items():
            papers = (one.html[kind] for one in made)
            found[f"{name}.html"] = html_file(say(f"worksheet.{name}"), papers, say)
    if order.format == "moodle":
        category = say("worksheet.category", seed=order.seed)
        found["moodle.xml"] = moodle.quiz(category, (one.cloze for one in made))
    heads = ("variant", "question", "quantity", "node", "attribute", "answer")
    found["answers.csv"] = as_csv([heads, *(row for one in made for row in one.answers)])
    names = list(map(question_name, range(max(len(one.answers) for one in made))))
    blank: Rows = [["", one.entry.variant.number, *[""] * len(names)] for one in made]
    form: Rows = [("student", "variant", *names), *blank]
    found |= {f"{FORM}.csv": as_csv(form), f"{FORM}.xlsx": as_xlsx({say("worksheet.form"): form})}
    found[record.NAME] = record.to_record(one.entry for one in made)
    return Folder(found, _notices([one.entry for one in made], order))


def _notices(entries: Sequence[Entry], order: Order) -> list[Message]:
    notices = subject_of(entries[0].variant, order.say).advice()
    if (n := len({repr(entry.variant.frame.columns) for entry in entries})) < len(entries):
        notices.append(Message("worksheet.repeats", n=n))
    most = max(len(entry.asked) for entry in entries)
    if fewer := [entry.variant.number for entry in entries if len(entry.asked) < most]:
        notices.append(Message("worksheet.fewer", variants=fewer, most=most))
    return notices
