"""The steps about a node as a whole: its impurity, its split, its leaf, and the finished tree."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ..trees.criteria import GINI
from ..trees.rules import TIE, Stop
from ..trees.tree import Node
from . import j48_notes
from .blocks import Band, Block, Chip, Grid, GridRow, Ledger, Line, Listing, Note, Panel
from .branches import MOST_LINES, side_by_side
from .exact import Rows
from .formula import (
    ONE,
    Count,
    Equation,
    Formula,
    Log,
    Named,
    Power,
    Sum,
    Times,
    add,
    minus,
    shares_of,
)
from .marks import Stressed, Words
from .names import path_name
from .numbers import in_full
from .scene import Scene
from .working import Working, impurity, mean

MOST_CHIPS_AT_NODE = 40
MOST_SHARED_ROWS = 8
MOST_OUTCOMES = 10
MOST_CONDITIONS = 12


@dataclass(frozen=True)
class Content:
    """The working of one step, before the tree is put beside it."""

    headline: str
    question: str
    panel: Panel
    trial: Working | None = None


def node_content(scene: Scene, node: Node) -> Content:
    say, rows = scene.say, scene.rows(node)
    whole = impurity(rows, "D", scene.notation)
    if scene.is_regression:
        blocks = _outcomes(scene, rows)
        band = [mean(rows).written(say.digits, symbols=True)]
        hint = say("grow.hint-squared-error")
    else:
        ledger, whole = _term_by_term(scene, rows, whole)
        blocks, band, k = (ledger,), [], len(scene.classes)
        most = 1 - 1 / k if scene.tree.rules.criterion is GINI else math.log2(k)
        hint = say(f"grow.hint-{scene.impurity_term}", k=k, most=scene.number(most))
    band.append(whole.written(say.digits, symbols=True, boxed=True))
    told = {"size": size_text(scene, rows), "term": scene.term(scene.impurity_term)}
    return Content(
        say("grow.node", value=scene.number(whole.value), **told),
        say("grow.node?", **told),
        Panel("", (*blocks, Note(hint, "aside"), Band(tuple(band)))),
    )


def size_text(scene: Scene, rows: Rows) -> str:
    if rows.is_whole:
        return scene.say("grow.rows", n=len(rows))
    return scene.say("grow.weighted-rows", n=len(rows), weight=scene.count(rows.weight))


def rows_head(scene: Scene, rows: Rows) -> str:
    return scene.say("grow.ids" if rows.is_whole else "grow.ids-and-weights")


def _term_by_term(scene: Scene, rows: Rows, whole: Equation) -> tuple[Ledger, Equation]:
    is_gini, digits = scene.tree.rules.criterion is GINI, scene.say.digits
    lines, terms = [], []
    for k, (part, share) in enumerate(zip(rows.by_class, shares_of(rows.counts), strict=True)):
        if part:
            name = scene.notation.class_share(str(k + 1))
            p = Named(name, share)
            term = Power(p) if is_gini else Sum(subtracted=(Times(p, Log(p)),))
            terms.append(Equation(replace(name, sup="2") if is_gini else term.marks(None), term))
            formulas = (
                Equation(name, share).written(digits, ending="none"),
                terms[-1].written(digits),
            )
            chips = scene.chips(part, most=MOST_CHIPS_AT_NODE)
            lines.append(Line(scene.table.classes[k], chips, (scene.count(part.weight),), formulas))
    total = add(term.result for term in terms)
    numbers = minus(ONE, total) if is_gini else total
    heads = (scene.table.target.name, rows_head(scene, rows), scene.say("grow.share-and-term"))
    count = scene.say("grow.count" if rows.is_whole else "grow.weight")
    ledger = Ledger(heads, (Chip(count, None),), tuple(lines))
    return ledger, replace(whole, expression=Named(whole.expression.marks(None), numbers))


def _outcomes(scene: Scene, rows: Rows) -> tuple[Block, ...]:
    shown = rows[:MOST_OUTCOMES]
    ids = [scene.chip(row, shown.weight_of(i)) for i, row in enumerate(shown.sample.rows)]
    values = [scene.table.target.label(row) or "" for row in shown.sample.rows]
    rest = ["⋯"] if len(rows) > len(shown) else []
    lines = (
        GridRow((rows_head(scene, rows), *ids, *rest)),
        GridRow((scene.table.target.name, *values, *rest)),
    )
    return (Grid((), lines),)


def split_content(scene: Scene, node: Node) -> Content:
    assert node.choice is not None and node.split is not None
    say, working = scene.say, scene.working(node, node.choice.winner)
    lines = [
        scene.line(scene.branch_label(node.split, c.branch), scene.rows(c), note=_fate(scene, c))
        for c in scene.tree.children(node)
    ]
    weighted = working.unknown or not working.rows.is_whole
    ids = say("grow.ids-and-weights" if weighted else "grow.ids")
    blocks: list[Block] = [
        Ledger((working.column.name, ids, say("grow.next")), scene.classes, tuple(lines))
    ]
    if len(lines) > MOST_LINES:
        counts = zip(*(line.counts for line in lines), strict=True)
        by_class = dict(zip(scene.table.classes, counts, strict=True))
        blocks = [*side_by_side(working.column.name, [line.label for line in lines], by_class)]
    if working.unknown:
        blocks.append(_shared_rows(scene, working))
    else:
        used_up = node.split.cut is None
        key = "grow.used-up" if used_up else "grow.stays-available"
        blocks.append(Note(say(key, name=working.column.name), "aside"))
    key = "grow.split-missing" if working.unknown else "grow.split"
    told = {"test": scene.test_label(node.split), "n": len(lines), "m": len(working.unknown)}
    return Content(say(key, **told), "", Panel("", tuple(blocks)))


def _fate(scene: Scene, child: Node) -> str:
    if child.stop in (Stop.EMPTY, Stop.PURE):
        return scene.say(f"grow.fate-{child.stop}", outcome=scene.outcome(child.prediction).text)
    return scene.say("grow.fate-mixed")


def _shared_rows(scene: Scene, working: Working) -> Grid:
    """Where the weight of each row with a missing value goes. Lines and columns both add up."""
    say, unknown = scene.say, working.unknown
    branches = [v for v, part in enumerate(working.parts) if part]
    groups = [unknown[i : i + 1] for i in range(min(len(unknown), MOST_SHARED_ROWS))]
    if len(unknown) > MOST_SHARED_ROWS:
        groups[-1] = unknown[MOST_SHARED_ROWS - 1 :]
    totals = [working.parts[v].weight for v in branches]
    lines = [GridRow((say("grow.known"), *map(scene.count, [*totals, working.known.weight])))]
    for group in groups:
        pieces = [Times(Count(group.weight), working.shares[v]) for v in branches]
        totals = [total + piece.value() for total, piece in zip(totals, pieces, strict=True)]
        who = (
            scene.chips(group, hollow=True) if len(group) == 1 else say("grow.others", n=len(group))
        )
        cells = [
            f"{scene.count(group.weight)} × {working.shares[v].text(say.digits)}" for v in branches
        ]
        lines.append(GridRow((who, *cells, scene.count(add(pieces).value()))))
    sums = map(scene.count, [*totals, sum(totals, Fraction())])
    lines.append(GridRow((say("grow.total"), *sums), lit=True))
    names = [scene.branch_label(working.split, v) for v in branches]
    return Grid((say("grow.weight-times-share"), *names, say("grow.total")), tuple(lines), True)


def leaf_content(scene: Scene, node: Node) -> Content:
    say, tree = scene.say, scene.tree
    voters = node if node.sample else tree.parent(node) or node
    rows, outcome = scene.rows(voters), scene.outcome(node.prediction).text
    lines = [scene.line(say("grow.this-node"), scene.rows(node))]
    if voters is not node:
        lines.append(scene.line(say("grow.parent"), rows))
    blocks: list[Block] = [
        Ledger(("", rows_head(scene, rows), ""), scene.classes, tuple(lines)),
        Note(stop_reason(scene, node), "verdict"),
    ]
    if node.choice is None:
        blocks += cannot_split_notes(scene, node)
    if scene.is_regression:
        band = mean(rows).written(say.digits, symbols=True, boxed=True)
    else:
        tied = np.flatnonzero(voters.tally >= voters.tally.max() * (1 - TIE))
        if len(tied) > 1:
            names = [scene.table.classes[k] for k in tied.tolist()]
            blocks.append(Note(say("grow.class-tie", names=names, outcome=outcome)))
        band = Formula(Words(scene.table.target.name), (("=", Stressed(Words(outcome), True)),))
    kind = "pure-mean" if node.stop is Stop.PURE and scene.is_regression else node.stop
    return Content(
        say("grow.leaf", why=say(f"stop.{kind}-short"), outcome=outcome),
        say("grow.leaf?"),
        Panel("", (*blocks, Band((*j48_notes.on_collapse(scene, node), band)))),
    )


def stop_reason(scene: Scene, node: Node) -> str:
    say, limits = scene.say, scene.tree.settings
    winner = node.choice.winner if node.choice else None
    if node.stop is Stop.PURE and scene.is_regression:
        return say("stop.pure-mean")
    ratio = scene.tree.rules.by_ratio
    fall = "variance-fall" if scene.is_regression else "gini-gain"
    term = "gain-ratio" if ratio else "gain" if scene.impurity_term == "entropy" else fall
    return say(
        f"stop.{node.stop}",
        takes=say("stop.takes-mean" if scene.is_regression else "stop.takes-majority"),
        depth=limits.max_depth,
        weight=scene.count(scene.rows(node).weight),
        least_weight=in_full(limits.min_weight or 0),
        term=scene.term(term),
        score=scene.number(scene.tree.rules.score(winner)) if winner else "",
        least_gain=in_full(limits.min_gain or 0),
    )


def cannot_split_notes(scene: Scene, node: Node) -> list[Note]:
    unable = [c for c in node.candidates if c.gain is None]
    groups = {
        "j48.too-few-a-branch" if scene.is_j48 else "grow.one-value": [
            scene.name(c.attribute) for c in unable if c.rho > 0
        ],
        "grow.no-value": [scene.name(c.attribute) for c in unable if c.rho == 0],
    }
    return [Note(scene.say(key, names=names), "aside") for key, names in groups.items() if names]


def conditions(scene: Scene, leaf: Node) -> str:
    path = scene.tree.path(leaf)[1:]
    tests = [scene.condition(node) for node in path[-MOST_CONDITIONS:]]
    if scene.say.language == "zh":
        tests = [test.replace(" = ", "=", 1) for test in tests]
    if len(path) > MOST_CONDITIONS:
        tests.insert(0, scene.say("grow.earlier-tests", n=len(path) - MOST_CONDITIONS))
    return scene.say("grow.and").join(tests) or scene.say("grow.always")


def rule_text(scene: Scene, leaf: Node) -> str:
    outcome = scene.outcome(leaf.prediction).text
    target = scene.table.target.name
    return scene.say("grow.rule", tests=conditions(scene, leaf), target=target, outcome=outcome)


def rules_listing(scene: Scene) -> Listing:
    say, leaves = scene.say, scene.tree.leaves

    def row(i: int) -> GridRow:
        leaf = leaves[i]
        outcome = scene.outcome(leaf.prediction, hollow=not leaf.sample)
        return GridRow((conditions(scene, leaf), outcome), go=path_name(scene.tree, leaf))

    heads = (say("grow.if"), say("grow.then", target=scene.table.target.name))
    return Listing(say("grow.rules"), heads, len(leaves), row)
