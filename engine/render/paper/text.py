"""Steps for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ...maths.formula import Formula
from ...steps.blocks import Block, Cell, Formulas, Grid, Note, Slide
from ...steps.widths import columns
from .. import maths
from ..plain import parts_of_step, plain, tree_lines, words
from ..printable import one_line


def to_text(steps: Iterable[Slide]) -> Iterator[str]:
    for step in steps:
        yield one_line(f"[{step.where}] {step.headline}") + "\n"
        for line in chain(tree_lines(step), block_lines(parts_of_step(step))):
            yield one_line(f"    {line}").rstrip() + "\n"
        yield "\n"


def block_lines(blocks: Iterable[Block]) -> Iterator[str]:
    for part in (part for block in blocks for part in plain(block)):
        match part:
            case Note(text):
                yield text
            case Formulas(formulas):
                yield from map(_cell, formulas)
            case Grid():
                yield from _aligned(part)


def _cell(cell: Cell) -> str:
    return maths.text(maths.in_line(cell)) if isinstance(cell, Formula) else words(cell)


def _aligned(grid: Grid) -> Iterator[str]:
    rows = [list(map(_cell, row.cells)) for row in grid.rows]
    if any(grid.heads):
        rows.insert(0, list(grid.heads))
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = zip(row, widths, strict=True)
        yield "  ".join(cell + " " * (width - columns(cell)) for cell, width in padded)
