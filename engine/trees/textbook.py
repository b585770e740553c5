"""Start here: TreeGenerate, line by line as in 周志华's 图 4.2 (李航's 算法 5.2 is the same).

The app runs grow.py, which keeps its evidence and decides many nodes at once. Both ask the same
`Rules`, and a test holds their trees equal.
"""

from __future__ import annotations

from typing import NamedTuple

from .rules import Rules
from .sample import Sample
from .splits import Split


class Leaf(NamedTuple):
    prediction: float


class Fork(NamedTuple):
    split: Split
    branches: list[Leaf | Fork]


def tree_generate(D: Sample, A: set[int], rules: Rules, depth: int = 0) -> Leaf | Fork:
    """D is the training set and A the set of attributes. The numbers are the figure's lines."""
    tally = rules.target.tally(D)
    leaf = Leaf(rules.prediction(D, tally))  # 1: a node, marked with the heaviest class of D
    if rules.stop_before_scoring(D, tally, depth):  # 2–4: all of D is of one class
        return leaf
    (candidates,) = rules.best_candidates([D])
    choice = rules.choose([c for c in candidates if c.attribute in A], tally)
    if choice is None or rules.stop_after_scoring(choice.winner, tally):
        return leaf  # 5–7: A is empty, or D agrees on A
    best = rules.split(choice.winner)  # 8: the best attribute, a*
    rest = A - {best.attribute} if best.test.uses_up else A  # a threshold may be used again
    node = Fork(best, [])
    for Dv in best.divide(D):  # 9–10: a branch for each value of a*, with its rows Dᵥ
        if len(Dv) == 0:
            node.branches.append(leaf)  # 11–12: an empty branch takes the heaviest class of D
        else:
            node.branches.append(tree_generate(Dv, rest, rules, depth + 1))  # 14
    return node
