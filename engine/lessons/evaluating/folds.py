"""Which rows are in which fold, each fold's model, and each test row's fate."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...evaluation.models import Model
from ...steps import blocks as b
from ...steps.blocks import Block, GridRow, Note, Panel, Region, Series, Slide
from ...trees.sample import Sample
from ..plane import Span, box, edges, thinned
from ..telling.rows import Rows
from ..telling.targets import TARGET_TELLINGS, TargetTelling
from .matrix import matrix_picture, outcome_in
from .residuals import fit_picture
from .scene import AssessmentScene, fold_name, model_panel, path_panel

ROWS, FOLDS = "rows", "folds"
MOST_FOLDS_DRAWN = 20
MOST_ROWS_DRAWN = 30
MOST_CHIPS = 16
HALF_A_LINE = 0.42


def rows_step(scene: AssessmentScene) -> Slide:
    say, assessment = scene.say, scene.assessment
    way, k = assessment.design.way, assessment.design.k
    idea = Note(say(f"evaluate.{way}-idea", k=k), "aside")
    told = {"k": k, "n": scene.count(scene.tested.sample.weight)}
    where = say(f"evaluate.way-{way}", k=k)
    if k > 1:
        left = Panel(say("evaluate.turns"), (_turns(scene),), say("evaluate.turns-hint"))
        right: Block = _folds_listed(scene)
    else:
        left = Panel("", (_two_sets(scene),))
        lines = (*_training_lines(scene, assessment.model, most=30), _test_line(scene, 0, most=30))
        right = b.Ledger(None, (), lines)
    return scene.slide(ROWS, where, say(f"evaluate.{way}", **told), left, idea, right)


def _turns(scene: AssessmentScene) -> b.Plot:
    """A line for each turn: all the rows, fold after fold, with that turn's test rows boxed."""
    starts, tested = scene.assessment.starts, scene.tested
    turns = range(min(scene.assessment.design.k, MOST_FOLDS_DRAWN))
    regions: list[Region] = []
    series: list[Series] = []
    is_mixed = (
        tested.is_classes and len(tested) > MOST_ROWS_DRAWN
    )  # or else points show the classes
    for fold in turns:
        own, span = scene.assessment.in_fold(fold).sample, (starts[fold], starts[fold + 1])
        y = (-fold - HALF_A_LINE, -fold + HALF_A_LINE)
        regions += (Region(box(x, y), strength=1.2) for x in ((0, span[0]), (span[1], len(tested))))
        regions += _mix(own, span, fold, is_classes=is_mixed)
    if len(tested) <= MOST_ROWS_DRAWN:
        styles = np.array([scene.chip(i).style or 0 for i in range(len(tested))])
        lines, places = np.indices((len(turns), len(tested))).reshape(2, -1)
        for style in dict.fromkeys(styles.tolist()):
            for is_tested in (False, True):
                chosen = (styles[places] == style) & ((tested.folds[places] == lines) == is_tested)
                x, at = (places[chosen] + 0.5).tolist(), (-lines[chosen]).tolist()
                areas = [1.0 if len(x) <= 40 else 2.6] * len(x)
                series.append(Series("points", x, at, "", style, faint=not is_tested, areas=areas))
    return b.Plot(
        "",
        "",
        tuple(series),
        tuple(regions),
        (0, len(tested)),
        (0.5 - len(turns), 0.5),
        x_ticks=((len(tested) / 2, scene.say("evaluate.all-rows-axis")),),
        y_ticks=tuple((-fold, scene.say("evaluate.fold", k=fold + 1)) for fold in turns),
    )


def _mix(sample: Sample, span: Span, line: int, *, is_classes: bool) -> Iterator[Region]:
    """A box on this line, shared among the classes as the rows are."""
    y = (-line - HALF_A_LINE, -line + HALF_A_LINE)
    if is_classes:
        places = sample.table.class_places
        tally = np.bincount(sample.classes, sample.weights, len(places))
        ends = span[0] + (span[1] - span[0]) * np.append(0, tally.cumsum()) / tally.sum()
        for style, x in zip(places, pairwise(ends.tolist()), strict=True):
            yield Region(box(x, y), style, strength=3.2)
    else:
        yield Region(box(span, y), strength=4)
    yield from edges(box(span, y))


