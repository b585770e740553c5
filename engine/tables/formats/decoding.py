"""Bytes as text."""

from __future__ import annotations

import chardet

from ...wording import InputError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5", "cp1252")


def decoded(data: bytes, named: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=ENCODINGS, compat_names=False
    )
    encoding = named or found["encoding"] or ENCODINGS[0]
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise InputError("table.unknown-encoding", encoding=encoding) from None
    except ValueError:
        key = "table.wrong-encoding" if named else "table.not-a-table"
        raise InputError(key, encoding=encoding) from None
