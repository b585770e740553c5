"""How each criterion is written: its symbols in each book, its formula, and its slips."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ...maths import formula as f
from ...maths.formula import ONE, Count, Equation, Expression, Named, Sum, Times
from ...maths.marks import Fenced, Mark, Script, Under, call, size
from ...tables.table import Floats
from .notation import Notation
from .rows import Rows, shares_among

MOST_TERMS = 8
MOST_BRANCHES_ADDED = MOST_OUTCOMES_ADDED = 5
MOST_SQUARES_ADDED = 2


class CriterionTelling:
    """The counterpart of a `Criterion`. A subclass needs only its `term`, `letters` and `formula`.

    `term`, `remaining_term` and `gain_term` are the glossary's entries for a node's impurity, for
    what remains of it after a split, and for the fall. `quantities` are their names in `check`.
    """

    term: str
    letters: str
    remaining_term, gain_term = "remaining", "fall"
    quantities = ("impurity", "impurity", "gain")
    shows_remaining = False  # with nothing missing, the book compares what remains and not the fall
    names_remaining = True  # or the fall is written straight from the branches
    slips: tuple[str, ...] = ()  # in the impurity itself; practice/slips.py works them
    confusions = ("fall-instead", "index-instead")  # the fall for what remains, and the reverse

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        raise NotImplementedError

    def mistaken_for(self) -> dict[str, "CriterionTelling"]:
        """The criteria that students work in its place, by the code of the slip."""
        return {}

    def symbol(self, of: Mark, notation: Notation) -> Mark:
        return call(self.letters, of)

    def symbol_per_row(self, of: Mark, notation: Notation) -> Mark:
        return self.symbol(of, notation)

    def impurity(self, rows: Rows, of: Mark, notation: Notation) -> Equation:
        return Equation(self.symbol(of, notation), self.formula(rows, notation), self.term)

    def class_term(self, name: Script, share: Expression, notation: Notation) -> Equation | None:
        """What one class adds to the impurity, where that is a sum over the classes."""
        return None

    def from_terms(self, terms: Sequence[Expression]) -> Expression:
        return Sum(terms)

    def weighted_sum(self, notation: Notation) -> Mark:
        """Σ |Dᵛ|/|D| Ent(Dᵛ)"""
        v = notation.index
        return (Under("Σ", v), notation.branch_share(v), self.symbol(notation.part(v), notation))

    def remaining_symbol(self, test: Mark, notation: Notation) -> Mark:
        return call(self.letters, notation.data, test)

    def remaining(self, parts: Mapping[Expression, Expression], notation: Notation) -> Expression:
        """From each branch's impurity and its share."""
        terms = [Times(share, impurity) for impurity, share in parts.items()]
        total = f.abridged(terms, 4) if len(terms) > MOST_BRANCHES_ADDED else Sum(terms)
        return Named(self.weighted_sum(notation), total)

    def gain_symbol(self, test: Mark, notation: Notation) -> Mark:
        return call(("Δ", self.letters), notation.data, test)

    def fall(self, before: f.Result, after: f.Result, rows: Rows, notation: Notation) -> Expression:
        return f.minus(before, after)

    def scale(self, weight: float) -> float:
        """What the grower's impurity is multiplied by to give the one that is shown."""
        return 1.0


def entropy_of(groups: Sequence[Rows], share: Mark, index: str, notation: Notation) -> Expression:
    """−Σ p log₂ p. A class with no rows has no term, since 0 log 0 = 0."""
    terms: Sequence[Expression] = [
        Times(p, notation.log(p)) for p in shares_among(groups) if p.value
    ]
    terms = f.abridged(terms, 4).parts if len(terms) > MOST_TERMS else terms
    return Named(
        ("−", Under("Σ", index), share, notation.log(Named(share, ONE)).marks(None)), Sum((), terms)
    )


