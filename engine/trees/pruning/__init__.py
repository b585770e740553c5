"""The ways to prune a tree, and pruning one by the method that its settings name."""

from ...wording import InputError
from ..algorithms import algorithm_of, criterion_of
from ..implied import check_counted
from ..predict import stranding
from ..settings import Settings
from ..tree import Tree
from .chi_square import ChiSquare
from .cost_complexity import CostComplexity
from .estimated_error import EstimatedError
from .method import Method, Pruning
from .node_by_node import Loss, PostPruning, PrePruning
from .pessimistic import Bound, Penalty, Pep

UNPRUNED = Method()
METHODS = Settings.prune.offering(
    {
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
)


def methods_for(settings: Settings) -> dict[str, Method]:
    """Those that can prune a tree grown under these settings."""
    target, taken = criterion_of(settings).target, algorithm_of(settings).prunings or METHODS
    return {
        name: m for name, m in METHODS.items() if name in taken and issubclass(target, m.target)
    }


def method_of(settings: Settings) -> Method:
    name = settings.prune or algorithm_of(settings).prune
    if not issubclass(criterion_of(settings).target, METHODS[name].target):
        raise InputError("setting.not-for-regression", method=name)
    if name not in methods_for(settings):
        raise InputError(f"algorithm.{settings.algorithm}-refuses", name=f"prune {name}")
    return METHODS[name]


def idle_in_pruning(method: Method) -> list[str]:
    """The flags that only other ways of pruning take."""
    return [flag for flag in Settings.of_stage("pruning") if flag not in ("prune", *method.takes)]


def prune(tree: Tree, method: Method | None = None) -> Pruning:
    method = method or method_of(tree.settings)
    if method.needs_validation and not tree.held_out:
        raise InputError("setting.no-validation")
    if tree.is_given and method is not UNPRUNED:
        check_counted(tree.table)
        for node in () if method.needs_validation else stranding(tree):
            raise InputError("given.stranded-pruning", name=node.split and node.split.test.name)
    return method.prune(tree)
