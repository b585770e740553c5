"""The counterpart of each kind of test."""

from ....trees.filling import FilledThreshold
from ....trees.j48 import LoweredThreshold
from ....trees.splits import AttributeTest, Line, OneValue, Ordinal, PerValue, Subset, Threshold
from ....trees.splits.written import Written
from .lines import LineTelling
from .test import Branch, SplitTelling, Trial, shown_value
from .thresholds import ThresholdTelling
from .values import OneValueTelling, OrdinalTelling, PerValueTelling, SubsetTelling
from .written import WrittenTelling

SPLIT_TELLINGS: dict[type[AttributeTest], type[SplitTelling]] = {
    PerValue: PerValueTelling,
    OneValue: OneValueTelling,
    Subset: SubsetTelling,
    Ordinal: OrdinalTelling,
    Threshold: ThresholdTelling,
    FilledThreshold: ThresholdTelling,
    LoweredThreshold: ThresholdTelling,
    Line: LineTelling,
    Written: WrittenTelling,
}

__all__ = ["SPLIT_TELLINGS", "Branch", "SplitTelling", "Trial", "shown_value"]
