"""Five short lessons on why the method works, for someone who has not read the chapter."""

from .entropy import WhyEntropy
from .greedy import GreedyIsNotBest
from .idea import Idea
from .many_trees import WhyManyTrees
from .overfitting import Overfitting
from .tree import WhatATreeIs

__all__ = ["IDEAS", "Idea", "idea_about"]

IDEAS: dict[str, type[Idea]] = {
    idea.key: idea for idea in (WhatATreeIs, WhyEntropy, Overfitting, GreedyIsNotBest, WhyManyTrees)
}


def idea_about(term: str) -> type[Idea] | None:
    """The one that explains this entry of the glossary."""
    return next((idea for idea in IDEAS.values() if term in idea.terms), None)
