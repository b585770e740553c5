"""What the words of a given tree mean in a table: its attributes, its values and its classes."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from ...spelling.lists import read_list
from ...spelling.numbers import is_number, number
from ...tables.columns import TextColumn, typed_number
from ...tables.reading import Reading
from ...tables.spellings import loosely
from ...tables.table import Column, Table
from ..settings import Settings
from ..splits import Ordinal
from ..splits.lines import LineCut, written_line
from ..splits.values import declared_order
from ..splits.written import COMPARISONS, NEGATIONS, Condition, Written
from .sketch import ORDER_SIGNS, SET_SIGNS, Branch, Fork, Leaf, Sketch, fault, unquoted

BY_POSITION = re.compile(r"(?:feature_|[xX]\[?)?([0-9]{1,6})\]?")
TRANSFORMER = re.compile(r"^[\w-]+?__")  # what scikit-learn's ColumnTransformer puts before a name
MOST_COMPARED = 200  # values, in looking for a misspelling


class Asked(NamedTuple):
    """A branch's sign and values, in the table's words."""

    sign: str
    words: tuple[str, ...]
    line: int


def asked_by(branch: Branch) -> Asked:
    if branch.sign not in SET_SIGNS:
        return Asked(branch.sign, (branch.value,), branch.line)
    listed = re.sub(r"^[{｛\[(]|[}｝\])]$", "", branch.value)
    words = read_list(listed if '"' in listed else listed.replace("、", ","))
    if not words:
        raise fault(branch.line, "unreadable", text=branch.value)
    return Asked(branch.sign, tuple(map(unquoted, words)), branch.line)


def is_indicator(fork: Fork) -> bool:
    """Whether it may test a column of 0 and 1, as one-hot encoding makes."""
    return all(b.sign in ORDER_SIGNS and number(b.value) == 0.5 for b in fork.branches)


def of_indicator(fork: Fork, value: str) -> list[Asked]:
    return [Asked("!=" if "<" in b.sign else "=", (value,), b.line) for b in fork.branches]


def with_id(table: Table, *, numeric: bool = False) -> Table:
    """With its id as a last attribute."""
    text = TextColumn(table.id_name or "", table.ids, range(len(table)), Reading(missing=()))
    column = text.numeric() if numeric and text.all_numbers else text.categorical()
    if table.translation:
        column = replace(column, translated=table.translation.column(column))
    return replace(table, attributes=(*table.attributes, column))


class Meaning:
    """`table` gains the values and classes that only the tree has, and the id if that is tested."""

    def __init__(self, sketch: Sketch, table: Table, settings: Settings, *, classes: bool) -> None:
        self.table, self._settings = _with_id_if_tested(sketch, table), settings
        self.tests: dict[int, tuple[int, list[Asked]]] = {}  # by the `id` of each fork
        self.lines: dict[int, tuple[tuple[int, int], LineCut]] = {}
        self._written: dict[int, Written] = {}
        named: dict[int, list[Asked]] = {}
        for fork in sketch.forks:
            if line := self._line(fork):
                self.lines[id(fork)] = line
                continue
            self.tests[id(fork)] = attribute, asked = self._test(fork)
            named.setdefault(attribute, []).extend(asked)
        columns = list(self.table.attributes)
        for a, asked in named.items():
            if not columns[a].is_numeric:
                columns[a] = _with_values(
                    columns[a], [x for x in asked if x.sign not in COMPARISONS]
                )
        target = _with_classes(table.target, sketch.leaves) if classes else table.target
        if (*columns, target) != (*self.table.attributes, table.target):
            self.table = replace(self.table, attributes=tuple(columns), target=target)

    def written(self, attribute: int) -> Written:
        return self._written.setdefault(attribute, Written(self.table, attribute))

    def _line(self, fork: Fork) -> tuple[tuple[int, int], LineCut] | None:
        if [branch.sign for branch in fork.branches] != ["<=", ">"]:
            return None
        if any(fork.name in column.names for column in self.table.attributes):
            return None
        return written_line(self.table, f"{fork.name}<={fork.branches[0].value}")

    def _test(self, fork: Fork) -> tuple[int, list[Asked]]:
        columns = self.table.attributes
        for name in dict.fromkeys([fork.name, unquoted(fork.name), TRANSFORMER.sub("", fork.name)]):
            for spelled in (str, loosely):
                found = [a for a, c in enumerate(columns) if spelled(name) in map(spelled, c.names)]
                if len(found) == 1:
                    return found[0], [_in_column(columns[found[0]], b) for b in fork.branches]
            for a, value in _indicated(columns, name) if is_indicator(fork) else ():
                return a, of_indicator(fork, value)
        if (position := BY_POSITION.fullmatch(fork.name)) and int(position[1]) < len(columns):
            column = columns[int(position[1])]
            return int(position[1]), [_in_column(column, branch) for branch in fork.branches]
        key = "no-such-position" if position else "no-such-attribute"
        raise fault(fork.line, key, name=fork.name, names=[c.name for c in columns], n=len(columns))

    def condition(self, attribute: int, asked: Asked) -> Condition:
        column = self.table.attributes[attribute]
        if column.is_numeric:
            numbers = (number_in(column, word, asked.line) for word in asked.words)
            return Condition(asked.sign, tuple(numbers))
        if asked.sign in COMPARISONS:
            return self._in_order(attribute, asked)
        return Condition(asked.sign, tuple(float(column.code(word) or 0) for word in asked.words))

    def _in_order(self, attribute: int, asked: Asked) -> Condition:
        """Categories have an order if they are given one, or are numbers."""
        column, word = self.table.attributes[attribute], asked.words[0]
        compare, code = COMPARISONS[asked.sign], column.code(word)
        for text in self._settings.ordinal:
            ordered, order = declared_order(self.table, text)
            if ordered == attribute and code is not None:
                rank = Ordinal(self.table, attribute, order).rank
                holding = np.flatnonzero(compare(rank, rank[code]))
                return Condition(asked.sign, (code,), tuple(holding.tolist()))
        numbers = np.array([number(label) for label in column.labels])
        if np.isnan(numbers).any() or math.isnan(number(word)):
            key = "coded-values" if is_number(word) else "no-order"
            raise fault(asked.line, key, name=column.name, values=list(column.labels))
        holding = np.flatnonzero(compare(numbers, number(word)))
        return Condition("in", tuple(holding.tolist()))

    def prediction(self, leaf: Leaf, *, classes: bool) -> float:
        if classes:
            return self.table.target.code(leaf.label) or 0
        return number_in(self.table.target, leaf.label, leaf.line)


def number_in(column: Column, word: str, line: int) -> float:
    """As a program prints it, or as the column's own cells are written."""
    value = number(word) if re.fullmatch(r"[-+0-9.eE]+", word) else math.nan
    value = typed_number(column, word) if math.isnan(value) else value
    if not math.isfinite(value):
        raise fault(line, "not-a-number", name=column.name, value=word)
    return value


