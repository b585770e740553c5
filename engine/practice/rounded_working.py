"""What a formula comes to for a student who writes its intermediates down rounded."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from ..maths.formula import Expression, Log, Power, Result, Share, Times
from ..maths.numbers import Rounding, as_read

INTERMEDIATE_PLACES = (3, 4, 5, 6)
MOST_PARTS_VARIED = 400
SAFETY = 1.5  # on a drift that is worked out only to the first order

Stages = frozenset[str]


def _stage(expression: Expression) -> str | None:
    """Intermediates of one stage, such as every branch's entropy, are rounded together."""
    if isinstance(expression, Result):
        return expression.stage
    is_written_down = isinstance(expression, Share | Log | Times | Power)
    return type(expression).__name__ if is_written_down else None


@lru_cache(4096)
def _written_down(value: float, rounding: Rounding) -> float:
    return as_read(rounding(value))


class OnCalculator:
    """An expression, with some of its stages written down. Formulas share their earlier lines, so
    each keeps what has been worked out of it.

    It is told its expression at each call. If each held the other, neither would be freed at once.
    """

    def __init__(self, expression: Expression) -> None:
        self.exact = float(expression.value)
        self.stage = _stage(expression)
        self.operands = expression.parts
        self.parts = [(OnCalculator.of(part), part) for part in expression.parts]
        self.size: int = 1
        self.stages = frozenset([self.stage] if self.stage else [])
        self.results = self.stages if isinstance(expression, Result) else frozenset()
        for part, _ in self.parts:
            self.size += part.size
            self.stages |= part.stages
            self.results |= part.results
        self._values: dict[tuple[Rounding, Stages], float] = {}
        self._drifts: dict[tuple[bool, Stages], float] = {}

    @classmethod
    def of(cls, expression: Expression) -> "OnCalculator":
        kept: OnCalculator | None = vars(expression).get("on_calculator")
        # A copy of an expression, with other parts, has brought the original's along.
        if kept is None or kept.operands is not expression.parts:
            kept = vars(expression)["on_calculator"] = cls(expression)
        return kept

    def value(self, expression: Expression, rounding: Rounding, stages: Stages) -> float:
        if not (stages := stages & self.stages):
            return self.exact
        if (value := self._values.get((rounding, stages))) is None:
            parts = [part.value(own, rounding, stages) for part, own in self.parts]
            unrounded = float(expression.combine(*parts))
            value = _written_down(unrounded, rounding) if self.stage in stages else unrounded
            self._values[rounding, stages] = value
        return value

    def drift(self, expression: Expression, significant: bool, stages: Stages) -> float:
        """How far the coarsest rounding of these stages can take it, to the first order."""
        if not (stages := stages & self.stages):
            return 0.0
        if (significant, stages) not in self._drifts:
            size = min(1.0, 10 * abs(self.exact)) if significant else 1.0
            drift = size * 10.0 ** -INTERMEDIATE_PLACES[0] / 2 if self.stage in stages else 0.0
            values = [part.exact for part, _ in self.parts]
            for i, (part, own) in enumerate(self.parts):
                if by := part.drift(own, significant, stages):
                    moved = ([*values[:i], values[i] + d, *values[i + 1 :]] for d in (by, -by))
                    drift += max(abs(expression.combine(*each) - self.exact) for each in moved)
            self._drifts[significant, stages] = drift
        return self._drifts[significant, stages]


def drift_of(expression: Expression, *, significant: bool, thorough: bool) -> float:
    """No way of rounding takes it further than this."""
    worked = OnCalculator.of(expression)
    stages = worked.stages if thorough else worked.results
    return SAFETY * worked.drift(expression, significant, stages)


def rounded_values(
    expression: Expression, *, significant: bool, thorough: bool = True, gap: float = 0
) -> Iterator[float]:
    """Unless it is `thorough`, the earlier lines' results are all rounded, and nothing else.

    Rounding that is too fine to take it `gap` away from its exact value is not tried.
    """
    worked = OnCalculator.of(expression)
    drift = drift_of(expression, significant=significant, thorough=thorough)
    is_varied = thorough and worked.size <= MOST_PARTS_VARIED
    for finer, places in enumerate(INTERMEDIATE_PLACES):
        if gap > drift / 10**finer:
            return
        rounding, seen = Rounding(places, significant), set()
        for way in _subsets(worked.stages) if is_varied else [worked.results]:
            value = worked.value(expression, rounding, way)
            if value not in seen and math.isfinite(value):
                seen.add(value)
                yield value


@lru_cache(64)
def _subsets(stages: Stages) -> list[Stages]:
    return [frozenset(some) for n in range(len(stages)) for some in combinations(stages, n + 1)]
