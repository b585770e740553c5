"""Version 1 of the short kinds' tables. As with practice/draw.py, a seed must keep giving the same.

A table is made to fit a tree: the rows of a leaf are all alike but for their class, so that
growing stops there, and the tests above are given as choices by hand.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...practice.worksheet import themes
from ...spelling.lists import write_list
from ...tables.document import typed_frame
from ...trees.paths import CHOICES, HandChoice
from ...wording import LANGUAGES
from ..order import Order
from ..subject import Variant

T = TypeVar("T")
Values = tuple[int | None, ...]  # a row's attributes, as codes
YES, NO = 0, 1
SIZES = (3, 2, 2)  # of the attributes


class Leaf(NamedTuple):
    """`values` are those that lead to it, and None where its path tests nothing."""

    values: Values
    counts: tuple[int, int]

    @property
    def label(self) -> int:
        return YES if self.counts[YES] > self.counts[NO] else NO

    def takes(self, values: Values) -> bool:
        return all(own in (None, value) for own, value in zip(self.values, values, strict=True))


class Lots:
    """The draws of one variant of one question, and the words of its theme."""

    def __init__(self, order: Order, number: int) -> None:
        self.order = order
        self.number = number
        self.stream = random.Random(order.seed * 1000 + number)
        theme = self.one_of(themes())
        columns = [theme["attributes"][self.below(2)], *theme["attributes"][2:]]
        name, no, yes = theme["target"]
        language = LANGUAGES.index(order.say.language)
        self.words = [[both[language] for both in column] for column in (*columns, (name, yes, no))]

    def below(self, n: int) -> int:
        return int(self.stream.random() * n)

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def one_of(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.stream.random())

    def leaves(self, *, siblings_differ: bool = True) -> list[Leaf]:
        """Of a tree with three tests: one with three branches, and two below it with two."""
        leaves: list[Leaf] = []
        for value, below in enumerate(self.shuffled([None, 1, 2])):
            label = self.below(2)
            for branch in (0, 1) if below else (None,):
                values = (value, *(branch if a == below else None for a in (1, 2)))
                most = self.between(3, 7)
                rest = self.between(
                    0 if leaves else 1, 2
                )  # so the classes always come in one order
                leaves.append(Leaf(values, (most, rest) if label == YES else (rest, most)))
                label = 1 - label if siblings_differ else self.below(2)
        return leaves

    def row_for(self, leaf: Leaf) -> Values:
        pairs = zip(leaf.values, SIZES, strict=True)
        return tuple(self.below(size) if value is None else value for value, size in pairs)

    def of_tree(self, leaves: Sequence[Leaf], new: Sequence[tuple[Values, int]]) -> Variant:
        """The `new` rows, each with its class, come last but are numbered from 1."""
        training = [
            (tuple(value or 0 for value in leaf.values), label)
            for leaf in leaves
            for label in (YES, NO)
            for _ in range(leaf.counts[label])
        ]
        ids = [str(i + 1) for i in range(len(new) + len(training))]
        tests = {(): 0} | {
            (leaf.values[0] or 0,): a for leaf in leaves for a in (1, 2) if leaf.values[a]
        }
        choices = tuple(HandChoice(path, (self.words[a][0],)) for path, a in tests.items())
        options = {"choices": CHOICES.write(choices)}
        options |= {"validation": write_list(ids[: len(new)])} if new else {}
        return self.variant([*training, *new], options, ids[len(new) :] + ids[: len(new)])

    def variant(
        self, rows: Sequence[tuple[Values, int]], options: Mapping[str, str], ids: Sequence[str]
    ) -> Variant:
        words = [*self.words[: len(rows[0][0])], self.words[-1]]
        codes = zip(*((*values, label) for values, label in rows), strict=True)
        columns = [
            ["" if code is None else labels[code] for code in column]
            for (_, *labels), column in zip(words, codes, strict=True)
        ]
        names = [self.order.say("worksheet.id"), *(name for name, *_ in words)]
        frame = typed_frame(names, [ids, *columns])
        return Variant(self.number, frame, self.order.options | dict(options), self.order.kind)
