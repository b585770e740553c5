"""Several words in one text, as flags and links hold them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable


def read_list(text: str) -> tuple[str, ...]:
    """Separated by commas. An item that holds a comma is quoted, as in a CSV file.

    >>> read_list('4，5, 8'), read_list('a,"b,c"')
    (('4', '5', '8'), ('a', 'b,c'))
    """
    line = " ".join((text if '"' in text else text.replace("，", ",")).splitlines())
    try:
        items = next(csv.reader([line], skipinitialspace=True), [])
    except csv.Error:  # one item of enormous length
        items = [line]
    return tuple(item.strip() for item in items if item.strip())


def write_list(items: Iterable[str]) -> str:
    line, items = io.StringIO(), list(items)
    dialect = "unix" if re.search("[，、；]", "".join(items)) else "excel"  # unix quotes them all
    csv.writer(line, dialect, lineterminator="").writerow(items)
    return line.getvalue()
