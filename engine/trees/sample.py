"""The rows at a node, each with its weight."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..tables.table import Bools, Floats, Ints, Table


@dataclass(frozen=True, eq=False, slots=True)
class Sample:
    """The books' D. A weight starts at 1, and shrinks when a row is shared between branches."""

    table: Table
    rows: Ints
    weights: Floats

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, which: Bools | Ints | slice) -> Sample:
        return Sample(self.table, self.rows[which], self.weights[which])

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
        first = self.outcomes[0]  # measured from one of them, equal values give their own mean
        return float(first + self.weights @ (self.outcomes - first) / self.weight)

    def outcome_tallies(self) -> Floats:
        """What each row adds to Σw, Σwy and Σwy². Taking y from the mean loses no digits."""
        y = self.outcomes - (self.mean if len(self) else 0.0)
        return np.array([self.weights, self.weights * y, self.weights * y * y])
