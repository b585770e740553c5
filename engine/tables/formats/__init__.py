"""A file's bytes as cells. Its content tells which module reads it, and its name never does."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice

from ...wording import InputError
from ..limits import check_bytes
from ..reading import Cells, Reading
from . import arff, code, html, latex, markdown, office, orange, r, separated, workbook
from .decoding import decoded

# The first that recognises a text reads it. Any other text is separated values.
TEXT_FORMATS = (
    (arff.is_arff, arff.read),
    (markdown.is_markdown, markdown.read),
    (html.is_html, html.read),
    (latex.is_latex, latex.read),
    (r.is_r, r.read),
    (code.is_code, code.read),
)
MOST_STRAY_CONTROLS = 4  # a file with more control characters is not text at all
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
STARTS_AS_MARKUP = re.compile(r"\s*[<\[{\\|]")
OTHER_FORMAT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|\\documentclass)", re.I)


def read_cells(data: bytes, reading: Reading) -> Cells:
    check_bytes(len(data))
    if not data.strip():
        raise InputError("table.empty")
    if not office.is_office(data):
        return _of_text(data, reading)
    with office.opened(data) as archive:
        if archive and office.has_prose(archive):
            return office.read(archive, reading)
        return orange.with_header(workbook.read(data, archive, reading))


def _of_text(data: bytes, reading: Reading) -> Cells:
    text, encoding = decoded(data, reading.encoding)
    controls = [found.start() for found in islice(CONTROL.finditer(text), MOST_STRAY_CONTROLS + 1)]
    if len(controls) > MOST_STRAY_CONTROLS:
        raise InputError("table.not-a-table")
    if controls:
        raise InputError("table.control-character", line=text.count("\n", 0, controls[0]) + 1)
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a")
    for recognises, read in TEXT_FORMATS if reading.separator is None else ():
        if recognises(text):
            if cells := read(text, reading):
                return replace(cells, encoding=encoding)
            if STARTS_AS_MARKUP.match(text):  # else it is only a cell that holds some markup
                raise InputError("table.none-found")
    if OTHER_FORMAT.match(text):
        raise InputError("table.not-a-table")
    return replace(orange.with_header(separated.read(text, reading)), encoding=encoding)
