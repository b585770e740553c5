"""The lesson on AdaBoost, in the symbols of 李航's 8.1 or of 周志华's 8.2."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from ...ensembles.adaboost import AdaBoost, AdaRound
from ...ensembles.ensemble import Round
from ...maths import formula as f
from ...maths.formula import HALF, ONE, Count, Divide, Equation, Exp, Expression, Named, Sum, Times
from ...maths.marks import Mark, Script, Under, Words, call
from ...steps.blocks import Ledger, LedgerLine, Note, Panel, Slide
from ...tables.table import Bools, Floats
from ...trees.sample import Sample
from ...wording import Voice
from ..pseudocode import adaboost_code
from ..scene import Scene
from ..telling.rows import Rows
from ..telling.working import Changeable
from . import pictures
from .across import MOST_ROWS
from .lesson import EnsembleLesson, Told

MOST_TERMS = 6
MOST_ROUNDS_LISTED = 4
MOST_CLASSES_ADDED = 3


def of_round(letter: str, m: int) -> Mark:
    return Script(letter, str(m))


class Symbols(NamedTuple):
    """`vote` is the weighted sum, whose sign decides."""

    error: str
    tree: str
    round: str
    vote: str

    def weight(self, m: int, i: str = "i") -> Mark:
        if self.tree == "G":
            return Script("w", (str(m), ",", i))
        return call(Script("𝒟", str(m)), Script("x", i))


SYMBOLS = {"li": Symbols("e", "G", "m", "f"), "zhou": Symbols("ε", "h", "t", "H")}


@dataclass(eq=False)
class RoundWorking(Changeable):
    """A round's equations. Each draws on the one before, so a slip can replace any of them."""

    ensemble: AdaBoost
    round: AdaRound
    book: str

    @cached_property
    def weights(self) -> Floats:
        return self.round.tree.root.sample.weights

    def weight(self, position: int) -> f.Result:
        name = SYMBOLS[self.book].weight(self.round.number)
        return f.Result(name, f.Given(self.weights.item(position)), "weights")

    @cached_property
    def error(self) -> Equation:
        m, wrong = self.round.number, np.flatnonzero(self.round.wrong)
        total = f.long_sum(
            self.weights[wrong].tolist(), lambda i: self.weight(wrong[i]), MOST_TERMS
        )
        own = SYMBOLS[self.book]
        is_wrong = call("I", (call(of_round(own.tree, m), Script("x", "i")), "≠", Script("y", "i")))
        symbols = (Under("Σ", "i"), own.weight(m), is_wrong)
        return Equation(of_round(own.error, m), Named(symbols, total), "weighted-error")

    @cached_property
    def alpha(self) -> Equation:
        e, k = self.error.result("error"), len(self.ensemble.target.classes)
        odds: Expression = f.Log(Divide(f.minus(ONE, e), e), math.e)
        if k > 2:
            odds = Sum([odds, f.Log(f.minus(Named("K", Count(k)), ONE), math.e)])
        return Equation(of_round("α", self.round.number), Times(HALF, odds), "tree-weight")

    @cached_property
    def factors(self) -> tuple[Expression, Expression]:
        """For a right row, and for a wrong one."""
        alpha = self.alpha.result("alpha")
        return Exp(f.negative(alpha)), Exp(alpha)

    @cached_property
    def z(self) -> Equation:
        e, (right, wrong) = self.error.result("error"), self.factors
        terms = Times(e, wrong), Times(f.minus(ONE, e), right)
        return Equation(of_round("Z", self.round.number), Sum(terms), "normaliser")

    def next_weight(self, position: int) -> Equation:
        wrong = bool(self.round.wrong[position])
        grown = Times(self.weight(position), self.factors[wrong])
        name = SYMBOLS[self.book].weight(self.round.number + 1)
        term = "weight-of-wrong" if wrong else "weight-of-right"
        return Equation(name, Divide(grown, self.z.result("z")), term)


