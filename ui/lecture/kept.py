"""The lectures that a browser keeps. Each is a file, and one place says which and what it is."""

from __future__ import annotations

import re
import secrets
from functools import partial

from engine.lectures.file import Lecture, builtin_lectures, read_lecture
from engine.wording import InputError, Voice

from ..screen.visit import Visit
from .export import title_of
from .programme import Programme

PLACE = "lectures"
WHICH = "which"  # the page's parameter
CURRENT = "current"  # the one that steps are added to
KEY = re.compile(r"(?<==)[0-9a-f]{16}\b")


def files_named(lecture: Lecture) -> list[str]:
    """The keys of the browser's own files that its links name."""
    return list(dict.fromkeys(key for part in lecture.parts for key in KEY.findall(part.link)))


class Lectures:
    """A lecture keeps its name through its edits. Each edit is a new file, under a new key."""

    def __init__(self, visit: Visit, say: Voice) -> None:
        self.visit = visit
        self.say = say

    @property
    def _place(self) -> dict[str, str]:
        return self.visit.places.get(PLACE, {})

    @property
    def own(self) -> dict[str, str]:
        """Their titles, by name."""
        place = self._place
        return {name: place[f"{name} title"] for name in place if f"{name} title" in place}

    @property
    def titles(self) -> dict[str, str]:
        built_in = builtin_lectures().items()
        return self.own | {name: title_of(each, self.say) for name, each in built_in}

    @property
    def current(self) -> str:
        """Empty until the instructor has one."""
        name = self._place.get(CURRENT, "")
        return name if self.key(name) else ""

    def key(self, name: str) -> str:
        return self._place[name] if name in self.own else ""

    def __getitem__(self, name: str) -> Lecture:
        if name in builtin_lectures():
            return builtin_lectures()[name]
        return self.version(self.key(name))

    def version(self, key: str) -> Lecture:
        cache = self.visit.cache

        def read() -> Lecture:
            if key not in cache.shelf or not isinstance(file := cache.shelf[key], bytes):
                raise InputError("lecture.absent")
            return read_lecture(file)

        return cache.remembered(("lecture", key), read)

    def programme(self, name: str) -> Programme:
        cache = self.visit.cache
        progress = partial(cache.progress, "lecture.opening")
        return Programme(self[name], cache, self.say.language, progress)

    def keep(self, name: str, lecture: Lecture) -> str:
        """Its name. A new one, or a change to a built-in one, gets a name of its own."""
        read_lecture(file := lecture.toml())  # it is held to the limits of a file
        if not name or name in builtin_lectures():
            name = secrets.token_hex(3)
        shelf = self.visit.cache.shelf
        shelf.release(self.key(name))
        about = {
            name: shelf.put(file),
            f"{name} title": title_of(lecture, self.say),
            f"{name} files": " ".join(files_named(lecture)),  # so that Save my work has them
        }
        self.visit.keep(PLACE, {**self._place, **about, CURRENT: name})
        return name

    def choose(self, name: str) -> None:
        if self.key(name):
            self.visit.keep(PLACE, {**self._place, CURRENT: name})

    def forget(self, name: str) -> None:
        others = {k: text for k, text in self._place.items() if k.partition(" ")[0] != name}
        self.visit.keep(PLACE, others)
