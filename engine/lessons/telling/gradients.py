"""How XGBoost's target and criterion are shown: g and h, their sums, and the gain."""

from collections.abc import Mapping

from ...maths import formula as f
from ...maths.formula import Divide, Equation, Expression, Formula, Given, Named, Sum
from ...maths.marks import Mark, Over, Script, Under
from ...steps.blocks import Block, Chip, Note, grid
from ...tables.table import Table
from ...trees.gradients import GradientTable
from ...trees.splits import UNKNOWN, Split
from ...trees.targets import Target
from ...wording import Voice
from .criteria import MOST_OUTCOMES_ADDED, CriterionTelling, weighted_sum
from .notation import Notation
from .rows import Rows
from .targets import MOST_OUTCOMES, NumbersTelling


def table_of(rows: Rows) -> GradientTable:
    assert isinstance(rows.sample.table, GradientTable)
    return rows.sample.table


def summed(letter: str, rows: Rows, side: Mark = "") -> Equation:
    """G = Σ gᵢ, or H = Σ hᵢ"""
    values = table_of(rows).derived[letter][rows.sample.rows]
    total = weighted_sum(rows, values, lambda i: f.as_typed(values.item(i)), MOST_OUTCOMES_ADDED)
    symbols = (Under("Σ", "i"), Script(letter, "i"))
    return Equation(Script(letter.upper(), side), Named(symbols, total), f"sum-of-{letter}")


def _divisor(rows: Rows, side: Mark = "") -> Sum:
    return Sum([summed("h", rows, side).result(), Named("λ", Given(table_of(rows).lambda_))])


def leaf_weight(rows: Rows) -> Equation:
    weight = f.negative(Divide(summed("g", rows).result(), _divisor(rows)))
    return Equation("w", weight, "leaf-weight")


class ObjectiveTelling(CriterionTelling):
    term, remaining_term, gain_term = "node-score", "node-score", "split-gain"
    quantities = ("similarity", "", "gain")
    names_remaining = False

    def symbol(self, of: Mark, notation: Notation) -> Mark:
        side = "" if of == "D" else of
        return Over(Script("G", side, "2"), (Script("H", side), "+", "λ"))

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        score = Divide(f.squared(summed("g", rows).result()), _divisor(rows))
        return Named(self.symbol("D", notation), score)

    def remaining_symbol(self, test: Mark, notation: Notation) -> Mark:
        return ""

    def remaining(self, parts: Mapping[Expression, Expression], notation: Notation) -> Expression:
        return Sum(parts)

    def gain_symbol(self, test: Mark, notation: Notation) -> Mark:
        return "Gain"

    def fall(self, before: f.Result, after: f.Result, rows: Rows, notation: Notation) -> Expression:
        (sides,) = after.parts
        half = f.Times(f.HALF, Sum(sides.parts, [before]))
        return f.minus(half, Named("γ", Given(table_of(rows).gamma)))


class GradientsTelling(NumbersTelling):
    kind, parts = "gradients", "left-right"

    def __init__(self, target: Target, table: Table, say: Voice) -> None:
        super().__init__(target, table, say)
        self.name = "w"

    @property
    def counted(self) -> tuple[Chip, ...]:
        return Chip("G", None), Chip("H", None)

    def counts(self, rows: Rows) -> tuple[str, ...]:
        return tuple(self.rounding(summed(letter, rows).value) for letter in "gh")

    def parted(self, rows: Rows, split: Split) -> tuple[list[Rows], Rows, Rows]:
        """The rows with no value join one side whole, so none is set aside."""
        taken = split.branches_of(rows.sample)
        taken[taken == UNKNOWN] = split.shares.argmax()
        return [rows[taken == side] for side in (0, 1)], rows, rows[:0]

    def node(self, rows: Rows, how: CriterionTelling, notation: Notation) -> list[Block]:
        shown, derived = rows.sample.rows[: MOST_OUTCOMES - 2], table_of(rows).derived
        rest = ["⋯"] if len(rows) > len(shown) else []
        ids = [self.chip(row, rows.weight_of(i)) for i, row in enumerate(shown)]
        lines = (
            (letter, *(self.rounding(x) for x in derived[letter][shown]), *rest) for letter in "gh"
        )
        sums = (summed(letter, rows) for letter in "gh")
        return [
            grid((), (self.rows_head(rows), *ids, *rest), *lines),
            self.concluding(*sums, how.impurity(rows, "D", notation)),
        ]

    def before_impurity(self, rows: Rows, label: str) -> list[Equation]:
        return []

    def leaf(self, rows: Rows, prediction: float) -> tuple[list[Note], Formula]:
        return [], self.concluding(leaf_weight(rows)).formulas[0]
