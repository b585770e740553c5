"""Which lesson tells which pruning."""

from __future__ import annotations

from ..trees.prune import Pruning
from .complexity import CostPruning
from .estimates import ErrorPruning
from .lesson import Lesson
from .pruning import NodePruning


def pruning_lesson(pruning: Pruning) -> Lesson:
    if pruning.method == "error":
        return ErrorPruning(pruning)
    return CostPruning(pruning) if pruning.method == "ccp" else NodePruning(pruning)
