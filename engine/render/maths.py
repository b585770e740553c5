"""Marks as LaTeX, as MathML and as plain text."""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from ..maths.formula import Formula
from ..maths.marks import Fenced, Mark, Over, Root, Script, Stressed, Tilde, Under, Words
from .printable import one_line

SIGNS = {
    "−": "-",
    "×": r"\times ",
    "≈": r"\approx ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "≠": r"\ne ",
    "⋯": r"\cdots ",
    "∣": r"\mid ",
    "∗": "*",
    "%": r"\%",
    **{c: f"\\{unicodedata.name(c).split()[-1].lower()} " for c in "αβγδηθμπρστφχω"},
    "𝒟": r"\mathcal{D}",
    "ε": r"\varepsilon ",
    "λ": r"\lambda ",
    "Δ": r"\Delta ",
    "∈": r"\in ",
    "∉": r"\notin ",
    "→": r"\to ",
    "_": r"\_",
}
OPERATORS = {
    "Σ": r"\sum",
    "max": r"\max",
    "argmax": r"\mathop{\mathrm{arg\,max}}",
    "argmin": r"\mathop{\mathrm{arg\,min}}",
}
# $ would end a formula in Markdown, -- would become a dash, and :x: an emoji.
ESCAPES = {
    **{c: "\\" + c for c in "{}&#%_"},
    **{c: "{" + c + "}" for c in "-:<>"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "|": r"\textbar{}",
    "$": r'\char"24{}',
    "`": r'\char"60{}',
}
LOWERED = str.maketrans("0123456789aeikmtv", "₀₁₂₃₄₅₆₇₈₉ₐₑᵢₖₘₜᵥ")
RAISED = str.maketrans("0123456789+−v", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵛ")
SCIENTIFIC = re.compile(r"(−?[\d.]+)e([+-]\d+)")
SPACED = ("+", "−", "×", "=", "≈", "≤", "<", ">", "≥", "≠", "→", "∈", "∉")


def scientific(atom: str) -> tuple[Mark, ...]:
    """1.5e-07 as 1.5 × 10⁻⁷; nothing for any other atom."""
    number = SCIENTIFIC.fullmatch(atom)
    if number is None:
        return ()
    return number[1], "×", Script("10", sup=str(int(number[2])).replace("-", "−"))


def escaped(text: str) -> str:
    return "".join(ESCAPES.get(character, character) for character in one_line(text))


def as_text(text: str) -> str:
    return rf"\text{{{escaped(text)}}}"


def latex(mark: Mark, words: Callable[[str], str] = as_text) -> str:
    def inner(part: Mark) -> str:
        return latex(part, words)

    match mark:
        case str():
            return _latex_atom(mark) or (mark and words(mark))
        case tuple():
            return " ".join(map(inner, mark))
        case Words(text):
            return words(text)
        case Tilde(letter):
            return rf"\tilde{{{letter}}}"
        case Over(top, bottom):
            return rf"\frac{{{inner(top)}}}{{{inner(bottom)}}}"
        case Root(part):
            return rf"\sqrt{{{inner(part)}}}"
        case Under(operator, index):
            return rf"{{\textstyle{OPERATORS[operator]}_{{{inner(index)}}}}}\,"
        case Script(base, sub, sup):
            scripts = (f"{sign}{{{inner(s)}}}" for sign, s in (("_", sub), ("^", sup)) if s)
            return inner(base) + "".join(scripts)
        case Fenced(part):
            # Unlike \left and \right, these let a long sum break across lines.
            body = inner(part)
            return rf"\Bigl({body}\Bigr)" if r"\frac" in body else f"({body})"
        case Stressed(part, boxed):
            body = inner(part)
            bold = body.replace(r"\text{", r"\textbf{") if isinstance(part, Words) else body
            return rf"\boxed{{\mathbf{{{bold}}}}}" if boxed else rf"\mathbf{{{bold}}}"


@lru_cache(maxsize=4096)
def _latex_atom(atom: str) -> str:
    """Empty if TeX has no name for it."""
    if atom in ("log", "ln"):
        return f"\\{atom} "
    if number := SCIENTIFIC.fullmatch(atom):
        return rf"{_latex_atom(number[1])}\times 10^{{{int(number[2])}}}"
    body = "".join(SIGNS.get(character, character) for character in atom)
    if not body.isascii():
        return ""
    return rf"\mathrm{{{body}}}" if len(atom) > 1 and atom[0].isalpha() else body


def mathml(mark: Mark) -> str:
    return f'<math displaystyle="true">{_mathml(mark)}</math>'


@lru_cache(maxsize=4096)
def _mathml(mark: Mark) -> str:
    match mark:
        case str():
            return _mathml_atom(mark)
        case tuple():
            return f"<mrow>{''.join(map(_mathml, mark))}</mrow>"
        case Words(words):
            return f"<mtext>{html.escape(words)}</mtext>"
        case Tilde(letter):
            return f'<mover accent="true"><mi>{letter}</mi><mo stretchy="false">˜</mo></mover>'
        case Over(top, bottom):
            return f"<mfrac>{_mathml(top)}{_mathml(bottom)}</mfrac>"
        case Root(part):
            return f"<msqrt>{_mathml(part)}</msqrt>"
        case Under(operator, index):
            sign = "∑" if operator == "Σ" else operator.replace("arg", "arg\u2009")
            return f'<msub><mo largeop="false">{sign}</mo>{_mathml(index or ())}</msub>'
        case Script(base, sub, sup):
            name = "m" + ("sub" if sub else "") + ("sup" if sup else "row" if not sub else "")
            return f"<{name}>{''.join(_mathml(m) for m in (base, sub, sup) if m)}</{name}>"
        case Fenced(part):
            return f"<mrow><mo>(</mo>{_mathml(part)}<mo>)</mo></mrow>"
        case Stressed(part, boxed):
            return f'<mrow class="ss-{"boxed" if boxed else "bold"}">{_mathml(part)}</mrow>'


def _mathml_atom(atom: str) -> str:
    if number := scientific(atom):
        return _mathml(number)
    if atom in ("log", "ln"):
        return f'<mo lspace="0.17em" rspace="0">{atom}</mo>'
    if any(map(str.isalnum, atom)):
        name = "mi" if atom[0].isalpha() else "mn"
        return f"<{name}>{html.escape(atom)}</{name}>"
    tight = ' lspace="0" rspace="0"' if atom in "()|/" else ""
    return f'<mo stretchy="false"{tight}>{html.escape(atom)}</mo>'


@lru_cache(maxsize=4096)
def text(mark: Mark) -> str:
    """
    >>> text(("−", Over("8", "17"), Script("log", "2"), Over("8", "17")))
    '−8/17 log₂ 8/17'
    """
    match mark:
        case str():
            return "|" if mark == "∣" else mark
        case tuple():
            return _in_a_row(mark)
        case Words(words):
            return words
        case Tilde(letter):
            return letter + "\u0303"
        case Over(top, bottom):
            return f"{_held(top)}/{_held(bottom)}"
        case Root(part):
            return f"√({text(part)})"
        case Under(operator, index):
            return operator + _script(text(index), LOWERED, "_")
        case Script(base, sub, sup):
            return text(base) + _script(text(sub), LOWERED, "_") + _script(text(sup), RAISED, "^")
        case Fenced(part):
            return f"({text(part)})"
        case Stressed(part, _):
            return text(part)


def _in_a_row(marks: tuple[Mark, ...]) -> str:
    row = ""
    for i, mark in enumerate(marks):
        before = marks[i - 1] if i else None
        if before is None or (i == 1 and before == "−"):
            gap = ""
        elif mark in SPACED or before in SPACED or before == ",":
            gap = " "
        else:
            tight = mark in (*"(),|∣/%",) or before in (*"(|∣Δ/",)
            gap = "" if tight else " "
        row += gap + text(mark)
    return row


def _held(mark: Mark) -> str:
    """In parentheses, if a slash beside it would bind more tightly than it does."""
    loose = isinstance(mark, tuple) and any(m in (*SPACED, "/") for m in mark)
    written = text(mark)
    return f"({written})" if loose or written.startswith("−") else written


def _script(script: str, small: dict[int, int], sign: str) -> str:
    if all(ord(character) in small for character in script):
        return script.translate(small)
    return sign + script if len(script) == 1 else f"{sign}({script})"


def in_line(formula: Formula) -> Mark:
    """The whole formula as one row of marks."""
    return (formula.name, *(part for side in formula.sides for part in side))
