"""A small table packed into a link."""

from __future__ import annotations

import base64
import json
import zlib
from dataclasses import replace

from ..wording import InputError
from .document import typed_frame
from .reading import Declared, Frame

FORMAT_VERSION = "1"
MOST_PACKED_CHARACTERS = 5_000  # web servers commonly refuse a request line past 8,000
MOST_UNPACKED_BYTES = 200_000
FILE_ROLES = ("id", "target", "weight", "dropped", "count", "categorical", "numeric")


def pack(name: str, frame: Frame, most: int = MOST_PACKED_CHARACTERS) -> str | None:
    """None if the table is too large to travel in a link."""
    if len(frame) * len(frame.names) * len('"",') > MOST_UNPACKED_BYTES:
        return None
    data = frame_json(name, frame)
    packed = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    if len(data) > MOST_UNPACKED_BYTES or len(packed) > most:
        return None
    return f"{FORMAT_VERSION}.{packed}"


def unpack(text: str) -> tuple[str, Frame]:
    version, _, packed = text.partition(".")
    if version != FORMAT_VERSION:
        raise InputError("link.newer")
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "==="), MOST_UNPACKED_BYTES)
        if not unpacker.eof:
            raise ValueError("cut short, or larger than any table that is packed")
        return frame_in(data)
    except (ValueError, zlib.error):
        raise InputError("link.damaged") from None


def frame_json(name: str, frame: Frame) -> bytes:
    content: dict[str, object] = {
        "name": name,
        "names": frame.names,
        "columns": list(map(list, frame.columns)),
        "declared": frame.declared,
    }
    marked = {"roles": frame.roles, "transposed": frame.is_transposed, "decimal": frame.decimal}
    content |= {key: value for key, value in marked.items() if value}  # a reader may pass over them
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def frame_in(data: bytes) -> tuple[str, Frame]:
    try:
        content = json.loads(data)
        json.dumps(content, ensure_ascii=False).encode()  # half a surrogate pair is not text
        names, columns = [str(name) for name in content["names"]], content["columns"]
        if len(names) != len(columns) or len({len(column) for column in columns}) != 1:
            raise ValueError("not a rectangle")
        declared: Declared = {
            name: kind if kind in ("numeric", "text") else tuple(map(str, kind))
            for name, kind in content["declared"].items()
        }
        roles = {k: role for k, role in content.get("roles", {}).items() if role in FILE_ROLES}
        frame = typed_frame(names, columns, declared)
        decimal = content["decimal"] if content.get("decimal") in (".", ",") else None
        is_transposed = bool(content.get("transposed"))
        frame = replace(frame, roles=roles, is_transposed=is_transposed, decimal=decimal)
        return str(content["name"]), frame
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError("link.damaged") from None
