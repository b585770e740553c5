"""A TOML file that an instructor may have typed: a lecture or a paper."""

from __future__ import annotations

import tomllib
from collections.abc import Collection, Mapping
from typing import Any

from ...wording import InputError
from ..reading import CHINESE
from .decoding import decoded


def read_toml(data: bytes, most_bytes: int, version: int) -> dict[str, Any]:
    """Its keys come in lower case, and without `format`."""
    if len(data) > most_bytes:
        raise InputError("toml.too-large", most=f"{most_bytes // 1000:,}")
    try:
        text = decoded(data, CHINESE)[0].removeprefix("\ufeff") if data.strip() else ""
        content: dict[str, Any] = _in_lower_case(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError("toml.not-toml", why=str(error)[:200]) from None
    if str(content.pop("format", version)) != str(version):
        raise InputError("toml.newer")
    return content


def _in_lower_case(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _in_lower_case(each) for key, each in value.items()}
    return list(map(_in_lower_case, value)) if isinstance(value, list) else value


def check_keys(content: Mapping[str, Any], known: Collection[str]) -> None:
    if unknown := [key[:40] for key in content if key not in known]:
        raise InputError("toml.unknown-key", names=unknown[:9], known=list(known))
