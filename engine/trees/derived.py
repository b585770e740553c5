"""A table whose target is something that a round of boosting has worked out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from ..maths.numbers import Rounding
from ..tables.table import Column, Floats, Table
from ..wording import Voice


@dataclass(frozen=True, eq=False)
class Derived(Table):
    """`derived` holds each row's residual r, or its g and h, by their letters."""

    derived: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Table, derived: dict[str, Floats], **more: Any) -> Self:
        own = {part.name: getattr(table, part.name) for part in fields(Table)}
        own["outcomes"] = next(iter(derived.values()))
        made = cls(**own | more, derived=derived)
        vars(made)["codes"] = table.codes  # one copy serves every round
        return made

    def shown(self, say: Voice) -> Table:
        """They are rounded only here."""
        labels = _Labels(list(self.derived.values()), Rounding(say.digits, significant=True))
        target = Column(", ".join(self.derived), np.arange(len(self)), labels)
        return replace(super().shown(say), target=target)


@dataclass(frozen=True)
class _Labels(Sequence[str]):
    columns: list[Floats]
    rounding: Rounding

    def __len__(self) -> int:
        return len(self.columns[0])

    def __getitem__(self, row: Any) -> Any:
        return ", ".join(self.rounding(column[row]) for column in self.columns)
