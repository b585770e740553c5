"""The flags for reading, growing and pruning, which several commands share."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _ActionsContainer
from collections.abc import Iterable
from pathlib import Path

from ..ensembles.settings import EnsembleSettings
from ..library.request import Request
from ..settings.kinds import SWITCH
from ..settings.setting import DECLARED
from ..tables.document import file_bytes
from ..tables.reading import Reading
from ..trees.given import read_tree
from ..trees.settings import Settings
from ..trees.validation import ValidationSplit
from ..wording import Voice
from .output import notify


def add_tree_arguments(
    parser: ArgumentParser, say: Voice, *own: str, or_tree: bool = False
) -> None:
    """`own` are further options that this command takes. With `or_tree`, a tree may be given."""
    parser.add_argument(
        "data", metavar="DATA", nargs="?" if or_tree else None, help=say("cli.data")
    )
    if or_tree:
        parser.add_argument("--tree", type=Path, metavar="FILE", help=say("cli.tree"))
    add_flags(parser, ["digits", "original", *own], say)
    add_flags(parser.add_argument_group(say("cli.reading")), Reading.declared, say)
    growing = [*Settings.declared, *ValidationSplit.declared]
    add_flags(parser.add_argument_group(say("cli.growing")), growing, say)


def add_ensemble_arguments(parser: ArgumentParser, say: Voice) -> None:
    add_flags(parser.add_argument_group(say("cli.of-ensembles")), EnsembleSettings.declared, say)


def add_flags(group: _ActionsContainer, flags: Iterable[str], say: Voice) -> None:
    for flag in flags:
        name, about = f"--{flag}", say(f"cli.{flag}")
        if DECLARED[flag].kind is not SWITCH:
            group.add_argument(name, metavar=DECLARED[flag].kind.form, help=about)
        elif DECLARED[flag].default is None:
            group.add_argument(name, action=BooleanOptionalAction, help=about)
        else:
            group.add_argument(name, action="store_true", default=None, help=about)


def request_from(options: Namespace, say: Voice) -> Request:
    path = getattr(options, "tree", None)
    sketch = path and read_tree(file_bytes(path))
    given = given_in(options, say)
    if options.lang is None and say.language == "zh":  # which says nothing of the file's language
        del given["lang"]
    return Request(options.data, given, notify, sketch)


def given_in(options: Namespace, say: Voice) -> dict[str, str]:
    given = {k.replace("_", "-"): str(v) for k, v in vars(options).items() if v is not None}
    return given | {"lang": say.language}
