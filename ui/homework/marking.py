"""Marking: two files come in; the class's slips and each student's feedback come out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from engine.homework import record
from engine.homework.marking import Marks, Submission, columns_of, mark, responses_in
from engine.render.page.html import div, escape, tag
from engine.tables.formats.office import is_office
from engine.tables.reading import Reading
from engine.wording import InputError

from ..data.intake import sheet_picker, uploader
from ..screen.controls import aside
from ..screen.screen import ANY_TABLE, Body, Screen, card, cards
from ..stage.stage import title
from ..state.state import State
from .marks import class_page, student_page

T = TypeVar("T")


class Kept:
    """A file in the instructor's browser. The address has its key and its name."""

    def __init__(self, screen: Screen, parameter: str) -> None:
        self.screen, self.parameter, self.problem = screen, parameter, ""
        self.key, self.name = map(screen.parameter, (parameter, f"{parameter}-name"))

    def read(self, key: object, use: Callable[[bytes], T]) -> T | None:
        """What comes of it is remembered under `key`; what is wrong with it becomes `problem`."""
        cache, say = self.screen.visit.cache, self.screen.say
        if not self.key:
            return None
        try:
            if self.key not in cache.shelf or not isinstance(data := cache.shelf[self.key], bytes):
                raise InputError("mark.elsewhere")
            return cache.remembered((self.parameter, self.key, key), partial(use, data))
        except InputError as error:
            told = escape(f"{self.name}: {say.tell(error.message)}")
            self.problem = div("ss-error", told, role="alert")
            return None

    def taken(self, name: str, data: bytes) -> State:
        kept = {
            self.parameter: self.screen.visit.cache.shelf.put(data),
            f"{self.parameter}-name": name,
        }
        return self.screen.state.at({**kept, "student": None})


def draw(screen: Screen) -> Body:
    say, cache, screen.scope = screen.say, screen.visit.cache, ANY_TABLE
    homework, responses = Kept(screen, "homework"), Kept(screen, "responses")
    entries, sheet = homework.read((), record.read_record), screen.parameter("responses-sheet")
    reading, progress = Reading(sheet=sheet or None), partial(cache.progress, "mark.marking")

    def marked(data: bytes) -> Marks:
        return mark(entries or {}, data, reading, say, progress)

    def take_homework(name: str, data: bytes) -> State:
        record.read_record(data := record.unzipped(data))
        return homework.taken(name, data)

    def take_responses(name: str, data: bytes) -> State:
        if entries and not is_office(data):  # a workbook may have them on another sheet
            columns_of(responses_in(data, Reading()), entries, [])
        return responses.taken(name, data).at({"responses-sheet": None})

    marks = responses.read((homework.key, sheet, say), marked) if entries else None
    if marks and (script := screen.parameter("student", "", partial(_script_on, marks))):
        return student_page(screen, marks, script)
    chosen = entries and say("mark.chosen", name=homework.name, n=len(entries))
    files = (
        (homework, take_homework, chosen or "", ""),
        (
            responses,
            take_responses,
            responses.name and f"✓ {responses.name}",
            sheet_picker(screen, responses.key, "responses-sheet"),
        ),
    )
    pickers = [
        card(
            kept.problem or tag("div", "ss-note", escape(told)),
            more,
            uploader(screen, take, say(f"mark.{kept.parameter}-note")),
            title=say(f"mark.{kept.parameter}"),
        )
        for kept, take, told, more in files
    ]
    below = cards(*pickers, shape="even") + aside(say("mark.private"))
    return Body((class_page(screen, marks) if marks else title(say("mark.start"))) + below, None)


def _script_on(marks: Marks, line: str) -> Submission | None:
    """By its line, so that no address holds a student's name."""
    script = next((script for script in marks.scripts if str(script.line) == line), None)
    if line and script is None:
        raise InputError("mark.no-line", line=line)
    return script
