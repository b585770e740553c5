"""The lesson on XGBoost, in the paper's symbols or in the library's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...ensembles.ensemble import Round
from ...ensembles.xgboost import PrunedRound, XGBoost
from ...maths import formula as f
from ...maths.formula import ONE, Equation, Expression, Named, Times
from ...maths.numbers import in_full
from ...spelling.numbers import plain
from ...steps.blocks import GridRow, Listing, Note, Panel
from ...trees.tree import Node
from ..scene import Scene
from ..tree_views import whole_tree
from .boosting import BoostingLesson
from .lesson import Told

HAS_NO_LIKE = ("ordinal", "prefer", "min-gain", "min-weight", "max-leaves")
FEWEST_BINS = 256


def library_call(ensemble: XGBoost) -> str | None:
    """The model of the xgboost library that grows the same trees, if it has one.

    Its `exact` method prunes by γ afterwards. Its `hist` method stops by γ, as the paper does,
    and needs a bin for each value. The library's gain, and so its γ, is twice the paper's.
    """
    options, settings = ensemble.options, ensemble.settings
    if settings.split == "subset" or any(flag in settings.options for flag in HAS_NO_LIKE):
        return None
    has_classes, is_papers = bool(ensemble.target.classes), options.convention == "paper"
    first = ensemble.first(1)
    start = (
        ensemble.loss.probabilities(first)[0, ensemble.target.positive] if has_classes else first
    )
    keywords = {
        "n_estimators": options.rounds,
        "max_depth": settings.max_depth,
        "learning_rate": options.learning_rate,
        "base_score": float(f"{start.item():.9g}"),
        "reg_lambda": options.lambda_,
        "gamma": options.gamma * (2 if is_papers else 1),
        "min_child_weight": options.min_child_weight,
    }
    written = [f"{name}={plain(value)}" for name, value in keywords.items()]
    if is_papers and options.gamma:
        bins = max(FEWEST_BINS, round(ensemble.training.weight) + 1)
        written += ["tree_method='hist'", f"max_bin={bins}"]
    else:
        written.append("tree_method='exact'")
    model = "XGBClassifier" if has_classes else "XGBRegressor"
    return f"{model}({', '.join(written)})" if settings.max_depth else None


class XGBoostLesson(BoostingLesson):
    ensemble: XGBoost

    @property
    def phases(self) -> tuple[str, ...]:
        options = self.ensemble.options
        pruning = ("tree", "prune") if options.convention == "library" and options.gamma else ()
        return ("gradients", "choice", "split", *pruning, "leaves", "sum")

    def phases_of(self, round_: Round) -> Sequence[str]:
        is_split = round_.as_grown.root.split is not None
        return [phase for phase in super().phases_of(round_) if is_split or phase != "prune"]

    def variant(self) -> str:
        return f"xgboost-{self.ensemble.options.convention}"

    def constants(self, scene: Scene) -> dict[str, object]:
        options = self.ensemble.options
        told = {"lambda_": options.lambda_, "gamma": options.gamma, "rate": options.learning_rate}
        return super().constants(scene) | {name: in_full(value) for name, value in told.items()}

    def derivatives(self, scene: Scene, row: int, m: int) -> list[Equation]:
        """What round m works for the row: any probability, then g and h."""
        predicted = self.predicted(scene, self.outputs_of(row, m - 1))
        p, y = predicted.result(), Named("y", f.as_typed(self.loss.y.item(row, 0)))
        h: Expression = Times(p, f.minus(ONE, p)) if scene.target.classes else ONE
        g = f.Sum([p], [y], self.loss.noise(self.loss.y))
        lines = [Equation("g", g, "gradient"), Equation("h", h, "hessian")]
        return [predicted, *lines] if scene.target.classes else lines

    def gradients(self, scene: Scene, round_: Round) -> Told:
        say, m, row = scene.say, round_.number, self.rows_shown(round_)[0]
        told = {"id": scene.table.ids[row], "name": self.class_name(scene, 0)}
        each = self.ensemble.gradients(self.totals(m - 1)).items()
        started = self.started(scene, round_) if self.ensemble.start.any() else []
        return Told(
            say("ensemble.gradients"),
            say("ensemble.gradients?"),
            partial(self.fit, scene, m - 1),
            {**self.truth(scene), **self.predictions(scene, m - 1)},
            {
                k: cell
                for name, v in each
                for k, cell in self.lines(scene, name, v[:, None]).items()
            },
            (
                Note(say(f"ensemble.loss-{scene.target.kind}", **told), "aside"),
                scene.target.concluding(*started, *self.derivatives(scene, row, m)),
            ),
        )

    def prune(self, scene: Scene, round_: PrunedRound) -> Told:
        say, full, decisions = scene.say, round_.full, round_.decisions
        own, gamma = Scene(full, say), self.ensemble.options.gamma

        def row(i: int, *, asking: bool = False) -> GridRow:
            node, gain = full.nodes[decisions[i].node], decisions[i].before
            assert node.split is not None
            line = Equation(("Gain", "−", "γ"), f.minus(f.rounded(gain), f.Given(gamma)))
            fate = "pruned" if decisions[i].pruned else "kept" if gain >= gamma else "kept-above"
            worked = own.target.written(line), say(f"ensemble.gamma-{fate}")
            cells = (own.number(gain), "?") if asking else worked
            return GridRow((own.label(node.split), *cells), go=full.name(node))

        heads = (say("ensemble.gamma-test"), own.term(own.criterion.gain_term), "")
        listing = Listing("", heads, len(decisions), row)
        note = Note(say("ensemble.gamma-note"), "aside")
        n = sum(decision.pruned for decision in decisions)
        told = {"gamma": in_full(gamma), "n": n, "all": len(decisions)}
        return Told(
            say("ensemble.gamma" if n else "ensemble.gamma-none", **told),
            say("ensemble.gamma?", **told),
            lambda: Panel(say("prune.unpruned"), (whole_tree(own, weights=False),)),
            blocks=(note, listing),
            asked=Panel("", (note, replace(listing, row=partial(row, asking=True)))),
        )

    def leaf_cells(self, own: Scene, leaf: Node) -> tuple[str, ...]:
        return own.target.counts(own.rows(leaf))

    def leaf_notes(self, scene: Scene) -> tuple[tuple[str, ...], Note]:
        call = library_call(self.ensemble)
        key = "ensemble.library-call" if call else "ensemble.no-library-call"
        heads = (chip.text for chip in Scene(self.rounds[0].tree, scene.say).target.counted)
        return tuple(heads), Note(scene.say(key, call=call), "aside")
