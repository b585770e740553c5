"""Many trees in place of one. Each method is one class, and ENSEMBLES lists them."""

from ..tables.table import Table
from ..trees.algorithms import criterion_of
from ..trees.implied import check_has_rows
from ..trees.settings import Settings
from ..trees.targets import Classes
from .adaboost import AdaBoost
from .bagging import Bagging, Forest
from .boosting import Boosting
from .ensemble import Ensemble
from .settings import EnsembleSettings
from .xgboost import XGBoost

__all__ = ["ENSEMBLES", "Ensemble", "default_method", "ensemble_for"]

ENSEMBLES: dict[str, type[Ensemble]] = EnsembleSettings.method.offering(
    {method.name: method for method in (AdaBoost, Boosting, XGBoost, Bagging, Forest)}
)


def default_method(settings: Settings) -> str:
    return "adaboost" if criterion_of(settings).target is Classes else "boosting"


def ensemble_for(
    table: Table, settings: Settings, options: EnsembleSettings, seed: int = 0
) -> Ensemble:
    """Still to be fitted."""
    check_has_rows(table)
    return ENSEMBLES[options.method or default_method(settings)](table, settings, options, seed)
