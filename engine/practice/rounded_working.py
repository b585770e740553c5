"""What a formula comes to for a student who writes its intermediates down rounded."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from ..maths.formula import Expression, Log, Power, Result, Share, Times
from ..maths.numbers import Rounding, as_read

INTERMEDIATE_PLACES = (3, 4, 5, 6)
MOST_PARTS_VARIED = 400
SAFETY = 1.5  # on a drift that is worked out only to the first order


def _stage(expression: Expression) -> str | None:
    """Intermediates of one stage, such as every branch's entropy, are rounded together."""
    if isinstance(expression, Result):
        return expression.stage
    is_written_down = isinstance(expression, Share | Log | Times | Power)
    return type(expression).__name__ if is_written_down else None


class OnCalculator:
    """An expression, with some of its stages written down. Formulas share their earlier lines, so
    each keeps what has been worked out of it.
    """

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.exact = float(expression.value)
        self.stage = _stage(expression)
        self.parts = list(map(OnCalculator.of, expression.parts))
        self.size: int = 1
        self.stages = frozenset([self.stage] if self.stage else [])
        self.results = self.stages if isinstance(expression, Result) else frozenset()
        for part in self.parts:
            self.size += part.size
            self.stages |= part.stages
            self.results |= part.results
        self._values: dict[tuple[Rounding, frozenset[str]], float] = {}
        self._drifts: dict[tuple[bool, frozenset[str]], float] = {}

    @classmethod
    def of(cls, expression: Expression) -> "OnCalculator":
        kept: OnCalculator | None = vars(expression).get("on_calculator")
        # A copy of an expression, with other parts, has brought the original's along.
        if kept is None or kept.expression is not expression:
            kept = vars(expression)["on_calculator"] = cls(expression)
        return kept

    def value(self, rounding: Rounding, stages: frozenset[str]) -> float:
        if not (stages := stages & self.stages):
            return self.exact
        if (value := self._values.get((rounding, stages))) is None:
            parts = [part.value(rounding, stages) for part in self.parts]
            unrounded = float(self.expression.combine(*parts))
            value = as_read(rounding(unrounded)) if self.stage in stages else unrounded
            self._values[rounding, stages] = value
        return value

    def _drift(self, significant: bool, stages: frozenset[str]) -> float:
        if not (stages := stages & self.stages):
            return 0.0
        if (significant, stages) not in self._drifts:
            size = min(1.0, 10 * abs(self.exact)) if significant else 1.0
            drift = size * 10.0 ** -INTERMEDIATE_PLACES[0] / 2 if self.stage in stages else 0.0
            values = [part.exact for part in self.parts]
            for i, part in enumerate(self.parts):
                if by := part._drift(significant, stages):
                    moved = ([*values[:i], values[i] + d, *values[i + 1 :]] for d in (by, -by))
                    drift += max(abs(self.expression.combine(*each) - self.exact) for each in moved)
            self._drifts[significant, stages] = drift
        return self._drifts[significant, stages]

    def drift(self, *, significant: bool, thorough: bool) -> float:
        """No way of rounding takes it further than this."""
        return SAFETY * self._drift(significant, self.stages if thorough else self.results)

    def values(
        self, *, significant: bool, thorough: bool = True, gap: float = 0
    ) -> Iterator[float]:
        """Unless it is `thorough`, the earlier lines' results are all rounded, and nothing else.

        Rounding that is too fine to take it `gap` away from its exact value is not tried.
        """
        drift = self.drift(significant=significant, thorough=thorough)
        for finer, places in enumerate(INTERMEDIATE_PLACES):
            if gap > drift / 10**finer:
                return
            rounding = Rounding(places, significant)
            found = {self.value(rounding, way) for way in self._ways(thorough)}
            yield from filter(math.isfinite, found)

    def _ways(self, thorough: bool) -> Iterable[frozenset[str]]:
        is_varied = thorough and self.size <= MOST_PARTS_VARIED
        return _subsets(self.stages) if is_varied else [self.results]


@lru_cache(64)
def _subsets(stages: frozenset[str]) -> list[frozenset[str]]:
    return [frozenset(some) for n in range(len(stages)) for some in combinations(stages, n + 1)]
