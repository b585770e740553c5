"""All the binary tests of one attribute, with one of them picked out."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..trees.splits import Shape
from ..trees.tree import Node
from .blocks import (
    Bar,
    BarState,
    Block,
    Gaps,
    GridRow,
    Listing,
    Note,
    Options,
    Plot,
    Region,
    Series,
    Strip,
    Thresholds,
)
from .exact import Rows
from .places import Place, index_of, name_of
from .scene import Scene
from .working import Working

MOST_ROWS_IN_STRIP = 20
MOST_STRIP_CHARACTERS = 90
MOST_PLOTTED_CUTS = 300
MOST_OPTIONS = 24
MOST_TIES_NAMED = 9


class CutView:
    def __init__(self, scene: Scene, node: Node, place: Place) -> None:
        assert place.attribute is not None
        self.scene, self.place = scene, place
        self.cuts = scene.tree.cuts(node, place.attribute)
        self.index = index_of(self.cuts, place)
        self.candidate = self.cuts[self.index]
        self.is_best = self.index == self.cuts.best
        self.measure = scene.measure(node, ratio=False)

    def name(self, cut: float | None) -> str:
        return name_of(self.scene.tree, replace(self.place, cut=cut))

    def bar(self, i: int) -> Bar:
        test, score = self.cuts[i], self.measure.of_gain(float(self.cuts.gains[i]))
        state: BarState = "best" if i == self.cuts.best else "plain"
        text = self.scene.number(score)
        return Bar(self.scene.cut_text(test), score, text, state, self.name(test.cut))

    def ties(self) -> tuple[Note, ...]:
        """With two values, either against the rest is the same split, and no tie worth telling."""
        is_threshold = self.candidate.shape is Shape.THRESHOLD
        if (
            not self.is_best
            or len(self.cuts.tied) < 2
            or (len(self.cuts) == 2 and not is_threshold)
        ):
            return ()
        tied = [self.scene.cut_text(self.cuts[i]) for i in self.cuts.tied[:MOST_TIES_NAMED]]
        key = "grow.threshold-tie" if is_threshold else "grow.value-tie"
        return (Note(self.scene.say(key, cuts=tied)),)

    def values(self) -> tuple[Block, ...]:
        """Each value against the rest."""
        if len(self.cuts) == 2:
            return (Note(self.scene.say("grow.two-values"), "aside"),)
        if len(self.cuts) > MOST_OPTIONS:
            return (self._listing(),)
        bars = [self.bar(i) for i in range(len(self.cuts))]
        return (Options(tuple(bars), self.index),)

    def thresholds(self, working: Working) -> tuple[Block, ...]:
        """A bar under each gap if all rows fit in a line; else those near the cut, and a curve."""
        letter = "s" if self.scene.is_regression else "t"
        label = f"{letter} = {self.scene.cut_text(self.candidate)}"
        picker = Thresholds(self._listing(), self.index, label, self.name)
        column, known, cut = working.column, working.known, len(working.parts[0])
        rows = known[np.argsort(column.codes[known.sample.rows], kind="stable")]
        near = rows.sample.rows[max(0, cut - MOST_ROWS_IN_STRIP) : cut + MOST_ROWS_IN_STRIP]
        texts = [text for row in near for text in (column.label(row), self.scene.table.ids[row])]
        widest = max(len(text or "") for text in texts)
        slots = max(2, min(MOST_ROWS_IN_STRIP, MOST_STRIP_CHARACTERS // widest))
        if len(rows) > slots:
            start = max(0, min(cut - slots // 2, len(rows) - slots))
            return (
                picker,
                self._strip(working, rows[start : start + slots], cut - start),
                self._curve(working),
            )
        lower = [test.lower for test in self.cuts]
        after = np.searchsorted(column.values(rows.sample.rows), lower, side="right")
        bars = tuple(self.bar(i) for i in range(len(self.cuts)))
        spare = 196 - 22 * (not rows.is_whole) - 60 * self.scene.is_regression
        return (
            picker,
            self._strip(working, rows, cut),
            Gaps(len(rows), tuple(after.tolist()), bars, self.index, spare),
        )

    def _strip(self, working: Working, rows: Rows, cut: int) -> Strip:
        scene, shown = self.scene, rows.sample.rows
        names = ("R₁", "R₂") if scene.is_regression else ("D⁻", "D⁺")
        left, right = (
            f"{name}  {scene.say('grow.rows', n=len(part))}"
            for name, part in zip(names, working.parts, strict=True)
        )
        chips = tuple(scene.chip(row, rows.weight_of(i)) for i, row in enumerate(shown))
        return Strip(
            chips, tuple(working.column.label(row) or "" for row in shown), cut, (left, right)
        )

    def _curve(self, working: Working) -> Plot:
        """Of very many thresholds, the best of each stretch is drawn, so that no peak is lost."""
        stretches = np.array_split(
            np.arange(len(self.cuts)), min(len(self.cuts), MOST_PLOTTED_CUTS)
        )
        peaks = {int(part[self.cuts.gains[part].argmax()]) for part in stretches}
        drawn = sorted(peaks | {self.index, self.cuts.best})
        tests = self.cuts.some(drawn)
        x = [test.cut or 0.0 for test in tests]
        y = [self.measure.of(test) for test in tests]
        best, current = drawn.index(self.cuts.best), drawn.index(self.index)
        star = f"★ {self.scene.number(y[best])}"
        series = [
            Series("line", x, y, go=[self.name(cut) for cut in x], faint=True),
            Series("mark", [x[best]], [y[best]], texts=[star], go=[self.name(x[best])]),
        ]
        if not self.is_best:
            series.append(
                Series("mark", [x[current]], [y[current]], texts=[self.scene.number(y[current])])
            )
        top = (max(y) or 1.0) * 1.25
        cut = Region((x[current], x[current]), (0.0, y[current]), current=True)
        term = self.scene.term(self.measure.key)
        return Plot(
            working.column.name, term, tuple(series), (cut,), y_range=(0.0, top), height=170
        )

    def _listing(self) -> Listing:
        say, scene = self.scene.say, self.scene

        def row(i: int) -> GridRow:
            bar, counts = self.bar(i), self.cuts[i].counts
            sides = [counts[:1, 0], counts[1:, 0]] if scene.is_regression else counts
            tallies = [
                " : ".join(scene.number(n).rstrip("0").rstrip(".") for n in s) for s in sides
            ]
            star = "★" if bar.state == "best" else ""
            return GridRow((bar.label, *tallies, bar.text, star), i == self.index, bar.go)

        is_threshold = self.candidate.shape is Shape.THRESHOLD
        classes = " : ".join(chip.text for chip in scene.classes[:3])
        signs = "≤>" if is_threshold else "=≠"
        sides = [f"{sign} ({classes})" if 0 < len(scene.classes) <= 3 else sign for sign in signs]
        first = say("grow.threshold") if is_threshold else scene.name(self.candidate.attribute)
        heads = (first, *sides, scene.term(self.measure.key), "")
        return Listing(say("grow.all-thresholds", n=len(self.cuts)), heads, len(self.cuts), row)
