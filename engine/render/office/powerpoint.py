"""Steps as PowerPoint slides, 16:9, laid out as the page lays them out."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence

import pptx
from pptx.presentation import Presentation

from ...steps import blocks as b
from ...steps.blocks import Slide
from ...steps.widths import ems
from ...wording import Voice
from .. import maths, palette
from ..layout import fitting
from ..layout.budget import LEFT_WIDTHS, STAGE_WIDTH
from ..layout.fitting import FittedTable, Run
from ..layout.tree_layout import LARGEST_SCALE
from ..page.stage import numbered
from ..palette import LIGHT
from ..printable import one_line, printable
from . import paging
from .drawingml import Canvas, background
from .markup import HEIGHT, SLIDE_EMUS, WIDTH, Box
from .paging import BETWEEN_PANELS, PADDING, Banded, Card, Paragraph, Piece

MARGIN, TOP, FOOT, LEAD = 24, 84, 46, 54
CODE_LINE, LINES_A_COLUMN = 22, 4
CODE = CODE_LINE * (1 + LINES_A_COLUMN) + 14
INNER = WIDTH - 2 * MARGIN
TITLE_ONLY = 5  # among the template's layouts


def to_pptx(title: str, steps: Iterable[Slide], say: Voice) -> bytes:
    deck = _blank(one_line(title))
    for step in steps:
        first = len(deck.slides)
        (_words if step.layout == "words" else _step)(deck, step, say)
        if step.note:
            deck.slides[first].notes_slide.notes_text_frame.text = printable(step.note)
    deck.save(file := io.BytesIO())
    return file.getvalue()


def _canvas(deck: Presentation) -> Canvas:
    return Canvas(deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY]))


def _words(deck: Presentation, step: Slide, say: Voice) -> None:
    """A heading in large type, and each of its notes under it."""
    canvas = _canvas(deck)
    box = Box(4 * MARGIN, HEIGHT * 0.14, WIDTH - 8 * MARGIN, HEIGHT * 0.26)
    canvas.title(box, step.headline, _largest([Run(step.headline)], box, 52))
    notes = [block for block in step.right[0].blocks if isinstance(block, b.Note)]
    room = box._replace(y=box.y + box.height, height=HEIGHT * 0.52)
    font = 32.0
    while True:
        heights = [(fitting.text_of([Run(n.text)], box.width / font).height + 0.5) for n in notes]
        if sum(heights) * font <= room.height:
            break
        font *= 0.95
    for i, note in enumerate(notes):
        y = room.y + sum(heights[:i]) * font
        canvas.text(room._replace(y=y, height=heights[i] * font), [Run(note.text)], font)


def _step(deck: Presentation, step: Slide, say: Voice) -> None:
    top = TOP + LEAD * bool(step.lead)
    height = HEIGHT - top - (CODE if step.code else FOOT if step.outline else MARGIN)
    both = INNER - BETWEEN_PANELS
    left = both * LEFT_WIDTHS[step.layout] / STAGE_WIDTH
    rooms = (
        Box(MARGIN, top, left, height),
        Box(WIDTH - MARGIN - both + left, top, both - left, height),
    )
    sides = [
        (room, paging.pages_of(panels, room.width, height, say))
        for room, panels in zip(rooms, (step.left, step.right), strict=True)
    ]
    n = max(len(pages) for _, pages in sides)
    for i in range(n):
        canvas = _canvas(deck)
        _frame(canvas, step, f" ({i + 1}/{n})" * (n > 1))
        for room, pages in sides:
            _column(canvas, room, pages[min(i, len(pages) - 1)], step.layout == "pair")


def _blank(title: str) -> Presentation:
    """The library's template is 4:3, so its layouts are widened, for slides added by hand."""
    deck = pptx.Presentation()
    about = deck.core_properties
    about.title, about.author, about.last_modified_by, about.comments = title[:255], "", "", ""
    wider = SLIDE_EMUS[0] / (deck.slide_width or 1)
    deck.slide_width, deck.slide_height = SLIDE_EMUS
    deck.element.sldSz.attrib.pop("type", None)
    for page in (deck.slide_master, *deck.slide_layouts):
        for place in page.element.xpath(".//p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * wider), round(place.cx * wider)
    deck.slide_master.element.xpath("p:cSld/p:bg")[0][:] = [background(palette.GROUND)]
    return deck


def _largest(runs: Sequence[Run], box: Box, font: float) -> float:
    while fitting.text_of(runs, box.width / font).height * font > box.height:
        font *= 0.95
    return font


def _fitted(canvas: Canvas, box: Box, runs: Sequence[Run], font: float, align: str = "l") -> None:
    canvas.text(box, runs, _largest(runs, box, font), align)


def _frame(canvas: Canvas, step: Slide, page: str) -> None:
    """The headline and the legend above the panels, and the algorithm's outline below."""
    legend, y, tall = fitting.legend_of(step), 10, TOP - 16
    right = min(320, ems("".join(run.text for run in legend)) * 17 + 8)
    left = min(260, ems(step.where) * 19 + 8) + 24 if step.where else 0
    headline, box = step.headline + page, Box(MARGIN + left, y, INNER - left - right - 12, tall)
    canvas.title(box, headline, _largest([Run(headline)], box, 30))
    if step.where:
        _fitted(canvas, Box(MARGIN, y, left - 24, tall), [Run(step.where, LIGHT.soft)], 19)
        canvas.panel(Box(MARGIN + left - 17, y + 18, 2, tall - 36), LIGHT.bar)
    _fitted(canvas, Box(WIDTH - MARGIN - right, y, right, tall), legend, 17, "r")
    _fitted(canvas, Box(MARGIN, TOP - 6, INNER, LEAD), [Run(step.lead)], 20)
    if step.code:
        _code(canvas, step.code)
    else:
        _outline(canvas, step)


def _code(canvas: Canvas, code: b.Code) -> None:
    top, width = HEIGHT - CODE + 4, INNER / 3
    _fitted(canvas, Box(MARGIN, top, INNER, CODE_LINE), [Run(" › ".join(code.calls))], 15)
    for i, line in enumerate(code.lines):
        column, place = divmod(i, LINES_A_COLUMN)
        box = Box(MARGIN + column * width, top + CODE_LINE * (1 + place), width - 12, CODE_LINE)
        if line.lit:
            canvas.panel(box, LIGHT.ink, 4)
        text = str(i + 1).rjust(3, "\u2007") + "\u2003" * (1 + line.depth) + maths.text(line.words)
        _fitted(canvas, box, [Run(text, LIGHT.paper if line.lit else LIGHT.soft)], 15)


def _outline(canvas: Canvas, step: Slide) -> None:
    widths = [ems(text) + 3 for text in step.outline]
    for i, text in enumerate(numbered(step)):
        x, width = (INNER * n / sum(widths) for n in (sum(widths[:i]), widths[i]))
        box, is_now = Box(MARGIN + x, HEIGHT - FOOT + 8, width, 30), i == step.stage
        if is_now:
            canvas.panel(box, LIGHT.ink, 15)
        run = Run(text, LIGHT.paper if is_now else LIGHT.soft)
        _fitted(canvas, box, [run], 16, "ctr")


def _column(canvas: Canvas, room: Box, cards: list[Card], is_pair: bool) -> None:
    top, x, width = room.y, room.x + PADDING, room.width - 2 * PADDING
    for card in cards:
        canvas.panel(Box(room.x, top, room.width, card.height), LIGHT.paper, 12)
        y = top + PADDING
        if card.title:
            box = Box(x, y, width, card.title.height * (font := min(card.font, 17)))
            canvas.text(box, card.title.runs, font)
            y += box.height
        for item in card.items:
            y += item.gap
            _item(canvas, Box(x, y, width, item.height), item, card.font, is_pair)
            y += item.height
        top += card.height + BETWEEN_PANELS


def _item(canvas: Canvas, box: Box, item: Piece, font: float, is_pair: bool) -> None:
    match content := item.content:
        case Paragraph(text, ruled):
            if ruled:
                canvas.panel(box._replace(width=4), LIGHT.ink)
                box = box._replace(x=box.x + font, width=box.width - font)
            canvas.text(box, text.runs, font)
        case Banded(line, caption, indent):
            canvas.panel(box._replace(height=box.height + 0.5), palette.GROUND)
            canvas.text(
                box._replace(x=box.x + font / 2, width=(indent - 1) * font), caption.runs, font
            )
            canvas.equation(box.x + indent * font, box.y + box.height / 2, line, font)
        case FittedTable():
            heights = paging.row_heights(content, font)
            more = (box.height - sum(heights)) / len(heights)
            canvas.table(box, content, [height + more for height in heights], font)
        case _:
            is_tree = isinstance(content, b.TreeView)
            zoom = max(1, font / 16) if isinstance(content, b.Ranking) else 1
            drawn = item.drawing(box.width / zoom, box.height / zoom)
            canvas.picture(box, drawn, LARGEST_SCALE if is_tree and not is_pair else zoom)