class Entropy(CriterionTelling):
    term, remaining_term, gain_term = quantities = ("entropy", "conditional-entropy", "gain")
    slips, confusions = (
        ("natural-log", "log10", "log2", "lost-sign"),
        ("gain-instead", "conditional-entropy"),
    )

    def symbol(self, of: Mark, notation: Notation) -> Mark:
        return call("H" if notation.is_li else "Ent", of)

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        return entropy_of(rows.by_class, notation.class_share("k"), "k", notation)

    def class_term(self, name: Script, share: Expression, notation: Notation) -> Equation:
        term = Sum((), [Times(p := Named(name, share), notation.log(p))])
        return Equation(term.marks(None), term)

    def remaining_symbol(self, test: Mark, notation: Notation) -> Mark:
        """周志华 has no symbol for the conditional entropy, so the sum stands for itself."""
        if notation.is_li:
            return call("H", (notation.data, "∣", test))
        return self.weighted_sum(notation)

    def gain_symbol(self, test: Mark, notation: Notation) -> Mark:
        return call("g" if notation.is_li else "Gain", notation.data, test)


class Gini(CriterionTelling):
    letters, shows_remaining = "Gini", True
    term, remaining_term, gain_term = "gini", "gini-index", "gini-gain"
    quantities, slips = ("gini", "gini", "gini-gain"), ("no-one-minus",)

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        symbols = ("1", "−", Under("Σ", "k"), replace(notation.class_share("k"), sup="2"))
        return Named(
            symbols, Sum([ONE], [f.squared(p) for p in shares_among(rows.by_class) if p.value])
        )

    def class_term(self, name: Script, share: Expression, notation: Notation) -> Equation:
        return Equation(replace(name, sup="2"), f.squared(Named(name, share)))

    def from_terms(self, terms: Sequence[Expression]) -> Expression:
        return f.minus(ONE, Sum(terms))

    def remaining_symbol(self, test: Mark, notation: Notation) -> Mark:
        return call("Gini" if notation.is_li else "Gini_index", notation.data, test)


class ErrorRate(CriterionTelling):
    letters, shows_remaining = "Err", True
    term, remaining_term, gain_term = "error", "error", "error-fall"
    quantities, slips = ("error", "error", "gain"), ("largest-share",)

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        symbols = ("1", "−", Under("max", "k"), notation.class_share("k"))
        return Named(symbols, f.minus(ONE, max(shares_among(rows.by_class), key=lambda p: p.value)))

    def mistaken_for(self) -> dict[str, CriterionTelling]:
        return {"error-count": ErrorCount()}


class ErrorCount(ErrorRate):
    def formula(self, rows: Rows, notation: Notation) -> Expression:
        return f.minus(Count(rows.weight), Count(max(rows.counts)))

    def remaining(self, parts: Mapping[Expression, Expression], notation: Notation) -> Expression:
        return Sum(parts)


def _over_rows(rows: Rows) -> tuple[Mark, ...]:
    """Σᵢ, or Σᵢ wᵢ"""
    return (Under("Σ", "i"),) if rows.is_unweighted else (Under("Σ", "i"), Script("w", "i"))


def weighted_sum(
    rows: Rows, values: Floats, term: Callable[[int], Expression], most: int, noise: float = 0.0
) -> Sum:
    """`noise` is that of one value."""

    def weighted(i: int) -> Expression:
        weight = rows.weight_of(i)
        return term(i) if weight == 1 else Times(Count(weight), term(i))

    return f.long_sum(
        (rows.sample.weights * values).tolist(), weighted, most, noise * rows.sample.weight
    )


def weight_of(rows: Rows) -> Named:
    return Named("N" if rows.is_unweighted else _over_rows(rows), Count(rows.weight))


def mean(rows: Rows, label: str = "") -> Equation:
    y = rows.sample.outcomes
    total = weighted_sum(
        rows, y, lambda i: f.as_typed(y.item(i)), MOST_OUTCOMES_ADDED, rows.sample.table.noise(y)
    )
    top = Named((*_over_rows(rows), Script("y", "i")), total)
    return Equation(Script("c", label), f.Divide(top, weight_of(rows)), "mean")


