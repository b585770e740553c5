"""splitsteps lecture: a lecture's steps as one file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..lectures.file import MOST_BYTES, builtin_lectures
from ..render import handout
from ..wording import InputError, Voice
from .app import from_the_app
from .output import add_output, deliver, notify
from .progress import show_progress


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    names = list(builtin_lectures())
    parser.add_argument("lecture", metavar="FILE|NAME", help=say("cli.lecture-file", names=names))
    add_output(parser, say, *handout.DOCUMENTS)


def run(options: Namespace, say: Voice) -> int:
    """A part is an address of the app, so the app's pages say what its steps are."""
    export = from_the_app("ui.lecture.export").export
    file, faults = export(_source(options.lecture), options.format, say.language, {}, show_progress)
    for notice in (*faults, *handout.notices(options.format, say)):
        notify(notice)
    deliver(file, options.out)
    return 0


def _source(name: str) -> bytes:
    lectures = builtin_lectures()
    try:
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError:
        if name.lower() not in lectures:
            raise InputError("lecture.no-file", name=name, names=list(lectures)) from None
        return lectures[name.lower()].toml()
