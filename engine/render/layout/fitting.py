"""Text, formulas and tables fitted to a width, for Word and PowerPoint. Sizes are in ems."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from ...maths.formula import Formula
from ...maths.marks import Mark
from ...steps import blocks as b
from ...steps.widths import ems
from .. import maths, palette
from ..palette import LIGHT
from ..plain import words
from .measure import extent, lines_of

LEADING = 1.35
MATHS = 1.1  # a formula is set a little larger than text
AIR = 0.3  # between lines of formulas
PADDING = 0.35  # on each side of a cell
NARROWEST = 6  # a column is not made narrower than this to save splitting its table
WORD = re.compile(r"[!-~\xa0-\u052f]+ ?|.[，。；：、）？]?", re.DOTALL)


@dataclass(frozen=True)
class Run:
    text: str
    ink: str = LIGHT.ink
    fill: str = ""
    bold: bool = False


@dataclass(frozen=True)
class Text:
    """A paragraph, which its reader's program wraps."""

    runs: tuple[Run, ...]
    height: float


@dataclass(frozen=True)
class Maths:
    """One line of a formula. `scale` is its type size: less, if it will not break to fit."""

    mark: Mark
    width: float
    height: float
    scale: float


Paragraph = Text | Maths
Content = Sequence[b.Cell]  # of one cell, top to bottom


@dataclass(frozen=True)
class Row:
    cells: tuple[tuple[Paragraph, ...], ...]
    is_head: bool = False
    lit: bool = False
    apart: bool = False

    @property
    def height(self) -> float:
        return max(LEADING, *(sum(p.height for p in cell) for cell in self.cells))


@dataclass(frozen=True)
class FittedTable:
    widths: tuple[float, ...]
    rows: tuple[Row, ...]
    centred: tuple[bool, ...]


def text_of(runs: Sequence[Run], width: float) -> Text:
    lines, used = 1, 0.0
    for word in WORD.findall("".join(run.text for run in runs)):
        if used and used + ems(word.rstrip(" ")) > width:
            lines, used = lines + 1, 0.0
        used += ems(word)
        while used > width + ems(" "):
            lines, used = lines + 1, used - max(1, width - 1)
    return Text(tuple(runs), lines * LEADING)


def maths_of(formula: Formula, width: float) -> Iterator[Maths]:
    for line in lines_of(formula, width / MATHS):
        wide, tall = extent(line)
        scale = min(MATHS, width / wide)
        yield Maths(line, wide * scale, tall * scale + AIR, scale)


def runs_of(cell: str | b.Chip | b.Chips, *, bold: bool = False) -> list[Run]:
    """A chip is its text on its class's colour."""
    if isinstance(cell, str):
        return [Run(cell, bold=bold)]
    if isinstance(cell, b.Chips):
        chips = [run for chip in cell.chips for run in (Run(" "), *runs_of(chip))][1:]
        return chips + [Run(f" +{cell.more}", LIGHT.soft)] * bool(cell.more)
    if cell.hollow:
        return [Run(f"({words(cell)})", LIGHT.soft)]
    ink, fill = palette.text_on(cell.style), palette.fill(cell.style)
    return [Run(f"\xa0{words(cell)}\xa0", ink, fill, bold=True)]


def legend_of(step: b.Slide) -> list[Run]:
    target, classes = step.legend
    return [Run(target + "  ", LIGHT.soft), *runs_of(b.Chips(classes))] if classes else []


def options_of(options: b.Options, width: float) -> Text:
    runs = []
    for i, bar in enumerate(options.bars):
        look = (LIGHT.paper, LIGHT.ink) if i == options.current else (LIGHT.ink, LIGHT.rule)
        label = f" {bar.label}  {bar.marked} "
        runs += [Run(label.replace(" ", "\xa0") if ems(label) < width else label, *look), Run("  ")]
    return text_of(runs[:-1], width)


