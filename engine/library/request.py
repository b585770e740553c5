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
from ..trees.given import Sketch, given_tree, implied_document, settings_for
from ..trees.grow import Progress, grow
from ..trees.pruning import method_of
from ..trees.settings import Settings
from ..trees.tree import Tree
from ..trees.validation import ValidationSplit
from ..wording import InputError, Message

OF_A_TREE = (Reading, Settings, ValidationSplit, Showing)


class Request:
    """`data` is a frame, a file or a built-in table. `notify` is told whatever is doubtful.

    A `sketch` stands in for growing. With no `data`, the counts at its leaves are the rows.
    """

    def __init__(
        self,
        data: pd.DataFrame | str | None,
        options: Mapping[str, str],
        notify: Callable[[str], object],
        sketch: Sketch | None = None,
    ) -> None:
        self.notify = notify
        self.sketch = sketch
        self.showing = Showing().with_options(options)
        self.of_ensemble = EnsembleSettings().with_options(options)
        self.validation_split = ValidationSplit().with_options(options)
        reading = Reading().with_options(options).in_language(options.get("lang"))
        if data is None:
            if sketch is None:
                raise InputError("given.needs-table")
            self.document, builtin = implied_document(sketch), None
        elif isinstance(data, str):
            self.document, builtin = open_table(data, reading)
        else:
            frame = frame_of(data, lambda _: reading.decimal)
            self.document, builtin = read("DataFrame", frame, reading), None
        self._given = settings_from(options, builtin)
        if sketch:
            self._given = settings_for(sketch, self._given)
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
        how = "given.title" if self.sketch else f"algorithm.{self.settings.algorithm}"
        return " · ".join(filter(None, [self.name, self.say(how)]))

    def tree(self) -> Tree:
        table, settings = self.document.table, self.settings
        tree = given_tree(self.sketch, table, settings) if self.sketch else grow(table, settings)
        self._tell(advice_on(tree, self.validation_split))
        return tree

    def ensemble(self, progress: Progress = lambda _: None) -> Ensemble:
        if self.sketch:
            raise InputError("given.not-for-ensembles")
        seed = self.validation_split.seed
        made = ensemble_for(self.document.table, self.settings, self.of_ensemble, seed)
        if idle := [f"--{flag}" for flag in made.set_aside]:
            self._tell([Message("ensemble.idle", names=idle, method=made.name)])
        made.fit(progress)
        self._tell(filter(None, [made.ended]))
        return made