def _with_id_if_tested(sketch: Sketch, table: Table) -> Table:
    names = {table.id_name, table.translation and table.translation.word(table.id_name or "")}
    tests = [fork for fork in sketch.forks if fork.name in names]
    if not tests:
        return table
    return with_id(table, numeric=any(b.sign in ORDER_SIGNS for f in tests for b in f.branches))


def _in_column(column: Column, branch: Branch) -> Asked:
    """A category may itself begin with a sign, as `<=30` does."""
    if not column.is_numeric and branch.sign in ORDER_SIGNS:
        signs = {"<=": ("<=", "≤"), ">=": (">=", "≥")}.get(branch.sign, (branch.sign,))
        for word in (f"{sign}{gap}{branch.value}" for sign in signs for gap in ("", " ")):
            if column.code(word) is not None:
                return Asked("=", (word,), branch.line)
    if branch.sign in SET_SIGNS and column.code(branch.value) is not None:
        return Asked(branch.sign, (branch.value,), branch.line)
    return asked_by(branch)


def _indicated(columns: Iterable[Column], name: str) -> Iterator[tuple[int, str]]:
    """Each attribute and value that `纹理_清晰` may stand for, those that the table has first."""
    found = [
        (column.code(name[len(own) + 1 :]) is None, a, name[len(own) + 1 :])
        for a, column in enumerate(columns)
        for own in column.names
        if name.startswith((f"{own}_", f"{own}=")) and len(name) > len(own) + 1
    ]
    return ((a, value) for _, a, value in sorted(found))


def _with_values(column: Column, asked: list[Asked]) -> Column:
    """A small table may lack a value that the tree has. A misspelling, or a code, is refused."""
    lines = {word: own.line for own in reversed(asked) for word in own.words}
    unknown = sorted((word for word in lines if column.code(word) is None), key=lines.__getitem__)
    named = set(map(column.code, lines))
    unnamed = [label for code, label in enumerate(column.labels) if code not in named]
    has_rest = any(own.sign in NEGATIONS for own in asked)
    for word in unknown if unnamed else ():
        told = {"name": column.name, "value": word, "values": list(column.labels)}
        if is_number(word):
            raise fault(lines[word], "coded-values", **told)
        is_alike = get_close_matches(word, unnamed[:MOST_COMPARED], 1, 0.75)
        if is_alike or (len(unknown) == len(lines) and not has_rest):
            raise fault(lines[word], "no-such-value", **told)
    return column.with_labels(unknown) if unknown else column


def _with_classes(column: Column, leaves: list[Leaf]) -> Column:
    unknown = {leaf.label: leaf.line for leaf in leaves[::-1] if column.code(leaf.label) is None}
    named = {column.code(leaf.label) for leaf in leaves}
    for label in sorted(unknown, key=unknown.__getitem__):
        is_alike = get_close_matches(label, list(column.labels), 1, 0.6)
        if is_alike or not named.issuperset(range(len(column.labels))):
            key = "coded-classes" if is_number(label) else "no-such-class"
            raise fault(unknown[label], key, value=label, values=list(column.labels))
    return column.with_labels(list(unknown)) if unknown else column
