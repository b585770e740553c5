"""The table of a given tree that came with none."""

from dataclasses import dataclass

from ..tables.table import Table
from ..wording import InputError, Message


@dataclass(frozen=True, eq=False)
class Implied(Table):
    """Its rows have the counts at the tree's leaves, and say nothing of any other split.

    `uncounted` is why their weights are not the tree's own counts, if they are not.
    """

    predicts_numbers: bool = False
    uncounted: Message | None = None

    @property
    def is_measured(self) -> bool:
        return self.predicts_numbers


def check_counted(table: Table) -> None:
    if isinstance(table, Implied) and table.uncounted:
        raise InputError(table.uncounted.key, **table.uncounted.values)


def check_has_rows(table: Table) -> None:
    if isinstance(table, Implied):
        raise InputError("given.table-needed")
