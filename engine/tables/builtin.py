"""The tables that come with the product, listed in datasets/tables.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from ..wording import InputError, Language
from .document import Document, file_bytes, read
from .reading import Reading
from .table import Translation

DATASETS = Path(__file__).resolve().parents[2] / "datasets"
DEFAULT_TABLE = "watermelon-2.0"


@dataclass(frozen=True)
class Builtin:
    name: str
    title: dict[Language, str]
    source: dict[Language, str]
    teaches: dict[Language, str]
    book: str = "zhou"
    algorithm: str = "id3"
    words: str | None = None
    weight: str | None = None
    class_counts: Sequence[str] = ()

    @property
    def data(self) -> bytes:
        return (DATASETS / f"{self.name}.csv").read_bytes()

    def read(self, reading: Reading) -> Document:
        """The reading may name a column in either language."""
        entry = _listed("translations").get(self.words or "")
        words = entry and Translation(
            entry["language"], dict(entry["words"]), entry.get("former", {})
        )
        reading = reading.renamed(words.originals if words else {})
        own = (*self.class_counts, *filter(None, [self.weight]))
        if own and not (reading.weight or reading.class_counts or any(map(reading.role_of, own))):
            counts = () if reading.target else tuple(self.class_counts)
            reading = reading.but(weight=self.weight, class_counts=counts)
        document = read(self.name, self.data, reading)
        if not words:
            return document
        table = document.table.with_translation(words)
        return replace(document, typed=replace(document.typed, table=table))


@cache
def _listed(name: str) -> dict[str, Any]:
    return tomllib.loads((DATASETS / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def builtins() -> dict[str, Builtin]:
    return {name: Builtin(name, **entry) for name, entry in _listed("tables").items()}


def open_table(name: str, reading: Reading) -> tuple[Document, Builtin | None]:
    """A file, or else the built-in table of that name."""
    path = Path(name)
    if name in builtins() and not path.is_file():
        return builtins()[name].read(reading), builtins()[name]
    if not path.exists():
        raise InputError("table.no-such-file", path=name, names=", ".join(builtins()))
    return read(path.name, file_bytes(path), reading), None
