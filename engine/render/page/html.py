"""Blocks as HTML, for the page, a notebook and a handout alike. blocks.css styles them."""

from __future__ import annotations

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import zip_longest
from pathlib import Path

from ...maths.formula import Formula
from ...steps.blocks import (
    Bar,
    Block,
    Cell,
    Chip,
    Chips,
    Formulas,
    Grid,
    Ledger,
    LedgerLine,
    Listing,
    Mix,
    Note,
    Options,
    Panel,
    Plot,
    Ranking,
    Scoreboard,
    Slide,
    Strip,
    ThresholdBars,
    Thresholds,
    TreeView,
)
from ...wording import Voice
from .. import maths, palette
from ..layout.budget import UPRIGHT_EMS, lie_down, weight_lines
from ..layout.tree_layout import Area, lay_out
from ..pictures.svg import tree_drawing
from ..pictures.svg_charts import plot_drawing
from ..plain import on_paper, plain
from .typeset import typeset

MOST_CLASSES_BESIDE_WORKING = 2


@cache
def stylesheet(*names: str) -> str:
    """These of this folder's style sheets; with none named, that of the blocks."""
    files = (Path(__file__).with_name(f"{name}.css") for name in names or ("blocks",))
    return "".join(file.read_text(encoding="utf-8") for file in files)


@cache
def script(name: str) -> str:
    return Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8")


def escape(text: str) -> str:
    return html.escape(text).replace("\n", "&#10;")


def tag(name: str, classes: str, inner: str = "", /, **attributes: object) -> str:
    """`inner` is HTML already. An attribute that is None or empty is left out."""
    listed = f' class="{escape(classes)}"' if classes else ""
    for key, value in attributes.items():
        if value not in (None, ""):
            listed += f' {key.replace("_", "-")}="{escape(str(value))}"'
    return f"<{name}{listed}>{inner}</{name}>"


def div(classes: str, inner: str = "", **attributes: object) -> str:
    return tag("div", classes, inner, **attributes)


def _classes(kinds: Mapping[str, object]) -> str:
    return " ".join(kind for kind, applies in kinds.items() if applies)


def page_head(title: str, styles: str, say: Voice) -> str:
    """Of a file that needs nothing else."""
    return (
        f'<!DOCTYPE html>\n<html lang="{say.language}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title><style>{styles}</style></head>\n"
    )


def _colours(style: int | None) -> str:
    return f"--fill:{palette.fill(style)};--on:{palette.text_on(style)}"


@lru_cache(maxsize=1024)
def chip(chip_: Chip) -> str:
    weight = tag("small", "", escape("×" + chip_.weight)) if chip_.weight else ""
    return tag(
        "span",
        f"ss-chip ss-{palette.shape(chip_.style)}" + " ss-hollow" * chip_.hollow,
        escape(chip_.text) + weight,
        style=_colours(chip_.style),
        data_row=chip_.row,
        data_tip=chip_.tip,
    )


def chips(rows: Chips | Mix) -> str:
    if isinstance(rows, Mix):
        parts = (tag("i", "", style=f"{_colours(s)};width:{share:.1%}") for s, share in rows.parts)
        return div("ss-mix", "".join(parts))
    more = tag("span", "ss-soft", f"+{rows.more}") if rows.more else ""
    return div("ss-chips", "".join(map(chip, rows.chips)) + more)


def legend(step: Slide) -> str:
    target, classes = step.legend
    if not classes:
        return ""
    keys = (tag("span", "", chip(Chip("", key.style)) + escape(key.text)) for key in classes)
    return div("ss-legend", tag("span", "", escape(target)) + "".join(keys))


def panel_head(panel: Panel) -> str:
    if not panel.title:
        return ""
    return div(
        "ss-head", tag("b", "", escape(panel.title)) + tag("span", "ss-soft", escape(panel.hint))
    )


