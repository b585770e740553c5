"""Settings as text. A flag of the command line and a parameter of a link share one name."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from .explain.names import branches_in, joined, node_at, parts_of, path_text
from .tables.builtin import Builtin
from .tables.numbers import number, plain
from .tables.reading import Reading
from .tables.table import Table
from .trees.decisions import stratified_share
from .trees.settings import HandChoice, Settings
from .trees.tree import Tree
from .wording import InputError, Message

Group = TypeVar("Group", Reading, Settings)

MOST_CLASSES_WITHOUT_HINT = 10


def read_list(text: str) -> tuple[str, ...]:
    """Separated by commas. An item that holds a comma is quoted, as in a CSV file.

    >>> read_list('4，5, 8'), read_list('a,"b,c"')
    (('4', '5', '8'), ('a', 'b,c'))
    """
    line = " ".join((text if '"' in text else text.replace("，", ",")).splitlines())
    items = next(csv.reader([line[: csv.field_size_limit()]], skipinitialspace=True), [])
    return tuple(item.strip() for item in items if item.strip())


def write_list(items: Iterable[str]) -> str:
    line, items = io.StringIO(), list(items)
    dialect = "unix" if any("，" in item for item in items) else "excel"  # unix quotes them all
    csv.writer(line, dialect, lineterminator="").writerow(items)
    return line.getvalue()


def read_row(text: str, table: Table) -> dict[str, str]:
    """`A=v,B=?`. A column's name may itself hold an equals sign, and so may a value."""
    names = sorted((column.name for column in table.attributes), key=len, reverse=True)
    row = {}
    for item in read_list(text):
        name = next((name for name in names if item.startswith(name + "=")), None)
        if name is None and "=" not in (item := item.replace("＝", "=")):
            raise InputError("predict.bad-row", item=item)
        name = name or item.partition("=")[0]
        row[name.strip()] = item[len(name) + 1 :]
    return row


def read_whole(name: str, text: str, least: int = 0, most: int = 10**6) -> int:
    value = number(text.strip())
    if not (least <= value <= most and value.is_integer()):
        raise InputError("setting.not-whole", name=name, value=text, least=least, most=most)
    return int(value)


def read_one_of(name: str, text: str, allowed: Iterable[str]) -> str:
    if text not in (allowed := tuple(allowed)):
        raise InputError("setting.not-one-of", name=name, value=text, allowed=allowed)
    return text


def read_switch(name: str, text: str) -> bool:
    return read_one_of(name, text.lower() or "1", ("0", "1", "false", "true")) in ("1", "true")


def _read_amount(name: str, text: str) -> float:
    value = number(text.strip())
    if math.isnan(value) or "%" in text:
        raise InputError("setting.negative", name=name, value=text)
    return value


def _read_choices(_: str, text: str) -> tuple[HandChoice, ...]:
    choices = []
    for item in read_list(text):
        path, *test = parts_of(item)
        branches = branches_in(path)
        if branches is None or len(test) not in (1, 2):
            raise InputError("setting.bad-choice", value=item)
        choices.append(HandChoice(branches, *test))
    return tuple(choices)


def choice_text(choice: HandChoice) -> str:
    return joined([path_text(choice.path), *filter(None, choice[1:])])


@dataclass(frozen=True)
class Kind:
    read: Callable[[str, str], Any]
    write: Callable[[Any], str] = str


TEXT = Kind(lambda _, text: text)
WORD = Kind(lambda _, text: text.strip().lower())
LIST = Kind(lambda _, text: read_list(text), write_list)
WHOLE = Kind(read_whole)
AMOUNT = Kind(_read_amount, plain)
SWITCH = Kind(read_switch, lambda on: "1" if on else "0")

KINDS = {
    **dict.fromkeys(("encoding", "separator", "sheet", "target", "id", "prefer"), TEXT),
    **dict.fromkeys(("algorithm", "book", "prune"), WORD),
    **dict.fromkeys(("drop", "categorical", "numeric", "missing", "validation"), LIST),
    **dict.fromkeys(("first-line", "max-depth"), WHOLE),
    **dict.fromkeys(("min-gain", "min-weight", "alpha"), AMOUNT),
    **dict.fromkeys(("header", "no-id", "fold-ties"), SWITCH),
    "decimal": Kind(lambda name, text: read_one_of(name, text, ".,")),
    "choices": Kind(_read_choices, lambda choices: write_list(map(choice_text, choices))),
}


def flags_of(group: type[Reading] | type[Settings]) -> list[str]:
    return [field.name.replace("_", "-") for field in fields(group)]


def with_option(group: Group, flag: str, text: str) -> Group:
    return replace(group, **{flag.replace("-", "_"): KINDS[flag].read(flag, text)})


def with_options(group: Group, options: Mapping[str, str]) -> Group:
    for flag in flags_of(type(group)):
        if flag in options:
            group = with_option(group, flag, options[flag])
    return group


def options_of(group: Group, defaults: Group) -> dict[str, str]:
    """What differs from the defaults."""
    values = {flag: getattr(group, flag.replace("-", "_")) for flag in flags_of(type(group))}
    return {
        flag: KINDS[flag].write(value)
        for flag, value in values.items()
        if value != getattr(defaults, flag.replace("-", "_"))
    }


def default_settings(builtin: Builtin | None) -> Settings:
    return (
        Settings() if builtin is None else Settings(algorithm=builtin.algorithm, book=builtin.book)
    )


def seeded_validation(table: Table, settings: Settings, share: float, seed: int) -> tuple[str, ...]:
    """The ids of a share of each class; for regression, of a share of all rows."""
    if not 0 < share < 1:
        raise InputError("setting.bad-share", value=plain(share))
    strata = table.target.codes * (not settings.is_regression)
    return tuple(table.ids[row] for row in stratified_share(strata, share, seed))


def looks_like_regression(table: Table) -> bool:
    """Many different numbers as the target, or mostly different ones that are not whole."""
    if table.outcomes is None:
        return False
    n = len(table.classes)
    fractional = bool((table.outcomes % 1).any())
    return n > MOST_CLASSES_WITHOUT_HINT or (fractional and n > max(3, len(table) / 2))


def target_hints(table: Table, settings: Settings) -> list[Message]:
    if settings.is_regression or not looks_like_regression(table):
        return []
    return [Message("setting.regression-hint", name=table.target.name, n=len(table.classes))]


def unused_choices(tree: Tree) -> list[Message]:
    """The choices by hand that name no node of the tree, or no test that can split it."""
    nodes = [(choice, node_at(tree, path_text(choice.path))) for choice in tree.settings.choices]
    return [
        Message("setting.choice-unused", value=choice_text(choice))
        for choice, node in nodes
        if node is None or node.choice is None or node.choice.greedy is None
    ]
