"""Printouts as one file to print. Each begins on a new page, and all its pages carry its mark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..render.handout import html_page
from ..render.page.html import Writer, div, escape, legend, tag
from ..steps.blocks import Grid, Note, Panel, Slide, TreeView
from ..steps.widths import ems
from ..wording import Voice

MOST_ABREAST = 3
FEW_COLUMNS = 3
WIDEST_TABLE = 46  # ems
CELL_PADDING = 1.2
LINE_MM = 5.5


@dataclass(frozen=True)
class Room:
    """Space to write in."""

    label: str
    lines: int


@dataclass(frozen=True)
class Together:
    """What a page break should not part."""

    parts: Sequence[Sequence[Panel]]


Part = Sequence[Panel] | Together | Room | Slide  # panels stand side by side where there is room
Page = Sequence[Part]

# A browser repeats a table's head on every page.
PRINT_STYLE = """
body > h1 { display: none; }
.ss-marked-paper { width: 100%; table-layout: fixed; border-spacing: 0; }
.ss-marked-paper + .ss-marked-paper, .ss-leaf + .ss-leaf { break-before: page; }
.ss-marked-paper > * > tr > * { padding: 0; }
.ss-marked-paper > thead th { padding-bottom: 0.3em; text-align: right; }
.ss-marked-paper h1 { margin: 0 0 0.3em; font-size: 1.7em; }
@media screen { .ss-marked-paper, .ss-leaf { margin-bottom: 3em; } }
"""
STYLE = """
.ss-abreast { display: flex; flex-wrap: wrap; gap: 0.5em 2em; margin-bottom: 0.5em; }
.ss-abreast > div { flex: 1 1 auto; min-width: 0; max-width: 100%; }
.ss-abreast > div:not(:only-child):has(.ss-head) { flex: 1 1 20em; }
.ss-abreast > div:not(:only-child):has(.ss-figure) { flex-basis: 14em; break-inside: avoid; }
.ss-together, .ss-room { break-inside: avoid; }
.ss-abreast .ss-note { padding: 0.15em 0; font-size: 1em; }
.ss .ss-abreast .ss-grid { margin: 0; }
.ss .ss-abreast .ss-grid + .ss-grid { margin-top: 0.8em; break-inside: avoid; }
@media print {
  .ss .ss-abreast .ss-grid :is(th, td) { white-space: normal; overflow-wrap: break-word; }
}
.ss-abreast .ss-grid + .ss-note { margin-top: 0.5em; }
.ss .ss-abreast .ss-aside + .ss-grid td {
  padding-block: 0.15em; text-align: left; word-break: normal;
}
.ss .ss-abreast .ss-aside + .ss-grid td:first-child { width: 2em; }
.ss .ss-abreast .ss-aside + .ss-grid td:last-child { text-align: right; white-space: nowrap; }
"""


@dataclass(frozen=True)
class Printout:
    """Each of its `pages` begins a new sheet, and runs on to as many as it needs."""

    title: str
    mark: str
    pages: Sequence[Page]


def in_parts(table: Grid) -> list[Grid]:
    """A table too wide for the page comes in parts, each with the rows' ids and their classes."""
    columns = zip(table.heads, *(row.cells for row in table.rows), strict=True)
    widths = [max(ems(str(cell)) for cell in column) + CELL_PADDING for column in columns]
    room = WIDEST_TABLE - widths[0] - widths[-1]
    middles: list[list[int]] = [[]]
    for j in range(1, len(widths) - 1):
        if middles[-1] and sum(widths[k] for k in (*middles[-1], j)) > room:
            middles.append([])
        middles[-1].append(j)
    groups = [(0, *middle, -1) for middle in middles]
    return [
        replace(
            table,
            heads=tuple(table.heads[j] for j in group),
            rows=tuple(replace(r, cells=tuple(r.cells[j] for j in group)) for r in table.rows),
        )
        for group in groups
    ]


def page_html(page: Page, say: Voice) -> str:
    first_step = next((part for part in page if isinstance(part, Slide)), None)

    def written(part: Part) -> str:
        if isinstance(part, Slide):
            return (legend(part) if part is first_step else "") + Writer(say).step(part)
        if isinstance(part, Room):
            return div(
                "ss-room ss-soft", escape(part.label), style=f"height:{part.lines * LINE_MM:g}mm"
            )
        if isinstance(part, Together):
            return div("ss-together", page_html(part.parts, say))
        return div("ss-abreast", "".join(div("", Writer(say).panel(panel)) for panel in part))

    return "".join(map(written, page))


def printout_html(printout: Printout, say: Voice) -> str:
    inner = "".join(div("ss-leaf", page_html(page, say)) for page in printout.pages)
    head = tag("thead", "", tag("tr", "", tag("th", "", escape(printout.mark))))
    body = tag("td", "", tag("h1", "", escape(printout.title)) + inner)
    return tag("table", "ss-marked-paper", head + tag("tbody", "", tag("tr", "", body)))


def html_file(title: str, printouts_html: Iterable[str], say: Voice) -> bytes:
    style = tag("style", "", PRINT_STYLE + STYLE)
    return "".join(html_page(title, [style, *printouts_html], say)).encode()


def _set_in_word(part: Part) -> Sequence[Slide | Note | Panel | tuple[Panel, ...]]:
    """Side by side, but for a variant's table, which may need the whole width."""
    if isinstance(part, Slide):
        return [part]
    if isinstance(part, Room):
        return [Note(part.label, "aside"), *[Note("")] * part.lines]
    if isinstance(part, Together):
        return [each for line in part.parts for each in _set_in_word(line)]
    blocks = [block for panel in part for block in panel.blocks]
    is_wide = any(isinstance(b, Grid) and len(b.heads) > FEW_COLUMNS for b in blocks)
    if len(part) < 2 or (is_wide and not any(isinstance(b, TreeView) for b in blocks)):
        return part
    return [tuple(part[i : i + MOST_ABREAST]) for i in range(0, len(part), MOST_ABREAST)]


def docx_file(printouts: Iterable[Printout], say: Voice) -> bytes:
    from ..render.office import word  # it is slow to load

    def section(printout: Printout) -> word.Section:
        parts: list[word.Part] = []
        for page in printout.pages:
            parts += [word.PageBreak(), *(each for part in page for each in _set_in_word(part))]
        return word.Section(printout.title, parts[1:], printout.mark)

    return word.to_docx(map(section, printouts), say)
