"""Steps for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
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
        lines = chain(tree_lines(step), block_lines(parts_of_step(step)))
        yield "".join(f"    {one_line(line)}".rstrip() + "\n" for line in lines) + "\n"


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
    if isinstance(cell, str):
        return cell
    return maths.text(maths.in_line(cell)) if isinstance(cell, Formula) else words(cell)


def _aligned(grid: Grid) -> Iterator[str]:
    rows = [list(map(_cell, row.cells)) for row in grid.rows]
    if any(grid.heads):
        rows.insert(0, list(grid.heads))
    return map("  ".join, zip(*map(_padded, zip(*rows, strict=True)), strict=True))


def _padded(cells: Sequence[str]) -> list[str]:
    widths = list(map(columns, cells))
    widest = max(widths)
    return [cell + " " * (widest - width) for cell, width in zip(cells, widths, strict=True)]
