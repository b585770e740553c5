"""The lesson on gradient boosting, in the symbols of 李航's 8.4."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ...ensembles.boosting import Additive
from ...ensembles.ensemble import Round
from ...ensembles.losses import Residuals
from ...maths import formula as f
from ...maths.formula import ONE, Divide, Equation, Expression, Formula, Given, Named, Sum, Times
from ...maths.marks import Over, Script, Under, Words, call
from ...steps.blocks import Block, Formulas, GridRow, Listing, Note, Panel, Region
from ...tables.table import Floats
from ...trees.tree import Node
from ..scene import Scene
from ..telling.losses import LOSS_TELLINGS, score_at
from ..telling.rows import Rows
from . import pictures
from .across import Lines
from .lesson import EnsembleLesson, Told

MOST_GAPS_DRAWN = 60
MOST_CLASSES_LISTED = 3
MOST_RESIDUALS_LISTED = 7
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def label(letter: str, m: int) -> str:
    return f"{letter}{str(m).translate(LOWERED)}(x)"


class BoostingLesson(EnsembleLesson):
    ensemble: Additive

    def __init__(self, ensemble: Additive) -> None:
        self.loss = ensemble.loss
        self.how = LOSS_TELLINGS[self.loss.name]
        super().__init__(ensemble)

    @property
    def phases(self) -> tuple[str, ...]:
        """Under squared loss a leaf is its mean, which the tree's own steps have shown."""
        first = ("probabilities",) * bool(self.ensemble.target.classes)
        leaves = ("leaves",) * (self.loss.name != "squared")
        return (*first, "residuals", "choice", "split", "tree", *leaves, "sum")

    def variant(self) -> str:
        return f"boosting-{self.loss.name}"

    def constants(self, scene: Scene) -> dict[str, object]:
        starts = [f.as_typed(value).text(scene.number) for value in self.ensemble.start.tolist()]
        return {"start": starts, "name": self.class_name(scene, 0)}

    def class_name(self, scene: Scene, tree: int) -> str:
        """Of the class that this tree of a round is for."""
        k = self.loss.trees[tree]
        return "" if k is None else scene.target.classes[k].text

    def _label(self, scene: Scene, tree: int) -> str:
        return self.class_name(scene, tree) if len(self.loss.trees) > 1 else ""

    # One row's working

    def start_of(self, scene: Scene, tree: int = 0) -> Equation:
        rows, start = Rows(self.ensemble.training), self.ensemble.options.start or ""
        name = score_at(0, label=self._label(scene, tree))
        return Equation(name, self.how.start(self.loss, start, rows, tree), "start")

    def score(self, scene: Scene, outputs: Floats, tree: int = 0) -> Equation:
        """`outputs[m]` is what the trees of round m + 1 say of the row."""
        rate, start = self.ensemble.options.learning_rate, self.ensemble.start.item(tree)
        own = self._label(scene, tree)
        said = [
            f.Result(call(Script("T", str(m)), "x"), Given(y), "tree")
            for m, y in enumerate(outputs[:, tree].tolist(), 1)
        ]
        total: Expression = f.abridged(said, 4)
        if rate != 1 and said:
            total = Times(Named("η", Given(rate)), total)
        if start or not said:
            first = Named(score_at(0, label=own), f.as_typed(start))
            total = Sum([first, total] if said else [first])
        return Equation(score_at(len(said), label=own), total, "sum-of-trees")

    def probability(self, scene: Scene, outputs: Floats, tree: int = 0) -> Equation:
        scores = [self.score(scene, outputs, k).result("score") for k in range(outputs.shape[1])]
        if len(scores) == 1:
            p = Divide(ONE, Sum([ONE, f.Exp(f.negative(scores[0]))]))
            return Equation("p", p, "probability")
        top = max(float(score.value) for score in scores)
        if abs(top) > f.LARGEST_EXPONENT / 2:  # only their differences matter
            scores = [f.rounded(float(score.value) - top) for score in scores]
        each = Under("Σ", "l"), "exp", "(", Script("f", "l"), ")"
        symbols = Over(("exp", "(", Script("f", "k"), ")"), each)
        p = Divide(f.Exp(scores[tree]), f.abridged(list(map(f.Exp, scores)), 3))
        name = Script("p", Words(self.class_name(scene, tree)))
        return Equation(name, Named(symbols, p), "softmax")

    def predicted(self, scene: Scene, outputs: Floats, tree: int = 0) -> Equation:
        """What is compared with y."""
        return (self.probability if scene.target.classes else self.score)(scene, outputs, tree)

    def residual(self, scene: Scene, row: int, m: int, tree: int = 0) -> Equation:
        """The one that round m fits."""
        y = Named(Script("y", "i"), f.as_typed(self.loss.y.item(row, tree)))
        before = self.predicted(scene, self.outputs_of(row, m - 1), tree)
        name = before.name if scene.target.classes else score_at(m - 1, Script("x", "i"))
        gap = f.minus(y, f.Result(name, before.expression, "score"))
        if abs(float(gap.value)) < 1e-6:  # the formula's subtraction has lost its digits
            gap = Sum([f.as_typed(self.loss.residuals(self.totals(m - 1)).item(row, tree))])
        return Equation(Script("r", (str(m), ",", "i")), gap, "residual")

    def own_tree(self, row: int) -> int:
        """That of the row's own class, if each class has one."""
        return int(self.loss.y[row].argmax())

    def added_up(self, scene: Scene, outputs: Floats, tree: int | None = None) -> list[Equation]:
        if not scene.target.classes:
            return [self.score(scene, outputs)]
        if tree is not None:  # the other classes' trees are still to speak
            return [self.score(scene, outputs, tree)]
        best = int(
            (self.ensemble.start + self.ensemble.options.learning_rate * outputs.sum(0)).argmax()
        )
        return [self.score(scene, outputs, best), self.probability(scene, outputs, best)]

    def rule(self, scene: Scene) -> str:
        if len(scene.target.classes) == 2:
            return scene.say("ensemble.rule-probability", name=self.class_name(scene, 0))
        return scene.say("ensemble.rule-softmax" if scene.target.classes else "ensemble.rule-sum")

    def summed_loss(self, scene: Scene, m: int) -> Equation:
        total = self.how.total(self.loss, self.totals(m), Rows(self.ensemble.training), m)
        return Equation("L", total, self.how.term)

    # Lines of the table, and pictures

    def lines(self, scene: Scene, name: str, values: Floats) -> Lines:
        """One for each tree of a round."""

        def cell(tree: int, row: int) -> str:
            return scene.number(values.item(row, tree))

        trees = range(min(values.shape[1], MOST_CLASSES_LISTED))
        classes = [k if len(self.loss.trees) > 1 else None for k in self.loss.trees]
        return {self.of_class(scene, classes[k], name): partial(cell, k) for k in trees}

    def truth(self, scene: Scene) -> Lines:
        if len(scene.target.classes) == 2:
            return {"y": lambda row: f"{self.loss.y.item(row, 0):.0f}"}
        name = scene.say("ensemble.true-class") if scene.target.classes else "y"
        return {name: lambda row: scene.table.target.label(row) or ""}

    def scores(self, scene: Scene, m: int) -> Lines:
        return self.lines(scene, label("f", m), self.totals(m))

    def predictions(self, scene: Scene, m: int) -> Lines:
        """What is compared with y."""
        if not scene.target.classes:
            return self.scores(scene, m)
        scored = [k or 0 for k in self.loss.trees]
        return self.lines(scene, "p", self.loss.probabilities(self.totals(m))[:, scored])

    def height(self, scene: Scene) -> tuple[str, Callable[[Floats], Floats] | None, Floats]:
        if len(scene.target.classes) != 2:
            return super().height(scene)
        k = self.ensemble.target.positive
        return "y,  p", lambda totals: self.loss.probabilities(totals)[:, k], self.loss.y[:, 0]

    def fit(self, scene: Scene, m: int) -> Panel:
        """How the first m rounds fit the rows. Dashes show what is missed, or how far it moved."""
        say, rows = scene.say, self.ensemble.training
        if scene.target.classes:
            is_drawn = self.along and (len(self.along) == 2 or len(self.loss.trees) == 1)
            return self.together(scene, m)() if is_drawn else self._moved(scene, m)
        if (plot := self.plane(scene, m)) is None:
            return self._moved(scene, m)
        x, fitted = rows.values(self.along[0]), self.totals(m)[rows.rows, 0]
        plot = replace(plot, regions=_gaps(x, rows.outcomes, fitted))
        return Panel(label("f", m), (plot,), say("ensemble.dashes-are-residuals"))

    def _moved(self, scene: Scene, m: int) -> Panel:
        """Each row's residual, or the probability of its own class, and where it was before."""
        say, rows, has_classes = scene.say, self.ensemble.training, bool(scene.target.classes)
        before, now = (
            np.exp(-self.loss.losses(totals)) if has_classes else self.loss.residuals(totals)[:, 0]
            for totals in map(self.totals, (max(0, m - 1), m))
        )
        axis = say("ensemble.own-probability") if has_classes else scene.term("residual")
        plot = pictures.by_row(scene, rows, axis, now, also=before)
        moves = _gaps(rows.rows.astype(float) + 1, before[rows.rows], now[rows.rows]) if m else ()
        plot = replace(plot, regions=moves, y_range=(0, 1.08) if has_classes else plot.y_range)
        hint = say("ensemble.dashes-are-moves") if moves else ""
        return Panel(self._after(scene, m), (plot,), hint)

    @staticmethod
    def _after(scene: Scene, m: int) -> str:
        return scene.say("ensemble.after-rounds" if m else "ensemble.at-first", n=m)

    # Steps

    def worked_row(self, scene: Scene, round_: Round, *lines: Equation) -> tuple[Block, ...]:
        id_ = scene.table.ids[self.rows_shown(round_)[0]]
        return Note(scene.say("ensemble.for-row", id=id_), "aside"), scene.target.concluding(*lines)

    def started(self, scene: Scene, round_: Round, tree: int = 0) -> list[Equation]:
        """In the first round, the start, if it had to be worked out."""
        start = self.start_of(scene, tree)
        return [start] if round_.number == 1 and start.expression.parts else []

    def probabilities(self, scene: Scene, round_: Round) -> Told:
        say, m, row = scene.say, round_.number, self.rows_shown(round_)[0]
        tree = self.own_tree(row)
        p = self.probability(scene, self.outputs_of(row, m - 1), tree)
        key = "ensemble.probabilities" if len(self.loss.trees) == 1 else "ensemble.softmax"
        return Told(
            say(key, **self.constants(scene)),
            say("ensemble.probabilities?"),
            partial(self.fit, scene, m - 1),
            {**self.truth(scene), **self.scores(scene, m - 1)},
            self.predictions(scene, m - 1),
            self.worked_row(scene, round_, *self.started(scene, round_, tree), p),
            before=partial(self.scores_picture, scene, m - 1),
        )

    def scores_picture(self, scene: Scene, m: int) -> Panel:
        own = (self.totals(m) * (self.loss.y if len(self.loss.trees) > 1 else 1)).sum(axis=1)
        plot = pictures.by_row(scene, self.ensemble.training, label("f", m), own)
        return Panel(self._after(scene, m), (plot,))

    def residuals(self, scene: Scene, round_: Round) -> Told:
        say, m, row = scene.say, round_.number, self.rows_shown(round_)[0]
        residuals = self.loss.residuals(self.totals(m - 1))
        name = say("ensemble.residual") if len(round_.trees) == 1 else "r"
        answers = dict(self.lines(scene, name, residuals))
        key = "ensemble.residuals" if m > 1 else "ensemble.first-residuals"
        if self.loss.name != "squared":
            key = f"ensemble.residuals-{self.loss.name}"
        if len(round_.trees) > 1:
            key = "ensemble.residuals-softmax"
        if (fitted := self.loss.fitted(residuals)) is not residuals:
            answers["sign(r)"] = lambda row: f.Count(int(fitted.item(row, 0))).text(scene.number)
        started = [] if scene.target.classes else self.started(scene, round_)
        residual = self.residual(scene, row, m, self.own_tree(row))
        return Told(
            say(key, m=m, **self.constants(scene)),
            say("ensemble.residuals?"),
            partial(self.fit, scene, m - 1),
            {**self.truth(scene), **self.predictions(scene, m - 1)},
            answers,
            self.worked_row(scene, round_, *started, residual),
        )

    def leaf_cells(self, own: Scene, leaf: Node) -> tuple[str, ...]:
        """What stands between a leaf's tests and its value."""
        if not self.how.lists_residuals:
            return ()
        target = own.tree.rules.target
        assert isinstance(target, Residuals)
        ordered = np.sort(target.residuals[leaf.sample.rows]).tolist()
        texts = [f.as_typed(r).text(own.number) for r in ordered[:MOST_RESIDUALS_LISTED]]
        return (", ".join(texts + ["⋯"] * (len(ordered) > len(texts))),)

    def leaf_notes(self, scene: Scene) -> tuple[tuple[str, ...], Note]:
        """The heads of those cells, and a word under the table."""
        heads = (scene.say("ensemble.residuals-in-order"),) * self.how.lists_residuals
        return heads, Note(scene.say(f"ensemble.leaves-{self.loss.name}-note"), "aside")

    def leaves(self, scene: Scene, round_: Round) -> Told:
        say, tree = scene.say, round_.tree
        own = Scene(tree, say)

        def row(i: int) -> GridRow:
            leaf = tree.leaves[i]
            value = own.target.written(own.target.leaf_value(own.rows(tree.voter(leaf))))
            return GridRow(
                (own.conditions(leaf), *self.leaf_cells(own, leaf), value), go=tree.name(leaf)
            )

        def unsaid(i: int) -> GridRow:
            return GridRow((*row(i).cells[:-1], "?"))

        heads, note = self.leaf_notes(scene)
        rule = own.target.leaf_value(own.rows(tree.root))
        formula = Formulas(
            (Formula(rule.name, (("=", rule.expression.marks(None)),), rule.term, 1),)
        )
        listing = Listing(
            "", (say("grow.if"), *heads, say("term.leaf-value")), len(tree.leaves), row
        )
        return Told(
            say(f"ensemble.leaves-{own.target.leaf_kind}", m=round_.number, n=len(tree.leaves)),
            say("ensemble.leaves?"),
            partial(self.tree_panel, scene, round_),
            blocks=(formula, listing, note),
            before=lambda: Panel("", (Note(say("grow.guess-first"), "aside"),)),
            asked=Panel("", (formula, replace(listing, row=unsaid))),
        )

    def sum(self, scene: Scene, round_: Round) -> Told:
        say, m, row = scene.say, round_.number, self.rows_shown(round_)[0]
        before, after = (
            scene.number(self.ensemble.summed_loss(self.totals(n))) for n in (m - 1, m)
        )
        lines = self.lines(scene, label("T", m), round_.outputs)
        answers = self.scores(scene, m)
        if len(round_.trees) == 1:
            lines = {**self.scores(scene, m - 1), **lines}
            answers = {**answers, **self.predictions(scene, m)}
        score = self.score(scene, self.outputs_of(row, m), self.own_tree(row))
        n = len(round_.trees)
        key = "ensemble.sum" if n == 1 else "ensemble.sum-of-several"
        return Told(
            say(key, m=m, n=n, before=before, after=after),
            say(f"{key}?", m=m, n=n),
            partial(self.fit, scene, m),
            lines,
            answers,
            self.worked_row(scene, round_, score, self.summed_loss(scene, m)),
            before=partial(self.fit, scene, m - 1),
        )

    def summary(self, scene: Scene, round_: Round) -> dict[str, str]:
        loss = scene.number(self.ensemble.summed_loss(self.totals(round_.number)))
        return super().summary(scene, round_) | {scene.term("loss-so-far"): loss}


def _gaps(x: Floats, one: Floats, other: Floats) -> tuple[Region, ...]:
    ends = zip(x.tolist(), one.tolist(), other.tolist(), strict=True)
    if len(x) > MOST_GAPS_DRAWN:
        return ()
    return tuple(Region(((x, a), (x, b)), current=True) for x, a, b in ends if x == x)
