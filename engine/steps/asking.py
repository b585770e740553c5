"""A step with its answers held back, so that the class can guess first."""

from dataclasses import replace

from ..maths.formula import Formula
from ..maths.marks import Stressed
from . import blocks
from .blocks import Bar, Block, Formulas, Note, Panel, Slide

HIDDEN = "?"


def asked(step: Slide) -> Slide:
    """Counts stay, since a guess is made from them. Everything keeps its place on the stage."""
    left = step.left_if_asked() if step.left_if_asked else step.left
    return replace(
        step,
        headline=step.question,
        left=tuple(map(_panel, left)),
        right=tuple(map(_panel, (step.right_if_asked,) if step.right_if_asked else step.right)),
        stage=-1,
        code=step.code and _unlit(step.code),
        is_asking=True,
    )


def _unlit(code: blocks.Code) -> blocks.Code:
    return replace(code, lines=tuple(replace(line, lit=False) for line in code.lines))


def _panel(panel: Panel) -> Panel:
    kept = (b for b in panel.blocks if not (isinstance(b, Note) and b.tells))
    return replace(panel, blocks=tuple(map(_block, kept)))


def _block(block: Block) -> Block:
    match block:
        case Formulas(formulas):
            return Formulas(tuple(map(_formula, formulas)))
        case blocks.Ledger(lines=lines):
            hidden = (replace(line, formulas=tuple(map(_formula, line.formulas))) for line in lines)
            return replace(block, lines=tuple(hidden))
        case blocks.Scoreboard(bars):
            return replace(block, bars=tuple(_blank(b) if b.state == "best" else b for b in bars))
        case blocks.ThresholdBars(bars=bars) | blocks.Options(bars=bars):
            return replace(block, bars=tuple(map(_blank, bars)))
        case blocks.Thresholds(listing):
            return replace(block, listing=replace(listing, row=lambda i: _unscored(listing.row(i))))
        case blocks.Ranking(columns):
            unscored = (replace(c, bars=tuple(map(_blank, c.bars)), line=None) for c in columns)
            return replace(block, columns=tuple(unscored))
        case blocks.Plot(series=series):
            return replace(block, series=tuple(s for s in series if s.kind != "mark" and not s.go))
    return block


def without_cut(block: Block) -> Block | None:
    """A ledger of cuts with none picked out."""
    match block:
        case blocks.Strip():
            return replace(block, cut=None)
        case blocks.ThresholdBars() | blocks.Options():
            return replace(block, current=-1)
    return None


def _unscored(row: blocks.GridRow) -> blocks.GridRow:
    return replace(row, cells=(*row.cells[:-2], HIDDEN, ""))


def _blank(bar: Bar) -> Bar:
    return replace(bar, value=0.0, text=HIDDEN, state="waiting")


def _formula(formula: Formula) -> Formula:
    """The definition stays; the numbers go, since they hold the earlier results."""
    result = formula.sides[-1][1]
    hidden = Stressed(HIDDEN, isinstance(result, Stressed) and result.boxed)
    return replace(formula, sides=(*formula.sides[: formula.symbolic], ("=", hidden)))
