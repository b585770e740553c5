"""Papers as one file to print. Each begins on a new page, and all its pages carry its mark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..render.handout import html_page
from ..render.page.html import Writer, div, escape, legend, tag
from ..steps.blocks import Grid, Panel, Slide
from ..wording import Voice

Page = Sequence[Sequence[Panel]]  # lines of panels, side by side where there is room
MOST_ABREAST = 3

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
.ss-abreast { display: flex; flex-wrap: wrap; gap: 0 2em; margin-bottom: 0.5em; }
.ss-abreast > div { flex: 1 1 auto; min-width: 0; max-width: 100%; }
.ss-abreast > div:not(:only-child):has(.ss-head) { flex: 1 1 20em; }
.ss-abreast > div:not(:only-child):has(.ss-figure) { flex-basis: 14em; break-inside: avoid; }
.ss-abreast .ss-note { padding: 0.15em 0; font-size: 1em; }
.ss .ss-abreast .ss-grid { margin: 0; }
.ss-abreast .ss-grid + .ss-note { margin-top: 0.5em; }
.ss .ss-abreast .ss-aside + .ss-grid td {
  padding-block: 0.15em; text-align: left; word-break: normal;
}
.ss .ss-abreast .ss-aside + .ss-grid td:first-child { width: 2em; }
.ss .ss-abreast .ss-aside + .ss-grid td:last-child { text-align: right; white-space: nowrap; }
"""


@dataclass(frozen=True)
class Paper:
    """The `steps` run on after the last of its `pages`."""

    title: str
    mark: str
    pages: Sequence[Page]
    steps: Sequence[Slide] = ()


def page_html(page: Page, say: Voice) -> str:
    lines = ("".join(div("", Writer(say).panel(panel)) for panel in line) for line in page)
    return "".join(div("ss-abreast", line) for line in lines)


def paper_html(paper: Paper, say: Voice) -> str:
    inner = "".join(div("ss-leaf", page_html(page, say)) for page in paper.pages)
    inner += "".join([*map(legend, paper.steps[:1]), *map(Writer(say).step, paper.steps)])
    head = tag("thead", "", tag("tr", "", tag("th", "", escape(paper.mark))))
    body = tag("td", "", tag("h1", "", escape(paper.title)) + inner)
    return tag("table", "ss-marked-paper", head + tag("tbody", "", tag("tr", "", body)))


def html_file(title: str, papers_html: Iterable[str], say: Voice) -> bytes:
    style = tag("style", "", PRINT_STYLE + STYLE)
    return "".join(html_page(title, [style, *papers_html], say)).encode()


def _set_in_word(line: Sequence[Panel]) -> Sequence[Panel | tuple[Panel, ...]]:
    """Side by side, but for a variant's table, which may need the whole width."""
    if len(line) < 2 or any(isinstance(b, Grid) and b.heads for p in line for b in p.blocks):
        return line
    return [tuple(line[i : i + MOST_ABREAST]) for i in range(0, len(line), MOST_ABREAST)]


def docx_file(papers: Iterable[Paper], say: Voice) -> bytes:
    from ..render.office.word import PageBreak, Part, Section, to_docx  # it is slow to load

    def section(paper: Paper) -> Section:
        parts: list[Part] = []
        for page in paper.pages:
            parts += [PageBreak(), *(part for line in page for part in _set_in_word(line))]
        return Section(paper.title, [*parts[1:], *paper.steps], paper.mark)

    return to_docx(map(section, papers), say)
