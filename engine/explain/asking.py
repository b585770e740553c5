"""A step with its answers held back, so that the class can guess first."""

from __future__ import annotations

from dataclasses import replace

from .blocks import (
    Band,
    Bar,
    Block,
    Gaps,
    Ledger,
    Note,
    Options,
    Panel,
    Plot,
    Ranking,
    Scoreboard,
    Step,
)
from .formula import Formula
from .marks import Stressed

HIDDEN = "?"


def asked(step: Step) -> Step:
    """Counts stay, since a guess is made from them. Everything keeps its place on the stage."""
    left = step.left_if_asked() if step.left_if_asked else step.left
    return replace(
        step,
        headline=step.question,
        left=tuple(map(_panel, left)),
        right=tuple(map(_panel, step.right)),
        is_asking=True,
    )


def _panel(panel: Panel) -> Panel:
    kept = (b for b in panel.blocks if not (isinstance(b, Note) and b.tells))
    return replace(panel, blocks=tuple(map(_block, kept)))


def _block(block: Block) -> Block:
    match block:
        case Band(formulas):
            return Band(tuple(map(_formula, formulas)))
        case Ledger(lines=lines):
            hidden = (replace(line, formulas=tuple(map(_formula, line.formulas))) for line in lines)
            return replace(block, lines=tuple(hidden))
        case Scoreboard(bars):
            return replace(block, bars=tuple(_blank(b) if b.state == "best" else b for b in bars))
        case Gaps(bars=bars) | Options(bars=bars):
            return replace(block, bars=tuple(map(_blank, bars)))
        case Ranking(columns):
            level = (replace(c, bars=tuple(map(_blank, c.bars)), line=None) for c in columns)
            return replace(block, columns=tuple(level))
        case Plot(series=series):
            return replace(block, series=tuple(s for s in series if s.kind != "mark"))
    return block


def _blank(bar: Bar) -> Bar:
    return replace(bar, value=0.0, text=HIDDEN, state="waiting")


def _formula(formula: Formula) -> Formula:
    """The definition stays; the numbers go, since they hold the earlier results."""
    result = formula.sides[-1][1]
    hidden = Stressed(HIDDEN, isinstance(result, Stressed) and result.boxed)
    return replace(formula, sides=(*formula.sides[: formula.symbolic], ("=", hidden)))
