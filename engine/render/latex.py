"""Steps as a document for XeLaTeX with ctex."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..maths.formula import Formula
from ..steps.blocks import Cell, Formulas, Grid, Note, Slide
from ..steps.widths import columns
from . import maths
from .plain import outline, parts_of_step, whole_trees, words

PREAMBLE = r"""% Compile with XeLaTeX.
\documentclass[UTF8,a4paper,10pt,scheme=plain]{ctexart}
\usepackage[margin=20mm]{geometry}
\usepackage{amsmath,amssymb,array,longtable,booktabs}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\lineskip}{4pt}
\setlength{\lineskiplimit}{4pt}
\setlength{\LTleft}{0pt}
\setlength{\LTpre}{4pt}
\setlength{\LTpost}{2pt}
\raggedright
\begin{document}
"""
LINE_COLUMNS = 96  # about what a line holds, in characters of half width
MOST_INDENTS = 15
# Signs that the text fonts lack, and pairs that they would fuse.
SIGNS = {
    **{c: f"${maths.SIGNS[c].strip()}$" for c in "−×≈≤≥≠⋯ρλαΔ→χγη∈∉"},
    **{low: f"$_{plain}$" for low, plain in zip("₀₁₂₃₄₅₆₇₈₉ₜ", "0123456789t", strict=True)},
    **{"⁻": "$^-$", "⁺": "$^+$", "ε": r"$\varepsilon$", "★": r"$\bigstar$", "‖": r"$\|$"},
    **{"✓": r"$\checkmark$", "✗": r"$\times$", "✎": "$*$", "↓": r"$\downarrow$"},
    **{"[": "{[}", "]": "{]}", "*": "{*}", "!": "!{}", "?": "?{}", ",": ",{}"},
    **{'"': r"\textquotedbl{}", "'": r"\textquotesingle{}", "`": r"\textasciigrave{}"},
    **{"-": "-{}", "<": "<{}", ">": ">{}"},
}


def escaped(text: str) -> str:
    signs = "".join(SIGNS.get(c) or maths.escaped(c) for c in text)
    return re.sub("([A-Za-z])\u0303", r"$\\tilde{\1}$", signs.replace("$$", "${}$"))


def to_latex(title: str, steps: Iterable[Slide]) -> Iterator[str]:
    yield PREAMBLE + rf"\section*{{{escaped(title)}}}" + "\n\n"
    for step in steps:
        yield rf"\subsection*{{{escaped(step.where)}\quad {escaped(step.headline)}}}" + "\n\n"
        for view in whole_trees(step):
            lines = (
                rf"\hspace*{{{2 * min(d, MOST_INDENTS)}em}}{escaped(t)}\par"
                for d, t in outline(view)
            )
            yield "{\\setlength{\\parskip}{0pt}\n" + "\n".join(lines) + "}\n\n"
        for part in parts_of_step(step):
            match part:
                case Note(text):
                    yield escaped(text) + "\n\n"
                case Formulas(formulas):
                    yield from (_cell(formula) + "\n\n" for formula in formulas)
                case Grid():
                    yield _table(part)
    yield "\\end{document}\n"


def _cell(cell: Cell) -> str:
    if not isinstance(cell, Formula):
        return escaped(words(cell))
    source = maths.latex(maths.in_line(cell), lambda text: rf"\text{{{escaped(text)}}}")
    return rf"$\displaystyle {source}$"


def _table(grid: Grid) -> str:
    """The widest column wraps, and the type shrinks, if the table would not fit the line."""
    lines = [grid.heads] * any(grid.heads) + [row.cells for row in grid.rows]
    widths = [
        2 + max(30 if isinstance(cell, Formula) else columns(words(cell)) for cell in column)
        for column in zip(*lines, strict=True)
    ]
    specs, size = ["l"] * len(widths), ""
    if (excess := sum(widths) - LINE_COLUMNS) > 0:
        left = max(widths) - excess
        if left >= 20:
            specs[widths.index(max(widths))] = (
                rf">{{\raggedright\arraybackslash}}p{{{left / 2 - 1}em}}"
            )
        else:
            size = r"\scriptsize\setlength{\tabcolsep}{2pt}"
    rows = [" & ".join(map(_cell, line)) + r" \\" for line in lines]
    if any(grid.heads):
        rows[0] += r" \midrule"
    table = [
        rf"\begin{{longtable}}{{{''.join(specs)}}}",
        r"\toprule",
        *rows,
        r"\bottomrule",
        r"\end{longtable}",
    ]
    return "{" + size + "\n".join(table) + "}\n\n"
