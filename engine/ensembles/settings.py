"""Everything besides the table and the trees' settings that decides an ensemble."""

import math
from typing import Self

from ..settings.kinds import AMOUNT, LISTED_ABOVE, PROPORTION, Kind, one_of, whole
from ..settings.setting import Group, Setting
from ..spelling.lists import read_list, write_list
from ..spelling.numbers import number, plain
from ..wording import InputError

MOST_ROUNDS = 500
LARGEST_START = 1e100
STARTS = ("zero", "mean", "median", "shares")
Samples = tuple[tuple[str, ...], ...]


def _read_start(name: str, text: str) -> str:
    text = text.strip().lower()
    if text in STARTS:
        return text
    if math.isnan(value := number(text)) or abs(value) > LARGEST_START:
        raise InputError("setting.not-one-of", name=name, value=text, allowed=(*STARTS, "X"))
    return plain(value)


def _read_samples(name: str, text: str) -> Samples:
    """
    >>> _read_samples("", "1,2,2；1 1 3;")
    (('1', '2', '2'), ('1', '1', '3'))
    """
    parts = text.replace("；", ";").replace("、", ",").replace("\n", ";").split(";")
    lists = (read_list(part) for part in parts)
    samples = tuple(tuple(ids[0].split()) if len(ids) == 1 else ids for ids in lists if ids)
    if len(samples) > MOST_ROUNDS:
        raise InputError(
            "setting.not-whole", name="rounds", value=len(samples), least=1, most=MOST_ROUNDS
        )
    return samples


START = Kind("|".join((*STARTS, "X")), _read_start, allowed=STARTS, is_number=True)
SAMPLES = Kind("ID,ID;ID,ID", _read_samples, lambda samples: ";".join(map(write_list, samples)))


class EnsembleSettings(Group):
    """docs/ensembles.md says what each does. What is None is left to the method."""

    method = Setting[str | None](LISTED_ABOVE, None, named_by="ensemble.{}")
    rounds = Setting[int](whole(1, MOST_ROUNDS), 3)
    learning_rate = Setting[float](PROPORTION, 1.0)
    loss = Setting[str | None](LISTED_ABOVE, None)
    start = Setting[str | None](START, None)
    convention = Setting[str](one_of(("paper", "library")), "paper")
    lambda_ = Setting[float](AMOUNT, 1.0)
    gamma = Setting[float](AMOUNT, 0.0)
    min_child_weight = Setting[float](AMOUNT, 0.0)
    features = Setting[int | None](whole(1), None)
    samples = Setting[Samples](SAMPLES, ())
    vote = Setting[str](one_of(("classes", "shares")), "classes")

    def reaching(self, rounds: int) -> Self:
        """With at least so many rounds, unless its samples say how many there are."""
        return self if self.samples else self.but(rounds=min(max(self.rounds, rounds), MOST_ROUNDS))
