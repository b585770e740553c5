"""Whether 1,250 and 1.250 are thousands, in a column whose own cells do not tell."""

from collections.abc import Sequence

from ..spelling.numbers import points_may_group
from ..wording import Message
from .columns import TextColumn


def settle_decimal_marks(columns: Sequence[TextColumn], suggested: str | None) -> list[Message]:
    """It follows the other columns, and then the mark that the source `suggested`.

    Failing both, a comma marks thousands, and is pointed out.
    """
    proved = next((column.decimal for column in columns if column.decimal), None)
    unsettled = [column for column in columns if column.decimal is None]
    with_comma = [column for column in unsettled if column.doubtful_number]
    if proved != "," and not with_comma:
        return []
    may_group = {column: points_may_group(column.texts) for column in unsettled}
    has_decimal_point = False in may_group.values()
    mark = proved or ("," if suggested == "," and not has_decimal_point else None)
    if mark == "," and suggested != "." and not has_decimal_point:
        for column in filter(may_group.get, unsettled):
            column.settle_decimal(",")
    for column in with_comma:
        column.settle_decimal(mark or ".")
    remedy = {"decimal": ","}
    return [
        Message("table.comma-doubtful", name=c.name, cell=c.doubtful_number, remedy=remedy)
        for c in with_comma
        if mark is None
    ]
