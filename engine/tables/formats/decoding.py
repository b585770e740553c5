"""Bytes as text."""

from __future__ import annotations

import chardet

from ...wording import InputError
from ..reading import CHINESE

IN_CHINESE = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5")
ENCODINGS = (*IN_CHINESE, "cp1252", "cp949", "cp932", "cp1250", "cp1251")
PRIORS = {"cp1252": 3}  # by its letters alone, £5 is as likely to be the Polish Ł5


def decoded(data: bytes, named: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    encoding = _detected(data, named == CHINESE) if named in (None, CHINESE) else str(named)
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise InputError("table.unknown-encoding", encoding=encoding) from None
    except ValueError:
        key = "table.wrong-encoding" if encoding == named else "table.not-a-table"
        raise InputError(key, encoding=encoding) from None


def _detected(data: bytes, is_chinese: bool) -> str:
    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=max(1, len(data)),
        include_encodings=IN_CHINESE if is_chinese else ENCODINGS,
        no_match_encoding="gb18030" if is_chinese else "cp1252",
        compat_names=False,
    )
    best = max(found, key=lambda each: each["confidence"] * PRIORS.get(each["encoding"] or "", 1))
    return best["encoding"] or "utf-8"  # none fits what is not text at all
