"""Steps as Markdown, with $…$ maths."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ...maths.formula import Formula
from ...steps.blocks import Cell, Formulas, Grid, Note, Slide
from .. import maths
from ..plain import parts_of_step, tree_lines, words
from ..printable import one_line


def escaped(text: str) -> str:
    """
    >>> print(escaped("**a|b** $5"))
    \\*\\*a\\|b\\*\\* \\$5
    """
    return re.sub(r"([\\`*_{}\[\]<>|$&#~!]|^[-+=]|:(?=\S)|(?<=^\d)\.)", r"\\\1", one_line(text))


def to_markdown(title: str, steps: Iterable[Slide]) -> Iterator[str]:
    yield f"# {escaped(title)}\n\n"
    for step in steps:
        yield f"## {escaped(step.where)} · {escaped(step.headline)}\n\n"
        if tree := "\n".join(map(one_line, tree_lines(step))):
            fence = "`" * max(3, 1 + max(map(len, re.findall("`+", tree)), default=0))
            yield f"{fence}text\n{tree}\n{fence}\n\n"
        for part in parts_of_step(step):
            match part:
                case Note(text):
                    yield f"{escaped(text)}\n\n"
                case Formulas(formulas):
                    yield from (f"{_cell(formula)}\n\n" for formula in formulas)
                case Grid(heads, rows):
                    width = len(rows[0].cells)
                    lines = [heads or [""] * width, *(row.cells for row in rows)]
                    head, *body = ("| " + " | ".join(map(_cell, line)) + " |\n" for line in lines)
                    yield head + "|---" * width + "|\n" + "".join(body) + "\n"


def _cell(cell: Cell) -> str:
    if isinstance(cell, Formula):
        return rf"$\displaystyle {maths.latex(maths.in_line(cell)).strip()}$"
    return escaped(words(cell))
