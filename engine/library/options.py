"""The one list of options. Flags, link parameters, library keywords and menus all come from it."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from keyword import iskeyword
from numbers import Real
from typing import Any, TypeVar

from ..ensembles import ENSEMBLES
from ..ensembles.plan import MOST_ROUNDS, STARTS, EnsembleSettings
from ..lessons.growing.places import PACES, Pace
from ..maths.numbers import MOST_DIGITS
from ..spelling.lists import read_list, write_list
from ..spelling.numbers import number, plain
from ..tables.builtin import Builtin
from ..tables.reading import Reading
from ..tables.table import Table
from ..trees.algorithms import ALGORITHMS, criterion_of
from ..trees.criteria import CRITERIA
from ..trees.grow import drawn_validation
from ..trees.order import ORDERS
from ..trees.paths import branches_in, joined, path_text, words_of
from ..trees.pruning import METHODS
from ..trees.settings import BOOKS, HandChoice, Settings
from ..trees.splits import SPLITS
from ..wording import LANGUAGES, InputError, Language, Voice


@dataclass(frozen=True)
class ValidationSplit:
    """Validation rows that are drawn by lot, and not listed."""

    validation_share: float | None = None
    seed: int = 0
    validation_swap: tuple[str, ...] = ()  # rows that change sides after the draw

    def applied(self, table: Table, settings: Settings) -> Settings:
        if self.validation_share is None:
            return settings
        drawn = set(drawn_validation(table, settings, self.validation_share, self.seed))
        rows = table.rows(drawn.symmetric_difference(self.validation_swap))
        return replace(settings, validation=tuple(table.ids[row] for row in rows))


@dataclass(frozen=True)
class Showing:
    lang: Language = "zh"
    digits: int = 3
    pace: Pace = "attribute"
    original: bool = False

    def voice(self, book: str) -> Voice:
        return Voice(self.lang, book, self.digits, self.original)


Group = TypeVar("Group", Reading, Settings, ValidationSplit, Showing, EnsembleSettings)


def read_row(text: str, table: Table) -> dict[str, str]:
    """`A=v,B=?`. A name may itself hold an equals sign, and a value that or a decimal comma."""
    names = sorted(
        (name for column in table.attributes for name in column.names), key=len, reverse=True
    )
    row: dict[str, str] = {}
    for item in read_list(text):
        name = next((name for name in names if item.startswith(name + "=")), None)
        if name is None and "=" not in (item := item.replace("＝", "=")):
            if not (row and item[0].isdigit()):
                raise InputError("predict.bad-row", item=item)
            row[next(reversed(row))] += f",{item}"
            continue
        name = name or item.partition("=")[0]
        row[name.strip()] = item[len(name) + 1 :]
    return row


def read_whole(name: str, text: str, least: float = 0, most: float = math.inf) -> int:
    value = number(text.strip())
    if not (least <= value <= most and value.is_integer()):
        key = "setting.not-whole" if most < math.inf else "setting.not-count"
        raise InputError(key, name=name, value=text, least=least, most=most)
    return int(text) if text.isdecimal() else int(value)


def read_one_of(name: str, text: str, allowed: Iterable[str]) -> str:
    if text not in (allowed := tuple(allowed)):
        raise InputError("setting.not-one-of", name=name, value=text, allowed=allowed)
    return text


def read_switch(name: str, text: str) -> bool:
    return read_one_of(name, text.lower() or "1", ("0", "1", "false", "true")) in ("1", "true")


def _read_amount(name: str, text: str) -> float:
    if not (value := number(text.strip())) >= 0 or "%" in text:
        raise InputError("setting.negative", name=name, value=text)
    return value


def _read_rate(name: str, text: str) -> float:
    if not 0 < (value := number(text.strip())) <= 1 or "%" in text:
        raise InputError("ensemble.bad-rate", value=text)
    return value


def _read_choices(_: str, text: str) -> tuple[HandChoice, ...]:
    items: list[str] = []
    for item in read_list(text):  # a subset's own commas need no quotes
        goes_on = items and items[-1].count("/") > 1 and branches_in(words_of(item)[0]) is None
        items.append(f"{items.pop()},{item}" if goes_on else item)
    choices = []
    for item in items:
        path, *words = words_of(item)
        if (branches := branches_in(path)) is None or not words:
            raise InputError("setting.bad-choice", value=item)
        choices.append(HandChoice(branches, tuple(words)))
    return tuple(choices)


def choice_text(choice: HandChoice) -> str:
    return joined([path_text(choice.path), *choice.words])


@dataclass(frozen=True)
class Kind:
    """How an option's value is read from text, and written. `form` shows it in the help."""

    form: str
    read: Callable[[str, str], Any] = lambda _, text: text
    write: Callable[[Any], str] = plain
    allowed: Collection[str] = ()
    is_list: bool = False


def one_of(allowed: Collection[str]) -> Kind:
    def read(name: str, text: str) -> str:
        return read_one_of(name, text.strip().lower(), allowed)

    return Kind("|".join(allowed), read, allowed=allowed)


def whole(least: float = 0, most: float = math.inf) -> Kind:
    return Kind("N", lambda name, text: read_whole(name, text, least, most))


