"""Marking: two files come in; the class's slips and each student's feedback come out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from engine.homework import record
from engine.homework.marking import Marks, Submission, mark
from engine.homework.responses import frame_in
from engine.homework.settings import MarkingSettings
from engine.render.page.html import div, escape, tag
from engine.tables.reading import Frame, Reading
from engine.wording import InputError, Message

from ..data.frames import preview
from ..data.intake import sheet_picker, uploader
from ..screen.controls import SET, aside, row
from ..screen.screen import ANY_TABLE, Body, Screen, card, cards
from ..screen.setting_controls import option_name, value_names
from ..stage.stage import title
from ..state.pool import report
from ..state.state import State
from .marks import class_page, student_page

T = TypeVar("T")
# The parameter of each setting that is a column. `student` alone names the one who is shown.
COLUMNS = {flag: f"responses-{flag}" for flag in ("student", "variant", "questions")}


class Kept:
    """A file in the instructor's browser. The address has its key and its name."""

    def __init__(self, screen: Screen, parameter: str) -> None:
        self.screen = screen
        self.parameter = parameter
        self.key = screen.parameter(parameter)
        self.name = screen.parameter(f"{parameter}-name")
        self.refusal: Message | None = None

    def read(self, key: object, use: Callable[[bytes], T], *, brief: bool = True) -> T | None:
        """What comes of it is remembered under `key`; what is wrong with it becomes `refusal`."""
        cache = self.screen.visit.cache
        if not self.key:
            return None
        try:
            if self.key not in cache.shelf or not isinstance(data := cache.shelf[self.key], bytes):
                raise InputError("mark.elsewhere")
            work = partial(cache.aside, "mark.marking", partial(use, data), brief=brief)
            return cache.remembered((self.parameter, self.key, key), work)
        except InputError as error:
            self.refusal = error.message
            return None

    def told(self, text: str) -> str:
        """What is wrong with it, or else this."""
        if self.refusal is None:
            return tag("div", "ss-note", escape(text))
        told = f"{self.name}: {self.screen.say.tell(self.refusal)}"
        return div("ss-error", escape(told), role="alert")

    def taken(self, name: str, data: bytes) -> State:
        kept = {
            self.parameter: self.screen.visit.cache.shelf.put(data),
            f"{self.parameter}-name": name,
        }
        return self.screen.state.at({**kept, "student": None})


def _checked_record(data: bytes) -> bytes:
    record.read_record(data := record.unzipped(data))
    return data


def draw(screen: Screen) -> Body:
    say, cache = screen.say, screen.visit.cache
    screen.scope = ANY_TABLE
    homework, responses = Kept(screen, "homework"), Kept(screen, "responses")
    entries = homework.read((), record.read_record)
    reading = Reading(sheet=screen.parameter("responses-sheet") or None).in_language(say.language)
    settings = _settings(screen)
    frame = responses.read(reading, partial(frame_in, reading=reading))
    marks = None
    if entries and frame:
        work = partial(mark, entries, reading=reading, settings=settings, say=say, progress=report)
        marks = responses.read((homework.key, reading, settings, say), work, brief=False)
    if marks and (script := screen.parameter("student", "", partial(_script_on, marks))):
        return student_page(screen, marks, script)

    def take_homework(name: str, data: bytes) -> State:
        checked = cache.aside("mark.marking", partial(_checked_record, data), brief=True)
        return homework.taken(name, checked)

    def take_responses(name: str, data: bytes) -> State:
        cache.aside("mark.marking", partial(frame_in, data, reading.without("sheet")), brief=True)
        return responses.taken(name, data).at(dict.fromkeys(["responses-sheet", *COLUMNS.values()]))

    top = class_page(screen, marks, _rules(screen, settings)) if marks else title(say("mark.start"))
    if marks and frame:
        summary = tag("summary", "", escape(say("mark.columns")))
        top += card(tag("details", "", summary + _pointing(screen, frame, settings, marks.columns)))
    elif frame and entries and responses.refusal:
        asking = div("ss-notice", escape(say.tell(responses.refusal)), role="alert")
        top = title(say("mark.point")) + card(asking, _pointing(screen, frame, settings, {}))
        responses.refusal = None
    pickers = (
        card(
            homework.told(
                say("mark.chosen", name=homework.name, n=len(entries)) if entries else ""
            ),
            uploader(screen, take_homework, say("mark.homework-note")),
            title=say("mark.homework"),
        ),
        card(
            responses.told(responses.name and f"✓ {responses.name}"),
            sheet_picker(screen, responses.key, "responses-sheet"),
            uploader(screen, take_responses, say("mark.responses-note")),
            title=say("mark.responses"),
        ),
    )
    return Body(top + cards(*pickers, shape="even") + aside(say("mark.private")), None)


def _settings(screen: Screen) -> MarkingSettings:
    def read(settings: MarkingSettings, flag: str, text: str) -> MarkingSettings:
        return settings.with_options({flag: text} if text else {})

    settings = MarkingSettings()
    for flag in MarkingSettings.declared:
        settings = screen.parameter(COLUMNS.get(flag, flag), "", partial(read, settings, flag))
    return settings


def _rules(screen: Screen, settings: MarkingSettings) -> str:
    say = screen.say
    switch = SET.switch(
        "follow-through", option_name("follow-through", say), settings.follow_through
    )
    keep = SET.select("keep", option_name("keep", say), value_names("keep", say), settings.keep)
    return row(switch, aside(say("mark.follow-through-note")), keep, classes="ss-marking-rules")


def _pointing(
    screen: Screen, frame: Frame, settings: MarkingSettings, found: dict[str, list[str]]
) -> str:
    """The file, under a picker for each column that marking needs."""
    say, names = screen.say, {name: name for name in frame.names}

    def picker(flag: str) -> str:
        is_found = found.get(flag) and not settings[flag]
        usual = say("mark.by-heading", names=found[flag]) if is_found else say("data.auto")
        return SET.select(
            COLUMNS[flag], option_name(flag, say), {"": usual} | names, settings[flag] or ""
        )

    return div("ss-fields ss-columns", "".join(map(picker, COLUMNS))) + preview(frame, say)


def _script_on(marks: Marks, line: str) -> Submission | None:
    """By its line, so that no address holds a student's name."""
    script = next((script for script in marks.scripts if str(script.line) == line), None)
    if line and script is None:
        raise InputError("mark.no-line", line=line)
    return script
