"""The kinds of test. Each is one class, and SPLITS lists those that `--split` can name."""

from .lines import Line, LineCut
from .subsets import Subset
from .test import NO_BRANCH, UNKNOWN, AttributeTest, Candidate, Split
from .thresholds import Threshold, midpoint
from .values import OneValue, Ordinal, PerValue

SPLITS: dict[str, type[AttributeTest]] = {
    "multiway": PerValue,
    "one-value": OneValue,
    "subset": Subset,
}

__all__ = [
    "NO_BRANCH", "SPLITS", "UNKNOWN", "AttributeTest", "Candidate", "Line", "LineCut", "OneValue",
    "Ordinal", "PerValue", "Split", "Subset", "Threshold", "midpoint",
]  # fmt: skip
