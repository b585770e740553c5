"""The tables of a web page, or of a piece of one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import lxml.etree
import lxml.html

from ...wording import InputError
from ..reading import Cells, Reading
from .grids import SNIFFED_CHARACTERS, Merged, collected, one_of, span, unmerged

STARTS_WITH_TAG = re.compile(r"^\s*<[a-z!?]", re.I | re.M)
ROW = re.compile(r"<tr[\s>]", re.I)
ROWS = "./tr | ./thead/tr | ./tbody/tr | ./tfoot/tr"
UNSEEN = "//script | //style | //*[@hidden] | //*[@class='katex-mathml']"
HIDDEN = re.compile(r"display\s*:\s*none", re.I)


def is_html(text: str) -> bool:
    return bool(STARTS_WITH_TAG.search(text, 0, SNIFFED_CHARACTERS) and ROW.search(text))


def read(text: str, reading: Reading) -> Cells:
    text = text if re.search("<table", text, re.I) else f"<table>{text}</table>"
    try:
        page = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    except lxml.etree.ParserError:
        raise InputError("table.none-found") from None
    styled = [each for each in page.xpath("//td//*[@style]") if HIDDEN.search(each.get("style"))]
    for element in (*page.xpath(UNSEEN), *styled):
        element.clear(keep_tail=True)
    for element in page.iter("br", "p", "div", "li"):
        element.tail = " " + (element.tail or "")
    # A table that holds another only lays out the page.
    return one_of(
        (_cells(table, reading) for table in page.xpath("//table[not(.//table)]")), reading
    )


def _cells(table: lxml.html.HtmlElement, reading: Reading) -> Cells:
    rows = table.xpath(ROWS)
    cells = collected(unmerged((list(_row(row)) for row in rows), reading), "html", reading)
    is_headed = rows and rows[0].find("td") is None and rows[-1].find("td") is not None
    return replace(cells, header=True) if is_headed else cells


def _row(row: lxml.html.HtmlElement) -> Iterator[Merged]:
    for cell in row.iterchildren("td", "th"):
        text = cell.text_content() if len(cell) else cell.text or ""
        yield Merged(text.strip(), span(cell.get("colspan")), span(cell.get("rowspan")))
