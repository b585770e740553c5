"""How a setting's value is read from text, and written."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Generic, TypeVar

from ..spelling.lists import read_list, write_list
from ..spelling.numbers import number, plain
from ..wording import InputError

T_co = TypeVar("T_co", covariant=True)
S = TypeVar("S", bound=str)


@dataclass(frozen=True)
class Kind(Generic[T_co]):
    """`form` shows it in the help. `read` takes the name to refuse it by, and the text."""

    form: str
    read: Callable[[str, str], T_co]
    write: Callable[[Any], str] = plain
    allowed: Collection[str] = ()
    is_list: bool = False
    is_number: bool = False
    shown: Callable[[str], str] = str  # in the app, where the wording has no name for a value

    def spelled(self, value: object) -> str:
        """A Python value as its flag would spell it. A list takes a string as its one item."""
        if isinstance(value, Iterable) and not isinstance(value, str):
            items = list(value)
            if items and all(isinstance(i, Iterable) and not isinstance(i, str) for i in items):
                return ";".join(map(self.spelled, items))
            return write_list(map(plain, items))
        if self.is_list:
            return write_list([plain(value)])
        if isinstance(value, Real) and not isinstance(value, int):
            return str(float(value)).removesuffix(".0")
        return plain(value)


def read_whole(name: str, text: str, least: float = 0, most: float = math.inf) -> int:
    value = number(text.strip())
    if not (least <= value <= most and value.is_integer()):
        key = "setting.not-whole" if most < math.inf else "setting.not-count"
        raise InputError(key, name=name, value=text, least=least, most=most)
    return int(text) if text.isdecimal() else int(value)


def read_one_of(name: str, text: str, allowed: Iterable[S]) -> S:
    if (found := next((value for value in allowed if value == text), None)) is None:
        raise InputError("setting.not-one-of", name=name, value=text, allowed=tuple(allowed))
    return found


def read_switch(name: str, text: str) -> bool:
    return read_one_of(name, text.lower() or "1", ("0", "1", "false", "true")) in ("1", "true")


def free_text(form: str) -> Kind[str]:
    return Kind(form, lambda _, text: text)


def one_of(allowed: Collection[S]) -> Kind[S]:
    def read(name: str, text: str) -> S:
        return read_one_of(name, text.strip().lower(), allowed)

    return Kind("|".join(allowed), read, allowed=allowed)


def whole(least: float = 0, most: float = math.inf) -> Kind[int]:
    return Kind("N", lambda name, text: read_whole(name, text, least, most), is_number=True)


def amount(least: float, most: float, refusal: str) -> Kind[float]:
    """`refusal` is the wording's key for a number outside its range."""

    def read(name: str, text: str) -> float:
        if not least <= (value := number(text.strip())) <= most or "%" in text:
            raise InputError(refusal, name=name, value=text, most=round(min(most, 1), 9))
        return value

    return Kind("X", read, is_number=True)


def probability(most: float = 1) -> Kind[float]:
    return amount(1e-12, min(most, 1 - 1e-12), "setting.not-probability")


def list_of(form: str) -> Kind[tuple[str, ...]]:
    return Kind(f"{form},{form}", lambda _, text: read_list(text), write_list, is_list=True)


def _read_ids(_: str, text: str) -> tuple[str, ...]:
    """Each once. A Chinese keyboard separates them by 、 or ；"""
    return tuple(dict.fromkeys(read_list(text if '"' in text else re.sub("[、；]", ",", text))))


ENCODING = replace(free_text("E"), shown=lambda name: name.replace("_", "-").upper())
COLUMN = free_text("C")
COLUMNS = list_of("C")
IDS = Kind("ID,ID", _read_ids, write_list, is_list=True)
WHOLE = whole()
AMOUNT = amount(0, math.inf, "setting.negative")
PROPORTION = amount(math.ulp(0), 1, "setting.not-proportion")
SWITCH = Kind("", read_switch, lambda on: "1" if on else "0")
LISTED_ABOVE = free_text("")  # for a setting that is given its values by `Setting.offering`
