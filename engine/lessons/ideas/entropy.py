"""Why entropy: it counts the yes-or-no questions that a guess takes, and sees what errors miss."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from string import ascii_uppercase
from typing import ClassVar

import numpy as np

from ...maths.formula import Equation, Log, Share, minus, negative
from ...maths.marks import Words
from ...maths.numbers import Rounding
from ...steps import blocks as b
from ...steps.blocks import Chip, DrawnNode, Series
from ...tables.table import Column, Table
from ...trees.criteria import CRITERIA
from ...trees.sample import Sample
from ...wording import Voice
from ..plane import box, edges
from ..telling.criteria import CRITERION_TELLINGS
from ..telling.notation import Notation
from ..telling.rows import Rows, shares_among
from ..telling.working import Equations
from .idea import MOVE, Idea, Told
from .pictures import panel

TWO, EIGHT, UNEVEN = (4, 4), (1,) * 8, (4, 2, 1, 1)  # how many balls there are of each letter
BALLS = 10
BLIND = ((7, 3), (3, 0), (4, 3))  # a node, and its two branches
MEASURES = ("error", "entropy")


def _rows(counts: Sequence[int]) -> Rows:
    letters = ascii_uppercase[: len(counts)]
    table = Table(letters, None, (), Column("", np.arange(len(counts)), letters))
    return Rows(Sample(table, np.arange(len(counts)), np.array(counts, dtype=float)))


def _entropy(counts: Sequence[int], say: Voice) -> Equation:
    return CRITERION_TELLINGS["entropy"].impurity(_rows(counts), "D", Notation(say.book))


def _questions(share: Share, say: Voice) -> Equation:
    return Equation(Words(say("idea.entropy-questions")), negative(Log(share)))


def _balls(counts: Sequence[int]) -> b.Chips:
    return b.Chips(
        tuple(Chip(ascii_uppercase[k], k) for k, n in enumerate(counts) for _ in range(n))
    )


def _bag(counts: Sequence[int], say: Voice) -> b.Ledger:
    return b.Ledger(None, (), (b.LedgerLine(say("idea.entropy-bag"), _balls(counts)),))


def _halves(counts: Sequence[int], letters: range, say: Voice) -> tuple[str, range, range]:
    """The question that halves these letters' balls; the letters of a yes, and of a no."""
    sums = list(accumulate(counts[k] for k in letters))
    half = sums.index(sums[-1] // 2) + 1
    first, last = ascii_uppercase[letters[0]], ascii_uppercase[letters[half - 1]]
    asked = say("idea.ask", test=first if half == 1 else f"{first}–{last}")
    return asked, letters[:half], letters[half:]


def _guessing(counts: Sequence[int], drawn: int, say: Voice) -> b.TreeView:
    """With the way to the letter that was `drawn` lit."""
    nodes: list[DrawnNode] = []

    def add(letters: range, branch: str) -> int:
        id_ = len(nodes)
        node = DrawnNode("leaf", ascii_uppercase[letters[0]], branch, branch, lit=drawn in letters)
        nodes.append(replace(node, style=letters[0], current=node.lit))
        if len(letters) > 1:
            asked, yes, no = _halves(counts, letters, say)
            children = (add(yes, say("idea.yes")), add(no, say("idea.no")))
            nodes[id_] = replace(node, kind="test", label=asked, children=children)
        return id_

    add(range(len(counts)), "")
    return b.TreeView(nodes.__getitem__)


def _halving(counts: Sequence[int], drawn: int, say: Voice) -> b.Plot:
    """A line of balls for the bag, and one after each answer. Those ruled out are faint."""
    left, lines = range(len(counts)), {say("idea.entropy-bag"): range(len(counts))}
    while len(left) > 1:
        asked, yes, no = _halves(counts, left, say)
        left = yes if drawn in yes else no
        lines[f"{asked} {say('idea.yes' if left is yes else 'idea.no')}"] = left
    starts = [0, *accumulate(counts)]
    series, regions = [], []
    for line, letters in enumerate(lines.values()):
        span = (starts[letters.start], starts[letters.stop])
        regions.append(b.Region(box(span, (-line - 0.42, -line + 0.42)), strength=1.6))
        for k, n in enumerate(counts):
            x, texts = [starts[k] + i + 0.5 for i in range(n)], [ascii_uppercase[k]] * n
            series.append(
                Series(
                    "label", x, [-line] * n, "", k, texts, faint=k not in letters, areas=[1.3] * n
                )
            )
    plot = b.Plot("", "", tuple(series), tuple(regions), (0, starts[-1]), (0.5 - len(lines), 0.5))
    return replace(
        plot, x_ticks=((0, ""),), y_ticks=tuple((-i, text) for i, text in enumerate(lines))
    )


def _areas(counts: Sequence[int], say: Voice) -> b.Plot:
    """For each letter, a box as wide as its share and as tall as its questions."""
    whole, regions, series = sum(counts), list[b.Region](), []
    ticks = []
    for k, (n, end) in enumerate(zip(counts, accumulate(counts), strict=True)):
        if n:
            middle, height = (end - n / 2) / whole, math.log2(whole / n)
            corners = box(((end - n) / whole, end / whole), (0, height))
            regions += [b.Region(corners, k, strength=2.2), *edges(corners)]
            series.append(
                Series("label", [middle], [height + 0.35], style=k, texts=[ascii_uppercase[k]])
            )
            ticks.append((middle, f"{n}/{whole}"))
    mean = _entropy(counts, say).value
    name = say("idea.entropy-mean", value=Rounding(say.digits)(mean))
    series.append(Series("line", [0, 1], [mean, mean], name, dashed=True))
    titles = (say("idea.entropy-share"), say("idea.entropy-height"))
    plot = b.Plot(*titles, tuple(series), tuple(regions), (0, 1), (0, 4))
    return replace(plot, x_ticks=tuple(ticks), y_ticks=tuple((n, str(n)) for n in range(4)))


def _curve(measure: str, say: Voice, *, faint: bool = False) -> Series:
    p = np.linspace(0, 1, 201)
    y = CRITERIA[measure].impurity(np.array([p, 1 - p])).tolist()
    return Series("line", p.tolist(), y, say(f"term.{measure}"), faint=faint, dashed=faint)


def _split(measure: str, say: Voice) -> Equations:
    whole, *parts = map(_rows, BLIND)
    telling = CRITERION_TELLINGS[measure]
    return Equations(telling, Notation(say.book), whole, parts, whole, whole[:0], test="a")


def _fall(measure: str, say: Voice) -> Equation:
    split = _split(measure, say)
    difference = minus(split.before.result(), split.weighed)
    return Equation(Words(say("idea.entropy-fall")), difference, measure)


def _told(left: b.Block, right: Sequence[b.Block], **numbers: object) -> Told:
    return Told(panel(left), right, ("", ()), numbers)


def _worked(say: Voice, *lines: Equation, symbols: bool = False) -> b.Formulas:
    return b.Formulas(
        tuple(line.written(Rounding(say.digits), symbols=symbols, boxed=True) for line in lines)
    )


class WhyEntropy(Idea):
    key = "entropy"
    order = ("two", "eight", "uneven", "average", "mix", "blind", "bend")
    values = tuple(map(str, range(BALLS + 1)))
    moving: ClassVar = {"mix": "7"}
    cover = "average"
    onward = "grow?data=watermelon-2.0&at=r"
    terms = ("entropy", "conditional-entropy", "split-information", "gini", "error", "error-fall")

    def _even(self, counts: Sequence[int], drawn: int, say: Voice) -> Told:
        line = _questions(shares_among(_rows(counts).by_class)[0], say)
        formula = line.written(Rounding(say.digits), boxed=True, ending="in-full")
        right = (_halving(counts, drawn, say), b.Formulas((formula,)))
        return _told(_guessing(counts, drawn, say), right, n=round(line.value), kinds=len(counts))

    def two(self, say: Voice, _: str) -> Told:
        return self._even(TWO, 1, say)

    def eight(self, say: Voice, _: str) -> Told:
        return self._even(EIGHT, 5, say)

    def uneven(self, say: Voice, _: str) -> Told:
        lines = (
            b.LedgerLine(
                ascii_uppercase[k],
                b.Chips((Chip(ascii_uppercase[k], k),) * UNEVEN[k]),
                formulas=(_questions(share, say).written(Rounding(say.digits), ending="in-full"),),
            )
            for k, share in enumerate(shares_among(_rows(UNEVEN).by_class))
        )
        return _told(_guessing(UNEVEN, 0, say), [b.Ledger(None, (), tuple(lines))])

    def average(self, say: Voice, _: str) -> Told:
        line = _entropy(UNEVEN, say)
        whole, number = sum(UNEVEN), Rounding(say.digits)
        rows = (
            (Chip(ascii_uppercase[k], k), f"{n}/{whole}", f"{height:g}", number(n / whole * height))
            for k, n in enumerate(UNEVEN)
            for height in [math.log2(whole / n)]
        )
        heads = (say(f"idea.entropy-{key}") for key in ("share", "questions", "area"))
        right = (b.grid(("", *heads), *rows), _worked(say, line, symbols=True))
        return _told(_areas(UNEVEN, say), right, value=Rounding(say.digits)(line.value))

    def mix(self, say: Voice, value: str) -> Told:
        counts = (int(value), BALLS - int(value))
        line, shares = _entropy(counts, say), np.arange(BALLS + 1) / BALLS
        heights = CRITERIA["entropy"].impurity(np.array([shares, 1 - shares])).tolist()
        series = (
            replace(_curve("entropy", say), name=""),
            Series(
                "points", shares.tolist(), heights, faint=True, go=[MOVE + v for v in self.values]
            ),
            Series(
                "mark", [counts[0] / BALLS], [line.value], texts=[Rounding(say.digits)(line.value)]
            ),
        )
        titles = (say("idea.entropy-share-of-a"), say("term.entropy"))
        plot = b.Plot(*titles, series, (), (-0.04, 1.04), (0, 1.1))
        told = _told(
            plot,
            (_bag(counts, say), _areas(counts, say), _worked(say, line)),
            a=counts[0],
            b=counts[1],
            value=Rounding(say.digits)(line.value),
        )
        return told._replace(
            ending="-pure" if 0 in counts else "-even" if counts[0] == counts[1] else ""
        )

    def blind(self, say: Voice, _: str) -> Told:
        def drawn(i: int) -> DrawnNode:
            if i == 0:
                return DrawnNode("test", say("idea.entropy-test"), children=(1, 2))
            mix = b.Mix(tuple((k, n / sum(BLIND[i])) for k, n in enumerate(BLIND[i]) if n))
            answer = say("idea.yes" if i == 1 else "idea.no")
            return DrawnNode("mix", " : ".join(map(str, BLIND[i])), answer, answer, mix=mix)

        labels = (say("idea.entropy-bag"), say("idea.yes"), say("idea.no"))
        lines = (
            b.LedgerLine(label, _balls(counts), note=say("idea.entropy-wrong", n=min(counts)))
            for label, counts in zip(labels, BLIND, strict=True)
        )
        right = (b.Ledger(None, (), tuple(lines)), _worked(say, _fall("error", say)))
        return _told(b.TreeView(drawn), right, n=min(BLIND[0]))

    def bend(self, say: Voice, _: str) -> Told:
        """A chord joins the two branches. At the node's own share, its height is what remains."""
        here, *ends = (a / (a + other) for a, other in BLIND)
        series = [_curve("entropy", say), _curve("error", say, faint=True)]
        for measure in MEASURES:
            split, fall = _split(measure, say), _fall(measure, say)
            heights = [line.value for line in split.branches.values()]
            drop = [split.before.value, split.remaining.value]
            series += [
                Series("line", ends, heights, style=2),
                Series(
                    "points", ends, heights, style=2, texts=[f"{a} : {n}" for a, n in BLIND[1:]]
                ),
                Series("line", [here, here], drop, style=5),
                Series("mark", [here], drop[:1], texts=[Rounding(say.digits)(fall.value)]),
            ]
        plot = b.Plot(say("idea.entropy-share-of-a"), "", tuple(series), (), (0.3, 1.06), (0, 1.1))
        falls = [_fall(measure, say) for measure in MEASURES]
        return _told(plot, [_worked(say, *falls)], value=Rounding(say.digits)(falls[1].value))
