"""An algorithm is a preset: a criterion, a kind of test, and whose rules it follows."""

from collections.abc import Callable
from dataclasses import dataclass

from ..wording import InputError, Message
from .criteria import CRITERIA, ENTROPY, GINI, VARIANCE, Criterion
from .j48 import J48, collapsed
from .rules import Rules
from .sample import Sample
from .settings import Settings
from .splits import SPLITS, AttributeTest, OneValue, PerValue
from .targets import Classes
from .tree import Tree


@dataclass(frozen=True)
class Algorithm:
    criterion: Criterion
    categorical_test: type[AttributeTest]
    by_ratio: bool = False
    rules: type[Rules] = Rules
    after_growing: Callable[[Tree], Tree] = lambda tree: tree
    pruning: str = "none"


ALGORITHMS = {
    "id3": Algorithm(ENTROPY, PerValue),
    "c4.5": Algorithm(ENTROPY, PerValue, by_ratio=True),
    "gini": Algorithm(GINI, PerValue),
    "cart": Algorithm(GINI, OneValue),
    "regression": Algorithm(VARIANCE, OneValue),
    "j48": Algorithm(ENTROPY, PerValue, True, J48, collapsed, "error"),
}


def criterion_of(settings: Settings) -> Criterion:
    if settings.criterion is None:
        return ALGORITHMS[settings.algorithm].criterion
    return CRITERIA[settings.criterion]


NOT_FOR_J48 = (
    "criterion",
    "split",
    "ordinal",
    "lines",
    "order",
    "max-leaves",
    "confidence",
    "significance",
)


def not_for_j48(settings: Settings) -> list[str]:
    """The flags among these settings that Weka has nothing like. Its own ways may be named."""
    given = {flag: getattr(settings, flag.replace("-", "_")) for flag in NOT_FOR_J48}
    return [flag for flag, value in given.items() if value and value not in ("entropy", "multiway")]


def rules_for(training: Sample, settings: Settings) -> Rules:
    """Raises `InputError` if these settings do not fit each other, or the table."""
    algorithm, criterion = ALGORITHMS[settings.algorithm], criterion_of(settings)
    # CART and ID3 have been used on numbers too. A gain ratio has not, nor a mean of classes.
    is_bound = algorithm.by_ratio or algorithm.criterion.target is not Classes
    if is_bound and criterion.target is not algorithm.criterion.target:
        why = Message("setting.ratio-of-classes" if algorithm.by_ratio else "setting.for-classes")
        raise InputError("setting.no-pair", name=settings.algorithm, other=criterion.name, why=why)
    if settings.min_cv is not None and criterion.target is Classes:
        raise InputError("setting.cv-of-numbers")
    if algorithm.rules is J48 and (foreign := not_for_j48(settings)):
        raise InputError("setting.not-for-j48", names=foreign)
    test = SPLITS[settings.split] if settings.split else algorithm.categorical_test
    return algorithm.rules(training, settings, criterion, test, algorithm.by_ratio)
