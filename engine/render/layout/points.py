"""Where a plot's points fall, and which of their labels there is room for."""

from collections.abc import Sequence
from dataclasses import replace

from ...steps.blocks import Plot, Series
from ...steps.widths import ems

FONT, LINE = 16, 13  # the size of a label, and the height of its letters
AXES = 80, 80  # the most that the axes and the key take of the width and the height

Span = tuple[float, float]


def span_of(values: Sequence[float], given: Span | None) -> Span:
    low, high = min(values, default=0.0), max(values, default=1.0)
    margin = (high / 20 - low / 20) or abs(high) / 20 or 1.0
    return given or (low - margin, high + margin)


def uncrowded(plot: Plot, width: float, height: float) -> Plot:
    """Without any point's label that would print over another. Marks keep theirs first."""
    if not any(series.texts for series in plot.series):
        return plot
    across = _pixels([x for s in plot.series for x in s.x], plot.x_range, width - AXES[0])
    up = _pixels([y for s in plot.series for y in s.y], plot.y_range, height - AXES[1])
    taken: list[tuple[float, float, float]] = []

    def kept(x: float, y: float, text: str) -> str:
        x, y, half = x * across, y * up, ems(text) * FONT / 2
        if not text or any(abs(x - a) < half + h and abs(y - b) < LINE for a, b, h in taken):
            return ""
        taken.append((x, y, half))
        return text

    series: list[Series] = list(plot.series)
    for i in sorted(range(len(series)), key=lambda i: series[i].kind != "mark"):
        if (own := series[i]).texts and own.kind != "label":  # such a label is the point itself
            series[i] = replace(own, texts=list(map(kept, own.x, own.y, own.texts)))
    return replace(plot, series=tuple(series))


def _pixels(values: Sequence[float], given: Span | None, size: float) -> float:
    """To each unit."""
    low, high = span_of(values, given)
    return max(size, 1) / 2 / (abs(high / 2 - low / 2) or 1)
