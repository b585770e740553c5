"""Everything besides the table and the trees' settings that decides an ensemble."""

from ..settings.kinds import AMOUNT, LISTED_ABOVE, PROPORTION, one_of, whole
from ..settings.setting import Group, Setting

MOST_ROUNDS = 500


class EnsembleSettings(Group):
    """docs/ensembles.md says what each does. What is None is left to the method."""

    method = Setting[str | None](LISTED_ABOVE, None, named_by="ensemble.{}")
    rounds = Setting[int](whole(1, MOST_ROUNDS), 3)
    learning_rate = Setting[float](PROPORTION, 1.0)
    start = Setting[str](one_of(("zero", "mean")), "zero")
    lambda_ = Setting[float](AMOUNT, 1.0)
    gamma = Setting[float](AMOUNT, 0.0)
    features = Setting[int | None](whole(1), None)
