"""Variants as cloze questions in Moodle's XML format.

A gap is `{1:NUMERICAL:=value:tolerance}` or `{1:MULTICHOICE:wrong~=right}`, within the HTML of the
question. Moodle decodes entities once in a gap's options, and then shows them as HTML.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import takewhile
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..maths.formula import Equation
from ..practice.answers import fits_working
from ..practice.quantities.question import Question
from ..render.page.html import tag
from .papers import Worksheet
from .subject import Item

PLACES = 3
MOST_UNITS = 20


def _inert(text: str) -> str:
    """As entities, a table's signs can open no tag and no gap.

    >>> _inert("{1:NM:=2} 色泽")
    '&#123;1&#58;NM&#58;&#61;2&#125; 色泽'
    """
    text = re.sub("[\x00-\x1f\ufffe\uffff]", " ", text)
    return re.sub(r"""[&<>"'{}~#=%:\\]""", lambda sign: f"&#{ord(sign[0])};", text)


def _numerical(question: Question, line: Equation) -> str:
    """The tolerance takes in the neighbours that `check` puts down to rounding on the way."""
    number = question.scene.number._replace(places=PLACES)
    exact, shown = (
        Decimal(text.replace("−", "-")) for text in (f"{line.value:.10g}", number(line.value))
    )
    unit = Decimal(1).scaleb(int(shown.as_tuple().exponent))

    def fits(value: Decimal) -> bool:
        return fits_working(question.read(f"{value:f}"), line.expression)

    ways = ((shown + k * way * unit for k in range(1, MOST_UNITS)) for way in (-1, 1))
    accepted = [shown, *(value for way in ways for value in takewhile(fits, way))]
    tolerance = max(unit / 2, *(abs(value - exact) for value in accepted)) + unit / 100
    return f"={exact:f}:{tolerance.quantize(unit / 1000):f}"


def _gap(item: Item) -> str:
    if item.names:
        options = ("=" * right + _inert(_inert(name)) for name, right in item.names.items())
        return f"{{1:MULTICHOICE:{'~'.join(options)}}}"
    tied = {f"{line.value:.9g}": line for line in item.question.answers}.values()
    return f"{{1:NUMERICAL:{'~'.join(_numerical(item.question, line) for line in tied)}}}"


def cloze(worksheet: Worksheet) -> str:
    """The HTML of one variant. It can count on no style sheet."""

    def row(name: str, cells: Iterable[object], *, bold: bool = False) -> str:
        look = (
            "border:1px solid #999;padding:2px 10px;text-align:center" + ";font-weight:bold" * bold
        )
        return tag("tr", "", "".join(tag(name, "", _inert(str(c)), style=look) for c in cells))

    table, say = worksheet.table(), worksheet.order.say
    rows = row("th", table.heads) + "".join(row("td", r.cells, bold=r.lit) for r in table.rows)
    parts = [
        tag("p", "", _inert(worksheet.about())),
        tag("table", "", rows, style="border-collapse:collapse;margin-bottom:1em"),
        tag("ol", "", "".join(tag("li", "", _inert(task)) for task in worksheet.tasks())),
        tag("p", "", _inert(say("worksheet.moodle-note"))),
    ]
    for where, items in worksheet.groups():
        gaps = (tag("li", "", f"{_inert(item.label)} {_gap(item)}") for _, item in items)
        parts += [tag("p", "", _inert(where)), tag("ul", "", "".join(gaps))]
    return "\n".join(parts)


def quiz(category: str, questions: Iterable[tuple[str, str]]) -> bytes:
    """Each question is a name and its HTML. A quiz can draw one at random from their category."""
    root = Element("quiz")

    def text(parent: Element, name: str, content: str, **attributes: str) -> None:
        SubElement(SubElement(parent, name, attributes), "text").text = content

    text(SubElement(root, "question", type="category"), "category", f"$course$/top/{category}")
    for name, html in questions:
        question = SubElement(root, "question", type="cloze")
        text(question, "name", name)
        text(question, "questiontext", html, format="html")
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))
