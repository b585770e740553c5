"""Where a command's results go: to standard output, or to what `--out` names.

A command that calls `add_output` or `add_folder_output` is checked before it runs: its result can
be written, and will replace no file that any of its arguments names.
"""

import errno
import io
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..wording import InputError, Voice
from . import files
from .progress import METER

UNPRINTABLE = ("docx", "pptx", "xlsx")


def add_output(parser: ArgumentParser, say: Voice, *formats: str) -> None:
    """The first format is the default. Windows PowerShell garbles UTF-8 through `>`."""
    parser.add_argument("--format", choices=formats, default=formats[0], help=say("cli.format"))
    parser.add_argument("--out", type=Path, metavar="FILE", help=say("cli.out-file"))


def add_folder_output(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help=say("cli.out"))
    parser.set_defaults(writes_folder=True)


def check_output(options: Namespace) -> None:
    if "writes_folder" in options:
        files.check_folder(options.out)
    elif options.out is not None:
        protect(_inputs(options), options.out)
        files.check_file(options.out)
    elif options.format in UNPRINTABLE:
        raise InputError("cli.needs-out")
    else:
        with _printing(), suppress(io.UnsupportedOperation):
            os.write(sys.stdout.fileno(), b"")  # a full device refuses even this


def protect(inputs: Iterable[Path], out: Path | None) -> None:
    """A command need call this only for an input that no argument names."""
    for path in inputs:
        with suppress(OSError):
            if out is not None and out.is_file() and out.samefile(path):
                raise InputError("files.is-input", out=out, path=path)


def _inputs(options: Namespace) -> Iterator[Path]:
    """Any argument may name a file or a built-in table, unless it is one of a few set words."""
    from ..settings.setting import DECLARED, flag_of
    from ..tables.builtin import DATASETS

    for name, given in vars(options).items():
        setting = DECLARED.get(flag_of(name))
        if name in ("out", "format", "lang") or (setting and setting.kind.allowed):
            continue
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, str | Path):
                yield Path(value)
                yield DATASETS / f"{Path(value).name}.csv"


def deliver(result: bytes | str | Iterable[str], out: Path | None) -> None:
    """Text is written as it comes. Bytes are a file for another program, and are never printed."""
    if isinstance(result, bytes):
        if out is None:
            raise InputError("cli.needs-out")
        files.write([(out, [result])])
        return
    parts = [result] if isinstance(result, str) else result
    if out is not None:
        files.write([(out, (part.encode(errors="backslashreplace") for part in parts))])
        return
    for part in parts:
        with _printing(), METER.making_way(sys.stdout):
            sys.stdout.write(part)
            sys.stdout.flush()


@contextmanager
def _printing() -> Iterator[None]:
    if sys.stdout is None:
        raise InputError("files.cannot-print", why=os.strerror(errno.EBADF))
    try:
        yield
    except OSError as error:
        # What is still buffered would fail again when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # on Windows, a closed pipe is the second
            raise BrokenPipeError from None
        raise InputError("files.cannot-print", why=error.strerror) from None


def as_json(content: object) -> Iterator[str]:
    """An iterator in it is written as a list, and is never held whole.

    >>> "".join(as_json({"a": iter([{"b": iter("是")}, 2]), "c": [3]}))
    '{"a": [{"b": ["是"]}, 2], "c": [3]}\\n'
    """
    yield from _json_parts(content)
    yield "\n"


def _json_parts(content: object) -> Iterator[str]:
    if isinstance(content, Iterator):
        yield "["
        for i, item in enumerate(content):
            yield ", " if i else ""
            yield from _json_parts(item)
        yield "]"
    elif isinstance(content, dict) and any(isinstance(v, Iterator) for v in content.values()):
        for i, (key, value) in enumerate(content.items()):
            yield f"{', ' if i else '{'}{json.dumps(key, ensure_ascii=False)}: "
            yield from _json_parts(value)
        yield "}"
    else:
        yield json.dumps(content, ensure_ascii=False, allow_nan=False)


def notify(text: str) -> None:
    if sys.stderr is not None:
        with METER.making_way(sys.stderr):
            print(text, file=sys.stderr)
