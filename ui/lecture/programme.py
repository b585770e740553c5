"""What a lecture's parts come to today: each link is opened as a browser would open it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from engine.lectures.file import MOST_STEPS, Lecture, Part
from engine.lectures.slides import HEADING, heading_slide
from engine.steps.choosing import TO, in_range
from engine.steps.lesson import Lesson, SingleStep
from engine.tables.table import Table
from engine.wording import InputError, Language, Message

from ..screen.pages import body_of
from ..screen.screen import Screen
from ..screen.visit import Visit
from ..state.address import parameters
from ..state.state import LESSON_PAGES, State
from ..state.work import WorkCache

WITH_STEPS = (*LESSON_PAGES, "practice")


class Opened(NamedTuple):
    state: State
    lesson: Lesson
    table: Table | None
    names: list[str]


@dataclass(frozen=True)
class Outline:
    """What the list and the clicker need of a part. It holds no tree, so that many can be kept."""

    state: State = field(default_factory=State)
    names: tuple[str, ...] = ()
    asking: frozenset[str] = frozenset()  # the steps that have a question
    source: str = ""
    headline: str = ""
    faults: tuple[Message, ...] = ()


class Cue(NamedTuple):
    """One step of a lecture."""

    part: int
    state: State  # its `ask` says whether the step comes as a question first
    is_first: bool  # of its part


def address_in(link: str) -> str:
    """Only the page and the query count, so no link leads to another server or to a file.

    >>> address_in("https://example.org/trees/prune/?data=loan"), address_in("data=loan")
    ('prune?data=loan', '?data=loan')
    """
    path, mark, query = link.partition("?")
    if not mark and "=" in link:
        return f"?{link}"
    page = path.rstrip("/").rpartition("/")[2].lower()
    if not mark and page not in WITH_STEPS:
        raise InputError("lecture.no-steps-there")
    return f"{page}?{query}"


def tested_on(state: State) -> str:
    """The key of the uploaded table that a model is tested on. No link holds that table."""
    return state.place.get("test", "") if state.place.get("by") == "file" else ""


def opened(part: Part, cache: WorkCache, language: Language, faults: list[Message]) -> Opened:
    """A step that is not there is added to `faults`. With no page to show, it raises."""
    if not part.link:
        heading = SingleStep(HEADING, lambda say: heading_slide(part, say.language))
        return Opened(State(page="lecture").in_language(language), heading, None, [HEADING])
    address = address_in(part.link)
    visit = Visit(cache, language, {"browser": {}, "places": {}})
    state = visit.opened(address, is_return=False).in_language(language)
    if state.page not in WITH_STEPS:
        raise InputError("lecture.no-steps-there")
    for notice in visit.notices:
        if notice.values.get("name") == "data":  # another table would stand in for it
            raise InputError("lecture.no-such-table", why=notice.values["why"])
    if not visit.has_table(state.setup):
        raise InputError("lecture.no-table", name=state.setup.own_name)
    if (test := tested_on(state)) and test not in cache.shelf:
        raise InputError("lecture.no-test-table")
    screen = Screen(visit, visit.fitted(state))
    body = body_of(screen)
    if body.lesson is None or body.slide is None:
        raise InputError("lecture.no-steps-there")
    lost_step = screen.faults.pop("at", None) or screen.faults.pop("step", None)
    faults += [notice for notice in visit.notices if notice.key in ("link.ignored", "given.absent")]
    faults += [Message("link.ignored", name=name, why=why) for name, why in screen.faults.items()]
    steps = part.steps or (TO,)
    if not part.steps and {"at", "step"} & set(parameters(address.partition("?")[2])):
        steps = () if lost_step else (body.slide.name,)
        faults += [lost_step] if lost_step else []
    names = list(islice(_names(body.lesson, steps, faults), MOST_STEPS + 1))
    state = replace(screen.state, place=screen.place, playing=None)
    return Opened(state, body.lesson, body.work.table if body.work else None, names)


def _names(lesson: Lesson, steps: tuple[str, ...], faults: list[Message]) -> Iterator[str]:
    for item in steps:
        try:
            yield from (step.name for step in in_range([lesson], item))
        except InputError as error:
            faults.append(error.message)


def _outline(part: Part, cache: WorkCache, language: Language) -> Outline:
    faults: list[Message] = []
    try:
        state, lesson, table, names = opened(part, cache, language, faults)
    except InputError as error:
        return Outline(faults=(*faults, error.message))
    if not 0 < len(names) <= MOST_STEPS:
        return Outline(state, tuple(names), faults=tuple(faults))
    say = state.say
    slides = [lesson.step(name, say) for name in names]
    source = [say(f"app.page-{state.page}"), state.setup.title(language) if table else ""]
    return Outline(
        state,
        tuple(slide.name for slide in slides),
        frozenset(slide.name for slide in slides if slide.question),
        " · ".join(filter(None, [*source, slides[-1].where])),
        slides[-1].headline,
        tuple(faults),
    )


class Programme:
    """A lecture, and an outline of each of its parts. A part that is at fault has fewer steps."""

    def __init__(
        self,
        lecture: Lecture,
        cache: WorkCache,
        language: Language,
        progress: Callable[[float], None],
    ) -> None:
        self.lecture = lecture
        self.outlines: list[Outline] = []
        self.cues: list[Cue] = []
        for i, part in enumerate(lecture.parts):
            progress(i / len(lecture.parts))
            key = (part.link, part.steps, language) if part.link else (part.toml(), language)
            outline = cache.outlines(key, partial(_outline, part, cache, language))
            if len(self.cues) + len(outline.names) > MOST_STEPS:
                outline = Outline(faults=(Message("lecture.too-many-steps", most=MOST_STEPS),))
            self.outlines.append(outline)
            for k, name in enumerate(outline.names):
                state = outline.state.at({"at": name, "beat": None, "step": None})
                asks = part.ask and name in outline.asking
                self.cues.append(Cue(i, replace(state, ask=asks), k == 0))

    @property
    def faults(self) -> list[Message]:
        return [
            Message("lecture.in-part", n=n, why=why)
            for n, outline in enumerate(self.outlines, 1)
            for why in outline.faults
        ]
