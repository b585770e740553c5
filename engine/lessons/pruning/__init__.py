"""The counterpart of each way of pruning: the lesson that tells it."""

from typing import Any

from ...trees.pruning.method import Pruning
from .both_trees import LossLesson, PostPruningLesson, PrePruningLesson
from .chi_square import ChiSquareLesson
from .cost_complexity import CostComplexityLesson
from .estimated_error import EstimatedErrorLesson
from .lesson import PruningLesson
from .pessimistic import BoundLesson, PenaltyLesson, PepLesson

LESSONS: dict[str, type[Any]] = {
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
    lesson: PruningLesson = LESSONS[pruning.method.name](pruning)
    return lesson
