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

    @property
    def phases(self) -> tuple[str, ...]:
        return ("draw", "tree", "vote", "out-of-bag")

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
        drawn = self.ensemble.examples.rows[self.ensemble.draws(round_.number)]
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
            say(
                "ensemble.draw-given" if self.ensemble.options.samples else "ensemble.draw",
                n=f"{n:,}",
                out=scene.count(Rows(round_.out_of_bag).weight),
            ),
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
        if self.ensemble.options.vote == "shares":
            shares = totals / totals.sum(axis=1, keepdims=True).clip(1)
            return {
                " : ".join(names): lambda row: " : ".join(
                    scene.number(share) for share in shares[row]
                )
            }
        lines = {" : ".join(names): lambda row: " : ".join(f"{n:.0f}" for n in totals[row])}
        if {name.lstrip("+") for name in names} == {"1", "-1"}:
            signs = np.array([float(name) for name in names])
            lines["Σ"] = lambda row: Count(round(totals[row] @ signs)).text(scene.number)
        return lines

    def rule(self, scene: Scene) -> str:
        by_shares = self.ensemble.options.vote == "shares"
        return scene.say("ensemble.rule-shares") if by_shares else super().rule(scene)

    def estimate(self, scene: Scene, upto: int) -> list[Note]:
        if not (found := self.ensemble.rounds[upto - 1].errors.get("out-of-bag")):
            return []
        told = {"name": self.score_name(scene, "out-of-bag"), "score": scene.target.score(*found)}
        return [Note(scene.say("ensemble.so-far", **told))]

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
            (*self.estimate(scene, m), *self.worked_for(scene, self.rows_shown(round_)[0], m)),
            before=self.together(scene, m - 1),
            lists_all=True,
        )

    def out_of_bag(self, scene: Scene, round_: BagRound) -> Told:
        say, m, (error, weight) = scene.say, round_.number, round_.errors["out-of-bag"]
        totals = self.ensemble.out_of_bag_totals(self.ensemble.rounds[:m])
        name, examples = self.score_name(scene, "out-of-bag"), self.ensemble.examples
        is_judged, decided = np.asarray(totals.any(axis=1)), self.ensemble.decide(totals)
        # Of a row that stands for many, the table shows the first example that has a verdict.
        order = np.argsort(is_judged[::-1], kind="stable")
        first = np.zeros(len(scene.table), dtype=np.intp)
        first[examples.rows[::-1][order]] = len(examples) - 1 - order
        totals, verdict = totals[first], self.verdicts(scene, decided[first])
        key = "ensemble.out-of-bag-note" + "-counts" * (len(examples) > len(self.ensemble.training))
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
            (Note(say(key), "aside"), scene.target.concluding(score)),
            before=partial(self.tree_panel, scene, round_),
            lists_all=True,
        )

    def added_up(self, scene: Scene, outputs: Floats, tree: int | None = None) -> list[Equation]:
        predictions = outputs[:, 0].tolist()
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
        if self.ensemble.options.vote == "shares":
            k = int(outputs[:, 1:].sum(axis=0).argmax())
            terms = f.abridged(list(map(f.rounded, outputs[:, 1 + k].tolist())), 5)
            shares = Named((Under("Σ", "t"), Script("p", "t")), terms)
            name = call("P", Words(scene.target.classes[k].text))
            return [Equation(name, Divide(shares, Named("T", Count(len(outputs)))), "mean-share")]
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

    @property
    def phases(self) -> tuple[str, ...]:
        return ("draw", "attributes", "tree", "vote", "out-of-bag")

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
