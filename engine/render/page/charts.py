"""Plotly figures for the page. A point's `customdata` is the step that a click on it opens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Any

from ...steps.blocks import Bar, Plot, Ranking, Region, Series, ThresholdBars, Ticks
from ...steps.widths import ems, wrapped
from .. import palette
from ..layout.budget import PROJECTOR, Room
from ..layout.points import uncrowded
from ..palette import Theme, dot_scale

# Plain dictionaries: building graph objects would cost more than all the rest of a step.
Figure = dict[str, Any]

STAGE_WIDTH, PHONE_WIDTH = 800, 340
LABEL_EMS = 18


@dataclass(frozen=True)
class Look:
    theme: Theme
    scale: float = 1.0  # of all type: less in a small window, and more to fill a lecture's screen
    narrow: bool = False  # as on a phone
    room: Room = PROJECTOR

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = 16, *, soft: bool = False) -> dict[str, Any]:
        return {"size": size * self.scale, "color": self.theme.soft if soft else self.theme.ink}

    def layout(self, height: float, **more: Any) -> dict[str, Any]:
        return {
            "template": {},
            "height": self.px(height),
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
            "font": {**self.font(), "family": palette.FONTS},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": False,
            "dragmode": False,
            "hovermode": "closest",
            **more,
        }


def _text(text: str, *, bold: bool = False) -> str:
    """Plotly reads HTML tags, and between two dollar signs it would look for LaTeX."""
    safe = escape(text, quote=False).replace("$", "&#36;")
    return f"<b>{safe}</b>" if bold else safe


def _hidden_axis(low: float, high: float) -> dict[str, Any]:
    return {"range": [low, high], "visible": False, "fixedrange": True}


def _click_targets(bars: Sequence[Bar], **placing: Any) -> dict[str, Any]:
    """Invisible bars of full length, so that a tiny bar is as easy to hit as a tall one."""
    unseen = {"color": "rgba(0,0,0,0)"}
    go = [bar.go for bar in bars]
    return {"type": "bar", "marker": unseen, "customdata": go, "hoverinfo": "none", **placing}


def figure_of(
    chart: ThresholdBars | Ranking | Plot, look: Look, height: float, width: float = STAGE_WIDTH
) -> Figure:
    """For about this size. It follows its box, if that turns out another."""
    width = PHONE_WIDTH if look.narrow else width
    if isinstance(chart, Ranking):
        return _ranking(chart, look, height)
    if isinstance(chart, Plot):
        return _plot(uncrowded(chart, width, height), look, height)
    return _thresholds(chart, look, height, width)


def _thresholds(gaps: ThresholdBars, look: Look, height: float, width: float) -> Figure:
    """Slot i of the strip above is centred on x = i + ½, so a gap is at a whole number."""
    theme, bars, x = look.theme, gaps.bars, list(gaps.after)
    slot = width / gaps.slots
    widest_tick = max(ems(bar.label) for bar in bars) * 16 + 4
    few_ticks = look.narrow or widest_tick >= 3 * slot
    tick_rows = 2 if few_ticks else int(widest_tick // slot) + 1
    crowded = max(ems(bar.text) for bar in bars) * 16 > slot + 4
    top = max(bar.value for bar in bars) or 1.0
    notes = []
    for i, bar in enumerate(bars):
        current, best = i == gaps.current, bar.state == "best"
        tick_row = int(not current) if few_ticks else i % tick_rows
        tick = {"y": 0, "yanchor": "top", "yshift": -look.px(21) * tick_row}
        if current or best or not few_ticks:
            notes.append({"x": x[i], "text": _text(bar.label, bold=current), **tick})
        if current or best or not crowded:
            text = _text(bar.text, bold=current or best)
            notes.append({"x": x[i], "y": bar.value, "text": text, "yanchor": "bottom"})
        if best and not current:
            notes.append({"x": x[i], "y": 0, "text": "★", "yanchor": "bottom"})
    drawn = {
        "type": "bar",
        "x": x,
        "y": [bar.value for bar in bars],
        "width": min(0.6, 60 / slot),
        "marker": {
            "color": [theme.ink if i == gaps.current else theme.bar for i in range(len(bars))],
            "cornerradius": 4,
        },
        "hoverinfo": "skip",
    }
    base = {"type": "line", "x0": 0, "x1": gaps.slots, "y0": 0, "y1": 0}
    layout = look.layout(
        height,
        barmode="overlay",
        xaxis=_hidden_axis(0, gaps.slots),
        yaxis=_hidden_axis(0, top),
        annotations=[{**note, "showarrow": False, "borderpad": 0} for note in notes],
        shapes=[{**base, "line": {"color": theme.bar, "width": 1}}],
    )
    layout["margin"].update(t=look.px(24), b=look.px(21 * tick_rows + 1))
    targets = _click_targets(bars, x=x, y=[top] * len(x), width=1)
    return {"data": [drawn, targets], "layout": layout}


def _ranking(ranking: Ranking, look: Look, height: float) -> Figure:
    theme, first, n = look.theme, ranking.columns[0].bars, len(ranking.columns)
    size = 20 if n == 1 and height / len(first) >= 40 else 17
    y = list(range(len(first)))
    data: list[dict[str, Any]] = []
    layout = look.layout(height, barmode="overlay", annotations=[], shapes=[])
    layout["margin"].update(t=look.px(28) * (n > 1), b=look.px(24) * (n > 1))
    layout["yaxis"] = {
        "range": [len(y) - 0.5, -0.5],
        "tickvals": y,
        "ticktext": [
            "<br>".join(_text(line, bold=bar.state == "best") + " " for line in lines)
            for bar in ranking.columns[-1].bars
            for lines in [wrapped(bar.label, LABEL_EMS)]
        ],
        "tickfont": look.font(size),
        "automargin": True,
        "ticklabeloverflow": "allow",
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
    }
    for i, column in enumerate(ranking.columns):
        axis, bars = "" if i == 0 else str(i + 1), column.bars
        longest = max(ems(bar.text) for bar in bars) + 2
        top = max(bar.value for bar in bars) or 1.0
        if n == 1:  # the longest bar's number stands in the margin
            layout["margin"].update(r=look.px(size * longest))
        else:
            top *= 1 + longest * 0.045 * n * max(1, PROJECTOR.width / look.room.width) ** 2
        layout[f"xaxis{axis}"] = {**_hidden_axis(0, top), "domain": [i / n, (i + 1) / n - 0.02]}
        placing = {"y": y, "orientation": "h", "xaxis": f"x{axis}"}
        fills = {"best": theme.ink, "tied": theme.soft, "greedy": theme.soft, "out": theme.rule}
        data += [
            {
                "type": "bar",
                "x": [bar.value for bar in bars],
                "width": min(0.62, 40 * len(y) / height),
                "marker": {
                    "color": [fills.get(b.state, theme.bar) for b in bars],
                    "cornerradius": 4,
                },
                "hoverinfo": "skip",
                **placing,
            },
            {  # the numbers, clear of the line
                "type": "bar",
                "x": [max(bar.value, column.line[0] if column.line else 0.0) for bar in bars],
                "marker": {"color": "rgba(0,0,0,0)"},
                "text": [_text(bar.marked, bold=bar.state == "best") for bar in bars],
                "textposition": "outside",
                "textfont": look.font(size),
                "constraintext": "none",
                "cliponaxis": False,
                "hoverinfo": "skip",
                **placing,
            },
            _click_targets(bars, x=[top] * len(y), width=1, **placing),
        ]
        on_axis = {"xref": f"x{axis}", "yref": "paper", "showarrow": False}
        if n > 1:
            title = {"x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
            layout["annotations"].append(
                {"text": _text(column.title, bold=True), **title, **on_axis}
            )
        if column.line is not None:
            value, label = column.line
            below = {"x": value, "y": 0, "yanchor": "top", "text": _text(label, bold=True)}
            layout["annotations"].append({**below, **on_axis})
            dashes = {"color": theme.soft, "width": 2, "dash": "dot"}
            ends = {"x0": value, "x1": value, "y0": 0, "y1": 1, "layer": "below"}
            layout["shapes"].append(
                {"type": "line", "xref": f"x{axis}", "yref": "paper", "line": dashes, **ends}
            )
    return {"data": data, "layout": layout}


def _plot(plot: Plot, look: Look, height: float) -> Figure:
    theme = look.theme

    def axis(title: str, span: tuple[float, float] | None, ticks: Ticks) -> dict[str, Any]:
        labels = {"tickvals": [at for at, _ in ticks], "ticktext": [_text(t) for _, t in ticks]}
        return {
            **(labels if ticks else {}),
            "title": {"text": _text(title), "font": look.font(soft=True), "standoff": 6},
            "tickfont": look.font(soft=True),
            "tickangle": 0,
            "range": span,
            "type": "linear",
            "exponentformat": "power",
            "minexponent": 7,
            "automargin": True,
            "fixedrange": True,
            "showgrid": False,
            "zeroline": False,
            "showline": True,
            "linecolor": theme.bar,
        }

    shapes = []
    if plot.handle:
        (x0, y0), (x1, y1) = plot.handle
        line = {"color": theme.ink, "width": 5}
        shapes.append({"type": "line", "line": line, "x0": x0, "y0": y0, "x1": x1, "y1": y1})
    legend = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"}
    layout = look.layout(
        height,
        xaxis=axis(plot.x_title, plot.x_range, plot.x_ticks),
        yaxis=axis(plot.y_title, plot.y_range, plot.y_ticks),
        shapes=shapes,
        showlegend=any(series.name for series in plot.series),
        legend={**legend, "font": look.font(), "itemclick": False, "itemdoubleclick": False},
        hoverdistance=40,
    )
    above = 22 if any(series.texts for series in plot.series) else 8
    layout["margin"].update(l=look.px(_left_margin(plot)), t=look.px(above), r=look.px(12))
    if plot.whole_x:
        layout["xaxis"]["dtick"] = max(1, int(max(max(s.x) for s in plot.series)) // 10)
    data = [*_regions(plot.regions, look), *(_trace(series, look) for series in plot.series)]
    return {"data": data, "layout": layout}


def _left_margin(plot: Plot) -> float:
    """Plotly's own would let long labels run into the axis's title."""
    top = max((abs(y) for series in plot.series for y in series.y), default=0.0)
    labels = [text for _, text in plot.y_ticks] or [f"{min(top, 9e6):,.0f}"]
    return max(66, 36 + 16 * max(map(ems, labels)))


def _regions(regions: Sequence[Region], look: Look) -> Iterator[dict[str, Any]]:
    """One trace for each look, with a gap after each of its polygons; the cuts lie on top."""

    def kind(region: Region) -> tuple[bool, bool, str, float]:
        fill = look.theme.bar if region.style is None else palette.fill(region.style)
        return len(region.corners) == 2, region.current, fill, region.strength

    for (is_cut, current, fill, strength), alike in groupby(sorted(regions, key=kind), kind):
        x, y = zip(*(point for r in alike for point in (*r.corners, (None, None))), strict=True)
        line = {
            "color": look.theme.ink,
            "width": 2 * is_cut,
            "dash": "dash" if current else "solid",
        }
        wash = {} if is_cut else {"fill": "toself", "fillcolor": fill, "opacity": 0.22 * strength}
        plain = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
        yield {**plain, "x": x, "y": y, "line": line, **wash}


def _trace(series: Series, look: Look) -> dict[str, Any]:
    trace = _line_or_points(series, look)
    if series.kind == "ring":
        ring = {"symbol": "circle-open", "line": {"width": 2.5}}
        sizes = [look.px(24 * dot_scale(area)) for area in series.areas] or look.px(24)
        trace["marker"] |= {"size": sizes, "opacity": 1, **ring}
    elif series.kind == "label":
        scale = dot_scale(max(series.areas, default=1.0)) * (0.82 if look.narrow else 1)
        font = look.font(16 * scale, soft=series.faint)
        if series.style is not None and not series.faint:
            font["color"] = palette.text_on(series.style)
        seen = 0 if series.style is None else 0.3 if series.faint else 1
        trace["marker"] |= {"size": look.px(29 * scale), "opacity": seen}
        trace["text"] = [_text(text, bold=not series.faint) for text in series.texts]
        trace |= {"textposition": "middle center", "textfont": font, "hoverinfo": "none"}
    return trace


def _line_or_points(series: Series, look: Look) -> dict[str, Any]:
    plain = look.theme.soft if series.faint else look.theme.ink
    colour = plain if series.style is None else palette.fill(series.style)
    is_line = series.kind in ("line", "steps")
    mode = (
        "markers"
        if not is_line
        else "lines+markers"
        if len(series.x) <= 30 and (series.go or series.name)
        else "lines"
    )
    shape = "circle" if series.style is None else palette.shape(series.style)
    size = {"mark": 14, "points": 13 if len(series.x) <= 40 else 8}.get(series.kind, 7)
    return {
        "type": "scatter",
        "x": list(series.x),
        "y": list(series.y),
        "name": _text(series.name),
        "showlegend": bool(series.name),
        "mode": mode + "+text" * bool(series.texts),
        "line": {
            "color": colour,
            "width": 2.5,
            "shape": "hv" if series.kind == "steps" else "linear",
            "dash": "dot" if series.dashed else "solid",
        },
        "marker": {
            "color": colour,
            "size": [look.px(size * dot_scale(area)) for area in series.areas] or look.px(size),
            "line": {"width": 0},
            "symbol": shape,
            "opacity": 0.3 if series.faint and not is_line else 0.85 if series.areas else 1,
        },
        "text": [_text(text, bold=series.kind == "mark") for text in series.texts],
        "textposition": "top center",
        "textfont": look.font(),
        "cliponaxis": False,
        "customdata": list(series.go),
        "hoverinfo": "x+y" if series.go else "skip",
    }
