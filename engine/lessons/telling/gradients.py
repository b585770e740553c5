"""How XGBoost's target and criterion are shown: g and h, their sums, and the gain."""

from collections.abc import Mapping

from ...maths import formula as f
from ...maths.formula import Divide, Equation, Expression, Given, Named, Sum
from ...maths.marks import Mark, Over, Script, Under
from ...steps.blocks import Block, Chip, grid
from ...tables.table import Floats, Table
from ...trees.gradients import Gradients, GradientTable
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
    noise = table_of(rows).noise(values) if letter == "g" else 0.0
    total = weighted_sum(
        rows, values, lambda i: f.as_typed(values.item(i)), MOST_OUTCOMES_ADDED, noise
    )
    symbols = (Under("Σ", "i"), Script(letter, "i"))
    return Equation(
        Script(letter.upper(), side),
        Named(symbols, total),
        "cover" if letter == "h" and table_of(rows).as_library else f"sum-of-{letter}",
    )


def _divisor(rows: Rows, side: Mark = "") -> Sum:
    return Sum([summed("h", rows, side).result(), Named("λ", Given(table_of(rows).lambda_))])


def leaf_weight(rows: Rows) -> Equation:
    weight = f.negative(Divide(summed("g", rows).result(), _divisor(rows)))
    return Equation("w", weight, "leaf-weight")


class ObjectiveTelling(CriterionTelling):
    term, remaining_term, gain_term = "node-score", "node-score", "split-gain"
    quantities = ("similarity", "", "gain")
    names_remaining = False
    slips = ("no-lambda",)

    def mistaken_for(self) -> dict[str, CriterionTelling]:
        return {"library-gain": SimilarityTelling()}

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


class SimilarityTelling(ObjectiveTelling):
    """The library's convention, in StatQuest's words."""

    term = remaining_term = "similarity"
    gain_term = "similarity-gain"

    def mistaken_for(self) -> dict[str, CriterionTelling]:
        return {"paper-gain": ObjectiveTelling()}

    def fall(self, before: f.Result, after: f.Result, rows: Rows, notation: Notation) -> Expression:
        (sides,) = after.parts
        return Sum(sides.parts, [before])


class GradientsTelling(NumbersTelling):
    kind, parts = "gradients", "left-right"

    def __init__(self, target: Target, table: Table, say: Voice) -> None:
        super().__init__(target, table, say)
        self.name = "w"
        assert isinstance(target, Gradients)
        self._cover = "Cover" if target.table.as_library else "H"

    @property
    def counted(self) -> tuple[Chip, ...]:
        return Chip("G", None), Chip(self._cover, None)

    def counts(self, rows: Rows) -> tuple[str, ...]:
        return tuple(self.rounding(summed(letter, rows).value) for letter in "gh")

    def heights(self) -> tuple[str, Floats]:
        """A row's own best step, which is in the unit of a leaf's weight."""
        assert isinstance(self.target, Gradients)
        return "−g / h", -self.target.truth / self.target.h

    def level(self, rows: Rows) -> float:
        return self.target.prediction(rows.sample, self.target.tally(rows.sample))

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

    def leaf_value(self, rows: Rows) -> Equation:
        return leaf_weight(rows)
