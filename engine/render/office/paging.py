"""A column of panels fitted to a slide, in the pixels of a 1366 × 768 projector.

The type is as large as will fit. What does not fit in small type goes on to further slides.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile

from ...steps import blocks as b
from ...steps.blocks import Block, Panel
from ...steps.widths import ems
from ...wording import Voice
from ..layout import fitting
from ..layout.fitting import FittedTable, Maths, Run, Text
from ..palette import LIGHT
from ..pictures import sized
from ..pictures.svg import Drawing
from ..plain import hint_of, plain

FONTS, CONTINUED_FONT = (24, 22, 20, 19, 18, 17, 16, 15, 14), 16
PADDING, BETWEEN_PANELS, GAP = 12, 14, 6
UNDER_THE_TREE = 184
ROW_PADDING = 0.2  # ems, above and below
MOST_CAPTION = 7  # ems
# The least height of a picture, and the most that it has use for.
HEIGHTS = {b.TreeView: (200, 700), b.Plot: (150, 600), b.ThresholdBars: (110, 220)}


@dataclass(frozen=True)
class Paragraph:
    text: Text
    ruled: bool = False  # as a verdict is


@dataclass(frozen=True)
class Banded:
    """A line of a formula, beside the name of what it works out."""

    maths: Maths
    caption: Text
    indent: float


@dataclass(frozen=True)
class Piece:
    """`most` is the height that it may grow to."""

    content: Paragraph | Banded | FittedTable | sized.Pictured
    height: float
    most: float = 0
    gap: float = GAP
    # A picture beside a long table is on each of its slides, and is drawn once.
    drawn: dict[tuple[float, float], Drawing] = field(default_factory=dict, compare=False)

    def drawing(self, width: float, height: float) -> Drawing:
        assert isinstance(self.content, sized.Pictured)
        if (width, height) not in self.drawn:
            self.drawn[width, height] = sized.drawing(self.content, width, height)
        return self.drawn[width, height]


@dataclass
class Card:
    """A panel, or as much of it as one slide holds."""

    title: Text | None
    font: float
    items: list[Piece] = field(default_factory=list)
    spare: float = 0

    @property
    def height(self) -> float:
        head = self.title.height * min(self.font, 17) if self.title else 0
        return 2 * PADDING + head + sum(item.gap + item.height for item in self.items) + self.spare


def pages_of(panels: Sequence[Panel], width: float, height: float, say: Voice) -> list[list[Card]]:
    def cards(font: float) -> list[Card]:
        return [_card(panel, width - 2 * PADDING, height, font, say) for panel in panels]

    unbroken = _pieces(usual := cards(CONTINUED_FONT))
    is_far_too_long = _taken(usual) > 2 * height
    for font in () if is_far_too_long else (f for f in FONTS if len(panels) == 1 or f <= 18):
        if _taken(page := cards(font)) <= height and _pieces(page) <= unbroken:
            return [_filled(page, height)]
    smaller = float(CONTINUED_FONT)
    while (pages := _continued(cards(smaller), height)) is None:
        smaller *= 0.8
    return [_filled(page, height) for page in pages]


def row_heights(table: FittedTable, font: float) -> list[float]:
    return list(_heights(table.rows, font))


def _heights(rows: Sequence[fitting.Row], font: float) -> Iterator[float]:
    return ((row.height + 2 * ROW_PADDING) * font for row in rows)


def _pieces(cards: list[Card]) -> int:
    """Larger type is not worth a break in a formula or in a table."""
    contents = [item.content for card in cards for item in card.items]
    rows = (row for table in contents if isinstance(table, FittedTable) for row in table.rows)
    parts = [*contents, *(part for row in rows for cell in row.cells for part in cell)]
    return sum(isinstance(part, Banded | Maths | FittedTable) for part in parts)


def _taken(cards: list[Card]) -> float:
    return sum(card.height + BETWEEN_PANELS for card in cards) - BETWEEN_PANELS


def _card(panel: Panel, width: float, height: float, font: float, say: Voice) -> Card:
    hint = hint_of(panel, say)
    runs = [Run(panel.title, bold=True), Run(hint and "\u2003" + hint, LIGHT.soft)]
    title = fitting.text_of(runs, width / min(font, 17)) if panel.title else None
    items = [item for block in panel.blocks for item in _items(block, width, height, font, say)]
    return Card(title, font, items)


def _items(block: Block, width: float, height: float, font: float, say: Voice) -> Iterator[Piece]:
    line = width / font
    match block:
        case b.Note(text, tone):
            run = Run(text, LIGHT.soft if tone == "aside" else LIGHT.ink)
            words = Paragraph(fitting.text_of([run], line - (tone == "verdict")), tone == "verdict")
            yield Piece(words, words.text.height * font)
        case b.Options():
            words = Paragraph(fitting.options_of(block, line))
            yield Piece(words, words.text.height * font)
        case b.Formulas(formulas):
            names = [say(f"term.{f.term}") if f.term else "" for f in formulas]
            indent = min(MOST_CAPTION, max(map(ems, names), default=0) + 0.2) + 1
            gap = 2 * GAP
            for name, formula in zip(names, formulas, strict=True):
                caption = fitting.text_of([Run(name, LIGHT.soft)], max(1, indent - 1))
                for maths in fitting.maths_of(formula, line - indent - 0.4):
                    tall = (max(maths.height, caption.height) + 0.2) * font
                    yield Piece(Banded(maths, caption, indent), tall, gap=gap)
                    caption, gap = Text((), 0), 0
        case b.Grid() | b.Ledger():
            for table in fitting.tables_of(block, line):
                tall = sum(row_heights(table, font))
                yield Piece(table, tall, tall + font * len(table.rows))
        case b.Listing():
            yield from (x for part in plain(block) for x in _items(part, width, height, font, say))
        case b.Thresholds():
            pass  # its strip and its chart follow
        case b.TreeView() | b.Plot() | b.ThresholdBars():
            least, most = HEIGHTS[type(block)]
            yield Piece(block, least * font / 16, most, 0)
        case _:
            drawn = sized.drawing(block, width, 110)
            tall = min(drawn.height * min(1, font / 16), height * 0.7)
            most = 58 * len(block.columns[0].bars) + 44 if isinstance(block, b.Ranking) else 130
            yield Piece(block, tall, 0 if isinstance(block, b.Strip) else most)


def _continued(cards: list[Card], height: float) -> list[list[Card]] | None:
    """None if something would not fit even on a slide of its own."""
    pages: list[list[Card]] = [[]]
    for whole in cards:
        waiting = whole.items[::-1]
        pages[-1].append(card := replace(whole, items=[]))
        while waiting:
            item = waiting.pop()
            now, later = _split(item, height - _taken(pages[-1]) - item.gap, card.font)
            card.items += [now] if now else []
            if later:
                if not card.items:
                    pages[-1].pop()
                if not pages[-1]:
                    return None
                waiting.append(later)
                pages.append([card := replace(whole, items=[])])
    return pages


def _split(item: Piece, room: float, font: float) -> tuple[Piece | None, Piece | None]:
    """What fits the room, and what does not. A table parts between rows, and repeats its head."""
    table = item.content
    if item.height <= room:
        return item, None
    if not isinstance(table, FittedTable):
        return None, item
    head = int(table.rows[0].is_head)
    n = sum(1 for _ in takewhile(lambda tall: tall <= room, accumulate(_heights(table.rows, font))))
    if n <= head:
        return None, item
    now = replace(table, rows=table.rows[:n])
    later = replace(table, rows=table.rows[:head] + table.rows[n:])
    rest = item.height - sum(_heights(table.rows[head:n], font))
    return Piece(now, sum(row_heights(now, font))), Piece(later, rest) if table.rows[n:] else None


def _filled(cards: list[Card], height: float) -> list[Card]:
    """What is under the tree keeps its usual height, and the first panel takes all the rest."""
    for card in cards[::-1]:
        spare = max(0, height - _taken(cards))
        spare = spare if card is cards[0] else max(0, min(spare, UNDER_THE_TREE - card.height))
        wanted = [max(0, item.most - item.height) for item in card.items]
        share = min(1, spare / (sum(wanted) or 1))
        grown = zip(card.items, wanted, strict=True)
        card.items = [replace(item, height=item.height + more * share) for item, more in grown]
        card.spare = spare - sum(wanted) * share
    return cards
