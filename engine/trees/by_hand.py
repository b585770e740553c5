"""What if we split on this instead? Splits chosen by hand take the place of the greedy ones."""

from __future__ import annotations

from collections.abc import Sequence

from ..tables.numbers import is_number, number
from .candidates import Candidate, Cuts
from .rules import Rules
from .sample import Sample
from .settings import HandChoice


def wishes_under(wishes: tuple[HandChoice, ...], branch: int) -> tuple[HandChoice, ...]:
    return tuple(w._replace(path=w.path[1:]) for w in wishes if w.path[:1] == (branch,))


def wished_for(
    wishes: Sequence[HandChoice], candidates: Sequence[Candidate], sample: Sample, rules: Rules
) -> Candidate | None:
    """The test chosen for this very node, if there is one and it can split these rows."""
    able = {rules.table.attributes[c.attribute].name: c for c in candidates if c.gain is not None}
    wish = next((w for w in wishes if not w.path and w.attribute in able), None)
    if wish is None:
        return None
    best = able[wish.attribute]
    if wish.cut is None or best.cut is None:
        return best
    column, cuts = rules.table.attributes[best.attribute], Cuts(sample, best.attribute, rules)
    if column.is_numeric:
        return cuts[cuts.nearest(number(wish.cut))] if is_number(wish.cut) else None
    return next((test for test in cuts if column.labels[int(test.lower)] == wish.cut), None)


def with_choice(choices: tuple[HandChoice, ...], new: HandChoice) -> tuple[HandChoice, ...]:
    """Choices at or below the node are dropped, since their nodes no longer exist."""
    return (*(old for old in choices if old.path[: len(new.path)] != new.path), new)
