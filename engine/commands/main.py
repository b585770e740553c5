"""The `splitsteps` command. Results go to standard output and notices to standard error."""

from __future__ import annotations

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..wording import LANGUAGES, InputError, Voice
from .arguments import language_in

COMMANDS = ("serve", "trace", "predict", "ensemble", "check", "worksheet", "mark", "site")
BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(30_000, 10, 20)  # a step makes many small objects, and few of them last
    words = list(sys.argv[1:] if arguments is None else arguments)
    say = Voice(language_in(words))
    options = _parser(say).parse_args(_with_command_first(words))
    try:
        status: int = options.run(options, say)
        return status
    except InputError as error:
        print(f"splitsteps: {say.tell(error.message)}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _with_command_first(words: list[str]) -> list[str]:
    """`--lang` may stand before the command, and with no command the app is served."""
    ahead = 2 if words[:1] == ["--lang"] else 1 if words and words[0].startswith("--lang=") else 0
    language, rest = words[:ahead], words[ahead:]
    if rest[:1] in (["-h"], ["--help"]):
        return rest
    if not rest or rest[0].startswith("-"):
        rest = ["serve", *rest]
    if "--answer" in rest[:-1]:  # argparse would take an answer such as -14/17 for a flag
        at = rest.index("--answer")
        rest[at : at + 2] = [f"--answer={rest[at + 1]}"]
    return [rest[0], *language, *rest[1:]]


def _parser(say: Voice) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="splitsteps", description=say("cli.about"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name in COMMANDS:
        module, about = import_module(f".{name}", __package__), say(f"cli.{name}")
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.add_argument("--lang", choices=LANGUAGES, help=say("cli.lang"))
        command.set_defaults(run=module.run)
        module.add_arguments(command, say)
    return parser
