"""The tables of a web page, or of a piece of one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import lxml.etree
import lxml.html

from ..reading import Cells, Reading
from .grids import SNIFFED_CHARACTERS, Merged, collected, one_of, span, unmerged

STARTS_WITH_TAG = re.compile(r"^\s*<[a-z!?]", re.I | re.M)
ROW = re.compile(r"<tr[\s>]", re.I)
ROW_GROUPS = ("thead", "tbody", "tfoot")
HIDDEN = re.compile(r"display\s*:\s*none", re.I)


def is_html(text: str) -> bool:
    return bool(STARTS_WITH_TAG.search(text, 0, SNIFFED_CHARACTERS) and ROW.search(text))


def read(text: str, reading: Reading) -> Cells | None:
    text = text if re.search("<table", text, re.I) else f"<table>{text}</table>"
    try:
        page = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    except lxml.etree.ParserError:
        return None
    for element in list(filter(_is_unseen, page.iter("*"))):
        element.clear(keep_tail=True)
    for element in page.iter("br", "p", "div", "li"):
        element.tail = " " + (element.tail or "")
    # A table that holds another only lays out the page.
    tables = (table for table in page.iter("table") if table.find(".//table") is None)
    return one_of((_cells(table, reading) for table in tables), reading)


def _is_unseen(element: lxml.html.HtmlElement) -> bool:
    if element.tag in ("script", "style") or element.get("hidden") is not None:
        return True
    if HIDDEN.search(element.get("style", "")):  # a whole table may be, until its tab is chosen
        return next(element.iterancestors("td"), None) is not None
    return bool(element.get("class") == "katex-mathml")


def _cells(table: lxml.html.HtmlElement, reading: Reading) -> Cells:
    # An XPath union would say this too, in time that grows as the square of the rows.
    groups = (child if child.tag in ROW_GROUPS else [child] for child in table)
    rows = [row for group in groups for row in group if row.tag == "tr"]
    cells = collected(unmerged((list(_row(row)) for row in rows), reading), "html", reading)
    is_headed = rows and rows[0].find("td") is None and rows[-1].find("td") is not None
    return replace(cells, header=True) if is_headed else cells


def _row(row: lxml.html.HtmlElement) -> Iterator[Merged]:
    for cell in row.iterchildren("td", "th"):
        text = cell.text_content() if len(cell) else cell.text or ""
        yield Merged(text.strip(), span(cell.get("colspan")), span(cell.get("rowspan")))
