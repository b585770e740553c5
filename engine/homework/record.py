"""worksheet.json: each variant's table, flags and questions, which is all that marking needs."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..tables.document import typed_frame
from ..tables.limits import MOST_MEGABYTES
from ..wording import InputError
from .order import MOST_OWN_ROWS, MOST_VARIANTS
from .subject import Asked, Variant

NAME = "worksheet.json"
FORMAT_VERSION = 1
MOST_QUESTIONS = 100


class Entry(NamedTuple):
    variant: Variant
    asked: Sequence[Asked]

    def is_same_as(self, other: "Entry") -> bool:
        return to_record([self]) == to_record([other])


def to_record(entries: Iterable[Entry]) -> bytes:
    variants = [
        {
            "variant": variant.number,
            "names": variant.frame.names,
            "columns": variant.frame.columns,
            "flags": variant.options,
            "questions": asked,
        }
        for variant, asked in entries
    ]
    return json.dumps({"format": FORMAT_VERSION, "variants": variants}, ensure_ascii=False).encode()


def read_record(data: bytes) -> dict[int, Entry]:
    """By variant. `data` is the file itself, or a zip of its folder."""
    try:
        content = json.loads(unzipped(data))
        if content["format"] != FORMAT_VERSION:
            raise InputError("mark.newer")
        entries = {int(each["variant"]): _entry(each) for each in content["variants"]}
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError("mark.not-a-record") from None
    if not 0 < len(entries) <= MOST_VARIANTS:
        raise InputError("mark.not-a-record")
    return entries


def unzipped(data: bytes) -> bytes:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            (name,) = (name for name in archive.namelist() if name.split("/")[-1] == NAME)
            return archive.open(name).read(MOST_MEGABYTES * 2**20)
    except (ValueError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise InputError("mark.not-a-record") from None


def _entry(each: dict[str, Any]) -> Entry:
    json.dumps(each, ensure_ascii=False).encode()  # half a surrogate pair is not text
    frame = typed_frame(each["names"], each["columns"])
    asked = [Asked(*map(str, question)) for question in each["questions"]]
    is_even = len(frame.names) == len(frame.columns) and len(set(map(len, frame.columns))) == 1
    if not (is_even and len(frame) <= 2 * MOST_OWN_ROWS and 0 < len(asked) <= MOST_QUESTIONS):
        raise ValueError("not as `to_record` writes it")
    options = {str(flag): str(text) for flag, text in each["flags"].items()}
    return Entry(Variant(int(each["variant"]), frame, options), asked)
