"""How each kind of target is shown: its rows, a node, a leaf, and a score on held-out rows."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from ...maths.formula import Equation, Expression, Formula, Named, rounded, shares_of
from ...maths.marks import Mark, Stressed, Words, call
from ...maths.numbers import Amount, Rounding, counted
from ...steps.blocks import Block, Cell, Chip, Chips, Formulas, Ledger, LedgerLine, Mix, Note, grid
from ...tables.columns import UNSEEN, TextColumn, typed_values
from ...tables.table import Floats, Table
from ...trees.criteria import shares
from ...trees.splits import Split
from ...trees.targets import Classes, Numbers, Target, heaviest
from ...wording import Voice
from .criteria import CriterionTelling, mean
from .notation import Notation, Parts
from .rows import Rows, shares_among

MOST_CHIPS = 20
MOST_CHIPS_AT_NODE = 40
CHIPS_AS_A_SAMPLE = 8  # of more rows than anyone would count
DECIMAL_CHIP = 3  # one with a weight such as ×0.0588 takes the room of so many
MOST_VALUES_IN_TIP = 12
MOST_OUTCOMES = 10
MOST_TRUE_CLASSES = 60


class TargetTelling(ABC):
    """The counterpart of a `Target`, in one voice. Its `kind` picks among sentences."""

    kind: Literal["classes", "numbers", "gradients"]
    classes: tuple[Chip, ...] = ()
    parts: Parts | None = None  # how branches are written, whatever the test

    def __init__(self, target: Target, table: Table, say: Voice) -> None:
        self.target, self.table, self.say = target, table, say
        self.rounding = Rounding(say.digits, significant=self.kind != "classes")
        self.name = table.target.name  # of what a leaf says
        self._tips: dict[int, str] = {}

    def count(self, amount: Amount) -> str:
        return counted(amount, self.say.digits)

    def written(self, equation: Equation, **how: Any) -> Formula:
        return equation.written(self.rounding, **how)

    def concluding(self, *equations: Equation) -> Formulas:
        """Each with its symbols, and the last result boxed."""
        last = equations[-1]
        return Formulas(tuple(self.written(e, symbols=True, boxed=e is last) for e in equations))

    # Over one attribute

    def heights(self) -> tuple[str, Floats]:
        """The other axis's title, and each row's place on it."""
        return self.table.target.name, self.target.truth

    def level(self, rows: Rows) -> float:
        """Where a trial cut puts one of its sides on that axis."""
        return rows.sample.mean

    # Rows

    def style(self, row: int) -> int | None:
        return None

    def chip(self, row: int, weight: Amount = 1, *, hollow: bool = False) -> Chip:
        if row not in self._tips:
            shown = (*self.table.attributes[:MOST_VALUES_IN_TIP], self.table.target)
            self._tips[row] = "\n".join(f"{c.name} = {c.label(row) or '?'}" for c in shown)
        times = "" if weight == 1 else self.count(weight)
        return Chip(self.table.ids[row], self.style(row), times, hollow, self._tips[row], int(row))

    def chips(self, rows: Rows, *, hollow: bool = False, most: int = MOST_CHIPS) -> Chips:
        """Class by class, so that they can be counted by eye."""
        most = min(most, CHIPS_AS_A_SAMPLE) if len(rows) > MOST_CHIPS_AT_NODE else most
        if most >= MOST_CHIPS and rows and isinstance(rows.weight_of(0), float):
            most //= DECIMAL_CHIP
        shown = list(enumerate(rows.sample.rows[:most].tolist()))
        if self.classes:
            shown.sort(key=lambda pair: self.target.truth[pair[1]])
        chips = tuple(self.chip(row, rows.weight_of(i), hollow=hollow) for i, row in shown)
        return Chips(chips, len(rows) - len(shown))

    def mix(self, rows: Rows, scale: float = 1.0) -> Mix:
        return Mix(((None, scale),) if rows else ())

    @property
    def counted(self) -> tuple[Chip, ...]:
        """What `counts` are of."""
        return self.classes

    def counts(self, rows: Rows) -> tuple[str, ...]:
        return tuple(map(self.count, rows.counts)) if self.classes else ()

    def parted(self, rows: Rows, split: Split) -> tuple[list[Rows], Rows, Rows]:
        return rows.parts(split)

    def line(
        self, label: str, rows: Rows, *formulas: Formula, note: str = "", bar_in: Rows | None = None
    ) -> LedgerLine:
        """The rows by their ids; or, given `bar_in`, as a bar as long as their share of it."""
        shown = self.mix(rows, float(rows.weight / bar_in.weight)) if bar_in else self.chips(rows)
        groups = rows.by_class if self.classes else [rows] * len(self.counted)
        counted = tuple(group.listed for group in groups)
        return LedgerLine(label, shown, self.counts(rows), formulas, note, counted=counted)

    def rows_head(self, rows: Rows) -> str:
        return self.say("grow.ids" if rows.is_unweighted else "grow.ids-and-weights")

    def count_head(self, rows: Rows) -> Chip:
        return Chip(self.say("grow.count" if rows.is_unweighted else "grow.weight"), None)

    # Nodes and leaves

    @abstractmethod
    def outcome(self, prediction: float, *, hollow: bool = False) -> Chip: ...

    @abstractmethod
    def node(self, rows: Rows, how: CriterionTelling, notation: Notation) -> list[Block]:
        """The working of a node's impurity, with the formulas last."""

    def before_impurity(self, rows: Rows, label: str) -> list[Equation]:
        """What must be known of a branch before its impurity can be worked."""
        return []

    @property
    def leaf_kind(self) -> str:
        """It picks the sentence on what a leaf takes."""
        return self.kind

    def leaf_value(self, rows: Rows) -> Equation:
        """Where a leaf says a number."""
        return mean(rows)

    def says(self, prediction: float) -> Formula:
        outcome = Stressed(Words(self.outcome(prediction).text), boxed=True)
        return Formula(Words(self.name), (("=", outcome),))

    @abstractmethod
    def leaf(self, rows: Rows, prediction: float) -> tuple[list[Note], Formula]: ...

    @abstractmethod
    def answers(self, rows: Rows, prediction: float) -> list[tuple[Mark, Expression]]:
        """What a leaf says of a row, as the terms that are added where it ends in several."""

    # Scores on rows whose answer is known

    @abstractmethod
    def score(self, error: float, weight: float) -> str: ...

    @abstractmethod
    def plotted_score(self, error: float, weight: float) -> float: ...

    @abstractmethod
    def truth(self, cells: Sequence[str]) -> Floats:
        """The target column of new rows; NaN where it is unknown."""

    def confusion(self, cells: Iterable[str], predictions: Floats) -> list[Block]:
        return []


