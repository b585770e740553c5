"""Variants as cloze questions in Moodle's XML format.

A gap is `{1:NUMERICAL:=value:tolerance}` or `{1:MULTICHOICE:wrong~=right}`, within the HTML of the
question; its first number is its weight. Moodle ends an option at any ~, # or } that follows no &
or backslash. It then decodes the option's entities once, and shows what is left as HTML.
"""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..practice.check import ENOUGH_DIGITS
from ..practice.quantities.question import Question
from ..practice.rounded_working import rounded_values
from ..render.page.html import tag
from ..steps.blocks import Grid, TreeView
from .marking import PLACES_ASKED, judged
from .sheets import Section, Worksheet
from .subject import Item


def _inert(text: str) -> str:
    """As entities, a table's signs can open no tag and no gap.

    >>> _inert("{1:NM:=2} 色泽")
    '&#123;1&#58;NM&#58;&#61;2&#125; 色泽'
    """
    text = re.sub("[\x00-\x1f\ufffe\uffff]", " ", text)
    return re.sub(r"""[&<>"'{}~#=%:\\]""", lambda sign: f"&#{ord(sign[0])};", text)


def _ends(value: Decimal, places: int) -> set[Decimal]:
    """Rounded, and cut off."""
    unit = Decimal(1).scaleb(-places)
    return {value.quantize(unit, way) + 0 for way in (ROUND_DOWN, ROUND_HALF_UP)}


def _numerical(question: Question) -> Iterator[str]:
    """A range for answers with enough digits, and each shorter answer that is right on its own."""
    sample = question.read("0.5")
    shorter: set[Decimal] = set()
    for line in question.answers:
        exact = Decimal(f"{line.value:.12g}")
        if sample.places is None:  # it is counted
            yield f"={exact:f}:0"
            continue
        places = ENOUGH_DIGITS - (exact.adjusted() + 1 if sample.significant and exact else 0)
        worked = rounded_values(line.expression, significant=sample.significant)
        values = {exact, *(Decimal(f"{value:.12g}") for value in worked)}
        near = {end for v in values for more in (0, 1) for end in _ends(v, places + more)} | values
        low, high = min(near), max(near)
        slack = Decimal(1).scaleb(-places - 2)
        middle = ((low + high) / 2).quantize(slack)
        yield f"={middle:f}:{(high - middle).quantize(slack) + 2 * slack:f}"
        fewer = {*range(min(places, 1) - 1, places), PLACES_ASKED}
        shorter |= {e for n in fewer for v in values for e in _ends(v, n) if not low <= e <= high}
    yield from (f"={v:f}:0" for v in sorted(shorter) if judged(question, f"{v:f}").correct)


def _gap(item: Item, weight: int) -> str:
    if names := item.names:
        options = ("=" * right + _inert(_inert(name)) for name, right in names.items())
        return f"{{{weight}:MULTICHOICE:{'~'.join(options)}}}"
    return f"{{{weight}:NUMERICAL:{'~'.join(dict.fromkeys(_numerical(item.question)))}}}"


def _table(table: Grid) -> str:
    def row(name: str, cells: Iterable[object], *, bold: bool = False) -> str:
        look = "border:1px solid #999;padding:2px 10px;text-align:center"
        look += ";font-weight:bold" * bold
        return tag("tr", "", "".join(tag(name, "", _inert(str(c)), style=look) for c in cells))

    rows = row("th", table.heads) + "".join(row("td", r.cells, bold=r.lit) for r in table.rows)
    return tag("table", "", rows, style="border-collapse:collapse;margin-bottom:1em")


def _outline(tree: TreeView, id_: int = 0) -> str:
    """A tree as lists within lists, which any theme and any screen reader can show."""
    lines = []
    for child in tree.node(id_).children:
        node = tree.node(child)
        leaf = f" → {node.label}" + (f" ({node.caption})" if node.caption else "")
        below = _outline(tree, child) if node.children else _inert(leaf)
        lines.append(tag("li", "", _inert(node.condition) + below))
    return tag("ul", "", "".join(lines))


def _section(section: Section, weight: int) -> Iterator[str]:
    if section.title:
        yield tag("h4", "", _inert(section.title))
    yield tag("p", "", _inert(section.about()))
    for given in section.subject.given():
        yield _table(given) if isinstance(given, Grid) else _outline(given)
    yield tag("ol", "", "".join(tag("li", "", _inert(task)) for task in section.tasks()))
    for where, items in section.groups():
        gaps = (tag("li", "", f"{_inert(item.label)} {_gap(item, weight)}") for _, item in items)
        yield tag("p", "", _inert(where)) * bool(where) + tag("ul", "", "".join(gaps))


def cloze(worksheet: Worksheet) -> tuple[str, str]:
    """The name and the HTML of one variant. It can count on no style sheet.

    It opens with its number, which Moodle's report of the responses then shows.
    """
    shares = [section.problem.share for section in worksheet.sections]
    scale = math.lcm(*(share.denominator for share in shares))  # a gap's weight is whole
    note = worksheet.homework.say("worksheet.moodle-note")
    parts = [tag("p", "", _inert(text)) for text in (worksheet.mark, note)]
    for section, share in zip(worksheet.sections, shares, strict=True):
        parts += _section(section, int(share * scale))
    name = f"{worksheet.title} · {worksheet.mark}" if worksheet.homework.paper else worksheet.title
    return name, "\n".join(parts)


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
