"""Steps and blocks as a Word document for A4."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.oxml.shape import CT_Inline
from docx.parts.image import ImagePart
from docx.shared import Mm, Pt, RGBColor

from ...steps import blocks as b
from ...steps.blocks import Block, Panel, Slide
from ...wording import Voice
from .. import palette
from ..layout import fitting
from ..layout.fitting import FittedTable, Maths, Paragraph, Run
from ..palette import LIGHT
from ..pictures import sized
from ..pictures.svg import Drawing, as_xml
from ..plain import on_paper, plain
from ..printable import one_line
from . import omml

EM = 10  # points
PIXEL = EM / 16
MARGIN_MM = 17
LINE_EMS = Mm(210 - 2 * MARGIN_MM).pt / EM
ROOM = 1.25  # for a font such as DejaVu, which stands in where none has Arial's metrics
HEIGHTS = {b.TreeView: 330, b.Plot: 300}  # in pixels; other charts take 150
STYLES = {"Normal": (EM, 0, 4), "Header": (9, 0, 0), "Footer": (9, 0, 0)}  # size, before, after
STYLES |= {"Heading 1": (17, 0, 8), "Heading 2": (12, 14, 4), "Heading 3": (EM, 4, 2)}


class PageBreak:
    pass


Part = Slide | Panel | Block | PageBreak | tuple[Panel, ...]  # the last stand side by side


@dataclass(frozen=True)
class Section:
    """It begins on a new page, numbers its own pages, and has `mark` at the head of each."""

    title: str
    parts: Iterable[Part]
    mark: str = ""


def to_docx(sections: Iterable[Section], say: Voice) -> bytes:
    document = _blank()
    writer, body = _Writer(document, say), document.element.body
    for i, section in enumerate(sections):
        pages = document.add_section() if i else document.sections[0]
        pages.header.is_linked_to_previous = False
        pages.header.paragraphs[0].text = one_line(" ".join(section.mark.split()))
        pages.header.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
        if not i:
            document.core_properties.title = one_line(section.title)[:255]
        markup = "".join(writer.section(section))
        for element in parse_xml(f"<w:body {nsdecls('w', 'm')}>{markup}</w:body>"):
            body[-1].addprevious(element)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _element(markup: str) -> Any:
    return parse_xml(f"<w:body {nsdecls('w')}>{markup}</w:body>")[0]


def _blank() -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    for name, (size, before, after) in STYLES.items():
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(LIGHT.ink[1:])
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        style.element.rPr._remove_rFonts()
    latin, chinese = palette.OFFICE_FONTS
    defaults = document.styles.element.xpath("w:docDefaults//w:rPr")[0]
    defaults[:] = [
        _element(f'<w:rFonts w:ascii="{latin}" w:hAnsi="{latin}" w:eastAsia="{chinese}"/>'),
        _element('<w:lang w:val="en-GB" w:eastAsia="zh-CN"/>'),
    ]
    pages = document.sections[0]
    pages.page_width, pages.page_height = Mm(210), Mm(297)
    pages.left_margin = pages.right_margin = pages.bottom_margin = Mm(MARGIN_MM)
    pages.top_margin, pages.header_distance, pages.footer_distance = Mm(20), Mm(10), Mm(8)
    pages._sectPr.xpath("w:pgMar")[0].addnext(_element('<w:pgNumType w:start="1"/>'))
    footer = pages.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(_element('<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    return document


def _twips(ems: float) -> int:
    return round(ems * EM * 20)


def _shade(colour: str) -> str:
    return colour and f'<w:shd w:val="clear" w:color="auto" w:fill="{colour[1:]}"/>'


def _rule(side: str, colour: str, eighths: int, space: int = 0) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="{space}" w:color="{colour[1:]}"/>'


def _run(run: Run) -> str:
    ink = "" if run.ink == LIGHT.ink else f'<w:color w:val="{run.ink[1:]}"/>'
    look = "<w:b/>" * run.bold + ink + _shade(run.fill)
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{as_xml(run.text)}</w:t></w:r>'


def _p(inner: str = "", look: str = "") -> str:
    return f"<w:p><w:pPr>{look}</w:pPr>{inner}</w:p>"


def _heading(level: int, *runs: Run) -> str:
    return _p("".join(map(_run, runs)), f'<w:pStyle w:val="Heading{level}"/>')


def _paragraph(paragraph: Paragraph, look: str = "") -> str:
    if not isinstance(paragraph, Maths):
        return _p("".join(map(_run, paragraph.runs)), look)
    font = '<w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>'
    size = f'<w:sz w:val="{max(2, int(2 * EM * paragraph.scale))}"/>'
    runs = omml.equation(
        paragraph.mark, lambda bold: f"<w:rPr>{font}{'<w:b/>' * bold}{size}</w:rPr>"
    )
    return _p(runs, look)


def _tbl(widths: Sequence[float], rows: Iterable[str]) -> str:
    """A paragraph follows, or two tables would fuse."""
    side = f'w:w="{_twips(fitting.PADDING)}" w:type="dxa"'
    look = f'<w:tblW w:w="{_twips(sum(widths))}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
    look += f"<w:tblCellMar><w:left {side}/><w:right {side}/></w:tblCellMar>"
    grid = "".join(f'<w:gridCol w:w="{_twips(width)}"/>' for width in widths)
    table = f"<w:tblPr>{look}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}"
    gap = '<w:spacing w:after="0" w:line="120" w:lineRule="exact"/>'
    return f"<w:tbl>{table}</w:tbl>{_p(look=gap)}"


def _tc(width: float, inner: str, look: str = "") -> str:
    size = f'<w:tcW w:w="{_twips(width)}" w:type="dxa"/>'
    return f"<w:tc><w:tcPr>{size}{look}</w:tcPr>{inner or _p()}</w:tc>"


def _table(table: FittedTable) -> str:
    widths = [width * ROOM for width in table.widths]

    def rows() -> Iterator[str]:
        for i, row in enumerate(table.rows):
            under = _rule("bottom", *((LIGHT.ink, 10) if row.is_head else (LIGHT.rule, 4)))
            look = f"<w:tcBorders>{_rule('top', LIGHT.bar, 10) * row.apart}{under}</w:tcBorders>"
            look += _shade(palette.GROUND * row.lit) + '<w:vAlign w:val="center"/>'
            stays = i < len(table.rows) - 1 and (row.is_head or len(table.rows) <= 8)
            spacing = "<w:keepNext/>" * stays + '<w:spacing w:before="20" w:after="20"/>'
            cells = ""
            for cell, width, centred in zip(row.cells, widths, table.centred, strict=True):
                placing = spacing + '<w:jc w:val="center"/>' * centred
                inner = "".join(_paragraph(each, placing) for each in cell) or _p(look=placing)
                cells += _tc(width, inner, look)
            repeats = "<w:tblHeader/>" * row.is_head
            yield f"<w:tr><w:trPr><w:cantSplit/>{repeats}</w:trPr>{cells}</w:tr>"

    return _tbl(widths, rows())


class _Writer:
    def __init__(self, document: Document, say: Voice) -> None:
        self.part, self.say = document.part, say
        self.images: dict[Drawing, str] = {}
        self.ids = count(1)

    def section(self, section: Section) -> Iterator[str]:
        yield _heading(1, Run(section.title)) if section.title else ""
        legend = None
        for part in section.parts:
            if isinstance(part, Slide) and part.legend[1] and part.legend != legend:
                legend = part.legend
                yield _p("".join(map(_run, fitting.legend_of(part))), "<w:keepNext/>")
            yield from self.written(part, LINE_EMS)

    def written(self, part: Part, width: float) -> Iterator[str]:
        match part:
            case PageBreak():
                yield _p('<w:r><w:br w:type="page"/></w:r>')
            case Slide():
                yield from self.step(part, width)
            case tuple():
                yield self.abreast([[panel] for panel in part], width)
            case Panel(title, blocks):
                yield _heading(3, Run(title)) if title else ""
                yield from (markup for block in blocks for markup in self.written(block, width))
            case b.Note(text, tone):
                bar = f'<w:pBdr>{_rule("left", LIGHT.ink, 18, 6)}</w:pBdr><w:ind w:left="160"/>'
                run = Run(text, LIGHT.soft if tone == "aside" else LIGHT.ink)
                yield _p(_run(run), {"verdict": bar, "aside": "<w:keepNext/>"}.get(tone, ""))
            case b.Formulas(formulas):
                lines = [
                    line for formula in formulas for line in fitting.maths_of(formula, width / ROOM)
                ]
                for line in lines:
                    yield _paragraph(line, "<w:keepNext/>" * (line is not lines[-1]))
            case b.Options():
                yield _paragraph(fitting.options_of(part, width))
            case b.Grid() | b.Ledger():
                yield from map(_table, fitting.tables_of(part, width / ROOM))
            case b.Listing() | b.Thresholds():
                yield from (
                    markup for block in plain(part) for markup in self.written(block, width)
                )
            case _:
                yield self.picture(part, width * EM / PIXEL)

    def step(self, step: Slide, width: float) -> Iterator[str]:
        yield _heading(2, Run(step.where and step.where + "\u2003", LIGHT.soft), Run(step.headline))
        if step.lead:
            yield from self.written(b.Note(step.lead, "verdict"), width)
        if step.layout == "pair":
            yield self.abreast(on_paper(step), width)
        else:
            yield from (self.column(side, width) for side in on_paper(step))

    def column(self, panels: Iterable[Panel], width: float) -> str:
        return "".join(markup for panel in panels for markup in self.written(panel, width))

    def abreast(self, sides: Sequence[Sequence[Panel]], width: float) -> str:
        each = width / len(sides)
        cells = "".join(_tc(each, self.column(side, each - 2 * fitting.PADDING)) for side in sides)
        return _tbl([each] * len(sides), [f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{cells}</w:tr>"])

    def picture(self, block: sized.Pictured, width: float) -> str:
        height = (
            700 if isinstance(block, b.TreeView) and block.whole else HEIGHTS.get(type(block), 150)
        )
        drawn = sized.drawing(block, width, height)
        if drawn not in self.images:  # `add_picture` would hash every earlier picture again
            name = PackURI(f"/word/media/image{len(self.images) + 1}.png")
            image = ImagePart(name, "image/png", sized.png(drawn))
            self.images[drawn] = self.part.relate_to(image, RELATIONSHIP_TYPE.IMAGE)
        scale = PIXEL * min(1, width / drawn.width, 1000 / drawn.height)
        size = Pt(drawn.width * scale), Pt(drawn.height * scale)
        inline = CT_Inline.new_pic_inline(next(self.ids), self.images[drawn], "picture.png", *size)
        inline.docPr.set("descr", sized.description(drawn))
        look = "<w:keepNext/>" * isinstance(block, b.Strip) + '<w:jc w:val="center"/>'
        return _p(f"<w:r><w:drawing>{inline.xml}</w:drawing></w:r>", look)
