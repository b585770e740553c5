"""Places, colours and text in DrawingML, from the pixels of a 1366 × 768 projector."""

from collections.abc import Sequence
from typing import NamedTuple

from pptx.util import Emu

from .. import palette
from ..layout import fitting
from ..layout.fitting import Run
from ..pictures.svg import as_xml

WIDTH, HEIGHT = 1366, 768
SLIDE_EMUS = Emu(12_192_000), Emu(6_858_000)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def emus(pixels: float) -> Emu:
    return Emu(round(pixels * SLIDE_EMUS[0] / WIDTH))


def _size(font: float) -> int:
    """In hundredths of a point."""
    return max(100, int(emus(font).pt * 10) * 10)


def _colour(name: str, colour: str) -> str:
    return colour and f'<a:{name}><a:srgbClr val="{colour[1:]}"/></a:{name}>'


def fill(colour: str, opacity: float = 1) -> str:
    if colour and opacity < 1:
        faint = f'<a:alpha val="{round(opacity * 100_000)}"/>'
        return f'<a:solidFill><a:srgbClr val="{colour[1:]}">{faint}</a:srgbClr></a:solidFill>'
    return _colour("solidFill", colour) or "<a:noFill/>"


def run_look(name: str, run: Run, font: float, latin: str = palette.OFFICE_FONTS[0]) -> str:
    fonts = f'<a:latin typeface="{latin}"/><a:ea typeface="{palette.OFFICE_FONTS[1]}"/>'
    inner = fill(run.ink) + _colour("highlight", run.fill) + fonts
    return f'<a:{name} sz="{_size(font)}" b="{int(run.bold)}">{inner}</a:{name}>'


def paragraph(runs: Sequence[Run], font: float, align: str = "l") -> str:
    """Its lines are a fixed distance apart, so that no font can make it taller than reckoned."""
    leading = f'<a:lnSpc><a:spcPts val="{_size(font * fitting.LEADING)}"/></a:lnSpc>'
    parts = (
        f"<a:r>{run_look('rPr', r, font)}<a:t>{as_xml(r.text)}</a:t></a:r>" for r in runs if r.text
    )
    end = f'<a:endParaRPr sz="{_size(font)}"/>'
    return f'<a:p><a:pPr algn="{align}">{leading}</a:pPr>{"".join(parts)}{end}</a:p>'


def place(box: Box) -> str:
    x, y, width, height = map(emus, box)
    return f'<a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/>'


def body(inner: str, wrap: str = "square", styles: str = "") -> str:
    flush = 'lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"'
    frame = f'<a:bodyPr wrap="{wrap}" {flush}><a:noAutofit/></a:bodyPr>'
    return f"<p:txBody>{frame}<a:lstStyle>{styles}</a:lstStyle>{inner}</p:txBody>"
