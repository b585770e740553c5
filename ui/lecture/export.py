"""A lecture as one file. It runs apart from any visit: in the pool, or as a command."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from engine.lectures.file import Lecture, read_lecture
from engine.lectures.slides import in_a_file
from engine.render import handout
from engine.steps.blocks import Slide
from engine.tables.document import Source
from engine.wording import InputError, Language, Voice

from ..state.kept import Shelf
from ..state.work import WorkCache
from .programme import Programme, opened

T = TypeVar("T")
OPENING = 0.2  # of the time


class GivenShelf(Shelf):
    """There is no browser to ask."""

    def __contains__(self, key: str) -> bool:
        return key in self._held


class Alone(WorkCache):
    """It does its heavy work itself."""

    def __init__(self, files: Mapping[str, Source]) -> None:
        super().__init__()
        self.shelf = GivenShelf()
        for file in files.values():
            self.shelf.put(file)

    def aside(self, doing: str, function: Callable[[], T], *, brief: bool = False) -> T:
        return function()


def export(
    toml: bytes,
    format_: str,
    language: Language,
    files: Mapping[str, Source],
    progress: Callable[[float], None],
) -> tuple[str | bytes, list[str]]:
    """The file, and what had to be left out of it. `files` are the browser's that it names."""
    say = Voice(language)
    cache = Alone(files)
    programme = Programme(read_lecture(toml), cache, language, lambda x: progress(OPENING * x))
    faults = [say.tell(fault) for fault in programme.faults]
    if not programme.cues:
        raise InputError("lecture.nothing-to-show", why=" ".join(faults))
    slides = _slides(programme, cache, language, progress)
    parts = (programme.lecture.parts[cue.part] for cue in programme.cues if cue.is_first)
    tables = (opened(part, cache, language, []).table for part in parts)
    return handout.file(format_, title_of(programme.lecture, say), slides, say, tables), faults


def title_of(lecture: Lecture, say: Voice) -> str:
    return lecture.said("title", say.language).strip() or say("lecture.untitled")


def _slides(
    programme: Programme, cache: WorkCache, language: Language, progress: Callable[[float], None]
) -> Iterator[Slide]:
    for i, cues in groupby(enumerate(programme.cues), lambda each: each[1].part):
        part = programme.lecture.parts[i]
        lesson = opened(part, cache, language, []).lesson
        for n, cue in cues:
            progress(OPENING + (1 - OPENING) * n / len(programme.cues))
            slide = lesson.step(cue.state.place["at"], cue.state.say)
            note = part.said("note", language) * cue.is_first
            yield from in_a_file(slide, str(n + 1), note, asks=cue.state.ask)
