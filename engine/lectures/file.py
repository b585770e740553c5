"""A lecture and its TOML file. docs/lectures.md has the format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self

import tomli_w

from ..settings.kinds import read_switch
from ..spelling.lists import read_list
from ..tables.builtin import DATASETS
from ..tables.formats.toml_file import check_keys, read_toml
from ..wording import LANGUAGES, InputError, Language

FORMAT_VERSION = 1
MOST_BYTES = 5_000_000
MOST_PARTS = 200
MOST_STEPS = 500
MOST_CHARACTERS = {"title": 200, "heading": 200, "text": 1_000, "note": 2_000}
MOST_NAME = 1_000
MOST_LINK = 50_000


@dataclass(frozen=True, kw_only=True)
class Worded:
    """`words` are by their keys in the file. `note-en` stands in for `note` in English."""

    words: Mapping[str, str] = field(default_factory=dict)

    def said(self, key: str, language: Language) -> str:
        return self.words.get(self._key(key, language), "")

    def saying(self, key: str, language: Language, text: str) -> Self:
        return replace(self, words={**self.words, self._key(key, language): text})

    def _key(self, key: str, language: Language) -> str:
        keys = (f"{key}-{language}", key, *(f"{key}-{other}" for other in LANGUAGES))
        return next((each for each in keys if each in self.words), key)


@dataclass(frozen=True)
class Part(Worded):
    """Some `steps` of the page at `link`; or, with no link, a heading and its text."""

    link: str = ""
    steps: tuple[str, ...] = ()
    ask: bool = False

    def toml(self) -> str:
        place = {"link": self.link, "steps": list(self.steps), "ask": self.ask}
        given = {key: value for key, value in place.items() if value}
        return "\n[[part]]\n" + tomli_w.dumps(given | dict(self.words), multiline_strings=True)


@dataclass(frozen=True)
class Lecture(Worded):
    parts: tuple[Part, ...] = ()

    def toml(self) -> bytes:
        head = tomli_w.dumps({"format": FORMAT_VERSION, **self.words})
        return (head + "".join(part.toml() for part in self.parts)).encode(errors="replace")


@cache
def builtin_lectures() -> dict[str, Lecture]:
    files = sorted((DATASETS / "lectures").glob("*.toml"), reverse=True)
    return {path.stem: read_lecture(path.read_bytes()) for path in files}


def read_lecture(data: bytes) -> Lecture:
    content = read_toml(data, MOST_BYTES, FORMAT_VERSION)
    check_keys(content, ["part", *_in_each_language("title")])
    listed = content.get("part", [])
    if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
        raise InputError("lecture.no-parts")
    parts: list[Part] = []
    for n, given in enumerate(listed[: MOST_PARTS + 1], 1):
        try:
            parts += _parts(given)
        except InputError as error:
            raise InputError("lecture.in-part", n=n, why=error.message) from None
    if len(parts) > MOST_PARTS:
        raise InputError("lecture.too-many-parts", most=MOST_PARTS)
    return Lecture(tuple(parts), words=_words(content, "title"))


def _parts(given: Mapping[str, Any]) -> list[Part]:
    """One that has both a heading and a link is two."""
    check_keys(given, ["link", "steps", "ask", *_in_each_language("heading", "text", "note")])
    link = _text("link", given.get("link", ""), MOST_LINK).strip()
    ask = read_switch("ask", str(given.get("ask", False)).lower())
    heading = _words(given, "heading", "text")
    note = _words(given, "note")
    if link:
        steps = Part(link, _steps(given.get("steps", [])), ask, words=note)
        return [Part(words=heading), steps] if heading else [steps]
    if "steps" in given or not heading:
        raise InputError("lecture.no-link")
    return [Part(ask=ask, words=heading | note)]


def _steps(given: object) -> tuple[str, ...]:
    items = given if isinstance(given, list) else read_list(_text("steps", given, MOST_NAME))
    if len(items) > MOST_STEPS:
        raise InputError("lecture.too-many-steps", most=MOST_STEPS)
    return tuple(_text("steps", item, MOST_NAME) for item in items)


def _words(given: Mapping[str, Any], *keys: str) -> dict[str, str]:
    return {
        spelled: _text(spelled, given[spelled], MOST_CHARACTERS[key])
        for key in keys
        for spelled in _in_each_language(key)
        if spelled in given
    }


def _in_each_language(*keys: str) -> list[str]:
    return [key + end for key in keys for end in ("", *(f"-{each}" for each in LANGUAGES))]


def _text(key: str, value: object, most: int) -> str:
    if isinstance(value, list | dict):
        raise InputError("lecture.not-text", name=key)
    if len(text := str(value)) > most:
        raise InputError("lecture.too-long", name=key, most=f"{most:,}")
    return text
