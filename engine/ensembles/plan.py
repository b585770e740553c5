"""Everything besides the table and the trees' settings that decides an ensemble."""

from dataclasses import dataclass

MOST_ROUNDS = 500
STARTS = ("zero", "mean")


@dataclass(frozen=True, kw_only=True)
class EnsembleSettings:
    """docs/ensembles.md says what each does. What is None is left to the method."""

    method: str | None = None
    rounds: int | None = None
    learning_rate: float | None = None
    start: str | None = None
    lambda_: float | None = None
    gamma: float | None = None
    features: int | None = None
