"""The test that a page's parameters name, and the one menu that changes them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.ensembles import ENSEMBLES
from engine.ensembles.settings import EnsembleSettings
from engine.evaluation.assessment import Assessment, assess
from engine.evaluation.files import read_test_rows
from engine.evaluation.folds import USUAL_FOLDS, copies, usual_folds
from engine.evaluation.models import Learner
from engine.evaluation.settings import EvaluationSettings, Varied, numbers, write_varied
from engine.lessons.evaluating.lesson import Evaluating
from engine.render.page.html import div, escape
from engine.tables.document import Document, Source
from engine.trees.grow import Progress
from engine.trees.validation import ValidationSplit
from engine.wording import InputError, Message

from ..screen.controls import SET
from ..screen.screen import Screen
from ..screen.setting_controls import control, option_name, value_names
from ..state import pool
from ..state.state import Changes, State

HELD_OUT_SHARE = 0.3
QUICK_CELLS = 20_000  # over all folds: less is done sooner than it could be sent for
WAYS = ("folds", "leave-one-out", "held-out", "file")
FIRST_VALUES = {
    "max-depth": "1..8",
    "max-leaves": "2,4,8,16,32",
    "min-weight": "1,2,5,10,20,50",
    "rounds": "1,2,3,5,10,20",
    "features": "1..4",
    "alpha": "0,0.01,0.03,0.1,0.3,1,3",
}
SHARES = "0.01,0.05,0.1,0.25,0.5"  # for any other number
OF_A_WAY = ("by", "folds", "test", "test-sheet")
LAPSING = dict.fromkeys(("at", "beat", "fold"))


class Testing:
    """If it `varies`, its menu offers a curve over one setting."""

    def __init__(self, screen: Screen, *, varies: bool = True) -> None:
        self.screen = screen
        self.varies = varies
        self.work = screen.work
        self.controls = screen.controls("test", self._changed)
        setup, settings = self.work.setup, self.work.tree.settings
        sketch = screen.visit.cache.sketch(setup.tree) if setup.tree else None
        split = setup.validation_split
        is_drawn = split.validation_share is not None or not settings.validation
        self.learner = Learner(
            settings, None if sketch else self._ensemble(), split.seed, sketch, is_drawn
        )
        self.ways = (self._usual_way(), "file") if sketch else WAYS
        self.way = screen.choice("by", self.ways, self._usual_way())
        self.settings = EvaluationSettings()
        for flag in ("folds", "vary") if self.way == "folds" else ("vary",):
            self.settings = screen.parameter(flag, "", partial(self._with, flag))
        self.file = screen.parameter("test")
        self.sheet = screen.parameter("test-sheet")

    def _ensemble(self) -> EnsembleSettings | None:
        if not (name := self.screen.choice("method", ("", *ENSEMBLES))):
            return None
        options = ENSEMBLES[name].options_from(EnsembleSettings())

        def read(flag: str, text: str) -> EnsembleSettings:
            return ENSEMBLES[name].options_from(options.with_options({flag: text} if text else {}))

        for flag in ENSEMBLES[name].takes():
            options = self.screen.parameter(flag, "", partial(read, flag))
        return options

    def _usual_way(self) -> str:
        """Rows that chose the pruning would flatter it, and are used only when asked for."""
        learner = self.learner
        if learner.sketch:
            return "held-out" if learner.settings.validation else "all-rows"
        if "folds" in self.screen.state.place:
            return "folds"
        if learner.settings.validation and (learner.has_drawn_rows or not learner.prunes_by_rows):
            return "held-out"
        return "folds" if usual_folds(self.work.table) < self._rows else "leave-one-out"

    @property
    def _rows(self) -> int:
        return int(copies(self.work.table).sum())

    def _with(self, flag: str, text: str) -> EvaluationSettings:
        settings = self.settings.with_options({flag: text} if text else {})
        if settings.vary:
            settings.vary.suited(self.learner)
        return settings

    def _changed(self, sent: Changes) -> State:
        changes = {**sent}
        if "method" in sent:
            changes = dict.fromkeys([*EnsembleSettings.declared, "vary"]) | changes
        if "values" in sent and self.settings.vary:
            values = changes.pop("values")
            changes["vary"] = values and f"{self.settings.vary.flag}={values}"
        return self.screen.state.at(
            LAPSING | changes | ({"at": "curve"} if changes.get("vary") else {})
        )

    @property
    def key(self) -> object:
        file = (self.file, self.sheet) if self.way == "file" else None
        return ("evaluate", self.way, self.learner.ensemble, self.settings, file)

    @property
    def place(self) -> dict[str, str]:
        """The parameters that name this test on another page."""
        named = (*OF_A_WAY, *EnsembleSettings.declared)
        return {name: text for name in named if (text := self.screen.place.get(name))}

    def lesson(self) -> tuple[Evaluating, list[Message]]:
        """With what is doubtful in a test table. Raises `InputError` if the test cannot be made."""
        if self.way == "file" and not self.file:
            raise InputError("evaluate.upload-first")
        cache, setup, learner = self.screen.visit.cache, self.work.setup, self.learner
        folds = {
            "folds": self.settings.folds or min(USUAL_FOLDS, self._rows),
            "leave-one-out": self._rows,
        }
        settings = self.settings.but(folds=folds.get(self.way))
        if self.way == "held-out" and not learner.settings.validation:
            draw = ValidationSplit(validation_share=HELD_OUT_SHARE, seed=learner.seed)
            learner = replace(learner, settings=draw.applied(self.work.table, learner.settings))

        def made() -> tuple[Evaluating, list[Message]]:
            data = cache.shelf[self.file] if self.way == "file" else None
            job = partial(
                _assessed, self.work.document, learner, settings, data, self.sheet or None
            )
            is_simple = data is None and not (settings.vary or learner.ensemble)
            is_quick = (
                is_simple and self.work.table.codes.size * (settings.folds or 1) < QUICK_CELLS
            )
            assessment, notices = (
                job() if is_quick else cache.aside("evaluate.testing", partial(job, pool.report))
            )
            return Evaluating(assessment), notices

        memo = cache.remembered if self.way == "file" else cache.memos(setup).ensembles
        return memo((setup, self.key), made)

    def menu(self) -> str:
        """Its button names the whole test."""
        say, ensemble, vary = self.screen.say, self.learner.ensemble, self.settings.vary
        named = [
            say(f"evaluate.way-{self.way}", k=self.settings.folds or min(USUAL_FOLDS, self._rows))
        ]
        if ensemble:
            named += [
                say(f"ensemble.{ensemble.method}"),
                say("ensemble.n-rounds", n=ensemble.rounds),
            ]
        if vary:
            named.append(say("evaluate.varying", name=option_name(vary.flag, say)))
        return self.screen.menu("plan", escape(" · ".join(named)), self._content)

    def _content(self) -> str:
        say, controls, ensemble = self.screen.say, self.controls, self.learner.ensemble
        ways = {way: say(f"evaluate.by-{way}") for way in self.ways}
        fields = []
        if self.way == "folds":
            fields.append(
                control(controls, self.settings.assuming(folds=USUAL_FOLDS), "folds", say)
            )
        if self.way in ("folds", "held-out") or ensemble:
            fields.append(control(SET, self.work.setup.validation_split, "seed", say))
        models = {"": say("evaluate.one-tree")} | value_names("method", say)
        if not self.learner.sketch:
            chosen = (ensemble and ensemble.method) or ""
            fields.append(controls.select("method", say("evaluate.what"), models, chosen))
        if ensemble:
            fields += (
                control(controls, ensemble, flag, say)
                for flag in ENSEMBLES[ensemble.method or ""].takes()
            )
        how = div("", controls.segments("by", say("evaluate.how"), ways, self.way))
        return (
            how
            + div("ss-fields", "".join(fields))
            + div("ss-fields", self._varying()) * self.varies
        )

    def _varying(self) -> str:
        say, vary = self.screen.say, self.settings.vary
        now = write_varied(vary) if vary else ""
        offered = {"": say("evaluate.nothing")}
        for flag in numbers():
            with suppress(InputError):
                if (Varied(flag, ()).suited(self.learner).ensemble is None) == (
                    self.learner.ensemble is None
                ):
                    first = f"{flag}={FIRST_VALUES.get(flag, SHARES)}"
                    offered[now if vary and vary.flag == flag else first] = option_name(flag, say)
        html = self.controls.select("vary", option_name("vary", say), offered, now)
        values = now.partition("=")[2]
        return html + (
            self.controls.field("values", say("evaluate.values"), values) if vary else ""
        )


def _assessed(
    document: Document,
    learner: Learner,
    settings: EvaluationSettings,
    test: Source | None,
    sheet: str | None,
    progress: Progress = lambda _: None,
) -> tuple[Assessment, list[Message]]:
    rows, notices = (None, []) if test is None else read_test_rows(document, learner, test, sheet)
    assessment = assess(document.table, learner, settings, rows, progress)
    assessment.importance  # noqa: B018 (it fits one more model, which is heavy too)
    return assessment, notices
