"""The ways to prune a tree, and pruning one by the method that its settings name."""

from ...wording import InputError
from ..algorithms import ALGORITHMS, criterion_of
from ..settings import Settings
from ..tree import Tree
from .chi_square import ChiSquare
from .cost_complexity import CostComplexity
from .estimated_error import EstimatedError
from .method import Method, Pruning
from .node_by_node import Loss, PostPruning, PrePruning
from .pessimistic import Bound, Penalty, Pep

UNPRUNED = Method()
METHODS = {
    method.name: method
    for method in (
        UNPRUNED,
        PrePruning(),
        PostPruning(),
        Loss(),
        CostComplexity(),
        EstimatedError(),
        Penalty(),
        Pep(),
        Bound(),
        ChiSquare(),
    )
}


def methods_for(settings: Settings) -> dict[str, Method]:
    """Those that can prune what these settings predict."""
    target, is_j48 = criterion_of(settings).target, settings.algorithm == "j48"
    splittable = (m for m in METHODS.values() if issubclass(target, m.target))
    return {method.name: method for method in splittable if method.suits_j48 or not is_j48}


def method_of(settings: Settings) -> Method:
    name = settings.prune or ALGORITHMS[settings.algorithm].pruning
    if name not in methods_for(settings):
        if settings.algorithm == "j48":
            raise InputError("setting.not-for-j48", names=[f"prune {name}"])
        raise InputError("setting.not-for-regression", method=name)
    return METHODS[name]


def prune(tree: Tree, method: Method | None = None) -> Pruning:
    method = method or method_of(tree.settings)
    if method.needs_validation and not tree.held_out:
        raise InputError("setting.no-validation")
    return method.prune(tree)
