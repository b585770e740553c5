"""The flags for reading, growing and pruning, which several commands share."""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..explain.names import node_at
from ..explain.numbers import MOST_DIGITS
from ..options import (
    KINDS,
    SWITCH,
    default_settings,
    flags_of,
    read_whole,
    seeded_validation,
    target_hints,
    unused_choices,
    with_options,
)
from ..tables.builtin import open_table
from ..tables.reading import Reading
from ..trees.grow import grow
from ..trees.settings import ALGORITHMS, BOOKS, PRUNINGS, Settings
from ..trees.tree import Node, Tree
from ..wording import InputError, Language, Message, Voice

METAVARS = {
    "algorithm": "|".join(ALGORITHMS),
    "book": "|".join(BOOKS),
    "prune": "|".join(PRUNINGS),
    "validation": "ID,ID",
    **dict.fromkeys(("target", "id", "prefer"), "C"),
    **dict.fromkeys(("drop", "categorical", "numeric"), "C,C"),
}


def language_in(words: Sequence[str]) -> Language:
    """The help needs it before parsing. The default is Chinese, unless the locale is English."""
    spelled = " ".join(words).replace("--lang=", "--lang ") + " "
    if "--lang en " in spelled or "--lang zh " in spelled:
        return "en" if "--lang en " in spelled else "zh"
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    return "en" if locale.startswith("en") else "zh"


def add_tree_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("data", metavar="DATA", help=say("cli.data"))
    parser.add_argument("--digits", default="3", metavar="N", help=say("cli.digits"))
    for title, kind in (("cli.reading", Reading), ("cli.growing", Settings)):
        group = parser.add_argument_group(say(title))
        for flag in flags_of(kind):
            name, about = f"--{flag}", say(f"cli.{flag}")
            if flag == "header":
                group.add_argument(name, action=BooleanOptionalAction, help=about)
            elif KINDS[flag] is SWITCH:
                group.add_argument(name, action="store_true", default=None, help=about)
            else:
                group.add_argument(name, metavar=METAVARS.get(flag), help=about)
    group.add_argument(
        "--validation-share", type=float, metavar="X", help=say("cli.validation-share")
    )
    group.add_argument("--seed", type=int, default=0, metavar="N", help=say("cli.seed"))


@dataclass(frozen=True)
class Grown:
    tree: Tree
    title: str
    say: Voice


def grown(options: Namespace, say: Voice) -> Grown:
    given = {k.replace("_", "-"): str(v) for k, v in vars(options).items() if v is not None}
    document, builtin = open_table(options.data, with_options(Reading(), given))
    settings = with_options(default_settings(builtin), given)
    if options.validation_share is not None:
        drawn = seeded_validation(document.table, settings, options.validation_share, options.seed)
        settings = replace(settings, validation=drawn)
    say = Voice(say.language, settings.book, read_whole("digits", options.digits, 0, MOST_DIGITS))
    notify(document.notices, say)
    tree = grow(document.table, settings)
    notify([*target_hints(document.table, settings), *unused_choices(tree)], say)
    name = builtin.title[say.language] if builtin else document.name
    return Grown(tree, f"{name} · {say(f'algorithm.{settings.algorithm}')}", say)


def node_named(tree: Tree, name: str) -> Node:
    """By its path, such as r.1.2, or by its id in the JSON."""
    node = tree.nodes.get(int(name)) if name.isdecimal() and len(name) < 10 else node_at(tree, name)
    if node is None:
        raise InputError("export.no-node", name=name)
    return node


def notify(messages: Iterable[Message], say: Voice) -> None:
    for text in dict.fromkeys(map(say.tell, messages)):
        print(text, file=sys.stderr)


def print_json(content: object) -> None:
    print(json.dumps(content, ensure_ascii=False, allow_nan=False))
