"""The steps that every pruning method shares: where it starts, what it reaches, and overfitting."""

from __future__ import annotations

from fractions import Fraction

from ..tables.table import Ints
from ..trees.predict import Exam, errors_by_depth
from ..trees.prune import Pruning
from ..trees.tree import Tree
from ..wording import Voice
from .blocks import (
    Block,
    Chips,
    Grid,
    GridRow,
    Ledger,
    Line,
    Listing,
    Note,
    Panel,
    Plot,
    Series,
    Step,
)
from .numbers import fixed, in_full, percent
from .scene import MOST_CHIPS, Scene
from .sketch import whole_tree

START, DONE, DEPTH = "start", "done", "depth"


def score_text(say: Voice, tree: Tree, error: float, n: int) -> str:
    """An accuracy as a fraction and a percentage; for regression, the mean squared error."""
    if tree.settings.is_regression:
        return fixed(error / n, say.digits)
    right = n - round(error)
    return f"{right}/{n} = {percent(Fraction(right, n), say.digits)}"


def score_names(say: Voice, tree: Tree) -> tuple[str, str]:
    kind = "error" if tree.settings.is_regression else "accuracy"
    return say(f"prune.training-{kind}"), say(f"prune.validation-{kind}")


def facts(say: Voice, tree: Tree) -> dict[str, str]:
    """Its size, and how well it does."""
    told = {say("prune.leaf-count"): str(len(tree.leaves)), say("prune.depth"): str(tree.depth)}
    for name, rows in zip(
        score_names(say, tree), (tree.root.sample.rows, tree.held_out), strict=True
    ):
        if len(rows):
            told[name] = score_text(say, tree, Exam(tree, rows).error, len(rows))
    return told


def last_score(say: Voice, tree: Tree) -> str:
    """On the validation rows, if there are any."""
    rows = tree.held_out if len(tree.held_out) else tree.root.sample.rows
    error = Exam(tree, rows).error
    if tree.settings.is_regression:
        return f"MSE {score_text(say, tree, error, len(rows))}"
    key = "prune.right-of-held-out" if len(tree.held_out) else "prune.right-of-training"
    return say(key, right=len(rows) - round(error), n=len(rows))


def facts_grid(say: Voice, tree: Tree) -> Grid:
    told = facts(say, tree)
    return Grid(tuple(told), (GridRow(tuple(told.values())),))


def _chips(scene: Scene, rows: Ints) -> Chips:
    shown = rows[:MOST_CHIPS]
    return Chips(tuple(map(scene.chip, shown)), len(rows) - len(shown))


def start_step(pruning: Pruning, say: Voice) -> Step:
    tree, method = pruning.full, pruning.method
    scene, held_out = Scene(tree, say), tree.held_out
    lines = [Line(say("prune.training"), _chips(scene, tree.root.sample.rows))]
    if len(held_out):
        lines.append(Line(say("prune.validation"), _chips(scene, held_out)))
    if len(held_out) and not scene.is_regression:
        exam = Exam(tree, held_out)
        lines.append(
            Line(say("prune.right"), _chips(scene, held_out[exam.predictions() == exam.truth]))
        )
    told = facts(say, tree)
    blocks: tuple[Block, ...] = (
        Note(say(f"prune.{method}-idea", alpha=in_full(tree.settings.alpha or 0.0))),
        Ledger(None, (), tuple(lines)),
        Grid((), tuple(GridRow(pair) for pair in told.items())),
    )
    return Step(
        START,
        say("prune.start"),
        say("prune.full", n=len(tree.leaves), name=list(told)[-1], score=list(told.values())[-1]),
        (Panel(say("prune.unpruned"), (whole_tree(scene),)),),
        (Panel(say(f"prune.{method}"), blocks, say(f"prune.{method}-source")),),
        scene.legend,
        layout="even",
    )


def outcome_step(pruning: Pruning, say: Voice) -> Step:
    left, right = [
        (
            Panel(say(title), (whole_tree(Scene(tree, say), weights=False),)),
            Panel("", (facts_grid(say, tree),)),
        )
        for title, tree in (("prune.unpruned", pruning.full), ("prune.pruned", pruning.tree))
    ]
    before, after = len(pruning.full.leaves), len(pruning.tree.leaves)
    key = "prune.done" if after < before else "prune.nothing-pruned"
    legend = Scene(pruning.tree, say).legend
    headline = say(key, before=before, after=after)
    return Step(DONE, say("grow.finished"), headline, left, right, legend, layout="pair")


def depth_step(pruning: Pruning, say: Voice) -> Step:
    tree = pruning.full
    sets = [rows for rows in (tree.root.sample.rows, tree.held_out) if len(rows)]
    errors = [errors_by_depth(tree, rows) for rows in sets]
    names, depths = score_names(say, tree), list(range(tree.depth + 1))
    is_regression = tree.settings.is_regression
    series = [
        Series(
            "line",
            depths,
            [e / len(rows) if is_regression else 100 * (1 - e / len(rows)) for e in found],
            name,
            faint=rows is sets[0],
            dashed=rows is sets[0],
        )
        for name, rows, found in zip(names, sets, errors, strict=False)
    ]
    best = errors[-1].index(min(errors[-1]))
    if len(sets) == 2:
        series.append(Series("mark", [best], [series[-1].y[best]], texts=["★"]))

    def row(depth: int) -> GridRow:
        scores = (
            score_text(say, tree, e[depth], len(r)) for e, r in zip(errors, sets, strict=True)
        )
        return GridRow((str(depth), *scores), lit=len(sets) == 2 and depth == best)

    y_title = say("prune.mean-squared-error" if is_regression else "prune.percent-right")
    plot = Plot(
        say("prune.depth"),
        y_title,
        tuple(series),
        y_range=None if is_regression else (0, 108),
        height=470,
        whole_x=True,
    )
    key = (
        "prune.depth-alone"
        if len(sets) == 1
        else "prune.depth-overfits"
        if errors[1][-1] > errors[1][best]
        else "prune.depth-fine"
    )
    return Step(
        DEPTH,
        say("prune.overfitting"),
        say(key, depth=best),
        (Panel(say("prune.by-depth"), (plot, Note(say(f"{key}-note"), "aside"))),),
        (Panel("", (Listing("", (say("prune.depth"), *names[: len(sets)]), len(depths), row),)),),
        ("", ()),
        layout="tree",
    )


FRAME_STEPS = {START: start_step, DONE: outcome_step, DEPTH: depth_step}
