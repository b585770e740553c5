"""The lessons on bagging and on random forests, after 周志华's 8.3."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from ...ensembles.bagging import Bagging, BagRound, Forest
from ...ensembles.ensemble import Round
from ...maths import formula as f
from ...maths.formula import ONE, Count, Divide, Equation, Named
from ...maths.marks import Script, Under, Words, call
from ...steps.blocks import Chips, GridRow, Ledger, LedgerLine, Listing, Note, Panel
from ...tables.table import Floats
from ..scene import Scene
from ..telling.rows import Rows
from . import pictures
from .lesson import EnsembleLesson, Told

MOST_DRAWS_SHOWN = 20
MOST_CLASSES_COUNTED = 3


class BaggingLesson(EnsembleLesson):
    ensemble: Bagging
    phases: tuple[str, ...] = ("draw", "tree", "vote", "out-of-bag")

    def phases_of(self, round_: Round) -> Sequence[str]:
        """Until some row has been left out, there is nothing to judge by."""
        return self.phases if "out-of-bag" in round_.errors else self.phases[:-1]

    def _bag(self, scene: Scene, round_: BagRound, times: Floats) -> Panel:
        say, bag = scene.say, round_.tree.root.sample
        title = say("ensemble.bag", m=round_.number)
        if plot := self.plane(scene, None, bag):
            return Panel(title, (pictures.enlarged(plot),), say("ensemble.area-is-times"))
        rows = self.ensemble.training
        return Panel(title, (pictures.by_row(scene, rows, say("ensemble.times"), times),))

    def draw(self, scene: Scene, round_: BagRound) -> Told:
        say, target, bag = scene.say, scene.target, round_.tree.root.sample
        drawn = self.ensemble.training.rows[self.ensemble.draws(round_.number)]
        times, n = np.bincount(bag.rows, bag.weights, len(scene.table)).astype(float), len(drawn)
        chips = tuple(map(target.chip, drawn[:MOST_DRAWS_SHOWN].tolist()))
        lines = (
            LedgerLine(say("ensemble.drawn"), Chips(chips, n - len(chips))),
            LedgerLine(
                say("ensemble.left-out"), target.chips(Rows(round_.out_of_bag), hollow=True)
            ),
        )
        size = Named("m", Count(n))
        never = f.Power(f.minus(ONE, Divide(ONE, size)), Named("m", f.Given(float(n))))
        return Told(
            say("ensemble.draw", n=f"{n:,}", out=len(round_.out_of_bag)),
            "",
            partial(self._bag, scene, round_, times),
            {say("ensemble.times"): lambda row: f"{times[row]:.0f}"},
            blocks=(
                Ledger(None, (), lines),
                target.concluding(Equation("P", never, "never-drawn")),
            ),
        )

    def _votes(self, scene: Scene, totals: Floats) -> dict[str, Callable[[int], str]]:
        names = [chip.text for chip in scene.target.classes]
        if not 0 < len(names) <= MOST_CLASSES_COUNTED:
            return {}
        return {" : ".join(names): lambda row: " : ".join(f"{n:.0f}" for n in totals[row])}

    def vote(self, scene: Scene, round_: BagRound) -> Told:
        say, m, totals, kind = (
            scene.say,
            round_.number,
            self.totals(round_.number),
            scene.target.kind,
        )
        decided, score = (
            self.ensemble.decide(totals),
            scene.target.score(*round_.errors["training"]),
        )
        together = {say(f"ensemble.bag-says-{kind}"): self.verdicts(scene, decided)}
        return Told(
            say(f"ensemble.bag-vote-{kind}", n=m, score=score),
            say(f"ensemble.bag-vote-{kind}?", n=m),
            self.together(scene, m),
            {say("ensemble.tree-says"): self.verdicts(scene, round_.predictions)}
            | self._votes(scene, totals),
            together,
            self.worked_for(scene, self.rows_shown(round_)[0], m),
            before=self.together(scene, m - 1),
        )

    def out_of_bag(self, scene: Scene, round_: BagRound) -> Told:
        say, m, (error, weight) = scene.say, round_.number, round_.errors["out-of-bag"]
        totals = self.ensemble.out_of_bag_totals(self.ensemble.rounds[:m])
        verdict, name = (
            self.verdicts(scene, self.ensemble.decide(totals)),
            self.score_name(scene, "out-of-bag"),
        )
        top = weight - error if scene.target.classes else error
        part, whole = (Fraction(int(x)) if x.is_integer() else x for x in (top, weight))
        score = Equation(Words(name), Divide(Count(part), Count(whole)), "out-of-bag")
        lines = self._votes(scene, totals) or {"y": lambda row: scene.table.target.label(row) or ""}
        return Told(
            say("ensemble.out-of-bag", name=name, score=scene.target.score(error, weight)),
            say("ensemble.out-of-bag?", name=name),
            partial(self.curve, scene, m),
            lines,
            {say("ensemble.unseen-say"): lambda row: verdict(row) if totals[row].any() else "—"},
            (Note(say("ensemble.out-of-bag-note"), "aside"), scene.target.concluding(score)),
            before=partial(self.tree_panel, scene, round_),
        )

    def added_up(self, scene: Scene, predictions: Sequence[float]) -> list[Equation]:
        if not scene.target.classes:
            symbols = (Under("Σ", "t"), call(Script("h", "t"), "x"))
            total = Named(symbols, f.abridged(list(map(f.rounded, predictions)), 5))
            return [
                Equation(
                    call("H", "x"),
                    Divide(total, Named("T", Count(len(predictions)))),
                    "mean-of-trees",
                )
            ]
        votes = (
            Equation(
                call("P", Words(chip.text)),
                f.Share(Fraction(n), Fraction(len(predictions))),
                "share-of-votes",
            )
            for k, chip in enumerate(scene.target.classes)
            if (n := list(predictions).count(k))
        )
        return sorted(votes, key=lambda line: -line.value)[: MOST_CLASSES_COUNTED - 1][::-1]

    def summary(self, scene: Scene, round_: Round) -> dict[str, str]:
        scores = {
            scene.say(f"ensemble.on-{rows}"): scene.target.score(*found).rpartition("= ")[2]
            if found
            else "—"
            for rows in dict.fromkeys([*self.rounds[0].errors, "out-of-bag"])
            for found in [round_.errors.get(rows)]
        }
        return super().summary(scene, round_) | scores


class ForestLesson(BaggingLesson):
    ensemble: Forest
    phases = ("draw", "attributes", "tree", "vote", "out-of-bag")

    def constants(self, scene: Scene) -> dict[str, object]:
        return {"k": self.ensemble.features, "d": len(scene.table.attributes)}

    def attributes(self, scene: Scene, round_: BagRound) -> Told:
        say, tree, own = scene.say, round_.tree, Scene(round_.tree, scene.say)
        forks = sorted(tree.forks, key=lambda node: node.depth)

        def row(i: int) -> GridRow:
            node = forks[i]
            assert node.split is not None
            drawn = say("ensemble.listed", names=[own.name(c.attribute) for c in node.candidates])
            among = str(len(node.candidates) + len(node.undrawn))
            return GridRow(
                (own.condition(node), among, drawn, own.label(node.split)), go=tree.name(node)
            )

        heads = tuple(say(f"ensemble.lot-{head}") for head in ("node", "able", "drawn", "chosen"))
        listing = [Listing("", heads, len(forks), row)] if forks else []
        return Told(
            say("ensemble.attributes", **self.constants(scene)),
            "",
            partial(self.tree_panel, scene, round_),
            blocks=(*listing, Note(say("ensemble.attributes-note"), "aside")),
        )
