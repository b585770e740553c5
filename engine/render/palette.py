"""Colour means class; ink means "current". A class also has a shape, for eyes that miss hues."""

from __future__ import annotations

from dataclasses import dataclass

INK = "#1B2433"
# After the first two, the colours are from Okabe and Ito's set for colour-blind readers.
FILLS = ("#0B69B0", "#F2A93B", "#00805E", "#CC79A7", "#56B4E9", "#B84A00", "#F0E442", "#5A5A66")
TEXTS = ("#FFFFFF", INK, "#FFFFFF", INK, INK, "#FFFFFF", INK, "#FFFFFF")
SHAPES = ("circle", "square", "hexagon")
NO_CLASS = "#C9CFD9"
GROUND = "#F4F2ED"
OFFICE_FONTS = ("Arial", "Microsoft YaHei")  # Office has both, on Windows and on a Mac
FONTS = "'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"


def fill(style: int | None) -> str:
    return NO_CLASS if style is None else FILLS[style % len(FILLS)]


def text_on(style: int | None) -> str:
    return INK if style is None else TEXTS[style % len(TEXTS)]


def shape(style: int | None) -> str:
    return "square" if style is None else SHAPES[style % len(SHAPES)]


def dot_scale(area: float) -> float:
    """A point's width, for its area. None vanishes, and none hides the rest."""
    return min(3.0, max(0.35, float(area**0.5)))


@dataclass(frozen=True)
class Theme:
    ink: str
    soft: str
    bar: str
    rule: str
    paper: str


LIGHT = Theme(INK, "#545E70", "#B4BAC6", "#DEDBD3", "#FFFFFF")
DARK = Theme("#EEF1F5", "#AEB7C6", "#5A6577", "#343E4D", "#1B222D")
