"""The small pieces that every kind of step is built from: chips, labels, counts and scores."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..tables.table import Floats, Table
from ..trees.candidates import Candidate
from ..trees.criteria import GINI, shares
from ..trees.splits import Shape, Split
from ..trees.tree import Node, Tree
from ..wording import Voice
from .blocks import Chip, Chips, Line, Mix
from .exact import Rows, rows_at
from .formula import Formula
from .notation import Notation
from .numbers import Amount, counted, fixed, in_full
from .working import Working

MOST_CHIPS = 20
TOO_MANY_TO_COUNT = 40
CHIPS_AS_A_SAMPLE = 8
MOST_VALUES_IN_TIP = 12
NEGATIVE_CLASSES = {"否", "不", "坏瓜", "no", "n", "false", "f", "-", "0", "-1", "don't play"}


def class_styles(table: Table) -> list[int]:
    """是 is the blue circle and 否 the orange square, whichever a table happens to begin with."""
    if len(table.classes) == 2 and table.classes[0].casefold() in NEGATIVE_CLASSES:
        return [1, 0]
    return list(range(len(table.classes)))


@dataclass(frozen=True)
class Measure:
    """The score that a node's attributes are compared by. `key` is its glossary entry.

    With nothing missing the books compare what remains, and want the least of it. Once ρ comes
    in, only the fall in impurity can be compared.
    """

    key: str
    before: float  # the node's impurity
    weight: float

    @property
    def lower_is_better(self) -> bool:
        return self.key in ("gini-index", "squared-error")

    def of_gain(self, gain: float) -> float:
        if not self.lower_is_better:
            return gain
        return max(0.0, self.before - gain) * (self.weight if self.key == "squared-error" else 1)

    def of(self, candidate: Candidate) -> float:
        if self.key == "net-gain":
            return candidate.net_gain
        score = candidate.gain_ratio if self.key == "gain-ratio" else candidate.gain
        return self.of_gain(score or 0.0)


@dataclass(frozen=True, eq=False)
class Scene:
    """One tree, told in one voice."""

    tree: Tree
    say: Voice
    _rows: dict[Node, Rows] = field(default_factory=dict, init=False)

    @property
    def table(self) -> Table:
        return self.tree.table

    @property
    def is_regression(self) -> bool:
        return self.tree.settings.is_regression

    @property
    def is_j48(self) -> bool:
        return self.tree.settings.algorithm == "j48"

    @property
    def notation(self) -> Notation:
        return Notation(self.say.book, self.tree.rules.criterion)

    @property
    def impurity_term(self) -> str:
        if self.is_regression:
            return "squared-error"
        return "gini" if self.tree.rules.criterion is GINI else "entropy"

    def term(self, key: str) -> str:
        return self.say(f"term.{key}")

    def number(self, value: Amount) -> str:
        return fixed(value, self.say.digits)

    def count(self, amount: Amount) -> str:
        return counted(amount, self.say.digits)

    def rows(self, node: Node) -> Rows:
        if node not in self._rows:
            self._rows[node] = rows_at(self.tree, node)
        return self._rows[node]

    def working(self, node: Node, candidate: Candidate) -> Working:
        return Working(self.tree.rules, self.rows(node), candidate, self.say.book)

    def measure(self, node: Node, *, ratio: bool = True) -> Measure:
        complete = all(c.rho > 1 - 1e-12 for c in node.candidates if c.gain is not None)
        if self.is_regression:
            key = "squared-error" if complete else "variance-fall"
        elif self.tree.rules.criterion is GINI:
            key = "gini-index" if complete else "gini-gain"
        else:
            key = "gain-ratio" if ratio and self.tree.rules.by_ratio else "gain"
        return Measure(key, self.tree.impurity(node), node.sample.weight)

    # Classes and rows

    @cached_property
    def styles(self) -> list[int]:
        return class_styles(self.table)

    @cached_property
    def classes(self) -> tuple[Chip, ...]:
        if self.is_regression:
            return ()
        return tuple(map(Chip, self.table.classes, self.styles))

    @property
    def legend(self) -> tuple[str, tuple[Chip, ...]]:
        return self.table.target.name, self.classes

    def outcome(self, prediction: float, *, hollow: bool = False) -> Chip:
        if self.is_regression:
            return Chip(self.number(prediction), None, hollow=hollow)
        k = int(prediction)
        return Chip(self.table.classes[k], self.styles[k], hollow=hollow)

    def chip(self, row: int, weight: Amount = 1, *, hollow: bool = False) -> Chip:
        table = self.table
        style = None if self.is_regression else self.styles[table.target.codes[row]]
        shown = (*table.attributes[:MOST_VALUES_IN_TIP], table.target)
        tip = "\n".join(f"{column.name} = {column.label(row) or '?'}" for column in shown)
        return Chip(table.ids[row], style, "" if weight == 1 else self.count(weight), hollow, tip)

    def chips(self, rows: Rows, *, hollow: bool = False, most: int = MOST_CHIPS) -> Chips:
        """Class by class, so that they can be counted by eye."""
        if len(rows) > TOO_MANY_TO_COUNT:
            most = min(most, CHIPS_AS_A_SAMPLE)
        order = np.arange(min(len(rows), most))
        if not self.is_regression:
            order = order[np.argsort(rows.sample.classes[:most], kind="stable")]
        chips = (
            self.chip(rows.sample.rows[i], rows.weight_of(i), hollow=hollow) for i in order.tolist()
        )
        return Chips(tuple(chips), len(rows) - len(order))

    def mix(self, counts: Floats, scale: float = 1.0) -> Mix:
        if self.is_regression:
            return Mix(((None, scale),) if counts[0] else ())
        pairs = zip(self.styles, shares(counts).tolist(), strict=True)
        return Mix(tuple((style, share * scale) for style, share in pairs if share > 0))

    def counts(self, rows: Rows) -> tuple[str, ...]:
        return () if self.is_regression else tuple(map(self.count, rows.counts))

    def line(
        self, label: str, rows: Rows, *formulas: Formula, note: str = "", bar_in: Rows | None = None
    ) -> Line:
        """The rows by their ids; or, given `bar_in`, as a bar as long as their share of it."""
        shown: Chips | Mix = self.chips(rows)
        if bar_in is not None:
            shown = self.mix(self.tree.rules.tally(rows.sample), float(rows.weight / bar_in.weight))
        return Line(label, shown, self.counts(rows), formulas, note)

    # Tests and branches

    def name(self, attribute: int) -> str:
        return self.table.attributes[attribute].name

    def cut_text(self, test: Split | Candidate) -> str:
        assert test.cut is not None
        if test.shape is Shape.THRESHOLD:
            return in_full(test.cut)
        return self.table.attributes[test.attribute].labels[int(test.cut)]

    def test_label(self, test: Split | Candidate) -> str:
        """纹理, or 密度 ≤ 0.3815, or 年龄 = 青年."""
        if test.cut is None:
            return self.name(test.attribute)
        sign = "≤" if test.shape is Shape.THRESHOLD else "="
        return f"{self.name(test.attribute)} {sign} {self.cut_text(test)}"

    def branch_label(self, split: Split, branch: int) -> str:
        if split.shape is Shape.PER_VALUE:
            return self.table.attributes[split.attribute].labels[split.values[branch]]
        labels = self.table.attributes[split.attribute].labels
        if split.shape is Shape.ONE_VALUE and len(labels) == 2 and split.cut is not None:
            return f"= {labels[int(split.cut) ^ branch]}"  # easier to read than ≠ 否
        signs = "≤>" if split.shape is Shape.THRESHOLD else "=≠"
        return f"{signs[branch]} {self.cut_text(split)}"

    def condition_of(self, split: Split, branch: int) -> str:
        sign = "= " if split.shape is Shape.PER_VALUE else ""
        return f"{self.name(split.attribute)} {sign}{self.branch_label(split, branch)}"

    def condition(self, node: Node) -> str:
        """The test that leads to the node."""
        parent = self.tree.parent(node)
        if parent is None or parent.split is None:
            return self.say("grow.root")
        return self.condition_of(parent.split, node.branch)
