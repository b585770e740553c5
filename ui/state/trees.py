"""A learner's own trees in a State, and in a link that is made to be shared."""

from __future__ import annotations

import base64
import zlib
from dataclasses import replace

from engine.tables.builtin import DEFAULT_TABLE
from engine.trees.given import builtin_trees
from engine.wording import InputError, Message

from .changes import builtin_setup
from .state import Setup, State
from .work import WorkCache

MY_TREE = "my-tree"  # Compare's parameter for the tree that is being typed or checked
FORMAT_VERSION = "1"
MOST_PACKED_CHARACTERS = 8_000
MOST_UNPACKED_BYTES = 200_000


def without_tree(setup: Setup) -> Setup:
    return builtin_setup(DEFAULT_TABLE) if setup.is_tree_alone else replace(setup, tree="")


def own_trees(state: State, cache: WorkCache) -> list[str]:
    """The texts of the one in force, and of the one that is being typed."""
    keys = dict.fromkeys(filter(None, [state.setup.tree, state.place.get(MY_TREE)]))
    return [cache.tree_text(k) for k in keys if k not in builtin_trees() and cache.has_tree(k)]


def pack_trees(texts: list[str]) -> str:
    """Empty if they are too large to travel in a link."""
    each = [text.encode() for text in texts]
    if max(map(len, each)) > MOST_UNPACKED_BYTES:
        return ""
    parts = (base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=") for data in each)
    packed = ".".join([FORMAT_VERSION, *parts])
    return packed if len(packed) <= MOST_PACKED_CHARACTERS else ""


def with_shared_trees(setup: Setup, packed: str, cache: WorkCache, notices: list[Message]) -> Setup:
    """A link's trees are kept. Its setup loses a tree that is neither among them nor here."""
    why = Message("given.absent")
    try:
        for text in _unpacked(packed):
            cache.shelf.put(text)
    except InputError as error:
        why = error.message
    if not setup.tree or cache.has_tree(setup.tree):
        return setup
    notices.append(why)
    return without_tree(setup)


def _unpacked(packed: str) -> list[bytes]:
    version, *parts = packed.split(".", 2)
    if packed and version != FORMAT_VERSION:
        raise InputError("link.newer")
    texts = []
    for part in parts:
        unpacker = zlib.decompressobj()
        try:
            data = base64.urlsafe_b64decode(part + "===")
            texts.append(unpacker.decompress(data, MOST_UNPACKED_BYTES))
        except (ValueError, zlib.error):
            raise InputError("given.damaged") from None
        if not unpacker.eof:
            raise InputError("given.damaged")
    return texts
