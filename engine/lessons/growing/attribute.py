"""The steps that score one attribute: its known rows, its test, and its gain ratio."""

from dataclasses import replace

import numpy as np

from ...maths.formula import Count, Divide, Equation, Named
from ...steps.asking import without_cut
from ...steps.blocks import Block, Formulas, Grid, Ledger, LedgerLine, Note, Panel
from ...tables.table import MISSING
from ..plane import trial_line
from ..scene import MOST_LINES, Scene, side_by_side
from ..telling.rows import shares_among
from ..telling.splits import Trial
from ..telling.working import Working
from . import in_ensembles, j48
from .filling import on_filling
from .node import Content
from .places import Place, namer


def best_working(scene: Scene, place: Place) -> Working:
    candidate = None if place.attribute is None else place.node.candidate(place.attribute)
    assert candidate is not None
    return scene.working(scene.rows(place.node), candidate)


def known_content(scene: Scene, place: Place) -> Content:
    """Which rows make up D̃, and the shares that take the place of plain counts."""
    say, target, working = scene.say, scene.target, best_working(scene, place)
    notation, known = working.notation, working.known
    class_shares = [
        target.written(Equation(notation.class_share(str(k + 1)), share), ending="none")
        for k, share in enumerate(shares_among(known.by_class) if target.classes else ())
    ]
    lines = [target.line(say("grow.known"), known, *class_shares)]
    for v, part in enumerate(working.parts):
        share = Equation(notation.branch_share(notation.label(v)), working.shares[v])
        label = scene.branch_label(working.split, v)
        lines.append(target.line(label, part, target.written(share, ending="none"), bar_in=known))
    aside = target.chips(working.unknown, hollow=True)
    lines.append(LedgerLine(say("grow.missing"), aside, note=say("grow.set-aside"), apart=True))
    heads = (working.name, target.rows_head(working.rows), say("grow.shares-in-known"))
    rho = target.written(working.rho, symbols=True, boxed=True, ending="none")
    if not working.rows.is_unweighted:  # the share is then of weights, which are shown as well
        sizes = Divide(Count(known.weight), Count(working.rows.weight))
        weights = Equation("ρ", Named(working.rho.expression.marks(None), sizes), "rho")
        rho = target.written(weights, symbols=True, boxed=True, ending="fraction")
    told = {"name": working.name, "n": len(working.unknown)}
    return Content(
        say("grow.known-rows", rho=working.known_share.text(scene.number), **told),
        say("grow.known-rows?", **told),
        Panel("", (Ledger(heads, target.classes, tuple(lines)), Formulas((rho,)))),
        working,
    )


def trial_at(scene: Scene, place: Place) -> Trial:
    assert place.attribute is not None
    cuts, node = scene.tree.cuts(place.node, place.attribute), place.node
    cut = place.cut
    if cut is None and not cuts.test.competes and (own := node.candidate(place.attribute)):
        cut = own.cut  # a line by hand has no best but its own
    index = cuts.find(None if cut is None else cuts.test.cut_name(cut)) or 0
    working, measure = (
        scene.working(scene.rows(node), cuts[index]),
        scene.measure(node, ratio=False),
    )
    return Trial(cuts, index, working, measure, namer(scene.tree, place))


def trial_content(scene: Scene, place: Place) -> Content:
    say, trial = scene.say, trial_at(scene, place)
    working, told_by = trial.working, scene.test(trial.cuts.test.attribute)
    equations = [working.remaining] if scene.criterion.names_remaining else []
    if not trial.measure.lower_is_better:
        equations += [working.gain_on_known, working.gain][: 2 if working.unknown else 1]
    told = {
        "name": working.name,
        "test": scene.label(working.split),
        "term": scene.term(trial.measure.key),
        "value": scene.number(equations[-1].value),
        "n": len(working.branches),
    }
    ledger = _ledger(scene, working, brief=told_by.is_brief)
    table: list[Block] = [ledger]
    if len(working.parts) > MOST_LINES:
        table = [replace(ledger, lines=ledger.lines[:2]), *_every_branch(scene, working)]
    plot = [trial_line(scene, working)] if len(trial.cuts.test.attributes) == 2 else []
    blocks = [*plot, *told_by.ledger(trial), *table, *told_by.ties(trial)]
    blocks += in_ensembles.on_missing(scene, working) + on_filling(scene, working)
    panel = Panel("", (*blocks, scene.target.concluding(*equations)))
    if told_by.sorts_rows:
        told |= {"n": len(trial.cuts), "cut": told_by.cut_text(working.split.cut)}
        hint = j48.on_cuts(scene, working) or say("grow.bars-are", **told)
        panel = Panel(say("grow.sorted", **told), panel.blocks, hint)
    headline, question = (
        say(told_by.headline(trial), **told),
        say("grow.test?", test=told["test"], term=told["term"]),
    )
    if place.cut is None and not plot and len(trial.cuts) > (1 if told_by.sorts_rows else 2):
        # The question is which cut is best, so none is shown.
        cuts = tuple(filter(None, map(without_cut, told_by.ledger(trial))))
        counts = () if told_by.sorts_rows else _by_value(scene, working)
        asked = replace(panel, blocks=(*cuts, *counts), hint="")
        return Content(headline, say("grow.best-cut?", **told), panel, working, asked)
    return Content(headline, question, panel, working)


