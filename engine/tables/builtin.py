"""The tables that come with the product, listed in datasets/tables.toml."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..wording import InputError, Language
from .document import Document, file_bytes, read
from .reading import Reading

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

    @property
    def data(self) -> bytes:
        return (DATASETS / f"{self.name}.csv").read_bytes()


@cache
def builtins() -> dict[str, Builtin]:
    listed = tomllib.loads((DATASETS / "tables.toml").read_text(encoding="utf-8"))
    return {name: Builtin(name, **entry) for name, entry in listed.items()}


def open_table(name: str, reading: Reading) -> tuple[Document, Builtin | None]:
    """A file, or else the built-in table of that name."""
    path = Path(name)
    if name in builtins() and not path.is_file():
        return read(name, builtins()[name].data, reading), builtins()[name]
    if not path.exists():
        raise InputError("table.no-such-file", path=name, names=", ".join(builtins()))
    return read(path.name, file_bytes(path), reading), None