class AdaBoostLesson(EnsembleLesson):
    ensemble: AdaBoost

    @property
    def phases(self) -> tuple[str, ...]:
        return ("weights", "choice", "split", "tree", "error", "alpha", "update", "vote")

    def __init__(self, ensemble: AdaBoost) -> None:
        super().__init__(ensemble)
        self.more_digits = max(1, len(str(len(ensemble.training))) - 2)  # the books print four

    def symbols(self, say: Voice) -> dict[str, str]:
        return SYMBOLS[say.book]._asdict()

    def variant(self) -> str:
        return f"adaboost-{self.ensemble.settings.book}"

    def rounds_told(self) -> Sequence[Round]:
        return [*self.ensemble.rounds, *filter(None, [self.ensemble.unused])]

    def step(self, name: str, say: Voice) -> Slide:
        round_, classes = self.round_at(name), len(self.ensemble.target.classes)
        code = adaboost_code(
            say, name.rpartition("/")[2], round_.number if round_ else None, classes
        )
        return replace(super().step(name, say), code=code)

    def phases_of(self, round_: Round) -> Sequence[str]:
        assert isinstance(round_, AdaRound)
        left_out = ["alpha", "update"] if round_.is_perfect else []
        left_out = ["alpha", "update", "vote"] if round_ is self.ensemble.unused else left_out
        return [phase for phase in super().phases_of(round_) if phase not in left_out]

    def rows_shown(self, round_: Round) -> Sequence[int]:
        assert isinstance(round_, AdaRound)
        rows = self.ensemble.training.rows
        if len(rows) > MOST_ROWS:  # the heaviest of the wrong and of the right, in turn
            order = np.argsort(-round_.next_weights, kind="stable")
            wrong = round_.wrong[order]
            turn = np.where(wrong, wrong.cumsum(), (~wrong).cumsum())
            rows = rows[order[turn.argsort(kind="stable")]]
        return list(rows.tolist())

    def _by_row(self, weights: Floats) -> Floats:
        every = np.zeros(len(self.ensemble.table))
        every[self.ensemble.training.rows] = weights
        return every

    def _line(self, scene: Scene, m: int, weights: Floats) -> dict[str, Callable[[int], str]]:
        every = self._by_row(weights)
        return {scene.say("ensemble.weights-of", m=m): lambda row: scene.number(every[row])}

    def _weighed(self, scene: Scene, weights: Floats) -> Panel:
        sample, say = replace(self.ensemble.training, weights=weights), scene.say
        plot = self.plane(scene, None, sample)
        plot = plot or pictures.by_row(scene, sample, say("grow.weight"), self._by_row(weights))
        return Panel(
            say("ensemble.rows-weighed"), (pictures.enlarged(plot),), say("ensemble.area-is-weight")
        )

    def _says(self, scene: Scene, round_: AdaRound) -> dict[str, Callable[[int], str]]:
        return {scene.say("ensemble.tree-says"): self.verdicts(scene, round_.predictions)}

    def weights(self, scene: Scene, round_: AdaRound) -> Told:
        say, m, weights = scene.say, round_.number, round_.tree.root.sample.weights
        training, lines = self.ensemble.training, dict[str, Callable[[int], str]]()
        for earlier in self.rounds[max(0, m - MOST_ROUNDS_LISTED) : m]:
            lines |= self._line(scene, earlier.number, earlier.tree.root.sample.weights)
        told = {
            "m": m,
            "weight": scene.number(weights.max()),
            "n": scene.count(Rows(training).weight),
        }
        blocks = [
            Note(say("ensemble.weights-note" if m > 1 else "ensemble.first-weights-note"), "aside")
        ]
        picture = partial(self._weighed, scene, weights)
        if m > 1:
            heaviest = training.rows[weights >= weights.max() * (1 - 1e-9)]
            ids = [scene.table.ids[row] for row in heaviest[:9].tolist()]
            return Told(say("ensemble.weights", ids=ids, **told), "", picture, lines, {}, blocks)
        first = Rows(training)
        share = Divide(
            Count(first.weight_of(0)), Named("N" if say.book == "li" else "m", Count(first.weight))
        )
        start = scene.target.concluding(
            Equation(SYMBOLS[say.book].weight(1, "1"), share, "row-weight")
        )
        key = "ensemble.equal-weights" if first.is_unweighted else "ensemble.given-weights"
        return Told(say(key, **told), "", picture, lines, {}, (*blocks, start))

    def error(self, scene: Scene, round_: AdaRound) -> Told:
        say, working, ended = (
            scene.say,
            RoundWorking(self.ensemble, round_, scene.say.book),
            self.ensemble.ended,
        )
        told = {
            "m": round_.number,
            "n": int(round_.wrong.sum()),
            "e": scene.number(round_.error),
            **self.symbols(say),
        }
        wrong = Rows(Sample(self.ensemble.table, self.ensemble.training.rows, working.weights))[
            round_.wrong
        ]
        ledger = Ledger(
            None, (), (LedgerLine(say("ensemble.wrong-rows"), scene.target.chips(wrong, most=7)),)
        )
        is_last = ended is not None and round_ is self.rounds[-1]
        note = (
            Note(say.tell(ended), "verdict")
            if ended and is_last
            else Note(say("ensemble.error-note"), "aside")
        )
        return Told(
            say("ensemble.error", **told),
            say("ensemble.error?", **told),
            partial(self.tree_panel, scene, round_),
            self._line(scene, round_.number, working.weights) | self._says(scene, round_),
            blocks=(*([ledger] if wrong else []), note, scene.target.concluding(working.error)),
        )

    def alpha(self, scene: Scene, round_: AdaRound) -> Told:
        say, working, k = (
            scene.say,
            RoundWorking(self.ensemble, round_, scene.say.book),
            len(scene.target.classes),
        )
        told = {"m": round_.number, "e": scene.number(round_.error), "k": k}
        note = Note(
            say("ensemble.alpha-note" if k == 2 else "ensemble.alpha-note-many", **told), "aside"
        )
        plot = pictures.alpha_by_error(
            scene, k, round_.error, round_.weight, self.symbols(say)["error"]
        )
        return Told(
            say("ensemble.alpha", alpha=scene.number(round_.weight), **told),
            say("ensemble.alpha?", **told),
            partial(self.tree_panel, scene, round_),
            blocks=(plot, note, scene.target.concluding(working.alpha)),
        )

    def update(self, scene: Scene, round_: AdaRound) -> Told:
        say, working, m = (
            scene.say,
            RoundWorking(self.ensemble, round_, scene.say.book),
            round_.number,
        )
        examples = [
            working.next_weight(int(rows.argmax())) for rows in (~round_.wrong, round_.wrong)
        ]
        right, wrong = (scene.number(float(factor.value) / round_.z) for factor in working.factors)
        return Told(
            say("ensemble.update", right=right, wrong=wrong),
            say("ensemble.update?"),
            partial(self._weighed, scene, round_.next_weights),
            self._says(scene, round_) | self._line(scene, m, working.weights),
            self._line(scene, m + 1, round_.next_weights),
            (scene.target.concluding(working.z, *examples),),
            before=partial(self._weighed, scene, working.weights),
        )

    def vote(self, scene: Scene, round_: AdaRound) -> Told:
        say, m, totals = scene.say, round_.number, self.totals(round_.number)
        decided, answers = self.ensemble.decide(totals), {}
        if len(scene.target.classes) == 2 and not round_.is_perfect:
            margins = self._margins(scene, totals)
            answers[f"{SYMBOLS[say.book].vote}(x)"] = lambda row: scene.number(margins.item(row))
        answers[say("ensemble.vote-says")] = self.verdicts(scene, decided)
        wrong = scene.count(Rows(self.ensemble.training)[self._are_wrong(decided)].weight)
        return Told(
            say("ensemble.vote" if wrong != "0" else "ensemble.vote-right", n=m, wrong=wrong),
            say("ensemble.vote?", n=m),
            self.together(scene, m),
            {},
            answers,
            self.worked_for(scene, self.rows_shown(round_)[0], m),
            before=self.together(scene, m - 1),
        )

    def _are_wrong(self, decided: Floats) -> Bools:
        return np.asarray((decided != self.ensemble.target.truth)[self.ensemble.training.rows])

    def rule(self, scene: Scene) -> str:
        if len(classes := scene.target.classes) != 2:
            return scene.say("ensemble.rule-weighted")
        plus, minus = (chip.text for chip in sorted(classes, key=lambda chip: chip.style or 0))
        return scene.say("ensemble.rule-signs", plus=plus, minus=minus, **self.symbols(scene.say))

    def weight_of(self, scene: Scene, round_: Round) -> str:
        assert isinstance(round_, AdaRound)
        return "∞" if round_.is_perfect else scene.number(round_.weight)

    @staticmethod
    def _sign_of(scene: Scene) -> Floats:
        """Of each of two classes: +1 for 是, whichever a table begins with."""
        return np.array([-1.0 if chip.style else 1.0 for chip in scene.target.classes])

    def _margins(self, scene: Scene, totals: Floats) -> Floats:
        return totals @ self._sign_of(scene)

    def height(self, scene: Scene) -> tuple[str, Callable[[Floats], Floats] | None, Floats]:
        if len(scene.target.classes) != 2:
            return super().height(scene)
        signs = self._sign_of(scene)[self.ensemble.target.truth.astype(np.intp)]
        return f"y,  {SYMBOLS[scene.say.book].vote}(x)", partial(self._margins, scene), signs

    def added_up(self, scene: Scene, outputs: Floats, tree: int | None = None) -> list[Equation]:
        votes = list(zip(self.ensemble.rounds, map(int, outputs[:, 0]), strict=False))
        votes = votes[-1:] if votes[-1][0].is_perfect else votes
        alphas = [(f.Result(of_round("α", r.number), f.Given(r.weight)), k) for r, k in votes]
        if len(scene.target.classes) == 2:
            signs, own = self._sign_of(scene), SYMBOLS[scene.say.book]
            terms = [Times(alpha, Count(int(signs[k]))) for alpha, k in alphas]
            symbols = (
                Under("Σ", own.round),
                Script("α", own.round),
                call(Script(own.tree, own.round), "x"),
            )
            return [
                Equation(call(own.vote, "x"), Named(symbols, f.abridged(terms, 5)), "weighted-vote")
            ]
        sums = (
            Equation(
                Words(chip.text), f.abridged([a for a, of in alphas if of == k], 5), "weighted-vote"
            )
            for k, chip in enumerate(scene.target.classes)
            if any(of == k for _, of in alphas)
        )
        return sorted(sums, key=lambda line: -line.value)[:MOST_CLASSES_ADDED][::-1]

    def summary(self, scene: Scene, round_: Round) -> dict[str, str]:
        assert isinstance(round_, AdaRound)
        wrong = Count(round(round_.errors["training"][0])).text(scene.number)
        return super().summary(scene, round_) | {
            SYMBOLS[scene.say.book].error: scene.number(round_.error),
            "α": self.weight_of(scene, round_),
            scene.say("ensemble.still-wrong"): wrong,
        }
