"""Bytes as text."""

from __future__ import annotations

import re
from itertools import islice

import chardet

from ...wording import InputError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5", "cp1252")
BEYOND_ASCII = re.compile(rb"[\x80-\xff][0-\xff]*")
SAMPLED_WORDS = 20_000


def decoded(data: bytes, named: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    # The detector expects prose. It takes a column of 是 and 否 for no Chinese at all, unless it
    # is shown each word once.
    words = dict.fromkeys(word[0] for word in islice(BEYOND_ASCII.finditer(data), SAMPLED_WORDS))
    found = chardet.detect(b" ".join(words), include_encodings=ENCODINGS, compat_names=False)
    encoding = named or found["encoding"] or ENCODINGS[0]
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise InputError("table.unknown-encoding", encoding=encoding) from None
    except ValueError:
        key = "table.wrong-encoding" if named else "table.not-a-table"
        raise InputError(key, encoding=encoding) from None
