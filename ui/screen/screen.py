"""What a page is given to draw a State, and what it hands back."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, overload

from engine.render.page.html import div, escape, tag
from engine.settings.kinds import read_one_of
from engine.steps.blocks import Slide
from engine.steps.lesson import Lesson
from engine.trees.tree import Tree
from engine.wording import InputError, Message

from ..state.state import Changes, State
from ..state.work import Work
from .controls import SET, Controls, menu
from .setting_controls import TreeForm
from .slots import Slots
from .visit import ANY_TABLE as ANY_TABLE
from .visit import Visit

T = TypeVar("T")
Handler = Callable[[Any], State | None]


@dataclass(frozen=True)
class Body:
    """`work` is what the page is about, if anything; `lesson`, `slide` and `tree` are exported."""

    html: str
    work: Work | None
    bar: str = ""
    stepper: str = ""
    lesson: Lesson | None = None
    slide: Slide | None = None
    tree: Tree | None = None
    title: str = ""  # in place of the algorithm's name
    adopt: str = ""  # the button that makes the page's own settings those of every page
    leads: Mapping[str, Changes] = field(default_factory=dict)  # where it opens another page
    form: TreeForm | None = None  # for the settings menu, where the page's trees are its own


class Screen:
    """One drawing of one State. It notes what the page reads, and the actions that it offers.

    An action that the present screen does not offer is dropped. So one that names its question
    cannot answer the next, however late it comes.
    """

    def __init__(self, visit: Visit, state: State) -> None:
        self.visit, self.state, self.say = visit, state, state.say
        self.look = visit.browser.look(state.lecture)
        self.slots = Slots()
        self.handlers: dict[str, Handler] = {}
        self.faults: dict[str, Message] = {}
        # The parameters that were read, by the table that they are about.
        self.scope = visit.scope(state.setup)
        self.read: dict[str, dict[str, str | None]] = {}

    @property
    def work(self) -> Work:
        return self.visit.cache(self.state.setup)

    # The page's own parameters

    @property
    def place(self) -> dict[str, str]:
        return {name: text for read in self.read.values() for name, text in read.items() if text}

    @overload
    def parameter(self, name: str, default: str = "") -> str: ...
    @overload
    def parameter(self, name: str, default: str, read: Callable[[str], T]) -> T: ...
    def parameter(self, name: str, default: str = "", read: Callable[[str], Any] = str) -> Any:
        """Its value, or the default's if it is absent or `read` refuses it."""
        try:
            value = read(text := self.state.place.get(name, default))
        except InputError as error:
            self.faults[name], value = error.message, read(text := default)
        self.write(name, text)
        return value

    def write(self, name: str, text: str | None) -> None:
        self.read.setdefault(self.scope, {})[name] = text

    @contextmanager
    def about(self, scope: str) -> Iterator[None]:
        """What is read meanwhile is remembered for this, and not for the present table."""
        own, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = own

    def choice(self, name: str, options: Collection[str], default: str | None = None) -> str:
        default = default if default is not None and default in options else next(iter(options))
        return self.parameter(name, default, partial(read_one_of, name, allowed=options))

    def views(self, names: Sequence[str]) -> tuple[str, str]:
        """The page's view, which outlasts a change of table, and the switch between them."""
        with self.about(ANY_TABLE):
            view, page = self.choice("view", names), self.state.page
        labels = {name: self.say(f"{page}.{name}") for name in names}
        return view, SET.segments("view", self.say(f"app.page-{page}"), labels, view)

    # Actions

    def on(self, act: str, handler: Handler) -> str:
        self.handlers[act] = handler
        return act

    def controls(self, act: str, handler: Callable[[Changes], State | None]) -> Controls:
        """Controls whose changes mean something else than they would in a link."""
        return Controls(self.on(act, lambda sent: handler(json.loads(sent))))

    def menu(
        self,
        name: str,
        inner: str,
        content: Callable[[], str],
        label: str = "",
        *,
        closes: bool = False,
    ) -> str:
        """One that `closes` is a list of choices, and goes when one is made."""
        html = menu(name, inner, content, self.visit.menu, label)
        return html.replace(">", ' data-closes="1">', 1) if closes else html


def card(*parts: str, title: str = "") -> str:
    head = div("ss-head", tag("b", "", escape(title))) if title else ""
    return tag("section", "ss-card", head + "".join(parts))


def cards(*each: str, shape: str = "narrow-first") -> str:
    return div(f"ss-cards ss-{shape}", "".join(each))
