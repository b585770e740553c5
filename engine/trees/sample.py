"""The rows at a node, each with its weight."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..tables.table import Bools, Floats, Ints, Table


@dataclass(eq=False, slots=True)
class Sample:
    """The books' D. A row's weight shrinks when it is shared between branches."""

    table: Table
    rows: Ints
    weights: Floats

    @classmethod
    def of(cls, table: Table) -> Sample:
        return cls(
            table,
            np.arange(len(table)),
            np.ones(len(table)) if table.weights is None else table.weights,
        )

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, which: Bools | Ints | slice) -> Sample:
        return Sample(self.table, self.rows[which], self.weights[which])

    def values(self, attribute: int) -> Floats:
        return self.table.attributes[attribute].values(self.rows)

    @property
    def weight(self) -> float:
        return float(self.weights.sum())

    @property
    def classes(self) -> Ints:
        return self.table.target.codes[self.rows]

    @property
    def outcomes(self) -> Floats:
        assert self.table.outcomes is not None
        return self.table.outcomes[self.rows]

    @property
    def mean(self) -> float:
        y = self.outcomes
        mean = float(y[0] + self.weights @ (y - y[0]) / self.weight)  # equal values give their own
        return mean if abs(mean) > self.table.noise(y) else 0.0