def _two_sets(scene: AssessmentScene) -> b.Plot:
    """Each as long as its weight."""
    say, is_classes = scene.say, scene.tested.is_classes
    sets = {
        "evaluate.training-set": scene.assessment.model.training,
        _test_name(scene): scene.tested.sample,
    }
    if scene.assessment.learner.sketch:
        del sets["evaluate.training-set"]
    regions: list[Region] = []
    for line, rows in enumerate(sets.values()):
        regions += _mix(rows, (0, rows.weight), line, is_classes=is_classes)
    span = (0, 1.02 * max(rows.weight for rows in sets.values()))
    ticks = tuple((-line, say(key)) for line, key in enumerate(sets))
    return b.Plot(say("grow.count"), "", (), tuple(regions), span, (-len(sets), 1), y_ticks=ticks)


def _test_name(scene: AssessmentScene) -> str:
    is_validation = scene.assessment.design.way == "validation"
    return "prune.validation" if is_validation else "evaluate.test-set"


def _some(target: TargetTelling, sample: Sample, most: int) -> b.Chips:
    """Of many rows, a few from all through them, since a table may be sorted by class."""
    if len(sample) <= most:
        return target.chips(Rows(sample), most=most)
    shown = target.chips(Rows(thinned(sample, most // 2)), most=most)
    return replace(shown, more=len(sample) - len(shown.chips))


def _folds_listed(scene: AssessmentScene, *, scored: bool = False) -> b.Listing:
    say, target = scene.say, scene.target

    def row(fold: int) -> GridRow:
        own = scene.assessment.in_fold(fold)
        chips = _some(target, own.sample, 12 - 4 * scored)
        last = scene.score_of(own) if scored else scene.count(own.sample.weight)
        return GridRow((say("evaluate.fold", k=fold + 1), chips, last), go=fold_name(fold))

    last = say(f"evaluate.score-{scene.kind}" if scored else "grow.count")
    return b.Listing("", ("", say("evaluate.test-set"), last), scene.assessment.design.k, row)


def _line(
    scene: AssessmentScene, model: Model, sample: Sample, label: str, most: int = MOST_CHIPS
) -> b.LedgerLine:
    """Of rows of the model's own table. On the page, a chip stands for a row of the whole one."""
    kind = type(scene.target.target)
    target = TARGET_TELLINGS[kind](model.target, model.table.shown(scene.say), scene.say)
    rows = _some(target, sample, most)
    if model.table is not scene.assessment.table:
        rows = replace(rows, chips=tuple(replace(chip, row=None) for chip in rows.chips))
    return b.LedgerLine(label, rows)


def _training_lines(
    scene: AssessmentScene, model: Model, most: int = MOST_CHIPS
) -> tuple[b.LedgerLine, ...]:
    sets = {} if scene.assessment.learner.sketch else {"evaluate.training-set": model.training}
    if model.pruning_rows and scene.assessment.design.way != "validation":
        sets["evaluate.pruning-set"] = model.pruning_rows
    return tuple(_line(scene, model, rows, scene.say(key), most) for key, rows in sets.items())


def _test_line(scene: AssessmentScene, fold: int, most: int = MOST_CHIPS) -> b.LedgerLine:
    rows = _some(scene.target, scene.assessment.in_fold(fold).sample, most)
    return b.LedgerLine(scene.say(_test_name(scene)), rows)


def _where(scene: AssessmentScene, fold: int) -> str:
    design = scene.assessment.design
    return scene.say("evaluate.fold" if design.k > 1 else f"evaluate.way-{design.way}", k=fold + 1)


def _title(scene: AssessmentScene, fold: int) -> str:
    return scene.say(
        "evaluate.folds-model" if scene.assessment.design.k > 1 else "evaluate.model", k=fold + 1
    )


def fold_step(scene: AssessmentScene, fold: int, model: Model, *, rows_follow: bool) -> Slide:
    """Where a step for each of its rows follows, they have not fallen into the matrix yet."""
    say, own = scene.say, scene.assessment.in_fold(fold)
    start, stop = scene.assessment.starts[fold : fold + 2]
    ledger = b.Ledger(None, (), (*_training_lines(scene, model), _test_line(scene, fold)))
    if scene.tested.is_classes:
        picture = matrix_picture(scene, start if rows_follow else stop)
    else:
        picture = fit_picture(scene, start, stop)
    is_unseen = not scene.assessment.learner.sketch and scene.assessment.design.way != "validation"
    key = "evaluate.unseen-rows" if is_unseen else "evaluate.any-rows"
    headline = say(
        key if rows_follow else f"{key}-{scene.kind}",
        n=scene.count(model.training.weight),
        m=scene.count(own.sample.weight),
        score=scene.score_of(own),
    )
    left = model_panel(model, say, _title(scene, fold))
    return scene.slide(fold_name(fold), _where(scene, fold), headline, left, ledger, picture)


def row_step(scene: AssessmentScene, position: int, model: Model, *, in_turn: bool) -> Slide:
    """`in_turn`, the matrix holds only the rows that have come so far."""
    say, tested, target = scene.say, scene.tested, scene.target
    row, fold = tested.sample.rows.item(position), tested.folds.item(position)
    said, title = tested.predictions.item(position), _title(scene, fold)
    left = path_panel(model, scene.assessment.table, row, say, title)
    told = {
        "id": scene.table.ids[row],
        "truth": scene.table.target.label(row),
        "said": target.outcome(said).text,
    }
    name, where, values = scene.row_step(position), _where(scene, fold), scene.values(row)
    if not tested.is_classes:
        headline = say(
            "evaluate.row-numbers", gap=scene.number(abs(said - tested.truth[position])), **told
        )
        return scene.slide(
            name, where, headline, left, values, fit_picture(scene, position, position + 1)
        )
    cell = (int(tested.truth[position]), int(said))
    verdict = outcome_in(scene, cell) or ("right" if cell[0] == cell[1] else "wrong")
    headline = say("evaluate.row-classes", verdict=say(f"evaluate.{verdict}"), **told)
    upto = position + 1 if in_turn else None
    slide = scene.slide(
        name, where, headline, left, values, matrix_picture(scene, upto, [cell], position)
    )
    if not in_turn:
        return slide
    return replace(
        slide,
        question=say("evaluate.row?", id=told["id"]),
        left_if_asked=lambda: (model_panel(model, say, title),),
        right_if_asked=Panel("", (values, matrix_picture(scene, position, linked=False))),
    )


def folds_step(scene: AssessmentScene) -> Slide:
    say, assessment = scene.say, scene.assessment
    scores = [assessment.in_fold(fold).scores.score for fold in range(assessment.design.k)]
    bars = tuple(
        b.Bar(say("evaluate.fold", k=fold + 1), score, scene.score(score), go=fold_name(fold))
        for fold, score in enumerate(scores)
    )
    term, pooled = say(f"evaluate.score-{scene.kind}"), assessment.scores.score
    chart = b.Ranking((b.Scores(term, bars),))
    ends = {"low": scene.score(min(scores)), "high": scene.score(max(scores))}
    headline = say(f"evaluate.spread-{scene.kind}", pooled=scene.score(pooled), **ends)
    note = Note(say("evaluate.spread-note"), "aside")
    where = say("evaluate.way-folds", k=len(scores))
    listed = _folds_listed(scene, scored=True)
    return scene.slide(FOLDS, where, headline, Panel(term, (chart,)), note, listed)
