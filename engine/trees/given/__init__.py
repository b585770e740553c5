"""A tree that someone gives, in place of one that is grown.

text → Sketch (words) → with a table, or with the rows that its counts imply → Tree
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from ...tables.builtin import DATASETS
from ...tables.formats.decoding import decoded
from ...tables.limits import check_bytes
from ...wording import InputError
from .following import given_tree, settings_for
from .implied import implied_document
from .indented import read_indented
from .nested import OPENING, OUR_JSON, read_dictionary, read_json, sketch_of
from .sketch import MOST_CHARACTERS, MOST_LINES, Sketch

__all__ = [
    "Sketch",
    "builtin_trees",
    "given_tree",
    "implied_document",
    "read_tree",
    "settings_for",
    "text_of",
]


@cache
def builtin_trees() -> dict[str, str]:
    """The text of each, by its name."""
    return tomllib.loads((DATASETS / "trees.toml").read_text(encoding="utf-8"))


def text_of(source: str | bytes) -> str:
    check_bytes(len(source))
    try:
        text = decoded(source, None)[0] if isinstance(source, bytes) else source
    except InputError:
        raise InputError("given.no-tree") from None
    return text.encode(errors="replace").decode().removeprefix("\ufeff")


def read_tree(source: str | bytes | Mapping[Any, Any]) -> Sketch:
    """From any of its forms. It is read, and never run.

    >>> [leaf.label for leaf in read_tree("{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}").leaves]
    ['Yes', 'No']
    """
    if isinstance(source, Mapping):
        return sketch_of(source)
    text = text_of(source)
    if OUR_JSON.match(text) and '"nodes"' in text:
        return read_json(text)
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        raise InputError("given.too-long", most=f"{MOST_CHARACTERS:,}", lines=f"{MOST_LINES:,}")
    return read_dictionary(text) if OPENING.search(text) else read_indented(text)
