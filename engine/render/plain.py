"""Any block as notes, bands and grids, for formats that have no pictures."""

from collections.abc import Iterator
from dataclasses import replace

from ..steps.blocks import (
    Block,
    Cell,
    Chip,
    Chips,
    Formulas,
    Grid,
    GridRow,
    Ledger,
    Listing,
    Note,
    Options,
    Panel,
    Ranking,
    Slide,
    Strip,
    ThresholdBars,
    Thresholds,
    TreeView,
)
from ..steps.later import Later
from ..wording import Voice

LIVE_HINTS = ("grow.click-a-node", "grow.point-at", "grow.bars-are")
MOST_THRESHOLDS = 200
MOST_INDENTS = 30

Plain = Note | Formulas | Grid


def plain(block: Block) -> list[Plain]:
    """Charts give way to the tables of the same numbers."""
    match block:
        case Note() | Formulas() | Grid():
            return [block]
        case Ledger():
            return _ledger(block)
        case Thresholds(listing, current):
            return _thresholds(listing, around=current)
        case Listing():
            return [block.grid(0, block.length)]
        case Strip(chips, values, cut):
            ids, numbers = ((*row[: cut or 0], "‖", *row[cut or 0 :]) for row in (chips, values))
            return [Grid((), (GridRow(ids), GridRow(numbers)), compact=True)]
        case Options(bars):
            return [Grid((), tuple(GridRow((bar.label, bar.marked)) for bar in bars))]
        case Ranking(columns):
            lines = zip(*(column.bars for column in columns), strict=True)
            rows = tuple(GridRow((bars[0].label, *(bar.marked for bar in bars))) for bars in lines)
            return [Grid(("", *(column.title for column in columns)), rows)]
        case _:
            return []


def _ledger(ledger: Ledger) -> list[Plain]:
    label, ids, _ = ledger.heads or ("", "", "")
    rows = []
    for line in ledger.lines:
        counts = line.counts or ("",) * len(ledger.classes)
        chips = line.rows if isinstance(line.rows, Chips) else ""
        rows.append(GridRow((line.label, chips, *counts, line.note)))
    formulas = tuple(formula for line in ledger.lines for formula in line.formulas)
    grid = Grid((label, ids, *(chip.text for chip in ledger.classes), ""), tuple(rows))
    return [grid, Formulas(formulas)] if formulas else [grid]


def _thresholds(listing: Listing, around: int) -> list[Plain]:
    """Of very many, those on either side of the step's own."""
    start = max(0, min(around - MOST_THRESHOLDS // 2, listing.length - MOST_THRESHOLDS))
    grid = listing.grid(start, start + MOST_THRESHOLDS)
    if len(grid.rows) == listing.length:
        return [grid]
    return [grid, Note(f"({start + 1}–{start + len(grid.rows)} / {listing.length})", "aside")]


def words(cell: Cell) -> str:
    """A cell that is not a formula, as plain text."""
    if isinstance(cell, Chip):
        return f"{cell.text}×{cell.weight}" if cell.weight else cell.text
    if isinstance(cell, Chips):
        return ", ".join([*map(words, cell.chips), *([f"… +{cell.more}"] if cell.more else [])])
    assert isinstance(cell, str)
    return cell


def outline(view: TreeView) -> list[tuple[int, str]]:
    """The whole tree as (depth, text) lines."""
    lines, waiting = [], [(0, view.path[0])]
    while waiting:
        depth, id_ = waiting.pop()
        drawn = view.node(id_)
        waiting += [(depth + 1, child) for child in reversed(drawn.children)]
        weight = f" ({drawn.caption})" if drawn.caption else ""
        end = "" if drawn.children else f" → {drawn.label}{weight}"
        if depth or end:
            lines.append((max(0, depth - 1), drawn.condition + end))
    return lines


def whole_trees(step: Slide) -> list[TreeView]:
    """Of two trees side by side, the second is the outcome."""
    left = () if isinstance(step.left, Later) else step.left
    blocks = (block for panel in (*left, *step.right) for block in panel.blocks)
    return [block for block in blocks if isinstance(block, TreeView) and block.whole][-1:]


def tree_lines(step: Slide) -> Iterator[str]:
    for view in whole_trees(step):
        for depth, line in outline(view):
            yield "│   " * min(depth, MOST_INDENTS) + f"[{depth}] " * (depth > MOST_INDENTS) + line


def hint_of(panel: Panel, say: Voice) -> str:
    """Unless it asks for a click, to which only the page can answer."""
    is_live = panel.hint.startswith(tuple(say(key, term="") for key in LIVE_HINTS))
    return "" if is_live else panel.hint


def on_paper(step: Slide) -> list[list[Panel]]:
    """The left and right panels, for a document with pictures.

    The small tree is drawn only where it has changed, and thresholds with bars need no list.
    """

    def shown(panel: Panel) -> Panel:
        has_bars = any(isinstance(block, ThresholdBars) for block in panel.blocks)
        kept = [b for b in panel.blocks if not (has_bars and isinstance(b, Thresholds))]
        return replace(panel, blocks=kept)

    left = step.left[: step.changes_tree] if step.layout == "working" else step.left
    return [list(map(shown, side)) for side in (left, step.right)]


def parts_of_step(step: Slide) -> Iterator[Plain]:
    """The working. What stands under the tree repeats it, unless two trees are being compared."""
    panels = (*step.left, *step.right) if step.layout == "pair" else step.right
    if step.lead:
        yield Note(step.lead)
    for panel in panels:
        for part in (part for block in panel.blocks for part in plain(block)):
            yield _without_empty_columns(part) if isinstance(part, Grid) else part


def _without_empty_columns(grid: Grid) -> Grid:
    kept = [i for i in range(len(grid.rows[0].cells)) if any(row.cells[i] for row in grid.rows)]
    rows = tuple(GridRow(tuple(row.cells[i] for i in kept)) for row in grid.rows)
    return Grid(tuple(grid.heads[i] for i in kept if grid.heads), rows)
