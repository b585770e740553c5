"""Office files: opening one within the limits, and the tables of Word and PowerPoint."""

from __future__ import annotations

import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile

from lxml import etree
from python_calamine import CalamineError

from ...wording import InputError
from ..limits import MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES
from ..reading import Cells, Reading
from .grids import Merged, collected, one_of, span, unmerged

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
PROSE = re.compile(r"word/document\d*\.xml|ppt/slides/slide\d+\.xml")
DAMAGED = (CalamineError, BadZipFile, zlib.error, OSError, EOFError, RuntimeError, etree.LxmlError)


def is_office(data: bytes) -> bool:
    """By its first bytes, since a workbook is often saved under the name .csv."""
    return data.startswith((ZIP, OLE))


@contextmanager
def opened(data: bytes) -> Iterator[ZipFile | None]:
    """Its parts, unless it is of the kind from before 2007."""
    try:
        archive = ZipFile(io.BytesIO(data)) if data.startswith(ZIP) else None
        if archive:
            _check_unpacked(archive, archive.namelist(), MOST_UNPACKED_MEGABYTES)
        yield archive
    except DAMAGED:
        raise InputError("table.bad-workbook") from None


def _check_unpacked(archive: ZipFile, parts: list[str], megabytes: int) -> None:
    if sum(archive.getinfo(part).file_size for part in parts) > megabytes * 2**20:
        raise InputError("table.unpacks-too-large", most=megabytes)


def has_prose(archive: ZipFile) -> bool:
    return any(map(PROSE.fullmatch, archive.namelist()))


def read(archive: ZipFile, reading: Reading) -> Cells:
    """The two programs name the parts of a table alike, each in a namespace of its own."""
    parts = sorted(filter(PROSE.fullmatch, archive.namelist()), key=lambda name: (len(name), name))
    _check_unpacked(archive, parts, MOST_MEGABYTES)
    parser = etree.XMLParser(resolve_entities=False)
    tables = (
        collected(unmerged(_rows(table), reading), "office", reading)
        for part in parts
        for table in etree.fromstring(archive.read(part), parser).iter("{*}tbl")
        if table.find(".//{*}tbl") is None
    )
    if (cells := one_of(tables, reading)) is None:
        raise InputError("table.none-found")
    return cells


def _rows(table: etree._Element) -> Iterator[list[Merged]]:
    counted: Counter[str | None] = Counter()
    for row in table.iter("{*}tr"):
        cells = [Merged("", span(before))] if (before := _setting(row, "trPr/gridBefore")) else []
        for cell in row.iter("{*}tc"):
            text: str | None = " ".join(map(_paragraph, cell.iter("{*}p"))).strip()
            if not text and (series := _setting(cell, "p/pPr/numPr/numId")):
                counted[series] += 1  # Word numbers these cells itself
                text = str(counted[series])
            if _setting(cell, "tcPr/vMerge") in ("", "continue") or cell.get("vMerge"):
                text = None
            if not cell.get("hMerge"):
                cells.append(
                    Merged(text, span(cell.get("gridSpan", _setting(cell, "tcPr/gridSpan"))))
                )
        if _setting(row, "trPr/del") is None:  # a tracked deletion
            yield cells


def _setting(element: etree._Element, path: str) -> str | None:
    """Empty if it is there without a value."""
    found = element.find("/".join("{*}" + step for step in path.split("/")))
    return None if found is None else str(found.get(f"{{{etree.QName(found).namespace}}}val", ""))


def _paragraph(paragraph: etree._Element) -> str:
    """With the text of its equations and of its tracked insertions."""
    pieces = paragraph.iter("{*}t", "{*}br")
    return "".join(" " if piece.tag.endswith("}br") else piece.text or "" for piece in pieces)