class ClassesTelling(TargetTelling):
    kind = "classes"

    def __init__(self, target: Target, table: Table, say: Voice) -> None:
        """是 is the blue circle and 否 the orange square, whichever a table begins with."""
        super().__init__(target, table, say)
        self.classes = tuple(map(Chip, table.classes, table.class_places))

    def style(self, row: int) -> int | None:
        return self.classes[self.table.target.codes.item(row)].style

    def mix(self, rows: Rows, scale: float = 1.0) -> Mix:
        pairs = zip(self.classes, shares(self.target.tally(rows.sample)).tolist(), strict=True)
        return Mix(tuple((chip.style, share * scale) for chip, share in pairs if share > 0))

    def outcome(self, prediction: float, *, hollow: bool = False) -> Chip:
        return replace(self.classes[int(prediction)], hollow=hollow)

    def node(self, rows: Rows, how: CriterionTelling, notation: Notation) -> list[Block]:
        whole, lines, terms = how.impurity(rows, "D", notation), [], []
        for k, (part, share) in enumerate(
            zip(rows.by_class, shares_among(rows.by_class), strict=True)
        ):
            if part:
                name = notation.class_share(str(k + 1))
                formulas = [self.written(Equation(name, share), ending="none")]
                if term := how.class_term(name, share, notation):
                    terms.append(term.result())
                    formulas.append(self.written(term))
                chips, count = self.chips(part, most=MOST_CHIPS_AT_NODE), self.count(part.weight)
                lines.append(
                    LedgerLine(
                        self.classes[k].text,
                        chips,
                        (count,),
                        tuple(formulas),
                        counted=(part.listed,),
                    )
                )
        if terms:
            numbers = Named(whole.expression.marks(None), how.from_terms(terms))
            whole = replace(whole, expression=numbers)
        working = self.say("grow.share-and-term" if terms else "grow.share-of-class")
        heads = (self.table.target.name, self.rows_head(rows), working)
        return [Ledger(heads, (self.count_head(rows),), tuple(lines)), self.concluding(whole)]

    def leaf(self, rows: Rows, prediction: float) -> tuple[list[Note], Formula]:
        tied = [self.classes[k].text for k in heaviest(self.target.tally(rows.sample))]
        note = Note(self.say("grow.class-tie", names=tied, outcome=self.outcome(prediction).text))
        return [note] if len(tied) > 1 else [], self.says(prediction)

    def answers(self, rows: Rows, prediction: float) -> list[tuple[Mark, Expression]]:
        names = (call("P", Words(chip.text)) for chip in self.classes)
        return list(zip(names, shares_of(rows.counts), strict=True))

    def score(self, error: float, weight: float) -> str:
        right, whole = (
            Fraction(round(x)) if abs(x - round(x)) < 1e-6 else x for x in (weight - error, weight)
        )
        return f"{self.count(right)}/{self.count(whole)} = {self.rounding.percent(right / whole)}"

    def plotted_score(self, error: float, weight: float) -> float:
        return 100 * (1 - error / weight)

    def truth(self, cells: Sequence[str]) -> Floats:
        return typed_values(self.target.column, cells)

    def confusion(self, cells: Iterable[str], predictions: Floats) -> list[Block]:
        names, cells = self.table.classes, list(cells)
        codes = zip(cells, self.truth(cells).tolist(), strict=True)
        labels = [cell if k == UNSEEN else names[int(k)] for cell, k in codes]
        pairs = Counter(zip(labels, (names[int(k)] for k in predictions), strict=True))
        rows = (
            [label, *(f"{pairs[label, name]}{' ✓' if name == label else ''}" for name in names)]
            for label in list(dict.fromkeys([*names, *labels]))[:MOST_TRUE_CLASSES]
        )
        return [grid((self.say("predict.confusion-corner"), *names), *rows, compact=False)]


