"""How good a split is, from the table of counts that a student draws by hand.

`counts[k]` is the weight of class k, and `table[v, k]` the weight of class k in branch v. Any
further axes hold more such tables side by side, so that one call scores one split, every
threshold of an attribute, or every attribute.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..tables.limits import MOST_ROWS
from ..tables.table import Floats
from .targets import TIE, Classes, Numbers, Target

TINY = np.finfo(float).tiny  # stands in for 0 under a division or a logarithm


def total(counts: Floats) -> Floats:
    summed: Floats = np.add.reduce(counts)
    return summed


def shares(counts: Floats) -> Floats:
    """pₖ = |Dₖ| / |D|, and all 0 where D is empty."""
    return counts / np.maximum(total(counts), TINY)


def entropy(counts: Floats) -> Floats:
    """Ent(D) = −Σ pₖ log₂ pₖ, with 0 log 0 = 0.

    >>> print(f"{entropy(np.array([8.0, 9.0])):.3f}")
    0.998
    """
    p = shares(counts)
    return 0.0 - total(p * np.log2(np.maximum(p, TINY)))


def weighted_entropy(counts: Floats) -> Floats:
    """|D| · Ent(D) = |D| log₂ |D| − Σ |Dₖ| log₂ |Dₖ|. It needs no division, and so is quicker.

    >>> print(f"{weighted_entropy(np.array([8.0, 9.0])) / 17:.3f}")
    0.998
    """
    return _times_its_log(total(counts)) - total(_times_its_log(counts))


def _times_its_log(x: Floats) -> Floats:
    if x.dtype.kind == "i":  # whole counts are looked up, at a quarter of the time
        return _for_whole_numbers().take(x.view(np.intp), mode="wrap")  # none passes MOST_ROWS
    return x * np.log2(np.maximum(x, TINY))


@cache
def _for_whole_numbers() -> Floats:
    return _times_its_log(np.arange(MOST_ROWS + 1.0))


def gini(counts: Floats) -> Floats:
    """Gini(D) = 1 − Σ pₖ², here as Σ pₖ (1 − pₖ), which is also 0 for an empty D.

    >>> print(f"{gini(np.array([9.0, 6.0])):.2f}")
    0.48
    """
    p = shares(counts)
    return total(p * (1 - p))


def variance(sums: Floats) -> Floats:
    """The mean of y² less the square of the mean. The sums are Σw, Σwy and Σwy².

    >>> print(variance(np.array([2.0, 1.0 + 3.0, 1.0 + 9.0])))
    1.0
    """
    weight = np.maximum(sums[0], TINY)
    spread: Floats = np.maximum(sums[2] / weight - (sums[1] / weight) ** 2, 0.0)
    return spread


def sample_variance(sums: Floats) -> Floats:
    """Σ (y − ȳ)² / (n − 1), and 0 for a single row.

    >>> print(sample_variance(np.array([2.0, 1.0 + 3.0, 1.0 + 9.0])))
    2.0
    """
    spare = sums[0] - 1
    return np.where(spare > TIE, variance(sums) * sums[0] / np.maximum(spare, TIE), 0.0)


def standard_deviation(sums: Floats) -> Floats:
    """What rounding leaves of the variance of equal values would be large under the root."""
    spread = variance(sums)
    return np.sqrt(np.where(spread * sums[0] > 1e-13 * sums[2], spread, 0.0))


def error_rate(counts: Floats) -> Floats:
    """1 − the largest share, and 0 for an empty D.

    >>> print(f"{error_rate(np.array([9.0, 6.0])):.1f}")
    0.4
    """
    return np.asarray((total(counts) - counts.max(axis=0)) / np.maximum(total(counts), TINY))


def errors(counts: Floats) -> float:
    """The weight that a leaf gets wrong: all but its heaviest class.

    >>> errors(np.array([8.0, 9.0]))
    8.0
    """
    return float(counts.sum() - counts.max())


@dataclass(frozen=True)
class Criterion:
    """A measure of how mixed some rows are, read off their tally."""

    name: str
    target: type[Target]
    impurity: Callable[[Floats], Floats]
    shortcut: Callable[[Floats], Floats] | None = None  # a quicker way to weight × impurity
    may_rise: bool = False  # whether a split can make it worse
    can_sort_values: bool = False  # whether the best subset is a run of the values, once ranked
    noise: float = 1.0  # its rounding errors, as a multiple of the usual

    def tolerance(self, tally: Floats) -> Floats | float:
        """How near two scores must be to tie, at a node with this tally."""
        return self.noise * self.target.tolerance(lambda: self.impurity(tally))

    def branch_weights(self, table: Floats) -> Floats:
        return self.target.weight(table.swapaxes(0, 1))

    def weighted(self, counts: Floats) -> Floats:
        """|D| · impurity(D)"""
        if self.shortcut:
            return self.shortcut(counts)
        return self.target.weight(counts) * self.impurity(counts)

    def gain(self, table: Floats, counts: Floats) -> Floats:
        """Gain(D, a) = impurity(D) − Σ |Dᵛ|/|D| · impurity(Dᵛ), where D has these counts.

        >>> table = np.array([[3.0, 3.0], [4.0, 2.0], [1.0, 4.0]])
        >>> print(f"{ENTROPY.gain(table, total(table)):.3f}")
        0.108
        """
        weight = np.maximum(self.target.weight(counts), TINY)
        gain = self.impurity(counts) - total(self.weighted(table.swapaxes(0, 1))) / weight
        return gain if self.may_rise else np.maximum(gain, 0.0)


ENTROPY = Criterion("entropy", Classes, entropy, weighted_entropy, can_sort_values=True)
GINI = Criterion("gini", Classes, gini, can_sort_values=True)
ERROR = Criterion("error", Classes, error_rate, can_sort_values=True)
VARIANCE = Criterion("variance", Numbers, variance, can_sort_values=True)
SAMPLE_VARIANCE = Criterion("sample-variance", Numbers, sample_variance, may_rise=True)
SD = Criterion("sd", Numbers, standard_deviation, noise=100)
CRITERIA = {c.name: c for c in (ENTROPY, GINI, ERROR, VARIANCE, SAMPLE_VARIANCE, SD)}


LOG_BASES = {"2": 2.0, "e": math.e, "10": 10.0}


def per_bit(base: str) -> float:
    return 1 / math.log2(LOG_BASES[base])


@cache
def entropy_in(base: str) -> Criterion:
    """
    >>> print(f"{entropy_in('e').impurity(np.array([1.0, 1.0])):.3f}")
    0.693
    """
    return replace(
        ENTROPY,
        impurity=lambda counts: per_bit(base) * entropy(counts),
        shortcut=lambda counts: per_bit(base) * weighted_entropy(counts),
    )


def split_information(branch_weights: Floats) -> Floats:
    """IV(a) = −Σ |Dᵛ|/|D| log₂ |Dᵛ|/|D|: the entropy of the branches' sizes.

    >>> print(f"{split_information(np.array([6.0, 6.0, 5.0])):.3f}")
    1.580
    """
    return entropy(branch_weights)


def gain_ratio(gain: float, split_information: float) -> float:
    """Gain_ratio(D, a) = Gain(D, a) / IV(a).

    >>> gain_ratio(1.0, 2.0)
    0.5
    """
    return gain / split_information if split_information > 0 else 0.0
