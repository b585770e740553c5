"""The shapes of one PowerPoint slide, placed in the pixels of a 1366 × 768 projector."""

from __future__ import annotations

import io
from collections.abc import Sequence
from itertools import accumulate, count

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.slide import Slide

from ...steps.widths import ems
from .. import maths, palette
from ..layout import fitting
from ..layout.fitting import FittedTable, Maths, Run, Text
from ..palette import LIGHT
from ..pictures import sized
from ..pictures.svg import Drawing, as_xml
from . import omml
from .markup import Box, body, emus, fill, paragraph, place, run_look
from .shapes import Shapes

MOST_SHAPES = 1_000  # a drawing of more would make the slide slow, and goes in as a picture
NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
CHOICE = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
OFFICE_2010 = 'xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"'


def background(colour: str) -> object:
    return parse_xml(f"<p:bgPr {nsdecls('a', 'p')}>{fill(colour)}<a:effectLst/></p:bgPr>")


class Canvas:
    def __init__(self, slide: Slide) -> None:
        self.slide, self.ids = slide, count(2)
        self.tree = slide.shapes.element
        for placeholder in list(slide.placeholders):
            self.tree.remove(placeholder.element)

    def _add(self, markup: str) -> None:
        spaces = f"{nsdecls('a', 'p', 'r')} {omml.NAMESPACE}"
        self.tree.append(parse_xml(f"<p:spTree {spaces}>{markup}</p:spTree>")[0])

    def _named(self, name: str, about: str = "") -> str:
        id_ = next(self.ids)
        return f'<p:cNvPr id="{id_}" name="{name} {id_}" descr="{as_xml(about)}"/>'

    def _shape(
        self, name: str, box: Box, colour: str = "", radius: float = 0, role: str = ""
    ) -> str:
        """Its beginning, which its text may follow."""
        kind = "<p:cNvSpPr/>" if colour or role else '<p:cNvSpPr txBox="1"/>'
        names = f"<p:nvSpPr>{self._named(name)}{kind}<p:nvPr>{role}</p:nvPr></p:nvSpPr>"
        corner = round(100_000 * radius / max(1, min(box.width, box.height)))
        rounded = f'<a:avLst><a:gd name="adj" fmla="val {corner}"/></a:avLst>' if radius else ""
        outline = f'<a:prstGeom prst="{"roundRect" if radius else "rect"}">{rounded}</a:prstGeom>'
        look = f"<a:xfrm>{place(box)}</a:xfrm>{outline}{fill(colour)}"
        return f"<p:sp>{names}<p:spPr>{look}</p:spPr>"

    def panel(self, box: Box, colour: str, radius: float = 0) -> None:
        self._add(self._shape("Panel", box, colour, radius) + "</p:sp>")

    def text(self, box: Box, runs: Sequence[Run], font: float, align: str = "l") -> None:
        if any(run.text for run in runs):
            self._add(f"{self._shape('Text', box)}{body(paragraph(runs, font, align))}</p:sp>")

    def title(self, box: Box, text: str, font: float) -> None:
        shape = self._shape("Title", box, role='<p:ph type="title"/>')
        self._add(f"{shape}{body(paragraph([Run(text, bold=True)], font))}</p:sp>")

    def equation(self, x: float, middle: float, line: Maths, font: float) -> None:
        """It has a box of its own, or LibreOffice would not show it. Other readers get its text."""
        height = (line.height - fitting.AIR) * font  # LibreOffice stretches it to fill its box
        box = Box(x, middle - height / 2, line.width * font, height)
        size, shape = font * line.scale, self._shape("Equation", box)

        def look(bold: bool, name: str = "rPr") -> str:
            return run_look(name, Run("", bold=bold), size, "Cambria Math")

        native = f"<a:p><a14:m>{omml.equation(line.mark, look)}</a14:m></a:p>"
        native = body(native, "none", f"<a:lvl1pPr>{look(False, 'defRPr')}</a:lvl1pPr>")
        text = maths.text(line.mark)
        typed = paragraph([Run(text)], min(font, box.width / (ems(text) + 1)))
        self._add(
            f'<mc:AlternateContent {CHOICE}><mc:Choice {OFFICE_2010} Requires="a14">'
            f"{shape}{native}</p:sp></mc:Choice>"
            f"<mc:Fallback>{shape}{body(typed)}</p:sp></mc:Fallback></mc:AlternateContent>"
        )

    def picture(self, room: Box, drawn: Drawing, largest: float) -> None:
        scale = min(largest, room.width / drawn.width, room.height / drawn.height)
        width, height = drawn.width * scale, drawn.height * scale
        x, y = room.x + (room.width - width) / 2, room.y + (room.height - height) / 2
        if drawn.elements.count("<") <= MOST_SHAPES:
            self._group(Box(x, y, width, height), drawn, scale)
            return
        _, image = self.slide.part.get_or_add_image_part(io.BytesIO(sized.png(drawn)))
        name = self._named("Picture", sized.description(drawn))
        self._add(
            f"<p:pic><p:nvPicPr>{name}<p:cNvPicPr/><p:nvPr/></p:nvPicPr><p:blipFill>"
            f'<a:blip r:embed="{image}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>'
            f"<p:spPr><a:xfrm>{place(Box(x, y, width, height))}</a:xfrm>"
            '<a:prstGeom prst="rect"/></p:spPr></p:pic>'
        )

    def _group(self, box: Box, drawn: Drawing, scale: float) -> None:
        name = self._named("Picture", sized.description(drawn))
        inner = place(box).replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
        self._add(
            f"<p:grpSp><p:nvGrpSpPr>{name}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr><a:xfrm>{place(box)}{inner}</a:xfrm></p:grpSpPr>"
            f"{''.join(Shapes(drawn, box.x, box.y, scale, self._named))}</p:grpSp>"
        )

    def table(self, box: Box, table: FittedTable, heights: Sequence[float], font: float) -> None:
        """What a cell with a formula holds lies over the table, in boxes of its own."""
        widths = [width * font for width in table.widths]
        grid = "".join(f'<a:gridCol w="{emus(width)}"/>' for width in widths)
        rows = "".join(
            f'<a:tr h="{emus(height)}">{_cells(table, i, font)}</a:tr>'
            for i, height in enumerate(heights)
        )
        style = f"<a:tableStyleId>{NO_STYLE}</a:tableStyleId>"
        look = f'<a:tblPr firstRow="{int(table.rows[0].is_head)}">{style}</a:tblPr>'
        self._add(
            f"<p:graphicFrame><p:nvGraphicFramePr>{self._named('Table')}<p:cNvGraphicFramePr/>"
            f"<p:nvPr/></p:nvGraphicFramePr><p:xfrm>{place(box)}</p:xfrm><a:graphic>"
            '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">'
            f"<a:tbl>{look}<a:tblGrid>{grid}</a:tblGrid>{rows}</a:tbl>"
            "</a:graphicData></a:graphic></p:graphicFrame>"
        )
        pad = fitting.PADDING * font
        for row, y, height in zip(table.rows, accumulate([box.y, *heights]), heights, strict=False):
            for cell, x, width in zip(
                row.cells, accumulate([box.x, *widths]), widths, strict=False
            ):
                if any(isinstance(part, Maths) for part in cell):
                    self._stack(Box(x + pad, y, width - 2 * pad, height), cell, font)

    def _stack(self, room: Box, parts: Sequence[Text | Maths], font: float) -> None:
        y = room.y + (room.height - sum(part.height for part in parts) * font) / 2
        for part in parts:
            if isinstance(part, Maths):
                self.equation(room.x, y + part.height * font / 2, part, font)
            else:
                self.text(Box(room.x, y, room.width, part.height * font), part.runs, font)
            y += part.height * font


def _cells(table: FittedTable, i: int, font: float) -> str:
    def rule(side: str, above: int) -> str:
        if not 0 <= above < len(table.rows):
            return ""
        is_parted = any(row.apart for row in table.rows[above + 1 : above + 2])
        colour = LIGHT.ink if table.rows[above].is_head else LIGHT.bar if is_parted else LIGHT.rule
        return f'<a:{side} w="{emus(1 + (colour != LIGHT.rule))}">{fill(colour)}</a:{side}>'

    row, pad, cells = table.rows[i], emus(fitting.PADDING * font), ""
    look = rule("lnT", i - 1) + rule("lnB", i) + fill(palette.GROUND * row.lit)
    look = f'<a:tcPr marL="{pad}" marR="{pad}" marT="0" marB="0" anchor="ctr">{look}</a:tcPr>'
    for cell, centred in zip(row.cells, table.centred, strict=True):
        texts = [part.runs for part in cell if isinstance(part, Text)]
        texts = texts if cell and len(texts) == len(cell) else [()]
        inner = "".join(paragraph(runs, font, "ctr" if centred else "l") for runs in texts)
        cells += f"<a:tc><a:txBody><a:bodyPr/>{inner}</a:txBody>{look}</a:tc>"
    return cells