class NumbersTelling(TargetTelling):
    kind: Literal["numbers", "gradients"] = "numbers"
    parts: Parts = "regions"

    def __init__(self, target: Target, table: Table, say: Voice) -> None:
        super().__init__(target, table, say)
        self._noise = 1e-14 * float(np.abs(target.truth).max())

    def outcome(self, prediction: float, *, hollow: bool = False) -> Chip:
        return Chip(self.rounding(prediction), None, hollow=hollow)

    def node(self, rows: Rows, how: CriterionTelling, notation: Notation) -> list[Block]:
        shown, rest = rows.sample.rows[:MOST_OUTCOMES], ["⋯"] if len(rows) > MOST_OUTCOMES else []
        ids = [self.chip(row, rows.weight_of(i)) for i, row in enumerate(shown)]
        values = [self.table.target.label(row) or "" for row in shown]
        lines: list[Sequence[Cell]] = [
            (self.rows_head(rows), *ids, *rest),
            (self.table.target.name, *values, *rest),
        ]
        whole = how.impurity(rows, "D", notation)
        return [
            grid((), *lines, compact=False),
            self.concluding(mean(rows), whole),
        ]

    def before_impurity(self, rows: Rows, label: str) -> list[Equation]:
        return [mean(rows, label)]

    def leaf(self, rows: Rows, prediction: float) -> tuple[list[Note], Formula]:
        return [], self.concluding(self.leaf_value(rows)).formulas[0]

    def answers(self, rows: Rows, prediction: float) -> list[tuple[Mark, Expression]]:
        return [(Words(self.name), rounded(prediction))]

    def score(self, error: float, weight: float) -> str:
        return self.rounding(self.plotted_score(error, weight))

    def plotted_score(self, error: float, weight: float) -> float:
        return error / weight if error / weight > self._noise**2 else 0.0

    def truth(self, cells: Sequence[str]) -> Floats:
        text = TextColumn("", cells, (), self.target.column.spelling)
        text.scale = self.target.column.scale
        return text.values


TARGET_TELLINGS: dict[type[Target], type[TargetTelling]] = {
    Classes: ClassesTelling,
    Numbers: NumbersTelling,
}
