"""The scores as formulas with their numbers, in 周志华's symbols. One that is 0/0 is None."""

from fractions import Fraction

from ...evaluation.scores import Confusion, Residuals
from ...maths import formula as f
from ...maths.formula import ONE, TWO, Count, Divide, Equation, Expression, Named, Sum, Times
from ...maths.marks import Fenced, Mark, Script, Under, Words, size
from ...maths.numbers import Amount, Rounding

MOST_ERRORS_ADDED = 2
MOST_TERMS = 5


def amount(weight: float) -> Amount:
    return Fraction(round(weight)) if abs(weight - round(weight)) < 1e-9 else float(weight)


def count(weight: float) -> Count:
    return Count(amount(weight))


def _outcomes(matrix: Confusion, positive: int) -> list[Named]:
    return list(map(Named, ("TP", "FP", "FN"), map(count, matrix.outcomes(positive))))


def accuracy(matrix: Confusion) -> Equation:
    diagonal = f.abridged(list(map(count, matrix.weights.diagonal().tolist())), MOST_TERMS)
    is_binary = len(matrix.classes) == 2
    symbols = ("TP", "+", "TN") if is_binary else (Under("Σ", "k"), Script("n", "kk"))
    whole = Named("m", count(matrix.weights.sum()))
    return Equation("acc", Divide(Named(symbols, diagonal), whole), "test-accuracy")


def precision(matrix: Confusion, positive: int) -> Equation | None:
    tp, fp, _ = _outcomes(matrix, positive)
    return Equation("P", Divide(tp, Sum([tp, fp])), "precision") if tp.value + fp.value else None


def recall(matrix: Confusion, positive: int) -> Equation | None:
    tp, _, fn = _outcomes(matrix, positive)
    return Equation("R", Divide(tp, Sum([tp, fn])), "recall") if tp.value + fn.value else None


def f1(matrix: Confusion, positive: int) -> Equation | None:
    """With no true positive, P + R is 0 or has no value, and so it is worked from the counts."""
    tp, fp, fn = _outcomes(matrix, positive)
    both = precision(matrix, positive), recall(matrix, positive)
    if tp.value and both[0] and both[1]:
        p, r = both[0].result("rate"), both[1].result("rate")
        return Equation("F1", Divide(Times(Times(TWO, p), r), Sum([p, r])), "f1")
    twice = Times(TWO, tp)
    return (
        Equation("F1", Divide(twice, Sum([twice, fp, fn])), "f1") if fp.value + fn.value else None
    )


RATES = {"precision": precision, "recall": recall, "f1": f1}


def macro_f1(matrix: Confusion) -> Equation:
    each = [f1(matrix, k) for k in range(len(matrix.classes))]
    terms = f.abridged([line.result("f1") if line else Count(0) for line in each], MOST_TERMS)
    top = Named((Under("Σ", "k"), Script("F1", "k")), terms)
    return Equation(Words("macro-F1"), Divide(top, Named("K", Count(len(each)))), "macro-f1")


class Absolute(Expression):
    def combine(self, *values: Amount) -> Amount:
        return values[0] if values[0] >= 0 else -values[0]

    def marks(self, rounding: Rounding | None) -> Mark:
        return size(self.parts[0].marks(rounding))


def _mean_error(errors: Residuals, against: Mark, guesses: list[float], *, squared: bool) -> Divide:
    """(1/m) Σ (guess − y)², or the same of |guess − y|."""

    def term(i: int) -> Expression:
        gap = f.minus(f.as_typed(guesses[i]), f.as_typed(errors.truth.item(i)))
        error = f.squared(gap) if squared else Absolute(gap)
        weight = errors.weights.item(i)
        return error if weight == 1 else Times(count(weight), error)

    values = errors.weights * abs(guesses - errors.truth) ** (1 + squared)
    gap = (against, "−", Script("y", "i"))
    weight = () if (errors.weights == 1).all() else (Script("w", "i"),)
    symbols = (Under("Σ", "i"), *weight, Script(Fenced(gap), sup="2") if squared else size(gap))
    total = f.long_sum(values.tolist(), term, MOST_ERRORS_ADDED)
    return Divide(Named(symbols, total), Named("m", count(errors.weights.sum())))


def mse(errors: Residuals) -> Equation:
    guesses = errors.predictions.tolist()
    return Equation("MSE", _mean_error(errors, Script("f", "i"), guesses, squared=True), "mse")


def mae(errors: Residuals) -> Equation:
    guesses = errors.predictions.tolist()
    return Equation("MAE", _mean_error(errors, Script("f", "i"), guesses, squared=False), "mae")


def variance(errors: Residuals) -> Equation:
    guesses = [errors.mean] * len(errors.truth)
    return Equation("Var", _mean_error(errors, "c", guesses, squared=True), "variance")


def r2(errors: Residuals) -> Equation | None:
    if errors.r2 is None:
        return None
    share = Divide(mse(errors).result("error"), variance(errors).result("error"))
    return Equation(Script("R", sup="2"), f.minus(ONE, share), "r2")
