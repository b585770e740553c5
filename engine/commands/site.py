"""splitsteps site: every Textbook example as a deck, with an index."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..examples import examples
from ..site import INDEX, site_files
from ..wording import InputError, Voice
from .output import deliver, notify


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help=say("cli.out"))


def run(options: Namespace, say: Voice) -> int:
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError("cli.cannot-write", path=options.out, why=error.strerror) from None
    for name, text in site_files(say):
        deliver(text, options.out / name)
    notify(say("export.site-written", n=len(examples()), path=options.out / INDEX))
    return 0
