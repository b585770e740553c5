"""Writing files whole or not at all, and knowing which of a folder's files are our own."""

import hashlib
import json
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..wording import InputError

MANIFEST = ".splitsteps.json"
FORMAT_VERSION = 1


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError("cli.cannot-write", path=path, why=error.strerror) from None


def _is_device(path: Path) -> bool:
    """Such as /dev/stdout or a pipe, which holds nothing to lose and cannot be replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def check_file(path: Path) -> None:
    """Raises what writing it would, and changes nothing."""
    with _writing(path):
        if _is_device(path):
            return
        if path.exists():
            path.open("ab").close()
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()


def check_folder(path: Path) -> None:
    """It may be yet to be made."""
    with _writing(path):
        nearest = next(folder for folder in (path, *path.parents) if os.path.lexists(folder))
        tempfile.TemporaryFile(dir=nearest).close()


def write(files: Iterable[tuple[Path, Iterable[bytes]]]) -> None:
    """All of them or none. Each is drafted beside its place, and they are then put in together."""
    with ExitStack() as litter:
        drafts: dict[Path, Path] = {}
        for path, parts in files:
            with _writing(path):
                if _is_device(path):
                    with path.open("wb") as device:
                        device.writelines(parts)
                    continue
                place = Path(os.path.realpath(path))  # a link stays a link
                drafts[place] = _spare_name(place, litter)
                _draft(drafts[place], parts, place)
        with ExitStack() as undo:
            for n, (place, draft) in enumerate(drafts.items(), 1):
                with _writing(place):
                    if n < len(drafts):  # after the last, nothing is left to fail
                        _set_aside(place, _spare_name(place, litter), undo)
                    draft.replace(place)
            undo.pop_all()


def _spare_name(place: Path, litter: ExitStack) -> Path:
    spare = place.with_name(f".splitsteps-{secrets.token_hex(8)}")
    litter.callback(spare.unlink, missing_ok=True)
    return spare


def _draft(draft: Path, parts: Iterable[bytes], place: Path) -> None:
    with draft.open("xb") as file:
        if place.exists():
            place.open("ab").close()  # a file that is read-only, or open in Excel, is not replaced
            shutil.copymode(place, draft)
        file.writelines(parts)
        file.flush()
        os.fsync(file.fileno())


def _set_aside(place: Path, spare: Path, undo: ExitStack) -> None:
    if place.exists():
        undo.callback(lambda: spare.exists() and spare.replace(place))
        place.replace(spare)
    else:
        undo.callback(place.unlink, missing_ok=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class OwnFolder:
    """Its manifest holds the digest of each file as we wrote it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._digests: dict[str, str] = {}
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            manifest = json.loads((path / MANIFEST).read_bytes())
            if manifest["format"] == FORMAT_VERSION:
                self._digests = dict(manifest["files"])

    def is_foreign(self, name: str, content: bytes | None = None) -> bool:
        """Whether to write this content there would lose something that is not ours."""
        path = self.path / name
        if not os.path.lexists(path):
            return False
        if not path.is_file():
            return True
        with _writing(path), path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        return found not in (self._digests.get(name), content and _digest(content))

    def wrote(self, name: str, content: bytes) -> bool:
        return self._digests.get(name) == _digest(content)

    def write(self, files: dict[str, bytes]) -> None:
        digests = self._digests | {name: _digest(content) for name, content in files.items()}
        manifest = json.dumps({"format": FORMAT_VERSION, "files": digests}, indent=1).encode()
        with ExitStack() as undo, _writing(self.path):
            for folder in reversed((self.path, *self.path.parents)):
                if not folder.exists():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            every = files | {MANIFEST: manifest}
            write((self.path / name, [content]) for name, content in every.items())
            undo.pop_all()
