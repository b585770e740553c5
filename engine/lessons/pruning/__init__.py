"""The counterpart of each way of pruning: the lesson that tells it."""

from collections.abc import Callable
from typing import Any

from ...trees.pruning.method import Pruning
from .chi_square import ChiSquareLesson
from .cost_complexity import CostComplexityLesson
from .estimated_error import EstimatedErrorLesson
from .lesson import PruningLesson
from .node_by_node import LossLesson, PostPruningLesson, PrePruningLesson
from .pessimistic import BoundLesson, PenaltyLesson, PepLesson

LESSONS: dict[str, Callable[[Any], PruningLesson]] = {
    "pre": PrePruningLesson,
    "post": PostPruningLesson,
    "loss": LossLesson,
    "ccp": CostComplexityLesson,
    "error": EstimatedErrorLesson,
    "penalty": PenaltyLesson,
    "pep": PepLesson,
    "bound": BoundLesson,
    "chi2": ChiSquareLesson,
}


def pruning_lesson(pruning: Pruning) -> PruningLesson:
    return LESSONS[pruning.method.name](pruning)
