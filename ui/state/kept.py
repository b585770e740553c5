"""A learner's files live in their browser, each under the hash of its content.

The server holds the latest few in memory while the tab is connected, and asks for any other.
"""

from __future__ import annotations

import base64
import hashlib
import json
import zlib

from engine.tables.document import Source
from engine.tables.limits import MOST_MEGABYTES, check_bytes
from engine.tables.packed import frame_in, frame_json
from engine.wording import InputError

FORMAT_VERSION = "1"
FILE, CELLS = b"f", b"c"  # the first byte of what is kept
MOST_HELD, MOST_HELD_BYTES = 40, 2 * MOST_MEGABYTES * 2**20


class AskTheBrowser(Exception):
    """What is being done must wait for the file with this key."""


class Shelf:
    def __init__(self) -> None:
        self._held: dict[str, bytes] = {}
        self._lacking = {""}
        self.to_keep: dict[str, str] = {}  # sent to the browser until it answers

    def put(self, source: Source) -> str:
        content = FILE + source if isinstance(source, bytes) else CELLS + frame_json("", source)
        check_bytes(len(content) - len(FILE))
        key = self._hold(content)
        packed = base64.b64encode(zlib.compress(content, 1)).decode()
        self.to_keep[key] = f"{FORMAT_VERSION}.{packed}"
        return key

    def release(self, key: str) -> None:
        """It makes room for others. The browser still has it, if it is wanted again."""
        self._held.pop(key, None)

    @property
    def is_empty(self) -> bool:
        return not self._held

    def __contains__(self, key: str) -> bool:
        if key not in self._held and key not in self._lacking:
            raise AskTheBrowser(key)
        return key in self._held

    def __getitem__(self, key: str) -> Source:
        if key not in self:
            raise InputError("link.table-absent")
        content = self._held[key] = self._held.pop(key)
        return content[1:] if content.startswith(FILE) else frame_in(content[1:])[1]

    def found(self, key: str, kept: str | None) -> None:
        """The browser's answer. What is damaged has another hash, and so stays lacking."""
        self._lacking.add(key)
        version, _, packed = (kept or "").partition(".")
        try:
            most = MOST_MEGABYTES * 2**20 + len(FILE)
            content = zlib.decompressobj().decompress(base64.b64decode(packed), most)
        except (ValueError, zlib.error):
            return
        if version == FORMAT_VERSION:
            self._hold(content)

    def _hold(self, content: bytes) -> str:
        key = hashlib.sha256(content).hexdigest()[:16]
        self._held.pop(key, None)
        self._held[key] = content
        self._lacking.discard(key)
        while len(self._held) > MOST_HELD or sum(map(len, self._held.values())) > MOST_HELD_BYTES:
            del self._held[next(iter(self._held))]
        return key


def fingerprint(*parts: object) -> str:
    """Ties something in an address, such as an answer, to what it was given for."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:6]