def _by_value(scene: Scene, working: Working) -> list[Block]:
    """What the cuts of a category are made from."""
    column, rows, target = scene.test(working.split.attribute).column, working.known, scene.target
    codes = np.nan_to_num(working.split.test.values(rows.sample), nan=MISSING).astype(np.intp)
    values = np.unique(codes[codes != MISSING]).tolist()  # XGBoost sets no row aside
    lines = [target.line(column.labels[k], rows[codes == k]) for k in values]
    if len(lines) <= MOST_LINES:
        return [Ledger((column.name, target.rows_head(rows), ""), target.counted, tuple(lines))]
    heads = [column.name, *(chip.text for chip in target.counted)]
    return [*side_by_side(heads, [(line.label, *line.counts) for line in lines])]


def _every_branch(scene: Scene, working: Working) -> list[Grid]:
    """The counts and the impurity of each branch that has rows."""
    target = scene.target
    heads = [
        working.name,
        *(chip.text for chip in target.classes),
        scene.term(scene.criterion.term),
    ]
    columns = [
        (
            scene.branch_label(working.split, v),
            *target.counts(working.parts[v]),
            scene.number(impurity.value) if impurity.value else "0",
        )
        for v, impurity in working.branches.items()
    ]
    return side_by_side(heads, columns)


def _ledger(scene: Scene, working: Working, *, brief: bool) -> Ledger:
    """A line for each branch. Under a strip of sorted rows it is brief: the ids are up there."""
    say, target, known, term = scene.say, scene.target, working.known, scene.criterion.term
    lines = []
    if working.unknown or not brief:
        label = say("grow.known" if working.unknown else "grow.all")
        lines.append(target.line(label, known, target.written(working.before), bar_in=known))
    for v, part in enumerate(working.parts):
        label = scene.branch_label(working.split, v)
        if not part:
            lines.append(target.line(label, part, note=say("grow.no-rows")))
            continue
        equations = [*target.before_impurity(part, working.notation.label(v)), working.branches[v]]
        line = target.line(
            label, part, *map(target.written, equations), bar_in=known if brief else None
        )
        lines.append(line)
    heads = (working.name, target.rows_head(working.rows), scene.term(term))
    return Ledger(None if brief else heads, target.counted, tuple(lines), term)


def ratio_content(scene: Scene, place: Place) -> Content:
    say, target, working = scene.say, scene.target, best_working(scene, place)
    notation, lines = working.plain if working.unknown_as_branch else working.notation, []
    parts = [*working.parts, working.unknown]
    for v, (part, share) in enumerate(zip(parts, shares_among(working.sized), strict=False)):
        if part:
            known = part is not working.unknown
            name = notation.branch_share(notation.label(v) if known else "?")
            label = scene.branch_label(working.split, v) if known else say("grow.missing")
            formulas = (target.written(Equation(name, share), ending="none"),)
            chips = target.chips(part, hollow=not known)
            lines.append(
                LedgerLine(
                    label,
                    chips,
                    (scene.count(part.weight),),
                    formulas,
                    apart=not known,
                    counted=(part.listed,),
                )
            )
    heads = (working.name, target.rows_head(working.rows), say("grow.share-of-branch"))
    count, penalty = target.count_head(working.rows), working.candidate.penalty
    table: list[Block] = [Ledger(heads, (count,), tuple(lines))]
    if len(lines) > MOST_LINES:
        table = [*side_by_side([working.name, count.text], [(x.label, *x.counts) for x in lines])]
    notes = j48.on_ratio(scene, working) or [Note(say("grow.hint-ratio"), "aside")]
    equations = [working.net_gain, working.split_information, working.gain_ratio][
        0 if penalty else 1 :
    ]
    told = {"name": working.name, "iv": scene.number(working.split_information.value)}
    key = "j48.penalised" if working.net_gain.value <= 0 < penalty else "grow.ratio"
    return Content(
        say(key, value=scene.number(working.gain_ratio.value), **told),
        say("grow.ratio?", **told),
        Panel("", (*table, *notes, target.concluding(*equations))),
        working,
    )
