"""The `splitsteps` command. Results go to standard output and notices to standard error."""

from __future__ import annotations

import gc
import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module

from ..wording import LANGUAGES, InputError, Language, Voice
from .output import check_output, notify
from .progress import METER

# Each is a module of this package, which is loaded only when it is the one to run.
COMMANDS = (
    "serve",
    "trace",
    "predict",
    "ensemble",
    "evaluate",
    "check",
    "counts",
    "audit",
    "lecture",
    "worksheet",
    "mark",
    "site",
)
BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(30_000, 10, 20)  # a step makes many small objects, and few of them last
    anywhere = ArgumentParser("splitsteps", add_help=False, allow_abbrev=False)
    anywhere.add_argument("--lang", choices=LANGUAGES)
    options, words = anywhere.parse_known_args(arguments)
    say = Voice(options.lang or _language_of_locale())
    try:
        return _run(words, options, say)
    except InputError as error:
        notify(f"splitsteps: {say.tell(error.message)}")
        return BAD_INPUT
    except MemoryError:
        notify(f"splitsteps: {say('files.no-memory')}")
        return BAD_INPUT
    except BrokenPipeError:  # as under `| head`
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED


def _language_of_locale() -> Language:
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    return "en" if locale.startswith("en") else "zh"


def _run(words: list[str], options: Namespace, say: Voice) -> int:
    """With no command the app is served, and any flags are those of `serve`."""
    name = "serve"
    if words and (words[0] in ("-h", "--help") or not words[0].startswith("-")):
        name = _overview(say).parse_args(words[:1]).command
        words = words[1:]
    command = import_module(f".{name}", __package__)
    parser = _parser(f"splitsteps {name}", say(f"cli.{name}"), say)
    command.add_arguments(parser, say)
    parser.parse_args(words, options)
    if "out" not in options:
        return int(command.run(options, say))
    check_output(options)
    with METER.running(say):
        return int(command.run(options, say))


def _parser(name: str, about: str, say: Voice) -> ArgumentParser:
    parser = ArgumentParser(name, description=about, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=say("cli.lang"))
    # No flag but -h has a single dash, so -14/17 is a value as much as -0.8 is.
    parser._negative_number_matcher = re.compile("-[^-]")
    return parser


def _overview(say: Voice) -> ArgumentParser:
    parser = _parser("splitsteps", say("cli.about"), say)
    commands = parser.add_subparsers(dest="command")
    for name in COMMANDS:
        commands.add_parser(name, help=say(f"cli.{name}"))
    return parser
