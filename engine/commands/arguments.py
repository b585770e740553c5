"""The flags for reading, growing and pruning, which several commands share."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _ActionsContainer
from collections.abc import Iterable

from ..ensembles.settings import EnsembleSettings
from ..library.request import Request
from ..settings.kinds import SWITCH
from ..settings.setting import DECLARED
from ..tables.reading import Reading
from ..trees.settings import Settings
from ..trees.validation import ValidationSplit
from ..wording import Voice
from .output import notify


def add_tree_arguments(parser: ArgumentParser, say: Voice, *own: str) -> None:
    """`own` are further options that this command takes."""
    parser.add_argument("data", metavar="DATA", help=say("cli.data"))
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
    return Request(options.data, given_in(options, say), notify)


def given_in(options: Namespace, say: Voice) -> dict[str, str]:
    given = {k.replace("_", "-"): str(v) for k, v in vars(options).items() if v is not None}
    return given | {"lang": say.language}
