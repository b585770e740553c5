"""From a table and some options to a tree: what the command line and the library share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from .advice import advice_on
from .lessons.growing.lesson import Growing
from .options import Drawing, Showing, default_settings, with_options
from .tables.builtin import open_table
from .tables.document import Document, frame_of, read
from .tables.reading import Reading
from .trees.grow import grow
from .trees.pruning import method_of
from .trees.tree import Tree
from .wording import Message, Voice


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


def grown(
    data: pd.DataFrame | str, options: Mapping[str, str], notify: Callable[[str], object]
) -> Grown:
    """`data` is a frame, a file or a built-in table. `notify` is told whatever is doubtful."""
    reading, showing = with_options(Reading(), options), with_options(Showing(), options)
    if isinstance(data, str):
        document, builtin = open_table(data, reading)
    else:
        frame = frame_of(data, lambda _: reading.decimal)
        document, builtin = read("DataFrame", frame, reading), None
    settings = with_options(default_settings(builtin, options), options)
    method_of(settings)
    drawing = with_options(Drawing(), options)
    settings = drawing.applied(document.table, settings)
    say = showing.voice(settings.book)

    def tell(messages: list[Message]) -> None:
        for text in dict.fromkeys(map(say.tell, messages)):
            notify(text)

    tell(list(document.notices))
    tell(advice_on(tree := grow(document.table, settings), drawing))
    name = builtin.title[say.language] if builtin else document.name
    return Grown(document, tree, f"{name} · {say(f'algorithm.{settings.algorithm}')}", say, showing)
