"""Comparing a node's attributes: the scores so far, and the step that picks the winner."""

from dataclasses import replace

from ...maths.formula import Count, Divide, Equation, Formula, abridged, rounded
from ...maths.marks import Script, Stressed, Under, Words
from ...steps import blocks as b
from ...steps.blocks import Bar, BarState, Note, Panel
from ...trees.rules import Verdict
from ...trees.splits import Candidate
from ...trees.tree import Node
from ..scene import Scene
from ..telling.working import Measure, Working, ratio_symbol
from . import in_ensembles, j48
from .node import Content, cannot_split_notes
from .places import Phase, Place, name_of

MOST_RANKED = 24
MOST_BRANCHES_LISTED = 5
MOST_ON_SCOREBOARD = 10
STATES: dict[Verdict, BarState] = {
    Verdict.CHOSEN: "best",
    Verdict.TIED: "tied",
    Verdict.BELOW_MEAN: "out",
    Verdict.PENALISED: "out",
}


def scoreboard(scene: Scene, place: Place, shown: Working | None) -> Panel:
    """Attributes are scored in column order; those still to come show a question mark."""
    node, now, measure, splittable = (
        place.node,
        place.attribute,
        scene.measure(place.node),
        place.node.splittable,
    )
    done = 0 if place.phase is Phase.NODE else len(splittable)
    if now is not None:
        ready = place.phase is (Phase.RATIO if scene.tree.rules.by_ratio else Phase.TEST)
        done = [c.attribute for c in splittable].index(now) + ready
    start = max(0, min(done - MOST_ON_SCOREBOARD // 2, len(splittable) - MOST_ON_SCOREBOARD))
    bars = []
    for i, candidate in enumerate(splittable[start : start + MOST_ON_SCOREBOARD], start):
        a = candidate.attribute
        score = measure.of(shown.candidate if shown and a == now else candidate)
        go = name_of(scene.tree, Place(node, Phase.TEST, a))
        bar = Bar(scene.name(a), max(score, 0.0), scene.number(score), "plain", go)
        if i >= done:
            bar = replace(bar, value=0.0, text="?", state="waiting")
        bars.append(replace(bar, state="best") if i < done and a == now else bar)
    top = max(*(bar.value for bar in bars), *map(measure.of, splittable[start : start + len(bars)]))
    return Panel(
        scene.say("grow.scores", term=scene.term(measure.key)),
        (b.Scoreboard(tuple(bars), top),),
        scene.say("grow.scored", done=done, n=len(splittable)),
    )


def winner_rows(scene: Scene, working: Working) -> Panel:
    most = (14 if len(working.parts) == 2 else 9) if working.rows.is_unweighted else 6
    lines = [
        b.LedgerLine(scene.branch_label(working.split, v), scene.target.chips(part, most=most))
        for v, part in enumerate(working.parts[:MOST_BRANCHES_LISTED])
    ]
    title, rest = scene.say("grow.rows-by", name=working.name), len(working.parts) - len(lines)
    return Panel(title, (b.Ledger(None, (), tuple(lines)),), f"+{rest}" if rest else "")


def ranking(scene: Scene, node: Node, *, linked: bool = True, most: int = MOST_RANKED) -> b.Ranking:
    """Of very many attributes, the best are shown."""
    assert node.choice is not None
    choice, measure = node.choice, scene.measure(node)
    splittable = [
        choice.winner if c.attribute == choice.winner.attribute else c for c in node.splittable
    ]
    ranked = sorted(splittable, key=lambda c: (c is not choice.winner, -scene.tree.rules.score(c)))
    shown = sorted(ranked[:most], key=lambda c: c.attribute)

    def bar(candidate: Candidate, by: Measure) -> Bar:
        state, score = STATES.get(choice.verdict(candidate), "plain"), by.of(candidate)
        if choice.greedy is not None and state != "best":
            state = "greedy" if candidate.attribute == choice.greedy.attribute else "plain"
        if by is not measure and state != "out":
            state = "plain"
        go = name_of(scene.tree, Place(node, Phase.TEST, candidate.attribute)) if linked else ""
        return Bar(scene.label(candidate), max(score, 0.0), scene.number(score), state, go)

    columns = [b.Scores(scene.term(measure.key), tuple(bar(c, measure) for c in shown))]
    if choice.mean_gain is not None:
        key = "net-gain" if any(c.penalty for c in splittable) else scene.criterion.gain_term
        line = (choice.mean_gain, scene.say("grow.mean-gain", value=scene.number(choice.mean_gain)))
        gains = tuple(bar(c, replace(measure, key=key)) for c in shown)
        columns.insert(0, b.Scores(scene.term(key), gains, line))
    return b.Ranking(tuple(columns))


def choice_content(scene: Scene, place: Place) -> Content:
    say, node, choice, rules = scene.say, place.node, place.node.choice, scene.tree.rules
    assert choice is not None
    measure, splittable, winner = scene.measure(node), node.splittable, scene.label(choice.winner)
    told = {
        "n": len(splittable),
        "name": scene.name(choice.winner.attribute),
        "term": scene.term(measure.key),
        "value": scene.number(measure.of(choice.winner)),
        "best": say("grow.lowest" if measure.lower_is_better else "grow.highest"),
    }
    blocks: list[b.Block] = [ranking(scene, node)]
    formulas = [_argmax(scene, measure, winner)]
    key = "grow.choice" if len(splittable) > 1 else "grow.choice-alone"
    if choice.mean_gain is not None and len(splittable) > 1:
        key, gains = (
            "grow.choice-above-mean",
            [rounded(c.net_gain) for c in rules.averaged(splittable)],
        )
        mean = Divide(abridged(gains), Count(len(gains)))
        formulas.insert(
            0, Equation(Words(say("grow.mean")), mean, "mean-gain").written(scene.number)
        )
    if choice.greedy is not None:
        key, formulas = "grow.by-hand", []
        told |= {"test": winner, "greedy": scene.label(choice.greedy)}
    elif len(choice.tied) > 1:
        key, told["n"] = "grow.choice-tie", len(choice.tied)
        rule = "grow.tie-preferred" if choice.preferred else "grow.tie-earliest"
        blocks.append(Note(say(rule, names=list(map(scene.name, choice.tied)), **told), "verdict"))
    if node.split and (choice.winner.gain or 0.0) <= measure.noise:
        blocks.append(Note(say("grow.zero-gain")))
    if len(splittable) > MOST_RANKED:
        blocks.append(Note(say("grow.only-best", n=len(splittable), shown=MOST_RANKED), "aside"))
    blocks += cannot_split_notes(scene, node) + j48.on_choice(scene, node)
    blocks += in_ensembles.on_sampled_features(scene, node)
    blocks += [b.Formulas(tuple(formulas))] if formulas else []
    hint = say("grow.each-at-best") if any(c.test.signs for c in splittable) else ""
    panel = Panel(say("grow.scores", term=told["term"]), blocks, hint)
    working = scene.working(scene.rows(node), choice.winner)
    splits: list[b.Block] = [
        b.Note(say("grow.guess-winner"), "aside"),
        _counts(scene, node),
        b.Formulas((*formulas[-1:],)),
    ]
    return Content(say(key, **told), say("grow.choice?"), panel, working, Panel("", splits))


def _counts(scene: Scene, node: Node) -> b.Grid:
    """What a guess is made from: how each attribute's best test would part the rows."""
    rows, target = scene.rows(node), scene.target

    def branches(candidate: Candidate) -> str:
        parts = target.parted(rows, scene.tree.rules.split(candidate))[0]
        each = [" : ".join(target.counts(part)) or scene.count(part.weight) for part in parts]
        return "  |  ".join(each[:MOST_BRANCHES_LISTED]) + " …" * bool(each[MOST_BRANCHES_LISTED:])

    lines = ((scene.label(c), branches(c)) for c in node.splittable[:MOST_ON_SCOREBOARD])
    head = " : ".join(chip.text for chip in target.counted) or scene.say("grow.count")
    return b.grid(("", head), *lines, compact=False)


def _argmax(scene: Scene, measure: Measure, winner: str) -> Formula:
    notation, how = scene.notation, scene.criterion
    a, best = ("A", Script("A", "g")) if notation.is_li else ("a", Script("a", "∗"))
    search = (Under("argmax", a), how.gain_symbol(a, notation))
    if measure.key == "gain-ratio":
        search = (Under("argmax", a), ratio_symbol(a, notation))
    elif measure.lower_is_better:
        search = (Under("argmin", a), how.remaining_symbol(a, notation))
    sides = (("=", search), ("=", Stressed(Words(winner), boxed=True)))
    return Formula(best, sides, measure.key, symbolic=1)
