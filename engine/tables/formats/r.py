"""What R prints or writes: quoted words, a matrix, a tibble, or any of them in a knitted page."""

from __future__ import annotations

import re
from dataclasses import replace

from ..reading import SPACES, Cells, Reading
from .grids import collected, first_lines
from .separated import in_columns

QUOTED_WORDS = re.compile(r'("[^"\t]*" +)+"[^"\t]*"\s*')
KNITTED = re.compile(r"^(##|#>) ?", re.M)
MATRIX_ROW = re.compile(r"^ *\[(\d+),\]", re.M)
# A prompt, a tibble's notes, the line of its types, and a matrix's column numbers.
NOT_A_ROW = re.compile(r"^(> .*|# .*|[ *]*(<\w+> *)+|( *\[,\d+\])+ *)$", re.M)
TIBBLE = "# A tibble"


def is_r(text: str) -> bool:
    head = first_lines(text)
    if len(head) < 2:
        return False
    return (
        sum(bool(KNITTED.match(line)) for line in head) > max(2, len(head) / 2)
        or any(line.startswith(TIBBLE) or MATRIX_ROW.match(line) for line in head[:3])
        or bool(QUOTED_WORDS.fullmatch(head[0].lstrip()))
    )


def read(text: str, reading: Reading) -> Cells:
    text = KNITTED.sub("", text)
    is_cut_short = re.search(r"^# \S+ (with )?[\d,]+ more (row|variable)", text, re.M)
    text = NOT_A_ROW.sub("", MATRIX_ROW.sub(r"\1", text))
    cells = collected(in_columns(text), "r", reading)
    return replace(cells, separator=SPACES, is_abridged=bool(is_cut_short))