@dataclass(frozen=True)
class Writer:
    """A `live` writer adds what only the page can act on: links to steps, and notes on terms."""

    say: Voice
    live: bool = False
    own_maths: bool = False  # formulas are set by maths.css, as live ones are, and not in MathML
    width: float = UPRIGHT_EMS * 16  # that small bars have to stand in

    def block(self, block: Block) -> str:
        match block:
            case Note(text, tone):
                return div(f"ss-note ss-{tone}", escape(text))
            case Formulas(formulas):
                return self.band(formulas)
            case Ledger():
                return self.ledger(block)
            case Grid():
                return self.grid(block)
            case Scoreboard(bars, top):
                return self.columns(bars, top)
            case Options(bars, current):
                return div(
                    "ss-options", "".join(self.option(b, i == current) for i, b in enumerate(bars))
                )
            case Strip():
                return self.strip(block)
            case Ranking():
                return self.ranking(block)
            case Plot():
                return div("ss-figure", plot_drawing(block, 720, 360).svg)
            case TreeView():
                return div("ss-figure", tree_drawing(lay_out(block, Area(640, 420))).svg)
            case ThresholdBars(bars=bars):
                return self.columns(bars, max(bar.value for bar in bars), "ss-gaps")
            case Thresholds() | Listing():
                return "".join(map(self.block, plain(block)))

    def go(self, name: str) -> dict[str, object]:
        return {"data_go": name, "role": "link", "tabindex": 0} if self.live and name else {}

    def term(self, key: str | None, text: str = "") -> str:
        """A term that opens its note."""
        if key is None:
            return escape(text)
        name = escape(text or self.say(f"term.{key}"))
        return (
            tag("button", "ss-term", name, data_act="menu", data_with=f"term-{key}")
            if self.live
            else name
        )

    def formula(self, formula: Formula) -> str:
        if not (self.live or self.own_maths):
            return div("ss-formula", " ".join(map(maths.mathml, (formula.name, *formula.sides))))
        marks, label = maths.in_line(formula), self.say("app.copy-latex")
        math = tag("span", "ss-math", typeset(formula), role="math", aria_label=maths.text(marks))
        copy = tag("button", "ss-copy", data_act="copy", data_with=maths.latex(marks), title=label)
        return div("ss-formula", math + copy * self.live)

    def band(self, formulas: Iterable[Formula]) -> str:
        rows = (div("ss-caption", self.term(f.term)) + self.formula(f) for f in formulas)
        return div("ss-band", "".join(rows))

    def ledger(self, ledger: Ledger) -> str:
        n = len(ledger.classes)
        most = max(len(line.formulas) for line in ledger.lines)
        stacked = n > MOST_CLASSES_BESIDE_WORKING and most > 0
        head = ""
        if ledger.heads is not None:
            label, rows, working = ledger.heads
            cells = [escape(text) for text in (label, rows)]
            names = "".join(div("ss-count", escape(key.text)) for key in ledger.classes)
            last = "" if stacked else div("", self.term(ledger.term, working))
            head = div("ss-line ss-heads", "".join(div("", cell) for cell in cells) + names + last)
        lines = "".join(self.line(line, ledger) for line in ledger.lines)
        classes = "ss-ledger" + " ss-stacked" * stacked + " ss-bare" * (ledger.heads is None)
        worked = most > 0 or any(line.note for line in ledger.lines)
        tracks = "max-content " * n + ("" if stacked else "auto" if worked else "0")
        shape = f"--counts:{tracks};--lines:{len(ledger.lines)}"
        return div(classes + " ss-worked" * worked, head + lines, style=shape)

    def line(self, line: LedgerLine, ledger: Ledger) -> str:
        cells = [div("ss-label", escape(line.label)), div("ss-rows", chips(line.rows))]
        for key, count, rows in zip_longest(
            ledger.classes, line.counts, line.counted, fillvalue=""
        ):
            assert isinstance(key, Chip)
            name = tag("small", "", escape(key.text)) if ledger.heads is None else ""
            classes = "ss-count ss-zero" if count == "0" else "ss-count"
            cells.append(div(classes, name + count, data_counts=rows))
        note = div("ss-soft", escape(line.note)) if line.note else ""
        cells.append(div("ss-work", "".join(map(self.formula, line.formulas)) + note))
        return div("ss-line" + " ss-apart" * line.apart, "".join(cells))

    def cell(self, cell: Cell) -> str:
        match cell:
            case Chip():
                return chip(cell)
            case Chips():
                return chips(cell)
            case Formula():
                return self.formula(cell)
            case str():
                return escape(cell)

    def grid(self, grid: Grid) -> str:
        def cells(name: str, inner: Iterable[str]) -> str:
            marked = {grid.marked: "ss-marked"}
            return "".join(tag(name, marked.get(i, ""), text) for i, text in enumerate(inner))

        head = tag("tr", "", cells("th", map(escape, grid.heads)))
        rows = (
            tag(
                "tr",
                "ss-lit" if row.lit else "ss-apart" if row.apart else "",
                cells("td", map(self.cell, row.cells)),
                data_row=row.row,
                **self.go(row.go),
            )
            for row in grid.rows
        )
        inner = tag("thead", "", head) * any(grid.heads) + tag("tbody", "", "".join(rows))
        of_rows = grid.rows and grid.rows[0].row is not None
        kinds = {
            "ss-grid": True,
            "ss-compact": grid.compact,
            "ss-data": of_rows,
            "ss-across": grid.across,
        }
        return div(_classes(kinds), tag("table", "", inner))

    def columns(self, bars: Sequence[Bar], top: float, classes: str = "") -> str:
        """Upright bars; they lie down when their names are too long to stand side by side."""
        lying = not classes and lie_down(bars, self.width)
        drawn = (
            div(
                f"ss-column ss-{bar.state}",
                div("ss-plot", tag("span", "", escape(bar.text)) + tag("i", ""))
                + div("ss-name", escape(bar.label)),
                style=f"--size:{bar.value / (top or 1):.3f}",
                **self.go(bar.go),
            )
            for bar in bars
        )
        return div(f"ss-columns {classes}" + " ss-lying" * lying, "".join(drawn))

    def ranking(self, ranking: Ranking) -> str:
        parts = []
        for column in ranking.columns:
            marked = [replace(b, text=b.marked) for b in column.bars]
            title = escape(column.title + (f" ({column.line[1]})" if column.line else ""))
            top = max(bar.value for bar in column.bars)
            parts.append(
                div("", div("ss-soft", title) + self.columns(marked, top, "ss-lying ss-long"))
            )
        return div("ss-ranking", "".join(parts))

    def option(self, bar: Bar, current: bool) -> str:
        inner = f"{escape(bar.label)} {tag('b', '', escape(bar.text))}" + " ★" * (
            bar.state == "best"
        )
        return div("ss-option" + " ss-current" * current, inner, **self.go(bar.go))

    def strip(self, strip: Strip) -> str:
        n, sides, shape = len(strip.chips), "", f"--slots:{len(strip.chips)}"
        if strip.cut is not None:
            spans = zip(strip.sides, (strip.cut, n - strip.cut), strict=True)
            sides = "".join(
                div("ss-side", tag("span", "", escape(t)), style=f"grid-column:span {k}")
                for t, k in spans
            )
            shape += f";--cut:{strip.cut + 1}"
        slots = (
            chip(replace(row, weight=""))
            + div("ss-value", escape(value))
            + (row.weight and div("ss-soft", escape("×" + row.weight)))
            for row, value in zip(strip.chips, strip.values, strict=True)
        )
        inner = sides + "".join(div("ss-slot", slot) for slot in slots)
        kinds = {"ss-strip": True, "ss-cut": sides, "ss-in-turns": weight_lines(strip) > 1}
        return div(_classes(kinds), inner, style=shape)

    def step(self, step: Slide) -> str:
        """A step as a section of a document."""
        where = tag("span", "ss-soft", escape(step.where))
        parts = "".join(div("", "".join(map(self.panel, side))) for side in on_paper(step))
        heading = tag("h3", "", f"{where} {escape(step.headline)}")
        heading += self.block(Note(step.lead, "verdict")) if step.lead else ""
        return tag("section", "ss-step", heading + div("ss-pair" * (step.layout == "pair"), parts))

    def panel(self, panel: Panel) -> str:
        return panel_head(replace(panel, hint="")) + "".join(map(self.block, panel.blocks))


def fragment(steps: Sequence[Slide], say: Voice) -> str:
    """For a notebook: a few steps, with the styles that they need."""
    body = legend(steps[0]) + "".join(Writer(say).step(step) for step in steps)
    return f"<style>{stylesheet()}</style>{div('ss ss-paper', body)}"
