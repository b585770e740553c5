"""Markdown tables. A cell is read as it would be shown, so that **no** is the same class as no."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from ..reading import Cells, Reading
from . import latex
from .grids import SNIFFED_CHARACTERS, Line, collected, first_lines, one_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:+-]+$", re.M)
BORDER = re.compile(r"[\s+=-]*")
MARKUP = re.compile(r"[*_`~\[<&\\]")
MATHS = re.compile(r"(^\$[^$]+\$$|\$[^$]*\\[^$]*\$|(?<![\w$])\$[A-Za-z][^$ ]*\$)")
STYLE_TAG = re.compile(r"</?(b|i|u|em|strong|font|span|div|p|center|mark|su[bp]|code)\b.*>", re.I)


def is_markdown(text: str) -> bool:
    head = first_lines(text)
    is_barred = len(head) > 1 and all(line.startswith(("|", "+-")) for line in head)
    return is_barred or bool(RULE.search(text, text.find("\n") + 1, SNIFFED_CHARACTERS))


def read(text: str, reading: Reading) -> Cells | None:
    shown = cache(_shown)
    tables = (
        collected(((n, list(map(shown, row))) for n, row in table), "markdown", reading)
        for table in _tables(text)
    )
    return one_of(tables, reading)


def _tables(text: str) -> Iterator[list[Line]]:
    """A rule starts a table. Lines without one go on with the last, if they are as wide."""
    lines = [line for line in enumerate(io.StringIO(text), 1) if not BORDER.fullmatch(line[1])]
    table: list[Line] = []
    is_ruled = False
    for is_barred, run in groupby(lines, lambda line: "|" in line[1]):
        block: list[Line] = []
        for number, line in run if is_barred else ():
            # Later lines of single dashes are rows of missing values.
            if RULE.match(line) and (not is_ruled or "--" in line or ":" in line):
                yield table + _as_wide(block[:-1], table)
                table, block, is_ruled = [], block[-1:], True
            else:
                inner = re.sub(r"^(> *)?\||(?<!\\)\|$", "", line.strip())
                block.append((number, re.split(r"(?<!\\)\|", inner)))
        table += _as_wide(block, table)
    yield table


def _as_wide(block: list[Line], table: list[Line]) -> list[Line]:
    return block if not table or any(len(row) == len(table[0][1]) for _, row in block) else []


def _shown(cell: str) -> str:
    r"""
    >>> [_shown(cell) for cell in ("**no**", "a_b*c", "<30", "$\\leq 5$", "a\\|b", "$5-$9")]
    ['no', 'a_b*c', '<30', '≤5', 'a|b', '$5-$9']
    """
    cell = cell.strip()
    if "$" in cell and MATHS.search(cell):
        cell = MATHS.sub(lambda maths: latex.plain_text(maths[0]), cell)
    if not MARKUP.search(cell) or re.fullmatch(r"\w+(\*\w+)+", cell):  # a product, such as 2*3*4
        return cell
    text = ""
    for token in _parser().parseInline(cell)[0].children or ():
        if token.type == "html_inline" and token.content.lower().startswith("<br"):
            text += " "
        elif token.type != "html_inline" or not STYLE_TAG.match(token.content):
            text += token.content
    return text


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # only now, since most files have no use for it

    return MarkdownIt("commonmark").enable("strikethrough")
