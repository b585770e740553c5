"""Where a command's results go: to standard output, or to the file that `--out` names."""

import errno
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from ..wording import InputError, Voice


def add_output(parser: ArgumentParser, say: Voice, *formats: str) -> None:
    """The first format is the default. Windows PowerShell garbles UTF-8 through `>`."""
    parser.add_argument("--format", choices=formats, default=formats[0], help=say("cli.format"))
    parser.add_argument("--out", type=Path, metavar="FILE", help=say("cli.out-file"))


def deliver(result: bytes | str | Iterable[str], out: Path | None) -> None:
    """Bytes are a file for another program to open, and are never printed."""
    if out is not None:
        _save(result if isinstance(result, bytes) else "".join(result).encode(), out)
    elif isinstance(result, bytes):
        raise InputError("cli.needs-out")
    else:
        _print([result] if isinstance(result, str) else result)


def deliver_folder(files: Iterable[tuple[str, bytes | str]], out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError("cli.cannot-write", path=out, why=error.strerror) from None
    for name, content in files:
        deliver(content, out / name)


def as_json(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, allow_nan=False) + "\n"


def notify(text: str) -> None:
    print(text, file=sys.stderr)


def _save(content: bytes, out: Path) -> None:
    try:
        out.write_bytes(content)
    except OSError as error:
        raise InputError("cli.cannot-write", path=out, why=error.strerror) from None


def _print(parts: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(parts)
        sys.stdout.flush()
    except OSError as error:  # on Windows, a closed pipe is an "invalid argument"
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None
