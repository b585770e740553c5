"""The steps about a node as a whole: its impurity, its split, and its leaf."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...maths.formula import Formula
from ...maths.numbers import in_full
from ...steps.blocks import Block, Formulas, Grid, GridRow, Ledger, Note, Panel
from ...trees.rules import Stop
from ...trees.tree import Node
from ..scene import MOST_LINES, Scene, side_by_side
from ..telling.criteria import variation
from ..telling.working import Working
from . import in_ensembles, j48
from .places import Place

MOST_SHARED_ROWS = 8


class Content(NamedTuple):
    """The working of one step, before the tree is put beside it."""

    headline: str
    question: str
    panel: Panel
    trial: Working | None = None
    asked: Panel | None = None  # where hiding the panel's results would not hide the answer


def node_content(scene: Scene, place: Place) -> Content:
    say, rows, how, target = scene.say, scene.rows(place.node), scene.criterion, scene.target
    *blocks, formulas = target.node(rows, how, scene.notation)
    if isinstance(formulas, Formulas):
        formulas = Formulas((*formulas.formulas, *_variation(scene, place.node)))
    told = {"n": len(rows), "weight": scene.count(rows.weight), "term": scene.term(how.term)}
    told["size"] = say("grow.rows" if rows.is_unweighted else "grow.weighted-rows", **told)
    if k := len(target.classes):
        told |= {
            "k": k,
            "most": scene.number(float(scene.tree.rules.criterion.impurity(np.ones(k)))),
        }
    hint = Note(say(f"grow.hint-{target.kind}", **told), "aside")
    return Content(
        say("grow.node", value=scene.number(how.impurity(rows, "D", scene.notation).value), **told),
        say("grow.node?", **told),
        Panel("", (*blocks, hint, *in_ensembles.on_sampled_features(scene, place.node), formulas)),
        asked=_only_the_rows(scene, place.node),
    )


def split_content(scene: Scene, place: Place) -> Content:
    say, node, target = scene.say, place.node, scene.target
    assert node.choice is not None and node.split is not None
    working = scene.working(scene.rows(node), node.choice.winner)
    lines = []
    for child in scene.tree.children(node):
        fate = say(f"grow.fate-{child.stop if child.stop in (Stop.EMPTY, Stop.PURE) else 'mixed'}")
        if scene.tree.is_given:
            fate = say("given.splits-again" if child.split else "given.is-leaf")
        label = scene.branch_label(node.split, child.branch)
        lines.append(target.line(label, scene.rows(child), note=fate))
    ids = say("grow.ids-and-weights") if working.unknown else target.rows_head(working.rows)
    blocks: list[Block] = [Ledger((working.name, ids, say("grow.next")), target.counted, (*lines,))]
    if len(lines) > MOST_LINES:
        heads = [working.name, *(chip.text for chip in target.classes)]
        blocks = [*side_by_side(heads, [(line.label, *line.counts) for line in lines])]
    if working.unknown:
        blocks.append(_shared_rows(scene, working))
    elif not scene.tree.is_given:
        key = "grow.used-up" if node.split.test.uses_up else "grow.stays-available"
        blocks.append(Note(say(key, name=working.name), "aside"))
    blocks += in_ensembles.on_missing(scene, working)
    key = "grow.split-missing" if working.unknown else "grow.split"
    told = {"test": scene.label(node.split), "n": len(lines), "m": len(working.unknown)}
    unsaid = (
        replace(x, lines=tuple(replace(line, note="?") for line in x.lines))
        if isinstance(x, Ledger)
        else x
        for x in blocks
    )
    asked = Panel("", tuple(unsaid))
    return Content(say(key, **told), say("grow.split?", **told), Panel("", blocks), asked=asked)


def _shared_rows(scene: Scene, working: Working) -> Grid:
    """Where the weight of each row with a missing value goes. Lines and columns both add up."""
    say, unknown = scene.say, working.unknown
    shares = {v: working.shares[v] for v in working.branches}
    groups = [unknown[i : i + 1] for i in range(min(len(unknown), MOST_SHARED_ROWS))]
    groups[-1] = unknown[len(groups) - 1 :]
    known = [working.parts[v].weight for v in shares]
    lines = [GridRow((say("grow.known"), *map(scene.count, [*known, working.known.weight])))]
    for group in groups:
        weight, chips = scene.count(group.weight), scene.target.chips(group, hollow=True)
        cells = []
        for share in shares.values():
            factor, piece = share.text(scene.number), scene.count(group.weight * share.value)
            cells.append(f"{weight} × {factor}" + ("" if piece == factor else f" = {piece}"))
        who = chips if len(group) == 1 else say("grow.others", n=len(group))
        lines.append(GridRow((who, *cells, weight)))
    totals = [working.parts[v].weight + unknown.weight * r.value for v, r in shares.items()]
    sums = map(scene.count, [*totals, working.rows.weight])
    lines.append(GridRow((say("grow.total"), *sums), lit=True))
    names = [scene.branch_label(working.split, v) for v in shares]
    return Grid((say("grow.weight-times-share"), *names, say("grow.total")), tuple(lines), True)


def leaf_content(scene: Scene, place: Place) -> Content:
    say, node, target = scene.say, place.node, scene.target
    voters = scene.rows(scene.tree.voter(node))
    lines = [target.line(say("grow.this-node"), scene.rows(node))]
    if not node.sample:
        lines.append(target.line(say("grow.parent"), voters))
    notes, formula = target.leaf(voters, node.prediction)
    blocks: list[Block] = [
        Ledger(("", target.rows_head(voters), ""), target.counted, tuple(lines)),
        Note(stop_reason(scene, node), "verdict"),
        *(cannot_split_notes(scene, node) if node.choice is None else ()),
        *notes,
        Formulas((*j48.on_collapse(scene, node), *_variation(scene, node), formula)),
    ]
    why, outcome = say(f"{_stop_key(scene, node)}-short"), target.outcome(node.prediction).text
    headline, question = say("grow.leaf", why=why, outcome=outcome), say("grow.leaf?")
    if not node.splittable:  # it is asked just as a node that splits is
        question = say("grow.node?", term=scene.term(scene.criterion.term))
    return Content(headline, question, Panel("", blocks), asked=_only_the_rows(scene, node))


def _variation(scene: Scene, node: Node) -> list[Formula]:
    """The coefficient of variation, where the settings stop by it."""
    rows = scene.rows(node)
    if scene.tree.settings.min_cv is None or not rows or not rows.sample.mean:
        return []
    return [scene.target.written(variation(rows, scene.notation), symbols=True)]


def _only_the_rows(scene: Scene, node: Node) -> Panel:
    rows, target = scene.rows(node), scene.target
    line = replace(target.line(scene.say("grow.this-node"), rows), rows=target.chips(rows, most=40))
    return Panel("", (Ledger(("", target.rows_head(rows), ""), target.counted, (line,)),))


def _stop_key(scene: Scene, node: Node) -> str:
    return f"stop.pure-{scene.target.kind}" if node.stop is Stop.PURE else f"stop.{node.stop}"


def stop_reason(scene: Scene, node: Node) -> str:
    say, rules = scene.say, scene.tree.rules
    limits = {limit.flag: in_full(value) for limit, value in scene.tree.settings.limits}
    weight = scene.rows(node).weight
    return say(
        _stop_key(scene, node),
        takes=say(f"stop.takes-{scene.target.leaf_kind}"),
        inherits=say(f"stop.inherits-{scene.target.leaf_kind}"),
        limit=limits.get(node.stop or ""),
        weight=scene.count(weight if rules.rows_per_weight is None else _rows_in(scene, node)),
        term=scene.term("gain-ratio" if rules.by_ratio else scene.criterion.gain_term),
        score=scene.number(rules.score(node.choice.winner)) if node.choice else "",
    )


def _rows_in(scene: Scene, node: Node) -> Fraction:
    return Fraction(scene.tree.rules.rows_in(node.sample)).limit_denominator()


def cannot_split_notes(scene: Scene, node: Node) -> list[Note]:
    groups: dict[str, list[str]] = {}
    for candidate in node.candidates:
        if candidate.gain is None:
            key = scene.tree.rules.why_no_test
            names = groups.setdefault(key if candidate.rho else "grow.no-value", [])
            names.append(scene.name(candidate.attribute))
    return [Note(scene.say(key, names=names), "aside") for key, names in groups.items()]
