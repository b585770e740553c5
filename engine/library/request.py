"""From a table and some options to a tree or an ensemble: what commands and the library share."""

from collections.abc import Callable, Iterable, Mapping

import pandas as pd

from ..ensembles import Ensemble, ensemble_for
from ..ensembles.settings import EnsembleSettings
from ..lessons.advice import advice_on, on_target
from ..lessons.showing import Showing
from ..tables.builtin import open_table
from ..tables.document import frame_of, read
from ..tables.reading import Reading
from ..trees.algorithms import settings_from, suited_to
from ..trees.grow import Progress, grow
from ..trees.pruning import method_of
from ..trees.settings import Settings
from ..trees.tree import Tree
from ..trees.validation import ValidationSplit
from ..wording import Message

OF_A_TREE = (Reading, Settings, ValidationSplit, Showing)


class Request:
    """`data` is a frame, a file or a built-in table. `notify` is told whatever is doubtful."""

    def __init__(
        self, data: pd.DataFrame | str, options: Mapping[str, str], notify: Callable[[str], object]
    ) -> None:
        self.notify = notify
        self.showing = Showing().with_options(options)
        self.of_ensemble = EnsembleSettings().with_options(options)
        self.validation_split = ValidationSplit().with_options(options)
        reading = Reading().with_options(options).in_language(self.showing.lang)
        if isinstance(data, str):
            self.document, builtin = open_table(data, reading)
        else:
            frame = frame_of(data, lambda _: reading.decimal)
            self.document, builtin = read("DataFrame", frame, reading), None
        self._given = settings_from(options, builtin)
        settings = suited_to(self.document.table, self._given)
        method_of(settings)
        self.settings = self.validation_split.applied(self.document.table, settings)
        self.say = self.showing.voice(settings.book)
        self.name = builtin.title[self.say.language] if builtin else self.document.name
        self._tell([*self.document.notices, *on_target(self.document.table, self._given, settings)])

    def _tell(self, messages: Iterable[Message]) -> None:
        for text in dict.fromkeys(map(self.say.tell, messages)):
            self.notify(text)

    @property
    def title(self) -> str:
        return f"{self.name} · {self.say(f'algorithm.{self.settings.algorithm}')}"

    def tree(self) -> Tree:
        tree = grow(self.document.table, self.settings)
        self._tell(advice_on(tree, self.validation_split))
        return tree

    def ensemble(self, progress: Progress = lambda _: None) -> Ensemble:
        seed = self.validation_split.seed
        made = ensemble_for(self.document.table, self.settings, self.of_ensemble, seed)
        if idle := [f"--{flag}" for flag in made.set_aside]:
            self._tell([Message("ensemble.idle", names=idle, method=made.name)])
        made.fit(progress)
        self._tell(filter(None, [made.ended]))
        return made
