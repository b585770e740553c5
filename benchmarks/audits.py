"""Checking a given tree, against growing it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from engine import audit, grow

from .growing import against, best_times
from .tables import noisy_table


def audits() -> Iterator[tuple[str, str]]:
    """The tree is CART's and is checked as ID3's, so other conventions and every bug are tried."""
    for rows in (1_000, 10_000):
        data = noisy_table(rows)
        growing = partial(grow, data, algorithm="cart", max_depth=6)
        checking = partial(audit, data, tree=growing().to_dict(cuts=False))
        times = best_times(lambda checking=checking: checking().to_dict(), growing)
        yield f"Auditing a tree of depth 6, {rows:,} rows", against(*times)
