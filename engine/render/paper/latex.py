"""Steps as a document for XeLaTeX with ctex."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from ...maths.formula import Formula
from ...steps.blocks import Formulas, Grid, GridRow, Note, Slide
from ...steps.widths import is_wide
from .. import maths
from ..layout import fitting
from ..layout.fitting import Maths, Paragraph
from ..plain import outline, parts_of_step, whole_trees, words
from ..printable import one_line

PREAMBLE = r"""% Compile with XeLaTeX.
\documentclass[UTF8,a4paper,10pt,scheme=plain]{ctexart}
\usepackage[margin=20mm]{geometry}
\usepackage{amsmath,amssymb,array,graphicx,longtable,booktabs}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\lineskip}{4pt}
\setlength{\lineskiplimit}{4pt}
\setlength{\LTleft}{0pt}
\setlength{\LTpre}{4pt}
\setlength{\LTpost}{2pt}
\setlength{\tabcolsep}{0.35em}
\raggedright
% \glyphs sets each character in the first of these fonts that has it, or else shows its code.
\ExplSyntaxOn
\seq_new:N \g_spare_seq
\clist_map_inline:nn
  { Times~New~Roman, DejaVu~Sans, Segoe~UI~Symbol, Microsoft~YaHei, Malgun~Gothic,
    Arial~Unicode~MS, Noto~Sans~CJK~SC, FandolSong-Regular.otf }
  { \IfFontExistsTF {#1} {
      \exp_args:Nc \newfontfamily {spare#1} {#1} \seq_gput_right:Nn \g_spare_seq {spare#1} } {} }
\cs_new_protected:Npn \spare_glyph:n #1 {
  \group_begin: \makexeCJKinactive
  \seq_map_inline:Nn \g_spare_seq { \iffontchar\font`#1 ~ \else \use:c {##1} \fi }
  \iffontchar\font`#1 ~ #1 \else \normalfont [U+\int_to_Hex:n {`#1}] \fi
  \group_end: }
\NewDocumentCommand \glyphs {m} { \tl_map_function:nN {#1} \spare_glyph:n }
\ExplSyntaxOff
\begin{document}
"""
LINE_EMS = 48
LONG_WORD = 20  # one of more characters may break anywhere
MOST_INDENTS = 15
# Signs that the text fonts lack, and pairs that they would fuse.
SIGNS = {
    **{c: f"${name.strip()}$" for c, name in maths.SIGNS.items() if not c.isascii()},
    **{low: f"$_{plain}$" for low, plain in zip("₀₁₂₃₄₅₆₇₈₉ₜ", "0123456789t", strict=True)},
    **{"⁻": "$^-$", "⁺": "$^+$", "◇": r"$\lozenge$", "★": r"$\bigstar$", "‖": r"$\|$"},
    **{"✓": r"$\checkmark$", "✗": r"$\times$", "✎": "$*$", "↓": r"$\downarrow$"},
    **{"▶": r"$\blacktriangleright$"},
    **{"[": "{[}", "]": "{]}", "*": "{*}", "!": "!{}", "?": "?{}", ",": ",{}"},
    **{'"': r"\textquotedbl{}", "'": r"\textquotesingle{}", "`": r"\textasciigrave{}"},
    **{"-": "-{}", "<": "<{}", ">": ">{}"},
}


def escaped(text: str) -> str:
    text = one_line(unicodedata.normalize("NFC", text))
    return "".join(map(_word, re.split("( )", text)))


def _word(word: str) -> str:
    characters = re.findall("[A-Za-z]\u0303|.", word)
    if len(characters) > LONG_WORD:
        parts = [c if _is_chinese(c) else _word(c) + r"\allowbreak{}" for c in characters]
    else:
        parts = [
            rf"\glyphs{{{''.join(run)}}}" if is_rare else "".join(map(_character, run))
            for is_rare, run in groupby(characters, _is_rare)
        ]
    return "".join(parts).replace("$$", "${}$")


def _character(c: str) -> str:
    return rf"$\tilde{{{c[0]}}}$" if len(c) > 1 else SIGNS.get(c) or maths.escaped(c)


def _is_chinese(c: str) -> bool:
    """Of GB 2312, which every font that ctex may choose has."""
    return len(c) == 1 and c > "\u2fff" and is_wide(c) and bool(c.encode("gb2312", "ignore"))


def _is_rare(c: str) -> bool:
    """Whether the usual fonts may lack it. TeX would leave it out, with no sign of that."""
    return not (c[0].isascii() or c in SIGNS or c in "·‘’“”—–…" or _is_chinese(c))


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
                    working = (
                        x for formula in formulas for x in fitting.maths_of(formula, LINE_EMS)
                    )
                    yield from (_paragraph(line) + "\n\n" for line in working)
                case Grid():
                    yield from _tables(part)
    yield "\\end{document}\n"


def _paragraph(paragraph: Paragraph) -> str:
    if not isinstance(paragraph, Maths):
        return escaped("".join(run.text for run in paragraph.runs))
    source = maths.latex(paragraph.mark, lambda text: rf"\text{{{escaped(text)}}}")
    line, scale = rf"$\displaystyle {source}$", paragraph.scale / fitting.MATHS
    return line if scale == 1 else rf"\scalebox{{{scale:.3f}}}{{{line}}}"


def _tables(grid: Grid) -> Iterator[str]:
    typed = (tuple(c if isinstance(c, Formula) else words(c) for c in r.cells) for r in grid.rows)
    for table in fitting.tables_of(
        Grid(grid.heads, tuple(map(GridRow, typed))), LINE_EMS, full=False
    ):
        inner = (width - 2 * fitting.PADDING for width in table.widths)
        specs = "".join(rf">{{\raggedright\arraybackslash}}p{{{width:.2f}em}}" for width in inner)
        yield rf"\begin{{longtable}}{{{specs}}}" + "\n\\toprule\n"
        for row in table.rows:
            cells = (r" \par ".join(map(_paragraph, cell)) for cell in row.cells)
            yield " & ".join(cells) + r" \\" + r" \midrule" * row.is_head + "\n"
        yield "\\bottomrule\n\\end{longtable}\n\n"
