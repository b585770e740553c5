"""From a table and some options to a tree or an ensemble: what commands and the library share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from ..ensembles import Ensemble, ensemble_for
from ..ensembles.plan import EnsembleSettings
from ..lessons.advice import advice_on
from ..lessons.growing.lesson import Growing
from ..tables.builtin import open_table
from ..tables.document import Document, frame_of, read
from ..tables.reading import Reading
from ..trees.grow import Progress, grow
from ..trees.pruning import method_of
from ..trees.settings import Settings
from ..trees.tree import Tree
from ..wording import Message, Voice
from .options import Showing, ValidationSplit, default_settings, options_of, with_options


@dataclass(frozen=True)
class Grown:
    document: Document
    tree: Tree
    title: str
    say: Voice
    showing: Showing

    @property
    def lesson(self) -> Growing:
        return Growing(self.tree, self.showing.pace)


class Request:
    """`data` is a frame, a file or a built-in table. `notify` is told whatever is doubtful."""

    def __init__(
        self, data: pd.DataFrame | str, options: Mapping[str, str], notify: Callable[[str], object]
    ) -> None:
        reading, self.showing = with_options(Reading(), options), with_options(Showing(), options)
        self.plan, self.options, self.notify = (
            with_options(EnsembleSettings(), options),
            options,
            notify,
        )
        if isinstance(data, str):
            self.document, builtin = open_table(data, reading)
        else:
            frame = frame_of(data, lambda _: reading.decimal)
            self.document, builtin = read("DataFrame", frame, reading), None
        settings = with_options(default_settings(builtin, options), options)
        method_of(settings)
        self.validation_split = with_options(ValidationSplit(), options)
        self.settings = self.validation_split.applied(self.document.table, settings)
        self.say = self.showing.voice(settings.book)
        self.name = builtin.title[self.say.language] if builtin else self.document.name
        self._tell(self.document.notices)

    def _tell(self, messages: Iterable[Message]) -> None:
        for text in dict.fromkeys(map(self.say.tell, messages)):
            self.notify(text)

    def grown(self) -> Grown:
        self._tell(
            advice_on(tree := grow(self.document.table, self.settings), self.validation_split)
        )
        title = f"{self.name} · {self.say(f'algorithm.{self.settings.algorithm}')}"
        return Grown(self.document, tree, title, self.say, self.showing)

    def ensemble(self, progress: Progress = lambda _: None) -> Ensemble:
        table, is_chosen = self.document.table, "algorithm" in self.options
        made = ensemble_for(table, self.settings, self.plan, self.validation_split.seed, is_chosen)
        self._tell(idle_options(made, self.settings, self.plan))
        made.fit(progress)
        self._tell(filter(None, [made.ended]))
        return made


def grown(
    data: pd.DataFrame | str, options: Mapping[str, str], notify: Callable[[str], object]
) -> Grown:
    return Request(data, options, notify).grown()


def idle_options(ensemble: Ensemble, settings: Settings, plan: EnsembleSettings) -> list[Message]:
    """Those that were given, and that the method does not take."""
    used = options_of(ensemble.plan, EnsembleSettings()) | options_of(ensemble.settings, Settings())
    given = options_of(plan, EnsembleSettings()) | options_of(settings, Settings())
    idle = [f"--{flag}" for flag in given if flag not in (*used, "algorithm", "validation")]
    return [Message("ensemble.idle", names=idle, method=ensemble.name)] if idle else []
