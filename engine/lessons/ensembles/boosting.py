"""The lessons on boosting trees, in the symbols of 李航's 8.4, and on XGBoost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...ensembles.boosting import Boosting, XGBoost, sigmoid
from ...ensembles.ensemble import Round
from ...maths import formula as f
from ...maths.formula import ONE, Divide, Equation, Expression, Given, Named, Sum, Times
from ...maths.marks import Fenced, Mark, Script, Under, call
from ...maths.numbers import in_full
from ...steps.blocks import GridRow, Listing, Note, Panel, Region
from ...tables.table import Floats
from ..scene import Scene
from ..telling.criteria import weighted_sum
from ..telling.gradients import leaf_weight
from ..telling.rows import Rows
from . import pictures
from .across import Lines
from .lesson import EnsembleLesson, Told

MOST_RESIDUALS_DRAWN = 60
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def score_at(m: int, of: Mark = "x") -> Mark:
    return call(Script("f", str(m)), of)


def _label(letter: str, m: int) -> str:
    return f"{letter}{str(m).translate(LOWERED)}(x)"


class BoostingLesson(EnsembleLesson):
    ensemble: Boosting
    phases: tuple[str, ...] = ("residuals", "choice", "split", "tree", "sum")

    def scores(self, m: int) -> Floats:
        return self.totals(m)[:, 0]

    def constants(self, scene: Scene) -> dict[str, object]:
        return {"start": f.as_typed(self.ensemble.start).text(scene.number)}

    def _numbers(self, scene: Scene, values: Floats) -> Callable[[int], str]:
        return lambda row: scene.number(values[row])

    def _truth(self, scene: Scene) -> Lines:
        return {"y": lambda row: scene.table.target.label(row) or ""}

    def _scores(self, scene: Scene, m: int) -> Lines:
        return {_label("f", m): self._numbers(scene, self.scores(m))}

    def added_up(self, scene: Scene, predictions: Sequence[float]) -> list[Equation]:
        rate, start = self.ensemble.options.learning_rate, self.ensemble.start
        outputs = (
            f.Result(call(Script("T", str(m)), "x"), Given(y), "tree")
            for m, y in enumerate(predictions, 1)
        )
        total: Expression = f.abridged(list(outputs), 4)
        if rate != 1 and predictions:
            total = Times(Named("η", Given(rate)), total)
        if start or not predictions:
            total = Sum([Named(score_at(0), f.as_typed(start)), *([total] if predictions else [])])
        return [Equation(score_at(len(predictions)), total, "sum-of-trees")]

    def rule(self, scene: Scene) -> str:
        if not scene.target.classes:
            return scene.say("ensemble.rule-sum")
        return scene.say("ensemble.rule-chance", name=scene.target.classes[0].text)

    def score_of(self, scene: Scene, row: int, m: int) -> Equation:
        return self.added_up(scene, [r.predictions.item(row) for r in self.ensemble.rounds[:m]])[0]

    def residual(self, scene: Scene, row: int, m: int) -> Equation:
        """The one that round m fits."""
        y = Named(Script("y", "i"), f.as_typed(self.ensemble.target.truth.item(row)))
        before = f.Result(
            score_at(m - 1, Script("x", "i")), self.score_of(scene, row, m - 1).expression, "score"
        )
        return Equation(Script("r", (str(m), ",", "i")), f.minus(y, before), "residual")

    def _gaps(self, scene: Scene, m: int) -> Panel:
        """The rows, each tied to what the first m trees say of it."""
        say, rows, scores = scene.say, self.ensemble.training, self.scores(m)
        if (plot := self.plane(scene, m)) is None:
            residuals = self.ensemble.residuals(scores)
            plot = pictures.by_row(scene, rows, scene.term("residual"), residuals)
            return Panel(say("ensemble.residuals-after", n=m), (plot,))
        x, y = rows.values(self.along[0]).tolist(), rows.outcomes.tolist()
        ends = zip(x, y, scores[rows.rows].tolist(), strict=True)
        gaps = [Region(((x, y), (x, fit)), current=True) for x, y, fit in ends if x == x]
        plot = replace(plot, regions=tuple(gaps) if len(gaps) <= MOST_RESIDUALS_DRAWN else ())
        return Panel(_label("f", m), (plot,), say("ensemble.dashes-are-residuals"))

    def residuals(self, scene: Scene, round_: Round) -> Told:
        say, m, row = scene.say, round_.number, self.rows_shown(round_)[0]
        residuals = self.ensemble.residuals(self.scores(m - 1))
        note = Note(say("ensemble.for-row", id=scene.table.ids[row]), "aside")
        return Told(
            say(
                "ensemble.residuals" if m > 1 else "ensemble.first-residuals",
                m=m,
                **self.constants(scene),
            ),
            say("ensemble.residuals?"),
            partial(self._gaps, scene, m - 1),
            {**self._truth(scene), **self._scores(scene, m - 1)},
            {say("ensemble.residual"): self._numbers(scene, residuals)},
            (note, scene.target.concluding(self.residual(scene, row, m))),
        )

    def loss(self, scene: Scene, m: int) -> Equation:
        rows = Rows(self.ensemble.training)
        residuals = self.ensemble.residuals(self.scores(m))[rows.sample.rows]
        total = weighted_sum(
            rows, residuals**2, lambda i: f.squared(f.rounded(residuals.item(i))), 3
        )
        gap = Fenced((Script("y", "i"), "−", score_at(m, Script("x", "i"))))
        return Equation("L", Named((Under("Σ", "i"), Script(gap, sup="2")), total), "loss-so-far")

    def _after(self, scene: Scene, m: int) -> Lines:
        return self._scores(scene, m)

    def _fit(self, scene: Scene, m: int) -> Panel:
        return self._gaps(scene, m)

    def sum(self, scene: Scene, round_: Round) -> Told:
        say, m, row = scene.say, round_.number, self.rows_shown(round_)[0]
        before, after = (scene.number(self.ensemble.loss(self.totals(n))) for n in (m - 1, m))
        note = Note(say("ensemble.for-row", id=scene.table.ids[row]), "aside")
        return Told(
            say("ensemble.sum", m=m, before=before, after=after),
            say("ensemble.sum?", m=m),
            partial(self._fit, scene, m),
            {
                **self._scores(scene, m - 1),
                _label("T", m): self._numbers(scene, round_.predictions),
            },
            self._after(scene, m),
            (note, scene.target.concluding(self.score_of(scene, row, m), self.loss(scene, m))),
            before=partial(self._fit, scene, m - 1),
        )

    def summary(self, scene: Scene, round_: Round) -> dict[str, str]:
        loss = scene.number(self.ensemble.loss(self.totals(round_.number)))
        return super().summary(scene, round_) | {scene.term("loss-so-far"): loss}


class XGBoostLesson(BoostingLesson):
    ensemble: XGBoost
    phases = ("gradients", "choice", "split", "leaves", "sum")

    def constants(self, scene: Scene) -> dict[str, object]:
        options = self.ensemble.options
        told = {"lambda_": options.lambda_, "gamma": options.gamma, "rate": options.learning_rate}
        return super().constants(scene) | {k: in_full(v) for k, v in told.items()}

    def _truth(self, scene: Scene) -> Lines:
        if not scene.target.classes:
            return super()._truth(scene)
        y = self.ensemble.y
        return {"y": lambda row: f"{y[row]:.0f}"}

    def _fit(self, scene: Scene, m: int) -> Panel:
        if not scene.target.classes:
            return super()._fit(scene, m)
        if self.along:
            return self.together(scene, m)()
        plot = pictures.by_row(scene, self.ensemble.training, "p", sigmoid(self.scores(m)))
        title = scene.say("ensemble.chance-of", name=scene.target.classes[0].text)
        return Panel(title, (replace(plot, y_range=(0, 1.05)),))

    def height(self, scene: Scene) -> tuple[str, Callable[[Floats], Floats] | None, Floats]:
        if not scene.target.classes:
            return super().height(scene)
        return "y,  p", lambda totals: sigmoid(totals[:, 0]), self.ensemble.y

    def added_up(self, scene: Scene, predictions: Sequence[float]) -> list[Equation]:
        (score,) = super().added_up(scene, predictions)
        probability = Divide(ONE, Sum([ONE, f.Exp(f.negative(score.result("score")))]))
        return [score, Equation("p", probability, "chance")] if scene.target.classes else [score]

    def gradients(self, scene: Scene, round_: Round) -> Told:
        say, m, row = scene.say, round_.number, self.rows_shown(round_)[0]
        scores, y = self.scores(m - 1), Named("y", f.as_typed(self.ensemble.y.item(row)))
        *_, last = self.added_up(
            scene, [r.predictions.item(row) for r in self.ensemble.rounds[: m - 1]]
        )
        p, lines, equations = last.result(), self._scores(scene, m - 1), []
        h: Expression = ONE
        if scene.target.classes:
            lines, equations = {"p": self._numbers(scene, sigmoid(scores))}, [last]
            h = Times(p, f.minus(ONE, p))
        equations += [Equation("g", f.minus(p, y), "gradient"), Equation("h", h, "hessian")]
        first = scene.target.classes[0].text if scene.target.classes else ""
        told = {"id": scene.table.ids[row], "name": first}
        gradients = self.ensemble.gradients(scores)
        return Told(
            say("ensemble.gradients"),
            say("ensemble.gradients?"),
            partial(self._fit, scene, m - 1),
            {**self._truth(scene), **lines},
            {letter: self._numbers(scene, values) for letter, values in gradients.items()},
            (
                Note(say(f"ensemble.loss-{scene.target.kind}", **told), "aside"),
                scene.target.concluding(*equations),
            ),
        )

    def leaves(self, scene: Scene, round_: Round) -> Told:
        say, own, leaves = scene.say, Scene(round_.tree, scene.say), round_.tree.leaves

        def row(i: int) -> GridRow:
            weight = own.target.written(leaf_weight(own.rows(leaves[i])))
            g, h = own.target.counts(own.rows(leaves[i]))
            return GridRow(
                (own.conditions(leaves[i]), g, h, weight), go=round_.tree.name(leaves[i])
            )

        def unsaid(i: int) -> GridRow:
            return GridRow((*row(i).cells[:-1], "?"))

        listing = Listing("", (say("grow.if"), "G", "H", "w = −G/(H + λ)"), len(leaves), row)
        bare = Panel("", (Note(say("ensemble.leaves-note", **self.constants(scene)), "aside"),))
        return Told(
            say("ensemble.leaves", m=round_.number, n=len(leaves)),
            say("ensemble.leaves?"),
            partial(self.tree_panel, scene, round_),
            blocks=(listing, Note(say("ensemble.library-note"), "aside")),
            before=lambda: bare,
            asked=Panel("", (replace(listing, row=unsaid),)),
        )

    def loss(self, scene: Scene, m: int) -> Equation:
        if not scene.target.classes:
            return super().loss(scene, m)
        rows = Rows(self.ensemble.training)
        losses = self.ensemble.losses(self.scores(m))[rows.sample.rows]
        own = Script("q", "i")
        total = weighted_sum(
            rows, -losses, lambda i: f.Log(f.rounded(np.exp(-losses).item(i)), np.e), 3
        )
        return Equation(
            "L", Named(("−", Under("Σ", "i"), "ln", own), f.negative(total)), "log-loss"
        )

    def _after(self, scene: Scene, m: int) -> Lines:
        probabilities = {"p": self._numbers(scene, sigmoid(self.scores(m)))}
        return {**super()._after(scene, m), **(probabilities if scene.target.classes else {})}
