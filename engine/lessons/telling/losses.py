"""How each loss is written: its start, its residual, a leaf's value, and its sum over the rows."""

import math

import numpy as np

from ...ensembles.losses import Log, Loss, Residuals, middle
from ...maths import formula as f
from ...maths.formula import ONE, Count, Divide, Equation, Expression, Named, Sum, Times
from ...maths.marks import Fenced, Mark, Over, Script, Under, Words, call, size
from ...spelling.numbers import number
from ...tables.table import Floats
from .criteria import MOST_OUTCOMES_ADDED, mean, weighted_sum
from .rows import Rows, shares_among
from .targets import NumbersTelling

EACH = Under("Σ", "i")


def score_at(m: int, of: Mark = "x", label: str = "") -> Mark:
    """fₘ(x). With more than two classes, that of the class with this label."""
    return call(Script("f", (str(m), ",", Words(label)) if label else str(m)), of)


def median_of(values: Floats, rows: Rows, letter: str) -> Expression:
    lower, upper = map(f.as_typed, middle(values, rows.sample.weights))
    value = lower if lower.value == upper.value else Divide(Sum([lower, upper]), f.TWO)
    return Named(call("median", Script(letter, "i")), value)


class LossTelling:
    """This one tells squared loss."""

    term = "loss-so-far"
    leaf_kind = "numbers"  # picks the sentence on what a leaf takes
    lists_residuals = False  # beside a leaf's value, whose formula does not show them

    def start(self, loss: Loss, start: str, rows: Rows, tree: int) -> Expression:
        if start == "mean":
            return mean(rows).expression
        if start == "median":
            return median_of(rows.sample.outcomes, rows, "y")
        return f.Given(0.0 if start == "zero" else number(start))

    def leaf(self, rows: Rows, target: Residuals) -> Equation:
        return mean(rows)

    def total(self, loss: Loss, scores: Floats, rows: Rows, m: int) -> Expression:
        r = loss.residuals(scores)[rows.sample.rows, 0]
        total = weighted_sum(rows, r**2, lambda i: f.squared(f.rounded(r.item(i))), 3)
        gap = Fenced((Script("y", "i"), "−", score_at(m, Script("x", "i"))))
        return Named((EACH, Script(gap, sup="2")), total)


class AbsoluteTelling(LossTelling):
    leaf_kind = "median"
    lists_residuals = True

    def leaf(self, rows: Rows, target: Residuals) -> Equation:
        return Equation("c", median_of(target.residuals[rows.sample.rows], rows, "r"), "median")

    def total(self, loss: Loss, scores: Floats, rows: Rows, m: int) -> Expression:
        gaps = loss.losses(scores)[rows.sample.rows]
        total = weighted_sum(rows, gaps, lambda i: f.rounded(gaps.item(i)), MOST_OUTCOMES_ADDED)
        return Named((EACH, size((Script("y", "i"), "−", score_at(m, Script("x", "i"))))), total)


class LogTelling(LossTelling):
    term = "log-loss"
    leaf_kind = "newton"

    def start(self, loss: Loss, start: str, rows: Rows, tree: int) -> Expression:
        assert isinstance(loss, Log)
        if start == "zero":
            return f.Given(0.0)
        share = shares_among(rows.by_class)[loss.scored[tree]]
        p = Named(Script("p", "0"), share if start.isalpha() else f.Given(number(start)))
        if start == "shares":
            return p
        if not 0 < p.value < 1:  # no training row has the class, or all do
            return f.rounded(loss.first(start, rows.sample).item(tree))
        return f.Log(Divide(p, f.minus(ONE, p)) if len(loss.trees) == 1 else p, math.e)

    def leaf(self, rows: Rows, target: Residuals) -> Equation:
        r, h = (values[rows.sample.rows] for values in (target.residuals, target.hessians))
        noise, p = rows.sample.table.noise(r), Script("p", "i")
        top = weighted_sum(rows, r, lambda i: f.rounded(r.item(i)), 3, noise)
        bottom = weighted_sum(rows, h, lambda i: f.rounded(h.item(i)), 3)
        value: Expression = Divide(
            Named((EACH, Script("r", "i")), top), Named((EACH, p, Fenced(("1", "−", p))), bottom)
        )
        if not target.prediction(rows.sample, r) and top.value:  # every row is certain by now
            value = Count(0)
        if (k := len(target.loss.trees)) > 1:
            factor = Named(Over(("K", "−", "1"), "K"), Divide(Count(k - 1), Count(k)))
            value = Times(factor, value)
        return Equation("c", value, "newton-step")

    def total(self, loss: Loss, scores: Floats, rows: Rows, m: int) -> Expression:
        losses = loss.losses(scores)[rows.sample.rows]

        def term(i: int) -> Expression:
            q = np.exp(-losses).item(i)
            return (
                f.Log(f.rounded(q), math.e) if 1e-300 < q < 1 - 1e-9 else f.rounded(-losses.item(i))
            )

        total = weighted_sum(rows, -losses, term, 3)
        return Named(("−", EACH, "ln", Script("q", "i")), f.negative(total))


LOSS_TELLINGS = {"squared": LossTelling(), "absolute": AbsoluteTelling(), "log": LogTelling()}


class ResidualsTelling(NumbersTelling):
    target: Residuals

    @property
    def leaf_kind(self) -> str:
        return LOSS_TELLINGS[self.target.loss.name].leaf_kind

    def leaf_value(self, rows: Rows) -> Equation:
        return LOSS_TELLINGS[self.target.loss.name].leaf(rows, self.target)
