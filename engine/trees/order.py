"""The order in which nodes are split: a stack, a queue, or the most promising first."""

from __future__ import annotations

import math
from collections.abc import Callable

from .rules import Rules
from .settings import Settings
from .tree import Node

# Of the nodes that wait, the one with the least key goes next; of equal ones, the one made first.
ORDERS: dict[str, Callable[[Node, Rules], float]] = Settings.order.offering(
    {
        "depth": lambda node, _: -node.depth,
        "breadth": lambda node, _: node.depth,
        "best": lambda node, rules: -priority(node, rules) if node.split else -math.inf,
    }
)


def order_of(settings: Settings) -> str:
    return settings.order or ("depth" if settings.max_leaves is None else "best")


def priority(node: Node, rules: Rules) -> float:
    """Weight × gain, without the noise in its last digits, so that equal ones are equal."""
    gain = (node.choice.winner.gain if node.choice else None) or 0.0
    is_noise = abs(gain) <= rules.tolerance(node.tally)
    return 0.0 if is_noise else float(f"{node.sample.weight * gain:.10g}")
