"""Some steps of a lesson, as `--step` and a lecture list them: `1,2,5..8`, `r/node..r/choice`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..settings.kinds import read_whole
from ..spelling.lists import read_list
from ..wording import InputError
from .lesson import Lesson

TO = ".."
MOST_DOTS = 20  # the places at which a range may be meant to part


class Step(NamedTuple):
    lesson: Lesson
    name: str


def listed(lessons: Sequence[Lesson], text: str) -> Iterator[Step]:
    """What is a step's name as it stands is never taken apart."""
    items = [text] if _lesson_with(lessons, text) else read_list(text) or [text]
    for item in items:
        yield from in_range(lessons, item)


def in_range(lessons: Sequence[Lesson], text: str) -> Iterator[Step]:
    """One step or a range of them, of lessons that follow one another."""
    first, last = _ends(lessons, text.strip())
    start, stop = (_position(lessons, end) for end in (first, last))
    if start > stop:
        raise InputError("export.backward-range", name=text)
    yield first
    yield from (_at(lessons, position) for position in range(start + 1, stop))
    if start < stop or first != last:
        yield last


def _ends(lessons: Sequence[Lesson], text: str) -> tuple[Step, Step]:
    if TO not in text or _lesson_with(lessons, text):
        return (_one(lessons, text),) * 2
    length = sum(map(len, lessons))
    faults = []
    for dots in list(re.finditer(f"(?={re.escape(TO)})", text))[:MOST_DOTS]:
        first = text[: dots.start()].strip()
        last = text[dots.start() + len(TO) :].strip()
        try:
            return (
                _one(lessons, first) if first else _at(lessons, 0),
                _one(lessons, last) if last else _at(lessons, length - 1),
            )
        except InputError as error:
            faults.append(error)
    raise faults[0]


def _one(lessons: Sequence[Lesson], text: str) -> Step:
    """By its number on the page, or its name. A name is the last lesson's that has it."""
    if text.isdecimal():
        before = lessons[0].first_numbered
        number = read_whole("step", text, 1, sum(map(len, lessons)) - before)
        return _at(lessons, number - 1 + before)
    lesson = _lesson_with(lessons, text) or lessons[0]
    lesson.find(text)
    return Step(lesson, text)


def _lesson_with(lessons: Sequence[Lesson], name: str) -> Lesson | None:
    return next((each for each in reversed(lessons) if each.position(name) is not None), None)


def _position(lessons: Sequence[Lesson], step: Step) -> int:
    earlier = lessons[: lessons.index(step.lesson)]
    return sum(map(len, earlier)) + step.lesson.find(step.name)


def _at(lessons: Sequence[Lesson], position: int) -> Step:
    for lesson in lessons:
        if position < len(lesson):
            break
        position -= len(lesson)
    return Step(lesson, lesson.name(position))
