"""splitsteps site: every Textbook example as a deck, with an index."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..textbook.examples import examples
from ..textbook.site import INDEX, site_files
from ..wording import Voice
from .output import deliver_folder, notify


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help=say("cli.out"))


def run(options: Namespace, say: Voice) -> int:
    deliver_folder(site_files(say), options.out)
    notify(say("export.site-written", n=len(examples()), path=options.out / INDEX))
    return 0
