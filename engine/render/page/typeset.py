"""Marks as plain HTML for the page, which maths.css sets as mathematics.

A formula made this way is drawn in a tenth of KaTeX's time, wraps at its signs, and has fractions
that can say which rows they count.
"""

from functools import lru_cache
from html import escape

from ...maths.formula import Formula
from ...maths.marks import Fenced, Mark, Over, Root, Script, Stressed, Tilde, Under, Words
from ..maths import SPACED, scientific


def typeset(formula: Formula) -> str:
    """A line breaks between its sides if it can, and only then within one."""
    sides = (f'<span class="m-side">{_row(side, signed=True)}</span>' for side in formula.sides)
    return f'<span class="m-side">{_html(formula.name)}</span>{"".join(sides)}'


def _row(marks: tuple[Mark, ...], *, signed: bool = False) -> str:
    parts = []
    for i, mark in enumerate(marks):
        if mark in SPACED and (i or signed):
            parts.append(f'{"<wbr>" if i else ""}<span class="m-sign">{escape(str(mark))}</span>')
        else:
            parts.append(_html(mark))
    return "".join(parts)


@lru_cache(maxsize=4096)
def _html(mark: Mark) -> str:
    match mark:
        case str():
            return _atom(mark)
        case tuple():
            return _row(mark)
        case Words(text):
            return f'<span class="m-words">{escape(text)}</span>'
        case Tilde(letter):
            return f'<i class="m-tilde{" m-low" if letter.islower() else ""}">{letter}</i>'
        case Over(top, bottom, counts):
            rows = f' data-counts="{counts[0]}" data-among="{counts[1]}"' if counts else ""
            halves = f"<span>{_html(top)}</span><span>{_html(bottom)}</span>"
            return f'<span class="m-over"{rows}>{halves}</span>'
        case Root(part):
            return f'<span class="m-root">{_html(part)}</span>'
        case Under(operator, index):
            sign = "∑" if operator == "Σ" else operator.replace("arg", "arg\u2009")
            return f'<span class="m-operator">{sign}{_html(Script("", index))}</span>'
        case Script(base, sub, sup):
            if sub and sup:
                both = f"<sup>{_html(sup)}</sup><sub>{_html(sub)}</sub>"
                return f'{_html(base)}<span class="m-both">{both}</span>'
            name = "sub" if sub else "sup"
            scripted = _html(base) + (f"<{name}>{_html(sub or sup)}</{name}>" if sub or sup else "")
            return f'<span class="m-operator">{scripted}</span>' if base == "log" else scripted
        case Fenced(part):
            if "m-over" not in (inner := _html(part)):
                return f"({inner})"
            return f'<span class="m-tall">(</span>{inner}<span class="m-tall">)</span>'
        case Stressed(part, boxed):
            return f'<b class="ss-boxed">{_html(part)}</b>' if boxed else f"<b>{_html(part)}</b>"


def _atom(atom: str) -> str:
    if number := scientific(atom):
        return _row(number)
    if len(atom) == 1 and atom.isalpha() and atom != "Δ":
        return f"<i>{atom}</i>"
    if atom == "ln":
        return '<span class="m-operator">ln</span>'
    return ",\u2009" if atom == "," else escape(atom)
