"""The steps that score one attribute: its known rows, its test, and its gain ratio."""

from __future__ import annotations

from dataclasses import replace

from ..trees.candidates import Candidate
from ..trees.splits import Shape
from ..trees.tree import Node
from . import j48_notes
from .blocks import Band, Block, Chip, Grid, Ledger, Line, Note, Panel
from .branches import MOST_LINES, side_by_side
from .cut_blocks import CutView
from .formula import Count, Divide, Equation, Formula, Named, shares_of
from .marks import size
from .node_steps import Content, rows_head
from .notation import RHO
from .places import Place
from .scene import Scene
from .working import Working, mean


def known_content(scene: Scene, node: Node, candidate: Candidate) -> Content:
    """Which rows make up D̃, and the shares that take the place of plain counts."""
    say, working = scene.say, scene.working(node, candidate)
    notation, known = working.notation, working.known
    class_shares = [
        _fraction(scene, Equation(notation.class_share(str(k + 1)), share))
        for k, share in enumerate([] if scene.is_regression else shares_of(known.counts))
    ]
    lines = [scene.line(say("grow.known"), known, *class_shares)]
    for v, part in enumerate(working.parts):
        share = Equation(notation.branch_share(working.shape, working.labels[v]), working.shares[v])
        label = scene.branch_label(working.split, v)
        lines.append(scene.line(label, part, _fraction(scene, share), bar_in=known))
    lines.append(_missing_line(scene, working))
    heads = (working.column.name, rows_head(scene, working.rows), say("grow.shares-in-known"))
    sizes = Divide(
        Named(size(notation.data), Count(known.weight)),
        Named(size("D"), Count(working.rows.weight)),
    )
    rho = Equation(RHO, sizes, "rho")
    written = rho.written(
        say.digits, symbols=True, boxed=True, ending="none" if working.rows.is_whole else "fraction"
    )
    told = {"name": working.column.name, "n": len(working.unknown)}
    return Content(
        say("grow.known-rows", rho=working.rho.text(say.digits), **told),
        say("grow.known-rows?", **told),
        Panel("", (Ledger(heads, scene.classes, tuple(lines)), Band((written,)))),
        working,
    )


def _fraction(scene: Scene, equation: Equation) -> Formula:
    return equation.written(scene.say.digits, ending="none")


def _missing_line(scene: Scene, working: Working) -> Line:
    chips = scene.chips(working.unknown, hollow=True)
    return Line(scene.say("grow.missing"), chips, note=scene.say("grow.set-aside"), apart=True)


def trial_content(scene: Scene, node: Node, candidate: Candidate, place: Place) -> Content:
    say, measure = scene.say, scene.measure(node, ratio=False)
    view = None if candidate.shape is Shape.PER_VALUE else CutView(scene, node, place)
    working = scene.working(node, view.candidate if view else candidate)
    equations = [working.remaining]
    if not measure.lower_is_better:
        equations += [working.gain_on_known, working.gain][: 2 if working.unknown else 1]
    band = Band(
        tuple(e.written(say.digits, symbols=True, boxed=e is equations[-1]) for e in equations)
    )
    told = {
        "name": working.column.name,
        "test": scene.test_label(working.split),
        "term": scene.term(measure.key),
        "value": scene.number(equations[-1].value),
        "n": len(working.branches),
    }
    if view is not None and candidate.shape is Shape.THRESHOLD:
        told |= {"n": len(view.cuts), "cut": scene.cut_text(working.split)}
        key = "grow.best-threshold" if view.is_best else "grow.other-threshold"
        blocks = (*view.thresholds(working), _ledger(scene, working, brief=True), *view.ties())
        hint = j48_notes.on_cuts(scene, working) or say("grow.bars-are", **told)
        panel = Panel(say("grow.sorted", **told), (*blocks, band), hint)
        return Content(say(key, **told), say("grow.test?", **told), panel, working)
    key = (
        "grow.test-missing" if working.unknown else "grow.one-against-rest" if view else "grow.test"
    )
    options: tuple[Block, ...] = view.values() if view else ()
    ties = view.ties() if view else ()
    ledger = _ledger(scene, working, brief=False)
    table: list[Block] = [ledger]
    if len(working.parts) > MOST_LINES:
        table = [replace(ledger, lines=ledger.lines[:2]), *_every_branch(scene, working)]
    panel = Panel("", (*options, *table, *ties, band))
    return Content(say(key, **told), say("grow.test?", **told), panel, working)


