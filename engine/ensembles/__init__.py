"""Many trees in place of one. Each method is one class, and ENSEMBLES lists them."""

from ..tables.table import Table
from ..trees.algorithms import criterion_of
from ..trees.settings import Settings
from ..trees.targets import Classes
from .adaboost import AdaBoost
from .bagging import Bagging, Forest
from .boosting import Boosting, XGBoost
from .ensemble import Ensemble
from .plan import EnsembleSettings

__all__ = ["ENSEMBLES", "Ensemble", "ensemble_for", "usual_method"]

ENSEMBLES: dict[str, type[Ensemble]] = {
    method.name: method for method in (AdaBoost, Boosting, XGBoost, Bagging, Forest)
}


def default_method(settings: Settings) -> str:
    return "adaboost" if criterion_of(settings).target is Classes else "boosting"


def ensemble_for(
    table: Table,
    settings: Settings,
    plan: EnsembleSettings,
    seed: int = 0,
    algorithm_is_chosen: bool = False,
) -> Ensemble:
    """Still to be fitted. Unless an algorithm is chosen, AdaBoost has trees of its own."""
    method = ENSEMBLES[plan.method or default_method(settings)]
    if method is AdaBoost and not algorithm_is_chosen and default_method(settings) == method.name:
        settings = AdaBoost.with_stumps(settings)
    return method(table, settings, plan, seed)
