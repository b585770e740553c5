"""Overfitting: boxes close around the noise, the test score turns down, and pruning mends it."""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import ClassVar

from ...evaluation.assessment import CurvePoint
from ...steps import blocks as b
from ...tables.builtin import builtins
from ...tables.reading import Reading
from ...trees.grow import grow
from ...trees.pruning import prune
from ...trees.sample import Sample
from ...trees.settings import Settings
from ...trees.tree import Tree
from ...wording import Voice
from ..evaluating.curve import curve_plot, ringed
from ..plane import box
from ..scene import Scene
from .idea import MOVE, Idea, Told
from .pictures import (
    accuracy,
    boxes,
    misjudged,
    panel,
    percent,
    rows_alone,
    tree_picture,
    with_rings,
)

TABLE = "noisy"
TRAINING_ROWS = 80  # the first ones; the others are the test
RULE = (3, 5.8)  # but for the noise, a row above both of these passes
DEPTHS = range(1, 9)
ENOUGH = 2


@cache
def _rows() -> tuple[Sample, Sample]:
    every = Sample.of(builtins()[TABLE].read(Reading()).table)
    return every.only(slice(TRAINING_ROWS)), every.only(slice(TRAINING_ROWS, None))


@cache
def _tree(depth: int | None = None) -> Tree:
    return grow(_rows()[0], Settings(max_depth=depth))


@cache
def _pruned() -> Tree:
    """α is chosen by cross-validation on the training rows."""
    return prune(grow(_rows()[0], Settings(prune="ccp"))).tree


def noise_in(sample: Sample) -> Sample:
    by_rule = (sample.values(0) > RULE[0]) & (sample.values(1) > RULE[1])
    return sample.only(by_rule != (sample.classes == sample.table.positive))


@cache
def _curve() -> list[CurvePoint]:
    return [CurvePoint(d, *(accuracy(_tree(d), rows) for rows in _rows())) for d in DEPTHS]


def _scores(say: Voice, trees: dict[str, Tree]) -> b.Ranking:
    """In one column, so that all bars have one scale."""
    sets = dict(zip(("evaluate.training-set", "evaluate.test-set"), _rows(), strict=True))
    bars = []
    for (name, tree), (key, rows) in product(trees.items(), sets.items()):
        score = accuracy(tree, rows)
        bars.append(b.Bar(f"{name} · {say(key)}", score, percent(score)))
    return b.Ranking((b.Scores(say("evaluate.score-classes"), tuple(bars)),))


def _told(say: Voice, tree: Tree, left: b.Panel, *right: b.Block) -> Told:
    training, test = _rows()
    numbers: dict[str, object] = {
        "n": len(training),
        "m": len(test),
        "noise": len(noise_in(training)),
        "depth": tree.depth,
        "leaves": len(tree.leaves),
        "before": len(_tree().leaves),
        "training": percent(accuracy(tree, training)),
        "test": percent(accuracy(tree, test)),
        "wrong": len(misjudged(tree, test)),
        "best": int(max(_curve(), key=lambda point: point.test).value),
    }
    return Told(left, right, Scene(tree, say).legend, numbers)


def _over_noise(tree: Tree, say: Voice) -> b.Panel:
    plot = with_rings(boxes(Scene(tree, say)), noise_in(_rows()[0]))
    return panel(plot, say("evaluate.training-set"), say("idea.overfitting-ringed-noise"))


def _over_test(tree: Tree, say: Voice) -> b.Panel:
    test = _rows()[1]
    plot = with_rings(boxes(Scene(tree, say), test), misjudged(tree, test))
    return panel(plot, say("evaluate.test-set"), say("idea.overfitting-ringed-wrong"))


def _by_depth(say: Voice, depth: int, *, tested: bool) -> b.Plot:
    go = [f"{MOVE}{each}" for each in DEPTHS]
    plot = ringed(curve_plot(_curve(), say("prune.depth"), say, go, is_classes=True), depth - 1)
    if tested:
        return plot
    training, _, ring = plot.series
    return replace(plot, series=(training, replace(ring, x=ring.x[:1], y=ring.y[:1])))


class Overfitting(Idea):
    key = "overfitting"
    order = ("rows", "shallow", "deeper", "full", "test", "curve", "pruned")
    values = tuple(map(str, DEPTHS))
    moving: ClassVar = {"deeper": "4", "curve": "6"}
    cover = "full"
    onward = "prune?data=watermelon-2.0"
    terms = (
        "accuracy",
        "test-accuracy",
        "loss",
        "cost",
        "link",
        "estimate",
        "pessimistic",
        "bound",
    )

    def rows(self, say: Voice, _: str) -> Told:
        tree = _tree(ENOUGH)
        scene = Scene(tree, say)
        plot = rows_alone(scene)
        assert plot.x_range and plot.y_range
        (left, right), (low, high) = plot.x_range, plot.y_range
        x, y = RULE
        regions = (
            b.Region(box((x, right), (y, high)), 0),
            b.Region(((left, low), (right, low), (right, y), (x, y), (x, high), (left, high)), 1),
        )
        plot = with_rings(replace(plot, regions=regions), noise_in(_rows()[0]))
        picture = panel(plot, say("evaluate.training-set"), say("idea.overfitting-ringed-noise"))
        rule = say("idea.overfitting-rule", a=scene.name(0), b=scene.name(1), x=x, y=y)
        return _told(
            say,
            tree,
            picture,
            b.Note(rule, "verdict"),
            b.Note(say("idea.overfitting-invented"), "aside"),
        )

    def shallow(self, say: Voice, _: str) -> Told:
        tree = _tree(ENOUGH)
        return _told(say, tree, _over_noise(tree, say), tree_picture(tree, say))

    def deeper(self, say: Voice, depth: str) -> Told:
        tree = _tree(int(depth))
        return _told(say, tree, _over_noise(tree, say), _by_depth(say, int(depth), tested=False))

    def full(self, say: Voice, _: str) -> Told:
        return _told(
            say, _tree(), _over_noise(_tree(), say), _by_depth(say, _tree().depth, tested=False)
        )

    def test(self, say: Voice, _: str) -> Told:
        trees = {
            say("idea.overfitting-at-depth", depth=t.depth): t for t in (_tree(ENOUGH), _tree())
        }
        return _told(say, _tree(), _over_test(_tree(), say), _scores(say, trees))

    def curve(self, say: Voice, depth: str) -> Told:
        tree = _tree(int(depth))
        return _told(say, tree, _over_test(tree, say), _by_depth(say, int(depth), tested=True))

    def pruned(self, say: Voice, _: str) -> Told:
        trees = {say("prune.unpruned"): _tree(), say("prune.pruned"): _pruned()}
        return _told(say, _pruned(), _over_test(_pruned(), say), _scores(say, trees))
