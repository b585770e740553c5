"""A drawing as a group of PowerPoint's own shapes, which stay sharp and can be edited.

It reads the few elements of SVG that pictures/ writes.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping

from lxml import etree

from ...steps.widths import ems
from ..layout.fitting import LEADING, Run
from ..pictures.svg import Drawing
from .markup import Box, body, emus, fill, paragraph, place

ALIGN = {"start": ("l", 0.0), "middle": ("ctr", 0.5), "end": ("r", 1.0)}
DEGREE = 60_000

Attributes = Mapping[str, str]


class Shapes:
    """`named` gives a new shape's name and id. The drawing's corner is at `x`, `y`."""

    def __init__(
        self, drawn: Drawing, x: float, y: float, scale: float, named: Callable[[str], str]
    ):
        self.drawn = drawn
        self.corner = x, y
        self.scale = scale
        self.named = named

    def __iter__(self) -> Iterator[str]:
        for element in etree.fromstring(f"<g>{self.drawn.elements}</g>").iter():
            if element.tag != "g":
                look = {**element.getparent().attrib, **element.attrib}
                yield getattr(self, f"_{element.tag}")(look, element.text or "")

    def _box(self, look: Attributes, x: float, y: float, width: float, height: float) -> Box:
        across, down = _numbers(look.get("transform", "0 0"))
        left = self.corner[0] + (x + across) * self.scale
        top = self.corner[1] + (y + down) * self.scale
        return Box(left, top, width * self.scale, height * self.scale)

    def _shape(self, box: Box, outline: str, look: Attributes, text: str = "") -> str:
        inside = fill(_colour(look.get("fill")), float(look.get("fill-opacity", 1)))
        width = emus(float(look.get("stroke-width", 0)) * self.scale)
        dashes = '<a:prstDash val="sysDash"/>' * ("stroke-dasharray" in look)
        line = f'<a:ln w="{width}">{fill(_colour(look.get("stroke")))}{dashes}<a:round/></a:ln>'
        names = f"<p:nvSpPr>{self.named('Shape')}<p:cNvSpPr/><p:nvPr/></p:nvSpPr>"
        shape = f"<a:xfrm>{place(box)}</a:xfrm>{outline}{inside}{line}"
        return f"<p:sp>{names}<p:spPr>{shape}</p:spPr>{text}</p:sp>"

    def _rect(self, look: Attributes, _: str) -> str:
        x, y, width, height, radius = (float(look[k]) for k in ("x", "y", "width", "height", "rx"))
        corner = min(50_000, round(100_000 * radius / max(1, min(width, height))))
        box = self._box(look, x, y, width, height)
        return self._shape(box, _preset("roundRect", adj=corner), look)

    def _circle(self, look: Attributes, _: str) -> str:
        """A wedge, which is one dash of a stroke as wide as its disc's radius."""
        x, y, half = (float(look[k]) for k in ("cx", "cy", "r"))
        length, round_trip = _numbers(look["stroke-dasharray"])
        start = -float(look["stroke-dashoffset"])
        first, last = (
            round(360 * DEGREE * (at / round_trip % 1)) for at in (start, start + length)
        )
        is_whole = math.isclose(length, round_trip)
        outline = _preset("ellipse") if is_whole else _preset("pie", adj1=first, adj2=last)
        box = self._box(look, x - 2 * half, y - 2 * half, 4 * half, 4 * half)
        return self._shape(box, outline, {"fill": look["stroke"]}) if length else ""

    def _path(self, look: Attributes, _: str) -> str:
        numbers = _numbers(look["d"])
        xs, ys = numbers[::2], numbers[1::2]
        left, top = min(xs), min(ys)
        box = self._box(look, left, top, max(xs) - left, max(ys) - top)
        start, *points = (
            f'<a:pt x="{emus((x - left) * self.scale)}" y="{emus((y - top) * self.scale)}"/>'
            for x, y in zip(xs, ys, strict=True)
        )
        name, each = ("cubicBezTo", 3) if "C" in look["d"] else ("lnTo", 1)
        steps = "".join(
            f"<a:{name}>{''.join(points[i : i + each])}</a:{name}>"
            for i in range(0, len(points), each)
        )
        size = f'w="{max(1, emus(box.width))}" h="{max(1, emus(box.height))}"'
        end = "<a:close/>" * bool(_colour(look.get("fill")))
        path = f"<a:path {size}><a:moveTo>{start}</a:moveTo>{steps}{end}</a:path>"
        return self._shape(box, f"<a:custGeom><a:pathLst>{path}</a:pathLst></a:custGeom>", look)

    def _text(self, look: Attributes, words: str) -> str:
        align, before = ALIGN[look.get("text-anchor", "middle")]
        font = float(look.get("font-size", self.drawn.font))
        width, height = ems(words) * font, LEADING * font
        x, y = float(look["x"]) - before * width, float(look["y"]) - height / 2
        run = Run(words, _colour(look["fill"]), bold="font-weight" in look)
        text = body(paragraph([run], font * self.scale, align), "none")
        box = self._box(look, x, y, width, height)
        return self._shape(box, _preset("rect"), {}, text) if words else ""


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def _colour(colour: str | None) -> str:
    return "" if colour in (None, "none") else colour or ""


def _preset(name: str, **handles: int) -> str:
    values = "".join(f'<a:gd name="{k}" fmla="val {value}"/>' for k, value in handles.items())
    return f'<a:prstGeom prst="{name}"><a:avLst>{values}</a:avLst></a:prstGeom>'