def tables_of(
    block: b.Grid | b.Ledger, width: float, *, full: bool = True
) -> Iterator[FittedTable]:
    """A table that is too wide comes in parts, each of which repeats its first column.

    One that is too narrow is widened if it is to be `full`.
    """
    heads, lines, looks = _of_ledger(block) if isinstance(block, b.Ledger) else _of_grid(block)
    if not lines:
        return
    kept = [i for i in range(len(lines[0])) if any(any(line[i]) for line in lines)]
    if any(heads):
        lines, looks = [[[head] for head in heads], *lines], [Row((), is_head=True), *looks]
    needs = {i: _needs([cell for line in lines for cell in line[i]], width) for i in kept}
    groups = [kept[:2]]
    for i in kept[2:]:
        if sum(needs[k][0] for k in (*groups[-1], i)) > width:
            groups.append(kept[:1])
        groups[-1].append(i)
    for group in filter(None, groups):
        widths = _shared([needs[i] for i in group], width)
        widths = [has + full * (width - sum(widths)) / len(widths) for has in widths]
        rows = (
            _row([line[i] for i in group], widths, look)
            for line, look in zip(lines, looks, strict=True)
        )
        centred = (i != kept[0] and _is_short([line[i] for line in lines]) for i in group)
        yield FittedTable(tuple(widths), tuple(rows), tuple(centred))


Parts = tuple[Sequence[str], list[list[Content]], list[Row]]  # heads, cells, and each row's look


def _of_grid(grid: b.Grid) -> Parts:
    lines: list[list[Content]] = [[[cell] for cell in row.cells] for row in grid.rows]
    return grid.heads, lines, [Row((), lit=row.lit, apart=row.apart) for row in grid.rows]


def _of_ledger(ledger: b.Ledger) -> Parts:
    label, ids, working = ledger.heads or ("", "", "")
    lines: list[list[Content]] = []
    for line in ledger.lines:
        counts = ([count or ""] for _, count in zip_longest(ledger.classes, line.counts))
        chips = line.rows if isinstance(line.rows, b.Chips) and line.rows.chips else ""
        lines.append([[line.label], [chips], *counts, [*line.formulas, line.note]])
    heads = (label, ids, *(chip.text for chip in ledger.classes), working)
    return heads, lines, [Row((), apart=line.apart) for line in ledger.lines]


def _needs(cells: list[b.Cell], width: float) -> tuple[float, ...]:
    """The least width of a column, a comfortable one, and that at which nothing wraps."""

    def needs(cell: b.Cell) -> tuple[float, float, float]:
        if isinstance(cell, Formula):
            whole = extent(maths.in_line(cell))[0] * MATHS + 0.01
            return min(whole, width / 2.5), whole, whole
        texts = [run.text for run in runs_of(cell)]
        whole = ems("".join(texts)) + 0.1
        if isinstance(cell, b.Chips):
            return min(whole, max(NARROWEST, whole / 6)), min(whole, max(10, whole / 2.5)), whole
        word = max(map(ems, WORD.findall(texts[0])), default=0) + 0.1
        return min(whole, max(NARROWEST, word), width / 3), min(whole, width / 2), whole

    return tuple(max(sizes) + 2 * PADDING for sizes in zip(*map(needs, cells), strict=True))


def _shared(needs: list[tuple[float, ...]], width: float) -> list[float]:
    """All columns reach one need before any goes on to its next."""
    widths = [0.0] * len(needs)
    for wanted in zip(*needs, strict=True):
        lacking = [max(0, want - has) for want, has in zip(wanted, widths, strict=True)]
        share = min(1, (width - sum(widths)) / (sum(lacking) or 1))
        widths = [has + lacks * share for has, lacks in zip(widths, lacking, strict=True)]
    return widths


def _is_short(column: list[Content]) -> bool:
    cells = (cell for content in column for cell in content)
    return all(isinstance(c, str | b.Chip) and ems(words(c)) <= 14 for c in cells)


def _row(contents: list[Content], widths: list[float], look: Row) -> Row:
    def paragraphs(cell: b.Cell, width: float) -> Iterator[Paragraph]:
        if isinstance(cell, Formula):
            yield from maths_of(cell, width)
        elif cell:
            yield text_of(runs_of(cell, bold=look.is_head or look.lit), width)

    cells = (
        tuple(part for cell in content for part in paragraphs(cell, width - 2 * PADDING))
        for content, width in zip(contents, widths, strict=True)
    )
    return replace(look, cells=tuple(cells))
