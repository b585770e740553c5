"""Comparing a node's attributes: the scores so far, and the step that picks the winner."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ..trees.candidates import Candidate
from ..trees.rules import Verdict
from ..trees.splits import Shape
from ..trees.tree import Node
from . import j48_notes
from .blocks import (
    Band,
    Bar,
    BarState,
    Block,
    Ledger,
    Line,
    Note,
    Panel,
    Ranking,
    Scoreboard,
    Scores,
)
from .formula import Count, Divide, Equation, Formula, Given, Result, abridged
from .marks import Mark, Stressed, Under, Words
from .node_steps import Content, cannot_split_notes
from .places import Phase, Place, name_of
from .scene import Measure, Scene
from .working import Working

MOST_RANKED = 24
MOST_BRANCHES_LISTED = 5
MOST_ON_SCOREBOARD = 10
STATES: dict[Verdict, BarState] = {
    Verdict.CHOSEN: "best",
    Verdict.TIED: "tied",
    Verdict.BELOW_MEAN: "out",
    Verdict.PENALISED: "out",
}


def scoreboard(scene: Scene, node: Node, place: Place, shown: Working | None) -> Panel:
    """Attributes are scored in column order; those still to come show a question mark."""
    measure, now = scene.measure(node), place.attribute
    ready = Phase.RATIO if scene.tree.rules.by_ratio else Phase.TEST
    able = [c for c in node.candidates if c.gain is not None]
    bars = []
    for candidate in able:
        a = candidate.attribute
        go = name_of(scene.tree, Place(node.id, Phase.TEST, a))
        past = place.phase in (Phase.CHOICE, Phase.SPLIT) or (now is not None and a < now)
        if past or (a == now and place.phase is ready):
            score = measure.of(shown.candidate if shown and a == now else candidate)
            state: BarState = "plain" if past else "best"
            bars.append(Bar(scene.name(a), max(score, 0.0), scene.number(score), state, go))
        else:
            bars.append(Bar(scene.name(a), 0.0, "?", "waiting", go))
    done = sum(bar.state != "waiting" for bar in bars)
    start = max(0, min(done - MOST_ON_SCOREBOARD // 2, len(bars) - MOST_ON_SCOREBOARD))
    top = max(*(bar.value for bar in bars), *map(measure.of, able))
    return Panel(
        scene.say("grow.scores", term=scene.term(measure.key)),
        (Scoreboard(tuple(bars[start : start + MOST_ON_SCOREBOARD]), top),),
        scene.say("grow.scored", done=done, n=len(bars)),
    )


def winner_rows(scene: Scene, working: Working) -> Panel:
    most = (14 if len(working.parts) == 2 else 9) if working.rows.is_whole else 6
    lines = [
        Line(scene.branch_label(working.split, v), scene.chips(part, most=most))
        for v, part in enumerate(working.parts[:MOST_BRANCHES_LISTED])
    ]
    title = scene.say("grow.rows-by", name=working.column.name)
    rest = len(working.parts) - len(lines)
    return Panel(title, (Ledger(None, (), tuple(lines)),), f"+{rest}" if rest else "")


def ranking(scene: Scene, node: Node, *, linked: bool = True) -> Ranking:
    """Of very many attributes, the best are shown."""
    assert node.choice is not None
    choice, measure = node.choice, scene.measure(node)
    able = [choice.winner if c.attribute == choice.winner.attribute else c for c in node.candidates]
    able = [c for c in able if c.gain is not None]
    ranked = sorted(able, key=lambda c: (c is not choice.winner, -scene.tree.rules.score(c)))
    shown = sorted(ranked[:MOST_RANKED], key=lambda c: c.attribute)

    def bar(candidate: Candidate, by: Measure) -> Bar:
        state = STATES.get(choice.verdict(candidate), "plain")
        if by is not measure and state != "out":
            state = "plain"
        go = name_of(scene.tree, Place(node.id, Phase.TEST, candidate.attribute)) * linked
        return Bar(
            scene.test_label(candidate),
            max(by.of(candidate), 0.0),
            scene.number(by.of(candidate)),
            state,
            go,
        )

    columns = [Scores(scene.term(measure.key), tuple(bar(c, measure) for c in shown))]
    if choice.mean_gain is not None:
        gain = replace(measure, key="net-gain" if any(c.penalty for c in able) else "gain")
        line = (choice.mean_gain, scene.say("grow.mean-gain", value=scene.number(choice.mean_gain)))
        columns.insert(0, Scores(scene.term(gain.key), tuple(bar(c, gain) for c in shown), line))
    return Ranking(tuple(columns))


def choice_content(scene: Scene, node: Node) -> Content:
    assert node.choice is not None
    say, choice, measure = scene.say, node.choice, scene.measure(node)
    able = [c for c in node.candidates if c.gain is not None]
    winner = scene.test_label(choice.winner)
    told = {
        "n": len(able),
        "name": scene.name(choice.winner.attribute),
        "term": scene.term(measure.key),
        "value": scene.number(measure.of(choice.winner)),
        "best": say("grow.lowest" if measure.lower_is_better else "grow.highest"),
    }
    blocks: list[Block] = [ranking(scene, node)]
    formulas = [_argmax(scene, measure, winner)]
    key = "grow.choice" if len(able) > 1 else "grow.choice-alone"
    if choice.mean_gain is not None and len(able) > 1:
        key = "grow.choice-above-mean"
        formulas.insert(0, _mean_gain(scene, node).written(say.digits))
    if choice.greedy is not None:
        key, formulas = "grow.by-hand", []
        told |= {"test": winner, "greedy": scene.test_label(choice.greedy)}
    elif len(choice.tied) > 1:
        key, told["n"] = "grow.choice-tie", len(choice.tied)
        rule = "grow.tie-preferred" if choice.preferred else "grow.tie-earliest"
        tied = [scene.name(a) for a in choice.tied]
        blocks.append(Note(say(rule, names=tied, **told), "verdict"))
    if not choice.winner.gain or choice.winner.gain < scene.tree.rules.tolerance(node.tally):
        blocks += [Note(say("grow.zero-gain"))] if node.split else []
    if len(able) > MOST_RANKED:
        blocks.append(Note(say("grow.only-best", n=len(able), shown=MOST_RANKED), "aside"))
    blocks += cannot_split_notes(scene, node) + j48_notes.on_choice(scene, node)
    has_cuts = any(c.shape is not Shape.PER_VALUE for c in able)
    panel = Panel(
        say("grow.scores", term=told["term"]),
        (*blocks, *([Band(tuple(formulas))] if formulas else [])),
        say("grow.each-at-best") if has_cuts else "",
    )
    return Content(say(key, **told), say("grow.choice?"), panel, scene.working(node, choice.winner))


def _mean_gain(scene: Scene, node: Node) -> Equation:
    assert node.choice is not None
    gains = [Result("", Given(c.net_gain)) for c in scene.tree.rules.averaged(node.candidates)]
    mean = Divide(abridged(gains), Count(Fraction(len(gains))))
    return Equation(Words(scene.say("grow.mean")), mean, "mean-gain")


def _argmax(scene: Scene, measure: Measure, winner: str) -> Formula:
    notation = scene.notation
    a = notation.any_attribute
    score: Mark = notation.gain_ratio(a) if measure.key == "gain-ratio" else notation.gain(a)
    if measure.lower_is_better:
        score = notation.remaining(Shape.PER_VALUE, a)
    search = (Under("argmin" if measure.lower_is_better else "argmax", a), score)
    sides = (("=", search), ("=", Stressed(Words(winner), boxed=True)))
    return Formula(notation.best_attribute, sides, measure.key, symbolic=1)