def probability(most: float) -> Kind:
    def read(name: str, text: str) -> float:
        if not 1e-12 <= (value := number(text.strip())) <= min(most, 1 - 1e-12) or "%" in text:
            raise InputError("setting.not-chance", name=name, value=text, most=most)
        return value

    return Kind("X", read)


def list_of(form: str) -> Kind:
    return Kind(f"{form},{form}", lambda _, text: read_list(text), write_list, is_list=True)


def _read_ids(_: str, text: str) -> tuple[str, ...]:
    """Each once. A Chinese keyboard separates them by 、 or ；"""
    return tuple(dict.fromkeys(read_list(text if '"' in text else re.sub("[、；]", ",", text))))


COLUMN, COLUMNS, WHOLE, AMOUNT = Kind("C"), list_of("C"), whole(), Kind("X", _read_amount)
IDS = replace(list_of("ID"), read=_read_ids)
SWITCH = Kind("", read_switch, lambda on: "1" if on else "0")
CHOICES = Kind("r/A,r.1/B/T", _read_choices, lambda own: write_list(map(choice_text, own)))

OPTIONS = {
    # Reading
    "encoding": Kind("E"),
    "separator": Kind("S"),
    "sheet": Kind("S"),
    "header": SWITCH,
    "first-line": WHOLE,
    "transpose": SWITCH,
    "target": COLUMN,
    "id": COLUMN,
    "no-id": SWITCH,
    "drop": COLUMNS,
    "categorical": COLUMNS,
    "numeric": COLUMNS,
    "weight": COLUMN,
    "class-counts": COLUMNS,
    "missing": list_of("M"),
    "decimal": one_of((".", ",")),
    "day-first": SWITCH,
    # Settings
    "algorithm": one_of(ALGORITHMS),
    "book": one_of(BOOKS),
    "criterion": one_of(CRITERIA),
    "split": one_of(SPLITS),
    "ordinal": list_of("A=S<M<L"),
    "lines": SWITCH,
    "prefer": COLUMN,
    "min-gain": AMOUNT,
    "max-depth": WHOLE,
    "min-weight": AMOUNT,
    "min-cv": AMOUNT,
    "max-leaves": whole(1),
    "order": one_of(ORDERS),
    "choices": CHOICES,
    "validation": IDS,
    "prune": one_of(METHODS),
    "alpha": AMOUNT,
    "fold-ties": SWITCH,
    "confidence": probability(0.5),
    "significance": probability(1),
    # Drawing
    "validation-share": AMOUNT,
    "seed": whole(-math.inf),
    "validation-swap": IDS,
    # Showing
    "lang": one_of(LANGUAGES),
    "digits": whole(0, MOST_DIGITS),
    "pace": one_of(PACES),
    "original": SWITCH,
}
PLAN_OPTIONS = {
    "method": one_of(ENSEMBLES),
    "rounds": whole(1, MOST_ROUNDS),
    "learning-rate": Kind("X", _read_rate),
    "start": one_of(STARTS),
    "lambda": AMOUNT,
    "gamma": AMOUNT,
    "features": whole(1),
}
KINDS = OPTIONS | PLAN_OPTIONS
# The settings that wait behind one control in the app's menu, in their groups.
RARE = {
    "tests": ("criterion", "split", "prefer", "ordinal", "lines"),
    "limits": ("max-depth", "max-leaves", "order", "min-gain", "min-weight", "min-cv"),
}


def flags_of(group: type[Group]) -> list[str]:
    return [flag_of(field.name) for field in fields(group)]


def flag_of(keyword: str) -> str:
    """Python has taken `lambda`, so that keyword is `lambda_`."""
    return keyword.rstrip("_").replace("_", "-")


def keyword_of(flag: str) -> str:
    return flag.replace("-", "_") + ("_" if iskeyword(flag) else "")


def value_of(group: Group, flag: str) -> Any:
    return getattr(group, keyword_of(flag))


def with_options(group: Group, options: Mapping[str, str]) -> Group:
    """Options that belong to another group are passed over."""
    given = [flag for flag in flags_of(type(group)) if flag in options]
    values = {keyword_of(flag): KINDS[flag].read(flag, options[flag]) for flag in given}
    return replace(group, **values)


def options_of(group: Group, defaults: Group) -> dict[str, str]:
    """What differs from the defaults."""
    values = {flag: value_of(group, flag) for flag in flags_of(type(group))}
    return {k: KINDS[k].write(v) for k, v in values.items() if v != value_of(defaults, k)}


def as_text(flag: str, value: object) -> str:
    """A Python value as its flag would spell it. A list takes a string as its one item."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return write_list(map(plain, value))
    if KINDS[flag].is_list:
        return write_list([plain(value)])
    if isinstance(value, Real) and not isinstance(value, int):
        return str(float(value)).removesuffix(".0")
    return plain(value)


def default_settings(builtin: Builtin | None, options: Mapping[str, str] = {}) -> Settings:
    """A built-in table's own. A criterion for another kind of target brings its algorithm."""
    settings = Settings(algorithm=builtin.algorithm, book=builtin.book) if builtin else Settings()
    named = CRITERIA.get(options.get("criterion", "").strip().lower())
    if named and named.target is not criterion_of(settings).target:
        fitting = (name for name, a in ALGORITHMS.items() if a.criterion.target is named.target)
        return replace(settings, algorithm=next(fitting))
    return settings