def _every_branch(scene: Scene, working: Working) -> list[Grid]:
    """The counts and the impurity of each branch that has rows."""
    branches, term = working.branches, scene.term(scene.impurity_term)
    counts = zip(*(scene.counts(working.parts[v]) for v in branches), strict=True)
    rows = dict(zip(scene.table.classes, counts, strict=True))
    rows[term + " "] = tuple(scene.number(e.value) if e.value else "0" for e in branches.values())
    labels = [scene.branch_label(working.split, v) for v in branches]
    return side_by_side(working.column.name, labels, rows)


def _ledger(scene: Scene, working: Working, *, brief: bool) -> Ledger:
    """A line for each branch. Under a strip of sorted rows it is brief: the ids are up there."""
    say, known = scene.say, working.known
    lines = []
    if working.unknown or not brief:
        label = say("grow.known" if working.unknown else "grow.all")
        lines.append(scene.line(label, known, working.before.written(say.digits), bar_in=known))
    for v, part in enumerate(working.parts):
        label = scene.branch_label(working.split, v)
        if not part:
            lines.append(scene.line(label, part, note=say("grow.no-rows")))
            continue
        equations = [mean(part, working.labels[v])] if scene.is_regression else []
        formulas = [e.written(say.digits) for e in (*equations, working.branches[v])]
        line = scene.line(label, part, *formulas, bar_in=known if brief else None)
        lines.append(replace(line, side=v) if brief else line)
    heads = (working.column.name, rows_head(scene, working.rows), scene.term(scene.impurity_term))
    return Ledger(None if brief else heads, scene.classes, tuple(lines), scene.impurity_term)


def ratio_content(scene: Scene, node: Node, candidate: Candidate) -> Content:
    say, working = scene.say, scene.working(node, candidate)
    parts, lines = working.sized_parts, []
    notation = working.plain if scene.is_j48 else working.notation
    for v, (part, share) in enumerate(
        zip(parts, shares_of([p.weight for p in parts]), strict=True)
    ):
        if part:
            known = part is not working.unknown
            name = notation.branch_share(working.shape, working.labels[v] if known else "?")
            label = scene.branch_label(working.split, v) if known else say("grow.missing")
            formulas = (_fraction(scene, Equation(name, share)),)
            chips = scene.chips(part, hollow=not known)
            lines.append(Line(label, chips, (scene.count(part.weight),), formulas, apart=not known))
    heads = (working.column.name, rows_head(scene, working.rows), say("grow.share-of-branch"))
    count = Chip(say("grow.count" if working.rows.is_whole else "grow.weight"), None)
    equations = [working.net_gain] * bool(candidate.penalty)
    equations += [working.split_information, working.gain_ratio]
    band = Band(
        tuple(e.written(say.digits, symbols=True, boxed=e is equations[-1]) for e in equations)
    )
    told = {"name": working.column.name, "iv": scene.number(working.split_information.value)}
    key = "j48.penalised" if working.net_gain.value <= 0 < candidate.penalty else "grow.ratio"
    table: list[Block] = [Ledger(heads, (count,), tuple(lines))]
    if len(lines) > MOST_LINES:
        sizes = {count.text: [line.counts[0] for line in lines]}
        table = [*side_by_side(working.column.name, [line.label for line in lines], sizes)]
    notes = j48_notes.on_ratio(scene, working) or [Note(say("grow.hint-ratio"), "aside")]
    return Content(
        say(key, value=scene.number(working.gain_ratio.value), **told),
        say("grow.ratio?", **told),
        Panel("", (*table, *notes, band)),
        working,
    )
