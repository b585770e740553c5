"""The training and the test score against one setting, and the model at each of its values."""

from collections.abc import Sequence
from dataclasses import replace

from ...evaluation.assessment import CurvePoint
from ...evaluation.models import Model
from ...settings.setting import DECLARED
from ...spelling.numbers import plain
from ...steps import blocks as b
from ...steps.blocks import GridRow, Note, Panel, Series, Slide
from ...trees.targets import TIE
from ...wording import Voice
from ..plane import span_of_scores
from .scene import AssessmentScene, inert, model_panel

CURVE = "curve"


def point_name(point: CurvePoint) -> str:
    return f"{CURVE}/{plain(point.value)}"


def best_point(curve: Sequence[CurvePoint], *, is_classes: bool) -> CurvePoint:
    """Of equal ones, the first."""
    best = (max if is_classes else min)(point.test for point in curve)
    return next(point for point in curve if abs(point.test - best) <= TIE * best)


def curve_plot(
    curve: Sequence[CurvePoint], title: str, say: Voice, go: Sequence[str], *, is_classes: bool
) -> b.Plot:
    x, scale = [point.value for point in curve], 100 if is_classes else 1
    training = [scale * point.training for point in curve]
    test = [scale * point.test for point in curve]
    series = (
        Series("line", x, training, say("evaluate.training-set"), go=go, faint=True, dashed=True),
        Series("line", x, test, say("evaluate.test-set"), go=go),
    )
    span = span_of_scores((*training, *test), is_percent=is_classes)
    score = say("prune.plotted-classes" if is_classes else "prune.plotted-numbers")
    return b.Plot(title, score, series, y_range=span, whole_x=not any(value % 1 for value in x))


def ringed(plot: b.Plot, position: int) -> b.Plot:
    """With both scores at one value picked out."""
    x, y = plot.series[0].x[position], [series.y[position] for series in plot.series[:2]]
    return replace(plot, series=(*plot.series, Series("ring", [x, x], y)))


def _setting(scene: AssessmentScene) -> str:
    assert scene.assessment.varied is not None
    return DECLARED[scene.assessment.varied.flag].name(scene.say)


def _plot(scene: AssessmentScene, point: CurvePoint) -> b.Plot:
    curve, is_classes = scene.assessment.curve, scene.tested.is_classes
    go = list(map(point_name, curve))
    plot = curve_plot(curve, _setting(scene), scene.say, go, is_classes=is_classes)
    return ringed(plot, curve.index(point))


def _told(scene: AssessmentScene, point: CurvePoint) -> dict[str, str]:
    return {
        "name": _setting(scene),
        "value": plain(point.value),
        "training": scene.score(point.training),
        "test": scene.score(point.test),
        "term": scene.say(f"evaluate.score-{scene.kind}"),
    }


def curve_step(scene: AssessmentScene) -> Slide:
    say, curve = scene.say, scene.assessment.curve
    best = best_point(curve, is_classes=scene.tested.is_classes)

    def row(i: int) -> GridRow:
        cells = (plain(curve[i].value), *map(scene.score, curve[i][1:]))
        return GridRow(cells, curve[i] is best, point_name(curve[i]))

    heads = (_setting(scene), say("evaluate.training-set"), say("evaluate.test-set"))
    slide = scene.slide(
        CURVE,
        say("evaluate.curve-where"),
        say("evaluate.curve", **_told(scene, best)),
        Panel("", (_plot(scene, best), Note(say("evaluate.curve-note"), "aside"))),
        b.Listing("", heads, len(curve), row),
    )
    return replace(slide, legend=("", ()), layout="tree")


def point_step(scene: AssessmentScene, point: CurvePoint, model: Model) -> Slide:
    say = scene.say
    return scene.slide(
        point_name(point),
        say("evaluate.curve-where"),
        say("evaluate.point", **_told(scene, point)),
        inert(model_panel(model, say, say("evaluate.whole-model"))),
        _plot(scene, point),
    )