def squares(rows: Rows) -> Expression:
    """Σ (y − c)²"""
    y, centre = rows.sample.outcomes, mean(rows).result("mean")

    def square(i: int) -> Expression:
        return f.squared(Sum([f.as_typed(y.item(i))], [centre], noise))

    noise = rows.sample.table.noise(y)
    total = weighted_sum(rows, (y - rows.sample.mean) ** 2, square, MOST_SQUARES_ADDED, noise**2)
    symbols = Script(Fenced((Script("y", "i"), "−", "c")), sup="2")
    return Named((*_over_rows(rows), symbols), total)


class SquaredError(CriterionTelling):
    """The books add up the squared errors, where the grower averages them to a variance."""

    letters, shows_remaining = "SE", True
    term, remaining_term, gain_term = "squared-error", "squared-error", "variance-fall"
    quantities = ("squared-error", "squared-error", "gain")

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        return squares(rows)

    def mistaken_for(self) -> dict[str, CriterionTelling]:
        return {"mean-for-sum": Variance()}

    def symbol_per_row(self, of: Mark, notation: Notation) -> Mark:
        return call("Var", of)

    def remaining_symbol(self, test: Mark, notation: Notation) -> Mark:
        return call("m", test)

    def remaining(self, parts: Mapping[Expression, Expression], notation: Notation) -> Expression:
        return Sum(parts)

    def gain_symbol(self, test: Mark, notation: Notation) -> Mark:
        return call(("Δ", "Var"), notation.data, test)

    def fall(self, before: f.Result, after: f.Result, rows: Rows, notation: Notation) -> Expression:
        return f.Divide(f.minus(before, after), Named(size(notation.data), Count(rows.weight)))

    def scale(self, weight: float) -> float:
        return weight


class Variance(CriterionTelling):
    """The squared error, over the weight less `spent`."""

    letters, spent = "Var", 0
    term, remaining_term, gain_term = "variance", "weighted-variance", "variance-fall"

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        if rows.weight <= self.spent + 1e-9:
            return Count(0)
        below = f.minus(weight_of(rows), ONE) if self.spent else weight_of(rows)
        return f.Divide(squares(rows), below)


class MeanSquaredError(Variance):
    term = remaining_term = "mean-squared-error"
    letters = "MSE"

    def mistaken_for(self) -> dict[str, CriterionTelling]:
        return {"sum-for-mean": SquaredError()}


class SampleVariance(Variance):
    term, spent, shows_remaining = "sample-variance", 1, True
    quantities = ("sample-variance", "sample-variance", "gain")

    def mistaken_for(self) -> dict[str, CriterionTelling]:
        return {"over-n": Variance()}


class StandardDeviation(Variance):
    letters = "SD"
    term, remaining_term, gain_term = "sd", "weighted-sd", "sd-fall"
    quantities = ("sd", "sd", "gain")

    def __init__(self, spent: int = 0) -> None:
        self.spent = spent

    def formula(self, rows: Rows, notation: Notation) -> Expression:
        return f.SquareRoot(super().formula(rows, notation))

    def gain_symbol(self, test: Mark, notation: Notation) -> Mark:
        return call("SDR", notation.data, test)

    def mistaken_for(self) -> dict[str, CriterionTelling]:
        return {"no-root": Variance(), "over-n-less-one": StandardDeviation(spent=1)}


def variation(rows: Rows, notation: Notation, how: CriterionTelling | None = None) -> Equation:
    """CV = SD / |c|"""
    spread, centre = (how or StandardDeviation()).impurity(rows, "D", notation), mean(rows)
    positive = centre.expression if centre.value >= 0 else Sum((), [centre.expression])
    return Equation(
        "CV", f.Divide(spread.result("before"), f.Result(size("c"), positive, "mean")), "cv"
    )


CRITERION_TELLINGS = {
    "entropy": Entropy(),
    "gini": Gini(),
    "error": ErrorRate(),
    "variance": SquaredError(),
    "sample-variance": SampleVariance(),
    "sd": StandardDeviation(),
}
