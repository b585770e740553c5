"""splitsteps site: every Textbook example as a deck, with an index."""

from argparse import ArgumentParser, Namespace

from ..textbook.examples import examples
from ..textbook.site import INDEX, site_files
from ..wording import InputError, Voice
from .files import OwnFolder
from .output import add_folder_output, notify
from .progress import show_progress


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add_folder_output(parser, say)


def run(options: Namespace, say: Voice) -> int:
    """The pages link to one another by name, so none can step aside for another's file."""
    folder = OwnFolder(options.out)
    _refuse_if_foreign(folder, INDEX)  # it is made last
    pages: dict[str, bytes] = {}
    for name, text in site_files(say):
        pages[name] = text.encode()
        _refuse_if_foreign(folder, name, pages[name])
        show_progress(len(pages) / (len(examples()) + 1))
    folder.write(pages)
    notify(say("export.site-written", n=len(examples()), path=options.out / INDEX))
    return 0


def _refuse_if_foreign(folder: OwnFolder, name: str, content: bytes | None = None) -> None:
    if folder.is_foreign(name, content):
        raise InputError("files.not-ours", path=folder.path / name, other=folder.path / "trees")
