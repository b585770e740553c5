"""The parts of a screen that are no plain HTML. The page's HTML has a slot for each."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from plotly.io.json import to_json_plotly

from engine.render.page.html import div, escape

from ..state.state import State
from .controls import button

Take = Callable[[str, bytes], State | None]  # a file's name and its content


@dataclass(frozen=True)
class Graphviz:
    dot: str


@dataclass(frozen=True)
class Plotly:
    """ui/static/charts.js draws it, at the size of its slot."""

    figure: dict[str, Any]
    height: int
    draggable: bool = False


@dataclass(frozen=True)
class Upload:
    label: str
    take: Take


@dataclass(frozen=True)
class Download:
    """A button. On a click the file is made in the pool, once for each `request`.

    Unless that is given, any change of the address makes it another request.
    """

    label: str
    name: str
    make: Callable[[], str | bytes]
    request: Hashable = None
    classes: str = ""
    brief: bool = False  # so it need not wait for a long export


def zipped(files: Iterable[tuple[str, str | bytes]]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return data.getvalue()


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Markdown:
    text: str


Element = Graphviz | Plotly | Upload | Download | Code | Markdown | pd.DataFrame


class Slots(dict[str, Element]):
    """By name. The first tree is always `graphviz-0`, so that it stays while it is unchanged."""

    def add(self, element: Element, style: str = "") -> str:
        kind = type(element).__name__.lower()
        name = f"{kind}-{sum(name.startswith(kind) for name in self)}"
        self[name] = element
        if isinstance(element, Download):
            return button(escape(element.label), "download", name, classes=element.classes)
        about = {"data_slot": name, "style": style}
        if isinstance(element, Plotly):
            about["data_figure"] = to_json_plotly(element.figure, engine="json")
            about |= {"data_draggable": "1"} if element.draggable else {}
        return div(f"ss-slot-{kind}", "", **about)
