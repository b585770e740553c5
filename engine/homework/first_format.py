"""A variant from a worksheet.json of format 1, made to give the keys that were printed with it."""

from dataclasses import replace

from ..tables.earlier import as_first_read
from ..tables.reading import Reading
from .rounds import SQUARED
from .subject import Variant


def migrated(variant: Variant) -> Variant:
    """Its table was read by the first rules, its boosting had no loss but the squared one, and
    AdaBoost's `min-weight` was a share of weights that sum to 1.
    """
    frame, reading = as_first_read(variant.frame, Reading().with_options(variant.options))
    options = variant.options | reading.options
    options |= SQUARED if variant.kind == "boosting" else {}
    return replace(variant, frame=frame, options=options, limits_are_shares=True)
