"""The counterpart of each ensemble method."""

from ...ensembles import Ensemble
from .adaboost import AdaBoostLesson
from .bagging import BaggingLesson, ForestLesson
from .boosting import BoostingLesson
from .lesson import EnsembleLesson
from .xgboost import XGBoostLesson

LESSONS: dict[str, type[EnsembleLesson]] = {
    "adaboost": AdaBoostLesson,
    "boosting": BoostingLesson,
    "xgboost": XGBoostLesson,
    "bagging": BaggingLesson,
    "forest": ForestLesson,
}


def ensemble_lesson(ensemble: Ensemble) -> EnsembleLesson:
    return LESSONS[ensemble.name](ensemble)
