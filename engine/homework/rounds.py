"""Homework on the rounds of AdaBoost, or of boosting trees."""

from collections.abc import Iterator

from ..ensembles import ensemble_for
from ..ensembles.adaboost import AdaBoost
from ..ensembles.settings import EnsembleSettings
from ..lessons.ensembles import ensemble_lesson
from ..lessons.scene import Scene
from ..practice.rounds import round_quantities, round_question
from ..settings.setting import DECLARED
from ..steps.blocks import Panel, Slide
from ..tables.table import Floats
from ..trees.rules import Rules
from ..trees.splits import PerValue
from ..trees.tree import Tree
from ..wording import Voice
from .order import on_paper
from .subject import Asked, Item, Subject, Variant

PHASES = {"z": "update", "weight": "update", "residual": "residuals"}
SQUARED = {"loss": "squared"}  # a sheet of boosting asks for its residuals, even of class codes
RESIDUALS = 3  # asked for in each round


class AdaBoostByShares(AdaBoost):
    """Its limits are on a node's share of the weights, as the keys of a format 1 record were."""

    def grown(self, *each: Rules) -> tuple[int, tuple[Tree, ...], Floats]:
        for rules in each:
            rules.rows_per_weight = None
        return super().grown(*each)


class Rounds(Subject):
    def __init__(self, variant: Variant, say: Voice) -> None:
        super().__init__(variant, say)
        options, table = variant.options, self.document.table
        of_ensemble = EnsembleSettings().with_options(options)
        self.ensemble = ensemble_for(table, self.settings, of_ensemble)
        if variant.limits_are_shares and isinstance(self.ensemble, AdaBoost):
            self.ensemble = AdaBoostByShares(table, self.settings, of_ensemble, 0)
        self.ensemble.fit()
        self.lesson = ensemble_lesson(self.ensemble)

    def asked(self, features: frozenset[str]) -> list[Asked]:
        """An ensemble that stops early has fewer questions."""
        ensemble, asked = self.ensemble, []
        ids, truth = ensemble.table.ids, ensemble.target.truth
        for round_ in self.lesson.rounds:
            node = f"round-{round_.number}"
            if ensemble.name == "boosting":
                rows = [
                    (k * len(ids) // RESIDUALS + round_.number) % len(ids) for k in range(RESIDUALS)
                ]
                asked += [Asked("residual", node, ids[i]) for i in sorted(rows)] * (
                    round_.number > 1
                )
            elif "alpha" in self.lesson.phases_of(round_):
                misjudged = ids[int((round_.predictions != truth).argmax())]
                asked += [
                    Asked(name, node, misjudged * bool(kind.needs))
                    for name, kind in round_quantities(self.lesson).items()
                ]
            else:
                asked.append(Asked("error", node))
        return asked

    def item(self, asked: Asked) -> Item:
        say, (quantity, node, id_) = self.say, asked
        m = int(node.removeprefix("round-"))
        question = round_question(self.lesson, say, quantity, m, row=id_ or None)
        where, term = say("ensemble.round", m=m), say(f"worksheet.label-{quantity}")
        label = say("worksheet.of-row", term=term, id=id_) if id_ else term
        step = f"{node}/{PHASES.get(quantity, quantity)}"
        topic = say("worksheet.in-round", term=term, m=m)
        return Item(question, where, label, topic, "ensemble", {"at": step})

    def tasks(self, features: frozenset[str]) -> list[str]:
        say, ensemble = self.say, self.ensemble
        first = Scene(self.lesson.rounds[0].tree, say)
        is_multiway = first.tree.rules.categorical_test is PerValue
        trees = {
            "term": first.term(first.measure(first.tree.root).key),
            "depth": ensemble.settings.max_depth,
            "way": say("worksheet.by-value" if is_multiway else "worksheet.in-two"),
        }
        rules = self.rules(
            flag for flag in (*on_paper("tests", "limits"), "learning-rate") if flag != "max-depth"
        )
        start = self._start()
        return [
            " ".join([say("worksheet.task-trees", n=ensemble.options.rounds, **trees), *rules]),
            say(f"worksheet.task-{ensemble.name}", start=start),
            say("worksheet.task-sum"),
        ]

    def _start(self) -> str:
        start = self.ensemble.options.start or "zero"
        return (
            self.say("worksheet.the-mean")
            if start == "mean"
            else DECLARED["start"].value_name(start, self.say)
        )

    def outcome(self) -> list[Panel]:
        scene = self.lesson.scene(self.say)
        return [self.lesson.tree_panel(scene, round_) for round_ in self.lesson.rounds]

    def working(self, features: frozenset[str]) -> Iterator[Slide]:
        return (self.lesson.step(name, self.say) for name in self.lesson.names[1:])

    def faults(self) -> int:
        """Worst is a round that is not reached; then a tie between two trees."""
        ensemble, roots = self.ensemble, [round_.tree.root for round_ in self.ensemble.rounds]
        unasked = ensemble.options.rounds - len(roots) + bool(ensemble.ended)
        return 4 * unasked + any(root.choice and len(root.choice.tied) > 1 for root in roots)
