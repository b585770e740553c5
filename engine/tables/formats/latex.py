"""LaTeX's tabular and its relatives, or only the rows of one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from ..reading import Cells, Reading
from .grids import Merged, collected, first_lines, one_of, span, unmerged

GROUP = r"\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
OPTION = r"(?:\s*\[[^\[\]]*\])?"
KINDS = r"\{(?:(tabular[*xy])|tabular|longtable|array|tblr|NiceTabular)\}"
BEGIN = re.compile(
    rf"\\begin{KINDS}(?(1){GROUP}){OPTION}(?:{GROUP})?"
)  # with its width and columns
END = re.compile(rf"\\end{KINDS}")
COMMENT = re.compile(r"(\\.)|%.*")
# A longtable repeats its head, and has a foot, on each page.
ON_LATER_PAGES = re.compile(r"\\end(first)?head((?!\\end\{).){0,5000}\\end(head|(last)?foot)", re.S)
ROW_END = re.compile(r"\\(?:\\\*?|tabularnewline)(?:\[-?[\d.]+\w+\])?")
PIECE = re.compile(rf"{BEGIN.pattern}|{END.pattern}|{ROW_END.pattern}|\\.|[{{}}&]")
DECORATION = re.compile(
    rf"\\(?:hline|hdashline|(?:top|mid|bottom)rule|addlinespace|endhead){OPTION}"
    rf"|\\(?:cline|cmidrule|hhline|Xhline|noalign|label|caption|(?:row|cell|text)?color)"
    rf"{OPTION}(?:\(\w*\))?{GROUP}"
)
MULTICOLUMN = re.compile(rf"\\multicolumn\s*\{{(\d+)\}}{GROUP}")
MULTIROW = re.compile(rf"\\multirow{OPTION}\s*\{{(\d+)\}}{OPTION}(?:\s*\*|{GROUP}){OPTION}")
SPECIAL = re.compile(r"[\\${}~]|--")
SIGNS = {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "checkmark": "✓", "surd": "√"}
SIGNS |= {"cmark": "✓", "xmark": "✗", "textless": "<", "textgreater": ">", "lt": "<", "gt": ">"}


def is_latex(text: str) -> bool:
    if "\\" not in text:
        return False
    head = first_lines(text)
    rows = sum("&" in line and bool(ROW_END.search(line)) for line in head)
    return bool(BEGIN.search(text)) or rows > max(1, len(head) / 3)


def read(text: str, reading: Reading) -> Cells | None:
    text, cell = ON_LATER_PAGES.sub("", COMMENT.sub(r"\1", text)), cache(_cell)
    tables = _tables(text if BEGIN.search(text) else r"\begin{tabular}{}" + text)
    rows = (unmerged(_joined_down([list(map(cell, row)) for row in t]), reading) for t in tables)
    return one_of((collected(lines, "latex", reading) for lines in rows), reading)


def _tables(text: str) -> Iterator[list[list[str]]]:
    """An & or a line break inside braces, or inside another table, belongs to its cell."""
    at = 0
    while begin := BEGIN.search(text, at):
        rows: list[list[str]] = [[]]
        depth, start, at = 0, begin.end(), len(text)
        for piece in PIECE.finditer(text, start):
            if piece[0] == "{" or piece[0].startswith(r"\begin"):
                depth += 1
            elif (piece[0] == "}" or piece[0].startswith(r"\end")) and depth:
                depth -= 1
            elif piece[0].startswith(r"\end"):
                at = piece.start()
                break
            elif not depth and (piece[0] == "&" or ROW_END.fullmatch(piece[0])):
                rows[-1].append(text[start : piece.start()].strip())
                rows += [] if piece[0] == "&" else [[]]
                start = piece.end()
        rows[-1].append(text[start:at])
        yield rows


def _cell(source: str) -> Merged:
    across, down = MULTICOLUMN.search(source), MULTIROW.search(source)
    for markup in (DECORATION, MULTICOLUMN, MULTIROW, BEGIN, END, ROW_END):
        source = markup.sub(" ", source)
    return Merged(plain_text(source), span(across and across[1]), span(down and down[1]))


def _joined_down(rows: list[list[Merged]]) -> Iterator[list[Merged]]:
    r"""Under a \multirow, the source still has a cell, which is empty."""
    reaches: dict[int, int] = {}
    for i, row in enumerate(rows):
        cells, j = [], 0
        for text, columns, down in row:
            is_covered = not text and len(row) > 1 and reaches.get(j, 0) > i
            cells.append(Merged(None if is_covered else text, columns))
            reaches[j], j = max(reaches.get(j, 0), i + down), j + columns
        yield cells


def plain_text(source: str) -> str:
    r"""
    >>> plain_text(r"\textbf{R\&D} $\le 20\%$")
    'R&D ≤20%'
    """
    if SPECIAL.search(source):
        with suppress(Exception):  # faulty markup fails in many ways, and is then shown as typed
            return re.sub("([≤≥<>]) ", r"\1", _converter().latex_to_text(source)).strip()
    return source.strip()


@cache
def _converter() -> LatexNodes2Text:
    context = get_default_latex_context_db()
    signs = [MacroTextSpec(name, sign) for name, sign in SIGNS.items()]
    context.add_context_category("signs", macros=signs, prepend=True)
    return LatexNodes2Text(context)
